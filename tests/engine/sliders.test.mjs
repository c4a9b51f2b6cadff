// No slider wrecks a scene. SWEEP=full tries every end and every pair, rather than a sample.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { readJson, sceneNames } from "./support.mjs";
import { watch } from "./watching.mjs";

const teachInstability = ["integrators", "spring-network-original"];
const full = process.env.SWEEP === "full";

async function endsOf(name) {
  const { experiment, close } = await watch(name);
  const controls = readJson(`web/scenes/${name}.json`).controls.filter(({ hidden }) => !hidden);
  const ends = controls.flatMap(({ name: control, min, max }) => {
    const { read, domain } = experiment.control(control);
    const start = read();
    const values = { choice: domain.choices, switch: [false, true] }[domain.kind] ?? [min, max];
    // The largest bodies take seconds each.
    const slow = (value) => !full && control === "size" && value === max;
    return values
      .filter((value) => value !== start && !slow(value))
      .map((value) => [control, value]);
  });
  close();
  return ends;
}

function settingsOf(ends) {
  const pairs = ends.flatMap((a, i) =>
    ends.slice(0, i).flatMap((b) => (a[0] === b[0] ? [] : [[b, a]])),
  );
  return [...ends.map((end) => [end]), ...pairs].map(Object.fromEntries);
}

/** What is wrong with the run, if anything, with its worst error and whether it needed a caption. */
async function examine(name, values) {
  const { lab, advance, hidden, caption, close } = await watch(name, values);
  const seconds = lab.nodeCount > 100 && name !== "fracture" ? 3 : 15;
  const result = { error: 0, captioned: false };
  let floor = 0;
  try {
    while (lab.time() < seconds - 1e-9) {
      advance(6);
      const energy = lab.energy();
      floor = Math.min(floor, energy.gravitational);
      const supplied = energy.total - floor + energy.dissipated + energy.fracture - energy.error;
      // An implicit method removes energy by design, and the page says so.
      const error = lab.implicit ? energy.error : Math.abs(energy.error);
      if (lab.time() < 3 + 1e-9 && error > 1e-9)
        result.error = Math.max(result.error, error / Math.abs(supplied));
      assert.ok(lab.errorRatio < 1, "it blew up");
      const debris = lab.brokenCount > 0 ? lab.nodeCount / 4 : 0;
      if (hidden().length > debris) {
        assert.match(caption() ?? "", /out of the picture/, "it is lost without a word");
        result.captioned = true;
      }
    }
    assert.ok(result.error < 0.05, `its error reached ${result.error}`);
  } catch (error) {
    result.fault = `${JSON.stringify(values)} at ${lab.time().toFixed(1)} s: ${error.message}`;
  }
  close();
  return result;
}

async function assertSound(t, name, settings) {
  const results = [];
  for (const values of settings) results.push(await examine(name, values));
  const worst = Math.max(...results.map(({ error }) => error));
  const captioned = results.filter((result) => result.captioned).length;
  t.diagnostic(
    `${results.length} runs, worst error ${(100 * worst).toPrecision(2)}%, ${captioned} left the picture and said so`,
  );
  assert.deepEqual(
    results.flatMap(({ fault }) => fault ?? []),
    [],
  );
}

for (const name of sceneNames.filter((each) => !teachInstability.includes(each))) {
  test(`${name} survives its sliders' ends, alone and in pairs`, async (t) => {
    const all = settingsOf(await endsOf(name));
    const count = Math.min(all.length, 3);
    const sample = fc.shuffledSubarray(all, { minLength: count, maxLength: count });
    await assertSound(t, name, full ? all : fc.sample(sample, { seed: 1, numRuns: 1 })[0]);
  });
}

test("a building stays in the picture as its ground moves", (t) =>
  assertSound(t, "building", [
    { quake: 6, k1: 1e7 },
    { quake: 6, damping: 0 },
  ]));

test("auto keeps a large network within 5% while it is crushed, bounces unbraced, or only shivers", (t) =>
  assertSound(t, "spring-network", [
    { size: 100, stiffness: 50 },
    { size: 100, mass: 10 },
    { size: 60, stiffness: 50, gravity: 25 },
    { size: 50, diagonals: false },
    { size: 50, gravity: 0 },
    { size: 24, gravity: 0, stiffness: 10000, mass: 0.1 },
  ]));

test("auto keeps the network within 5% between the ends of all its sliders at once", (t) => {
  const between = (low, high) =>
    fc.noBias(fc.integer({ min: 0, max: 100 })).map((part) => low + ((high - low) * part) / 100);
  const values = fc.record({
    size: fc.noBias(fc.integer({ min: 30, max: full ? 100 : 50 })),
    mass: between(0, 1).map((power) => 10 ** power),
    stiffness: between(1.7, 3).map((power) => 10 ** power),
    gravity: between(5, 25),
    diagonals: fc.boolean(),
    bounce: fc.constantFrom(1, 1, 0.5),
    friction: fc.constantFrom(0, 0, 1.5),
  });
  return assertSound(t, "spring-network", fc.sample(values, { seed: 1, numRuns: full ? 60 : 4 }));
});
