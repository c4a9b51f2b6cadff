// Runs the core's generators, and copies out what they make.
import type { GridBody } from "../api.js";
import type { Core } from "./core.ts";

export interface Shape {
  nodes: { position: number[]; velocity: number[] }[];
  springs: { from: number; to: number; group: number }[];
}

/** Reads an sl_shape. */
function takeShape(core: Core, status: number, dimensions: number): Shape {
  core.check(status);
  const [nodesAt = 0, springsAt = 0, nodeCount = 0, springCount = 0] = core.integers(
    core.wasm._sl_made_shape(),
    4,
  );
  const nodes = core.doubles(nodesAt, 6 * nodeCount);
  const springs = core.integers(springsAt, 3 * springCount);
  const vectorAt = (offset: number) => Array.from(nodes.subarray(offset, offset + dimensions));
  const shape = {
    nodes: Array.from({ length: nodeCount }, (_, i) => ({
      position: vectorAt(6 * i),
      velocity: vectorAt(6 * i + 3),
    })),
    springs: Array.from({ length: springCount }, (_, i) => ({
      from: springs[3 * i] as number,
      to: springs[3 * i + 1] as number,
      group: springs[3 * i + 2] as number,
    })),
  };
  core.wasm._sl_free_shape();
  return shape;
}

export function makeGrid(core: Core, grid: GridBody, dimensions: number): Shape {
  const [left = 0, bottom = 0] = grid.min;
  const [right = 0, top = 0] = grid.max;
  const status = core.wasm._sl_make_grid(
    grid.size,
    left,
    bottom,
    right,
    top,
    grid.jitter ?? 0,
    grid.seed ?? 0,
  );
  return takeShape(core, status, dimensions);
}
