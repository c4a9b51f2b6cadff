// The room that a plan takes, and the grid that it is drawn on.
import type { SceneNode, Vector } from "../../../api.js";
import { difference, type Plan, type Region, shifted, tidy } from "./plan.ts";

/** Undefined if there are no points. */
export function boundsOf(points: Vector[]): Region | undefined {
  const [first] = points;
  if (!first) return undefined;
  const extreme = (pick: typeof Math.min) =>
    first.map((start, axis) =>
      points.reduce((most, point) => pick(most, point[axis] as number), start),
    );
  return { min: extreme(Math.min), max: extreme(Math.max) };
}

export function sidesOf({ min, max }: Region): Vector {
  return min.map((low, axis) => (max[axis] as number) - low);
}

export function centreOf({ min, max }: Region): Vector {
  return min.map((low, axis) => ((max[axis] as number) + low) / 2);
}

function cornersOf({ nodes }: Plan): Vector[] {
  return nodes.flatMap(({ position, width }) =>
    width ? [position, [(position[0] as number) + width]] : [position],
  );
}

/** What the editor shows. It holds every node, and unlike a fitted view does not follow each edit. */
export function regionOf(plan: Plan): Region {
  const { min, max } = plan.view?.min ? plan.view : (plan.walls ?? {});
  const given = min && max ? [min, max] : [];
  const origin = new Array<number>(plan.dimensions).fill(0);
  const bounds = boundsOf([...cornersOf(plan), ...given]) ?? { min: origin, max: origin };
  if (given.length > 0) return bounds;
  const margin = 0.25 * Math.hypot(...sidesOf(bounds)) || 2;
  return {
    min: bounds.min.map((low) => tidy(low - margin)),
    max: bounds.max.map((high) => tidy(high + margin)),
  };
}

/** Widens the scene's own view, if it has one, so that nothing starts out of sight. */
export function withAllInView(plan: Plan): Plan {
  return plan.view?.min ? { ...plan, view: { ...plan.view, ...regionOf(plan) } } : plan;
}

/** The part of the region on show in which something new may start: within the walls, and above ground. */
export function roomIn({ walls, obstacles = [] }: Plan, region: Region): Region {
  // The camera shows well beyond the sides of a thin region.
  const least = 0.4 * Math.max(...sidesOf(region));
  const slack = sidesOf(region).map((side) => Math.max(least - side, 0) / 2);
  const min = difference(region.min, slack);
  const max = shifted(region.max, slack);
  const narrow = (axis: number, low: number, high: number) => {
    const [from, to] = [Math.max(min[axis] as number, low), Math.min(max[axis] as number, high)];
    if (from < to) [min[axis], max[axis]] = [from, to];
    return from < to;
  };
  for (const [axis, low] of walls?.min.entries() ?? []) {
    const high = walls?.max[axis] as number;
    if (!narrow(axis, low, high)) [min[axis], max[axis]] = [low, high];
  }
  for (const obstacle of obstacles) {
    if (obstacle.shape !== "plane" || obstacle.enabled === false) continue;
    const { normal, position } = obstacle;
    const axis = normal.findIndex(Boolean);
    if (normal.filter(Boolean).length > 1) continue;
    if ((normal[axis] as number) > 0) narrow(axis, position[axis] as number, Infinity);
    else narrow(axis, -Infinity, position[axis] as number);
  }
  return { min, max };
}

/** 1, 2 or 5 times a power of ten, giving some twenty cells across the region. */
export function gridStepOf(region: Region): number {
  const wanted = Math.max(...sidesOf(region)) / 24;
  const decade = 10 ** Math.floor(Math.log10(wanted));
  return tidy(decade * ([1, 2, 5].find((factor) => factor * decade >= wanted) ?? 10));
}

/** The next finer step that a grid can have. */
export function finerStep(step: number): number {
  return tidy(step / (step.toExponential().startsWith("5") ? 2.5 : 2));
}

export function snapped(position: Vector, step: number): Vector {
  return position.map((value) => tidy(Math.round(value / step) * step));
}

type Size = Pick<SceneNode, "width" | "radius">;

/** The nearest position at which the walls allow a mass of this size. */
export function insideWalls({ walls }: Plan, position: Vector, size: Size = {}): Vector {
  const { width = 0, radius = 0 } = size;
  return position.map((value, axis) =>
    Math.max(
      Math.min(value, (walls?.max[axis] ?? Infinity) - width - radius),
      (walls?.min[axis] ?? -Infinity) + radius,
    ),
  );
}

/** Moved as one, so that a shape by a wall is not flattened against it. */
export function allInsideWalls(plan: Plan, points: Vector[], size: Size): Vector[] {
  const { min = [], max = [] } = boundsOf(points) ?? {};
  const [up, down] = [min, max].map((corner) =>
    difference(insideWalls(plan, corner, size), corner),
  );
  const by = min.map((_, axis) => Math.max(up?.[axis] ?? 0, 0) + Math.min(down?.[axis] ?? 0, 0));
  return points.map((point) => (by.some(Boolean) ? shifted(point, by) : point));
}

const degree = Math.PI / 180;

/** In degrees, anticlockwise from x. It is rounded, so that it reads back as it was typed. */
export function slopeOf([x = 0, y = 0]: Vector): number {
  const slope = Number((Math.atan2(y, x) / degree).toFixed(10)) + 0;
  return slope === -180 ? 180 : slope;
}

/** A unit vector, which is exactly level or upright at the right angles. */
export function alongSlope(degrees: number): Vector {
  return [Math.cos, Math.sin].map((part) => Number(part(degrees * degree).toFixed(15)) + 0);
}
