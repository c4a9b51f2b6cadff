// The share panel.

import type { Feature } from "../../shell/feature.ts";
import type { Notice } from "../../shell/notice.ts";
import { icon } from "../../widgets/icons.ts";
import { sharePanel } from "./panel.ts";
import styles from "./share.css";
import { Share } from "./share.ts";
import { text } from "./text.ts";

/** A file for students would otherwise lock its own author out. */
function limitedNotice({ context, ticks }: Share): Notice | undefined {
  const { playback } = context;
  const { controls, panels, ...view } = playback?.experiment.built.outline.view ?? {};
  if (!playback || !(controls || panels)) return undefined;
  const run = () => {
    const { scene, ...changes } = playback.experiment.design;
    ticks.copy(playback, context.access);
    context.revise({ ...changes, scene: { ...(scene as object), view } }, text.showEverything());
  };
  return {
    tone: "info",
    text: text.limited(),
    actions: [{ label: text.showEverything(), run }],
  };
}

export const share: Feature = {
  styles: [styles],
  create(context) {
    const share = new Share(context);
    return {
      panels: [
        {
          name: "share",
          label: text.panel,
          isForEmbeds: () => false,
          drawer: {
            icon: icon("share"),
            view: (playback) => sharePanel(share, playback),
            isWide: true,
            staysInView: true,
          },
        },
      ],
      opened: (_, { ticks }) => share.attach(ticks),
      fileOpened: () => context.notify(context.notice ?? limitedNotice(share)),
      setupChanged: () => share.refresh(),
      drawerChanged() {
        share.picture.drawerChanged();
        share.refresh();
      },
      leave: () => share.picture.stopClip(),
      afterDraw: (playback) =>
        share.picture.draw(playback, context.drawer === "share" && share.tab === "picture"),
      ownSetup: () => ({ ticks: share.ticks.chosen }),
      link: (now) => share.link(now),
    };
  },
};
