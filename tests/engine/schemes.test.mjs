// The implicit schemes of second order, against closed forms and fine runs of RK4.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startExperiment } from "./parts.mjs";
import { assertNear, createSimulation, implicitMethods, oscillator } from "./support.mjs";

const schemes = ["midpoint", "tr-bdf2"];
const gravity = [0, -9.81];
const floor = { shape: "plane", position: [0, 0], normal: [0, 1] };

const times = ([a, b], [c, d]) => [a * c - b * d, a * d + b * c];
const over = (top, [c, d]) => times(top, [c, -d]).map((part) => part / (c * c + d * d));
const onePlus = (factor, [a, b]) => [1 + factor * a, factor * b];
const gamma = 2 - Math.SQRT2;

/** What one step multiplies e^(λt) by, for z = λh. */
const amplification = {
  midpoint: (z) => over(onePlus(0.5, z), onePlus(-0.5, z)),
  "tr-bdf2": (z) =>
    over(onePlus(1 - gamma, z), times(onePlus(-gamma / 2, z), onePlus(-gamma / 2, z))),
};

/** Positions and then velocities. */
function motion(experiment) {
  const { nodes } = experiment.toScene("now");
  const still = nodes[0].position.map(() => 0);
  return [
    ...nodes.flatMap((node) => node.position),
    ...nodes.flatMap((node) => node.velocity ?? still),
  ];
}

async function run(scene, solver, seconds, during) {
  const experiment = await startExperiment({ ...scene, solver: { iterations: 200, ...solver } });
  const { lab } = experiment;
  for (let step = Math.round(seconds / lab.get("timeStep")); step > 0; step--) {
    during?.(lab);
    lab.step(1);
  }
  const result = { motion: motion(experiment), energy: lab.energy() };
  experiment.dispose();
  return result;
}

const swing = (rest, spring) => ({
  version: 1,
  dimensions: 3,
  gravity: [0, -9.81, 0],
  nodes: [
    { position: [0, 0, 0], pinned: true },
    { position: [1, 0, 0], velocity: [0, 1, 2] },
    { position: [1, -0.2, 1], velocity: [-1, 0, 0], mass: 0.5 },
  ],
  springs: [
    [0, 1],
    [1, 2],
    [2, 0],
  ].map(([from, to]) => ({ from, to, stiffness: 30, restLength: 0.8, ...spring })),
  ...rest,
});
const driver = (kind, node) => ({
  drivers: [{ kind, node, direction: [0.6, 0.8, 0], amplitude: 0.4, angularFrequency: 5 }],
});

/** Each has a smooth motion, and the part of the account that it works. */
const smooth = {
  "nonlinear springs": [swing({}, { cubic: 20 }), "total"],
  "dampers and drag": [swing({ airDrag: 0.3 }, { damping: 3 }), "dissipated"],
  "quadratic drag": [swing({ quadraticDrag: 0.3 }), "dissipated"],
  wind: [swing({ faces: [[0, 1, 2]], wind: { velocity: [1, 4, 0], drag: 0.6 } }), "wind"],
  "a force": [swing(driver("force", 1)), "drivers"],
  "an anchor": [swing({ airDrag: 0.1, ...driver("anchor", 0) }, { damping: 1 }), "drivers"],
  "the ground": [swing(driver("ground")), "drivers"],
  "the hand": [
    swing({ airDrag: 0.1 }, { damping: 1 }),
    "hand",
    (lab) => {
      if (lab.time() === 0) lab.grab(2);
      lab.carryTo([1.02 + lab.time(), -0.2, 1]);
    },
  ],
};

for (const scheme of schemes) {
  test(`${scheme} amplifies an oscillator as its closed form says, under each solver`, async () => {
    for (const method of implicitMethods)
      for (const [timeStep, damping] of [0.1, 1, 7, 300].flatMap((h) => [
        [h, 0],
        [h, 0.6],
      ])) {
        // The stretch is Re(c·e^(λt)), which starts at rest at 0.5.
        const rate = [-damping / 2, Math.sqrt(1 - damping ** 2 / 4)];
        let part = [0.5, (0.5 * rate[0]) / rate[1]];
        for (let step = 0; step < 5; step++)
          part = times(part, amplification[scheme](rate.map((each) => each * timeStep)));
        const scene = oscillator({ dimensions: 1, damping });
        const { motion } = await run(scene, { method, scheme, timeStep }, 5 * timeStep);
        assertNear(motion, [0, 1 + part[0], 0, times(part, rate)[0]], 1e-10, `h = ${timeStep}`);
      }
  });

  for (const [name, [scene, entry, during]] of Object.entries(smooth))
    test(`${scheme} is second order with ${name}, and so is its account`, async () => {
      const exact = await run(scene, { method: "rk4", timeStep: 0.02, substeps: 50 }, 1, during);
      for (const method of implicitMethods) {
        const misses = [];
        for (const substeps of [4, 8]) {
          const got = await run(scene, { method, scheme, timeStep: 0.02, substeps }, 1, during);
          misses.push([
            Math.hypot(...got.motion.map((value, i) => value - exact.motion[i])),
            Math.abs(got.energy[entry] - exact.energy[entry]) + Math.abs(got.energy.error),
          ]);
        }
        const [order, accountOrder] = [0, 1].map((i) => Math.log2(misses[0][i] / misses[1][i]));
        assertNear(order, 2, 0.1, `${method}'s order`);
        assert.ok(accountOrder > 1.8, `${method}'s account is of order ${accountOrder}`);
        assert.ok(misses[1][1] < 0.01, `${method}'s account is out by ${misses[1][1]} J`);
      }
    });

  test(`under ${scheme}, a force bends a spring that is too stiff for the step by F/k`, async () => {
    const scene = oscillator({
      stiffness: 1e6,
      drivers: [{ kind: "force", node: "bob", direction: [1], amplitude: 50, angularFrequency: 1 }],
    });
    scene.nodes[1].position = [1];
    const { motion } = await run(scene, { method: "newton", scheme, timeStep: 0.02 }, 1);
    assertNear(motion[1] - 1, 5e-5 * Math.sin(1), 1e-7);
  });

  for (const method of implicitMethods) {
    const solver = { method, scheme };
    const ball = (node, rest) => ({ version: 1, dimensions: 2, gravity, nodes: [node], ...rest });

    test(`${scheme} and ${method} land, bounce and slide as the textbook says`, async () => {
      const dropped = await run(ball({ position: [0, 1] }, { obstacles: [floor] }), solver, 2);
      assertNear(dropped.motion, [0, 0, 0, 0], 1e-12);
      assertNear(dropped.energy.dissipated, 9.81, 1e-9);

      for (const restitution of [1, 0.5]) {
        const obstacles = [{ ...floor, restitution }];
        const { energy } = await run(ball({ position: [0, 1] }, { obstacles }), solver, 0.7);
        assertNear([energy.total, energy.error], [9.81 * restitution ** 2, 0], 1e-9);
      }

      const obstacles = [-1, 1].map((side) => ({ ...floor, normal: [0.985 * side, 0.174] }));
      const wedged = await run(ball({ position: [0.05, 1] }, { obstacles }), solver, 2);
      assertNear(wedged.motion, [0, 0, 0, 0], 1e-9);
      assertNear(wedged.energy.dissipated, 9.81, 0.02);

      const rough = { obstacles: [{ ...floor, friction: 0.3 }] };
      const slid = await run(ball({ position: [0, 0], velocity: [3, 0] }, rough), solver, 2);
      assertNear(slid.motion, [9 / (2 * 0.3 * 9.81), 0, 0, 0], 5e-4);
      assertNear(slid.energy.dissipated, 4.5, 1e-3);

      // Each half swing loses 2μmg/k.
      const rubbed = oscillator({ dimensions: 2, stiffness: 100, gravity });
      rubbed.nodes[1].position = [1.2, 0];
      rubbed.obstacles = [{ ...floor, friction: 0.1 }];
      const turned = await run(rubbed, { ...solver, timeStep: Math.PI / 200 }, 0.4 * Math.PI);
      assertNear(turned.motion[2], 1.2 - 8 * 0.00981, 1e-3);
      assertNear(turned.energy.error, 0, 2e-3);
    });

    test(`${scheme} and ${method} follow a sphere and a press, and book the press's work`, async () => {
      const sphere = { obstacles: [{ shape: "sphere", position: [0, 0], radius: 1 }] };
      const slid = await run(ball({ position: [0, 1], velocity: [0.5, 0] }, sphere), solver, 0.5);
      assertNear(Math.hypot(...slid.motion.slice(0, 2)), 1, 1e-9);
      assertNear([slid.energy.dissipated, slid.energy.error], [0, 0], 2e-3);

      const press = { obstacles: [{ ...floor, press: { stroke: 0.5, period: 4 } }] };
      const lifted = await run(ball({ position: [0, 0] }, press), solver, 2);
      assertNear(lifted.motion[1], 0.5, 1e-9);
      assertNear(lifted.energy.drivers, 0.5 * 9.81, 5e-3);
      // A press keeps one speed through a substep, so the error is at most Σ ½(Δv)².
      assertNear(lifted.energy.error, 0, (0.25 * (Math.PI / 2) ** 2) ** 2 / 120);
    });
  }

  test(`under ${scheme}, a spring breaks and the account keeps what it held`, async () => {
    const scene = oscillator({ stiffness: 100 });
    scene.nodes[1] = { id: "bob", position: [1], velocity: [5] };
    scene.springs[0].breakStrain = 0.3;
    const { energy } = await run(scene, { method: "l-bfgs", scheme, substeps: 20 }, 0.5);
    assertNear([energy.fracture, energy.kinetic], [4.5, 8], 0.11);
    assertNear(energy.error, 0, 1e-3);
  });

  test(`a run of ${scheme} has the same bits in slices, and when it is saved and resumed`, async () => {
    const values = {
      size: 21,
      iterations: 10,
      substeps: 4,
      setup: "draped",
      wind: 3,
      damping: 0.01,
      method: "l-bfgs",
      scheme,
    };
    const [whole, sliced] = await Promise.all([0, 1].map(() => startExperiment("cloth")));
    for (const each of [whole, sliced])
      for (const [name, value] of Object.entries(values)) each.set(name, value);
    whole.lab.step(17);
    const resumed = await startExperiment(whole.toScene("now"));
    whole.lab.step(3);
    resumed.lab.step(3);
    let slices = 0;
    for (; sliced.lab.time() < whole.lab.time(); slices++) {
      sliced.lab.advance(1);
      sliced.lab.energy();
    }
    assert.ok(slices > 20, "no step was sliced");
    assert.deepEqual(motion(sliced), motion(whole));
    assert.deepEqual(sliced.lab.energy(), whole.lab.energy());
    assert.deepEqual(motion(resumed), motion(whole));
  });

  test(`${scheme} counts the solves that stop short, and does not blow up for them`, async () => {
    const watch = async (more) => {
      const experiment = await startExperiment("cloth");
      const values = { size: 9, stiffness: 1e5, method: "l-bfgs", scheme, substeps: 1, ...more };
      for (const [name, value] of Object.entries(values)) experiment.set(name, value);
      const { lab } = experiment;
      let gained = 0;
      for (let step = 0; step < 90; step++) {
        lab.step(1);
        gained = Math.max(gained, lab.energy().error);
      }
      return { gained, unconverged: lab.unconverged };
    };
    const short = await watch({ iterations: 5 });
    const backward = await watch({ iterations: 5, scheme: "backward-euler" });
    assert.ok(short.unconverged > 80 && backward.unconverged > 80);
    assert.ok(short.gained < backward.gained + 0.1, `it gained ${short.gained} J`);
    assert.equal((await watch({ iterations: 100, stiffness: 30, tolerance: 0.01 })).unconverged, 0);
  });
}

test("a scheme and a tolerance are saved only while they differ from the defaults", async () => {
  const solver = { method: "newton", scheme: "midpoint", tolerance: 0.01 };
  const sim = await createSimulation(oscillator({ solver }));
  assert.deepEqual(sim.toScene().solver, { ...sim.toScene().solver, ...solver });
  sim.set("scheme", "backward-euler");
  sim.set("tolerance", 0);
  assert.ok(!("scheme" in sim.toScene().solver || "tolerance" in sim.toScene().solver));
  assert.throws(() => sim.set("scheme", "trbdf2"), /tr-bdf2/);
});
