import assert from "node:assert/strict";
import { test } from "node:test";
import { experimentOf } from "./instruments.mjs";
import {
  assertNear,
  createSimulation,
  implicitMethods,
  largest,
  methods,
  motion,
  readJson,
  reopened,
} from "./support.mjs";

/** A loop of `count` nodes of unit radius and unit total mass. `wobble` makes it uneven. */
function ring(count, membrane, { wobble = 0, stiffness = 50, turn = 1, ...rest } = {}) {
  const loop = Array.from({ length: count }, (_, i) => i);
  return {
    version: 1,
    dimensions: 2,
    nodes: loop.map((i) => ({
      position: [Math.cos, Math.sin].map(
        (wave) => wave((turn * 2 * Math.PI * i) / count) * (1 + wobble * Math.sin(7 * i * i)),
      ),
      mass: 1 / count,
    })),
    springs: loop.map((i) => ({ from: i, to: (i + 1) % count, stiffness })),
    membranes: [{ nodes: loop, bendingStiffness: 0.3, areaStiffness: 40, ...membrane }],
    ...rest,
  };
}

/** Two uneven cells that share a wall and run opposite ways, one swollen and one shrunken. */
function twins(rest) {
  const scene = ring(7, { restArea: 3 }, { wobble: 0.2, ...rest });
  scene.nodes.push({ position: [1.9, 0.1], mass: 0.2 }, { position: [1.5, 1.2], mass: 0.1 });
  scene.springs.push(
    { from: 7, to: 0, stiffness: 30, restLength: 1.1 },
    { from: 7, to: 8, stiffness: 60 },
    { from: 1, to: 8, stiffness: 20 },
  );
  scene.membranes.push({
    nodes: [0, 1, 8, 7],
    bendingStiffness: 1,
    areaStiffness: 9,
    restArea: 0.6,
  });
  return scene;
}

function areaOf(p) {
  const at = (i) => p[i % p.length];
  return p.reduce(
    (sum, x, i) => sum + (i % 2 ? 0 : (x * at(i + 3) - at(i + 2) * at(i + 1)) / 2),
    0,
  );
}

const heightOf = (p) => 2 * largest(p.filter((_, i) => i % 2));

test("a circle's energy is πB/R, plus ½K(A − A₀)²/A₀, whichever way it runs", async () => {
  for (const turn of [1, -1]) {
    const sim = await createSimulation(ring(400, { restArea: 2 }, { turn }));
    assertNear(sim.energy().elastic / (0.3 * Math.PI + 10 * (Math.PI - 2) ** 2), 1, 1e-3);
    const relaxed = await createSimulation(ring(400, {}, { turn }));
    assertNear(relaxed.energy().elastic, 0.3 * Math.PI, 1e-4);
  }
});

test("the gradient and the Hessian match finite differences", async () => {
  const sim = await createSimulation(twins({ gravity: [1, -3] }));
  const [gradient, hessian, start] = [sim.gradient(), sim.hessian(), sim.positions()];
  const step = 1e-5;
  for (const row of start.keys()) {
    const node = Math.floor(row / 2);
    sim.grab(node);
    const [after, before] = [step, -step, 0].map((shift) => {
      sim.moveTo([0, 1].map((axis) => start[2 * node + axis] + (axis === row % 2 ? shift : 0)));
      return { energy: sim.energy().total, gradient: sim.gradient() };
    });
    assertNear(gradient[row], (after.energy - before.energy) / (2 * step), 1e-7);
    assertNear(
      hessian.subarray(row * start.length, (row + 1) * start.length),
      after.gradient.map((slope, i) => (slope - before.gradient[i]) / (2 * step)),
      1e-6,
    );
  }
});

test("a thin ring has the bending modes ω² = B n²(n² − 1)²/ρR⁴(n² + 1)", async () => {
  const sim = await createSimulation(ring(96, { areaStiffness: 0 }, { stiffness: 1e5 }));
  sim.settle();
  const found = sim.modes().angularFrequencies;
  assertNear(found.slice(0, 3), [0, 0, 0], 0.01);
  for (const n of [2, 3]) {
    const expected = n * (n * n - 1) * Math.sqrt((0.3 * 2 * Math.PI) / (n * n + 1));
    assertNear([found[2 * n - 1] / expected, found[2 * n] / expected], [1, 1], 0.005);
  }
});

test("a swollen cell settles where Laplace's law holds", async () => {
  const count = 60;
  const sim = await createSimulation(ring(count, { bendingStiffness: 0, restArea: 5 }));
  sim.settle();
  const p = sim.positions();
  const half = Math.PI / count;
  const radius = Math.hypot(p[0] - p[count], p[1] - p[count + 1]) / 2;
  const tension = 50 * 2 * Math.sin(half) * (radius - 1);
  assertNear((40 * (5 - areaOf(p))) / 5, tension / (radius * Math.cos(half)), 1e-7);
});

test("each implicit method solves for the forces at the end of its step", async () => {
  for (const method of implicitMethods) {
    // So few are enough for Newton only with the exact Hessian.
    const solver = { method, timeStep: 0.05, iterations: method === "newton" ? 5 : 60 };
    const scene = twins({ solver });
    scene.nodes[3].pinned = true;
    const sim = await createSimulation(scene);
    sim.step();
    const impulses = sim.gradient().map((slope, i) => (i >> 1 === 3 ? 0 : -0.05 * slope));
    const momenta = sim.velocities().map((v, i) => v * scene.nodes[i >> 1].mass);
    assertNear(momenta, impulses, 1e-10, method);
  }
});

test("every method follows the same motion, and books the work of an anchor", async () => {
  const drivers = [{ kind: "anchor", node: 2, amplitude: 0.3, angularFrequency: 5 }];
  const run = async (solver) => {
    const scene = twins({ drivers, solver });
    scene.nodes[2].pinned = true;
    const sim = await createSimulation(scene);
    sim.step(12);
    return sim;
  };
  const reference = await run({ method: "rk4", substeps: 200 });
  assert.ok(Math.abs(reference.energy().drivers) > 0.05);
  assertNear(reference.energy().error, 0, 1e-6);
  for (const method of methods) {
    for (const precision of ["double", "single"]) {
      const sim = await run({ method, precision, substeps: 200, iterations: 3 });
      assertNear(sim.positions(), reference.positions(), 2e-3, `${method} in ${precision}`);
    }
  }
});

test("auto substeps resolve the fastest mode of bending, or of area", async () => {
  for (const membrane of [{ bendingStiffness: 50 }, { areaStiffness: 1e5, restArea: 4 }]) {
    const scene = ring(24, membrane, { stiffness: 1 });
    const { lab } = await experimentOf(scene);
    const fastest = largest((await createSimulation(scene)).modes().angularFrequencies);
    const phase = fastest / 60 / lab.substeps;
    assert.ok(phase <= 0.05 && phase > 0.01, `ωh is ${phase}`);
  }
});

test("the cell holds its area to 2% while it is squeezed, and recovers", async () => {
  for (const method of methods.filter((name) => name !== "euler")) {
    const sim = await createSimulation("membrane");
    sim.set("method", method);
    const area = areaOf(sim.positions());
    for (let step = 1; step <= 360; step++) {
      sim.step();
      assertNear(areaOf(sim.positions()) / area, 1, 0.02, method);
      if (step === 180) assertNear(heightOf(sim.positions()), 1.1, 1e-9, method);
    }
    sim.set("squeeze", 0);
    sim.step(300);
    const p = sim.positions();
    for (let i = 0; i < p.length; i += 2) assertNear(Math.hypot(p[i], p[i + 1]), 1, 0.005, method);
  }
});

test("the work of the plates is booked, so the error shrinks with the substep", async () => {
  for (const [method, coarse] of [
    ["leapfrog", 25],
    ["l-bfgs", 2],
  ]) {
    const errors = [];
    for (const substeps of [coarse, 4 * coarse]) {
      const sim = await createSimulation({
        ...readJson("web/scenes/membrane.json"),
        solver: { method, substeps },
      });
      sim.step(180);
      assert.ok(sim.energy().drivers > 1.5);
      errors.push(sim.energy().error);
    }
    // Work that was not booked would stay. Each node's impact keeps this from being first order.
    assertNear(errors[1], 0, Math.min(Math.abs(errors[0]) / 2, 0.01), method);
  }
});

test("a mid-run edit of a membrane or a plate equals a fresh simulation", async () => {
  const edits = { bendingStiffness: 1, areaStiffness: 90, restArea: 2, restLength: 0.4 };
  Object.assign(edits, { pressStroke: 0.9, pressPeriod: 0.7 });
  for (const method of ["leapfrog", "newton", "local-global"]) {
    const scene = ring(20, undefined, {
      solver: { method },
      obstacles: [
        { shape: "plane", position: [0, -1], normal: [0, 1], press: { stroke: 0.3, period: 1 } },
      ],
      controls: Object.keys(edits).map((name) => ({ name, property: name })),
    });
    const sim = await createSimulation(scene);
    for (const [name, value] of Object.entries(edits)) {
      sim.step(3);
      sim.set(name, value);
      const fresh = await reopened(sim.toScene());
      assert.equal(fresh.get(name), value);
      for (const each of [sim, fresh]) each.step(3);
      assert.deepEqual(motion(sim), motion(fresh), `${name} under ${method}`);
    }
  }
});

test("a cell bursts with a spring of its loop, and its terms are booked and left out", async () => {
  for (const method of methods) {
    const experiment = await experimentOf(twins({ solver: { method } }));
    const { lab } = experiment;
    lab.step(3);
    const before = lab.energy();
    lab.cut([4]);
    const saved = experiment.toScene();
    assert.deepEqual(
      saved.membranes.map(({ nodes }) => nodes.length),
      [4],
    );
    const again = await experimentOf(saved);
    assertNear(lab.energy().fracture, before.elastic - again.lab.energy().elastic, 1e-12);
    assertNear(lab.energy().error, before.error, 1e-12);
    assert.equal(again.lab.substeps, lab.substeps);
    for (const each of [lab, again.lab]) each.step(10);
    assertNear(lab.vectors("position"), again.lab.vectors("position"), 1e-9, method);
    experiment.reset();
    assert.equal(experiment.toScene().membranes.length, 2);
  }
});

test("a bad membrane is refused by name", async () => {
  const flat = ring(3);
  for (const node of flat.nodes) node.position[1] = 0;
  const solid = { ...ring(3), dimensions: 3 };
  for (const node of solid.nodes) node.position.push(0);
  for (const [scene, message] of [
    [ring(5, { nodes: [0, 1] }), /membranes\[0\].nodes must list at least 3/],
    [ring(5, { nodes: [0, 1, 2, 1] }), /each once/],
    [ring(5, { nodes: [0, 1, 2] }), /nodes\[2\] needs a spring to membranes\[0\].nodes\[0\]/],
    [flat, /encloses no area/],
    [solid, /2 dimensions/],
  ])
    await assert.rejects(createSimulation(scene), { code: "invalid-scene", message });
});
