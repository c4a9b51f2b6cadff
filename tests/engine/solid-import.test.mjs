// MEDIT and TetGen files, as the real programs write them and as people damage them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sceneFromMedit, sceneFromTetgen } from "../../dist/engine.mjs";
import { meditText, pair, runGmsh, runTetgen, tetgenTexts, volumeOf } from "./solids.mjs";
import { assertNear, createSimulation } from "./support.mjs";

const [node, ele, tetgenMedit] = runTetgen("-pqga0.1");
const gmsh = runGmsh("-3");
const sum = (values) => values.reduce((a, b) => a + b, 0);
const model = ({ description: _, ...scene }) => scene;
const coordinates = ({ nodes }) => nodes.flatMap(({ position }) => position);
const key = (...nodes) => String(nodes.sort((a, b) => a - b));

function assertSolid(scene, volume, area) {
  const at = coordinates(scene);
  const volumes = scene.tetrahedra.map((cell) => volumeOf(at, cell));
  assert.ok(Math.min(...volumes) > 0);
  assertNear(sum(volumes), volume, 1e-9, "volume");

  const edges = scene.tetrahedra.flatMap((cell) =>
    cell.flatMap((a, i) => cell.slice(i + 1).map((b) => key(a, b))),
  );
  assert.deepEqual(
    scene.springs.map(({ from, to }) => key(from, to)).sort(),
    [...new Set(edges)].sort(),
  );

  // The faces enclose the volume only if all look outwards, and have the area only if none is inside.
  assertNear(sum(scene.faces.map((face) => volumeOf(at, [0, ...face]))), volume, 1e-9, "enclosed");
  const heron = (face) => {
    const sides = face.map((a, i) =>
      Math.hypot(...[0, 1, 2].map((k) => at[3 * a + k] - at[3 * face.at(i - 1) + k])),
    );
    const half = sum(sides) / 2;
    return Math.sqrt(sides.reduce((product, side) => product * (half - side), half));
  };
  assertNear(sum(scene.faces.map(heron)), area, 1e-9, "area");

  const masses = scene.nodes.map(
    (_, index) => 250 * sum(volumes.filter((_, cell) => scene.tetrahedra[cell].includes(index))),
  );
  assertNear(
    scene.nodes.map(({ mass }) => mass),
    masses,
    1e-9,
    "mass",
  );
}

test("tetgen's output is the solid that it was given, with its nodes in order", () => {
  const scene = sceneFromTetgen(node, ele);
  assertSolid(scene, 3, 14);
  const listed = node.split("\n").slice(1, 1 + Number.parseInt(node, 10));
  assert.deepEqual(
    coordinates(scene),
    listed.flatMap((line) =>
      line
        .trim()
        .split(/ +/)
        .slice(1, 4)
        .map((word) => Number(word) + 0),
    ),
  );
  assert.equal(scene.tetrahedra.length, Number.parseInt(ele, 10));
  assertSolid(sceneFromMedit(tetgenMedit), 3, 14);
  // Counted from 0, with attributes, and with nodes in the middle of each edge.
  for (const switches of ["-pqzAa0.1", "-pqo2a0.1"]) {
    const other = sceneFromTetgen(...runTetgen(switches));
    assertSolid(other, 3, 14);
    assert.equal(/curved/.test(other.description), switches.includes("o2"));
  }
});

test("gmsh's output keeps its hole, and one of a surface alone is refused", () => {
  assertSolid(sceneFromMedit(gmsh), 1.75, 11.5);
  assertSolid(sceneFromMedit(runGmsh("-3", "-order", "2")), 1.75, 11.5);
  assert.throws(() => sceneFromMedit(runGmsh("-2")), /no tetrahedra.*gmsh -3/);
});

test("an imported solid lands and keeps its shape, alike in any units", async () => {
  const { nodes, tetrahedra: cells } = sceneFromMedit(gmsh);
  for (const scale of [1, 1e-4, 1e3]) {
    const points = nodes.map(({ position }) => position.map((x) => x * scale));
    const scene = sceneFromMedit(meditText({ points, cells }));
    const sim = await createSimulation(scene);
    let lowest = 0;
    for (let step = 0; step < 50; step++) {
      sim.step();
      lowest = Math.min(lowest, ...sim.positions().filter((_, index) => index % 3 === 1));
    }
    const at = sim.positions();
    const volumes = cells.map((cell) => volumeOf(at, cell) / scale ** 3);
    assert.ok(Math.min(...volumes) > 0);
    assertNear(sum(volumes), 1.75, 0.1, "volume");
    const { error, dissipated } = sim.energy();
    assertNear(error / dissipated, 0, 0.05, "numerical error");
    assert.ok(lowest < -0.6 * scale && lowest >= scene.obstacles[0].position[1] - 1e-9 * scale);
    sim.dispose();
  }
});

test("any way of saving a file gives the same solid", () => {
  const ways = [
    (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
    (text) => text.replaceAll("\n", "\r"),
    (text) => text.replaceAll(" ", "\t \u00a0").trimEnd(),
    (text) => `# 1 2 Vertices\n\n${text.replaceAll("\n", " # End 7\n\n")}`,
    (text) => text.toUpperCase(),
    (text) => text.replace(/(\d\.\d+)(?=\s)/g, "$1D+00"),
  ];
  const [fromMedit, fromTetgen] = [sceneFromMedit(gmsh), sceneFromTetgen(node, ele)];
  for (const way of ways) {
    assert.deepEqual(sceneFromMedit(way(gmsh)), fromMedit);
    assert.deepEqual(sceneFromTetgen(way(node), way(ele)), fromTetgen);
  }
  for (const gap of [" ", "\n"])
    assert.deepEqual(sceneFromMedit(gmsh.replace(/\s+/g, gap)), fromMedit);
  for (const first of [0, 1])
    assert.deepEqual(
      model(sceneFromTetgen(...tetgenTexts(pair, first))),
      model(sceneFromMedit(meditText(pair))),
    );
});

test("an untidy mesh is tidied, and says how", () => {
  const points = [...pair.points, [0, 0, 1], [9e9, 0, 0], [0.5, 0.5, 0]];
  const cells = [
    [0, 1, 2, 3],
    [2, 1, 5, 4],
    [3, 2, 1, 0],
    [0, 1, 2, 7],
    [0, 1, 1, 2],
  ];
  const text = meditText({ points, cells }).replace("End", "Prisms 1 1 2 3 4 5 6 0 End");
  const scene = sceneFromMedit(text);
  assertSolid(scene, 0.5, 1.5 + 1.5 * Math.sqrt(3));
  assert.equal(
    scene.description.split("\n\n")[1],
    "Left out 1 cell that is not a tetrahedron. Merged 1 coincident vertex. Dropped 2 unused vertices. Dropped 1 repeated tetrahedron. Dropped 2 tetrahedra of no volume. Turned 1 tetrahedron the right way out.",
  );
});

test("a flat tetrahedron between others leaves no faces inside", () => {
  // An octahedron, whose halves cut their shared square along different diagonals.
  const points = [
    [1, 0, 0],
    [0, 1, 0],
    [-1, 0, 0],
    [0, -1, 0],
    [0, 0, 1],
    [0, 0, -1],
  ];
  const cells = [
    [0, 1, 2, 4],
    [0, 2, 3, 4],
    [0, 1, 2, 3],
    [0, 1, 3, 5],
    [1, 2, 3, 5],
  ];
  assertSolid(sceneFromMedit(meditText({ points, cells })), 4 / 3, 4 * Math.sqrt(3));
});

test("a bad file is refused with its line and the cause", () => {
  const medit = meditText(pair);
  const [points, cells] = tetgenTexts(pair);
  const refuses = (read, message, code = "invalid-scene") => assert.throws(read, { code, message });
  for (const [from, to, message, code] of [
    ["1 1 1 0", "1 1 0", /^line 9: each entry of Vertices needs 4 numbers, but this has 3/],
    ["1 1 1 0\n", "", /^line 3: this line promises 5 entries of Vertices, but 4 follow/],
    ["1 1 1 0", "1,5 1 1 0", /^line 9: .*decimals with a point/],
    ["1 1 1 0", "nan 1 1 0", /^line 9: "nan" is not a number/],
    ["1 1 1 0", "1e31 1 1 0", /^line 9: .*larger/],
    ["2 3 4 5", "2 3 4 6", /^line 13: there is no vertex 6, as they run from 1 to 5/],
    ["1 2 3 4", "0 2 3 4", /^line 12: there is no vertex 0/],
    ["Dimension 3", "Dimension 2", /^line 2: the mesh has 2 dimensions/],
    ["Tetrahedra", "Hexahedra", /no tetrahedra/],
    ["End", "Vertices 0", /^line 14: .*comes twice/],
    ["Mesh", "M\0", /^line 1: .*null byte/],
    [medit, "", /no tetrahedra/],
    [medit, points, /^line 1: a MEDIT file starts with a keyword/],
    [/(0 0|1 1) 1 0/g, "$1 0 0", /no tetrahedron has any volume/],
    ["Tetrahedra\n2", "Tetrahedra\n400001", /400,000 tetrahedra/, "too-large"],
    ["Vertices\n5", "Vertices\n1e12", /1,000,000 vertices/, "too-large"],
  ])
    refuses(() => sceneFromMedit(medit.replace(from, to)), message, code);
  for (const [first, second, message, code] of [
    [cells, points, /^\.node file, line 1: .*swapped/],
    [
      points.replace("3 0 1 0", "4 0 1 0"),
      cells,
      /^\.node file, line 4: .*should be 3, but it is 4/,
    ],
    [points.replace("5 1 1 1", "5 1 1"), cells, /^\.node file, line 6: .*needs 4 numbers/],
    [points.replace("5 3", "5 2"), cells, /2 dimensions/],
    [points, cells.replace("2 4 0", "3 4 0"), /^\.ele file, line 1: .*promises 3/],
    [points, cells.replace("2 4 0", "2 3 0"), /^\.ele file, line 1: .*4 or 10 corners/],
    [points, tetgenTexts(pair, 0)[1], /^\.ele file, line 2: there is no vertex 0/],
    [points, "", /^\.ele file, .*no tetrahedra/],
    [points, undefined, /text of a \.ele file/],
    [points, "400001 4 0", /400,000 tetrahedra/, "too-large"],
    [" ".repeat(64e6 + 1), cells, /64 MB/, "too-large"],
  ])
    refuses(() => sceneFromTetgen(first, second), message, code);
});

test("seeded mutations of real output are refused with a line, or give a scene that runs", async () => {
  let seed = 14;
  const random = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const words = [
    "",
    "0",
    "1",
    "7",
    "-1",
    "2.5",
    "1e9",
    "1e999",
    "NaN",
    "x",
    "#",
    "\n",
    "End",
    "3 3",
  ];
  function mutate(text) {
    const pieces = text.split(random(3) ? /(?<=\S)(?=\s)/ : /(?<=\n)/);
    const at = random(random(4) ? pieces.length : 8);
    const changes = [
      [` ${words[random(words.length)]} `],
      [],
      [pieces[at], pieces[at]],
      [pieces[random(pieces.length)]],
    ];
    return random(10)
      ? pieces.toSpliced(at, 1, ...changes[random(4)]).join("")
      : text.slice(0, random(text.length));
  }
  const readers = [
    () => sceneFromMedit(mutate(gmsh)),
    () => sceneFromTetgen(mutate(node), ele),
    () => sceneFromTetgen(node, mutate(ele)),
  ];
  let opened = 0;
  for (let round = 0; round < 240; round++) {
    let scene;
    try {
      scene = readers[round % 3]();
    } catch (error) {
      assert.ok(
        error.code === "too-large" || (error.code === "invalid-scene" && error.params.line > 0),
        error,
      );
      continue;
    }
    opened++;
    const sim = await createSimulation(scene);
    sim.step();
    assert.ok(sim.positions().every(Number.isFinite));
    sim.dispose();
  }
  assert.ok(opened > 20 && opened < 200, `${opened} opened`);
});
