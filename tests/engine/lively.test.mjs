// The 3D scenes move under their own solvers as they do under fine steps of leapfrog.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startExperiment } from "./parts.mjs";
import { assertNear, createSimulation, readJson } from "./support.mjs";

/** Five seconds: the path of the nodes' mean along an axis, and the error as a part of the fall. */
async function follow(name, axis, values = {}) {
  const sim = await createSimulation(name);
  for (const [control, value] of Object.entries(values)) sim.set(control, value);
  const start = sim.energy().gravitational;
  const path = [];
  let [released, error] = [0, 0];
  for (let step = 0; step < 300; step++) {
    sim.step(1);
    const along = sim.positions().filter((_, i) => i % 3 === axis);
    path.push(along.reduce((sum, x) => sum + x) / along.length);
    const energy = sim.energy();
    released = Math.max(released, start - energy.gravitational);
    error = Math.max(error, Math.abs(energy.error));
  }
  sim.dispose();
  return { path, error: error / released };
}

/** Of the first whole swing about a level. */
function period(path, level) {
  const crossings = path.slice(1).flatMap((x, i) => {
    const [before, after] = [path[i] - level, x - level];
    return before * after < 0 ? [i + before / (before - after)] : [];
  });
  return (crossings[2] - crossings[0]) / 60;
}

const fine = { method: "leapfrog", precision: "double", substeps: 100 };

for (const [name, axis, level, others] of [
  ["cloth", 2, -0.7, [{ method: "l-bfgs" }]],
  ["rod", 1, 1.45, []],
  ["solid", 1, 0.55, []],
])
  test(`${name} keeps the period of a fine run within 5%, and its energy too`, async (t) => {
    const wanted = period((await follow(name, axis, fine)).path, level);
    for (const values of [{}, ...others]) {
      const { path, error } = await follow(name, axis, values);
      t.diagnostic(`${period(path, level)} s against ${wanted} s, with an error of ${error}`);
      assertNear(period(path, level) / wanted, 1, 0.05, "the period's ratio");
      assert.ok(error < 0.05, `its error is ${error} of the energy released`);
    }
  });

test("the draped cloth keeps its energy within 5%", async () => {
  const { error } = await follow("cloth", 1, { setup: "draped" });
  assert.ok(error < 0.05, `its error is ${error} of the energy released`);
});

test("the implicit scenes converge at their defaults", async () => {
  for (const name of ["rod", "solid"]) {
    const { lab } = await startExperiment(name);
    lab.step(300);
    assert.equal(lab.unconverged, 0, name);
  }
});

test("the rod's tip sags as its note says", async () => {
  const { description } = readJson("web/scenes/rod.json");
  for (const size of [9, 17, 33]) {
    const sim = await createSimulation("rod");
    sim.set("size", size);
    sim.settle();
    const tip = sim.positions().slice(-12);
    const sag = 1.425 - Math.min(tip[1], tip[4], tip[7], tip[10]);
    assert.ok(description.includes(`${sag.toFixed(3)} m with ${size}`), `${sag} m at ${size}`);
  }
});
