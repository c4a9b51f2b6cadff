// The scene and its trace on screen, and the hand that reaches into them.
import type { Lab } from "../engine/lab.ts";
import type { Look, Point, Size, View } from "../engine/view.ts";
import type { Playback } from "../page/playback.ts";
import { canDrawMeshes } from "../page/shared-canvas.ts";
import { sceneLabel, tickLabel } from "./labels.ts";
import { Palette } from "./palette.ts";
import { Picture } from "./picture.ts";
import { showWhereabouts } from "./whereabouts.ts";

const heightsPerSecond = 2;
/** A pin is shaken in flicks, and nothing is crushed behind it. */
const pinHaste = 3;
/** A throw by key, as the user sees it: a swing of the arm at so many heights of the picture a second. */
const swing = { seconds: 0.15, heightsPerSecond: 1.5 };

/** What the pointer and the keys are, when they are not a hand. */
export interface Tool {
  /** Over the scene. With none, it shows that the node under it can be moved. */
  cursor?: string;
  /** Whether the node under the pointer is lit. */
  points: boolean;
  keyHelp: string;
}

export interface StageOwner {
  readonly playback: Playback | undefined;
  readonly playing: boolean;
  readonly editing: boolean;
  /** Undefined while the pointer is a hand. */
  readonly toolInHand: Tool | undefined;
  readonly arrows: { forces: boolean; velocities: boolean };
  /** Draws over the scene. */
  overlay(playback: Playback, view: View): void;
  /** Asks for a new picture. */
  redraw(): void;
  togglePlay(): void;
  announce(text: string): void;
  designChanged(): void;
}

export class Stage {
  readonly owner: StageOwner;
  readonly scene = new Picture("scene");
  readonly trace = new Picture("plot");
  readonly palette: Palette;
  /** Where a mouse is resting, if it is over the scene. */
  mouse: Point | undefined;
  /** The node that the keyboard is on. */
  chosen: number | undefined;
  /** While true, the pointer pins and frees nodes. */
  pinning = false;
  #look: Look | undefined;
  #meshes = false;
  /** A 3D pin that is being moved. It is free until it is let go. */
  #lifted: { lab: Lab; node: number } | undefined;
  #movedWhilePaused = false;
  /** The hand lets go with this velocity when the lab's clock reaches `time`. */
  #throw: { lab: Lab; time: number; velocity: number[] } | undefined;

  constructor(owner: StageOwner) {
    this.owner = owner;
    this.palette = new Palette(() => owner.redraw());
  }

  get look(): Look {
    this.#look ??= this.palette.look();
    return this.#look;
  }

  /** True if the pictures must be drawn again. */
  measure(): boolean {
    const before = JSON.stringify(this.#look);
    const resized = [this.scene.measure(), this.trace.measure()].includes(true);
    if (resized) this.palette.forget();
    this.#look = this.palette.look();
    const { playback } = this.owner;
    const hadMeshes = this.#meshes;
    this.#meshes = playback?.lab.dimensions === 3 && canDrawMeshes(playback.lab.core);
    return resized || before !== JSON.stringify(this.#look) || hadMeshes !== this.#meshes;
  }

  canShowSurface({ experiment, lab }: Playback): boolean {
    return (
      lab.dimensions === 3 &&
      Boolean(experiment.built.outline.faces?.length) &&
      canDrawMeshes(lab.core)
    );
  }

  /** Any pin can be moved in 3D or with a tool. Otherwise only a support or a string's end can. */
  pick(playback: Playback, point: Point, pointerType: string): number | undefined {
    const reach = this.look.textSize * (pointerType === "touch" ? 1.4 : 0.8);
    const pinnedToo = playback.lab.dimensions === 3 || this.owner.toolInHand !== undefined;
    return this.framed(playback).pick(point, reach, pinnedToo);
  }

  get pixels(): Size {
    const [a, b] = [this.scene.pixels, this.trace.pixels];
    return { width: Math.max(a.width, b.width), height: Math.max(a.height, b.height) };
  }

  /** The playback's view, with its camera set as in the picture. */
  framed(playback: Playback): View {
    playback.view.setLayers(
      this.#meshes,
      playback.surface,
      this.owner.arrows.forces,
      this.owner.arrows.velocities,
    );
    playback.view.frame(this.scene, this.look, playback.clock.phase);
    return playback.view;
  }

  /** The same, for a pointer or a script, which may come between a resize and the next frame. */
  current(playback: Playback): View {
    if (this.measure()) this.owner.redraw();
    return this.framed(playback);
  }

  draw(playback: Playback): void {
    const { core, heldNode } = playback.lab;
    const view = this.framed(playback);
    const { strainRange } = view;
    const { toolInHand } = this.owner;
    const points = heldNode === undefined && (toolInHand?.points ?? true);
    const hovered = this.mouse && points ? this.pick(playback, this.mouse, "mouse") : undefined;
    this.scene.box.style.cursor = this.#cursor(heldNode !== undefined, hovered !== undefined);
    view.highlight(hovered, toolInHand ? undefined : this.chosen);

    this.scene.show(
      core,
      () => {
        view.drawScene();
        this.owner.overlay(playback, view);
      },
      (label, all) => sceneLabel(playback, label, all),
      view,
    );
    showWhereabouts(this.scene.box, view);
    // Drawing may widen the range, and the colours must agree with the legend.
    if (view.strainRange !== strainRange) this.owner.redraw();
    this.trace.show(core, () => view.drawTrace(this.trace, ...playback.traceAxes), tickLabel);
  }

  #cursor(holding: boolean, overNode: boolean): string {
    const { toolInHand } = this.owner;
    if (holding) return "grabbing";
    if (toolInHand?.cursor) return toolInHand.cursor;
    if (!overNode) return "";
    return toolInHand ? "move" : this.pinning ? "pointer" : "grab";
  }

  /** In m/s. A jerk of the pointer would crush a body, so the hand follows it at this. */
  topSpeed({ lab, view, speed }: Playback): number {
    if (lab.dimensions === 1 || lab.nodeCount <= 12) return Infinity;
    const [top, bottom] = [0, this.scene.height].map((y) => view.positionOfPoint({ x: 0, y }));
    const height = Math.hypot(...(top ?? []).map((value, axis) => value - (bottom?.[axis] ?? 0)));
    const shakes = lab.heldNode !== undefined && lab.get("pinned", lab.heldNode);
    return (heightsPerSecond * (shakes ? pinHaste : 1) * height) / speed || Infinity;
  }

  grab({ lab }: Playback, node: number): void {
    this.#throw = undefined;
    if (lab.get("pinned", node) && lab.dimensions === 3) {
      lab.set("pinned", node, 0);
      this.#lifted = { lab, node };
    }
    lab.grab(node);
  }

  /** Also for a drag that a reset has ended. */
  putPinBack(): void {
    const lifted = this.#lifted;
    this.#lifted = undefined;
    if (lifted && lifted.lab === this.owner.playback?.lab) lifted.lab.set("pinned", lifted.node, 1);
  }

  /** It frees them only if all are pinned. */
  togglePins({ experiment, lab }: Playback, nodes: number[]): void {
    this.putPinBack();
    const pins = nodes.some((node) => !lab.get("pinned", node));
    experiment.pin(nodes, pins);
  }

  /** Takes the node's centre to `point`, and returns the position that is. */
  moveNode(playback: Playback, node: number, point: Point): number[] {
    const { lab } = playback;
    const position = this.current(playback).positionAt(node, point);
    if (lab.heldNode !== node) this.grab(playback, node);
    if (this.owner.playing) {
      lab.carryTo(position, this.topSpeed(playback));
    } else {
      lab.moveTo(position);
    }
    this.#movedWhilePaused = !this.owner.playing;
    this.owner.redraw();
    return position;
  }

  /** The hand carries it a little way first, or the rest of a body would stay behind. */
  throwHeld(playback: Playback, direction: Point): void {
    const { lab, speed } = playback;
    const node = lab.heldNode as number;
    const view = this.current(playback);
    const { x, y } = view.pointOf(node);
    const reach =
      (swing.seconds * swing.heightsPerSecond * this.scene.height) /
      Math.hypot(direction.x, direction.y);
    const to = view.positionAt(node, { x: x + reach * direction.x, y: y + reach * direction.y });
    const seconds = swing.seconds * speed;
    const from = view.positionAt(node, { x, y });
    const velocity = to.map((value, axis) => (value - (from[axis] ?? 0)) / seconds);
    this.#throw = { lab, time: lab.time() + seconds, velocity };
    if (this.owner.playing) lab.carryTo(to, Math.hypot(...velocity));
    else this.#movedWhilePaused = true;
    this.followThrow(playback);
  }

  /** Ends a throw whose swing is over. */
  followThrow(playback: Playback): void {
    const thrown = this.#throw;
    if (thrown?.lab === playback.lab && (thrown.lab.time() >= thrown.time || !this.owner.playing))
      this.letGo(playback, thrown.velocity);
  }

  /** A node that was moved before the run starts where it was left. */
  letGo(playback: Playback, velocity?: number[]): void {
    this.#throw = undefined;
    if (playback.lab.heldNode !== undefined) {
      playback.lab.release(velocity);
      this.putPinBack();
      const isBeforeRun = !this.owner.playing && !playback.experiment.start.runHasBegun;
      if (this.#movedWhilePaused && isBeforeRun) playback.keepAsStart();
      this.owner.designChanged();
    }
    this.#movedWhilePaused = false;
    this.owner.redraw();
  }
}
