// Reading OBJ text, and what is mended on the way.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { importSource } from "../../ci/bundler/bundle.mjs";
import { sceneFromObj } from "../../dist/engine.mjs";
import { awkward, ball, fixture, objText, sheet } from "./meshes.mjs";
import { assertNear, createSimulation } from "./support.mjs";

const source = await importSource(
  "build/wasm/engine",
  "engine/load.ts",
  "mesh/import.ts",
  "mesh/limits.ts",
  "scene/link.ts",
);

const [cube, banner, untidy] = ["cube", "banner", "untidy"].map(fixture);
const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const inGroup = ({ springs }, name) => springs.filter(({ group }) => group === name);
const pairs = (springs) => springs.map(({ from, to }) => [from, to].sort((a, b) => a - b).join());
const positionsOf = ({ nodes }) => nodes.map(({ position }) => position);
const cornersOf = ({ nodes, faces }) => faces.map((face) => face.map((i) => nodes[i].position));

/** Of each triangle, seen from +z. */
const areas = (scene) =>
  cornersOf(scene).map(
    ([a, b, c]) => ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2,
  );
const sum = (values) => values.reduce((a, b) => a + b, 0);
const volume = (scene) =>
  sum(areas(scene).map((area, i) => (area * sum(cornersOf(scene)[i].map((p) => p[2]))) / 3));

test("a box of quads keeps its coordinates, order and name, in every index form", () => {
  const scene = sceneFromObj(cube);
  const listed = [...cube.matchAll(/^v (.*)/gm)].map(([, xyz]) => xyz.split(" ").map(Number));
  assert.deepEqual(positionsOf(scene), listed);
  assert.deepEqual(
    pairs(inGroup(scene, "edge")).sort(),
    "0,1 0,3 0,4 1,2 1,5 2,3 2,6 3,7 4,5 4,7 5,6 6,7".split(" "),
  );
  assert.deepEqual(
    [scene.title, scene.faces.length, inGroup(scene, "shear").length],
    ["Box", 12, 12],
  );
  assert.equal(new Set(pairs(scene.springs)).size, scene.springs.length);
  assertNear(volume(scene), 3, 1e-12);
});

test("colours, weights, a continued concave polygon and a polyline are read", () => {
  const scene = sceneFromObj(banner);
  assert.equal(positionsOf(scene).slice(0, 6).join(" "), "0,0,0 2,0,0 2,1,0 1,1,0 1,2,0 0,2,0");
  assert.deepEqual(pairs(inGroup(scene, "line")), ["8,9", "9,10"]);
  assert.deepEqual([inGroup(scene, "edge").length, scene.faces.length], [11, 7]);
  assert.ok(areas(scene).every((area) => area > 0));
  assertNear(sum(areas(scene)), 4.5, 1e-12);
});

test("the way that a file was saved makes no difference", () => {
  const savings = {
    crlf: (text) => text.replaceAll("\n", "\r\n"),
    cr: (text) => text.replaceAll("\n", "\r"),
    bom: (text) => `\ufeff${text.replace(/^#.*\n/, "")}`,
    tabs: (text) => text.replaceAll(" ", " \t").replaceAll("\n", " \n\t"),
    comments: (text) => text.replace(/(?<!\\)\n/g, "# C:\\meshes\\\n\n"),
    continued: (text) => text.replace(/^([vf]) /gm, "$1 \\\r\n"),
    capitals: (text) => text.replace(/^[vfl] /gm, (keyword) => keyword.toUpperCase()),
    "no final newline": (text) => text.trimEnd(),
  };
  for (const text of [cube, banner])
    for (const [name, save] of Object.entries(savings))
      assert.deepEqual(sceneFromObj(save(text)), sceneFromObj(text), name);
  assert.deepEqual(sceneFromObj(`f 1 2 3\n${triangle}`), sceneFromObj(`${triangle}f 1 2 3`));
});

test("faults are mended, and each kind is told", () => {
  const scene = sceneFromObj(untidy);
  assert.equal(positionsOf(scene).join(" "), "0,0,0 0,1,0 1,0,0 0,0,1");
  assert.deepEqual([scene.faces.length, scene.springs.length], [4, 6]);
  assertNear(volume(scene), 1 / 6, 1e-12);
  assert.equal(
    scene.description.split("\n\n")[1],
    "Merged 8 coincident vertices. Dropped 2 unused vertices. Dropped 2 repeated faces or lines. " +
      "Dropped 2 faces or lines of no size. Turned 1 face the right way out. " +
      'Skipped 1 statement, "curv" on line 26.',
  );
  assert.match(scene.description, /^A shell/);
});

test("vertices merge within a millionth of the mesh's size, wherever they lie", () => {
  for (let step = 0; step < 20; step++) {
    const x = 0.5 + step * 5e-7;
    const count = (gap) =>
      sceneFromObj(`v 0 0 0\nv 1 0 0\nv ${x} 1 0\nv ${x + gap} 1 0\nl 1 3\nl 2 4`).nodes.length;
    assert.deepEqual([count(9e-7), count(11e-7)], [3, 4]);
  }
});

test("a shell looks outwards however its faces wind, and a sliver does not open it", () => {
  const reverse = (_, corners) => `f ${corners.split(" ").reverse().join(" ")}`;
  const upright = volume(sceneFromObj(ball(8)));
  assert.ok(upright > 0.4);
  for (const every of [1, 2, 3]) {
    let count = 0;
    const text = ball(8).replace(/^f (.*)/gm, (...match) =>
      count++ % every ? match[0] : reverse(...match),
    );
    assertNear(volume(sceneFromObj(text)), upright, 1e-12);
  }
  const capped = `${triangle}v 0 0 1\nv .5 0 0\nf 1 3 2\nf 1 5 4\nf 5 2 4\nf 1 2 5\nf 1 4 3\nf 2 3 4`;
  assert.match(sceneFromObj(capped).description, /^A shell/);
});

test("triangles tile a concave polygon exactly", () => {
  const check = (points, ring = [...points.keys()]) => {
    const scene = sceneFromObj(objText(points, [ring]));
    const next = (at) => points[ring[(at + 1) % ring.length]];
    const area =
      sum(ring.map((i, at) => points[i][0] * next(at)[1] - points[i][1] * next(at)[0])) / 2;
    assert.equal(scene.faces.length, ring.length - 2);
    assert.ok(areas(scene).every((part) => part / area > 1e-9));
    assertNear(sum(areas(scene)), area, 1e-9);
  };
  // A skyline has corners in straight sides, and on many of its diagonals.
  const heights = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 2, maxLength: 30 });
  fc.assert(
    fc.property(heights, fc.boolean(), (tops, backwards) => {
      const points = [[0, 0], ...tops.entries(), [tops.length - 1, 0]].map(([x, y]) => [
        x / 10,
        y / 10,
        0,
      ]);
      check(backwards ? points.reverse() : points);
    }),
    { seed: 1, numRuns: 200 },
  );
  const square = (r) => [
    [-r, -r, 0],
    [r, -r, 0],
    [r, r, 0],
    [-r, r, 0],
  ];
  check([...square(2), ...square(1)], [0, 1, 2, 3, 0, 4, 7, 6, 5, 4]);
});

test("a bad file gives its line and the cause", () => {
  for (const [text, message] of [
    [`${triangle}v 0,5 1,5 0`, /^line 4: "0,5" is not a number; write decimals with a point/],
    ["\r\n\rv 1 nan 0", /^line 3: "nan" is not a number$/],
    ["v 0x10 0 0", /^line 1: "0x10" is not a number/],
    ["v 1e999 0 0", /^line 1: "1e999" is larger than/],
    ["v 1 \\\n2 3\nv 1 \\\n2", /^line 3: a vertex needs 3 numbers.* has 2$/],
    [`${triangle}v1 1 1\nf 1 2 3`, /^line 4: "v1 1 1" must start with a keyword/],
    [`${triangle}f 1 2 3\n4`, /^line 5: "4" must start with a keyword/],
    [`${triangle}f 1 2 4\nf 1 2 3`, /^line 4: there is no vertex 4, as the file has 3$/],
    [`${triangle}f 0 1 2`, /^line 4: there is no vertex 0, as they count from 1$/],
    [`${triangle}l -4 1\nv 1 1 1`, /^line 4: there is no vertex -4, as only 3 come before/],
    [`${triangle}f 1 2 2.5`, /^line 4: "2.5" is not a vertex index/],
    [`${triangle}f 1`, /^line 4: a face needs 3 vertices, but this has 1$/],
    [`${triangle}l 1`, /^line 4: a line needs 2 vertices/],
    [triangle, /^line 3: the file ends with no faces/],
    ["", /^line 1: the file ends with no faces/],
    [`${"v 1 1 1\n".repeat(3)}f 1 2 3`, /^line 4: no face has any area/],
    [Buffer.from(`\ufeff${cube}`, "utf16le").toString(), /^line 1: .*UTF-16.*save it as UTF-8/],
    [Buffer.from(cube), /^a mesh must be the text of an OBJ file/],
  ])
    assert.throws(() => sceneFromObj(text), { code: "invalid-scene", message });
});

test("a mesh past a limit is refused before the rest is read", async () => {
  const broken = "\nv broken";
  for (const [text, message] of [
    [broken + " ".repeat(64e6), /limit of 64 MB/],
    ["v 0 0 0\n".repeat(1_000_001) + broken, /limit of 1,000,000 vertices/],
    [`${triangle}f${" 1".repeat(400_003)}${broken}`, /limit of 400,000 triangles/],
  ])
    assert.throws(() => sceneFromObj(text), { code: "too-large", message });

  const teeth = Array.from({ length: 20_000 }, (_, y) => [y % 2 ? 20_000 : 1, y, 0]);
  const comb = [[0, 0, 0], ...teeth, [0, 20_000, 0]];
  assert.throws(() => sceneFromObj(objText(comb, [[...comb.keys()]])), {
    code: "too-large",
    message: /^line 20003: .*export it as triangles/,
  });

  const { limits } = await source.loadCore();
  assert.deepEqual([source.most.nodes, source.most.springs], [limits.nodes, limits.springs]);
});

test("no link is made that would be too large to open", async () => {
  const recipe = { scene: { description: " ".repeat(64e6) }, values: new Map() };
  await assert.rejects(source.encodeLink(recipe), { code: "too-large", message: /64 MB/ });
});

test("an import pauses often, and its progress ends at the whole", () => {
  for (const text of [cube, banner, sheet(60)]) {
    const steps = [...source.importObj(text)];
    assertNear(sum(steps), source.passes, 1e-9);
    assert.ok(steps.length > text.split("\n").length / 100);
  }
});

test("awkward meshes get a few springs for each vertex, and run", async () => {
  for (const [name, make] of Object.entries(awkward)) {
    const scene = sceneFromObj(make(1000));
    assert.ok(scene.springs.length <= 4 * scene.nodes.length, name);
    const sim = await createSimulation(scene);
    sim.step(2);
    assert.ok(sim.energy().kinetic > 0, name);
    sim.dispose();
  }
});

test("a mutated file is refused with its line, or can be simulated", async () => {
  // Most edits swap one number for another, so that many files get as far as the solver.
  const number = fc.constantFrom(..."1 2 3 4 5 8 -1 -2 0 1e9 1e-9 1e29".split(" "));
  const junk = fc.constantFrom("", "\n", "\nf 1 2 3 4\n", "\nl 1 4\n", ..."-/\\#,\0é");
  const edit = fc.tuple(fc.nat(9999), fc.oneof(number, number, number, junk));
  const outcomes = { refused: 0, ran: 0 };
  const texts = fc.constantFrom(cube, banner, untidy);
  await fc.assert(
    fc.asyncProperty(texts, fc.array(edit, { minLength: 1, maxLength: 4 }), async (text, edits) => {
      const parts = text.split(/(-?[\d.]+)/);
      for (const [at, word] of edits) parts[1 + 2 * (at % (parts.length >> 1))] = word;
      let scene;
      try {
        scene = sceneFromObj(parts.join(""));
      } catch (error) {
        assert.match(`${error.code} ${error.message}`, /^invalid-scene line \d+: /);
        outcomes.refused++;
        return;
      }
      const sim = await createSimulation(scene);
      sim.step(30);
      assert.ok(sim.positions().every(Number.isFinite));
      sim.dispose();
      outcomes.ran++;
    }),
    { seed: 7, numRuns: 400 },
  );
  assert.ok(outcomes.refused > 100 && outcomes.ran > 100, JSON.stringify(outcomes));
});

const publicMeshes = "../shared/meshes";

test("other people's meshes import with their known counts", {
  skip: !existsSync(publicMeshes),
}, async () => {
  const table = readFileSync(`${publicMeshes}/README.md`, "utf8");
  const rows = [...table.matchAll(/^\| (\S+\.obj) .*\| (\d+) \| (\d+) \|$/gm)];
  assert.ok(rows.length >= 5);
  for (const [, name, vertices, edges] of rows) {
    const scene = sceneFromObj(readFileSync(`${publicMeshes}/${name}`, "utf8"));
    assert.deepEqual(
      [scene.nodes.length, inGroup(scene, "edge").length],
      [+vertices, +edges],
      name,
    );
    const sim = await createSimulation(scene);
    sim.step(5);
    assert.ok(sim.energy().kinetic > 0, name);
    sim.dispose();
  }
});
