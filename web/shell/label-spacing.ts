// Keeps a picture's labels inside it and off each other. C places them without knowing their words.

import type { Label } from "../engine/page-graphics.ts";
import type { Size, View } from "../engine/view.ts";
import type { Box } from "../widgets/drawing.ts";

/** Where two meet, one of these gives way, the last most readily. */
const yielding = ["x-tick", "y-tick", "beside-node", "damper", "spring"];
const leastSize = 0.7;
const mostRemembered = 1000;

const meet = (a: Box, b: Box) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

const shiftInto = (start: number, length: number, room: number) =>
  Math.max(Math.min(room - start - length, 0), -start);

/** The words at the end of a line across an upright lane shrink for the block, and then give way. */
function besideBlock({ kind, value, x }: Label, width: number, view?: View) {
  if (!view?.isUpright || !/natural-length|equilibrium/.test(kind)) return { x, size: 1 };
  const { centre, radius } = view.discOf(value);
  const size = Math.min(Math.max((Math.abs(centre.x - x) - radius) / width, leastSize), 1);
  // The square inside its circle.
  const side = Math.SQRT2 * radius;
  const block = { left: centre.x - side / 2, top: centre.y - side / 2, width: side, height: side };
  return { x: x + (Math.sign(centre.x - x) * size * width) / 2, size, block };
}

/** Each `box` is about its label's point. `view` is for a picture of the scene. */
export function spaced<Item extends { label: Label; box: Box }>(
  items: Item[],
  picture: Size,
  view?: View,
) {
  const placed: Box[] = [];
  const rank = ({ label }: Item) => yielding.indexOf(label.kind);
  return items
    .sort((a, b) => rank(a) - rank(b))
    .map((item) => {
      const { label, box } = item;
      const { x, size, block } = besideBlock(label, box.width, view);
      const [left, top] = [x + size * box.left, label.y + size * box.top];
      const [width, height] = [size * box.width, size * box.height];
      const across = shiftInto(left, width, picture.width);
      const down = shiftInto(top, height, picture.height);
      const moved = { left: left + across, top: top + down, width, height };
      // Any further, and it would seem to be the label of something else.
      const isNear = Math.abs(across) <= width / 2 && Math.abs(down) <= height / 2;
      const shows = isNear && ![...placed, block].some((other) => other && meet(moved, other));
      if (shows) placed.push(moved);
      return { ...item, x: x + across, y: label.y + down, size, shows };
    });
}

export class LabelSpacing {
  /** Each text's box about its label's point. Measuring on every frame would lay the page out twice. */
  readonly #boxes = new Map<string, Box>();

  forget(): void {
    this.#boxes.clear();
  }

  /** `holder` has an element for each label, and is shown at `scale`. */
  arrange(holder: HTMLElement, labels: Label[], picture: Size, scale: () => number, view?: View) {
    if (this.#boxes.size > mostRemembered) this.forget();
    const all = labels.map((label, index) => {
      const span = holder.children[index] as HTMLElement;
      const key = `${label.kind} ${span.textContent}`;
      const box = this.#boxes.get(key) ?? this.#measure(holder, span, scale());
      this.#boxes.set(key, box);
      return { span, label, box };
    });
    for (const { span, x, y, size, shows } of spaced(all, picture, view))
      span.style.cssText = `left: ${x.toFixed(1)}px; top: ${y.toFixed(1)}px${size < 1 ? `; scale: ${size}` : ""}${shows ? "" : "; visibility: hidden"}`;
  }

  #measure(holder: HTMLElement, span: HTMLElement, scale: number): Box {
    span.style.cssText = "";
    const [origin, { left, top, width, height }] = [holder, span].map((each) =>
      each.getBoundingClientRect(),
    ) as [DOMRect, DOMRect];
    return {
      left: (left - origin.left) / scale,
      top: (top - origin.top) / scale,
      width: width / scale,
      height: height / scale,
    };
  }
}
