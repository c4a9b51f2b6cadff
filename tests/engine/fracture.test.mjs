// Grips, the triangular lattice, and the scene that pulls one apart with the other.
import assert from "node:assert/strict";
import { test } from "node:test";
import { experimentOf, instruments } from "./instruments.mjs";
import {
  assertNear,
  createSimulation,
  methods,
  motion,
  oscillator,
  readJson,
  reopened,
} from "./support.mjs";

const { readRecording, recordedSpan, startRecording, stateOf, withState } = instruments;

const pullOf = (lab) => readRecording(lab, { kind: "pull" }, recordedSpan(lab).current, 1)[0];

/** A grip that stretches one damped spring, k = 3 and c = 2, whose other end is pinned too. */
function tester(grip, rest) {
  const scene = oscillator({ dimensions: 2, stiffness: 3, damping: 2, ...rest });
  Object.assign(scene.nodes[1], { position: [1, 0], pinned: true });
  return { ...scene, grips: [{ nodes: "bob", direction: [5, 0], speed: 0.5, ...grip }] };
}

test("a grip pulls with kx + cv, books its work and stops at its reach, under every method", async () => {
  for (const method of methods) {
    const { lab } = await experimentOf(
      tester({ reach: 0.75 }, { solver: { method, substeps: 50 } }),
    );
    startRecording(lab);
    lab.step(60);
    assertNear([lab.travel(0), lab.vectorOf("position", 1)[0]], [0.5, 1.5], 1e-12, method);
    assertNear(pullOf(lab), 3 * 0.5 + 2 * 0.5, 1e-3, method);
    lab.step(60);
    assertNear([lab.travel(0), pullOf(lab)], [0.75, 3 * 0.75], 1e-9, method);
    const { drivers, dissipated, error } = lab.energy();
    assertNear([drivers, dissipated, error], [(3 * 0.75 ** 2) / 2 + 0.75, 0.75, 0], 1e-3, method);
  }
});

test("a grip's travel and controls survive saving, and a link's state", async () => {
  const controls = ["gripSpeed", "gripReach"].map((name) => ({ name, property: name }));
  const experiment = await experimentOf(tester({ travel: 2 }, { controls }));
  const { lab } = experiment;
  lab.step(60);
  const linked = withState(experiment.toScene("start"), stateOf(lab, "now"));
  assertNear(linked.grips[0].travel, 2.5, 1e-12);
  experiment.set("gripSpeed", -4);
  experiment.set("gripReach", 1);
  const again = await reopened(experiment.toScene());
  for (const each of [lab, again]) each.step(70);
  assertNear(again.positions()[2], 1.5 - 3.5, 1e-12);
  assert.deepEqual(again.positions(), lab.vectors("position"));
  experiment.reset();
  assert.equal(lab.travel(0), 2);
});

test("a bad grip is refused by name", async () => {
  const twice = tester();
  twice.grips.push(twice.grips[0]);
  for (const [scene, message] of [
    [tester({ nodes: "nobody" }), /grips\[0\].nodes is "nobody"/],
    [tester({ nodes: [] }), /grips\[0\].nodes names nothing/],
    [tester({ direction: [0, 0] }), /grips\[0\].direction/],
    [twice, /grips\[1\].nodes has node 1/],
  ])
    await assert.rejects(createSimulation(scene), { code: "invalid-scene", message });
});

test("a triangular lattice has the stiffness of its kind, 2k/√3 with Poisson's ratio 1/3", async () => {
  const [width, height] = [40, (39 * Math.sqrt(3)) / 2];
  const body = { shape: "triangular", id: "s", size: 41, min: [0, 0], max: [width, height] };
  const scene = (
    await createSimulation({ version: 1, dimensions: 2, bodies: [{ ...body, stiffness: 1 }] })
  ).toScene();
  assertNear(
    scene.springs.map(({ restLength }) => restLength),
    scene.springs.map(() => 1),
    1e-12,
  );
  const strain = 1e-4;
  for (const node of scene.nodes)
    node.position = [node.position[0] * (1 - strain / 3), node.position[1] * (1 + strain)];
  const modulus = (2 * (await reopened(scene)).energy().elastic) / (width * height * strain ** 2);
  assertNear(modulus, 2 / Math.sqrt(3), 0.01);
});

/** Pulls `fracture` until the force has halved. Each break is given as the middle of its spring. */
async function pullApart(values) {
  const experiment = await experimentOf("fracture");
  for (const [name, value] of Object.entries(values)) experiment.set(name, value);
  const { lab } = experiment;
  const { nodes, springs } = experiment.toScene();
  const middle = ({ from, to }) =>
    nodes[from].position.map((x, axis) => (x + nodes[to].position[axis]) / 2);
  const breaks = () => lab.broken("springs", lab.springCount).map((i) => middle(springs[i]));
  startRecording(lab);
  const run = { experiment, breaks, peak: 0 };
  do {
    lab.step(1);
    if (lab.brokenCount > 0) run.first ??= { time: lab.time(), at: breaks() };
    if (pullOf(lab) > run.peak) Object.assign(run, { peak: pullOf(lab), atPeak: breaks() });
  } while (lab.time() < 1 || pullOf(lab) > run.peak / 2);
  return run;
}

const sheet = readJson("web/scenes/fracture.json").bodies[0];
const tip = [sheet.notch * sheet.max[0], sheet.max[1] / 2];
const offTheLine = (breaks) => breaks.filter(([, y]) => Math.abs(y - tip[1]) > 0.2);

test("without disorder the crack starts at the notch, runs straight, and carries on when saved", async () => {
  const { experiment, first, breaks } = await pullApart({});
  assert.ok(first.time < 5);
  for (const at of first.at) assertNear(at, tip, 0.05);
  assert.deepEqual(offTheLine(breaks()), []);

  const saved = JSON.parse(JSON.stringify(experiment.toScene()));
  const again = await createSimulation(saved);
  assert.deepEqual(again.toScene(), saved);
  const { lab } = experiment;
  for (const each of [lab, again]) each.step(50);
  assert.ok(again.energy().fracture > 0);
  assert.deepEqual(motion(again), motion(await reopened(experiment.toScene())));
  const { drivers, fracture, error } = lab.energy();
  assert.ok(fracture > 0.1 * drivers && Math.abs(error) < 1e-3 * drivers);
});

test("with strong disorder, damage spreads before the sheet fails", async () => {
  const { atPeak } = await pullApart({ disorder: 0.9 });
  assert.ok(offTheLine(atPeak).length > 20, `${offTheLine(atPeak).length} before the peak`);
  const quarters = offTheLine(atPeak).map(([x, y]) => [x > sheet.max[0] / 2, y > tip[1]].join());
  assert.equal(new Set(quarters).size, 4);
});
