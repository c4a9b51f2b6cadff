import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, createSimulation, readJson } from "./support.mjs";

function follow(sim, checks) {
  let done = 0;
  for (const { step, tolerance, positions, velocities } of checks) {
    sim.step(step - done);
    done = step;
    assertNear(
      sim.positions().slice(0, positions.length),
      positions,
      tolerance,
      `positions at step ${step}`,
    );
    assertNear(
      sim.velocities().slice(0, positions.length),
      velocities,
      tolerance,
      `velocities at step ${step}`,
    );
  }
}

const reference = (name) => readJson(`tests/fixtures/reference/${name}.json`);

for (const name of [
  "double-spring-default",
  "double-spring-third-spring-damped",
  "network-default",
  "network-all-walls",
]) {
  test(`matches the reference run ${name}`, async () => {
    const { scene, checks } = reference(name);
    follow(await createSimulation(scene), checks);
  });
}

test("the built-in double spring is myPhysicsLab's, given its time step", async () => {
  const sim = await createSimulation("double-spring");
  sim.set("substeps", 1);
  sim.set("timeStep", 0.025);
  follow(sim, reference("double-spring-default").checks);
});

test("spring-network-original is Mocz's run, and gains the energy that its note says", async () => {
  const sim = await createSimulation("spring-network-original");
  const start = sim.energy().total;
  follow(sim, reference("network-default").checks);
  const { total, error } = sim.energy();
  assert.match(sim.toScene().description, new RegExp(` ${(total / start).toFixed(2)} times`));
  assertNear(error, total - start, 1e-12);
});
