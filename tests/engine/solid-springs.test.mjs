// Nodes against solid springs, in 2D.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, createSimulation, largest, methods } from "./support.mjs";

const g = 9.81;
const plane = (scene) => createSimulation({ version: 1, dimensions: 2, ...scene });

/** A spring between two pins, and a ball. */
const ledge = (from, to, ball, collisions, rest) =>
  plane({
    nodes: [{ position: from, pinned: true }, { position: to, pinned: true }, ball],
    springs: [{ from: 0, to: 1, stiffness: 1, solid: true }],
    collisions,
    ...rest,
  });

/** How many of a scene's solid springs cross each other, by the signs of areas. */
function crossings(sim, springs) {
  const at = sim.positions();
  const side = (a, b, c) =>
    Math.sign(
      (at[2 * b] - at[2 * a]) * (at[2 * c + 1] - at[2 * a + 1]) -
        (at[2 * b + 1] - at[2 * a + 1]) * (at[2 * c] - at[2 * a]),
    );
  const parts = (p, q) => side(p.from, p.to, q.from) * side(p.from, p.to, q.to) < 0;
  let count = 0;
  for (const [i, p] of springs.entries())
    for (let j = 0; j < i; j++) count += parts(p, springs[j]) && parts(springs[j], p);
  return count;
}

const solidSprings = (sim) => sim.toScene().springs.filter(({ solid }) => solid);

test("a point bounces off a solid spring as off a mirror, at any speed and under every method", async () => {
  for (const method of methods)
    for (const speed of [2, 1e3, 1e7]) {
      const point = { position: [-0.3, 1], velocity: [0.3 * speed, -speed] };
      const sim = await ledge(
        [-1, 0],
        [1, 0],
        point,
        { restitution: 1, thickness: 0.01 },
        { solver: { method } },
      );
      sim.step(60);
      assertNear(
        sim
          .positions()
          .slice(4)
          .map((x) => x / speed),
        [0.3 - 0.3 / speed, 1 - 0.98 / speed],
        1e-9,
        method,
      );
    }
});

test("a spring that is not solid, or is switched off, stops nothing", async () => {
  const point = { position: [0, 1], velocity: [0, -2] };
  const springs = [{ from: 0, to: 1, stiffness: 1 }];
  const open = await ledge([-1, 0], [1, 0], point, {}, { springs });
  const controls = [{ name: "on", property: "enabled" }];
  const cut = await ledge([-1, 0], [1, 0], point, {}, { controls });
  cut.set("on", false);
  for (const sim of [open, cut]) {
    sim.step(60);
    assertNear(sim.read("2.y"), -1, 1e-12);
  }
});

test("a ball slides down a solid slope at g(sin θ − μ cos θ), or sticks", async () => {
  const [sin, cos] = [0.6, 0.8];
  for (const method of ["leapfrog", "rk4"])
    for (const friction of [0, 0.5, 0.8]) {
      const ball = { position: [0.11 * sin, 0.11 * cos], radius: 0.1 };
      const rest = { gravity: [0, -g], solver: { method } };
      const sim = await ledge(
        [-cos, sin],
        [8 * cos, -8 * sin],
        ball,
        { friction, thickness: 0.01 },
        rest,
      );
      sim.step(60);
      const speed = Math.max(g * (sin - friction * cos), 0);
      assertNear(
        sim.velocities().slice(4),
        [speed * cos, -speed * sin],
        1e-7,
        `${method}, μ = ${friction}`,
      );
      assertNear(sim.energy().dissipated, (friction * g * cos * speed) / 2, 1e-7);
    }
});

test("a blow on a free rod keeps momentum, angular momentum and energy", async () => {
  const sim = await plane({
    nodes: [
      { position: [-1, 0] },
      { position: [1, 0] },
      { position: [0.5, 0.4], velocity: [0, -1], radius: 0.1 },
    ],
    springs: [{ from: 0, to: 1, rigid: true, solid: true }],
    collisions: { restitution: 1 },
  });
  sim.step(30);
  assertNear(sim.read("2.vy"), -1 + 2 / (1 + 0.25 ** 2 + 0.75 ** 2), 1e-9);
  const [x, v] = [sim.positions(), sim.velocities()];
  const spin = [0, 2, 4].reduce((sum, i) => sum + x[i] * v[i + 1] - x[i + 1] * v[i], 0);
  assertNear([sim.read("momentum.y"), spin, sim.energy().total], [-1, -0.5, 0.5], 1e-4);
});

function bridge(ball, collisions) {
  const deck = Array.from({ length: 9 }, (_, i) => ({
    position: [i / 2, 0],
    pinned: i % 8 === 0,
    mass: 0.2,
  }));
  return plane({
    gravity: [0, -g],
    nodes: [...deck, { id: "ball", radius: 0.15, ...ball }],
    springs: deck.slice(1).map((_, i) => ({
      from: i,
      to: i + 1,
      stiffness: 2000,
      restLength: 0.4,
      damping: 20,
      solid: true,
    })),
    collisions,
    airDrag: collisions.friction ? 0.5 : 0,
  });
}

test("a ball crosses a bridge, and one that stops on it loads the pins with its weight", async () => {
  const crossing = await bridge({ position: [0, 0.17], velocity: [3, 0] }, {});
  let lowest = 0;
  while (crossing.read("ball.x") < 4 && crossing.time < 3) {
    crossing.step(1);
    lowest = Math.min(lowest, crossing.read("ball.y"));
  }
  assert.ok(crossing.read("ball.x") >= 4 && lowest > -0.1);

  const sim = await bridge({ position: [1.7, 0.5], mass: 5 }, { friction: 0.5 });
  sim.step(60 * 50);
  const lift = (spring, sign) =>
    sign * sim.read(`${spring}.force`) * Math.cos(sim.read(`${spring}.angle`));
  assertNear(lift(0, 1) + lift(7, -1), (5 + 7 * 0.2) * g, 0.05);
  assertNear(sim.energy().error / sim.energy().dissipated, 0, 0.01);
});

test("a ball comes to rest in a slack rope where the forces balance, under every implicit scheme", async () => {
  // The ball lies in the V, a reach from both halves, whose tensions bear it and the middle node.
  const rope = { slack: true, solid: true, stiffness: 500, restLength: 1.1, damping: 1 };
  const scene = (solver) => ({
    version: 1,
    dimensions: 2,
    gravity: [0, -9.81],
    airDrag: 1,
    nodes: [
      { position: [-1, 0], pinned: true },
      { position: [0, -0.46], mass: 0.1 },
      { position: [1, 0], pinned: true },
      { position: [0, -0.2], radius: 0.1 },
    ],
    springs: [
      { from: 0, to: 1, ...rope },
      { from: 1, to: 2, ...rope },
    ],
    collisions: { restitution: 0.5, thickness: 0.01 },
    solver,
  });
  const energy = (sag) => {
    const length = Math.hypot(1, sag);
    return 500 * (length - 1.1) ** 2 + 9.81 * (0.11 * length - 1.1 * sag);
  };
  let sag = 0.46;
  while (energy(sag + 1e-6) < energy(sag)) sag += 1e-6;
  for (const scheme of ["backward-euler", "midpoint", "tr-bdf2"]) {
    const sim = await createSimulation(scene({ method: "newton", scheme }));
    sim.step(720);
    assertNear(sim.positions()[3], -sag, 1e-4, scheme);
    const { dissipated } = sim.energy();
    sim.step(60);
    assertNear(sim.energy().dissipated, dissipated, 1e-4, scheme);
  }
});

test("the outline of a body, and a membrane, is solid, and nothing else of them", async () => {
  const common = { size: 4, min: [0, 0], max: [1, 1], stiffness: 10 };
  const grid = { shape: "grid", id: "grid", ...common };
  assert.equal(solidSprings(await plane({ bodies: [grid] })).length, 0);
  assert.equal(solidSprings(await plane({ bodies: [grid], collisions: {} })).length, 12);
  const sheet = await plane({
    bodies: [{ shape: "triangular", id: "sheet", ...common }],
    collisions: {},
  });
  const ends = solidSprings(sheet).flatMap(({ from, to }) => [from, to]);
  assert.ok(
    ends.length > 0 && ends.every((end) => ends.filter((each) => each === end).length === 2),
  );
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  const cell = await plane({
    nodes: corners.map((position) => ({ position })),
    springs: [
      [0, 1],
      [2, 1],
      [2, 3],
      [3, 0],
      [0, 2],
    ].map(([from, to]) => ({ from, to, stiffness: 1 })),
    membranes: [{ nodes: [0, 1, 2, 3], bendingStiffness: 0, areaStiffness: 1 }],
    collisions: {},
  });
  assert.equal(solidSprings(cell).length, 4);
});

test("soft bodies stack under every method that is stable", async () => {
  const body = (id, x, y) => ({
    shape: "grid",
    id,
    size: 3,
    min: [x, y],
    max: [x + 0.5, y + 0.5],
    stiffness: 400,
    damping: 8,
  });
  for (const method of methods.filter((each) => each !== "euler")) {
    const sim = await plane({
      gravity: [0, -g],
      walls: { min: [-1, 0], max: [2, 3], restitution: 0, friction: 0.8 },
      bodies: [body("low", 0, 0.05), body("high", 0.07, 0.7)],
      collisions: { friction: 0.8 },
      solver: { method, substeps: 16 },
    });
    sim.step(540);
    assert.equal(crossings(sim, solidSprings(sim)), 0, method);
    assertNear(sim.read("17.y"), 0.98, 0.04, method);
    assertNear(largest(sim.velocities()), 0, 0.01, method);
  }
});

test("the jellies never cross, even when one is dragged through the pile, and come to rest", async () => {
  const sim = await createSimulation("jellies");
  const springs = solidSprings(sim);
  const run = (steps, each) => {
    for (let step = 0; step < steps; step++) {
      each?.(step);
      sim.step(1);
      assert.equal(crossings(sim, springs), 0, `at ${sim.time} s`);
    }
  };
  run(180);
  sim.step(720);
  assertNear(largest(sim.velocities()), 0, 0.02, "speed");
  const { error, dissipated } = sim.energy();
  assertNear(error / dissipated, 0, 0.01);
  const [x, y] = [sim.read("112.x"), sim.read("112.y")];
  sim.grab(112);
  run(40, (step) => sim.moveTo([x - step / 20, y + step / 100]));
  sim.release([-3, 0]);
  run(60);
});

test("a jelly that is dragged by a corner along the floor springs back with no fold", async () => {
  const sim = await createSimulation("jellies");
  sim.step(90);
  const [x, y] = sim.positions();
  sim.grab(0);
  for (let step = 1; step <= 40; step++) {
    sim.moveTo([x + ((3.3 - x) * step) / 40, y + ((0.25 - y) * step) / 40]);
    sim.step();
  }
  sim.release();
  sim.step(150);
  const at = sim.positions();
  const side = (from, to, axis) => at[2 * to + axis] - at[2 * from + axis];
  const area = (a, b, c) => side(a, b, 0) * side(a, c, 1) - side(a, b, 1) * side(a, c, 0);
  for (let node = 0; node < 150; node++)
    if (node % 5 < 4 && node % 25 < 20)
      assert.ok(area(node, node + 1, node + 5) > 0 && area(node + 1, node + 6, node + 5) > 0, node);
});

test("the carts follow the equations of their note", async () => {
  const sim = await createSimulation("carts");
  sim.step(180);
  assertNear(sim.velocities(), [-0.2, 0.4], 1e-12);
});
