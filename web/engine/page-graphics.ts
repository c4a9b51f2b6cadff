// The latest picture that a view drew: as data, and through SDL2 and WebGL.
import type { Core } from "./core.ts";
import { pageExports } from "./page-exports.ts";

/** In the order of sl_label_kind. */
const labelKinds = [
  "x-tick",
  "y-tick",
  "node",
  "beside-node",
  "spring",
  "axis",
  "grid",
  "gravity",
  "area",
] as const;

export interface Label {
  kind: (typeof labelKinds)[number];
  /** Of a tick, or the index of a node, spring or axis. */
  value: number;
  x: number;
  y: number;
}

/** An sl_mark: the line from a to b, grown by `radius`. */
export type MarkVisitor = (
  ax: number,
  ay: number,
  bx: number,
  by: number,
  radius: number,
  corner: number,
  stroke: number,
  colour: number,
) => void;

// The layout of sl_draw_list, in bytes.
const labelsOffset = 16;
const labelSize = 24;
const markSize = 32;
const partsOfAPixel = 16;

export class Graphics {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  /** Gives SDL its canvas, and makes the GL objects. False if there is no WebGL 2. */
  open(canvas: HTMLCanvasElement): boolean {
    const wasm = pageExports(this.#core);
    // SDL always asks for "#canvas", which would otherwise find the host page's own.
    wasm.specialHTMLTargets["#canvas"] = canvas;
    wasm.canvas = canvas;
    return wasm._sl_graphics_open() === 0;
  }

  resize(width: number, height: number): void {
    pageExports(this.#core)._sl_graphics_resize(width, height);
  }

  draw(width: number, height: number, ratio: number): void {
    pageExports(this.#core)._sl_graphics_draw(width, height, ratio);
  }

  get background(): number {
    return this.#list().getUint32(12, true);
  }

  labels(): Label[] {
    const list = this.#list();
    return Array.from({ length: list.getInt32(8, true) }, (_, index) => {
      const at = labelsOffset + index * labelSize;
      return {
        value: list.getFloat64(at, true),
        x: list.getFloat32(at + 8, true),
        y: list.getFloat32(at + 12, true),
        kind: labelKinds[list.getInt32(at + 16, true)] ?? "node",
      };
    });
  }

  visitMarks(visit: MarkVisitor): void {
    const list = this.#list();
    const marks = new DataView(
      list.buffer,
      list.getUint32(0, true),
      list.getInt32(4, true) * markSize,
    );
    for (let at = 0; at < marks.byteLength; at += markSize) {
      const float = (index: number) => marks.getFloat32(at + 4 * index, true);
      visit(
        float(0),
        float(1),
        float(2),
        float(3),
        float(4),
        float(5),
        marks.getUint16(at + 24, true) / partsOfAPixel,
        marks.getUint32(at + 28, true),
      );
    }
  }

  #list(): DataView {
    return new DataView(
      this.#core.wasm.HEAPU8.buffer,
      pageExports(this.#core)._sl_latest_picture(),
    );
  }
}
