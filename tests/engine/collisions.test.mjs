// Blocks, discs and balls that collide, against the textbook's closed forms.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, createSimulation, largest, methods, motion, reopened } from "./support.mjs";

const g = 9.81;
const disc = (position, velocity = position.map(() => 0), more = {}) => ({
  position,
  velocity,
  radius: 0.1,
  ...more,
});
const block = (x, speed, mass = 1, width = 0.5) => ({
  position: [x],
  velocity: [speed],
  mass,
  width,
});

function run(nodes, collisions, rest = {}) {
  const dimensions = nodes[0].position.length;
  return createSimulation({ version: 1, dimensions, nodes, collisions, ...rest });
}

const after = (sim, seconds) => {
  sim.step(Math.round(60 * seconds));
  return sim;
};

function seeded(seed) {
  return () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
}

/** Discs on a grid in a box, with random masses and velocities. */
function gas(side, dimensions, speed, random = seeded(7)) {
  const axes = [0, 1, 2].slice(0, dimensions);
  const nodes = Array.from({ length: side ** dimensions }, (_, i) =>
    disc(
      axes.map((axis) => 0.15 + 0.3 * (Math.floor(i / side ** axis) % side) + 0.04 * random()),
      axes.map(() => speed * (2 * random() - 1)),
      { mass: 0.5 + random() },
    ),
  );
  return { nodes, walls: { min: axes.map(() => 0), max: axes.map(() => 0.3 * side) } };
}

function leastDistance(sim, dimensions) {
  const at = sim.positions();
  let least = Infinity;
  for (let a = 0; a < at.length; a += dimensions)
    for (let b = 0; b < a; b += dimensions) {
      let squared = 0;
      for (let axis = 0; axis < dimensions; axis++) squared += (at[a + axis] - at[b + axis]) ** 2;
      least = Math.min(least, squared);
    }
  return Math.sqrt(least);
}

test("two blocks obey Newton's law of restitution, under every method", async () => {
  for (const method of methods)
    for (const e of [0, 0.6, 1]) {
      const sim = await run(
        [block(0, 2), block(1.7, -0.3, 3)],
        { restitution: e },
        { solver: { method } },
      );
      after(sim, 1);
      const [centre, closing] = [(2 - 0.9) / 4, 2.3];
      const leaving = [centre - 0.75 * e * closing, centre + 0.25 * e * closing];
      const met = 1.2 / closing;
      const what = `${method}, e = ${e}`;
      assertNear(sim.velocities(), leaving, 1e-9, what);
      const places = [2 * met, 2 * met + 0.5].map((x, i) => x + leaving[i] * (1 - met));
      assertNear(sim.positions(), places, 1e-9, what);
      assertNear(sim.energy().dissipated, (0.75 * (1 - e * e) * closing ** 2) / 2, 1e-9, what);
      assertNear(sim.read("momentum.x"), 1.1, 1e-10, what);
      assertNear(sim.read("1.px"), 3 * leaving[1], 1e-9, what);
    }
});

test("without `collisions`, or with them off, parts pass through each other", async () => {
  for (const collisions of [undefined, { enabled: false }])
    assertNear(after(await run([block(0, 2), block(1, 0)], collisions), 1).velocities(), [2, 0], 0);
});

test("a glancing blow sends discs and balls off at the textbook's angles", async () => {
  for (const method of methods)
    for (const more of [[], [0]])
      for (const [speed, aside] of [
        [3, 0.1],
        [50, 0.03],
        [1e5, 0.199],
      ]) {
        const nodes = [disc([-1.013, 0, ...more], [speed, 0, ...more]), disc([0, aside, ...more])];
        const sim = after(await run(nodes, { restitution: 1 }, { solver: { method } }), 0.5);
        const [sin, cos] = [aside / 0.2, Math.sqrt(1 - (aside / 0.2) ** 2)];
        const expected = [sin * sin, -sin * cos, ...more, cos * cos, sin * cos, ...more];
        assertNear(
          sim.velocities().map((v) => v / speed),
          expected,
          1e-9,
          `${method} at ${speed}`,
        );
      }
});

test("friction in an impact obeys Coulomb's law, and never reverses the slip", async () => {
  for (const [friction, sliding] of [
    [0.1, 1 - 0.1 * 1.5],
    [2, 0.5],
  ]) {
    const nodes = [disc([-0.51, -1.22], [1, 2]), disc([0, 0])];
    const sim = after(await run(nodes, { restitution: 0.5, friction }), 1);
    assertNear(sim.velocities(), [sliding, 0.5, 1 - sliding, 1.5], 1e-9);
    assertNear(sim.energy().error, 0, 1e-12);
  }
});

test("a light block between a heavy one and a wall counts the digits of π", async () => {
  const nodes = [{ position: [0], pinned: true }, block(1, 0), block(2, -1, 1e4)];
  const sim = after(await run(nodes, { restitution: 1 }), 15);
  // Each pair of impacts turns the point (√M·V, √m·v) by twice this angle, and there are 314.
  const turned = 314 * Math.atan(0.01);
  assertNear(sim.velocities(), [0, 100 * Math.sin(turned), -Math.cos(turned)], 1e-7);
});

function cradle(raised, method, restitution = 1, angle = 0.5) {
  const balls = [0, 1, 2, 3, 4];
  const swing = (i) => (i < raised ? angle : 0);
  return run(
    [
      ...balls.map((i) => disc([0.2 * i - Math.sin(swing(i)), -Math.cos(swing(i))])),
      ...balls.map((i) => ({ position: [0.2 * i, 0], pinned: true })),
    ],
    { restitution },
    {
      gravity: [0, -g],
      springs: balls.map((i) => ({ from: 5 + i, to: i, rigid: true })),
      solver: { method },
    },
  );
}

test("in Newton's cradle as many balls leave as arrive, swing after swing", async () => {
  for (const method of ["leapfrog", "rk4"])
    for (const raised of [1, 2, 3]) {
      const sim = await cradle(raised, method);
      const peaks = [0, 0, 0, 0, 0];
      for (let step = 0; step < 90; step++) {
        sim.step(1);
        for (const i of step > 33 ? peaks.keys() : [])
          peaks[i] = Math.max(peaks[i], Math.abs(sim.read(`${i}.x`) - 0.2 * i));
      }
      const expected = peaks.map((_, i) => (i >= 5 - raised ? Math.sin(0.5) : 0));
      assertNear(peaks, expected, 1e-3, `${method}, ${raised} raised`);
      const { error, dissipated } = after(sim, 10).energy();
      const swung = raised * g * (1 - Math.cos(0.5));
      assertNear([error / swung, dissipated / swung], [0, 0], 1e-3, method);
    }
});

test("a blow passes along rods and rails", async () => {
  // A ball strikes one end of a free dumbbell at 45°. Along the rod that end weighs twice as much.
  const way = Math.SQRT1_2;
  const nodes = [disc([-0.5, -0.5], [way, way]), disc([0, 0]), disc([1, 0])];
  const sim = await run(nodes, { restitution: 1 }, { springs: [{ from: 1, to: 2, rigid: true }] });
  const impulse = 2 / (1 + 0.25 + 0.5);
  assertNear(
    after(sim, 1).velocities().slice(0, 2),
    [way * (1 - impulse), way * (1 - impulse)],
    1e-9,
  );
  assertNear([sim.read("momentum.x"), sim.read("momentum.y")], [way, way], 1e-12);
  assertNear(sim.energy().total, 0.5, 1e-5);

  const bead = after(
    await run([nodes[0], disc([0, 0], [0, 0], { guide: [1, 0] })], { restitution: 1 }),
    1,
  );
  assertNear(bead.velocities(), [-way / 3, -way / 3, (4 * way) / 3, 0], 1e-9);
});

test("a block that dry friction holds does not creep under one that leans on it", async () => {
  const nodes = [block(0, 0), { ...block(0.5, 0), dryFriction: 3 }];
  assertNear(after(await run(nodes, {}, { gravity: [1] }), 5).positions(), [0, 0.5], 1e-8);
  assertNear(after(await run(nodes, {}, { gravity: [2] }), 2).velocities(), [1, 1], 0.01);
});

test("elastic impacts keep their energy under gravity, and on springs", async () => {
  for (const method of ["leapfrog", "rk4"]) {
    const peg = disc([0, 0], [0, 0], { pinned: true });
    const falling = await run(
      [peg, disc([0, 1])],
      { restitution: 1 },
      { gravity: [0, -g], solver: { method } },
    );
    assertNear(after(falling, 30).energy().total, g, 1e-9, method);

    const nodes = [
      { position: [-2], pinned: true },
      block(-0.9, 0),
      block(0.3, 0, 2),
      { position: [2], pinned: true },
    ];
    const springs = [
      { from: 0, to: 1, stiffness: 80, restLength: 1.7 },
      { from: 2, to: 3, stiffness: 30, restLength: 1.6 },
    ];
    const sim = await run(nodes, { restitution: 1 }, { springs, solver: { method } });
    const start = sim.energy().total;
    assertNear(after(sim, 100).energy().total / start, 1, 1e-3, method);
    assertNear(sim.energy().dissipated / start, 0, 1e-6, method);
  }
});

test("a gas keeps its energy, and no two of its balls overlap, at any speed", async () => {
  for (const [side, dimensions, speed, steps] of [
    [6, 2, 3, 300],
    [3, 3, 3, 300],
    [4, 2, 500, 20],
    [2, 2, 1e8, 2],
  ]) {
    const { nodes, walls } = gas(side, dimensions, speed);
    const sim = await run(nodes, { restitution: 1 }, { walls });
    const start = sim.energy().total;
    for (let step = 0; step < steps; step++) {
      sim.step(1);
      assert.ok(leastDistance(sim, dimensions) > 0.2 - 1e-6, `at ${speed} m/s, step ${step}`);
    }
    assertNear(sim.energy().total / start, 1, 1e-9, `at ${speed} m/s`);
  }
});

test("blocks keep their order, even with no width", async () => {
  const random = seeded(3);
  for (const restitution of [0, 0.5, 1]) {
    const nodes = Array.from({ length: 30 }, (_, i) =>
      block((i * 7) % 30, 200 * (random() - 0.5), 1 + random(), 0),
    );
    const sim = await run(nodes, { restitution });
    const order = () => [...nodes.keys()].sort((a, b) => sim.positions()[a] - sim.positions()[b]);
    const [first, momentum] = [order(), sim.read("momentum.x")];
    after(sim, 2);
    assert.deepEqual(order(), first);
    assertNear(sim.read("momentum.x"), momentum, 1e-9);
    assertNear(sim.energy().error / 1e4, 0, 1e-9);
  }
});

test("a stack comes to rest with its fall booked as lost, under every method", async () => {
  for (const method of methods) {
    const nodes = Array.from({ length: 8 }, (_, i) => disc([0, 0.2 + 0.25 * i]));
    const sim = await run(
      nodes,
      { restitution: 0.5 },
      {
        gravity: [0, -g],
        walls: { min: [-1, 0], max: [1, 3], restitution: 0.5 },
        solver: { method, substeps: 4 },
      },
    );
    const lost = after(sim, 5).energy().dissipated;
    assertNear(
      sim.positions(),
      nodes.flatMap((_, i) => [0, 0.1 + 0.2 * i]),
      1e-5,
      method,
    );
    assertNear(largest(sim.velocities()), 0, 1e-6, method);
    const exact = ["leapfrog", "rk4"].includes(method);
    assertNear(lost / (g * (0.8 + 0.05 * 28)), 1, exact ? 1e-4 : 0.1, method);
    assertNear(after(sim, 5).energy().dissipated, lost, 1e-6, method);
  }
});

const implicitSolvers = ["newton", "local-global"].flatMap((method) =>
  ["backward-euler", "midpoint", "tr-bdf2"].map((scheme) => ({ method, scheme })),
);

test("a load on a sprung tray sags by mg/k under implicit methods, and then loses nothing", async () => {
  for (const solver of implicitSolvers)
    for (const [stiffness, damping] of [
      [100, 5],
      [1e5, 300],
    ]) {
      const what = `${JSON.stringify(solver)}, k = ${stiffness}`;
      const sim = await run(
        [{ position: [0], pinned: true }, block(1, 0, 0.1, 0.2), block(1.2, 0, 1, 0.2)],
        {},
        { gravity: [-g], springs: [{ from: 0, to: 1, stiffness, damping }], solver },
      );
      const copy = await reopened(after(sim, 0.1).toScene());
      assert.deepEqual(motion(after(copy, 8)), motion(after(sim, 8)), what);
      const sag = (1.1 * g) / stiffness;
      assertNear((1 - sim.positions()[1]) / sag, 1, 1e-4, what);
      const { dissipated } = sim.energy();
      // Half of what the weight gives stays in the spring. The other schemes lose some themselves.
      if (solver.scheme === "midpoint") assertNear(dissipated / (1.1 * g * sag), 0.5, 0.005, what);
      assertNear(after(sim, 1).energy().dissipated, dissipated, 1e-6, what);
    }
});

test("a ball bounces on one that rests on the floor", async () => {
  const sim = await run(
    [disc([0, 0.1]), disc([0, 1.3])],
    { restitution: 1 },
    {
      gravity: [0, -g],
      walls: { min: [-1, 0], max: [1, 3] },
    },
  );
  assertNear(after(sim, 120).energy().total / (1.4 * g), 1, 0.01);
});

test("a pile of a hundred discs comes to rest", async () => {
  const { nodes, walls } = gas(10, 2, 1);
  const sim = await run(
    nodes,
    { restitution: 0.5, friction: 0.3 },
    {
      gravity: [0, -g],
      walls: { ...walls, restitution: 0.3, friction: 0.3 },
    },
  );
  const { dissipated, error } = after(sim, 3).energy();
  assertNear(largest(sim.velocities()), 0, 1e-3, "speed");
  assert.ok(leastDistance(sim, 2) > 0.1999);
  assertNear(error / dissipated, 0, 1e-3);
});

test("a disc slides off a pinned one where the textbook says", async () => {
  const nodes = [disc([0, 0], [0, 0], { pinned: true, radius: 0.9 }), disc([0, 1], [0.01, 0])];
  const sim = await run(nodes, {}, { gravity: [0, -g], solver: { substeps: 8 } });
  while (sim.read("1.y") > 0) sim.step(1);
  // It leaves at cos θ = 2/3, and then keeps its level speed.
  assertNear(sim.read("1.vx"), Math.sqrt((2 * g) / 3) * (2 / 3), 1e-3);
  assertNear(sim.energy().dissipated, 0, 1e-3);
});

test("the hand, an anchor and a press do work through a contact", async () => {
  const pushed = await run([block(0, 0), block(1, 0, 2)], { restitution: 1 });
  pushed.grab(0);
  for (let step = 1; step <= 60; step++) {
    pushed.moveTo([step / 60]);
    pushed.step(1);
  }
  assertNear(pushed.velocities(), [1, 2], 1e-9);
  assertNear([pushed.energy().hand, pushed.energy().error], [4.5, 0], 1e-9);

  const shaken = await run(
    [{ position: [0], pinned: true }, block(0, 0), block(0.5, 0)],
    { restitution: 0.5 },
    {
      gravity: [-g],
      drivers: [{ kind: "anchor", node: 0, amplitude: 0.05, angularFrequency: 25 }],
    },
  );
  const pressed = await run(
    [block(0, 0), block(0.5, 0)],
    { restitution: 0.5 },
    {
      gravity: [-g],
      obstacles: [
        { shape: "plane", position: [0], normal: [1], press: { stroke: 0.1, period: 0.25 } },
      ],
    },
  );
  for (const sim of [shaken, pressed]) {
    const { drivers, error } = after(sim, 5).energy();
    assert.ok(drivers > 5);
    assertNear(error / drivers, 0, 0.01);
  }
});

test("discs that start inside each other are eased apart, and gain no speed", async () => {
  const sim = after(
    await run([disc([0, 0]), disc([0.05, 0]), disc([0.05, 0])], { restitution: 1 }),
    1,
  );
  assertNear(leastDistance(sim, 2), 0.2, 1e-6);
  assertNear(largest(sim.velocities()), 0, 1e-9);
  const tied = await run(
    [disc([0, 0]), disc([0.05, 0])],
    {},
    { springs: [{ from: 0, to: 1, stiffness: 1 }] },
  );
  assertNear(after(tied, 1).positions(), [0, 0, 0.05, 0], 0);
});

test("a run that is saved and reopened goes on with the same bits", async () => {
  const { nodes, walls } = gas(5, 2, 2);
  const sim = await run(
    nodes,
    { restitution: 0.7, friction: 0.2 },
    { walls, gravity: [0, -g], solver: { substeps: 3 } },
  );
  const copy = await reopened(after(sim, 1).toScene());
  assert.deepEqual(motion(after(copy, 1)), motion(after(sim, 1)));
});

test("more contacts than there is memory for are refused, and nothing changes", async () => {
  const sim = await run(
    Array.from({ length: 300 }, (_, i) => disc([i / 1e4, 0], [1, 0])),
    {},
  );
  const before = motion(sim);
  assert.throws(() => sim.step(1), { code: "too-large", message: /more parts touch/ });
  assert.deepEqual(motion(sim), before);
});

test("settle() refuses an equilibrium in which parts overlap", async () => {
  const rest = { gravity: [0, -g], walls: { min: [-1, 0], max: [1, 3] } };
  const apart = await run([disc([0, 1]), disc([0.5, 2])], {}, rest);
  apart.settle();
  assertNear(apart.positions(), [0, 0.1, 0.5, 0.1], 1e-9);
  const stacked = await run([disc([0, 1]), disc([0, 2])], {}, rest);
  assert.throws(() => stacked.settle(), { code: "unsupported" });
});
