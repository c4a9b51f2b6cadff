// Where a mesh hangs or falls, and the region that shows it. The mesh itself never moves.
import type { Mesh, Vertex } from "./mesh.ts";
import type { Surface } from "./surface.ts";
import { best, boundsOf, distance, type Vector } from "./vector.ts";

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

export function stage({ vertices }: Mesh, { shell, hanging }: Surface): Staging {
  const { min, max, size } = boundsOf(vertices.map(({ position }) => position));
  const [across, swing] =
    max[0] - min[0] >= 0.5 * (max[2] - min[2]) ? ([0, 2] as const) : ([2, 0] as const);
  const pins = new Set<Vertex>();
  if (shell.length > 0) min[1] -= 0.4 * size;

  for (const piece of hanging) {
    // The top corners, or the back ones of a level sheet.
    const cornerTowards = (side: number) =>
      best(
        piece,
        ({ position }) => 2 * position[1] + side * position[across] - 0.7 * position[swing],
      );
    const left = cornerTowards(-1);
    const right = piece.length > 2 ? cornerTowards(1) : left;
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
