// Makes a clean mesh of what a file lists, and counts what that changed.

import { invalidScene } from "../engine/errors.ts";
import { each, type Work } from "../scene/work.ts";
import { checkLimit } from "./limits.ts";
import type { Element, Obj } from "./obj.ts";
import { errorText } from "./text.ts";
import { axes, boundsOf, cross, distance, dot, minus, type Vector } from "./vector.ts";
import { weld } from "./weld.ts";

export interface Vertex {
  position: Vector;
  /** Its node's, or −1 while nothing uses it. */
  index: number;
}

export interface Face {
  line: number;
  corners: Vertex[];
  /** As long as twice the area. */
  normal: Vector;
}

export interface Mesh {
  /** In the file's order. */
  vertices: Vertex[];
  faces: Face[];
  segments: [Vertex, Vertex][];
  /** Dropped for having no area, though they may have closed a seam. */
  slivers: Vertex[][];
  changes: { merged: number; unused: number; repeated: number; degenerate: number };
}

/** Visits each side of a polygon. `at` is the place of its first end. */
export function eachSide(
  corners: Vertex[],
  visit: (from: Vertex, to: Vertex, at: number) => void,
): void {
  for (let at = 0; at < corners.length; at++)
    visit(corners[at] as Vertex, around(corners, at + 1), at);
}

export function around<T>(ring: T[], at: number): T {
  return ring[(at + ring.length) % ring.length] as T;
}

/** Undefined for a polygon that has no area, to rounding. */
function normalOf(corners: Vertex[]): Vector | undefined {
  const normal: Vector = [0, 0, 0];
  let perimeter = 0;
  eachSide(corners, ({ position: from }, { position: to }) => {
    const origin = (corners[0] as Vertex).position;
    const part = cross(minus(from, origin), minus(to, origin));
    for (const axis of axes) normal[axis] += part[axis];
    perimeter += distance(from, to);
  });
  return Math.sqrt(dot(normal, normal)) > 1e-10 * perimeter ** 2 ? normal : undefined;
}

/** The same from whichever corner a polygon starts, and whichever way it winds. */
function keyOf(ring: number[]): string {
  const start = ring.indexOf(ring.reduce((a, b) => Math.min(a, b)));
  const way = around(ring, start + 1) < around(ring, start - 1) ? 1 : -1;
  return ring.map((_, step) => around(ring, start + way * step)).join();
}

export function* cleanMesh(obj: Obj): Work<Mesh> {
  const elements = [...obj.faces, ...obj.polylines];
  // A stray vertex far away must not decide what counts as near.
  const isListed = new Uint8Array(obj.positions.length);
  yield* each(elements, ({ vertices }) => {
    for (const vertex of vertices) isListed[vertex] = 1;
  });
  const points: Vector[] = [];
  const pointOf = obj.positions.map((position, at) => isListed[at] && points.push(position) - 1);
  const firsts = yield* weld(points);
  const all = points.map((position): Vertex => ({ position, index: -1 }));
  const welded = ({ vertices }: Element) =>
    vertices.map((vertex) => firsts[pointOf[vertex] as number] as number);
  const vertexAt = (point: number) => all[point] as Vertex;

  const merged = firsts.filter((first, point) => first !== point).length;
  const changes = { merged, unused: 0, repeated: 0, degenerate: 0 };
  const mesh: Mesh = { vertices: [], faces: [], segments: [], slivers: [], changes };
  const seen = new Set<string>();
  /** Whether a face or segment is new, in which case its vertices are in use. */
  function admit(ring: number[]): boolean {
    if (seen.size === seen.add(keyOf(ring)).size) {
      changes.repeated++;
      return false;
    }
    for (const point of ring) vertexAt(point).index = 0;
    return true;
  }

  yield* each(obj.faces, (face) => {
    const ring = welded(face).filter((point, at, list) => point !== around(list, at + 1));
    const corners = ring.map(vertexAt);
    const normal = normalOf(corners);
    if (!normal) {
      changes.degenerate++;
      if (corners.length > 2) mesh.slivers.push(corners);
    } else if (admit(ring)) {
      mesh.faces.push({ line: face.line, corners, normal });
    }
  });
  yield* each(obj.polylines, (polyline) => {
    welded(polyline).reduce((from, to) => {
      if (from === to) changes.degenerate++;
      else if (admit([from, to])) mesh.segments.push([vertexAt(from), vertexAt(to)]);
      return to;
    });
  });

  mesh.vertices = all.filter(({ index }) => index === 0);
  if (mesh.vertices.length === 0)
    throw invalidScene(errorText.noSize, { line: (elements[0] as Element).line });
  checkLimit("nodes", mesh.vertices.length);
  for (const [index, vertex] of mesh.vertices.entries()) vertex.index = index;
  changes.unused = obj.positions.length - merged - mesh.vertices.length;
  return mesh;
}

/** Brings a mesh whose numbers a scene could not work with to 1 m, and says whether it did. */
export function rescueScale({ vertices }: Pick<Mesh, "vertices">): boolean {
  const { min, size } = boundsOf(vertices.map(({ position }) => position));
  if (size >= 1e-9 && size <= 1e9 && distance(min, [0, 0, 0]) <= 1e8 * size) return false;
  for (const vertex of vertices)
    vertex.position = minus(vertex.position, min).map((along) => along / size) as Vector;
  return true;
}
