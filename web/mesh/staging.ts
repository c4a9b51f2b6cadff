// Where a mesh hangs or falls, and the region that shows it. The mesh itself never moves.
import type { Vertex } from "./mesh.ts";
import type { Topology } from "./topology.ts";
import { best, boundsOf, cross, distance, dot, minus, type Vector } from "./vector.ts";

export interface Staging {
  /** The mesh's longest side. */
  size: number;
  pins: Set<Vertex>;
  /** The level axis that cloth swings along. */
  swing: 0 | 2;
  /** The floor is the bottom of this region. */
  min: Vector;
  max: Vector;
}

/**
 * The second pin of a sheet, which would hang as a rag from one corner. If `wanted` is at or near
 * the first, as when the sheet is tilted, it is the far end of the more level side from there.
 */
function secondPin(sheet: Vertex[], first: Vertex, wanted: Vertex, up: Vector): Vertex {
  const offset = ({ position }: Vertex) => minus(position, first.position);
  const reach = ({ position }: Vertex) => distance(position, first.position);
  const farthest = best(sheet, reach);
  const length = reach(farthest);
  const along = offset(farthest);
  const aside = (vertex: Vertex) => distance(cross(along, offset(vertex)), [0, 0, 0]) / length;
  const apart = Math.max(0.3 * aside(best(sheet, aside)), 1e-9 * length);
  if (reach(wanted) >= apart) return wanted;
  return best(sheet, (vertex) => {
    const far = reach(vertex);
    return far < apart ? -Infinity : dot(up, offset(vertex)) / far + (0.1 * far) / length;
  });
}

export type Pieces = Pick<Topology, "shell" | "hanging">;

export function stage(vertices: Vertex[], { shell, hanging }: Pieces): Staging {
  const { min, max, size } = boundsOf(vertices.map(({ position }) => position));
  const [across, swing] =
    max[0] - min[0] >= 0.5 * (max[2] - min[2]) ? ([0, 2] as const) : ([2, 0] as const);
  const pins = new Set<Vertex>();
  if (shell.length > 0) min[1] -= 0.4 * size;

  // The top corners, or the back ones of a level sheet.
  const up: Vector = [0, 2, 0];
  up[swing] = -0.7;
  for (const { vertices: piece, isSheet } of hanging) {
    const cornerTowards = (side: number) =>
      best(
        piece,
        ({ position }) =>
          up[1] * position[1] + side * position[across] + up[swing] * position[swing],
      );
    const left = cornerTowards(-1);
    const opposite = piece.length > 2 ? cornerTowards(1) : left;
    const right = isSheet ? secondPin(piece, left, opposite, up) : opposite;
    pins.add(left).add(right);

    const slack = ({ position }: Vertex) =>
      Math.min(distance(position, left.position), distance(position, right.position));
    const reach = slack(best(piece, slack));
    min[1] = Math.min(min[1], left.position[1] - reach, right.position[1] - reach);
    min[swing] = Math.min(min[swing], left.position[swing] - reach / 3);
  }

  const margin = (shell.length > 0 ? 0.35 : 0.12) * size;
  return {
    size,
    pins,
    swing,
    min: [min[0] - margin, min[1] - 0.1 * size, min[2] - margin],
    max: [max[0] + margin, max[1] + 0.12 * size, max[2] + margin],
  };
}
