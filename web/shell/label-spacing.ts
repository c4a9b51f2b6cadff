// Keeps a picture's labels inside it and off each other. C places them without knowing their words.

import type { Label } from "../engine/page-graphics.ts";
import type { Size } from "../engine/view.ts";

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Where two meet, one of these gives way, the last most readily. */
const yielding = ["x-tick", "y-tick", "beside-node", "damper", "spring"];
const mostRemembered = 1000;

const meet = (a: Box, b: Box) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

const shiftInto = (start: number, length: number, room: number) =>
  Math.max(Math.min(room - start - length, 0), -start);

export class LabelSpacing {
  /** Each text's box about its label's point. Measuring on every frame would lay the page out twice. */
  readonly #boxes = new Map<string, Box>();

  forget(): void {
    this.#boxes.clear();
  }

  /** `holder` has an element for each label, and is shown at `scale`. */
  arrange(holder: HTMLElement, labels: Label[], picture: Size, scale: () => number): void {
    if (this.#boxes.size > mostRemembered) this.forget();
    const all = labels.map((label, index) => {
      const span = holder.children[index] as HTMLElement;
      const key = `${label.kind} ${span.textContent}`;
      const box = this.#boxes.get(key) ?? this.#measure(holder, span, scale());
      this.#boxes.set(key, box);
      return { span, label, box: { ...box, left: box.left + label.x, top: box.top + label.y } };
    });
    all.sort((a, b) => yielding.indexOf(a.label.kind) - yielding.indexOf(b.label.kind));
    const placed: Box[] = [];
    for (const { span, label, box } of all) {
      const x = shiftInto(box.left, box.width, picture.width);
      const y = shiftInto(box.top, box.height, picture.height);
      const moved = { ...box, left: box.left + x, top: box.top + y };
      // Any further, and it would seem to be the label of something else.
      const isNear = Math.abs(x) <= box.width / 2 && Math.abs(y) <= box.height / 2;
      const shows = isNear && !placed.some((other) => meet(moved, other));
      if (shows) placed.push(moved);
      span.style.cssText = `left: ${(label.x + x).toFixed(1)}px; top: ${(label.y + y).toFixed(1)}px${shows ? "" : "; visibility: hidden"}`;
    }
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
