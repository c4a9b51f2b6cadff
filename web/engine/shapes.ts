// Runs the core's generators, and copies out what they make.
import type { ClothBody, GridBody, RodBody, SolidBody, TriangularBody } from "../api.js";
import type { Core } from "./core.ts";
import { LabError } from "./errors.ts";
import { xyz } from "./exports.ts";

export interface Shape {
  nodes: { position: number[]; velocity: number[]; part: number }[];
  springs: { from: number; to: number; group: number }[];
  faces: number[][];
}

/** Reads an sl_shape. */
function takeShape(core: Core, status: number, dimensions: number): Shape {
  core.check(status);
  const [
    nodesAt = 0,
    springsAt = 0,
    partsAt = 0,
    facesAt = 0,
    nodeCount = 0,
    springCount = 0,
    faceCount = 0,
  ] = core.integers(core.wasm._sl_made_shape(), 7);
  const nodes = core.doubles(nodesAt, 6 * nodeCount);
  const springs = core.integers(springsAt, 3 * springCount);
  const parts = core.integers(partsAt, nodeCount);
  const faces = core.integers(facesAt, 3 * faceCount);
  const vectorAt = (offset: number) => Array.from(nodes.subarray(offset, offset + dimensions));
  const shape = {
    nodes: Array.from({ length: nodeCount }, (_, i) => ({
      position: vectorAt(6 * i),
      velocity: vectorAt(6 * i + 3),
      part: parts[i] as number,
    })),
    springs: Array.from({ length: springCount }, (_, i) => ({
      from: springs[3 * i] as number,
      to: springs[3 * i + 1] as number,
      group: springs[3 * i + 2] as number,
    })),
    faces: Array.from({ length: faceCount }, (_, i) =>
      Array.from(faces.subarray(3 * i, 3 * i + 3)),
    ),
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

export function makeTriangular(core: Core, { size, min, max, notch = 0 }: TriangularBody): Shape {
  if (min.some((low, axis) => !(low < (max[axis] as number))))
    throw new LabError("invalid-scene", "max must exceed min on both axes");
  return takeShape(core, core.wasm._sl_make_triangular(size, ...min, ...max, notch), 2);
}

export function makeLattice(
  core: Core,
  { shape, size, corner, edges }: ClothBody | SolidBody,
): Shape {
  const frame = [corner, edges[0], edges[1], edges[2]].flatMap((vector) => xyz(vector));
  const status = core.withDoubles(frame, (pointer) =>
    core.wasm._sl_make_lattice(shape === "solid", size, pointer),
  );
  return takeShape(core, status, 3);
}

export function makeRod(core: Core, { size, thickness, from, to }: RodBody): Shape {
  if (
    Math.hypot(...from.map((start, axis) => start - (to[axis] as number))) <=
    2 / core.anyNumber.max
  )
    throw new LabError("invalid-scene", "a rod's from and to must be two different points");
  return takeShape(core, core.wasm._sl_make_rod(size, thickness, ...xyz(from), ...xyz(to)), 3);
}
