// What a touch with a face does, against closed forms.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cloth, floor, scene } from "./cloth-cases.mjs";
import { assertNear, createSimulation, methods } from "./support.mjs";

const g = 9.81;

/** A node over a fixed, level square of two faces. */
function overTable(method, node, collisions, gravity = [0, -g, 0], controls = []) {
  const corners = [
    [-5, 0, -5],
    [5, 0, -5],
    [5, 0, 5],
    [-5, 0, 5],
  ];
  return createSimulation({
    ...scene(method, { gravity, collisions, controls }),
    solver: { method, substeps: 20 },
    nodes: [{ id: "ball", ...node }, ...corners.map((position) => ({ position, pinned: true }))],
    faces: [
      [1, 2, 3],
      [1, 3, 4],
    ],
  });
}

for (const method of methods) {
  test(`a ball rests at its radius plus the thickness, and its fall is booked (${method})`, async () => {
    const ball = { position: [0.3, 1.21, 0.1], radius: 0.2 };
    const sim = await overTable(method, ball, { thickness: 0.01 });
    sim.step(120);
    assertNear(sim.read("ball.y"), 0.21, 1e-9, "height");
    assertNear(sim.read("ball.vy"), 0, 1e-9, "velocity");
    assertNear(sim.energy().dissipated, g, 0.005 * g, "loss");
  });
}

test("a ball and a loose node bounce to e² of their height", async () => {
  for (const radius of [0, 0.2]) {
    const node = { position: [0, 1.01 + radius, 0], radius };
    const sim = await overTable("leapfrog", node, { thickness: 0.01, restitution: 0.8 });
    sim.step(35);
    const { total, dissipated } = sim.energy();
    assertNear(total / g - 0.01 - radius, 0.64, 0.005, "height");
    assertNear(dissipated, 0.36 * g, 0.005 * g, "loss");
  }
});

test("an elastic ball keeps its energy, bounce after bounce, and books no heat", async () => {
  for (const method of methods.filter((name) => name !== "euler")) {
    const ball = { position: [0.3, 1.11, 0.1], radius: 0.1 };
    const sim = await overTable(method, ball, { thickness: 0.01, restitution: 1 });
    sim.step(600);
    const { total, dissipated } = sim.energy();
    // A method of first order is off by half a substep's fall, at any moment.
    const exact = method === "leapfrog" || method === "rk4";
    assertNear(total, 1.11 * g, exact ? 1e-8 : (g * 4.43) / 2400, method);
    assertNear(dissipated, 0, 1e-8, method);
  }
});

test("a ball slides v²/2μg, across the seam of two faces", async () => {
  const ball = { position: [-1, 0.21, 0], velocity: [4, 0, 0], radius: 0.2 };
  const sim = await overTable("leapfrog", ball, { thickness: 0.01, friction: 0.4 });
  sim.step(90);
  assertNear(sim.read("ball.x") + 1, 16 / (2 * 0.4 * g), 0.005, "distance");
  assertNear(sim.energy().dissipated, 8, 0.01, "loss");
});

test("friction holds a node up to a slope of μ, and above it leaves g(sin θ − μ cos θ)", async () => {
  for (const slope of [0.45, 0.55]) {
    const node = { position: [1, 0.01, 0] };
    const collisions = { thickness: 0.01, friction: 0.5 };
    const sim = await overTable("leapfrog", node, collisions, [slope * g, -g, 0]);
    sim.step(60);
    assertNear(sim.read("ball.x") - 1, (Math.max(slope - 0.5, 0) * g) / 2, 1e-6, "distance");
  }
});

function momenta(sim) {
  const [x, v] = [sim.positions(), sim.velocities()];
  const sum = Array(6).fill(0);
  for (const [node, { mass }] of sim.toScene().nodes.entries()) {
    for (let axis = 0; axis < 3; axis++) {
      const [next, last] = [3 * node + ((axis + 1) % 3), 3 * node + ((axis + 2) % 3)];
      sum[axis] += mass * v[3 * node + axis];
      sum[3 + axis] += mass * (x[next] * v[last] - x[last] * v[next]);
    }
  }
  return sum;
}

for (const method of ["leapfrog", "rk4", "newton"]) {
  test(`a ball and two sheets keep their momentum (${method})`, async () => {
    const sim = await createSimulation(
      scene(method, {
        nodes: [{ position: [0.4, 0.4, 0.55], velocity: [0.5, -4, 0.2], radius: 0.15, mass: 0.3 }],
        bodies: [
          cloth("one", 6, [0, 0, 0], [1, 0, 0], [0, 0.1, 1]),
          cloth("two", 5, [0.1, -0.2, 0], [1, 0.1, 0], [0, 0, 1]),
        ],
      }),
    );
    const before = momenta(sim);
    sim.step(30);
    const after = momenta(sim);
    assert.ok(sim.velocities()[1] > -2.5, "the ball has gone through");
    assertNear(after.slice(0, 3), before.slice(0, 3), 1e-11, "momentum");
    if (method !== "newton") assertNear(after.slice(3), before.slice(3), 0.005, "angular momentum");
  });
}

test("two edges meet where no node is near a face", async () => {
  const triangle = (points, rest) => points.map((position) => ({ position, ...rest }));
  const sim = await createSimulation(
    scene("leapfrog", {
      collisions: { thickness: 0.01, restitution: 1 },
      nodes: [
        ...triangle(
          [
            [-1, 0, 0],
            [1, 0, 0],
            [0, -1, 0],
          ],
          { pinned: true },
        ),
        ...triangle(
          [
            [0, 0.11, -1],
            [0, 0.11, 1],
            [0, 1, 0],
          ],
          { velocity: [0, -1, 0] },
        ),
      ],
      faces: [
        [0, 1, 2],
        [3, 4, 5],
      ],
    }),
  );
  sim.step(12);
  assertNear([sim.read("3.vy"), sim.read("4.vy"), sim.read("5.vy")], [1, 1, -1], 1e-12);
});

test("stacked sheets keep the thickness, and the lowest rubs with the weight of all", async () => {
  const sheets = [0, 1].map((i) =>
    cloth(`sheet${i}`, 4, [0.1 * i, 0.02 * i, 0.13 * i], [1 - 0.3 * i, 0, 0], [0, 0, 1 - 0.3 * i]),
  );
  const sim = await createSimulation(
    scene("leapfrog", {
      gravity: [0.4 * g, -g, 0],
      collisions: { thickness: 0.02, friction: 0.8 },
      obstacles: [floor],
      airDrag: 0.02,
      bodies: sheets,
    }),
  );
  sim.step(120);
  const start = sim.positions();
  sim.step(60);
  assertNear(sim.positions(), start, 1e-4, "position");
  assertNear(start[3 * 21 + 1], 0.02, 2e-4, "height");
});

test("a pendulum on a rod gives a sheet the momentum that it loses", async () => {
  const sim = await createSimulation(
    scene("leapfrog", {
      nodes: [
        { position: [0.5, 20, -0.2], pinned: true },
        { position: [0.5, 0.5, -0.2], velocity: [0, 0, 2], radius: 0.1, mass: 0.3 },
      ],
      springs: [{ from: 0, to: 1, rigid: true }],
      bodies: [cloth("sheet", 6, [0, 0, 0], [1, 0, 0], [0, 1, 0])],
    }),
  );
  sim.step(20);
  assert.ok(sim.velocities()[5] < 1.5, "the bob has not slowed");
  assertNear(momenta(sim)[2], 0.6, 0.005, "momentum");
});

test("the trampoline's ball bounces on, with its losses booked", async () => {
  const sim = await createSimulation("trampoline");
  const start = sim.read("ball.y");
  assert.throws(() => sim.settle(), { code: "unsupported" });
  const heights = Array.from({ length: 90 }, () => {
    sim.step();
    return sim.read("ball.y");
  });
  assert.ok(Math.min(...heights) > 0.3 && Math.min(...heights) < 0.6);
  const rebound = Math.max(...heights.slice(45));
  assert.ok(rebound > 0.85 * start && rebound < start, `it comes back to ${rebound} m`);
  const { error, dissipated } = sim.energy();
  assertNear(error, 0, 0.05 * dissipated, "unbooked energy");
});

test("a ball that grows is eased off a face with no speed, and the lift is the hand's work", async () => {
  for (const method of methods) {
    const ball = { position: [0.3, 0.21, 0.1], radius: 0.2 };
    const sim = await overTable(method, ball, { thickness: 0.01 }, undefined, [
      { name: "radius", property: "radius", target: "ball", min: 0.1, max: 0.5 },
    ]);
    sim.set("radius", 0.4);
    for (let step = 0; step < 40; step++) {
      sim.step();
      assertNear(sim.read("ball.vy"), 0, 1e-5, method);
    }
    assertNear(sim.read("ball.y"), 0.41, 1e-9, method);
    const { hand, error } = sim.energy();
    assertNear(hand, 0.2 * g, 0.02 * 0.2 * g, method);
    assertNear(error, 0, 1e-6, method);
  }
});

test("the trampoline does not launch a ball that grows in it", async () => {
  const sim = await createSimulation("trampoline");
  sim.step(40);
  const start = sim.energy().total;
  sim.set("radius", 0.4);
  sim.step(20);
  const { total, error } = sim.energy();
  // No more than it takes to lift the 2 kg ball by its growth.
  assert.ok(total - start < 2 * g * 0.2, `it has gained ${total - start} J`);
  assertNear(error, 0, 0.005 * start, "unbooked energy");
});

test("a heavy ball on a light sheet books no more heat than it loses, at long substeps", async () => {
  const sim = await createSimulation("trampoline");
  const scene = { ...sim.toScene(), solver: {}, collisions: {} };
  const coarse = await createSimulation(scene);
  coarse.step(90);
  const { error, dissipated } = coarse.energy();
  assertNear(error, 0, 0.02 * dissipated, "unbooked energy");
});
