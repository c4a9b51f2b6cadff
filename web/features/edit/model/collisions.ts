// The editor's one switch for collisions, and the sizes that make parts meet as they are drawn.
import type { Collisions } from "../../../api.js";
import { isGenerated } from "../../../scene/bodies.ts";
import { rounded } from "../../../scene/numbers.ts";
import { onOutline } from "../../../scene/outlines.ts";
import {
  changed,
  endsOf,
  indicesWhere,
  lengthBetween,
  membersOf,
  nodeOf,
  type Plan,
} from "./plan.ts";
import { gridStepOf, insideWalls, regionOf } from "./space.ts";

/** Of a grid step, or of the shortest spring on a mass. It leaves room between neighbours. */
export const radiusPart = 0.3;

export function collides({ collisions }: Plan): boolean {
  return collisions !== undefined && collisions.enabled !== false;
}

/** Zero where a new mass needs none. */
export function usualRadius(plan: Plan): number {
  return plan.dimensions === 2 && collides(plan)
    ? rounded(radiusPart * gridStepOf(regionOf(plan)))
    : 0;
}

/** Those of these springs that are on their own outline become solid. */
export function withSolidOutline(plan: Plan, springs: number[]): Plan {
  if (plan.dimensions !== 2 || !collides(plan)) return plan;
  const outer = onOutline(
    springs.map((spring) => endsOf(plan)[spring] ?? []),
    (node) => nodeOf(plan, node).position,
  );
  const solid = springs.filter((_, index) => outer[index]);
  return { ...plan, springs: changed(plan.springs, solid, (each) => ({ ...each, solid: true })) };
}

/** As the engine makes them. */
export function withSolidBodies(plan: Plan): Plan {
  return (plan.bodies ?? []).reduce((made, { id, shape }) => {
    const own = shape === "string" ? [] : membersOf(made.springs, id);
    return own.some((spring) => made.springs[spring]?.solid) ? made : withSolidOutline(made, own);
  }, plan);
}

function withRadii(plan: Plan): Plan {
  const usual = usualRadius(plan);
  const radii = plan.nodes.map(() => usual);
  for (const ends of endsOf(plan)) {
    const length = lengthBetween(nodeOf(plan, ends[0]), nodeOf(plan, ends[1]));
    for (const end of ends) radii[end] = Math.min(radii[end] as number, radiusPart * length);
  }
  const loose = indicesWhere(plan.nodes, ({ group }) => !isGenerated(plan, group));
  const nodes = changed(plan.nodes, loose, (node, index) => {
    const radius = rounded(radii[index] as number);
    // Moving it away from a wall would strain its springs.
    const fits = String(insideWalls(plan, node.position, { radius })) === String(node.position);
    return radius > 0 && (fits || node.pinned) ? { ...node, radius } : node;
  });
  return { ...plan, nodes };
}

export function usualCollisions(dimensions: number): Collisions {
  return [{ restitution: 1 }, { restitution: 0.8, friction: 0.1 }, { friction: 0.4 }][
    dimensions - 1
  ] as Collisions;
}

/** A 2D drawing in which nothing could collide also gets radii and solid springs. */
export function withCollisions(plan: Plan): Plan {
  const { enabled: _, ...collisions } = plan.collisions ?? usualCollisions(plan.dimensions);
  const made = withSolidBodies({ ...plan, collisions });
  const isSized =
    plan.nodes.some(({ radius }) => radius) || plan.springs.some(({ solid }) => solid);
  if (plan.dimensions !== 2 || isSized) return made;
  const loose = indicesWhere(plan.springs, ({ group }) => !isGenerated(plan, group));
  return withSolidOutline(withRadii(made), loose);
}
