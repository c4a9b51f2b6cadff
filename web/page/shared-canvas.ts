// The one WebGL canvas. Every picture is drawn on it and copied to its own canvas, since browsers
// drop contexts past about sixteen. While there is no context, Canvas 2D draws the same list.
import type { Core } from "../engine/core.ts";
import { Graphics, type Label } from "../engine/page-graphics.ts";
import type { Size } from "../engine/view.ts";
import { drawWithCanvas2d } from "./canvas2d.ts";

let onContextChange = () => {};

/** The context has been lost, or has come back. */
export function whenContextChanges(listener: () => void): void {
  onContextChange = listener;
}

class SharedCanvas {
  readonly graphics: Graphics;
  readonly #canvas = document.createElement("canvas");
  /** Only to ask whether it is lost, which is true before the event says so. */
  #context: WebGL2RenderingContext | null = null;

  constructor(core: Core) {
    this.graphics = new Graphics(core);
    this.#canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.#context = null;
      onContextChange();
    });
    this.#canvas.addEventListener("webglcontextrestored", () => {
      this.#open();
      onContextChange();
    });
    this.#open();
  }

  #open(): void {
    this.#context = this.graphics.open(this.#canvas) ? this.#canvas.getContext("webgl2") : null;
  }

  /** A copy costs by the size of the whole canvas, so it is kept no larger than it must be. */
  resize(width: number, height: number): void {
    if (this.#context && (width !== this.#canvas.width || height !== this.#canvas.height))
      this.graphics.resize(width, height);
  }

  get hasContext(): boolean {
    return this.#context?.isContextLost() === false;
  }

  show(target: CanvasRenderingContext2D, ratio: number): void {
    const { width, height } = target.canvas;
    const source = this.#canvas;
    const gl = this.#context;
    this.resize(Math.max(source.width, width), Math.max(source.height, height));
    if (
      !gl ||
      gl.isContextLost() ||
      gl.drawingBufferWidth < source.width ||
      gl.drawingBufferHeight < source.height
    ) {
      drawWithCanvas2d(this.graphics, target, ratio);
      return;
    }
    this.graphics.draw(width, height, ratio);
    target.drawImage(source, 0, source.height - height, width, height, 0, 0, width, height);
  }
}

let shared: SharedCanvas | undefined;

export function canDrawMeshes(core: Core): boolean {
  shared ??= new SharedCanvas(core);
  return shared.hasContext;
}

/** Fills `target` with the picture that a view has just drawn, and returns its labels. */
export function showPicture(core: Core, target: CanvasRenderingContext2D, ratio: number): Label[] {
  shared ??= new SharedCanvas(core);
  shared.show(target, ratio);
  return shared.graphics.labels();
}

/** The same without WebGL, and so with no meshes. */
export function showFlatPicture(core: Core, target: CanvasRenderingContext2D, ratio: number) {
  const graphics = new Graphics(core);
  drawWithCanvas2d(graphics, target, ratio);
  return graphics.labels();
}

const offScreen: Size[] = [];

/** For a picture that is not in sight, but may be drawn again in the next frame. */
export function keepRoomFor(size: Size): void {
  offScreen.push(size);
}

/** Fits the canvas to the pictures that are in sight. */
export function trimSharedCanvas(sizes: Size[]): void {
  const all = [...sizes, ...offScreen.splice(0)];
  const largest = (side: keyof Size) => Math.max(1, ...all.map((size) => size[side]));
  shared?.resize(largest("width"), largest("height"));
}
