// Meshes of tetrahedra: written here, and made by the real tetgen and gmsh.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** By the rule of Sarrus, on a flat list of coordinates. */
export function volumeOf(positions, [first, ...others]) {
  const m = others.map((node) =>
    [0, 1, 2].map((k) => positions[3 * node + k] - positions[3 * first + k]),
  );
  const diagonal = (k, way) => m[0][k] * m[1][(k + way) % 3] * m[2][(k + 2 * way) % 3];
  return [0, 1, 2].reduce((sum, k) => sum + diagonal(k, 1) - diagonal(k, 2), 0) / 6;
}

const rows = (list, write) => list.map((item, index) => `${write(item, index)}\n`).join("");

export function meditText({ points, cells }) {
  return `MeshVersionFormatted 1\nDimension 3\nVertices\n${points.length}
${rows(points, (point) => `${point.join(" ")} 0`)}Tetrahedra\n${cells.length}
${rows(cells, (cell) => `${cell.map((node) => node + 1).join(" ")} 1`)}End\n`;
}

export function tetgenTexts({ points, cells }, first = 1) {
  return [
    `${points.length} 3 0 0\n${rows(points, (point, at) => `${at + first} ${point.join(" ")}`)}`,
    `${cells.length} 4 0\n${rows(cells, (cell, at) => [at, ...cell].map((n) => n + first).join(" "))}`,
  ];
}

/** Two tetrahedra on one face, of volumes 1/6 and 1/3. */
export const pair = {
  points: [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [1, 1, 1],
  ],
  cells: [
    [0, 1, 2, 3],
    [1, 2, 3, 4],
  ],
};

function run(program, options, [name, text], outputs) {
  const folder = mkdtempSync(join(tmpdir(), "springlab-mesh-"));
  try {
    writeFileSync(join(folder, name), text);
    execFileSync(program, [...options, name], { cwd: folder, stdio: "pipe" });
    return outputs.map((output) => readFileSync(join(folder, output), "utf8"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** An L of three unit cubes, whose surface is 14 m². Gives the .node, .ele and .mesh text. */
export function runTetgen(switches) {
  const outline = [
    [0, 0],
    [2, 0],
    [2, 1],
    [1, 1],
    [1, 2],
    [0, 2],
  ];
  const points = [0, 1].flatMap((z) => outline.map((point) => [...point, z]));
  const walls = outline.map((_, at) => [at, (at + 1) % 6, 6 + ((at + 1) % 6), 6 + at]);
  const facets = [[0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11], ...walls];
  const first = switches.includes("z") ? 0 : 1;
  const model = `12 3 0 0\n${rows(points, (point, at) => `${at + first} ${point.join(" ")}`)}8 0
${rows(facets, (facet) => `${facet.length} ${facet.map((n) => n + first).join(" ")}`)}0\n0\n`;
  const endings = ["node", "ele", ...(switches.includes("g") ? ["mesh"] : [])];
  return run(
    "tetgen",
    [switches],
    ["l.smesh", model],
    endings.map((ending) => `l.1.${ending}`),
  );
}

/** A box of 2 × 1 × 1 m with a square hole through it: 1.75 m³, and a surface of 11.5 m². */
export function runGmsh(...options) {
  const model = `SetFactory("OpenCASCADE");
Box(1) = {0, 0, 0, 2, 1, 1};
Box(2) = {0.5, 0.25, -1, 0.5, 0.5, 3};
BooleanDifference(3) = {Volume{1}; Delete;}{Volume{2}; Delete;};
Mesh.MeshSizeMin = 0.5;\n`;
  return run("gmsh", [...options, "-o", "box.mesh"], ["box.geo", model], ["box.mesh"])[0];
}
