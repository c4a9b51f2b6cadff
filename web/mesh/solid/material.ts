// Makes a solid of jelly, as soft for its size in any units and however finely it is divided.
import { rounded } from "../../scene/numbers.ts";
import { signedVolume } from "../../scene/tetrahedra.ts";
import { each, type Work } from "../../scene/work.ts";
import type { Vertex } from "../mesh.ts";
import { gravity, type Material } from "../scene.ts";
import { boundsOf, cross, distance, dot, minus, type Vector } from "../vector.ts";
import { type Solid, sides } from "./cells.ts";

/** Of water, in kg/m³. */
const density = 1000;
/** The core's. */
const leastMass = 1e-30;
/** The springs' Young's modulus, in pressures at the foot of a column as tall as the mesh is long. */
const firmness = 20;
/** In those moduli, which gives a Poisson's ratio of 0.39. */
const volumeFirmness = 1;
/** Past this, the matrix factor of a solid is slow to find, and then does not fit. */
const mostImplicitNodes = 12_000;

export function* solidMaterial({ vertices, tetrahedra, network }: Solid): Work<Material> {
  const positionOf = (node: number) => (vertices[node] as Vertex).position;
  const { size } = boundsOf(vertices.map(({ position }) => position));
  const modulus = firmness * density * gravity * size;
  const volumeStiffness = rounded(volumeFirmness * modulus);

  const masses = new Float64Array(vertices.length);
  const loads = new Float64Array(vertices.length);
  let total = 0;
  yield* each(tetrahedra, (nodes) => {
    const corners = nodes.map(positionOf);
    const volume = signedVolume(corners);
    total += volume;
    for (const [at, node] of nodes.entries()) {
      const [a, b, c] = (sides[at] as number[]).map((each) => corners[each]) as [
        Vector,
        Vector,
        Vector,
      ];
      const slope = cross(minus(b, a), minus(c, a));
      masses[node] = (masses[node] as number) + Math.max((density * volume) / 4, leastMass);
      loads[node] = (loads[node] as number) + (volumeStiffness * dot(slope, slope)) / (9 * volume);
    }
  });

  // Springs that point every way give a Young's modulus of Σkl²/6V.
  let squares = 0;
  yield* each(network.links, ({ from, to }) => {
    squares += distance(positionOf(from), positionOf(to)) ** 2;
  });
  return {
    totalMass: density * total,
    masses,
    stiffness: { edge: rounded((6 * modulus * total) / squares) },
    suitsImplicit: vertices.length <= mostImplicitNodes,
    solid: { fields: { tetrahedra, volumeStiffness }, loads },
  };
}
