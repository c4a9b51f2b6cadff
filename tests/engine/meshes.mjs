// OBJ text of any size, for tests and benchmarks.
import { readFileSync } from "node:fs";

const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export function fixture(name) {
  return readFileSync(new URL(`../fixtures/meshes/${name}.obj`, import.meta.url), "utf8");
}

export function objText(points, faces, keyword = "f") {
  return [
    ...points.map((point) => `v ${point.join(" ")}\n`),
    ...faces.map((face) => `${keyword} ${face.map((index) => index + 1).join(" ")}\n`),
  ].join("");
}

/** Quads over `side` × `side` points. `place` takes two numbers from 0 to 1. */
export function patch(side, place) {
  const points = range(side ** 2, (i) =>
    place((i % side) / (side - 1), Math.floor(i / side) / (side - 1)),
  );
  const quads = range((side - 1) ** 2, (cell) => {
    const first = cell + Math.floor(cell / (side - 1));
    return [first, first + side, first + side + 1, first + 1];
  });
  return objText(points, quads);
}

export function sheet(side, scale = 1) {
  return patch(side, (u, v) => [scale * u, 0, scale * v]);
}

/** Its seam and poles close only once their vertices are merged. */
export function ball(side, scale = 1) {
  return patch(side, (u, v) => {
    const radius = (scale / 2) * Math.sin(Math.PI * u);
    return [
      radius * Math.cos(2 * Math.PI * v),
      (scale / 2) * Math.cos(Math.PI * u),
      radius * Math.sin(2 * Math.PI * v),
    ];
  });
}

function ring(count, radius = () => 1) {
  return range(count, (i) => {
    const angle = (2 * Math.PI * i) / count;
    return [radius(i) * Math.cos(angle), 0, radius(i) * Math.sin(angle)];
  });
}

/** Meshes of about `count` vertices, which a careless importer would take quadratic time over. */
export const awkward = {
  "one polygon": (count) => objText(ring(count), [range(count, (i) => i)]),
  "one concave polygon": (count) =>
    objText(
      ring(count, (i) => 1 + ((i % 2) * 20) / count),
      [range(count, (i) => i)],
    ),
  "one vertex in every face": (count) =>
    objText(
      [...ring(count), [0, 0.3, 0]],
      range(count, (i) => [count, i, (i + 1) % count]),
    ),
  "one edge in every face": (count) =>
    objText(
      [...ring(count), [0, 1, 0], [0, -1, 0]],
      range(count, (i) => [count, count + 1, i]),
    ),
  "three places for all vertices": (count) =>
    objText(
      range(3 * Math.ceil(count / 3), (i) => [i % 3, (i % 3) % 2, 0]),
      range(Math.ceil(count / 3), (i) => [3 * i, 3 * i + 1, 3 * i + 2]),
    ),
  "one polyline": (count) => objText(ring(count), [range(count, (i) => i)], "l"),
};
