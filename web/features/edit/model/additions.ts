// The things that a button adds, sized to suit the region on show.
import type { Body, Obstacle, Vector } from "../../../api.js";
import type { Core } from "../../../engine/core.ts";
import { rounded } from "../../../scene/numbers.ts";
import { listOfControl } from "../../../scene/prune.ts";
import { addBody } from "./bodies.ts";
import { collides } from "./collisions.ts";
import { nounOfShape } from "./parts/obstacles.ts";
import { type Edit, freeName, type Plan, type Region, shifted, tidy } from "./plan.ts";
import { centreOf, finerStep, gridStepOf, roomIn, sidesOf, snapped } from "./space.ts";

type BodyShape = "cloth" | "rod" | "solid";
export type Addition = BodyShape | Obstacle["shape"];

/** What each takes up, in grid steps from the middle of the region. */
const extents: Record<Addition, Region> = {
  cloth: { min: [-5, 6, -5], max: [5, 6, 5] },
  rod: { min: [-7, 1, 6], max: [3, 3, 8] },
  solid: { min: [6, 0, -7], max: [10, 4, -3] },
  sphere: { min: [-3, -6, -3], max: [3, 0, 3] },
  plane: { min: [0, -5, 0], max: [0, -5, 0] },
};

const flatExtents: Partial<typeof extents> = {
  sphere: { min: [-1, -4], max: [1, -2] },
  plane: { min: [-5, -3], max: [-5, -3] },
};

/** From one addition to the next of its kind, in grid steps. */
const aside = [2, 1, 0];

/** The grid step, in metres, that the bodies' numbers are given for. */
const usualStep = 0.1;

/**
 * The grid step at which something fits in the room, and the middle that keeps it a step inside. Each
 * goes a little aside from the `earlier` ones of its kind, which would hide it.
 */
function fit(
  extent: Region,
  room: Region,
  step: number,
  earlier: number,
): { middle: Vector; step: number } {
  const sides = sidesOf(room);
  const needed = sidesOf(extent);
  if (needed.some((steps, axis) => (steps + 2) * step > 1.001 * (sides[axis] as number)))
    return fit(extent, room, finerStep(step), earlier);
  const middle = snapped(centreOf(room), step).map((centre, axis) => {
    const low = (room.min[axis] as number) + step * (1 - (extent.min[axis] as number));
    const high = (room.max[axis] as number) - step * (1 + (extent.max[axis] as number));
    const first = Math.ceil(low / step - 1e-6);
    const places = Math.floor(high / step + 1e-6) - first + 1;
    if (places < 1) return (low + high) / 2;
    const nearest = Math.min(Math.max(Math.round(centre / step) - first, 0), places - 1);
    return step * (first + ((nearest + earlier * (aside[axis] as number)) % places));
  });
  return { middle, step };
}

/** `at` gives a point in grid steps from the middle of the region. */
function newBody(shape: BodyShape, at: (...steps: Vector) => Vector, step: number): Body {
  const edge = (...steps: Vector) => steps.map((count) => tidy(count * step));
  // As an imported mesh does, it sags and swings alike at any size.
  const scale = step / usualStep;
  const mass = (kilograms: number) => tidy(kilograms * scale ** 2);
  const stiffness = (newtonsPerMetre: number) => tidy(newtonsPerMetre * scale);
  const common = { id: shape, damping: rounded(0.02 * scale ** 1.5) };
  if (shape === "cloth")
    return {
      ...common,
      shape,
      size: 17,
      corner: at(5, 6, -5),
      edges: [edge(-10, 0, 0), edge(0, 0, 10)],
      mass: mass(0.4),
      stiffness: stiffness(300),
      pin: ["top.corners"],
      groups: { shear: { stiffness: stiffness(10) }, bend: { stiffness: stiffness(2) } },
    };
  if (shape === "rod")
    return {
      ...common,
      shape,
      size: 9,
      from: at(-7, 2, 7),
      to: at(3, 2, 7),
      thickness: step,
      mass: mass(0.2),
      stiffness: stiffness(3000),
      pin: ["start"],
    };
  return {
    ...common,
    shape,
    size: 4,
    corner: at(6, 0, -7),
    edges: [edge(4, 0, 0), edge(0, 0, 4), edge(0, 4, 0)],
    mass: mass(1),
    stiffness: stiffness(200),
  };
}

export function add(core: Core, plan: Plan, what: Addition, region: Region): Edit {
  const alike = [...(plan.bodies ?? []), ...(plan.obstacles ?? [])].filter(
    ({ shape }) => shape === what,
  );
  const extent = (plan.dimensions < 3 && flatExtents[what]) || extents[what];
  const { middle, step } = fit(extent, roomIn(plan, region), gridStepOf(region), alike.length);
  const at = (...steps: Vector) =>
    shifted(
      middle,
      steps.map((count) => count * step),
    );
  if (what !== "sphere" && what !== "plane") return addBody(core, plan, newBody(what, at, step));

  const before = plan.obstacles ?? [];
  const common = {
    id: freeName(
      nounOfShape(plan, what),
      before.map(({ id }) => id),
    ),
    friction: 0.5,
    ...(collides(plan) &&
      plan.collisions?.restitution && { restitution: plan.collisions.restitution }),
  };
  const obstacle: Obstacle =
    what === "sphere"
      ? {
          ...common,
          shape: what,
          position: at(0, -3, 0),
          radius: tidy((plan.dimensions === 3 ? 3 : 1.5) * step),
        }
      : {
          ...common,
          shape: what,
          position: plan.dimensions === 3 ? at(0, -5, 0) : at(-5, -3),
          // Tilted, or it would be hard to tell from the ground.
          normal: [0.3, 1, 0].slice(0, plan.dimensions),
        };
  // A control of all obstacles may set something that this one has not, such as a radius.
  const controls = plan.controls.map((spec) =>
    spec.target === undefined && listOfControl(core, plan, spec) === "obstacles"
      ? { ...spec, target: [...before.keys()] }
      : spec,
  );
  return {
    plan: { ...plan, controls, obstacles: [...before, obstacle] },
    selection: { obstacles: [before.length] },
  };
}
