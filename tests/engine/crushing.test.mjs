// The hand and a press, against rigid parts that cannot give way.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, createSimulation } from "./support.mjs";

function drag(sim, node, place, steps) {
  sim.grab(node);
  for (let step = 1; step <= steps; step++) {
    sim.moveTo(place(step / steps));
    sim.step(1);
  }
}

test("a block in the hand stops where those ahead of it meet a wall, a plane or a pin", async () => {
  const ends = (way) => [
    { walls: { min: [-3], max: [3] } },
    { obstacles: [{ shape: "plane", position: [3 * way], normal: [-way] }] },
    { nodes: [{ position: [3 * way], pinned: true }] },
  ];
  for (const way of [1, -1])
    for (const width of [0.5, 0])
      for (const end of ends(way)) {
        const blocks = [0, 1, 2].map((i) => ({ position: [way * i - width / 2], width }));
        const sim = await createSimulation({
          version: 1,
          dimensions: 1,
          collisions: {},
          ...end,
          nodes: [...blocks, ...(end.nodes ?? [])],
        });
        drag(sim, 0, (part) => [way * 5 * part], 300);
        const centres = [...sim.positions().slice(0, 3)].map((left) => way * (left + width / 2));
        assertNear(
          centres,
          [2.5, 1.5, 0.5].map((behind) => 3 - behind * width),
          1e-6,
        );
        assert.ok(centres[0] < centres[1] && centres[1] < centres[2]);
        // Each of two blocks is started and stopped at 1 m/s, and each time loses ½ J.
        assertNear([sim.energy().dissipated, sim.energy().error], [2, 0], 1e-5);
      }
});

const discs = (positions, rest) =>
  createSimulation({
    version: 1,
    dimensions: 2,
    nodes: positions.map((position) => ({ position, radius: 0.2 })),
    collisions: {},
    ...rest,
  });

test("a hand that sinks into a trapped disc books no heat for it", async () => {
  const trapped = [
    [0.8, 1],
    [0.2, 1],
  ];
  const sim = await discs(trapped, { walls: { min: [0, 0], max: [2, 2] } });
  drag(sim, 0, (part) => [0.8 - 0.45 * part, 1], 60);
  assertNear([sim.energy().dissipated, sim.energy().error], [0, 0], 0.01);
});

test("a press that squeezes two discs books no heat for it, and nothing to the hand", async () => {
  const stack = [
    [0, 0.2],
    [0, 0.6],
  ];
  const sim = await discs(stack, {
    gravity: [0, -9.81],
    obstacles: [
      { shape: "plane", position: [0, 0], normal: [0, 1] },
      { shape: "plane", position: [0, 0.9], normal: [0, -1], press: { stroke: 0.3, period: 2 } },
    ],
  });
  sim.step(60);
  assertNear(sim.energy().drivers, -0.2 * 9.81, 1e-3);
  sim.step(60);
  const { dissipated, hand, error } = sim.energy();
  // The upper disc comes back at the press's 0.4 m/s, and then stops.
  assertNear(dissipated, 0.4 ** 2 / 2, 0.02);
  assertNear([hand, error], [0, 0], 1e-9);
});
