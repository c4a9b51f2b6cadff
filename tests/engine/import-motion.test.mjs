// What an imported mesh does once it runs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sceneFromObj } from "../../dist/engine.mjs";
import { ball, fixture, objText, patch, sheet } from "./meshes.mjs";
import { assertNear, createSimulation } from "./support.mjs";

/** The scene, and each node's position after some steps. */
async function run(text, steps, values = {}) {
  const scene = sceneFromObj(text);
  const sim = await createSimulation(scene);
  for (const entry of Object.entries(values)) sim.set(...entry);
  sim.step(steps);
  const points = sim.toScene().nodes.map(({ position }) => position);
  sim.dispose();
  return { scene, points, heights: points.map((point) => point[1]) };
}

const gap = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

/** The largest change in the distance between any two nodes. */
function distortion({ scene: { nodes }, points }) {
  const changes = points.flatMap((a, i) =>
    points.map((b, j) => Math.abs(gap(a, b) - gap(nodes[i].position, nodes[j].position))),
  );
  return changes.reduce((a, b) => Math.max(a, b));
}

function assertInView({ scene: { view }, points }) {
  for (const point of points)
    assert.ok(point.every((value, axis) => value >= view.min[axis] && value <= view.max[axis]));
}

test("a sheet hangs from two corners, in view and clear of the floor, in any units", async () => {
  for (const scale of [1e-8, 1e-3, 1, 2500, 1e8]) {
    const hung = await run(sheet(8, scale), 150);
    const pins = hung.scene.nodes.flatMap(({ pinned }, index) => (pinned ? index : []));
    assert.deepEqual(pins, [0, 7]);
    assertNear(Math.min(...hung.heights) / scale, -1.05, 0.1);
    assertInView(hung);
  }
});

test("a shell lands on the floor and keeps its shape, in any units", async () => {
  for (const scale of [1e-8, 1, 1e8]) {
    const landed = await run(ball(10, scale), 300);
    assertNear(Math.min(...landed.heights), landed.scene.obstacles[0].position[1], 0.02 * scale);
    assert.ok(distortion(landed) < 0.05 * scale);
    assert.ok(landed.scene.nodes.every(({ pinned }) => !pinned));
  }
});

test("the method takes almost none of a modest mesh's energy", async () => {
  for (const text of [ball(10), sheet(12)]) {
    const sim = await createSimulation(sceneFromObj(text));
    const start = sim.energy().gravitational;
    sim.step(90);
    const { gravitational, error } = sim.energy();
    assertNear(error / (start - gravitational), 0, 0.01);
  }
});

test("a mesh that is too fine for leapfrog to keep real time gets an implicit method", () => {
  const methods = [30, 60].map((size) => sceneFromObj(sheet(size)).solver.method);
  assert.deepEqual(methods, ["leapfrog", "l-bfgs"]);
});

test("it is the braces that keep a fine shell from denting", async () => {
  assert.ok(distortion(await run(ball(20), 40)) < 0.07);
  assert.ok(distortion(await run(ball(20), 40, { braces: false })) > 0.14);
});

test("each open piece hangs by itself, and a closed one beside them falls", async () => {
  const ropes = "v 5 1 0\nv 6 1 0\nl -1 -2\nv 7 1 0\nv 8 1 0\nv 9 1 0\nl -3 -2 -1";
  const { scene, heights } = await run(fixture("cube") + ropes, 60);
  const pins = scene.nodes.flatMap(({ pinned }, index) => (pinned ? index : []));
  assert.deepEqual(pins, [8, 10, 12]);
  assert.ok(heights[0] < -3 && heights[11] > 0);
});

test("a mesh with extreme numbers is brought to 1 m, and says so", async () => {
  const far = patch(4, (u, v) => [1e12 + 3 * u, 0, 3 * v]);
  for (const text of [sheet(4, 1e-25), sheet(4, 1e29), far]) {
    const { scene, heights } = await run(text, 30);
    assert.deepEqual(scene.nodes.at(-1).position, [1, 0, 1]);
    assert.match(scene.description, /made it 1 m across/);
    assert.ok(Math.min(...heights) < -0.5);
  }
});

test("a tangle whose factor would be dense runs under an explicit method", async () => {
  const count = 6000;
  const points = Array.from({ length: count }, (_, i) => [Math.sin(i), Math.sin(i * i), i / count]);
  const lines = points.map((_, i) => [(i * 1237 + 1) % count, i, (i * i + 17) % count]);
  const { scene, points: moved } = await run(objText(points, lines, "l"), 10);
  assert.equal(scene.solver.method, "leapfrog");
  const fallen = scene.nodes
    .map(({ position }, i) => position[1] - moved[i][1])
    .sort((a, b) => a - b);
  assertNear(fallen[count / 2] / ((9.81 * (10 * scene.solver.timeStep) ** 2) / 2), 1, 0.5);
});
