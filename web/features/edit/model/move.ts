// Moving and pinning what is in a plan.
import type { Body, SceneNode, Vector } from "../../../api.js";
import type { Core } from "../../../engine/core.ts";
import { LabError } from "../../../engine/errors.ts";
import { stringsOf } from "../../../scene/strings.ts";
import { text } from "../text.ts";
import { arrange, bodiesHolding } from "./arrange.ts";
import { linkKey, linksOf, placeKey, relaxedBetween } from "./build.ts";
import { allKinds } from "./parts/kinds.ts";
import {
  changed,
  type Edit,
  type Ends,
  endsOf,
  indicesWhere,
  isBuilding,
  isRelaxed,
  membersOf,
  namesIn,
  nodeOf,
  nodesOf,
  type Plan,
  type Selection,
  shifted,
} from "./plan.ts";
import { driversOn, withView } from "./references.ts";
import { insideWalls } from "./space.ts";
import { followingVolumes } from "./tetrahedra.ts";

/** Gives these springs the rest length that they have in the plan. */
export function relax(plan: Plan, springs: number[]): Plan {
  const ends = endsOf(plan);
  return {
    ...plan,
    springs: changed(plan.springs, springs, (spring, index) => ({
      ...spring,
      ...relaxedBetween(plan.nodes, ends[index] as Ends),
    })),
  };
}

/** Unless the change `stretches` them, parts that were relaxed stay so. A rod always does. */
export function reshape(
  plan: Plan,
  indices: number[],
  change: (node: SceneNode, index: number) => SceneNode,
  stretches: boolean,
): Plan {
  const nodes = changed(plan.nodes, indices, change);
  const touched = new Set(indices);
  // A building's columns are relaxed only when they are upright.
  const staysRelaxed = !stretches && !isBuilding(plan);
  const following = indicesWhere(
    endsOf(plan),
    (ends, spring) =>
      ends.some((end) => touched.has(end)) &&
      (plan.springs[spring]?.rigid === true || (staysRelaxed && isRelaxed(plan, spring))),
  );
  const followers = allKinds.flatMap(([list, { followNodes }]) =>
    followNodes && plan[list] ? [[list, followNodes(plan[list], plan, nodes, stretches)]] : [],
  );
  const volumes = stretches ? undefined : followingVolumes(plan, nodes, touched);
  return relax({ ...plan, nodes, ...volumes, ...Object.fromEntries(followers) }, following);
}

const placingFields = ["corner", "from", "to", "min", "max"];

export function shiftedBody(body: Body, by: Vector): Body {
  return Object.fromEntries(
    Object.entries(body).map(([field, value]) => [
      field,
      placingFields.includes(field) ? shifted(value, by) : value,
    ]),
  ) as Body;
}

/** As much of a shift as keeps the free nodes among these inside the walls. */
export function allowedShift(plan: Plan, nodes: number[], by: Vector): Vector {
  return nodes.reduce((shift, index) => {
    const { position, pinned } = nodeOf(plan, index);
    if (pinned || !plan.walls) return shift;
    const wanted = shifted(position, shift);
    const allowed = insideWalls(plan, wanted, nodeOf(plan, index));
    return shift.map((value, axis) =>
      allowed[axis] === wanted[axis]
        ? value
        : (allowed[axis] as number) - (position[axis] as number),
    );
  }, by);
}

export function move(plan: Plan, selection: Selection, wanted: Vector, stretches: boolean): Plan {
  const nodes = nodesOf(plan, selection);
  const by = allowedShift(plan, nodes, wanted);
  if (by.every((value) => value === 0)) return plan;
  const moving = new Set(nodes);
  const shift = <T extends { position: Vector }>(item: T) => ({
    ...item,
    position: shifted(item.position, by),
  });
  return {
    ...reshape(plan, nodes, shift, stretches),
    ...(plan.obstacles && { obstacles: changed(plan.obstacles, selection.obstacles ?? [], shift) }),
    ...(plan.bodies && {
      bodies: plan.bodies.map((body, index) =>
        nodesOf(plan, { bodies: [index] }).every((node) => moving.has(node))
          ? shiftedBody(body, by)
          : body,
      ),
    }),
  };
}

/** A selected node that lies on another becomes that one, which takes over its springs. */
export function weld(core: Core, { plan, selection }: Edit): Edit {
  const moved = new Set(nodesOf(plan, selection));
  // A string would lose its recipe with its bead.
  const beads = new Set(stringsOf(plan.bodies).flatMap(({ id }) => membersOf(plan.nodes, id)));
  const places = new Map(
    plan.nodes.flatMap(({ position }, index) =>
      moved.has(index) ? [] : [[placeKey(position), index]],
    ),
  );
  const replacements = new Map(
    [...moved].flatMap((index) => {
      const replacement = places.get(placeKey(nodeOf(plan, index).position));
      return replacement === undefined || beads.has(index) ? [] : [[index, replacement]];
    }),
  );
  if (replacements.size === 0) return { plan, selection };

  const joined = linksOf(plan);
  const springs = endsOf(plan).map((before, index) => {
    const spring = plan.springs[index] as Plan["springs"][number];
    const ends = before.map((end) => replacements.get(end) ?? end) as Ends;
    // One that would be doubled, or have no length, goes with its node.
    if (ends[0] === ends[1] || joined.has(linkKey(ends, spring))) return spring;
    joined.add(linkKey(ends, spring));
    return { ...spring, from: ends[0], to: ends[1] };
  });
  return arrange(
    core,
    { plan: { ...plan, springs }, selection },
    { nodes: replacements.keys(), bodies: bodiesHolding(plan, [...replacements].flat()) },
  );
}

export function setPinned(plan: Plan, indices: number[], pinned: boolean): Plan {
  const flipped = indices.filter((index) => Boolean(nodeOf(plan, index).pinned) !== pinned);
  if (driversOn(plan, flipped).length > 0)
    throw new LabError("invalid-value", pinned ? text.pinDriven : text.freeDriven);
  const road = plan.view?.road && namesIn(plan, "nodes").lookUp(plan.view.road.node);
  return {
    ...(!pinned && flipped.includes(road as number) ? withView(plan, { road: undefined }) : plan),
    nodes: changed(plan.nodes, flipped, ({ pinned: _, ...node }) => ({
      ...node,
      ...(pinned && { pinned }),
    })),
  };
}
