// Says so when faces that should collide are already through each other.

import { isTangled } from "../../engine/tangle.ts";
import type { Playback } from "../../page/playback.ts";
import type { Feature } from "../../shell/feature.ts";
import type { Notice } from "../../shell/notice.ts";
import { section } from "../../text/catalogue.ts";

const text = section("tangle", {
  tangled:
    "This surface is tangled: some of its faces already cross or touch. It still runs, but may stay caught there. Collisions keep a surface clear only if it starts clear.",
});

export const tangle: Feature = {
  create(context) {
    /** For as long as the surface is tangled, so that once it is dismissed it stays away. */
    let notice: Notice | undefined;

    function check({ lab }: Playback): void {
      if (!isTangled(lab)) {
        if (notice && context.notice === notice) context.notify(undefined);
        notice = undefined;
      } else if (!notice) {
        notice = { tone: "info", text: text.tangled() };
        context.notify(notice);
      }
    }

    return {
      attach(playback) {
        notice = undefined;
        if (playback) check(playback);
      },
      changed: (playback, { type }) => type !== "motion" && type !== "disposed" && check(playback),
    };
  },
};
