// A node against several surfaces at once, under every method.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, createSimulation, implicitMethods, methods, motion } from "./support.mjs";

const g = 9.81;
const plane = (normal, rest) => ({
  shape: "plane",
  position: normal.map(() => 0),
  normal,
  ...rest,
});
const sphere = (position, radius, rest) => ({ shape: "sphere", position, radius, ...rest });

const solvers = [
  ...methods.map((method) => ({ method })),
  ...implicitMethods.flatMap((method) =>
    ["midpoint", "tr-bdf2"].map((scheme) => ({ method, scheme })),
  ),
];

for (const choice of solvers) {
  const name = Object.values(choice).join(" with ");
  // These follow a free fall exactly, so nothing but contact could leave an error.
  const exact = ["leapfrog", "rk4"].includes(choice.method);
  const implicit = implicitMethods.includes(choice.method);
  const start = (nodes, { substeps = 20, ...rest }) => {
    const dimensions = nodes[0].position.length;
    const gravity = [0, -g, 0].slice(0, dimensions);
    return createSimulation({
      version: 1,
      dimensions,
      gravity,
      nodes,
      solver: { ...choice, substeps },
      ...rest,
    });
  };
  const floors = [{ obstacles: [plane([0, 1])] }, { walls: { min: [-9, 0], max: [9, 9] } }];

  test(`${name}: what rests on a floor loses nothing to drag or dampers`, async () => {
    for (const floor of floors) {
      const lone = await start([{ position: [0, 0] }], { ...floor, airDrag: 1, substeps: 1 });
      lone.step(3600);
      assert.deepEqual([...motion(lone), lone.energy().dissipated], [0, 0, 0, 0, 0]);

      const springs = [{ from: 0, to: 1, stiffness: 100, restLength: 1, damping: 10 }];
      const stack = await start([{ position: [0, 0] }, { position: [0, 1] }], {
        ...floor,
        springs,
        substeps: 2,
      });
      stack.step(600);
      assertNear(motion(stack), [0, 0, 0, 1 - g / 100, 0, 0, 0, 0], 1e-9);
    }
  });

  test(`${name}: dropped into a narrow wedge, a node rests and has lost its fall`, async () => {
    for (const [x, restitution, friction] of [
      [0, 0, 0],
      [0.1, 0, 0],
      [0.1, 0.5, 0],
      [0.1, 0, 0.1],
    ]) {
      const obstacles = [0.985, -0.985].map((side) =>
        plane([side, 0.174], { restitution, friction }),
      );
      const sim = await start([{ position: [x, 1] }], { obstacles });
      sim.step(240);
      const { dissipated } = sim.energy();
      assertNear(motion(sim), [0, 0, 0, 0], 1e-12);
      assertNear(dissipated, g, exact ? 1e-9 : 0.1);
      sim.step(60);
      assertNear(sim.energy().dissipated, dissipated, 1e-12);
    }
  });

  test(`${name}: sliding down a slope into a wall, a node bounces back up it or stops`, async () => {
    for (const restitution of [0, 0.5, 1]) {
      const walls = { min: [0, -9], max: [9, 9], restitution };
      const sim = await start([{ position: [1, 1] }], { walls, obstacles: [plane([-1, 1])] });
      // It arrives at √(4/g) seconds, and climbs for e times as long.
      sim.step(Math.round(60 * Math.sqrt(4 / g) * (1 + restitution)) + 1);
      assertNear(sim.positions(), [restitution ** 2, restitution ** 2], 0.01);
      assertNear(sim.energy().dissipated, g * (1 - restitution ** 2), exact ? 1e-9 : 0.1);
      assertNear(sim.energy().error, 0, exact ? 1e-9 : 0.1);
    }
  });

  test(`${name}: no speed takes a node through a sphere`, async () => {
    for (const speed of [10, 300, 1e6]) {
      for (let run = 0; run < 20; run++) {
        const restitution = (run % 3) / 2;
        const sim = await start([{ position: [-1 - run / 120, 0], velocity: [speed, 0] }], {
          gravity: [0, 0],
          obstacles: [sphere([0, 0], 0.1, { restitution })],
          substeps: 1,
        });
        sim.step(12);
        assert.ok(sim.positions()[0] <= -0.1 + 1e-12);
        assertNear(sim.velocities(), [-restitution * speed, 0], 1e-9 * speed);
        assertNear(sim.energy().error, 0, 1e-9 * speed ** 2);
      }
    }
  });

  test(`${name}: a fast ball glances off a sphere at the angle of reflection`, async () => {
    const sim = await start([{ position: [-1, 0.15, 0], velocity: [200, 0, 0], radius: 0.2 }], {
      gravity: [0, 0, 0],
      obstacles: [sphere([0, 0, 0], 0.1, { restitution: 1 })],
      substeps: 1,
    });
    sim.step(2);
    assertNear(sim.velocities(), [-100, 100 * Math.sqrt(3), 0], 1e-9);
  });

  test(`${name}: in 1D a block meets an obstacle with its near edge`, async () => {
    for (const [obstacle, velocity, stop] of [
      [{ ...plane([-1]), position: [4] }, 2, 3],
      [sphere([4.5], 0.5), 2, 3],
      [plane([1]), -2, 0],
      [sphere([-1], 1), -2, 0],
    ]) {
      const sim = await start([{ position: [1], velocity: [velocity], width: 1 }], {
        obstacles: [obstacle],
      });
      sim.step(120);
      assertNear([...motion(sim), sim.energy().dissipated], [stop, 0, 2], 1e-9);
    }
  });

  test(`${name}: friction takes the same off each swing of an oscillator`, async () => {
    for (const floor of [
      { obstacles: [plane([0, 1], { friction: 0.1 })] },
      { walls: { min: [-9, 0], max: [9, 9], friction: 0.1 } },
    ]) {
      const springs = [{ from: 0, to: 1, stiffness: 100, restLength: 1 }];
      const nodes = [{ position: [-1, 0], pinned: true }, { position: [0.2, 0] }];
      // Both kinds of Euler's method but the symplectic one change the swing by themselves.
      const substeps = implicit || choice.method === "euler" ? 400 : "auto";
      const sim = await start(nodes, { ...floor, springs, substeps });
      sim.step(Math.round((60 * 4 * Math.PI) / 10));
      assertNear(sim.positions()[2], 0.2 - (8 * 0.1 * g) / 100, 1e-3);
    }
  });

  test(`${name}: friction holds a driven block still, until the drive is too strong`, async () => {
    const push = { kind: "force", node: 0, direction: [1, 0] };
    for (const floor of [
      { obstacles: [plane([0, 1], { friction: 0.5 })] },
      { walls: { min: [-9, 0], max: [9, 9], friction: 0.5 } },
    ]) {
      const driven = (driver) => start([{ position: [0, 0] }], { ...floor, drivers: [driver] });
      for (const driver of [
        { ...push, amplitude: 4.8, waveform: "step", start: 0.1 },
        { kind: "ground", direction: [1, 0], amplitude: 4.8, angularFrequency: 3 },
      ]) {
        const sim = await driven(driver);
        sim.step(40);
        const { drivers, dissipated } = sim.energy();
        assertNear([...motion(sim), drivers, dissipated], [0, 0, 0, 0, 0, 0], 1e-14);
      }
      const sim = await driven({ ...push, amplitude: 2 + g / 2, waveform: "step", start: 0 });
      sim.step(60);
      const { drivers, dissipated } = sim.energy();
      assertNear(
        [...motion(sim), drivers, dissipated],
        [1, 0, 2, 0, 2 + g / 2, g / 2],
        exact ? 1e-9 : 0.01,
      );
    }
  });

  test(`${name}: sliding into the foot of a rough slope, a node loses no more than it had`, async () => {
    for (const offset of [0, 0.002, 0.004, 0.006]) {
      const obstacles = [plane([0, 1]), plane([-1, 1], { friction: 1.5 })];
      const sim = await start([{ position: [-0.1 - offset, 0], velocity: [5, 0] }], {
        obstacles,
        substeps: 10,
      });
      sim.step(30);
      assertNear([...motion(sim), sim.energy().dissipated], [0, 0, 0, 0, 12.5], 0.05);
    }
  });

  test(`${name}: a node slides down a groove against the friction of both sides`, async () => {
    const obstacles = [1, -1].map((side) => plane([side, 1, 0], { friction: 0.2 }));
    const sim = await start([{ position: [0, 0, 0] }], { obstacles, gravity: [0, -g, 4] });
    sim.step(60);
    assertNear(sim.velocities(), [0, 0, 4 - 0.2 * Math.SQRT2 * g], 1e-9);
  });

  test(`${name}: a ball rests a radius from each surface, and bounces by its restitution`, async () => {
    for (const floor of [
      { obstacles: [plane([0, 1], { restitution: 0.5 })] },
      { obstacles: [sphere([0, -2], 2, { restitution: 0.5 })] },
      { walls: { min: [-9, 0], max: [9, 9], restitution: 0.5 } },
    ]) {
      const sim = await start([{ position: [0, 1.25], radius: 0.25 }], floor);
      sim.step(Math.round(60 * 1.5 * Math.sqrt(2 / g)));
      assertNear(sim.positions(), [0, 0.5], 0.005);
      sim.step(120);
      // Euler's method gains enough in each hop to keep the smallest going.
      if (choice.method === "euler") continue;
      assertNear(motion(sim), [0, 0.25, 0, 0], 1e-12);
      assertNear(sim.energy().dissipated, g, exact ? 1e-9 : 0.1);
    }
  });

  test(`${name}: a held node stays outside a press, and the scene reopens there`, async () => {
    const press = { stroke: 1, period: 2 };
    const sim = await start([{ position: [0, 0.2], radius: 0.1 }], {
      obstacles: [plane([0, 1], { press })],
    });
    sim.grab(0);
    sim.step(30);
    assertNear(sim.positions(), [0, 0.6], 1e-12);
    assert.deepEqual((await createSimulation(sim.toScene())).positions(), sim.positions());
  });

  test(`${name}: a press carries a node with no loss, and throws it once it slows faster than g`, async () => {
    const gentle = await start([{ position: [0, 0] }], {
      obstacles: [plane([0, 1], { press: { stroke: 1, period: 2 }, restitution: 0.9 })],
    });
    gentle.step(30);
    assertNear(motion(gentle), [0, 0.5, 0, Math.PI / 2], exact ? 1e-5 : 0.01);
    const { drivers, dissipated } = gentle.energy();
    assertNear([drivers, dissipated], [g / 2 + Math.PI ** 2 / 8, 0], exact ? 1e-4 : 0.03);

    const brisk = await start([{ position: [0, 0] }], {
      obstacles: [plane([0, 1], { press: { stroke: 1, period: 1 } })],
    });
    brisk.step(36);
    const lift = (2 * Math.PI ** 2) / g;
    const height = (1 + 1 / lift) / 2 + (lift - 1 / lift) / 4;
    assertNear(brisk.energy().total / g, height, exact ? 1e-4 : 0.01);
  });
}

const world = (nodes, rest) => ({ version: 1, dimensions: 2, gravity: [0, -g], nodes, ...rest });
const box = { min: [0, 0], max: [4, 4] };

test("a ball that starts in a surface, or grows into one, is moved to the nearest free place", async () => {
  const obstacles = [plane([1, 1], { position: [1, 0] })];
  for (const rule of ["bounce", "mirror"]) {
    const nodes = [
      { position: [1, 0], radius: 0.5 },
      { position: [3.9, 2], radius: 0.5 },
    ];
    const controls = [{ name: "r", property: "radius", target: 0, min: 0, max: 3 }];
    const sim = await createSimulation(
      world(nodes, { walls: { ...box, rule }, obstacles, controls }),
    );
    assertNear(sim.positions(), [0.5 + Math.SQRT1_2, 0.5, 3.5, 2], 1e-12);
    sim.set("r", 1.5);
    assertNear(sim.positions().slice(0, 2), [3 / Math.SQRT2 - 0.5, 1.5], 1e-12);
    assertNear([sim.energy().edits, sim.energy().error], [g, 0], 1e-12);
    assert.throws(() => sim.set("r", 2), { code: "invalid-value" });
    sim.step(30);
    assert.ok(sim.positions()[3] >= 0.5);
  }
  await assert.rejects(
    createSimulation(world([{ position: [-0.1, 1], radius: 0.5 }], { walls: box })),
    /must start between/,
  );
});

test("the hand and settle() keep a ball its radius from the surfaces", async () => {
  const obstacles = [sphere([1, 0], 1), sphere([3, 0], 1)];
  const sim = await createSimulation(
    world([{ position: [2, 3], radius: 0.25 }], { walls: box, obstacles }),
  );
  sim.grab(0);
  sim.moveTo([9, 9]);
  assertNear(sim.positions(), [3.75, 3.75], 0);
  sim.moveTo([1.6, 0.8]);
  assertNear(sim.positions(), [1.75, 1], 1e-12);
  sim.release();
  sim.settle();
  assertNear(sim.positions(), [2, 0.75], 1e-9);
  assert.deepEqual((await createSimulation(sim.toScene())).positions(), sim.positions());
});

for (const method of ["leapfrog", "rk4"]) {
  const solver = { method };
  const pendulum = (rest) =>
    world(
      [
        { position: [0, 0], pinned: true },
        { position: [1, 0], radius: 0.1 },
      ],
      {
        springs: [{ from: 0, to: 1, rigid: true }],
        solver,
        ...rest,
      },
    );

  test(`${method}: a bob meets an obstacle by its restitution`, async () => {
    for (const restitution of [1, 0.5, 0]) {
      // It touches each at the bottom of its swing.
      for (const obstacle of [
        plane([1, 0.5], { position: [-0.1 * Math.hypot(1, 0.5), -1], restitution }),
        sphere([-0.12, -1.16], 0.1, { restitution }),
      ]) {
        const sim = await createSimulation(pendulum({ obstacles: [obstacle] }));
        sim.step(50);
        const { total, dissipated } = sim.energy();
        assertNear(
          [total, dissipated],
          [-1, 1].map((sign) => sign * g * (1 - restitution ** 2)),
          2e-3,
        );
      }
    }
  });

  test(`${method}: a bead on a guide bounces back along it, at any speed`, async () => {
    for (const speed of [3, 1000]) {
      const bead = { position: [-1, 0.05], velocity: [speed, 0], guide: [1, 0] };
      const obstacles = [sphere([0, 0], 0.1, { restitution: 0.5 })];
      const sim = await createSimulation(world([bead], { obstacles, solver }));
      sim.step(30);
      assertNear([...sim.velocities(), sim.energy().error / speed ** 2], [-speed / 2, 0, 0], 1e-9);
    }
  });

  test(`${method}: a rod slides down a smooth sphere, and wedges between two planes`, async () => {
    const springs = [{ from: 0, to: 1, rigid: true }];
    const ends = [{ position: [0, 1] }, { position: [0.28, 0.96] }];
    const sliding = await createSimulation(
      world(ends, { springs, obstacles: [sphere([0, 0], 1)], solver }),
    );
    sliding.step(30);
    const [x, y] = sliding.positions();
    assertNear(Math.hypot(x, y), 1, 1e-12);
    assert.ok(x > 0.15);
    assertNear([sliding.energy().dissipated, sliding.energy().error], [0, 0], 1e-4);

    const obstacles = [0.985, -0.985].map((side) => plane([side, 0.174]));
    const level = [{ position: [-0.1, 1] }, { position: [0.1, 1] }];
    const wedged = await createSimulation(world(level, { springs, obstacles, solver }));
    wedged.step(60);
    const height = 0.0985 / 0.174;
    assertNear(motion(wedged), [-0.1, height, 0.1, height, 0, 0, 0, 0], 1e-9);
    assertNear(wedged.energy().dissipated, 2 * g * (1 - height), 2e-3);
  });
}

test("in a crowd, where nodes that slide are not flown, each moves as it does alone", async () => {
  for (const [node, rest] of [
    [
      { position: [0.1, 0, 1.2], velocity: [0.5, 1, 0], radius: 0.1 },
      { obstacles: [sphere([0, 0, 0], 1, { friction: 0.2 })] },
    ],
    [
      { position: [0, 0, 1], velocity: [3, 1, 0], radius: 0.3 },
      { walls: { min: [-2, -2, 0], max: [2, 2, 2], restitution: 0.3, friction: 0.1 } },
    ],
    [
      { position: [1, 0, 1.1], velocity: [0, 2, 0] },
      { obstacles: [1, -1].map((side) => plane([side, 0, 1], { friction: 0.2 })) },
    ],
  ]) {
    const run = async (count) => {
      const sim = await createSimulation(
        world(Array(count).fill(node), {
          dimensions: 3,
          gravity: [0, 0, -g],

          solver: { substeps: 16 },
          ...rest,
        }),
      );
      sim.step(90);
      const { dissipated, error } = sim.energy();
      assertNear(error / count, 0, 1e-4);
      return [...sim.positions().slice(-3), dissipated / count];
    };
    assertNear(await run(65), await run(1), 1e-3);
  }
});

test("among random surfaces no ball gets inside one, energy is accounted for, and a run resumes", async () => {
  let seed = 7;
  const random = (low = 0, high = 1) => {
    seed = (seed * 48271) % 2147483647;
    return low + ((high - low) * seed) / 2147483647;
  };
  const sometimes = (value) => (random() < 0.5 ? value : 0);
  const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
  for (let run = 0; run < Number(process.env.RUNS ?? 3 * solvers.length); run++) {
    const dimensions = 2 + (Math.floor(run / solvers.length) % 2);
    const vector = (low, high) => Array.from({ length: dimensions }, () => random(low, high));
    const material = () => ({ friction: sometimes(random()), restitution: sometimes(random()) });
    const obstacles = [0, 1, 2].flatMap(() => [
      plane(vector(-1, 1).with(1, random(0.2, 1)), {
        position: vector(0, 0).with(1, -1),
        ...material(),
      }),
      sphere(vector(-0.7, 0.7).with(1, random(-1, 0)), random(0.05, 0.4), material()),
    ]);
    const nodes = Array.from({ length: run % 13 === 2 ? 70 : 4 }, () => ({
      position: vector(-0.2, 0.2).with(1, 1),
      velocity: vector(-5, 5),
      radius: sometimes(random(0, 0.1)),
    }));
    const walls = { min: vector(-1, -1), max: vector(1.5, 1.5), ...material() };
    const solver = { ...solvers[run % solvers.length], substeps: 10 };
    const gravity = vector(0, 0).with(1, -g);
    const sim = await createSimulation({
      version: 1,
      dimensions,
      gravity,
      nodes,
      walls,
      obstacles,
      solver,
    });
    const what = `run ${run}, ${Object.values(solver)}`;
    for (let step = 0; step < 120; step++) {
      sim.step();
      const positions = sim.positions();
      for (const [i, { radius }] of nodes.entries()) {
        const point = [...positions.slice(i * dimensions, (i + 1) * dimensions)];
        const gaps = obstacles.map(({ position, normal, radius: size }) => {
          const offset = point.map((value, axis) => value - position[axis]);
          return normal
            ? dot(offset, normal) / Math.hypot(...normal)
            : Math.hypot(...offset) - size;
        });
        const least = Math.min(...gaps, ...point.flatMap((value) => [value + 1, 1.5 - value]));
        assert.ok(least >= radius - 1e-12, `${what}: ${radius - least} m inside`);
      }
    }
    const tolerance = ["leapfrog", "rk4"].includes(solver.method) ? 1e-3 : 0.5;
    assertNear(sim.energy().error / nodes.length, 0, tolerance, what);
    const copy = await createSimulation(sim.toScene());
    for (const each of [sim, copy]) each.step(10);
    assert.deepEqual(motion(copy), motion(sim), what);
  }
});
