// Makes clean tetrahedra of those that a file lists, and finds their edges and their boundary.
import { invalidScene } from "../../engine/errors.ts";
import { signedVolume } from "../../scene/tetrahedra.ts";
import { each, type Work } from "../../scene/work.ts";
import { checkLimit } from "../limits.ts";
import type { Vertex } from "../mesh.ts";
import type { Element } from "../obj.ts";
import type { Network } from "../springs.ts";
import { errorText } from "../text.ts";
import { distance, type Vector } from "../vector.ts";
import { weld } from "../weld.ts";

/** What a reader gives. There is at least one tetrahedron, and all its vertices are listed. */
export interface Listing {
  positions: Vector[];
  tetrahedra: Element[];
  /** How many of those had more vertices than their corners. */
  curvedCells: number;
  /** Hexahedra and the like. */
  otherCells: number;
}

export interface Solid {
  /** In the file's order. */
  vertices: Vertex[];
  /** Each has a positive volume. */
  tetrahedra: number[][];
  network: Network;
  changes: Record<"merged" | "unused" | "repeatedCells" | "flatCells" | "turnedCells", number>;
}

type Three = [number, number, number];

/** Anticlockwise from outside. Each is opposite the corner of its own index. */
export const sides: Three[] = [
  [1, 2, 3],
  [0, 3, 2],
  [0, 1, 3],
  [0, 2, 1],
];

/** Of the cube of an edge. Such a sliver would be stiffer than a solver has digits for. */
const flatness = 1e-9;

/** Numbers each set of vertices: a pair, then a pair and one more, and so on. */
class Simplices {
  readonly #numbers = [0, 1, 2].map(() => new Map<number, number>());

  numberOf(vertices: number[]): number {
    const [first, ...others] = [...vertices].sort((a, b) => a - b);
    return others.reduce((smaller, vertex, at) => {
      const known = this.#numbers[at] as Map<number, number>;
      const key = smaller * 2 ** 20 + vertex;
      const number = known.get(key) ?? known.size;
      if (number === known.size) known.set(key, number);
      return number;
    }, first as number);
  }
}

export function* cleanSolid({ positions, tetrahedra: listed }: Listing): Work<Solid> {
  // A stray vertex far away must not decide what counts as near.
  const isListed = new Uint8Array(positions.length);
  yield* each(listed, ({ vertices }) => {
    for (const vertex of vertices) isListed[vertex] = 1;
  });
  const points: Vector[] = [];
  const pointOf = positions.map((position, at) => isListed[at] && points.push(position) - 1);
  const firsts = yield* weld(points);
  const merged = firsts.filter((first, point) => first !== point).length;
  const changes = { merged, unused: 0, repeatedCells: 0, flatCells: 0, turnedCells: 0 };

  const simplices = new Simplices();
  const cells: { corners: number[]; faces: number[] }[] = [];
  const flats: number[][] = [];
  const uses = new Int32Array(4 * listed.length);
  const use = (faces: number[], change: number) => {
    for (const face of faces) uses[face] = (uses[face] as number) + change;
  };
  const indices = new Int32Array(points.length).fill(-1);
  const sideOf = (corners: number[], side: Three) => side.map((at) => corners[at] as number);
  yield* each(listed, ({ vertices }) => {
    const corners = vertices.map((vertex) => firsts[pointOf[vertex] as number] as number);
    if (new Set(corners).size < 4) return void changes.flatCells++;
    if (simplices.numberOf(corners) < cells.length + flats.length)
      return void changes.repeatedCells++;
    const at = corners.map((point) => points[point] as Vector);
    const volume = signedVolume(at);
    const edge = Math.max(...at.map((point) => distance(point, at[0] as Vector)));
    const isFlat = Math.abs(volume) <= flatness * edge ** 3;
    if (volume < 0 && !isFlat) {
      corners.push(...corners.splice(2).reverse());
      changes.turnedCells++;
    }
    const faces = sides.map((side) => simplices.numberOf(sideOf(corners, side)));
    use(faces, 1);
    if (isFlat) return void flats.push(faces);
    cells.push({ corners, faces });
    for (const point of corners) indices[point] = 0;
  });
  if (cells.length === 0)
    throw invalidScene(errorText.noVolume, { line: (listed[0] as Element).line });
  // A flat one inside still joins its neighbours. One on the outside uncovers them.
  changes.flatCells += flats.length;
  for (const faces of flats) if (faces.some((face) => uses[face] === 1)) use(faces, -1);

  const vertices: Vertex[] = [];
  yield* each(points, (position, point) => {
    if (indices[point] === 0)
      indices[point] = vertices.push({ position, index: vertices.length }) - 1;
  });
  checkLimit("nodes", vertices.length);
  changes.unused = positions.length - merged - vertices.length;

  const counts = { edge: 0, line: 0, shear: 0, bend: 0, brace: 0 };
  const network: Network = { links: [], counts, triangles: [] };
  const edges = new Simplices();
  const tetrahedra: number[][] = [];
  yield* each(cells, ({ corners, faces }) => {
    const nodes = corners.map((point) => indices[point] as number);
    tetrahedra.push(nodes);
    for (const [at, from] of nodes.entries()) {
      if (uses[faces[at] as number] === 1)
        network.triangles.push(sideOf(nodes, sides[at] as Three) as Three);
      for (const to of nodes.slice(at + 1))
        if (edges.numberOf([from, to]) === counts.edge)
          counts.edge = network.links.push({ from, to, group: "edge" });
    }
  });
  checkLimit("springs", counts.edge);
  return { vertices, tetrahedra, network, changes };
}
