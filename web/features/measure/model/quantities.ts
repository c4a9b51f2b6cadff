// Which of a scene's quantities the menus list.

import type { Lab } from "../../../engine/lab.ts";
import { freeNodes } from "../../../engine/modes.ts";
import { mayShow } from "../../../page/hidden-values.ts";
import type { BuiltScene } from "../../../scene/build.ts";
import {
  momentaOf,
  type Quantity,
  quantitiesOf,
  sceneQuantities,
} from "../../../scene/quantities.ts";

const mostListed = 40;

export function largestAxis(vector: readonly number[]): number {
  const sizes = vector.map(Math.abs);
  return sizes.indexOf(Math.max(...sizes));
}

/** Empty for a node with no guide. */
export function guideOf(lab: Lab, node: number): number[] {
  const guide = (["guideX", "guideY", "guideZ"] as const)
    .slice(0, lab.dimensions)
    .map((property) => lab.get(property, node));
  return guide.some(Boolean) ? guide : [];
}

/** False for a node's motion across its guide, which is always none. */
function canMove(lab: Lab, { index, axis }: Pick<Quantity, "index" | "axis">): boolean {
  return guideOf(lab, index)[axis] !== 0;
}

/** All of a small scene's. A large one lists its first few, its middle, and `chosen` nodes and springs. */
export function listQuantities(
  built: BuiltScene,
  chosen: { nodes: number[]; springs: number[] },
): Quantity[] {
  const { lab, outline } = built;
  const anchors = (outline.drivers ?? []).flatMap(({ kind, node }) =>
    kind === "anchor" ? (built.nodes.lookUp(node) ?? []) : [],
  );
  const some = (all: number[], extra: number[], count: number) => [
    ...new Set([
      ...(all.length > mostListed ? [...all.slice(0, 3), all[all.length >> 1] ?? 0] : all),
      ...extra.filter((index) => index < count),
    ]),
  ];
  const springs = [...built.springs.ids.keys()].filter((spring) => lab.get("enabled", spring));
  const momenta = (node?: number) => (outline.collisions ? momentaOf(built, node) : []);
  const all = [
    ...some(freeNodes(lab), [...chosen.nodes, ...anchors.slice(0, mostListed)], lab.nodeCount)
      .flatMap((node) => [...quantitiesOf(built, "nodes", node), ...momenta(node)])
      .filter((quantity) => lab.get("pinned", quantity.index) || canMove(lab, quantity)),
    ...some(springs, chosen.springs, lab.springCount).flatMap((spring) =>
      quantitiesOf(built, "springs", spring),
    ),
    ...(["grips", "membranes", "drivers"] as const).flatMap((list) =>
      built[list].ids.slice(0, mostListed).flatMap((_, index) => quantitiesOf(built, list, index)),
    ),
    ...sceneQuantities.filter(({ kind }) => kind !== "time"),
    ...momenta(),
  ];
  return all.filter(({ kind }) => mayShow(built, kind));
}

export function isListedInFull({ lab }: BuiltScene): boolean {
  return lab.nodeCount <= mostListed && lab.springCount <= mostListed;
}
