import assert from "node:assert/strict";
import { test } from "node:test";
import { parts, startExperiment } from "./parts.mjs";
import {
  assertNear,
  createSimulation,
  implicitMethods,
  largest,
  methods,
  motion,
  oscillator,
  sheet,
  tangle,
} from "./support.mjs";

/** The end-of-step forces of air drag and dampers, worked out from two scenes a step apart. */
function dampingForces(before, after, h) {
  const offset = ({ nodes }, { from, to }) =>
    nodes[to].position.map((value, axis) => value - nodes[from].position[axis]);
  const lengthOf = (vector) => (vector.length === 1 ? vector[0] : Math.hypot(...vector));
  const forces = after.nodes.map(({ velocity }) => velocity.map((speed) => -after.airDrag * speed));
  for (const spring of after.springs) {
    const now = offset(after, spring);
    const tension =
      ((spring.damping ?? 0) * (lengthOf(now) - lengthOf(offset(before, spring)))) / h;
    now.forEach((part, axis) => {
      forces[spring.from][axis] += (tension * part) / lengthOf(now);
      forces[spring.to][axis] -= (tension * part) / lengthOf(now);
    });
  }
  return forces.flat();
}

const hangingMass = (solver) =>
  oscillator({ mass: 2, stiffness: 50, damping: 1.5, airDrag: 0.5, gravity: [9.81], solver });
const sag = (2 * 9.81) / 50;

for (const method of methods.slice(1)) {
  test(`under ${method}, a damped hanging mass follows its closed form and settles at mg/k`, async () => {
    const [decay, frequency] = [0.5, Math.sqrt(25 - 0.25)];
    const exact =
      1 +
      sag +
      (0.5 - sag) *
        Math.exp(-decay) *
        (Math.cos(frequency) + (decay / frequency) * Math.sin(frequency));
    const errors = [];
    for (const steps of [100, 200, 400]) {
      const sim = await createSimulation(hangingMass({ method, timeStep: 1 / steps, substeps: 1 }));
      sim.step(steps);
      errors.push(Math.abs(sim.positions()[1] - exact));
      sim.step(30 * steps);
      assertNear(sim.positions()[1] - 1, sag, 1e-3 * sag);
    }
    assert.ok(
      errors[1] < errors[0] / 1.8 && errors[2] < errors[1] / 1.8 && errors[2] < 1e-3,
      `${errors}`,
    );
  });
}

for (const method of implicitMethods) {
  test(`run to convergence, ${method} satisfies implicit Euler's equation`, async () => {
    for (const dimensions of [1, 2, 3]) {
      const h = 0.1;
      const sim = await createSimulation(
        tangle(dimensions, {
          walls: undefined,
          solver: { method, timeStep: h, iterations: 100_000 },
        }),
      );
      for (let step = 0; step < 20; step++) {
        const [before, x0, v0] = [sim.toScene(), sim.positions(), sim.velocities()];
        sim.step();
        const [gradient, damping] = [sim.gradient(), dampingForces(before, sim.toScene(), h)];
        const expected = x0.map((x, i) => {
          const { mass, pinned } = before.nodes[Math.floor(i / dimensions)];
          return pinned ? x : x + h * v0[i] + (h * h * (damping[i] - gradient[i])) / mass;
        });
        assertNear(sim.positions(), expected, 1e-8);
      }
    }
  });

  test(`${method} leaves ×0.3697 of the energy, and books the loss as its own`, async () => {
    for (const dimensions of [1, 2, 3]) {
      const sim = await createSimulation(
        oscillator({ dimensions, solver: { method, timeStep: 0.1 } }),
      );
      sim.step(100);
      const { total, dissipated, error } = sim.energy();
      assertNear(total / 0.125, 1.01 ** -100, 1e-12);
      assertNear([total / 0.125, dissipated, error / 0.125], [0.3697, 0, -0.6303], 5e-5);
    }
  });

  test(`under ${method}, the account of damping, walls and the hand closes as h shrinks`, async () => {
    const errors = [];
    for (const substeps of [10, 100]) {
      const experiment = await startExperiment(tangle(3, { solver: { method, substeps } }));
      const { lab } = experiment;
      lab.grab(3);
      const [x, y, z] = lab.vectorOf("position", 3);
      for (let step = 1; step <= 40; step++) {
        lab.carryTo([x * Math.cos(step / 10), y * Math.cos(step / 5), z]);
        lab.step(1);
      }
      assertNear(lab.vectorOf("position", 3), [x * Math.cos(4), y * Math.cos(8), z], 0);
      errors.push(Math.abs(lab.energy().error / lab.energy().dissipated));
    }
    assert.ok(errors[1] < errors[0] / 5 && errors[1] < 0.01, `${errors}`);
  });

  test(`${method} stays bounded with k = 1e9, masses 1e4 apart, h = 1 s and coincident nodes`, async () => {
    for (let hazards = 1; hazards < 16; hazards++) {
      const [stiff, uneven, long, coincident] = [1, 2, 4, 8].map((bit) => hazards & bit);
      const body = { size: 6, pin: ["top.corners"], stiffness: stiff ? 1e9 : 100 };
      const scene = (
        await createSimulation(sheet(body, { solver: { method, timeStep: long ? 1 : 1 / 60 } }))
      ).toScene();
      scene.nodes.forEach((node, i) => {
        if (uneven && i % 5 === 1) node.mass *= 1e-4;
        if (coincident && i > 17) node.position = [0.5, 0, 0.5];
      });
      const sim = await createSimulation(scene);
      const start = sim.energy().total;
      for (let step = 0; step < 100; step++) {
        sim.step();
        assert.ok(largest(sim.positions()) < 20, `hazards ${hazards}: ${largest(sim.positions())}`);
      }
      assert.ok(sim.energy().kinetic <= start + 10, `hazards ${hazards}`);
    }
  });

  test(`under ${method}, a stiff cloth still falls`, async () => {
    const free = await createSimulation(sheet({ stiffness: 1e9 }, { solver: { method } }));
    free.step(60);
    assertNear(free.positions()[1], (-9.81 * 61) / 120, 1e-6);
    const hung = await createSimulation(
      sheet({ stiffness: 1e9, pin: ["top.corners"] }, { solver: { method } }),
    );
    // A rigid flap swings down in half a second. Ten cheap iterations fall short of that, and slow it.
    const allowed = method === "newton" ? 0.55 : 4;
    while (hung.time < allowed && hung.positions().at(-2) >= -0.9) hung.step();
    assert.ok(hung.positions().at(-2) < -0.9, `${hung.positions().at(-2)}`);
  });

  test(`${method} takes one substep, allocates nothing, and is not blamed for being unstable`, async () => {
    const { lab } = await startExperiment(sheet({ stiffness: 1e6 }, { solver: { method } }));
    const used = lab.core.wasm._sl_bytes_in_use();
    lab.step(3);
    assert.deepEqual([lab.substeps, lab.core.wasm._sl_bytes_in_use()], [1, used]);
    assert.doesNotMatch(parts.diagnose(lab).advice, /overshoots|substeps/);
  });
}

test("the shared factor is made again only when its matrix changes, and only at a step", async () => {
  const { lab } = await startExperiment(tangle(3, { solver: { method: "local-global" } }));
  const factorsAfter = (edit) => {
    const before = lab.factorisations;
    edit();
    assert.equal(lab.factorisations, before);
    lab.step(5);
    return lab.factorisations - before;
  };
  const edits = [
    [1, () => {}],
    [0, () => lab.set("gravity", 1, -3)],
    [0, () => lab.set("restLength", 2, 0.4)],
    [0, () => lab.set("method", 0, lab.properties.method.choices.indexOf("l-bfgs"))],
    [0, () => lab.reset()],
    [1, () => [30, 40, 50].map((k) => lab.setStiffness(1, k))],
    [1, () => lab.setMass(2, 3)],
    [1, () => lab.set("timeStep", 0, 0.01)],
    [1, () => lab.grab(2)],
    [0, () => lab.moveTo([0.1, 0.2, 0.3])],
    [1, () => lab.release()],
  ];
  for (const [expected, edit] of edits) assert.equal(factorsAfter(edit), expected, String(edit));
});

test("a factor past the limit is refused before it is allocated, and changes nothing", async () => {
  // Random springs leave no small separators, so the factor fills in.
  const count = 9000;
  let seed = 1;
  const other = (node) => {
    seed = (seed * 48271) % 2147483647;
    return (node + 1 + (seed % (count - 1))) % count;
  };
  const scene = {
    version: 1,
    dimensions: 3,
    nodes: Array.from({ length: count }, (_, i) => ({ position: [i, 0, 0] })),
    springs: Array.from({ length: 4 * count }, (_, i) => ({
      from: i % count,
      to: other(i % count),
      stiffness: 1,
    })),
  };
  const refusal = { code: "too-large", message: /limit of 256 MB/ };
  await assert.rejects(createSimulation({ ...scene, solver: { method: "newton" } }), refusal);
  const experiment = await startExperiment(scene);
  assert.throws(() => experiment.set("method", "newton"), refusal);
  assert.throws(() => experiment.lab.settle(), refusal);
  assert.equal(experiment.control("method").read(), "leapfrog");
  assert.ok(experiment.lab.core.wasm.HEAPU8.length < 64e6);
  experiment.lab.step(1);
});

test("settle() finds mg/k, and keeps the clock and the account", async () => {
  const sim = await createSimulation(hangingMass({ method: "rk4" }));
  sim.step(10);
  const { error } = sim.energy();
  sim.settle();
  assertNear(
    [...motion(sim), sim.time, sim.energy().error],
    [0, 1 + sag, 0, 0, 1 / 6, error],
    1e-9,
  );
});

test("settle() relaxes a free body about its centre of mass", async () => {
  const sim = await createSimulation("three-springs");
  const centre = () =>
    [0, 1, 2].map((axis) =>
      sim.positions().reduce((sum, x, i) => sum + (i % 3 === axis ? x / 3 : 0), 0),
    );
  const before = centre();
  sim.settle();
  assertNear([sim.energy().total, ...centre()], [0, ...before], 1e-9);
});

test("settle() lays bodies on walls and obstacles, where they then stay", async () => {
  for (const [name, values] of [
    ["spring-network", { friction: 0.3 }],
    ["solid", {}],
    ["rod", { clamped: false }],
    ["cloth", { size: 11, setup: "draped" }],
  ]) {
    const sim = await createSimulation(name);
    for (const [control, value] of Object.entries({ ...values, method: "newton" }))
      sim.set(control, value);
    const start = sim.energy().total;
    sim.settle();
    const rest = sim.positions();
    assert.ok(sim.energy().total < 0.8 * start && sim.energy().elastic < 0.05 * start, name);
    sim.step(60);
    assertNear(sim.positions(), rest, 1e-7, name);
  }
});

test("settle() fails clearly, and changes nothing, where there is no equilibrium", async () => {
  const slope = { shape: "plane", position: [0, -2, 0], normal: [1, 2, 0], friction: 0.2 };
  for (const [scene, code, message] of [
    [sheet({ size: 3 }), "invalid-value", /no equilibrium/],
    [
      sheet({ size: 3, stiffness: 1e9 }, { solver: { method: "newton" } }),
      "invalid-value",
      /no equilibrium/,
    ],
    [sheet({ size: 3 }, { obstacles: [slope] }), "invalid-value", /no equilibrium/],
    [sheet({ pin: ["top"] }, { wind: { velocity: [1, 0, 0] } }), "unsupported", /wind to zero/],
  ]) {
    const sim = await createSimulation(scene);
    sim.step(2);
    const before = [sim.toScene(), sim.energy()];
    assert.throws(sim.settle, { code, message });
    assert.deepEqual([sim.toScene(), sim.energy()], before);
  }
});
