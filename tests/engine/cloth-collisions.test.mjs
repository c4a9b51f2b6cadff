// No surface that starts clear crosses itself, by an exact count on every frame.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cases, cloth, floor, scene } from "./cloth-cases.mjs";
import { crossingCounter } from "./crossings.mjs";
import { assertNear, createSimulation, largest, methods, motion, reopened } from "./support.mjs";

const gravity = [0, -9.81, 0];

/** The crossings in the first frame that has any, or else 0. */
function firstCrossings(sim, frames, act) {
  let count = crossingCounter(sim.toScene().faces);
  let worst = count(sim.positions());
  let fracture = 0;
  for (let frame = 0; frame < frames && worst === 0; frame++) {
    act?.(sim, frame);
    if (act) worst = Math.max(worst, count(sim.positions()));
    sim.step();
    if (sim.energy().fracture !== fracture) {
      fracture = sim.energy().fracture;
      count = crossingCounter(sim.toScene().faces);
    }
    worst = Math.max(worst, count(sim.positions()));
  }
  return worst;
}

/** The scene crosses without collisions, so it is a test of them, and never does with them. */
async function assertKeptClear({ scene, frames, act }) {
  const { collisions, ...without } = scene;
  const free = await createSimulation(without);
  assert.ok(firstCrossings(free, frames, act) > 0, "it does not cross even without collisions");
  free.dispose();
  const sim = await createSimulation(scene);
  assert.equal(firstCrossings(sim, frames, act), 0);
  return sim;
}

test("the count sees a crossing by one unit in the last place, and none by as little", () => {
  const count = crossingCounter([
    [0, 1, 2],
    [3, 4, 5],
  ]);
  const at = (z) => [0, 0, 0.1, 1, 0, 0.1, 0, 1, 0.1, 0.2, 0.2, z, 0.3, 0.2, 1, 0.2, 0.3, 1];
  assert.equal(count(at(0.1 + 2 ** -56)), 0);
  assert.equal(count(at(0.1 - 2 ** -56)), 2);
});

for (const [name, make] of Object.entries(cases)) {
  for (const method of ["leapfrog", "l-bfgs"]) {
    test(`${name} never crosses, under ${method}`, async () => {
      const sim = await assertKeptClear(make(method));
      const { dissipated, error } = sim.energy();
      if (method === "leapfrog") assertNear(error, 0, 0.03 * dissipated, "unbooked energy");
      sim.dispose();
    });
  }
}

for (const method of methods.filter((name) => !["leapfrog", "l-bfgs"].includes(name))) {
  test(`two sheets never cross under ${method}`, async () => {
    await assertKeptClear({ ...cases["two sheets crossing"](method, 6), frames: 40 });
  });
}

for (const scheme of ["midpoint", "tr-bdf2"]) {
  test(`a pile never crosses under ${scheme}`, async () => {
    const pile = cases["a cloth dropped on its edge"]("l-bfgs", 9);
    pile.scene.solver.scheme = scheme;
    await assertKeptClear(pile);
  });
}

test("a pile comes to rest, and then loses nothing more", async () => {
  const sim = await createSimulation(cases["a cloth dropped on its edge"]("leapfrog", 9).scene);
  const start = sim.energy().total;
  sim.step(600);
  const [place, { dissipated }] = [sim.positions(), sim.energy()];
  sim.step(60);
  assertNear(sim.positions(), place, 1e-3, "position");
  assert.ok(largest(sim.velocities()) < 2e-3, `it moves at ${largest(sim.velocities())} m/s`);
  assertNear(sim.energy().dissipated, dissipated, 1e-4 * dissipated, "loss");
  assertNear(dissipated, start - sim.energy().total, 0.01 * dissipated, "loss");
});

test("a pile comes to rest under an implicit method", async () => {
  const sim = await createSimulation(cases["a cloth dropped on its edge"]("newton", 9).scene);
  sim.step(480);
  const { kinetic, dissipated } = sim.energy();
  assert.ok(kinetic < 1e-5 * dissipated, `${kinetic} J is left`);
});

test("a cloth that tears as it is dragged through itself stays clear", async () => {
  const drag = cases["a hard drag through itself"]("leapfrog");
  drag.scene.bodies[0].groups.stretch = { breakStrain: 4 };
  const sim = await assertKeptClear(drag);
  assert.ok(sim.toScene().faces.length < 128);
});

test("a pile stays clear with its faces out of order, and too far off for single precision", async () => {
  const pile = cases["a cloth dropped on its edge"]("leapfrog", 7);
  const drawn = (await createSimulation(pile.scene)).toScene();
  drawn.faces = drawn.faces.map((_, i, all) => all[(i * 31) % all.length]);
  for (const node of drawn.nodes) node.position[2] += 1e6;
  await assertKeptClear({ ...pile, scene: drawn });
});

test("sheets stay clear in a corner of the walls, under a press", async () => {
  const sheets = [0.1, 0.2, 0.3].map((y, i) =>
    cloth(`sheet${i}`, 5, [0.02 * i, y, 0.01], [0.5, 0.05, 0], [0, 0.03 * i, 0.5]),
  );
  const press = { shape: "plane", position: [0, 0.5, 0], normal: [0, -1, 0] };
  await assertKeptClear({
    scene: scene("leapfrog", {
      gravity: [-8, -9.81, -5],
      walls: { min: [0, 0, 0], max: [1, 1, 1], friction: 0.1 },
      obstacles: [{ ...press, press: { stroke: 0.499, period: 1 } }],
      bodies: sheets,
    }),
    frames: 60,
  });
});

test("no speed takes a sheet through another", async () => {
  for (const speed of [10, 1e3, 1e5]) {
    const drawn = await createSimulation(
      scene("leapfrog", {
        bodies: [
          cloth("one", 4, [0, 0, 0], [1, 0, 0], [0, 0, 1], { stiffness: 0, groups: {} }),
          cloth("two", 4, [0.1, 0.5, 0.2], [0.6, 0.1, 0], [0, 0.1, 0.6], {
            stiffness: 0,
            groups: {},
          }),
        ],
      }),
    );
    const thrown = drawn.toScene();
    for (const node of thrown.nodes.slice(16)) node.velocity = [0, -speed, 0];
    const sim = await createSimulation(thrown);
    assert.equal(firstCrossings(sim, 10), 0);
    const [one, two] = [0, 16].map((first) => sim.velocities()[3 * (first + 5) + 1]);
    assert.ok(one < -0.1 * speed && two > -0.9 * speed, `they go at ${one} and ${two}`);
  }
});

test("the hand cannot take a node through fixed faces, paused or running", async () => {
  const sim = await createSimulation(
    scene("leapfrog", {
      nodes: [
        ...[
          [-1, 0, -1],
          [1, 0, -1],
          [0, 0, 1],
        ].map((position) => ({ position, pinned: true })),
        { position: [0, 1, 0] },
      ],
      faces: [[0, 1, 2]],
    }),
  );
  sim.grab(3);
  sim.moveTo([0, 0.5, 0]);
  assert.equal(sim.positions()[10], 0.5);
  for (let frame = 0; frame < 30; frame++) {
    sim.moveTo([0, -0.5, 0]);
    sim.step();
    assert.ok(sim.positions()[10] > 0);
  }
  assert.ok(sim.positions()[10] < 0.05, "it stops far short");
  sim.moveTo([0.3, 0.2, 0]);
  sim.step();
  assertNear(sim.positions().slice(9), [0.3, 0.2, 0], 1e-12);
});

test("the pile's scene stays clear and comes to rest", async () => {
  const sim = await createSimulation("cloth-pile");
  assert.equal(firstCrossings(sim, 80), 0);
  sim.step(100);
  const { kinetic, dissipated, error } = sim.energy();
  assert.ok(kinetic < 1e-4 * dissipated, `${kinetic} J is left`);
  assertNear(error, 0, 0.01 * dissipated, "unbooked energy");
});

test("a surface that starts tangled still runs", async () => {
  for (const second of [
    cloth("two", 7, [0, -0.5, 0.43], [1, 0, 0], [0, 1, 0]),
    cloth("two", 7, [0, 0, 0], [1, 0, 0], [0, 0, 1]),
  ]) {
    const bodies = [cloth("one", 7, [0, 0, 0], [1, 0, 0], [0, 0, 1]), second];
    const obstacles = [{ ...floor, position: [0, -0.6, 0] }];
    const sim = await createSimulation(scene("leapfrog", { gravity, obstacles, bodies }));
    const start = sim.energy().total;
    sim.step(60);
    assert.ok(sim.energy().total < start - 1, "it has not fallen");
  }
});

test("a pile that is tangled when collisions are switched on stays down, and makes no heat to speak of", async () => {
  const sim = await createSimulation("cloth-pile");
  sim.set("collisions", false);
  sim.step(150);
  const fallen = sim.energy();
  sim.set("collisions", true);
  sim.step(60);
  const { total, kinetic, dissipated, error } = sim.energy();
  const fall = fallen.dissipated;
  assertNear(total, fallen.total, 0.1 * fall, "energy");
  assertNear(dissipated, fall, 0.02 * fall, "loss");
  assertNear(error, fallen.error, 0.02 * fall, "unbooked energy");
  assert.ok(kinetic < 1e-4 * fall, `${kinetic} J is left`);
});

test("a run has the same bits after a reset, and when it is saved and reopened", async () => {
  const sim = await createSimulation(cases["a cloth dropped on its edge"]("leapfrog", 9).scene);
  sim.step(35);
  const copy = await reopened(sim.toScene());
  sim.step(25);
  copy.step(25);
  const first = motion(sim);
  assert.deepEqual(motion(copy), first);
  sim.reset();
  sim.step(60);
  assert.deepEqual(motion(sim), first);
});

test("contacts that outgrow their memory are a clear error, which loses nothing", async () => {
  const bodies = Array.from({ length: 40 }, (_, i) =>
    cloth(`sheet${i}`, 4, [0, 0.001 * i, 0], [1, 0, 0], [0, 0, 1]),
  );
  const controls = [{ name: "gap", property: "collisionThickness", min: 1e-4, max: 1 }];
  const sim = await createSimulation(
    scene("leapfrog", { gravity, bodies, controls, collisions: { thickness: 0.5 } }),
  );
  const start = motion(sim);
  assert.throws(() => sim.step(), { code: "too-large", message: /More parts touch at once/i });
  assert.deepEqual([sim.time, motion(sim)], [0, start]);
  sim.set("gap", 1e-4);
  sim.step();
  assert.ok(sim.time > 0);
});
