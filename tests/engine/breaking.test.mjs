import assert from "node:assert/strict";
import { test } from "node:test";
import { experimentOf, instruments } from "./instruments.mjs";
import {
  assertNear,
  createSimulation,
  methods,
  motion,
  oscillator,
  reopened,
  sheet,
  tangle,
} from "./support.mjs";

const solvers = methods.flatMap((method) =>
  ["double", "single"].map((precision) => ({ method, precision })),
);

/** A relaxed spring of length 1, whose mass sets off fast enough to stretch it by `amplitude`. */
function flung(amplitude, breakStrain, rest) {
  const scene = oscillator(rest);
  const along = (x) => [x, 0, 0].slice(0, scene.dimensions);
  Object.assign(scene.nodes[1], { position: along(1), velocity: along(amplitude) });
  scene.springs[0].breakStrain = breakStrain;
  return scene;
}

/** How many pieces the links, which are lists of nodes, join their nodes into. */
function countPieces(links) {
  const parent = new Map(links.flat().map((node) => [node, node]));
  const root = (node) => (parent.get(node) === node ? node : root(parent.get(node)));
  for (const [first, ...others] of links)
    for (const other of others) parent.set(root(other), root(first));
  return new Set([...parent.keys()].map(root)).size;
}

test("a spring breaks just above its threshold and not just below, under every method", async () => {
  for (const solver of solvers) {
    for (const dimensions of [1, 2, 3]) {
      const what = `${Object.values(solver)} in ${dimensions}D`;
      // The peak, at t = π/2, comes in the middle of a step, at whose ends the strain is 2% less.
      const rest = { dimensions, solver: { ...solver, timeStep: 0.45, substeps: 900 } };
      const [below, above] = await Promise.all(
        [0.1996, 0.2004].map((amplitude) => createSimulation(flung(amplitude, 0.2, rest))),
      );
      for (const sim of [below, above]) sim.step(5);
      assert.equal(below.toScene().springs.length, 1, what);
      assert.equal(below.energy().fracture, 0, what);
      assert.equal(above.toScene().springs.length, 0, what);
      const { fracture, elastic, error } = above.energy();
      assertNear([fracture, elastic, error], [0.2 ** 2 / 2, 0, 0], 2e-5, what);
    }
  }
});

test("only tension breaks a spring, whichever way it points, and never one of no length", async () => {
  const survives = async (restLength, x) => {
    const scene = oscillator({ stiffness: 0 });
    Object.assign(scene.springs[0], { restLength, breakStrain: 0.5 });
    scene.nodes[1].position = [x];
    const sim = await createSimulation(scene);
    sim.step();
    return sim.toScene().springs.length === 1;
  };
  const cases = [
    [2, 3.001, false],
    [2, 2.999, true],
    [2, -9, true],
    [-2, -3.001, false],
    [-2, -2.999, true],
    [-2, 9, true],
    [0, 9, true],
  ];
  for (const [restLength, x, expected] of cases)
    assert.equal(await survives(restLength, x), expected, `L = ${restLength}, l = ${x}`);
});

test("a control sets the threshold, or never", async () => {
  const controls = [{ name: "limit", property: "breakStrain" }];
  const sim = await createSimulation(oscillator({ controls }));
  assert.equal(sim.get("limit"), "never");
  assert.throws(() => sim.set("limit", 0), { code: "invalid-value", message: /"never" or a pos/ });
  sim.set("limit", 0.4);
  assert.equal(sim.toScene().springs[0].breakStrain, 0.4);
  sim.step();
  assertNear(sim.energy().fracture, 0.125, 1e-15);
  sim.set("limit", "never");
  sim.reset();
  sim.step();
  assert.deepEqual([sim.toScene().springs.length, sim.energy().fracture], [1, 0]);
});

test("disorder spreads thresholds evenly, by its seed, and they survive saving", async () => {
  // Each spring is strained by 0.9 of its breakStrain, so a quarter of those in 1 ± 0.2 give way.
  const count = 2000;
  const scene = (seed) => ({
    version: 1,
    dimensions: 1,
    nodes: Array.from({ length: count + 1 }, (_, i) => ({ position: [1.09 * i], pinned: true })),
    springs: Array.from({ length: count }, (_, i) => ({
      from: i,
      to: i + 1,
      stiffness: 1,
      restLength: 1,
      breakStrain: 0.1,
    })),
    disorder: { amount: 0.2, seed },
    controls: [{ name: "disorder", property: "disorder" }],
  });
  const left = (sim) => {
    sim.step();
    return sim.toScene().springs.map(({ from }) => from);
  };
  const [first, second] = await Promise.all([1, 2].map((seed) => createSimulation(scene(seed))));
  assertNear(left(first).length / count, 0.75, 0.03);
  assert.notDeepEqual(left(first), left(second));
  const again = await reopened(first.toScene());
  for (const sim of [first, again]) sim.set("disorder", 0.5);
  assertNear(left(first).length / count, 0.6, 0.03);
  assert.deepEqual(left(again), left(first));
});

test("a cut is booked, saved and mended under every method", async () => {
  for (const solver of solvers) {
    const what = String(Object.values(solver));
    // Under leapfrog, nothing here keeps the step from its quickest path.
    const scene = sheet({ pin: ["top"], stiffness: 10 }, { solver });
    const [experiment, uncut] = [await experimentOf(scene), await createSimulation(scene)];
    const { lab } = experiment;
    lab.step(5);
    const { nodes, springs } = experiment.toScene();
    const across = [...springs.keys()].filter((i) => springs[i].from < 21 && springs[i].to >= 21);
    const stored = across.reduce((sum, i) => {
      const { from, to, stiffness, restLength } = springs[i];
      const offset = nodes[from].position.map((x, axis) => x - nodes[to].position[axis]);
      return sum + (stiffness * (Math.hypot(...offset) - restLength) ** 2) / 2;
    }, 0);
    const before = lab.energy();
    lab.cut(across);
    assert.equal(lab.brokenCount, across.length, what);
    assertNear(lab.energy().fracture / stored, 1, 1e-6, what);
    assertNear(lab.energy().error, before.error, 1e-15, what);

    const saved = experiment.toScene();
    assert.equal(saved.faces.length, 72 - 12, what);
    assert.equal(experiment.toScene("start").springs.length, springs.length, what);
    const again = await experimentOf(saved);
    assert.equal(again.lab.substeps, lab.substeps, what);
    for (const each of [lab, again.lab]) each.step(10);
    const rounding = solver.precision === "single" ? 1e-5 : 1e-9;
    assertNear(again.lab.vectors("position"), lab.vectors("position"), rounding, what);
    const fall = lab.vectors("velocity").filter((_, i) => i >= 63 && i % 3 === 1);
    assertNear(fall.reduce((sum, v) => sum + v) / 28, -9.81 * lab.time(), 0.01, what);

    experiment.reset();
    lab.step(5);
    uncut.step(5);
    assert.deepEqual([lab.brokenCount, lab.vectors("position")], [0, uncut.positions()], what);
  }
});

test("auto substeps follow the springs that are left, and an edit must fit the mended scene", async () => {
  const scene = tangle(2, { controls: [{ name: "k", property: "stiffness", target: 0 }] });
  scene.springs[0].stiffness = 1e5;
  const experiment = await experimentOf(scene);
  const { lab } = experiment;
  const whole = lab.substeps;
  lab.cut([0]);
  assert.ok(lab.substeps < whole / 10);
  assert.deepEqual(experiment.toScene().controls, []);
  assert.throws(() => experiment.set("k", 1e20), { code: "too-large" });
  experiment.reset();
  assert.equal(lab.substeps, whole);
});

test("a torn scene that is saved carries on with the same bits, in the wind too", async () => {
  const wind = { velocity: [0, -3, 4] };
  const sim = await createSimulation(
    sheet({ size: 9, pin: ["top"], stiffness: 5, breakStrain: 0.3 }, { wind }),
  );
  while (sim.energy().fracture === 0) sim.step();
  const saved = sim.toScene();
  const again = await reopened(saved);
  for (const each of [sim, again]) each.step(30);
  assert.ok(sim.toScene().faces.length < saved.faces.length);
  assert.deepEqual(motion(again), motion(sim));
  assert.deepEqual(again.toScene().faces, sim.toScene().faces);
});

test("torn cloth is in as many pieces as it is drawn in", async () => {
  const groups = { shear: { breakStrain: "never" }, bend: { breakStrain: "never" } };
  const whole = await createSimulation(
    sheet(
      { size: 13, stiffness: 10, breakStrain: 0.15, groups },
      { solver: { method: "l-bfgs" }, disorder: { amount: 0.5 } },
    ),
  );
  const scene = whole.toScene();
  for (const node of scene.nodes) node.velocity = node.position.map((x) => 5 * x);
  const sim = await createSimulation(scene);
  let pieces = 1;
  for (let i = 0; i < 20; i++) {
    sim.step();
    const { faces, springs } = sim.toScene();
    pieces = countPieces(faces);
    assert.equal(countPieces(springs.map(({ from, to }) => [from, to])), pieces);
  }
  assert.ok(pieces > 1);
});

test("rewinding mends, and the recording reads each frame as it was", async () => {
  const { startRecording, readRecording, recordedSpan, seek } = instruments;
  const { lab } = await experimentOf(flung(1, 0.5));
  startRecording(lab);
  lab.step(60);
  const end = lab.vectors("position");
  const read = (kind) => readRecording(lab, { kind }, 0, 61);
  // x = sin t reaches 0.5 at π/6.
  const first = Math.ceil((60 * Math.PI) / 6);
  assert.equal(read("broken").indexOf(1), first);
  assertNear(read("tension").slice(first - 1, first + 1), [Math.sin((first - 1) / 60), 0], 1e-4);
  assertNear(read("error"), Array(61).fill(0), 1e-4);
  seek(lab, 10);
  assert.deepEqual([lab.brokenCount, lab.energy().fracture], [0, 0]);
  seek(lab, 50);
  assert.equal(lab.brokenCount, 1);
  seek(lab, 10);
  lab.step(50);
  assert.deepEqual(lab.vectors("position"), end);
  seek(lab, 10);
  lab.cut([0]);
  assert.equal(recordedSpan(lab).count, 11);
});

test("the start is always whole", async () => {
  const experiment = await experimentOf(tangle(2));
  const { lab } = experiment;
  lab.cut([3]);
  assert.throws(() => lab.keepAsStart());
  assert.deepEqual(lab.broken("springs", 10), [3]);
  assert.equal(experiment.toScene("start").springs.length, 10);
});

test("a step that diverges keeps none of its breaks", async () => {
  const scene = oscillator({ stiffness: 1e6, solver: { substeps: 10 } });
  scene.nodes.push({ position: [3] });
  scene.springs.push({ from: 1, to: 2, stiffness: 1, breakStrain: 5 });
  scene.solver.timeStep = 0.1;
  const sim = await createSimulation(scene);
  assert.throws(() => sim.step(), { code: "diverged" });
  assert.deepEqual([sim.toScene().springs.length, sim.energy().fracture], [2, 0]);
});
