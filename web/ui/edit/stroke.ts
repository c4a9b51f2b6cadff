// The gesture under way, whatever drives it, and what is drawn of it.
import type { Point } from "../../engine/view.ts";
import type { Player } from "../../page/player.ts";
import { drawingTools } from "./drawing-tools.ts";
import type { Editor } from "./editor.ts";
import type { Gesture, Sketch } from "./gesture.ts";
import { knife } from "./knife.ts";
import { distance, Paper } from "./paper.ts";
import { selectTool } from "./select-tool.ts";

const tools = { select: selectTool, ...drawingTools };

/** In pixels. A press that moves less is a click. */
const slop = 4;

export class Stroke {
  readonly editor: Editor;
  sketch: Sketch = {};
  /** Where the keyboard points, once it has been used. */
  cursor: Point | undefined;
  #current:
    | { gesture: Gesture; start: Point; moved: boolean; player: Player; tool: string }
    | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
  }

  /** One ends by itself when the scene or the tool changes under it. */
  get gesture(): Gesture | undefined {
    const current = this.#current;
    if (
      current &&
      (current.player !== this.editor.bench.player || current.tool !== this.editor.toolInHand)
    )
      this.cancel();
    return this.#current?.gesture;
  }

  get moved(): boolean {
    return this.#current?.moved ?? false;
  }

  paper(pointerType?: string): Paper | undefined {
    const { editor } = this;
    const { player, stage } = editor.bench;
    editor.catchUp();
    if (!player || !editor.session || !editor.open) return undefined;
    stage.current(player);
    return new Paper(editor, player, editor.session.plan, pointerType);
  }

  /** False if the tool has nothing to do there. */
  begin(start: Point, adds: boolean, pointerType: string): boolean {
    const { toolInHand: tool, bench } = this.editor;
    if (!tool || !bench.player) return false;
    const paper = this.paper(pointerType);
    const gesture =
      tool === "knife"
        ? knife(this.editor, bench.player, start)
        : paper && tools[tool](paper, start, adds);
    if (!gesture) return false;
    this.#current = { gesture, start, moved: false, player: bench.player, tool };
    if (gesture.waitsAfter === "click") this.show(gesture.move(start));
    return true;
  }

  move(point: Point): void {
    const current = this.gesture && this.#current;
    if (!current) return;
    current.moved ||= distance(point, current.start) > slop;
    if (current.moved) this.show(current.gesture.move(point));
  }

  end(point: Point): void {
    const current = this.gesture && this.#current;
    this.cancel();
    current?.gesture.end(
      current.moved || distance(point, current.start) > slop ? point : undefined,
    );
  }

  /** What the knife has already cut stays cut. */
  abandon(): void {
    const current = this.gesture && this.#current;
    this.cancel();
    if (current?.tool === "knife") current.gesture.end(undefined);
  }

  cancel(): void {
    this.#current = undefined;
    this.show({});
  }

  show(sketch: Sketch): void {
    this.sketch = sketch;
    this.editor.bench.redraw();
  }
}
