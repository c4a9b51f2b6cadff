// The geometry of tetrahedra, for the scenes, meshes and edits that give them rest volumes.
import type { SceneNode } from "../api.js";
import type { Sequence } from "./work.ts";

type Point = ArrayLike<number>;

/**
 * Positive if the first three corners run anticlockwise when seen from the fourth. It is zero for
 * corners that lie in one plane, to rounding.
 */
export function signedVolume(corners: readonly Point[]): number {
  const [origin = [], ...others] = corners;
  const edges = others.flatMap((corner) =>
    [0, 1, 2].map((axis) => (corner[axis] as number) - (origin[axis] as number)),
  );
  const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0] = edges;
  const volume = ((b * f - c * e) * g + (c * d - a * f) * h + (a * e - b * d) * i) * (1 / 6);
  const rounding = 1e-13 * Math.hypot(a, b, c) * Math.hypot(d, e, f) * Math.hypot(g, h, i);
  return Math.abs(volume) > rounding ? volume : 0;
}

export function volumeAmong(nodes: Sequence<SceneNode>, corners: readonly number[]): number {
  return signedVolume(corners.map((node) => nodes.at(node)?.position ?? []));
}

/** Of a cell, whose corners are numbered 1, 2 and 4 along its edges: its middle, then four corners. */
const inCell = [
  [1, 2, 4, 7],
  [0, 1, 2, 4],
  [3, 2, 1, 7],
  [5, 1, 4, 7],
  [6, 4, 2, 7],
];

/** Five to a cell of a solid. Each cell mirrors its neighbours, so that their faces match. */
export function latticeTetrahedra(size: number, firstNode: number): Sequence<number[]> {
  const cells = size - 1;
  return {
    length: inCell.length * cells ** 3,
    at(index) {
      const cell = Math.floor(index / inCell.length);
      const places = [0, 1, 2].map((axis) => Math.floor(cell / cells ** axis) % cells);
      const nodeAt = (corner: number) =>
        places.reduce(
          (node, place, axis) => node + (place + (((corner >> axis) ^ place) & 1)) * size ** axis,
          firstNode,
        );
      const [a, b, c, d] = (inCell[index % inCell.length] as number[]).map(nodeAt);
      const isMirrored = places.reduce((sum, place) => sum + place) % 2 === 1;
      return (isMirrored ? [b, a, c, d] : [a, b, c, d]) as number[];
    },
  };
}
