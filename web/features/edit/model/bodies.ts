// Bodies in a plan: between a short recipe and the nodes and springs that it makes.

import type { Body, Scene, SceneNode, SceneSpring } from "../../../api.js";
import type { Core } from "../../../engine/core.ts";
import { implicitMethods } from "../../../engine/properties.ts";
import { bodyKinds, listBodies, unlistBodies } from "../../../scene/bodies.ts";
import { sumOfMasses } from "../../../scene/total-mass.ts";
import { arrange } from "./arrange.ts";
import { withSolidBodies } from "./collisions.ts";
import { relax } from "./move.ts";
import {
  changed,
  defined,
  type Edit,
  endsOf,
  freeGroupName,
  isNear,
  isRelaxed,
  membersOf,
  nodeOf,
  type Plan,
} from "./plan.ts";
import { boundsOf, sidesOf } from "./space.ts";
import { currentString, remakeStrings } from "./strings.ts";
import { haveSameTetrahedra } from "./tetrahedra.ts";

export function totalMass(plan: Plan, nodes: number[]): number {
  return sumOfMasses(nodes.map((index) => nodeOf(plan, index).mass ?? 1));
}

/** The parts of a body that its recipe can pin. */
export function pinnableParts({ shape }: Body): readonly string[] {
  return bodyKinds[shape].parts;
}

/** The recipe, brought up to date with what has been set on its nodes and springs. */
function currentRecipe(plan: Plan, body: Body): Body {
  if (body.shape === "string") return currentString(plan, body);
  const groups = bodyKinds[body.shape].groups.flatMap((name) => {
    const spring = plan.springs.find(({ group }) => group === `${body.id}.${name}`);
    if (!spring) return [];
    const { stiffness, damping = 0, enabled, breakStrain } = spring;
    return [[name, defined({ stiffness, damping, enabled, breakStrain })]];
  });
  const pin = pinnableParts(body).filter((part) =>
    membersOf(plan.nodes, `${body.id}.${part}`).every((node) => nodeOf(plan, node).pinned),
  );
  return defined({
    ...body,
    breakStrain: undefined,
    mass: totalMass(plan, membersOf(plan.nodes, body.id)) || body.mass,
    groups: Object.fromEntries(groups),
    pin: pin.length > 0 ? pin : undefined,
  }) as Body;
}

/** Lists the bodies that are not yet listed. */
function generate(core: Core, plan: Plan): Plan {
  const listed = withSolidBodies(listBodies(core, plan) as Plan);
  return relax(listed, [...listed.springs.keys()].slice(plan.springs.length));
}

export function addBody(core: Core, plan: Plan, body: Body): Edit {
  const bodies = [...(plan.bodies ?? []), { ...body, id: freeGroupName(plan, body.id) }];
  // An explicit method's count of substeps was chosen without this body, and may be unstable with it.
  const isImplicit = implicitMethods.some((name) => name === plan.solver?.method);
  const solver =
    isImplicit || !plan.solver?.substeps
      ? plan.solver
      : { ...plan.solver, substeps: "auto" as const };
  return {
    plan: generate(core, { ...plan, bodies, ...(solver && { solver }) }),
    selection: { bodies: [bodies.length - 1] },
  };
}

/** Makes a body again from a changed recipe. */
export function remakeBody(core: Core, plan: Plan, index: number, change: (body: Body) => Body) {
  const id = plan.bodies?.[index]?.id ?? "";
  const bodies = changed(plan.bodies ?? [], [index], (body) => ({
    ...change(currentRecipe(plan, body)),
    listed: false,
  }));
  // The new one comes before the old one goes, so that controls of its groups always name something.
  return arrange(
    core,
    { plan: generate(core, { ...plan, bodies }), selection: {} },
    { nodes: membersOf(plan.nodes, id) },
  ).plan;
}

/** Whether making a body again would undo something, such as a cut or a pin. */
export function hasManualEdits(core: Core, plan: Plan, index: number): boolean {
  const remade =
    plan.bodies?.[index]?.shape === "string"
      ? remakeStrings(core, plan, [index])
      : remakeBody(core, plan, index, (body) => body);
  return !isSame(plan, remade);
}

/** What a field means where it is left out. */
const usualValues: Record<string, unknown> = {
  pinned: false,
  damping: 0,
  enabled: true,
  solid: false,
  radius: 0,
};

/** A string's numbers follow from its ends, and so change by rounding when it is moved. */
function isAlike(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.every((x, axis) => Math.abs(x - b[axis]) < 1e-12);
  return typeof a === "number" && typeof b === "number" ? isNear(a, b) : a === b;
}

/** Any field counts, so that one which no recipe can hold keeps its body listed. */
function hasSameFields(a: object, b: object, except: string[]): boolean {
  const read = (item: object, key: string) =>
    (item as Record<string, unknown>)[key] ?? usualValues[key];
  return [...Object.keys(a), ...Object.keys(b)].every(
    (key) => except.includes(key) || isAlike(read(a, key), read(b, key)),
  );
}

function isSame(plan: Plan, made: Plan): boolean {
  const room = boundsOf(plan.nodes.map(({ position }) => position));
  const slack = 1e-11 * Math.hypot(...(room ? [...sidesOf(room), ...room.max] : []));
  const sameNode = (a: SceneNode, b: SceneNode) =>
    hasSameFields(a, b, ["mass", "position", "velocity"]) &&
    isNear(a.mass ?? 1, b.mass ?? 1) &&
    a.position.every(
      (value, axis) =>
        Math.abs(value - (b.position[axis] as number)) <= slack &&
        (a.velocity?.[axis] ?? 0) === (b.velocity?.[axis] ?? 0),
    );
  const sameSpring = (spring: SceneSpring, index: number) =>
    hasSameFields(spring, made.springs[index] as SceneSpring, ["from", "to", "restLength"]) &&
    String(endsOf(plan)[index]) === String(endsOf(made)[index]) &&
    (isRelaxed(made, index)
      ? isRelaxed(plan, index)
      : isAlike(spring.restLength, made.springs[index]?.restLength));
  const faceKeys = ({ faces = [] }: Plan) => faces.map(String).sort().join(" ");
  return (
    plan.nodes.length === made.nodes.length &&
    plan.springs.length === made.springs.length &&
    plan.nodes.every((node, index) => sameNode(node, nodeOf(made, index))) &&
    plan.springs.every(sameSpring) &&
    faceKeys(plan) === faceKeys(made) &&
    haveSameTetrahedra(plan, made)
  );
}

/** The scene to run and share. Bodies go back to recipes if those make the same, for a short link. */
export function sceneOf(core: Core, plan: Plan): Scene {
  if (!plan.bodies?.length) return plan;
  const current = { ...plan, bodies: plan.bodies.map((body) => currentRecipe(plan, body)) };
  const short = defined(unlistBodies(current));
  return isSame(plan, withSolidBodies(listBodies(core, short) as Plan)) ? short : current;
}
