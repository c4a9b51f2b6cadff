import assert from "node:assert/strict";
import { test } from "node:test";
import {
  chain,
  g,
  pendulum,
  pendulumPeriod,
  periodOf,
  pin,
  rod,
  scene,
  worstOf,
} from "./linkages.mjs";
import { assertNear, createSimulation, largest, methods, motion, reopened } from "./support.mjs";

const jointed = ["leapfrog", "rk4"];

function lengthError(sim, { springs }) {
  return largest(springs.map(({ rigid }, i) => (rigid ? sim.read(`${i}.stretch`) : 0)));
}

const error = (sim) => () => sim.energy().error;

/** Three equal cranks under one bar, of which any one is redundant. */
const parallelogram = (rest) =>
  scene(
    [0, 1, 2]
      .flatMap((x) => [pin(`p${x}`, x, 0), { id: `n${x}`, position: [x + 0.6, -0.8] }])
      .concat({ id: "brace", position: [1.6, -1.5] }),
    [
      ...[0, 1, 2].flatMap((x) => [rod(`p${x}`, `n${x}`), rod(`n${x}`, "brace")]),
      rod("n0", "n1"),
      rod("n1", "n2"),
    ],
    rest,
  );

for (const method of jointed) {
  const solver = { method };

  test(`${method}: a pendulum has the elliptic period, its length and its tension`, async () => {
    for (const degrees of [5, 90, 170]) {
      const sim = await createSimulation(pendulum(degrees, { solver }));
      const period = periodOf(
        sim,
        () => sim.read("arm.angle"),
        4,
        () => {
          const [, , x, y] = sim.positions();
          const [, , vx, vy] = sim.velocities();
          assertNear(Math.hypot(x, y), 1, 1e-12, "length");
          assertNear(sim.read("arm.force"), 2 * (-g * y + vx * vx + vy * vy), 1e-8, "tension");
        },
      );
      assertNear(period / pendulumPeriod(degrees), 1, 1e-4, `period from ${degrees}°`);
    }
  });

  test(`${method}: a double pendulum keeps its energy for 100 s`, async () => {
    const sim = await createSimulation(chain(2, { solver }));
    assertNear(
      worstOf(sim, 6000, () => sim.energy().total),
      0,
      1e-3 * 3 * g,
    );
  });

  test(`${method}: a conical pendulum circles at a steady height`, async () => {
    const speed = Math.sqrt((g * 0.36) / 0.8);
    const nodes = [
      pin("pivot", 0, 0, 0),
      { id: "bob", position: [0.6, -0.8, 0], velocity: [0, 0, speed] },
    ];
    const sim = await createSimulation(scene(nodes, [rod(0, 1)], { solver }));
    assertNear(
      worstOf(sim, 300, () => sim.read("bob.y") + 0.8),
      0,
      1e-5,
    );
    assertNear(sim.read("0.force"), g / 0.8, 1e-4);
  });

  test(`${method}: in 1D a rod makes two blocks one`, async () => {
    const nodes = [pin("wall", 0), { position: [1.5], width: 0.2 }, { position: [2], mass: 3 }];
    const springs = [{ from: 0, to: 1, stiffness: 4, restLength: 1 }, rod(1, 2)];
    const sim = await createSimulation(scene(nodes, springs, { solver }));
    sim.step(120);
    assertNear(
      sim.positions().slice(1),
      [1, 1.5].map((x) => x + 0.5 * Math.cos(2)),
      2e-4,
    );
    assertNear(sim.read("1.force"), 0.75 * sim.read("0.force"), 1e-9);
  });

  test(`${method}: redundant rods in a closed loop swing as one pendulum`, async () => {
    const source = parallelogram({ solver });
    const sim = await createSimulation(source);
    assert.equal(sim.modes().shapes.length, 1);
    const period = periodOf(
      sim,
      () => sim.read("n0.x"),
      3,
      () => assertNear(lengthError(sim, source), 0, 1e-9),
    );
    assertNear(period / pendulumPeriod((Math.asin(0.6) * 180) / Math.PI), 1, 1e-4);
  });

  test(`${method}: a shaken pivot holds a pendulum upside down, and its work is booked`, async () => {
    const drivers = [
      { kind: "anchor", node: "pivot", direction: [0, 1], amplitude: 0.1, angularFrequency: 80 },
    ];
    const sim = await createSimulation(pendulum(170, { solver, drivers, airDrag: 0.2 }));
    assertNear(
      worstOf(sim, 300, () => sim.read("bob.x")),
      0,
      0.4,
    );
    assertNear(sim.read("arm.length"), 1, 1e-11);
    assertNear(sim.energy().error, 0, 0.01);
  });

  test(`${method}: a small force on the bob gives the linear resonance`, async () => {
    const drivers = [
      { kind: "force", node: "bob", direction: [1, 0], amplitude: 0.01, angularFrequency: 3 },
    ];
    const sim = await createSimulation(pendulum(0, { solver, drivers, airDrag: 2 }));
    sim.step(1800);
    const amplitude = Math.hypot(sim.read("bob.x"), sim.read("bob.vx") / 3);
    assertNear(amplitude / (0.01 / Math.hypot(2 * (g - 9), 2 * 3)), 1, 5e-4);
    assertNear(sim.energy().error / sim.energy().drivers, 0, 1e-3);
  });

  test(`${method}: a saved run goes on bit for bit`, async () => {
    const drivers = [
      { kind: "anchor", node: 0, direction: [1, 0], amplitude: 0.1, angularFrequency: 5 },
    ];
    const walls = { min: [-4, -2], max: [4, 4], restitution: 0.7, friction: 0.3 };
    for (const source of [
      chain(3, { solver }),
      chain(3, { solver, drivers, walls }),
      parallelogram({ solver }),
    ]) {
      const sim = await createSimulation(source);
      for (const steps of [0, 47, 90]) {
        sim.step(steps);
        const copy = await reopened(sim.toScene());
        for (const each of [sim, copy]) each.step(60);
        assert.deepEqual(motion(copy), motion(sim));
      }
    }
  });

  test(`${method}: a bob bounces off a wall by its restitution`, async () => {
    for (const restitution of [1, 0.5, 0]) {
      const walls = { min: [-0.5, -2], max: [2, 2], restitution };
      const sim = await createSimulation(pendulum(90, { solver, walls }));
      assertNear(
        worstOf(sim, 70, () => Math.min(sim.read("bob.x"), 0)),
        0.25,
        0.25,
      );
      const { dissipated, error } = sim.energy();
      assertNear(dissipated, (1 - restitution ** 2) * 2 * g * Math.sqrt(0.75), 0.01);
      assertNear(error, 0, 1e-3);
    }
  });
}

test("rk4 stays fourth order and leapfrog second", async () => {
  const at = async (method, substeps) => {
    const drivers = [
      { kind: "anchor", node: 0, direction: [1, 0], amplitude: 0.1, angularFrequency: 5 },
    ];
    const sim = await createSimulation(
      chain(2, { drivers, airDrag: 0.3, solver: { method, substeps } }),
    );
    sim.step(60);
    return sim.positions();
  };
  const exact = await at("rk4", 128);
  for (const [method, order] of [
    ["leapfrog", 2],
    ["rk4", 4],
  ]) {
    const miss = async (substeps) =>
      largest((await at(method, substeps)).map((x, i) => x - exact[i]));
    const ratio = (await miss(8)) / (await miss(16));
    assertNear(Math.log2(ratio), order, 0.3, method);
  }
});

test("a chain falls on a rough floor and comes to rest", async () => {
  const source = chain(
    12,
    { walls: { min: [-3, -0.5], max: [3, 1], restitution: 0, friction: 0.5 }, airDrag: 3 },
    0.1,
  );
  const sim = await createSimulation(source);
  worstOf(sim, 240, () => assertNear(lengthError(sim, source), 0, 1e-9) ?? 0);
  assertNear(sim.read("12.y"), -0.5, 1e-9);
  assertNear(sim.energy().error / sim.energy().dissipated, 0, 0.005);
  assertNear(sim.energy().kinetic, 0, 0.01);
});

test("coupled pendulums have two modes, with their damping", async () => {
  const nodes = [
    pin("a", 0, 0),
    pin("b", 1, 0),
    { position: [0, -2], mass: 3 },
    { position: [1, -2], mass: 3 },
  ];
  const sim = await createSimulation(
    scene(nodes, [rod(0, 2), rod(1, 3), { from: 2, to: 3, stiffness: 5 }]),
  );
  const { angularFrequencies, shapes } = sim.modes();
  assertNear(angularFrequencies, [Math.sqrt(g / 2), Math.sqrt(g / 2 + 10 / 3)], 1e-9);
  assertNear(
    shapes[0],
    [1, 0, 1, 0].map((x) => x / Math.sqrt(6)),
    1e-9,
  );
  assertNear(
    shapes[1],
    [1, 0, -1, 0].map((x) => x / Math.sqrt(6)),
    1e-9,
  );
});

test("a double pendulum settles, and has the textbook's modes; an upturned one is unstable", async () => {
  const sim = await createSimulation(chain(2));
  sim.settle();
  assertNear(sim.positions(), [0, 0, 0, -1, 0, -2], 1e-8);
  assertNear(
    sim.modes().angularFrequencies,
    [-1, 1].map((sign) => Math.sqrt(g * (2 + sign * Math.SQRT2))),
    1e-7,
  );
  assertNear(
    (await createSimulation(pendulum(180))).modes().angularFrequencies,
    [-Math.sqrt(g)],
    1e-9,
  );
});

test("a straight chain that is too long for its pins hangs as a catenary", async () => {
  const source = chain(20, {}, 0.1);
  source.nodes[20].pinned = true;
  for (const spring of source.springs) spring.restLength = 0.13;
  const sim = await createSimulation(source);
  assertNear(lengthError(sim, source), 0, 1e-10);
  sim.settle();
  const pulls = source.springs.map(
    (_, i) => sim.read(`${i}.force`) * Math.sin(sim.read(`${i}.angle`)),
  );
  assertNear(
    pulls,
    pulls.map(() => pulls[0]),
    1e-5,
    "the level part of the tension",
  );
  assertNear(sim.read("0.force") * Math.cos(sim.read("0.angle")), 9.5 * g, 1e-5);
  assertNear(
    worstOf(sim, 20, () => largest(sim.velocities())),
    0,
    1e-6,
  );
});

test("two rods in one place share the load, and a rounded brace is harmless", async () => {
  const source = pendulum(0);
  source.springs.push(rod(0, 1));
  const sim = await createSimulation(source);
  assertNear([sim.read("0.force"), sim.read("1.force")], [g, g], 1e-4);

  const corners = [
    pin("o", 0, 0),
    { position: [1, 0] },
    { position: [1, 1] },
    { position: [0, 1] },
  ];
  const sides = [0, 1, 2, 3].map((i) => rod(i, (i + 1) % 4));
  const square = await createSimulation(
    scene(corners, [...sides, rod(0, 2), rod(1, 3, { restLength: Number(Math.SQRT2.toFixed(6)) })]),
  );
  assertNear(worstOf(square, 300, error(square)), 0, 2e-3);
});

test("an impossible rod is refused by name, in a scene and from a slider", async () => {
  const nodes = [pin("a", 0, 0), pin("b", 2, 0), { position: [1, -1] }];
  const springs = (restLength) => [rod(0, 2), rod(2, 1, { id: "stay", restLength })];
  await assert.rejects(createSimulation(scene(nodes, springs(0.2))), {
    code: "invalid-scene",
    path: "springs[1]",
    message: /stay.*restLength/,
  });
  const controls = [{ name: "L", property: "restLength", target: "stay" }];
  const sim = await createSimulation(scene(nodes, springs(1), { controls }));
  const before = motion(sim);
  assert.throws(() => sim.set("L", 9), {
    code: "invalid-value",
    message: /cannot have its restLength/,
  });
  assert.deepEqual([sim.get("L"), motion(sim)], [1, before]);
  await assert.rejects(createSimulation(scene(nodes, [rod(0, 2, { slack: true })])), {
    code: "unsupported",
    path: "springs[0]",
  });
  await assert.rejects(
    createSimulation(scene(nodes, [{ from: 0, to: 2 }])),
    /springs\[0\] needs the field "stiffness"/,
  );
});

test("a driver that pulls a rod beyond its reach stops the run and says so", async () => {
  const drivers = [
    { kind: "anchor", node: "b", direction: [1, 0], amplitude: 2, angularFrequency: 1 },
  ];
  const sim = await createSimulation(
    scene([pin("a", 0, 0), pin("b", 2, 0), { position: [1, -1] }], [rod(0, 2), rod(2, 1)], {
      drivers,
    }),
  );
  assert.throws(() => sim.step(120), { code: "diverged", message: /rigid spring/ });
});

test("the other methods are refused, at the start and later", async () => {
  const sim = await createSimulation(pendulum(30));
  for (const method of methods.filter((each) => !jointed.includes(each))) {
    await assert.rejects(createSimulation(pendulum(30, { solver: { method } })), {
      code: "unsupported",
    });
    assert.throws(() => sim.set("method", method), { code: "unsupported" });
  }
  assert.equal(sim.get("method"), "leapfrog");
});

test("sliders lengthen a pendulum, make it a coil and let it go, all in the account", async () => {
  const controls = ["restLength", "rigid", "stiffness", "enabled"].map((property) => ({
    name: property,
    property,
    target: "arm",
  }));
  const sim = await createSimulation(pendulum(60, { controls }));
  sim.step(20);
  const [angle, velocities] = [sim.read("arm.angle"), sim.velocities()];
  sim.set("restLength", 2.5);
  assertNear(
    [sim.read("arm.length"), sim.read("arm.angle"), ...sim.velocities()],
    [2.5, angle, ...velocities],
    1e-11,
  );
  for (const [name, value] of [
    ["stiffness", 80],
    ["rigid", false],
    ["rigid", true],
    ["enabled", false],
    ["enabled", true],
  ]) {
    sim.set(name, value);
    assertNear(worstOf(sim, 25, error(sim)), 0, 0.01, name);
  }
  assertNear(sim.read("arm.length"), 2.5, 1e-11);
  sim.reset();
  assertNear([sim.read("arm.length"), sim.read("arm.angle")], [2.5, Math.PI / 3], 1e-11);
});

test("the hand takes a mass only where its rods reach, and holds it there", async () => {
  const source = chain(2);
  const sim = await createSimulation(source);
  sim.grab(2);
  for (const [to, reached, within] of [
    [[1, -0.5], [1, -0.5], 1e-9],
    [[-3, -4], [-1.2, -1.6], 0.02],
    [[0.2, 1], [0.2, 1], 1e-9],
  ]) {
    sim.moveTo(to);
    sim.step(30);
    assertNear(sim.positions().slice(4), reached, within);
    assertNear(lengthError(sim, source), 0, 1e-10);
  }
  sim.release([3, 3]);
  assertNear(worstOf(sim, 60, error(sim)), 0, 0.01);
});

test("a rod gets no stiffness slider", async () => {
  const source = pendulum(30);
  source.springs.push({ from: 0, to: 1, stiffness: 7 });
  const sim = await createSimulation(source);
  assert.equal(sim.get("k"), 7);
  assert.equal(sim.toScene().controls.filter(({ property }) => property === "stiffness").length, 1);
});
