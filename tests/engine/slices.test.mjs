// Steps spread over frames, as the page takes them. No test here depends on the machine's speed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parts, startExperiment } from "./parts.mjs";
import { assertNear, sheet } from "./support.mjs";

for (const solver of [
  { method: "leapfrog", precision: "single", substeps: 300 },
  { method: "l-bfgs", iterations: 40 },
  { method: "newton", iterations: 2 },
]) {
  test(`a heavy step of ${solver.method} comes in slices, with the same bits`, async () => {
    const scene = sheet({ size: 30, pin: ["top.corners"] }, { solver });
    const [sliced, whole] = [await startExperiment(scene), await startExperiment(scene)];
    let slices = 0;
    for (let left = 3; left > 0; slices++) left -= sliced.lab.advance(left);
    whole.lab.step(3);
    assert.ok(slices > 6);
    assert.deepEqual(sliced.toScene(), whole.toScene());
  });
}

/** With no budget a frame gets one slice. Returns the steps taken, and the later readings. */
function runClock(slicesPerStep, stepsPerSecond, abandons = false) {
  const clock = new parts.Clock();
  let slices = 0;
  const readings = Array.from({ length: 3000 }, () => {
    if (abandons) slices = 0;
    clock.advance(1 / 60, stepsPerSecond, 0, {
      advance: () => Number(++slices % slicesPerStep === 0),
      progress: () => (slices % slicesPerStep) / slicesPerStep,
    });
    return clock.keptUp;
  }).slice(600);
  return { speed: slices / slicesPerStep / (50 * stepsPerSecond), readings };
}

test("the clock reports the speed reached, steadily, while steps span frames", () => {
  for (const slicesPerStep of [1, 5, 200]) {
    for (const reading of runClock(slicesPerStep, 60).readings)
      assertNear(reading * slicesPerStep, 1, 1e-3);
  }
});

test("the clock is right on average when steps are far apart, or never finish", () => {
  const { speed, readings } = runClock(10, 2);
  assert.ok(speed < 0.8);
  assertNear(readings.reduce((sum, reading) => sum + reading) / readings.length, speed, 0.02);
  assertNear(runClock(5, 60, true).readings.at(-1), 0, 1e-6);
});
