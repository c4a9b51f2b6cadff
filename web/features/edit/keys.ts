// The tools by keyboard: arrows move a cursor, and Enter presses and releases.

import type { Point } from "../../engine/view.ts";
import { arrowDirections } from "../../shell/keyboard.ts";
import { moveCameraByKey } from "../../shell/orbit.ts";
import { formatNumber } from "../../text/numbers.ts";
import { nudgeSelection } from "./commands.ts";
import type { GestureTracker } from "./gesture-tracker.ts";
import { describe } from "./model/names.ts";
import { countOf, shifted } from "./model/plan.ts";
import type { Picker } from "./picker.ts";
import { text } from "./text.ts";
import { toolsFor } from "./toolbar.ts";

export class ToolKeys {
  readonly #tracker: GestureTracker;
  #node = -1;

  constructor(tracker: GestureTracker) {
    this.#tracker = tracker;
    const { box } = tracker.editor.context.stage.scene;
    const keyDown = (event: KeyboardEvent) => {
      const plain = !(event.ctrlKey || event.metaKey || event.altKey);
      if (event.target !== box || !plain || !this.#handle(event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      tracker.editor.context.redraw();
    };
    box.addEventListener("keydown", keyDown, { capture: true });
    box.addEventListener("blur", () => {
      tracker.cursor = undefined;
      tracker.abandon();
    });
  }

  /** False for a key that is left to the hand, the camera or the page. */
  #handle(event: KeyboardEvent): boolean {
    const tracker = this.#tracker;
    const { editor } = tracker;
    const { playback, stage } = editor.context;
    const { key, shiftKey } = event;
    if (!playback) return false;
    const tool = toolsFor(playback).find((each) => each.key === key.toUpperCase());
    // A hand that holds a mass has keys of its own.
    if (tool && editor.open && playback.lab.heldNode === undefined) {
      editor.choose(tool.name);
      editor.context.announce(text.toolChosen({ tool: tool.label }));
      return true;
    }
    if (!editor.toolInHand) return false;
    const direction = arrowDirections[key];
    if (key === "Escape") return this.#escape();
    if (direction && shiftKey && editor.open && !tracker.gesture) {
      nudgeSelection(editor, tracker.picker()?.shiftOf(direction) ?? []);
    } else if (direction) {
      this.#goTo(this.#stepped(direction));
    } else if (key.toLowerCase() === "n" && playback.lab.nodeCount > 0) {
      const { nodeCount } = playback.lab;
      this.#node =
        (Math.max(this.#node, shiftKey ? 0 : -1) + (shiftKey ? nodeCount - 1 : 1)) % nodeCount;
      this.#goTo(stage.current(playback).pointOf(this.#node));
    } else if (key === "Enter") {
      this.#enter(shiftKey);
    } else {
      return (
        (editor.open || playback.lab.dimensions === 3) &&
        /^[-+=0]$/.test(key) &&
        moveCameraByKey(stage.current(playback), event)
      );
    }
    return true;
  }

  /** Each press takes back one thing: the gesture, then the knife or the selection. */
  #escape(): boolean {
    const tracker = this.#tracker;
    const { editor } = tracker;
    if (tracker.gesture) {
      tracker.abandon();
    } else if (editor.tool === "knife") {
      editor.putKnifeDown();
    } else if (countOf(editor.session?.selection ?? {}) > 0) {
      editor.select({});
    } else {
      return false;
    }
    return true;
  }

  #enter(adds: boolean): void {
    const tracker = this.#tracker;
    const point = tracker.cursor;
    if (!point) {
      this.#goTo(this.#stepped({ x: 0, y: 0 }));
    } else if (tracker.gesture) {
      tracker.end(point);
    } else if (tracker.begin(point, adds, "mouse")) {
      if (this.#tracker.gesture?.waitsAfter) {
        tracker.editor.context.announce(text.started());
      } else {
        tracker.end(point);
      }
    }
  }

  /** The first key only shows the cursor, in the middle. */
  #stepped(direction: Point): Point {
    const tracker = this.#tracker;
    const { scene, look } = tracker.editor.context.stage;
    const from = tracker.cursor ?? { x: scene.width / 2, y: scene.height / 2 };
    const { x, y } = tracker.cursor ? direction : { x: 0, y: 0 };
    const picker = tracker.picker();
    // On a track the knife must go up and down.
    if (!picker || picker.plan.dimensions === 3 || tracker.editor.tool === "knife")
      return { x: from.x + x * look.textSize, y: from.y + y * look.textSize };
    const { snap, step } = tracker.editor.settings;
    const length = snap ? step : step / 5;
    const by = picker.shiftOf({ x: x * length, y: y * length });
    return picker.pointOf(picker.snap(shifted(picker.positionOf(from), by)));
  }

  #goTo(wanted: Point): void {
    const tracker = this.#tracker;
    const { context } = tracker.editor;
    const { width, height } = context.stage.scene;
    const point = {
      x: Math.min(Math.max(wanted.x, 0), width),
      y: Math.min(Math.max(wanted.y, 0), height),
    };
    tracker.cursor = point;
    tracker.move(point);
    const picker = tracker.picker();
    if (picker && tracker.editor.atStart) context.announce(this.#describe(picker, point));
  }

  #describe(picker: Picker, point: Point): string {
    const part = picker.partAt(point);
    const [x = "", y, z] = picker
      .positionOf(point)
      .map((value) => formatNumber(Number(value.toFixed(6)), 3));
    const place = y && z ? text.at3D({ x, y, z }) : y ? text.at2D({ x, y }) : text.at1D({ x });
    return part ? text.onPart({ place, part: describe(picker.plan, part) }) : place;
  }
}
