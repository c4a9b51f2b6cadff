// Choosing and moving a mass by keyboard, and saying what happens to a screen reader.

import type { Point } from "../engine/view.ts";
import { mayShow } from "../page/hidden-values.ts";
import type { Playback } from "../page/playback.ts";
import { phrase, spokenName } from "../text/language.ts";
import { formatNumber } from "../text/numbers.ts";
import { controlOf } from "./labels.ts";
import { moveCameraByKey } from "./orbit.ts";
import type { Stage } from "./stage.ts";
import { text } from "./text.ts";

export const arrowDirections: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const secondsForANudge = 0.06;

function describeNode(playback: Playback, node: number): string {
  const { lab, nodes } = playback.experiment.built;
  const name =
    phrase(controlOf(playback, "mass", node)?.label) ??
    spokenName(nodes.ids[node]) ??
    text.node({ index: String(node) });
  const list = (quantity: "position" | "velocity") =>
    lab
      .vectorOf(quantity, node)
      .map((value) => formatNumber(value, 3))
      .join(", ");
  const state = {
    name:
      lab.heldNode === node
        ? text.held({ name })
        : lab.get("pinned", node)
          ? text.pinned({ name })
          : name,
    position: list("position"),
    velocity: list("velocity"),
  };
  return mayShow(playback.experiment.built, "mass")
    ? text.nodeStateWithMass({ ...state, mass: formatNumber(lab.get("mass", node), 3) })
    : text.nodeState(state);
}

function firstFreeNode({ lab }: Playback): number | undefined {
  for (let node = 0; node < lab.nodeCount; node++) {
    if (!lab.get("pinned", node)) return node;
  }
  return undefined;
}

export class KeyboardInput {
  readonly #stage: Stage;
  /** The sum of the arrows that have moved the mass in hand. */
  #moved: Point = { x: 0, y: 0 };

  constructor(stage: Stage) {
    this.#stage = stage;
    const { box } = stage.scene;
    box.tabIndex = 0;
    box.addEventListener(
      "focus",
      () => box.matches(":focus-visible") && !stage.owner.toolInHand && this.#choose(),
    );
    box.addEventListener("blur", () => this.leave());
    box.addEventListener("keydown", (event) => {
      const { playback } = stage.owner;
      if (
        !playback ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        !this.#handle(playback, event)
      )
        return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  /** Lets go, and forgets the chosen mass. */
  leave(): void {
    const stage = this.#stage;
    const { playback } = stage.owner;
    if (playback && stage.chosen !== undefined && playback.lab.heldNode === stage.chosen)
      stage.letGo(playback);
    stage.chosen = undefined;
    stage.owner.redraw();
  }

  #choose(node?: number): void {
    const stage = this.#stage;
    const { playback } = stage.owner;
    stage.chosen = node ?? (playback && firstFreeNode(playback));
    if (playback && stage.chosen !== undefined)
      stage.owner.announce(describeNode(playback, stage.chosen));
    stage.owner.redraw();
  }

  #nudge(playback: Playback, node: number, direction: Point, fine: boolean): void {
    const stage = this.#stage;
    const { x, y } = stage.current(playback).pointOf(node);
    const distance = stage.look.textSize * (fine ? 0.1 : 1);
    const point = { x: x + direction.x * distance, y: y + direction.y * distance };
    if (point.x < 0 || point.y < 0 || point.x > stage.scene.width || point.y > stage.scene.height)
      return;
    this.#moved = { x: this.#moved.x + direction.x, y: this.#moved.y + direction.y };
    const { lab, speed } = playback;
    const before = lab.vectorOf("position", node);
    const position = stage.moveNode(playback, node, point);
    if (stage.owner.playing && lab.get("pinned", node)) {
      // A jump would pass a damper by.
      const way = Math.hypot(...position.map((value, axis) => value - (before[axis] ?? 0)));
      lab.carryTo(position, way / (secondsForANudge * speed) || Infinity);
    } else {
      lab.moveTo(position);
    }
  }

  /** False for a key that is left to the page. */
  #handle(playback: Playback, event: KeyboardEvent): boolean {
    const stage = this.#stage;
    const { key, shiftKey } = event;
    const spatial = playback.lab.dimensions === 3;
    if (spatial && moveCameraByKey(stage.current(playback), event)) {
      stage.owner.redraw();
      return true;
    }
    const direction = arrowDirections[key];
    let node = stage.chosen;
    const held = node !== undefined && playback.lab.heldNode === node;
    if (key === " ") {
      stage.owner.togglePlay();
    } else if (spatial && key.toLowerCase() === "p" && node !== undefined) {
      stage.togglePins(playback, [node]);
    } else if (playback.lab.dimensions > 1 && key.toLowerCase() === "f" && held) {
      const { x, y } = this.#moved;
      stage.throwHeld(playback, x || y ? { x, y } : { x: 0, y: -1 });
    } else if (!direction && key !== "Enter" && !(key === "Escape" && held)) {
      return false;
    } else if (node === undefined) {
      // The first key only shows which mass is chosen.
    } else if (direction && held) {
      this.#nudge(playback, node, direction, shiftKey);
    } else if (direction) {
      node = stage.current(playback).neighbour(node, direction, spatial);
    } else if (held) {
      stage.letGo(playback);
    } else {
      this.#moved = { x: 0, y: 0 };
      stage.grab(playback, node);
    }
    this.#choose(node);
    return true;
  }
}

const sharedKeys = /^(Tab|Escape|F\d+)$/;

/**
 * From outside, a key in one of the lab's inputs seems to come from a plain element, so a slide
 * show or notebook would take it for a shortcut.
 */
export function keepKeysFromHost(event: KeyboardEvent): void {
  const target = event.target as Element;
  const isOurs = target.matches("button, summary, a")
    ? event.key === " " || event.key === "Enter"
    : target.matches("input, select, textarea");
  if (isOurs && !sharedKeys.test(event.key)) event.stopPropagation();
}
