import assert from "node:assert/strict";
import { test } from "node:test";
import { startExperiment } from "./parts.mjs";
import { assertNear, createSimulation, readJson, sheet } from "./support.mjs";

const cube = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const rod = { shape: "rod", size: 11, from: [0, 0, 0], to: [1, 0, 0], thickness: 0.2 };
const solid = { shape: "solid", size: 3, corner: [0, 0, 0], edges: cube };
const sceneOf = (body, rest) => ({
  version: 1,
  dimensions: 3,
  bodies: [{ id: "body", stiffness: 100, ...body }],
  ...rest,
});
const without = (body, ...groups) => ({
  ...body,
  groups: Object.fromEntries(groups.map((group) => [group, { enabled: false }])),
});

/** The elastic energy of a body whose nodes have been moved. */
async function cost(body, move) {
  const scene = (await createSimulation(sceneOf(body))).toScene();
  for (const node of scene.nodes) node.position = move(...node.position);
  return (await createSimulation(scene)).energy().elastic;
}

const cloth = sheet().bodies[0];
const turn = (angle, a, b) => [
  a * Math.cos(angle) - b * Math.sin(angle),
  a * Math.sin(angle) + b * Math.cos(angle),
];
const shear = (x, y, z) => [x + z * Math.sin(0.01), y, z * Math.cos(0.01)];
const deformations = [
  ["cloth", "shear", cloth, ["shear"], shear],
  ["cloth", "fold", cloth, ["bend"], (x, y, z) => (x > 0.5 ? [0.5, x - 0.5, z] : [x, y, z])],
  // Rows move apart and together in turn, which leaves every second row where it was.
  [
    "cloth",
    "stretch",
    without(cloth, "shear"),
    ["shear", "stretch"],
    (x, y, z) => [x + 0.05 * (Math.round(6 * x) % 2), y, z],
  ],
  ["rod", "twist", rod, ["twist"], (x, y, z) => [x, ...turn(0.01 * x, y, z)]],
  ["solid", "shear", solid, ["faceDiagonal", "bodyDiagonal"], shear],
];

for (const [shape, deformation, body, groups, move] of deformations) {
  test(`a ${shape} resists ${deformation} until it loses ${groups.join(" and ")}`, async () => {
    const [braced, freed] = [await cost(body, move), await cost(without(body, ...groups), move)];
    assert.ok(braced > 1e-6 && freed < 1e-4 * braced, `${braced} and ${freed}`);
  });
}

test("either kind of diagonal braces a solid", async () => {
  for (const group of ["faceDiagonal", "bodyDiagonal"]) {
    const left = await cost(without(solid, group), shear);
    assert.ok(left > 1e-3 && left < 0.8 * (await cost(solid, shear)));
  }
});

test("a clamped rod holds itself out, and droops without its bend or stretch springs", async () => {
  const droop = async (...groups) => {
    const sim = await createSimulation("rod");
    for (const group of groups) sim.set(group, false);
    sim.settle();
    return 1.5 - sim.positions().at(-14);
  };
  const braced = await droop();
  assert.ok(braced > 0 && braced < 0.15, `${braced}`);
  assert.ok((await droop("bend")) > 5 * braced);
  assert.ok((await droop("stretch")) > 5 * braced);
});

test("a dropped solid keeps its height, and folds flat without diagonals", async () => {
  const heights = [];
  for (const braced of [true, false]) {
    const sim = await createSimulation("solid");
    for (const name of ["faceDiagonals", "bodyDiagonals"]) sim.set(name, braced);
    sim.step(300);
    heights.push(Math.max(...sim.positions().filter((_, i) => i % 3 === 1)));
  }
  assert.ok(heights[0] > 0.75 && heights[1] < 0.3, `${heights}`);
});

test("skins are closed and face outwards", async () => {
  const mirrored = { ...solid, edges: [cube[1], cube[0], cube[2]] };
  for (const [body, volume] of [
    [solid, 1],
    [mirrored, 1],
    [rod, 0.04],
    [{ ...rod, from: [1, 3, 1], to: [1, 1, 1] }, 0.08],
  ]) {
    const { nodes, faces } = (await createSimulation(sceneOf(body))).toScene();
    const edges = new Set(faces.flatMap(([a, b, c]) => [`${a} ${b}`, `${b} ${c}`, `${c} ${a}`]));
    assert.equal(edges.size, 3 * faces.length);
    for (const edge of edges) assert.ok(edges.has(edge.split(" ").reverse().join(" ")));
    const volumes = faces.map((face) => {
      const [a, b, c] = face.map((node) => nodes[node].position);
      return (
        a.reduce(
          (sum, x, i) =>
            sum + x * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]),
          0,
        ) / 6
      );
    });
    assertNear(
      volumes.reduce((sum, part) => sum + part),
      volume,
      1e-12,
    );
  }
});

test("the cloth keeps its set-up, wind and faces through saving and resizing", async () => {
  const first = await createSimulation("cloth");
  const values = { setup: "draped", wind: 2, radius: 0.3, bend: false };
  for (const [name, value] of Object.entries(values)) first.set(name, value);
  const sim = await createSimulation(first.toScene());
  sim.set("size", 81);
  assert.deepEqual(Object.keys(values).map(sim.get), Object.values(values));
  assert.equal(sim.toScene().faces.length, 2 * 80 * 80);
  sim.step();
  sim.set("setup", "hanging");
  const pinned = sim.toScene().nodes.flatMap((node, index) => (node.pinned ? [index] : []));
  assert.deepEqual([pinned, sim.get("sphere"), sim.time], [[0, 80], false, 0]);
});

test("a node pinned or freed mid-run stays so when saved", async () => {
  const experiment = await startExperiment(
    sheet({ pin: ["top.corners"] }, { solver: { method: "l-bfgs" } }),
  );
  experiment.lab.step(10);
  experiment.pin(20, true);
  experiment.pin(0, false);
  const before = experiment.toScene();
  const sim = await createSimulation(before);
  sim.step(10);
  const moved = (node) => sim.positions()[3 * node + 1] !== before.nodes[node].position[1];
  assert.deepEqual([0, 6, 20].map(moved), [true, false, false]);
});

test("bad bodies, obstacles, wind and presets are refused by name", async () => {
  for (const [spoil, message] of [
    [(s) => (s.obstacles[0].normal = [0, 0, 0]), /obstacles\[0\]\.normal must not be zero/],
    [(s) => (s.obstacles[1].radius = 0), /obstacles\[1\]\.radius .* positive/],
    [(s) => (s.bodies[0].pin = ["left"]), /bodies\[0\]\.pin\[0\].*"top"/],
    [
      (s) => (s.bodies = [{ ...rod, id: "rod", stiffness: 1, to: rod.from }]),
      /bodies\[0\].*different points/,
    ],
    [(s) => (s.bodies = []), /wind acts on faces/],
    [(s) => (s.wind = undefined), /needs a scene with wind/],
    [(s) => (s.controls[0].options.draped.size = 4), /options\.draped names "size"/],
    [
      (s) => (s.controls[0].options.draped.sphere = "on"),
      /options\.draped: sphere .*true or false/,
    ],
  ]) {
    const scene = readJson("web/scenes/cloth.json");
    spoil(scene);
    await assert.rejects(createSimulation(scene), { code: "invalid-scene", message });
  }
});
