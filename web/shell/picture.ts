// A canvas that C draws, and the text over it.
import { html, render } from "lit";
import type { Core } from "../engine/core.ts";
import type { Label } from "../engine/page-graphics.ts";
import type { Point, Size, View } from "../engine/view.ts";
import { showPicture } from "../page/shared-canvas.ts";
import { symbol } from "../widgets/symbol.ts";
import { LabelSpacing } from "./label-spacing.ts";
import { isSymbol } from "./labels.ts";

const longestSide = 8192;

export class Picture implements Size {
  readonly box = document.createElement("div");
  readonly canvas = document.createElement("canvas");
  /** In the lab's own CSS pixels, which a transform on the host page may scale. */
  width = 0;
  height = 0;
  readonly #labels = document.createElement("div");
  readonly #spacing = new LabelSpacing();
  /** Device pixels to one of those. */
  #ratio = 1;

  constructor(name: string) {
    this.box.className = `picture ${name}`;
    this.#labels.className = "labels";
    this.#labels.setAttribute("aria-hidden", "true");
    this.box.append(this.canvas, this.#labels);
  }

  get pixels(): Size {
    return {
      width: Math.round(this.width * this.#ratio),
      height: Math.round(this.height * this.#ratio),
    };
  }

  /** True if it must be drawn again. */
  measure(): boolean {
    const { offsetWidth: width, offsetHeight: height } = this.box;
    const ratio = Math.min(devicePixelRatio * this.#scale(), longestSide / Math.max(width, height));
    const changed = width !== this.width || height !== this.height || ratio !== this.#ratio;
    if (changed) this.#spacing.forget();
    this.width = width;
    this.height = height;
    this.#ratio = ratio;
    return changed;
  }

  toLocal(client: { clientX: number; clientY: number }): Point {
    const { left, top } = this.box.getBoundingClientRect();
    const scale = this.#scale();
    return { x: (client.clientX - left) / scale, y: (client.clientY - top) / scale };
  }

  toClient({ x, y }: Point): Point {
    const { left, top } = this.box.getBoundingClientRect();
    const scale = this.#scale();
    return { x: left + x * scale, y: top + y * scale };
  }

  /** `draw` makes the picture in the wasm, and `textOf` words its labels. */
  show(
    core: Core,
    draw: () => void,
    textOf: (label: Label, all: Label[]) => string | undefined = () => undefined,
    view?: View,
  ): void {
    const { canvas, pixels } = this;
    const context = canvas.getContext("2d");
    if (!context || pixels.width < 1 || pixels.height < 1) return;
    if (canvas.width !== pixels.width || canvas.height !== pixels.height)
      Object.assign(canvas, pixels);
    // Exactly its own pixels, so that the browser does not resample it.
    canvas.style.width = `${pixels.width / this.#ratio}px`;
    canvas.style.height = `${pixels.height / this.#ratio}px`;

    draw();
    const labels = showPicture(core, context, this.#ratio).flatMap((label, _, all) => {
      const text = textOf(label, all);
      return text ? { ...label, text } : [];
    });
    render(
      labels.map(
        (label) =>
          html`<span class=${label.kind}>${isSymbol(label) ? symbol(label.text) : label.text}</span>`,
      ),
      this.#labels,
    );
    this.#spacing.arrange(this.#labels, labels, this, () => this.#scale(), view);
  }

  /** Gives the canvas's memory back. */
  release(): void {
    this.canvas.width = this.canvas.height = 0;
  }

  #scale(): number {
    const { offsetWidth } = this.box;
    const shown = this.box.getBoundingClientRect().width;
    // offsetWidth is rounded, so a difference below a pixel is no transform.
    return Math.abs(shown - offsetWidth) < 1 || shown === 0 ? 1 : shown / offsetWidth;
  }
}
