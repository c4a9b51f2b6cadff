// What every scene of the course has, and the two controls that were made for them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "../../ci/bundler/bundle.mjs";
import { assertNear, createSimulation, motion, readJson, reopened } from "./support.mjs";

const { loadCore, Experiment, EnergyGauge, mayShow, isWithheld } = await importSource(
  "build/wasm/engine",
  "engine/load.ts",
  "page/energy-gauge.ts",
  "page/hidden-values.ts",
  "scene/experiment.ts",
  "scene/worksheet/withheld.ts",
);

const course = `hanging-mass series-parallel damping dry-friction pendulum coupled-pendulums
  wave-string standing-waves two-strings slinky diatomic-chain
  isolation absorber quarter-car building
  spring-pendulum double-pendulum duffing fput`.split(/\s+/);

const sceneOf = (name) => readJson(`web/scenes/${name}.json`);

async function start(t, scene) {
  const experiment = new Experiment(await loadCore(), scene);
  t.after(() => experiment.dispose());
  return experiment;
}

test("each has a hint, a note, equations, and an instrument set to quantities that it has", async () => {
  for (const name of course) {
    const { description, view, controls } = sceneOf(name);
    assert.ok(description && view.hint && view.equations.length > 0 && view.instrument, name);
    const sim = await createSimulation(name);
    const { chart, phase, sweep } = view.measure ?? {};
    for (const quantity of [chart?.quantities, phase?.x, phase?.y, sweep?.quantity].flat())
      if (quantity) assert.ok(Number.isFinite(sim.read(quantity)), `${name}: ${quantity}`);
    for (const { name: control, min, max } of controls.filter((each) => "min" in each))
      assert.ok(sim.get(control) >= min && sim.get(control) <= max, `${name}: ${control}`);
    sim.dispose();
  }
});

test("for half a minute of playing, each energy bar shows an error under 0.1%", async (t) => {
  const worst = {};
  for (const name of course) {
    const { lab, built } = await start(t, name);
    const speed = built.outline.view.speed ?? 1;
    const gauge = new EnergyGauge();
    worst[name] = 0;
    while (lab.time() < 30 * speed) {
      lab.step(Math.ceil(speed / 60 / lab.get("timeStep")));
      worst[name] = Math.max(worst[name], Math.abs(gauge.read(lab, true).errorShare ?? Infinity));
    }
  }
  t.diagnostic(`worst ${(100 * Math.max(...Object.values(worst))).toPrecision(2)}%`);
  assert.deepEqual(
    Object.entries(worst).filter(([, share]) => !(share < 1e-3)),
    [],
  );
});

test("the synthetic earthquake leaves the ground at rest", () => {
  const { times, values, amplitude } = sceneOf("building").drivers[0];
  assert.equal(Math.max(...values.map(Math.abs)), 1);
  const speed = values.reduce((sum, value) => sum + amplitude * value * times[1], 0);
  assertNear(speed, 0, 1e-3, "its last velocity");
});

test("a starting angle restarts the run, and carries the rods that hang below", async () => {
  const sim = await createSimulation("double-pendulum");
  sim.step(50);
  sim.set("angle1", -30);
  assert.deepEqual([sim.time, sim.get("angle1"), sim.get("angle2")], [0, -30, 120]);
  const half = Math.sqrt(3) / 4;
  assertNear(sim.positions(), [0, 0, -0.25, -half, half - 0.25, 0.25 - half], 1e-12);
  assert.equal((await reopened(sim.toScene())).get("angle1"), -30);
  assert.throws(() => sim.set("angle1", 200), { code: "invalid-value" });
});

test("the start does not depend on how a slider got there, so a link repeats chaos", async () => {
  const [slid, typed] = await Promise.all([0, 1].map(() => createSimulation("double-pendulum")));
  for (let angle = 120; angle >= 100; angle -= 0.7) slid.set("angle1", angle);
  for (const sim of [slid, typed]) sim.set("angle1", 99.9);
  assert.deepEqual(motion(slid), motion(typed));
  slid.set("angle1", 120);
  assert.deepEqual(motion(slid), motion(await createSimulation("double-pendulum")));
});

test("a starting angle swings the free end, and needs one spring in a plane", async () => {
  const scene = sceneOf("pendulum");
  Object.assign(scene.springs[0], { from: "bob", to: "pivot" });
  const sim = await createSimulation(scene);
  sim.set("angle", 90);
  assertNear(sim.positions(), [0, 0, 1, 0], 1e-12);
  const controls = [{ name: "angle", property: "startAngle" }];
  for (const [name, path] of [
    ["hanging-mass", "controls[0].property"],
    ["double-pendulum", "controls[0].target"],
  ])
    await assert.rejects(createSimulation({ ...sceneOf(name), controls }), { path });
});

test("a mystery mass is hidden while it hangs, and the design holds only its place", async (t) => {
  const experiment = await start(t, "hanging-mass");
  const hidden = ({ built } = experiment) => [
    isWithheld(built, built.controls.get("m")),
    !mayShow(built, "energy"),
  ];
  assert.deepEqual(hidden(), [false, false]);
  experiment.lab.step(10);
  experiment.set("shelf", 5);
  assert.deepEqual([experiment.lab.time(), experiment.lab.get("mass", 1)], [0, 0.285]);
  assert.deepEqual(hidden(), [true, true]);
  assert.deepEqual([...experiment.design.values], [["shelf", "5"]]);
  assert.deepEqual(hidden(await start(t, experiment.toScene())), [true, true]);
  experiment.set("shelf", 1);
  assert.deepEqual(hidden(), [false, false]);
  experiment.set("m", 0.285);
  assert.deepEqual(hidden(), [false, false], "a slider that passes it does not say so");
  assert.equal(experiment.control("shelf").read(), 0);
  assert.throws(() => experiment.set("shelf", 7), { code: "invalid-value" });
});
