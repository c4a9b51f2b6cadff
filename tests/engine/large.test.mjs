// Leapfrog in scenes of 256 nodes or more, where it carries the damping and meets it in stages.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startExperiment } from "./parts.mjs";
import { assertNear, createSimulation, largest, motion, reopened, sheet } from "./support.mjs";

const precisions = ["double", "single"];
const distance = (values, others) => largest(values.map((value, i) => value - others[i]));

async function run(scene, solver, steps) {
  const sim = await createSimulation({ ...scene, solver });
  sim.step(steps);
  return sim;
}

const beads = 257;
const shapeOf = (mode, node) => Math.sin((Math.PI * mode * node) / (beads + 1));

/** Unit masses between two pins, with no rest lengths. `modes` maps a mode to [x, v] at the start. */
function chain(stiffness, damping, modes, rest = {}) {
  const sum = (node, part) =>
    Object.entries(modes).reduce(
      (all, [mode, start]) => all + start[part] * shapeOf(mode, node),
      0,
    );
  const nodes = Array.from({ length: beads + 2 }, (_, node) => {
    const pinned = node === 0 || node > beads;
    const [x, v] = pinned ? [0, 0] : [sum(node, 0), sum(node, 1)];
    return { position: [x], velocity: [v], mass: 1, pinned };
  });
  const springs = nodes
    .slice(1)
    .map((_, from) => ({ from, to: from + 1, stiffness, damping, restLength: 0 }));
  return { version: 1, dimensions: 1, nodes, springs, ...rest };
}

/** The closed form of that chain at time t: its positions, and the energy that it has lost. */
function solveChain(stiffness, damping, modes, drag, t) {
  const positions = new Float64Array(beads + 2);
  let lost = 0;
  for (const [mode, [x0, v0]] of Object.entries(modes)) {
    const eigenvalue = 4 * Math.sin((Math.PI * mode) / (2 * beads + 2)) ** 2;
    const [squared, decay] = [stiffness * eigenvalue, (damping * eigenvalue + drag) / 2];
    const rate = Math.sqrt(Math.abs(squared - decay ** 2));
    const [slow, fast] = [Math.exp((rate - decay) * t), Math.exp((-rate - decay) * t)];
    const [even, odd] =
      squared > decay ** 2
        ? [Math.cos, Math.sin].map((wave) => Math.exp(-decay * t) * wave(rate * t))
        : [(slow + fast) / 2, (slow - fast) / 2];
    const x = x0 * even + ((v0 + decay * x0) * odd) / rate;
    const v = v0 * even - ((squared * x0 + decay * v0) * odd) / rate;
    for (let node = 1; node <= beads; node++) positions[node] += x * shapeOf(mode, node);
    lost += ((beads + 1) / 4) * (v0 ** 2 - v ** 2 + squared * (x0 ** 2 - x ** 2));
  }
  return { positions, lost };
}

test("heavy damping keeps the second order, in motion and in loss", async () => {
  const modes = { 1: [1, 0], 2: [0, 5], 5: [0.2, 0] };
  // γh falls from 67 to 17 over these substeps, and plain leapfrog needs it under 2.
  const [stiffness, damping, airDrag] = [1e5, 1e4, 0.5];
  const exact = solveChain(stiffness, damping, modes, airDrag, 0.5);
  const errors = [];
  for (const substeps of [10, 40]) {
    const sim = await run(chain(stiffness, damping, modes, { airDrag }), { substeps }, 30);
    const position = distance(sim.positions(), exact.positions);
    errors.push([position, Math.abs(sim.energy().dissipated / exact.lost - 1)]);
  }
  for (const part of [0, 1]) {
    assert.ok(errors[0][part] < 1e-4);
    assertNear(Math.log2(errors[0][part] / errors[1][part]) / 2, 2, 0.1, "order");
  }
});

test("under heavy damping, short waves creep back at the rate k/c", async () => {
  const modes = { 60: [1, 0], 150: [1, 0], 257: [1, 0] };
  const exact = solveChain(1e4, 1e4, modes, 0, 1);
  for (const precision of precisions) {
    // γh is 17.
    const sim = await run(chain(1e4, 1e4, modes), { precision, substeps: 40 }, 60);
    assertNear(sim.positions(), exact.positions, 0.01);
    assertNear(sim.energy().dissipated / exact.lost, 1, 0.005);
  }
});

test("a jerked chain gains no energy, whatever its damping and substeps", async () => {
  for (const substeps of [1, 2, 7]) {
    const h = 1 / 60 / substeps;
    for (const reach of [0.94, 4.5, 19, 190]) {
      for (const phase of [0.1, 1.5]) {
        const scene = chain((phase / h) ** 2 / 4, reach / h / 4, {});
        scene.nodes[100].velocity = [1];
        scene.nodes[200].position = [h / phase];
        const sim = await createSimulation({ ...scene, solver: { substeps } });
        const start = sim.energy().total;
        for (let step = 0; step < 40; step++) {
          sim.step();
          assert.ok(sim.energy().total < start, `γh = ${reach}, ωh = ${phase}, ${substeps} a step`);
        }
        sim.dispose();
      }
    }
  }
});

test("a heavily damped network bounces as a fine run of RK4 does, and books its loss", async () => {
  const body = {
    shape: "grid",
    id: "jelly",
    size: 16,
    min: [1, 0.05],
    max: [1.5, 0.55],
    jitter: 0.2,
    seed: 3,
  };
  const scene = {
    version: 1,
    dimensions: 2,
    gravity: [0, -9.81],
    walls: { min: [0, 0], max: [4, 3], restitution: 0, friction: 0.3 },
    bodies: [{ ...body, mass: 0.0256, stiffness: 100, damping: 0.5 }],
  };
  const fine = await run(scene, { method: "rk4", substeps: 800 }, 12);
  for (const precision of precisions) {
    const sim = await run(scene, { precision, substeps: 70 }, 12);
    assertNear(sim.positions(), fine.positions(), 2e-5);
    assertNear(sim.energy().dissipated / fine.energy().dissipated, 1, 0.015);
    sim.step(60);
    const rested = sim.energy();
    const resumed = await reopened(sim.toScene());
    for (const each of [sim, resumed]) each.step(10);
    assertNear(sim.energy().dissipated, rested.dissipated, 1e-7, "the loss at rest");
    assert.deepEqual(motion(resumed), motion(sim));
  }
});

const wind = { velocity: [1, 4, 3], drag: 0.6 };
const hanging = { size: 17, pin: ["top.corners"] };

test("drag, dampers and wind are second order, and agree with RK4", async () => {
  for (const [body, rest] of [
    [{}, { airDrag: 0.01 }],
    [{ damping: 0.05 }, {}],
    [{}, { wind }],
    [{ damping: 0.05 }, { airDrag: 0.01, wind }],
  ]) {
    const scene = sheet({ ...hanging, ...body }, rest);
    const fine = await run(scene, { method: "rk4", substeps: 60 }, 8);
    const errorsOf = async (solver) => {
      const sim = await run(scene, solver, 8);
      const [energy, right] = [sim.energy(), fine.energy()];
      assertNear([energy.dissipated, energy.wind], [right.dissipated, right.wind], 2e-6);
      return [distance(sim.positions(), fine.positions()), Math.abs(energy.error)];
    };
    const [coarse, finer] = [await errorsOf({ substeps: 20 }), await errorsOf({ substeps: 40 })];
    for (const part of [0, 1]) assertNear(Math.log2(coarse[part] / finer[part]), 2, 0.1, "order");
    assertNear(await errorsOf({ substeps: 40, precision: "single" }), finer, 2e-7);
  }
});

const rough = { friction: 0.3 };
const ball = (position, radius, rest) => ({ shape: "sphere", position, radius, ...rest });
const slope = (normal) => ({ shape: "plane", position: [0, 0, 0], normal, ...rough });
const box = { min: [-2, 0, -2], max: [2, 3, 2], restitution: 0, ...rough };
const world = (nodes, rest) => {
  const dimensions = nodes[0].position.length;
  const gravity = [0, -9.81, 0].slice(0, dimensions);
  return { version: 1, dimensions, gravity, nodes, ...rest };
};

test("in a large crowd, each meets walls and obstacles as it does alone", async () => {
  for (const [node, rest] of [
    // It lands on a sphere, slides off it, and slides along the floor into a wall.
    [
      { position: [0.4, 1.1, 0], velocity: [1, 0, 0.5], radius: 0.1 },
      { obstacles: [ball([0, 0, 0], 1, rough)], walls: box, airDrag: 0.2 },
    ],
    // It slides down one side of a groove, and then along both.
    [
      { position: [1, 1.1, 0], velocity: [0, 0, 3] },
      { obstacles: [slope([1, 1, 0]), slope([-1, 1, 0])] },
    ],
    // It passes nothing for a while, and would then cross a whole sphere within a substep.
    [
      { position: [-50.05, 0.004], velocity: [200, 0] },
      { obstacles: [ball([0, 0], 0.01, { restitution: 0.5 })], gravity: [0, 0] },
    ],
  ]) {
    const finish = async (count, precision) => {
      const scene = world(Array(count).fill(node), rest);
      const sim = await run(scene, { precision, substeps: 16 }, 90);
      const lost = sim.energy().dissipated / count;
      return { positions: sim.positions(), lost };
    };
    const alone = await finish(1, "double");
    for (const precision of precisions) {
      // The last has a block of nodes to itself.
      const crowd = await finish(beads, precision);
      assertNear(
        crowd.positions,
        Array(beads)
          .fill([...alone.positions])
          .flat(),
        1e-3,
      );
      assertNear(crowd.lost, alone.lost, 1e-3);
    }
  }
});

test("what friction holds in a large scene is exactly still, and loses nothing to drag", async () => {
  const nodes = Array.from({ length: beads }, (_, i) => {
    return { position: [i / 1000, 1.001, 0.1], mass: 1 + i / 7 };
  });
  const springs = [{ from: 0, to: 1, stiffness: 1, damping: 1 }];
  for (const precision of precisions) {
    for (const rest of [{}, { airDrag: 1 }, { airDrag: 1, springs }]) {
      const obstacles = [ball([0, 0, 0], 1, { friction: 1 })];
      const sim = await run(world(nodes, { obstacles, ...rest }), { precision, substeps: 8 }, 30);
      const [before, lost] = [motion(sim), sim.energy().dissipated];
      sim.step(30);
      assert.equal(largest(sim.velocities()), 0);
      assert.deepEqual([motion(sim), sim.energy().dissipated], [before, lost]);
    }
  }
});

test("damping adds no substeps to the largest network", async () => {
  const counts = [];
  for (const damping of [0, 1]) {
    const experiment = await startExperiment("spring-network");
    experiment.set("size", 100);
    experiment.set("damping", damping);
    counts.push(experiment.lab.substeps);
  }
  assert.ok(counts[0] > 100 && counts[1] <= counts[0], `${counts}`);
});
