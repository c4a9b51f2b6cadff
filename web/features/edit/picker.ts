// The picture as the tools see it: from a point on it to a place or a part, and back.
import type { Obstacle, Vector } from "../../api.js";
import type { Point, View } from "../../engine/view.ts";
import type { Playback } from "../../page/playback.ts";
import { stringsOf } from "../../scene/strings.ts";
import type { Editor } from "./editor.ts";
import { wholeAround } from "./model/arrange.ts";
import {
  type Ends,
  endsOf,
  indicesWhere,
  isBuilding,
  nodeOf,
  type Plan,
  type Selection,
  shifted,
  springsAmong,
} from "./model/plan.ts";
import { insideWalls, snapped } from "./model/space.ts";

const mostDrawnApart = 12;

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function distanceFromLine(point: Point, a: Point, b: Point): number {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1);
  const part = Math.min(Math.max(along, 0), 1);
  return distance(point, { x: a.x + part * dx, y: a.y + part * dy });
}

/** Good for one event, or one frame. */
export class Picker {
  readonly editor: Editor;
  readonly playback: Playback;
  readonly plan: Plan;
  readonly view: View;
  readonly #pointerType: string;

  constructor(editor: Editor, playback: Playback, plan: Plan, pointerType = "mouse") {
    this.editor = editor;
    this.playback = playback;
    this.plan = plan;
    this.view = editor.context.stage.framed(playback);
    this.#pointerType = pointerType;
  }

  /** To the grid, or else to a hundredth of it, which keeps the numbers short. */
  snap(position: Vector): Vector {
    const { snap, step } = this.editor.settings;
    return snapped(position, snap ? step : step / 100);
  }

  positionOf(point: Point): Vector {
    return this.view.positionOfPoint(point).slice(0, this.plan.dimensions);
  }

  /** Of the centre of a block that would be there. */
  pointOf(position: Vector, width = 0): Point {
    const point = this.view.pointOfPosition(shifted(position, [width / 2]));
    if (this.plan.dimensions > 1 || this.plan.nodes.length === 0) return point;
    return { ...this.view.pointOf(0), [this.#along]: point[this.#along] };
  }

  /** The way across the screen that a 1D scene's x runs. */
  get #along(): "x" | "y" {
    return this.view.isUpright ? "y" : "x";
  }

  /** The move of one unit that an arrow key asks for. In 1D, x may run up or down the screen. */
  shiftOf({ x, y }: Point): Vector {
    if (this.plan.dimensions > 1) return [x, -y, 0].slice(0, this.plan.dimensions);
    if (!this.view.isUpright) return [x];
    return [this.plan.view?.layout === "up" ? -y : y];
  }

  /** The position of the end of a string that is near this point. */
  stringEndAt(point: Point): Vector | undefined {
    const reach = this.editor.context.stage.look.textSize;
    return stringsOf(this.plan.bodies)
      .flatMap(({ from, to }) => [from, to])
      .find((end) => distance(point, this.pointOf(end)) <= reach);
  }

  nodeAt(point: Point): number | undefined {
    return this.editor.context.stage.pick(this.playback, point, this.#pointerType);
  }

  /** Where a new mass would go: on a mass that is there, or else on the grid. */
  placeAt(point: Point): Vector {
    const node = this.nodeAt(point);
    if (node !== undefined) return nodeOf(this.plan, node).position;
    const size = this.editor.partDefaults;
    const place = this.snap(shifted(this.positionOf(point), [-size.width / 2]));
    return insideWalls(this.plan, place, size);
  }

  /** A sphere's outline, or the handle of a plane. */
  discOf(obstacle: Obstacle): { centre: Point; radius: number } {
    const centre = this.view.pointOfPosition(obstacle.position);
    if (obstacle.shape !== "sphere")
      return { centre, radius: this.editor.context.stage.look.textSize };
    const metre = Math.hypot(
      ...this.positionOf({ x: 0, y: 0 }).map(
        (value, axis) => value - (this.positionOf({ x: 1, y: 0 })[axis] as number),
      ),
    );
    return { centre, radius: obstacle.radius / metre };
  }

  partAt(point: Point): Selection | undefined {
    const { plan, view } = this;
    const node = this.nodeAt(point);
    const spring = view.pick(point, 0, true) === undefined ? this.#springAt(point) : undefined;
    const ends = spring === undefined ? undefined : endsOf(plan)[spring];
    // A string's first spring may begin at the bead of the string before it.
    const touched = node ?? ends?.[plan.dimensions === 3 ? 0 : 1];
    const whole = touched === undefined ? undefined : wholeAround(plan, touched);
    const isString = plan.bodies?.[whole?.bodies?.[0] ?? -1]?.shape === "string";
    if (whole && (plan.dimensions === 3 || isString)) return whole;
    // A finger's reach for the masses may cover all of a short spring.
    const [a, b] = ends?.map((end) => view.pointOf(end)) ?? [];
    const middle = a && b && { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    if (
      node !== undefined &&
      !(middle && distance(point, middle) < distance(point, view.pointOf(node)))
    )
      return { nodes: [node] };
    if (spring !== undefined) return { springs: [spring] };
    const [obstacle] = (plan.obstacles ?? [])
      .map((each, index) => ({ index, shown: each.enabled !== false, ...this.discOf(each) }))
      .filter(({ shown, centre, radius }) => shown && distance(point, centre) <= radius)
      .sort((a, b) => a.radius - b.radius);
    return obstacle && { obstacles: [obstacle.index] };
  }

  /** On a track only x counts. */
  partsInBox(a: Point, b: Point): Selection {
    const between = (point: Point, axis: "x" | "y") =>
      (point[axis] - a[axis]) * (point[axis] - b[axis]) <= 0;
    const nodes = indicesWhere(this.plan.nodes, (_, node) => {
      const point = this.view.pointOf(node);
      if (this.plan.dimensions === 1 && !isBuilding(this.plan)) return between(point, this.#along);
      return between(point, "x") && between(point, "y");
    });
    return { nodes, springs: springsAmong(this.plan, nodes) };
  }

  /**
   * Of two that overlap, the shorter, since the longer can be reached elsewhere. Those that join the
   * same two masses take turns.
   */
  #springAt(point: Point): number | undefined {
    const reach =
      this.editor.context.stage.look.textSize * (this.#pointerType === "touch" ? 1.3 : 0.9);
    const points = this.plan.nodes.map((_, node) => this.view.pointOf(node));
    // A coil and a dashpot that are drawn side by side lie well off the line between their ends.
    const { dimensions, springs } = this.plan;
    const isSmall = springs.length <= mostDrawnApart;
    const isWide = (ends: Ends) =>
      isSmall &&
      (dimensions === 1 ||
        endsOf(this.plan).filter((other) => other.every((end) => ends.includes(end))).length > 1);
    let nearest: number[] = [];
    let least = Infinity;
    for (const [spring, ends] of endsOf(this.plan).entries()) {
      const [a, b] = ends.map((end) => points[end]) as [Point, Point];
      const away = distanceFromLine(point, a, b);
      const cost = (this.plan.dimensions === 1 ? 0 : away) + distance(a, b) / 100;
      if (away > (isWide(ends) ? 3.5 : 1) * reach || cost > least + 1e-6) continue;
      if (cost < least - 1e-6) [nearest, least] = [[], cost];
      nearest.push(spring);
    }
    const selected = String(this.editor.session?.selection.springs);
    const turn = nearest.findIndex((spring) => String(spring) === selected) + 1;
    return nearest[turn % nearest.length];
  }
}
