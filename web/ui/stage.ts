// The scene and its trace on screen, and the hand that reaches into them.
import type { Label } from "../engine/page-graphics.ts";
import type { Look, Point, Size, View } from "../engine/view.ts";
import type { Player } from "../page/player.ts";
import { formatNumber } from "../scene/numbers.ts";
import { Palette } from "./palette.ts";
import { Picture } from "./picture.ts";

export interface StageOwner {
  readonly player: Player | undefined;
  readonly playing: boolean;
  /** Asks for a new picture. */
  redraw(): void;
  togglePlay(): void;
  announce(text: string): void;
  /** A drag has ended. */
  dropped(): void;
}

function tickText(value: number): string {
  return formatNumber(value, 10).replace("-", "−");
}

/** A node or spring is labelled with the symbol of the control that is its alone. */
export function controlOf({ experiment }: Player, property: "mass" | "stiffness", index: number) {
  const controls = [...experiment.setup.controls.values()];
  return controls.find(
    ({ spec, indices }) =>
      spec.property === property && indices.length === 1 && indices[0] === index,
  )?.spec;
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
  #look: Look | undefined;
  #movedWhilePaused = false;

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
    return resized || before !== JSON.stringify(this.#look);
  }

  get pixels(): Size {
    const [a, b] = [this.scene.pixels, this.trace.pixels];
    return { width: Math.max(a.width, b.width), height: Math.max(a.height, b.height) };
  }

  /** The player's view, with its camera set as in the picture. */
  framed(player: Player): View {
    player.view.frame(this.scene, this.look, player.clock.phase);
    return player.view;
  }

  /** The same, for a pointer or a script, which may come between a resize and the next frame. */
  current(player: Player): View {
    if (this.measure()) this.owner.redraw();
    return this.framed(player);
  }

  draw(player: Player): void {
    const { core, heldNode } = player.lab;
    const view = this.framed(player);
    const hovered =
      this.mouse && heldNode === undefined ? view.pick(this.mouse, this.reach("mouse")) : undefined;
    this.scene.box.style.cursor =
      heldNode !== undefined ? "grabbing" : hovered !== undefined ? "grab" : "";
    view.highlight(hovered, this.chosen);

    const textOf = ({ kind, value }: Label) =>
      kind.endsWith("tick")
        ? `${tickText(value)} m`
        : controlOf(player, kind === "spring" ? "stiffness" : "mass", value)?.symbol;
    this.scene.show(core, () => view.drawScene(), textOf);
    this.trace.show(
      core,
      () => view.drawTrace(this.trace, ...player.traceAxes),
      ({ value }) => tickText(value),
    );
  }

  /** How far outside a node a press still takes it. */
  reach(pointerType: string): number {
    return this.look.textSize * (pointerType === "touch" ? 1.4 : 0.8);
  }

  /** Takes the node's centre to `point`, and returns the position that is. */
  moveNode(player: Player, node: number, point: Point): number[] {
    const { lab } = player;
    const position = this.current(player).positionAt(node, point);
    if (lab.heldNode !== node) lab.grab(node);
    if (this.owner.playing) {
      lab.carryTo(position);
    } else {
      lab.moveTo(position);
    }
    this.#movedWhilePaused = !this.owner.playing;
    this.owner.redraw();
    return position;
  }

  /** A node that was moved while paused makes this the start that Reset returns to. */
  letGo(player: Player, velocity?: number[]): void {
    if (player.lab.heldNode !== undefined) {
      player.lab.release(velocity);
      if (this.#movedWhilePaused && !this.owner.playing) player.keepAsStart();
      this.owner.dropped();
    }
    this.#movedWhilePaused = false;
    this.owner.redraw();
  }
}
