// The parts of a scene, in the order in which they are listed, built and pruned.
import type { Scene } from "../../api.js";
import { bodies } from "./bodies.ts";
import { collisions } from "./collisions.ts";
import { drivers } from "./drivers.ts";
import { faces } from "./faces.ts";
import { grips } from "./grips.ts";
import { membranes } from "./membranes.ts";
import { nodes } from "./nodes.ts";
import { obstacles } from "./obstacles.ts";
import type { List, Part, Section } from "./part.ts";
import { springs } from "./springs.ts";
import { restVolumes, tetrahedra } from "./tetrahedra.ts";
import { disorder, setting, solver, walls, wind } from "./world.ts";

export const parts: readonly Part[] = [
  setting("gravity"),
  setting("airDrag"),
  setting("quadraticDrag", 0),
  nodes,
  springs,
  faces,
  tetrahedra,
  restVolumes,
  setting("volumeStiffness", 0),
  walls,
  drivers,
  grips,
  membranes,
  obstacles,
  collisions,
  wind,
  disorder,
  solver,
  bodies,
];

export const listParts = parts.filter((part): part is List => "entry" in part);

export const sections = parts.filter((part): part is Section => "schema" in part);

export function entriesOf(scene: Scene, { key }: List): unknown[] {
  return (scene[key] as unknown[] | undefined) ?? [];
}

/** The list whose entries have the properties of this owner. */
export function listOwning(owner: string): List | undefined {
  return listParts.find((list) => list.owner === owner);
}

/** The key of the section that a control of this property needs, if the scene lacks it. */
export function missingSection(scene: Scene, property: string): string | undefined {
  return sections.find(({ key, properties }) => properties?.includes(property) && !scene[key])?.key;
}
