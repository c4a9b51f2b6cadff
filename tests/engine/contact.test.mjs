import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertNear,
  createSimulation,
  implicitMethods,
  largest,
  methods,
  sheet,
} from "./support.mjs";

const ball = (node, rest) => ({
  version: 1,
  dimensions: 2,
  gravity: [0, -10],
  nodes: [node],
  ...rest,
});

for (const method of methods) {
  const solver = { method, substeps: 20 };

  test(`under ${method}, a block on a 3-4-5 slope obeys Coulomb's law`, async () => {
    for (const friction of [0, 0.5, 0.8]) {
      const obstacles = [{ shape: "plane", position: [0, 0], normal: [3, 4], friction }];
      const sim = await createSimulation(ball({ position: [0, 0] }, { obstacles, solver }));
      sim.step(60);
      const slid = Math.max(6 - 8 * friction, 0) / 2;
      assertNear(sim.positions(), [0.8 * slid, -0.6 * slid], 0.01 * slid + 1e-12);
      assertNear(sim.energy().dissipated, 8 * friction * slid, 0.03 * slid + 1e-12);
    }
  });

  test(`under ${method}, a bead leaves a smooth sphere at two thirds of its height`, async () => {
    const obstacles = [{ shape: "sphere", position: [0, 0], radius: 1 }];
    const sim = await createSimulation(
      ball(
        { position: [0, 1], velocity: [0.05, 0] },
        { obstacles, solver: { method, timeStep: 1e-4 } },
      ),
    );
    while (Math.hypot(...sim.positions()) < 1 + 1e-6 && sim.time < 5) sim.step();
    assertNear(sim.positions()[1], 2 / 3, 0.015);
  });

  test(`under ${method}, air gives a face its terminal speed, and its work is booked`, async () => {
    const sim = await createSimulation({
      version: 1,
      dimensions: 3,
      gravity: [0, -9.81, 0],
      nodes: [
        [0, 0, 0],
        [2, 0, 0],
        [0, 0, 1],
      ].map((position) => ({ position, mass: 1 / 3 })),
      faces: [[0, 1, 2]],
      wind: { velocity: [2, 1, 0], drag: 0.5 },
      solver,
    });
    sim.step(300);
    assertNear(sim.velocities().slice(0, 3), [0, 1 - Math.sqrt(9.81 / 0.5), 0], 1e-3);
    const { wind, dissipated, error } = sim.energy();
    assert.ok(wind < -100 && dissipated === 0 && Math.abs(error) < 0.02, `${[wind, error]}`);
  });
}

for (const method of implicitMethods) {
  test(`under ${method}, a wall gives back its restitution, and its friction brakes`, async () => {
    for (const rule of ["bounce", "mirror"]) {
      const walls = { min: [0, 0], max: [99, 9], rule, restitution: 0.5, friction: 0.2 };
      const sim = await createSimulation(
        ball(
          { position: [1, 0.51], velocity: [3, -4] },
          { gravity: [0, 0], walls, solver: { method } },
        ),
      );
      sim.step(20);
      assertNear(sim.velocities(), [3 - 0.2 * 6, 2], 1e-9, rule);
    }
  });

  test(`under ${method}, a stiff block lands, and rests at its true height`, async () => {
    const sim = await createSimulation({
      version: 1,
      dimensions: 3,
      gravity: [0, -9.81, 0],
      bodies: [
        {
          shape: "solid",
          id: "block",
          size: 3,
          corner: [0, 0.1, 0],
          edges: [
            [1, 0, 0],
            [0, 1, 0],
            [0, 0, 1],
          ],
          stiffness: 1e4,
        },
      ],
      obstacles: [{ shape: "plane", position: [0, 0, 0], normal: [0.1, 1, 0], friction: 0.6 }],
      solver: { method },
    });
    sim.step(200);
    const rest = sim.positions();
    sim.step(200);
    assertNear(sim.positions(), rest, 1e-9);
    sim.settle();
    assertNear(sim.positions(), rest, 1e-6);
  });

  test(`under ${method}, cloth on a sphere neither sinks, jitters nor creeps`, async () => {
    const obstacles = [
      { shape: "sphere", position: [0.47, -0.4, 0.5], radius: 0.35, friction: 0.6 },
    ];
    const sim = await createSimulation(
      sheet(
        { size: 11, groups: { shear: { stiffness: 5 }, bend: { stiffness: 1 } } },
        { obstacles, airDrag: 0.03, solver: { method } },
      ),
    );
    sim.step(900);
    const rest = sim.positions();
    sim.step(300);
    assertNear(sim.positions(), rest, 1e-5);
    assert.ok(largest(sim.velocities()) < 1e-5);
    const gaps = sim
      .toScene()
      .nodes.map(({ position: [x, y, z] }) => Math.hypot(x - 0.47, y + 0.4, z - 0.5) - 0.35);
    assertNear(Math.min(...gaps), 0, 1e-12);
  });

  test(`under ${method}, a gale on a light cloth with a long step stays bounded`, async () => {
    const sim = await createSimulation(
      sheet(
        { mass: 0.01, pin: ["top"] },
        { wind: { velocity: [0, 20, 30] }, solver: { method, timeStep: 0.1 } },
      ),
    );
    for (let step = 0; step < 200; step++) {
      sim.step();
      assert.ok(largest(sim.positions()) < 3);
    }
    assert.ok(sim.energy().wind > 0);
  });
}

test("the hand cannot put a node inside an obstacle", async () => {
  const obstacles = [{ shape: "sphere", position: [0, 0], radius: 1 }];
  const sim = await createSimulation(ball({ position: [0, 3] }, { obstacles }));
  sim.grab(0);
  sim.moveTo([0.3, 0.4]);
  assertNear(sim.positions(), [0.6, 0.8], 1e-15);
});
