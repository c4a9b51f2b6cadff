// The engine against closed forms.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, createSimulation, oscillator } from "./support.mjs";

/** x₁(t), x₂(t) from the two normal modes, for blocks let go at rest. */
function doubleSpring({ m1, m2, k1, k2, R1, R2, w1 }, start) {
  const rest = [R1, R1 + w1 + R2];
  const sum = (k1 + k2) / m1 + k2 / m2;
  const root = Math.sqrt(sum * sum - (4 * k1 * k2) / (m1 * m2));
  const modes = [(sum - root) / 2, (sum + root) / 2].map((squared) => {
    const shape = [1, (k1 + k2 - m1 * squared) / k2];
    const amplitude =
      (m1 * (start[0] - rest[0]) + m2 * shape[1] * (start[1] - rest[1])) /
      (m1 + m2 * shape[1] ** 2);
    return (time, block) => amplitude * shape[block] * Math.cos(Math.sqrt(squared) * time);
  });
  return (time) => rest.map((x, block) => x + modes[0](time, block) + modes[1](time, block));
}

for (const [start, crosses] of [
  [[2.3, 5.1], false],
  [[6.5, 1], true],
]) {
  test(`the double spring follows its closed form when the blocks ${crosses ? "cross" : "stay apart"}`, async () => {
    const values = { m1: 1.5, m2: 0.7, k1: 9, k2: 4, R1: 2, R2: 1.5, w1: 0.8, w2: 1.3 };
    const sim = await createSimulation("double-spring");
    for (const [name, value] of Object.entries(values)) sim.set(name, value);
    for (const [block, x] of start.entries()) {
      sim.grab(`block${block + 1}`);
      sim.moveTo([x]);
      sim.release();
    }
    const exact = doubleSpring(values, start);
    let crossed = false;
    while (sim.time < 20) {
      sim.step();
      const [, x1, x2] = sim.positions();
      assertNear([x1, x2], exact(sim.time), 1e-5, `blocks at ${sim.time} s`);
      crossed ||= x2 < x1;
    }
    assert.equal(crossed, crosses);
  });
}

const orders = { euler: 1, "symplectic-euler": 1, leapfrog: 2, rk4: 4 };
const dampings = {
  "no damping": {},
  "air drag": { airDrag: 0.6 },
  "a spring damper": { damping: 0.6 },
};

for (const [method, order] of Object.entries(orders)) {
  for (const [kind, damping] of Object.entries(dampings)) {
    test(`${method} has order ${order} with ${kind}`, async () => {
      const [mass, stiffness, duration] = [1.5, 6, 2];
      const decay = (damping.airDrag ?? damping.damping ?? 0) / (2 * mass);
      const frequency = Math.sqrt(stiffness / mass - decay * decay);
      const [cos, sin] = [Math.cos, Math.sin].map(
        (wave) => 0.5 * Math.exp(-decay * duration) * wave(frequency * duration),
      );
      const exact = [1 + cos + (decay / frequency) * sin, (-sin * stiffness) / mass / frequency];

      for (const dimensions of [1, 2, 3]) {
        const errors = [];
        for (const steps of [200, 400]) {
          const solver = { method, timeStep: duration / steps, substeps: 1 };
          const sim = await createSimulation(
            oscillator({ dimensions, mass, stiffness, solver, ...damping }),
          );
          sim.step(steps);
          const state = Math.hypot(
            sim.positions()[dimensions] - exact[0],
            sim.velocities()[dimensions] - exact[1],
          );
          errors.push({ state, account: Math.abs(sim.energy().error) });
        }
        assertNear(
          Math.log2(errors[0].state / errors[1].state),
          order,
          0.05,
          `order in ${dimensions}D`,
        );
        assert.ok(
          Math.log2(errors[0].account / errors[1].account) > order - 0.2,
          "the account is as accurate",
        );
      }
    });
  }
}

test("explicit Euler multiplies the energy by 1 + ω²h² each step, and calls it error", async () => {
  const sim = await createSimulation(
    oscillator({ solver: { method: "euler", timeStep: 0.1, substeps: 1 } }),
  );
  sim.step(100);
  assertNear(sim.energy().total, 0.125 * 1.01 ** 100, 1e-12);
  assertNear(sim.energy().error, 0.125 * (1.01 ** 100 - 1), 1e-12);
});

test("a falling mass with air drag approaches mg/b as the closed form says", async () => {
  const nodes = [{ position: [0, 0, 0], mass: 2 }];
  const sim = await createSimulation({
    version: 1,
    dimensions: 3,
    gravity: [0, -10, 0],
    airDrag: 4,
    nodes,
  });
  sim.step(60);
  assertNear(sim.velocities(), [0, -5 * (1 - Math.exp(-2)), 0], 1e-3);
});
