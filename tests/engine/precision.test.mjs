import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertNear,
  createSimulation,
  largest,
  methods,
  motion,
  oscillator,
  sheet,
} from "./support.mjs";

for (const method of methods) {
  test(`${method} honours single precision, and stays close to double`, async () => {
    const substeps = method === "euler" ? 400 : 12;
    const [double, single] = await Promise.all(
      ["double", "single"].map((precision) =>
        createSimulation(
          sheet(
            { size: 11, pin: ["top.corners"] },
            { solver: { method, precision, substeps, iterations: 3 } },
          ),
        ),
      ),
    );
    for (const sim of [double, single]) sim.step(10);
    assert.notDeepEqual(motion(single), motion(double));
    assertNear(single.positions(), double.positions(), 1e-4);
    assert.equal(single.toScene().solver.precision, "single");
  });
}

test("motion too slow for a float to show still adds up", async () => {
  const scene = oscillator({ solver: { precision: "single" } });
  for (const [i, node] of scene.nodes.entries())
    Object.assign(node, { position: [100 + i], velocity: [1e-6], pinned: false });
  const sim = await createSimulation(scene);
  sim.step(60);
  assertNear(sim.positions(), [100 + 1e-6, 101 + 1e-6], 1e-12);
});

test("a solve in single precision copes with masses beyond a float's range of products", async () => {
  for (const mass of [1e-28, 1e28]) {
    const [double, single] = await Promise.all(
      ["double", "single"].map((precision) =>
        createSimulation(
          oscillator({
            dimensions: 3,
            mass,
            stiffness: mass,
            solver: { method: "l-bfgs", precision },
          }),
        ),
      ),
    );
    for (const sim of [double, single]) sim.step(60);
    assert.ok(largest(single.velocities()) > 0.3);
    assertNear(single.positions(), double.positions(), 1e-9);
  }
});
