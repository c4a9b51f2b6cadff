// The things that a button adds, sized to suit the region on show.
import type { Body, Driver, Obstacle, Vector } from "../api.js";
import type { Core } from "../engine/core.ts";
import { listOfControl } from "../scene/prune.ts";
import { addBody } from "./bodies.ts";
import { nameOfShape } from "./names.ts";
import { type Edit, freeName, nodeOf, type Plan, type Region, shifted, tidy } from "./plan.ts";
import { centreOf, gridStepOf, snapped } from "./space.ts";

export type BodyShape = "cloth" | "rod" | "solid";
export type Addition = BodyShape | Obstacle["shape"];

/** `at` gives a point in grid steps from the middle of the region. */
function newBody(shape: BodyShape, at: (...steps: Vector) => Vector, step: number): Body {
  const edge = (...steps: Vector) => steps.map((count) => tidy(count * step));
  const common = { id: shape, damping: 0.02 };
  if (shape === "cloth")
    return {
      ...common,
      shape,
      size: 17,
      corner: at(5, 6, -5),
      edges: [edge(-10, 0, 0), edge(0, 0, 10)],
      mass: 0.4,
      stiffness: 300,
      pin: ["top.corners"],
      groups: { shear: { stiffness: 10 }, bend: { stiffness: 2 } },
    };
  if (shape === "rod")
    return {
      ...common,
      shape,
      size: 9,
      from: at(-7, 2, 7),
      to: at(3, 2, 7),
      thickness: step,
      mass: 0.2,
      stiffness: 3000,
      pin: ["start"],
    };
  return {
    ...common,
    shape,
    size: 4,
    corner: at(6, 0, -7),
    edges: [edge(4, 0, 0), edge(0, 0, 4), edge(0, 4, 0)],
    mass: 1,
    stiffness: 200,
  };
}

export function add(core: Core, plan: Plan, what: Addition, region: Region): Edit {
  const step = gridStepOf(region);
  // Each goes a little aside from the last of its kind, which would hide it.
  const alike = [...(plan.bodies ?? []), ...(plan.obstacles ?? [])].filter(
    ({ shape }) => shape === what,
  );
  const middle = shifted(snapped(centreOf(region), step), [
    2 * step * alike.length,
    step * alike.length,
  ]);
  const at = (...steps: Vector) =>
    shifted(
      middle,
      steps.map((count) => count * step),
    );
  if (what !== "sphere" && what !== "plane") return addBody(core, plan, newBody(what, at, step));

  const before = plan.obstacles ?? [];
  const common = {
    id: freeName(
      nameOfShape(plan, what),
      before.map(({ id }) => id),
    ),
    friction: 0.5,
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

/** A force on a free node, or a shaking of a pinned one. */
export function addDriver(plan: Plan, index: number, step: number): Edit {
  const { id, pinned, position, mass = 1 } = nodeOf(plan, index);
  const before = plan.drivers ?? [];
  const driver: Driver = {
    id: freeName(
      "drive",
      before.map((each) => each.id),
    ),
    node: id ?? index,
    angularFrequency: 3,
    ...(pinned
      ? { kind: "anchor", amplitude: step / 2, centre: position }
      : { kind: "force", amplitude: tidy(5 * mass) }),
  };
  return {
    plan: { ...plan, drivers: [...before, driver] },
    selection: { drivers: [before.length] },
  };
}
