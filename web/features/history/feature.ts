// Keeping the user's work: drafts, the address bar, and Back.
import type { Feature } from "../../shell/feature.ts";
import { type AddressBar, followAddress } from "./address-bar.ts";
import { CurrentDraft } from "./current-draft.ts";
import styles from "./history.css";

export const history: Feature = {
  styles: [styles],
  create(context) {
    const keeper = new CurrentDraft(context);
    let address: AddressBar | undefined;
    return {
      takePage() {
        address = followAddress(context, keeper);
      },
      leave(chosen) {
        if (chosen) address?.leave();
        keeper.leave();
      },
      setupChanged() {
        keeper.keepSoon();
        address?.setupChanged();
      },
      languageChanged: () => address?.showTitle(),
      edited: () => keeper.keep(),
      prepareFile: (playback, signal) => keeper.drafts.prepare(playback.setup(false), signal),
      fileOpened: () => keeper.adopt(),
      bannerView: () => keeper.reminderView(),
      ownScenesView: (matches) => keeper.listView(matches),
    };
  },
};
