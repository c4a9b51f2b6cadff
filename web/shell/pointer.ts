// Dragging and throwing a node by mouse, pen or finger.
import type { Point } from "../engine/view.ts";
import type { Playback } from "../page/playback.ts";
import type { OrbitInput } from "./orbit.ts";
import type { Stage } from "./stage.ts";

/** A throw takes the pointer's mean velocity over this many milliseconds. */
const throwWindow = 90;

interface Drag {
  pointerId: number;
  playback: Playback;
  node: number;
  /** From the pointer to the node's centre, so that the node does not jump when taken. */
  offset: Point;
  /** False until a press on a paused scene moves, so that a click changes nothing. */
  grabbed: boolean;
  path: { time: number; position: number[] }[];
}

function throwVelocity({ path, playback }: Drag, now: number): number[] | undefined {
  const last = path.at(-1);
  if (!last || now - last.time > throwWindow) return undefined;
  // A slow page hears of few moves, so there may be no earlier one inside the window.
  const earlier = path.filter(({ time }) => last.time - time >= 8);
  const first = earlier.find(({ time }) => now - time <= throwWindow) ?? earlier.at(-1);
  if (!first) return undefined;
  const seconds = ((now - first.time) / 1000) * playback.speed * playback.clock.keptUp;
  return last.position.map((end, axis) => (end - (first.position[axis] ?? end)) / seconds);
}

export class PointerInput {
  readonly #stage: Stage;
  readonly #orbit: OrbitInput;
  #drag: Drag | undefined;
  readonly #cancel = () => this.cancel();

  constructor(stage: Stage, orbit: OrbitInput) {
    this.#stage = stage;
    this.#orbit = orbit;
    const { box } = stage.scene;
    box.addEventListener("pointerdown", (event) => this.#press(event));
    box.addEventListener("pointermove", (event) => this.#move(event));
    box.addEventListener("pointerup", (event) => this.#lift(event));
    for (const type of ["pointercancel", "lostpointercapture"] as const) {
      box.addEventListener(
        type,
        (event) => event.pointerId === this.#drag?.pointerId && this.cancel(),
      );
    }
    box.addEventListener("dblclick", (event) => this.#doubleClick(event));
    box.addEventListener("pointerleave", () => this.#hover(undefined));
    // Only a touch on a node is kept from scrolling the page, which touch-action cannot express.
    box.addEventListener(
      "touchstart",
      (event) => this.#drag && event.cancelable && event.preventDefault(),
      { passive: false },
    );
  }

  /** Lets go at rest. */
  cancel(): void {
    this.#end(undefined);
  }

  #hover(point: Point | undefined): void {
    const stage = this.#stage;
    const { playback } = stage.owner;
    const under = (mouse?: Point) => mouse && playback && stage.pick(playback, mouse, "mouse");
    if (!stage.owner.playing && !this.#drag && under(point) !== under(stage.mouse))
      stage.owner.redraw();
    stage.mouse = point;
  }

  #press(event: PointerEvent): void {
    const stage = this.#stage;
    const { playback, playing } = stage.owner;
    if (!playback || this.#drag) return;
    const view = stage.current(playback);
    const point = stage.scene.toLocal(event);
    const takes = event.button === 0 && (event.isPrimary || !event.isTrusted) && !event.shiftKey;
    const node = takes ? stage.pick(playback, point, event.pointerType) : undefined;
    if (node === undefined) {
      this.#orbit.press(event);
      return;
    }

    // Or a slide show would take the drag for a swipe.
    event.stopPropagation();
    const centre = view.pointOf(node);
    const offset = { x: centre.x - point.x, y: centre.y - point.y };
    const path = playing
      ? [{ time: event.timeStamp, position: stage.moveNode(playback, node, centre) }]
      : [];
    this.#drag = { pointerId: event.pointerId, playback, node, offset, grabbed: playing, path };
    if (event.isTrusted) stage.scene.box.setPointerCapture(event.pointerId);
    addEventListener("blur", this.#cancel);
  }

  #doubleClick(event: MouseEvent): void {
    const stage = this.#stage;
    const { playback } = stage.owner;
    if (playback?.lab.dimensions !== 3 || stage.pinning || stage.owner.toolInHand) return;
    const node = stage.pick(playback, stage.scene.toLocal(event), "mouse");
    if (node !== undefined) stage.togglePins(playback, [node]);
  }

  #move(event: PointerEvent): void {
    const drag = this.#drag;
    const point = this.#stage.scene.toLocal(event);
    if (event.pointerType !== "touch") this.#hover(point);
    if (event.pointerId !== drag?.pointerId) return;
    // A release that this frame never heard of, or a reset, has ended the drag.
    if (!this.#isLive(drag) || (event.isTrusted && event.buttons === 0)) {
      this.cancel();
      return;
    }
    const { width, height } = this.#stage.scene;
    const inside = (value: number, size: number) => Math.min(Math.max(value, 0), size);
    const centre = {
      x: inside(point.x + drag.offset.x, width),
      y: inside(point.y + drag.offset.y, height),
    };
    const position = this.#stage.moveNode(drag.playback, drag.node, centre);
    drag.grabbed = true;
    drag.path = [...drag.path.slice(-40), { time: event.timeStamp, position }];
  }

  #lift(event: PointerEvent): void {
    const drag = this.#drag;
    if (event.pointerId !== drag?.pointerId) return;
    // A block on a track is always let go at rest.
    const thrown =
      this.#isLive(drag) && this.#stage.owner.playing && drag.playback.lab.dimensions > 1;
    this.#end(thrown ? throwVelocity(drag, event.timeStamp) : undefined);
  }

  #isLive({ playback, node, grabbed }: Drag): boolean {
    return playback === this.#stage.owner.playback && (!grabbed || playback.lab.heldNode === node);
  }

  #end(velocity: number[] | undefined): void {
    const drag = this.#drag;
    this.#drag = undefined;
    removeEventListener("blur", this.#cancel);
    if (!drag?.grabbed || !this.#isLive(drag)) return;
    const topSpeed = this.#stage.topSpeed(drag.playback);
    const last = drag.path.at(-1);
    // The node may still be on its way to where the pointer stopped. A body would not bear the jump.
    if (last && !velocity && topSpeed === Infinity) drag.playback.lab.moveTo(last.position);
    const kept = Math.min(topSpeed / Math.hypot(...(velocity ?? [])), 1);
    this.#stage.letGo(
      drag.playback,
      velocity?.map((component) => component * kept),
    );
  }
}
