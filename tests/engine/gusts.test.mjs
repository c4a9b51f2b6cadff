// A gusting wind, and the flag that flies in it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, createSimulation, motion, reopened } from "./support.mjs";

const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/** A plate that faces along z, and is so heavy that its acceleration measures the wind. */
function plate(wind, solver) {
  const nodes = [
    [0, 0, 0],
    [2, 0, 0],
    [0, 3, 0],
  ].map((position) => ({ position, mass: 1e9 }));
  return {
    version: 1,
    dimensions: 3,
    nodes,
    faces: [[0, 1, 2]],
    wind: { drag: 1, ...wind },
    solver,
  };
}

test("gusts across the wind have no mean, and the strength that was asked for", async () => {
  const sim = await createSimulation(
    plate({ velocity: [6, 8, 0], gust: 0.2, gustPeriod: 2 }, { timeStep: 0.1, substeps: 1 }),
  );
  const speeds = Array.from({ length: 2000 }, () => {
    const before = sim.velocities()[2];
    sim.step();
    const push = (sim.velocities()[2] - before) * 1e10;
    return Math.sign(push) * Math.sqrt(Math.abs(push));
  });
  assertNear(mean(speeds), 0, 0.02);
  assertNear(Math.sqrt(mean(speeds.map((speed) => speed ** 2))), 2, 0.02);

  sim.set("timeStep", 0.05);
  const again = await reopened(sim.toScene());
  for (const each of [sim, again]) each.step(20);
  assert.deepEqual(motion(again), motion(sim));
});

test("gusts follow the clock, and not the steps", async () => {
  const speedAfter = async (solver) => {
    const sim = await createSimulation(plate({ velocity: [5, 0, 0], gust: 0.3 }, solver));
    sim.step(Math.round(1 / solver.timeStep));
    return sim.velocities()[2] * 1e9;
  };
  const fine = await speedAfter({ timeStep: 0.001, substeps: 1 });
  for (const method of ["leapfrog", "rk4", "l-bfgs"])
    assertNear(await speedAfter({ method, timeStep: 0.5, substeps: 200 }), fine, 1e-3, method);
});

test("the flag starts edge-on, and goes on fluttering only if the wind gusts", async () => {
  const sim = await createSimulation("flag");
  const { wind, nodes } = sim.toScene();
  assert.ok(wind.velocity[2] === 0 && nodes.every(({ position }) => position[2] === 0));
  sim.step(60);
  const tips = Array.from({ length: 80 }, () => {
    sim.step(3);
    return sim.positions().slice(-3);
  });
  const sideways = tips.slice(40).map(([, , z]) => z);
  const crossings = sideways.filter((z, at) => z * sideways[at - 1] < 0).length;
  assert.ok(crossings >= 4, `${crossings} crossings in the last 2 s`);
  assert.ok(Math.min(...sideways) < -0.2 && Math.max(...sideways) > 0.2);
  assert.ok(mean(tips.map(([x]) => x)) > 1, "it flies out from its pole");

  sim.set("gust", 0);
  sim.reset();
  sim.step(30);
  assert.ok(sim.positions().every((z, at) => at % 3 < 2 || z === 0));
});
