import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertNear, createSimulation, oscillator, tangle, worstDrift } from "./support.mjs";

for (const stiffness of [1, 8.99, 9.01, 4000]) {
  test(`an oscillator with k = ${stiffness} keeps its energy to 0.1% over 1,000 periods`, async () => {
    const steps = Math.ceil((1000 * 2 * Math.PI * 60) / Math.sqrt(stiffness));
    const drift = worstDrift(await createSimulation(oscillator({ stiffness })), steps / 7, 7);
    assert.ok(drift < 1e-3, `drift ${drift}`);
  });
}

for (const method of ["leapfrog", "rk4"]) {
  test(`a ball keeps its energy to rounding over 100 bounces under ${method}`, async () => {
    const sim = await createSimulation({
      version: 1,
      dimensions: 2,
      gravity: [0, -9.81],
      nodes: [{ position: [1, 1.3], velocity: [0.7, 0] }],
      walls: { min: [0, 0], max: [3, 3] },
      solver: { method },
    });
    const steps = Math.ceil(100 * 2 * Math.sqrt(2.6 / 9.81) * 60);
    assert.ok(worstDrift(sim, steps) < 1e-10);
  });
}

function shortestSpring(springs, positions) {
  const ratios = springs.map(({ from, to, restLength }) => {
    const [a, b] = [from, to].map((node) => positions.subarray(2 * node, 2 * node + 2));
    return Math.hypot(a[0] - b[0], a[1] - b[1]) / restLength;
  });
  return Math.min(...ratios);
}

function foldedCells(positions, size) {
  let folded = 0;
  for (let node = 0; node < size * (size - 1); node++) {
    if (node % size === size - 1) continue;
    const side = (other) =>
      [0, 1].map((axis) => positions[2 * other + axis] - positions[2 * node + axis]);
    const [right, up] = [side(node + 1), side(node + size)];
    if (right[0] * up[1] - right[1] * up[0] <= 0) folded++;
  }
  return folded;
}

test("spring-network keeps its energy for 1,000 s as the README says, and is never crushed", async (t) => {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  const [, percent] = /its\s+energy\s+to\s+([\d.]+)%\s+over\s+1,000/.exec(read("README.md"));
  assert.ok(read("docs/reference/physics.md").includes(`${percent}% at worst`));
  const sim = await createSimulation("spring-network");
  const start = sim.energy().total;
  const { springs } = sim.toScene();
  let [drift, shortest] = [0, 1];
  while (sim.time < 1000) {
    for (let step = 0; step < 10; step++) {
      sim.step();
      drift = Math.max(drift, Math.abs(sim.energy().total / start - 1));
    }
    shortest = Math.min(shortest, shortestSpring(springs, sim.positions()));
    assert.equal(foldedCells(sim.positions(), 5), 0);
  }
  t.diagnostic(
    `worst drift ${(100 * drift).toPrecision(3)}%, shortest spring ${shortest.toFixed(2)} of its rest length`,
  );
  assert.ok(100 * drift <= Number(percent) && shortest > 0.5);
});

for (const [size, seconds] of [
  [2, 60],
  [20, 10],
  [100, 1.5],
]) {
  test(`spring-network of size ${size} bounces whole`, async () => {
    const sim = await createSimulation("spring-network");
    sim.set("size", size);
    assert.equal(sim.positions().length, 2 * size * size);
    assert.ok(worstDrift(sim, seconds * 60) < 0.01);
    assert.equal(foldedCells(sim.positions(), size), 0);
  });
}

test("the account books a drag, an edit and damping each under its own name", async () => {
  const sim = await createSimulation(
    oscillator({ stiffness: 8, damping: 1, solver: { method: "rk4" } }),
  );
  sim.grab("bob");
  sim.moveTo([2]);
  sim.release([2]);
  sim.setStiffness("coil", 10);
  assertNear(sim.energy().hand, 4 - 1 + 2, 1e-12);
  assertNear(sim.energy().edits, 1, 1e-12);
  sim.step(3000);
  const { total, dissipated, error } = sim.energy();
  assertNear([total, dissipated, error], [0, 7, 0], 1e-5);
  sim.reset();
  assert.deepEqual(sim.energy(), {
    kinetic: 0,
    elastic: 1.25,
    gravitational: 0,
    total: 1.25,
    dissipated: 0,
    fracture: 0,
    hand: 0,
    wind: 0,
    drivers: 0,
    edits: 0,
    error: 0,
  });
});

for (const method of ["leapfrog", "rk4"]) {
  test(`what soft, rough walls take is booked as lost under ${method}`, async () => {
    for (const dimensions of [1, 2, 3]) {
      const sim = await createSimulation(tangle(dimensions, { solver: { method } }));
      sim.step(1200);
      const { dissipated, error } = sim.energy();
      assert.ok(
        dissipated > 10 && Math.abs(error) < 0.005 * dissipated,
        `${error} of ${dissipated}`,
      );
    }
  });
}
