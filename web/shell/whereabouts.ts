// Says where the masses went, when the picture has travelled with them or cannot hold them.

import type { View } from "../engine/view.ts";
import { formatReading } from "../text/numbers.ts";
import { text } from "./text.ts";

function describeOffset(offset: number[], dimensions: number): string {
  const [x = 0, y = 0] = offset;
  const distance = Math.hypot(...offset);
  const sideways = dimensions === 3 ? "aside" : x < 0 ? "left" : "rightward";
  const way = Math.abs(y) < distance * Math.SQRT1_2 ? sideways : y < 0 ? "down" : "up";
  return text[way]({ distance: formatReading(distance, 2) });
}

export function describeWhereabouts({ lab, whereabouts }: View): string | undefined {
  const { lost, travelled, offset } = whereabouts;
  const place = describeOffset(offset, lab.dimensions);
  // A few pieces that fly off a broken body are not missed.
  const missed = lost > (lab.brokenCount > 0 ? lab.nodeCount / 4 : 0);
  if (missed && lab.heldNode === undefined) return text.outOfPicture({ count: lost, place });
  return travelled && lost === 0 ? text.followed({ place }) : undefined;
}

/** Keeps a caption in the picture's box. Call it once the view is framed. */
export function showWhereabouts(box: HTMLElement, view: View): void {
  const words = describeWhereabouts(view);
  const shown = box.querySelector(".whereabouts");
  if (!words) {
    shown?.remove();
  } else if (!shown) {
    box.append(
      Object.assign(document.createElement("p"), { className: "whereabouts", textContent: words }),
    );
  } else if (shown.textContent !== words) {
    shown.textContent = words;
  }
}
