import assert from "node:assert/strict";
import { test } from "node:test";
import { parts, startExperiment } from "./parts.mjs";
import { assertNear, createSimulation, oscillator, sheet, tangle } from "./support.mjs";

for (const dimensions of [1, 2, 3]) {
  test(`the gradient and Hessian match finite differences in ${dimensions}D`, async () => {
    const nudge = 1e-6;
    const sim = await createSimulation(tangle(dimensions, { walls: undefined }));
    const signs = new Set();
    for (let pose = 0; pose < 4; pose++) {
      sim.step(17);
      const [gradient, hessian] = [sim.gradient(), sim.hessian()];
      for (const { stretch } of parts.springTerms((await startExperiment(sim.toScene())).lab))
        signs.add(Math.sign(stretch));
      for (const row of gradient.keys()) {
        const [above, below] = await Promise.all(
          [nudge, -nudge].map((change) => {
            const scene = sim.toScene();
            scene.nodes[Math.floor(row / dimensions)].position[row % dimensions] += change;
            return createSimulation(scene);
          }),
        );
        assertNear(
          gradient[row],
          (above.energy().total - below.energy().total) / (2 * nudge),
          1e-6,
        );
        const lower = below.gradient();
        assertNear(
          hessian.subarray(row * gradient.length, (row + 1) * gradient.length),
          above.gradient().map((value, i) => (value - lower[i]) / (2 * nudge)),
          1e-5,
        );
      }
    }
    assert.ok(signs.has(1) && signs.has(-1));
  });
}

test("a compressed spring has W = 0.2 and eigenvalues 10, −2.5, −2.5", async () => {
  const scene = oscillator({ dimensions: 3, stiffness: 10 });
  scene.nodes[1].position = [1, 2, 2].map((part) => (0.8 * part) / 3);
  const { lab } = await startExperiment(scene);
  assertNear(Object.values(parts.springTerms(lab)[0]), [0.8, -0.2, 0.2], 1e-14);
  assertNear(parts.hessianEigenvalues(lab, "free"), [-2.5, -2.5, 10], 1e-13);
  assertNear(parts.hessianEigenvalues(lab, "all"), [-5, -5, 0, 0, 0, 20], 1e-13);
  assertNear((await createSimulation(scene)).energy().elastic, 0.2, 1e-14);
});

test("dense results are refused past their sizes", async () => {
  const sim = await createSimulation(sheet({ size: 32 }));
  assert.throws(sim.hessian, { code: "too-large", message: /3000, but it is 3072/ });
  assert.equal(sim.gradient().length, 3072);
  const { lab } = await startExperiment(sheet({ size: 15 }));
  assert.throws(() => parts.hessianEigenvalues(lab, "all"), { code: "too-large", message: /600/ });
});

test("the sparsity image counts the blocks that the dense Hessian fills", async () => {
  const { lab } = await startExperiment(sheet({ size: 4 }));
  const hessian = parts.hessian(lab);
  const expected = Array(64).fill(0);
  for (let a = 0; a < 16; a++) {
    for (let b = 0; b < 16; b++) {
      const filled = [0, 1, 2].some((axis) => hessian[(3 * a + axis) * 48 + 3 * b + axis] !== 0);
      expected[(a >> 1) * 8 + (b >> 1)] += Number(filled);
    }
  }
  assert.deepEqual([...parts.hessianSparsity(lab, 8).counts], expected);
  assert.equal(parts.hessianSparsity(lab, 100).side, 16);
});

test("a study gives each solver's true error, and leaves the lab alone", async () => {
  const h = 0.2;
  const scene = sheet({ size: 5, pin: ["top.corners"] }, { solver: { timeStep: h } });
  const experiment = await startExperiment(scene);
  const before = experiment.toScene();
  let ticks = 0;
  const study = new parts.ConvergenceStudy(experiment.lab, {
    iterations: 20_000,
    clock: () => ticks++,
  });
  const progress = [study.progress];
  while (!study.advance(0)) progress.push(study.progress);
  assert.ok(progress.every((value, i) => value >= (progress[i - 1] ?? 0) && value <= 1));
  assert.equal(study.progress, 1);
  assert.deepEqual([experiment.toScene(), experiment.lab.factorisations], [before, 0]);

  // From rest, g is h² times the total energy after the step.
  const objective = async (method, iterations) => {
    const sim = await createSimulation({ ...scene, solver: { method, iterations, timeStep: h } });
    sim.step();
    return sim.energy().total;
  };
  const lowest = await objective("newton", 100);
  for (const { method, errors, milliseconds } of study.curves()) {
    assert.equal(errors[0], 1);
    assert.ok(
      errors.every((error, i) => i === 0 || error <= errors[i - 1] + 1e-14),
      method,
    );
    assert.ok(errors.at(-1) < 1e-9, method);
    assert.deepEqual(milliseconds.slice(0, 2), [0, 1]);
    assertNear(
      errors[3] / errors[1],
      ((await objective(method, 3)) - lowest) / ((await objective(method, 1)) - lowest),
      1e-9,
      method,
    );
  }
});

test("a large study factors in many slices, outlives its lab, and frees its memory when cancelled", async () => {
  const { wasm } = await parts.loadCore();
  const used = wasm._sl_bytes_in_use();
  const experiment = await startExperiment(sheet({ size: 41, pin: ["top.corners"] }));
  const study = new parts.ConvergenceStudy(experiment.lab);
  experiment.dispose();
  let slices = 0;
  for (; study.curves()[0].errors.length < 2; slices++) study.advance(0);
  assert.ok(slices > 5, `${slices} slices`);
  study.cancel();
  assert.ok(study.advance(0));
  assert.equal(wasm._sl_bytes_in_use(), used);
});
