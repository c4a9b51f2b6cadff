// The volume term, against closed forms, and tetrahedra as a part of a scene.
import assert from "node:assert/strict";
import { test } from "node:test";
import { core, edit, startEditing } from "./editing.mjs";
import { pair, volumeOf } from "./solids.mjs";
import {
  assertNear,
  createSimulation,
  implicitMethods,
  methods,
  motion,
  readJson,
  reopened,
} from "./support.mjs";

/** A tip of 2 kg at a height h over a pinned face of 1.5 m². So V = h/2, and k = K/4V₀ = 8 N/m. */
function piston(height, rest = {}) {
  const base = [
    [0, 0, 0],
    [3, 0, 0],
    [0, 1, 0],
  ].map((position) => ({ position, pinned: true }));
  return {
    version: 1,
    dimensions: 3,
    nodes: [...base, { position: [0.5, 0.25, height], mass: 2 }],
    tetrahedra: [[0, 1, 2, 3]],
    restVolumes: [0.5],
    volumeStiffness: 16,
    ...rest,
  };
}

function block(body = {}, rest = {}) {
  const edges = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const solid = { shape: "solid", id: "block", size: 3, corner: [0, 0, 0], edges, stiffness: 20 };
  return {
    version: 1,
    dimensions: 3,
    volumeStiffness: 200,
    bodies: [{ ...solid, tetrahedra: true, ...body }],
    ...rest,
  };
}

const ratios = (sim) => {
  const { tetrahedra, restVolumes } = sim.toScene();
  const at = sim.positions();
  return tetrahedra.map((cell, index) => volumeOf(at, cell) / restVolumes[index]);
};

test("a tip swings as a cosine under every method, also from inside out", async () => {
  for (const method of methods) {
    const sim = await createSimulation(
      piston(-1, { solver: { method, timeStep: 0.1, substeps: 200 } }),
    );
    assertNear(sim.energy().elastic, 16, 1e-12);
    sim.step(10);
    assertNear(sim.positions().slice(9), [0.5, 0.25, 1 - 2 * Math.cos(2)], 2e-3, method);
  }
});

test("it settles under a weight, and has one mode, whichever way its corners run", async () => {
  for (const order of [{}, { tetrahedra: [[1, 0, 2, 3]], restVolumes: [-0.5] }]) {
    const sim = await createSimulation(piston(1, { gravity: [0, 0, -1], ...order }));
    sim.settle();
    assertNear(sim.positions()[11], 0.75, 1e-8);
    assertNear(sim.modes().angularFrequencies, [0, 0, 2], 1e-6);
  }
});

test("a solid's tetrahedra fill it, and a swelling costs ½K(λ³ − 1)²V", async () => {
  const scene = (await createSimulation(block({ size: 4, stiffness: 0 }))).toScene();
  assert.equal(scene.tetrahedra.length, 135);
  assert.ok(scene.restVolumes.every((volume) => volume > 0));
  const sides = scene.tetrahedra.flatMap((cell) =>
    cell.map((_, at) => String(cell.toSpliced(at, 1).sort())),
  );
  assert.equal(2 * new Set(sides).size - sides.length, scene.faces.length, "unmatched sides");
  for (const node of scene.nodes) node.position = node.position.map((x) => 1.1 * x);
  assertNear((await reopened(scene)).energy().elastic, 100 * 0.331 ** 2, 1e-10);
});

test("a solid comes back from flat and from its mirror image, where springs alone do not", async () => {
  const made = (await createSimulation(block({ damping: 0.2 }, { airDrag: 0.2 }))).toScene();
  const squashed = (factor, rest) => ({
    ...made,
    nodes: made.nodes.map((node) => ({
      ...node,
      position: node.position.with(1, factor * node.position[1]),
    })),
    ...rest,
  });
  const whole = made.tetrahedra.map(() => 1);
  for (const factor of [0, -1]) {
    for (const method of ["leapfrog", ...implicitMethods]) {
      const sim = await createSimulation(squashed(factor, { solver: { method } }));
      sim.step(150);
      assertNear(ratios(sim), whole, 0.01, `${method} from ${factor}`);
    }
    const settled = await createSimulation(squashed(factor));
    settled.settle();
    assertNear(ratios(settled), whole, 1e-6, "settled");
  }
  const bare = await createSimulation(squashed(-1, { volumeStiffness: 0 }));
  bare.step(30);
  assertNear(
    ratios(bare),
    whole.map(() => -1),
    1e-9,
  );
});

test("automatic substeps follow a node that is pulled far out", async () => {
  const sim = await createSimulation(block({ pin: ["base"] }, { volumeStiffness: 20000 }));
  sim.grab(26);
  sim.moveTo([6, 6, 6]);
  sim.step(10);
  sim.release();
  sim.step(10);
  const { error, hand } = sim.energy();
  assert.ok(Math.abs(error) < 0.01 * hand, `${error} of ${hand}`);
});

test("a tetrahedron goes with any of its springs, and its energy is booked", async () => {
  const scene = (await createSimulation(block({ breakStrain: 0.2 }))).toScene();
  scene.nodes[26].velocity = [30, 30, 30];
  const sim = await createSimulation(scene);
  sim.step(10);
  const { error, fracture } = sim.energy();
  assert.ok(fracture > 1 && Math.abs(error) < 1e-3 * fracture, `${error} of ${fracture}`);

  const torn = sim.toScene();
  const joined = new Set(
    torn.springs.flatMap(({ from, to }) => [`${from} ${to}`, `${to} ${from}`]),
  );
  const isWhole = (cell) =>
    cell.every((a) => cell.every((b) => a === b || joined.has(`${a} ${b}`)));
  assert.ok(torn.tetrahedra.length > 0 && torn.tetrahedra.length < 40);
  assert.deepEqual(torn.tetrahedra, scene.tetrahedra.filter(isWhole));
  assert.deepEqual(
    torn.restVolumes,
    scene.restVolumes.filter((_, at) => isWhole(scene.tetrahedra[at])),
  );
  assertNear((await reopened(torn)).energy().elastic, sim.energy().elastic, 1e-12);
  sim.reset();
  assert.equal(sim.toScene().tetrahedra.length, 40);
});

test("a run that is saved while crushed goes on with the same bits", async () => {
  for (const method of ["leapfrog", "l-bfgs"]) {
    const sim = await createSimulation(
      block({ pin: ["base"] }, { gravity: [9, 0, -30], solver: { method } }),
    );
    sim.step(7);
    const again = await reopened(sim.toScene());
    for (const each of [sim, again]) each.step(7);
    assert.deepEqual(motion(again), motion(sim), method);
  }
});

test("bad tetrahedra are refused by their path", async () => {
  for (const [change, path] of [
    [{ tetrahedra: [[0, 1, 2]] }, "tetrahedra[0]"],
    [{ tetrahedra: [[0, 1, 2, 4]] }, "tetrahedra[0]"],
    [{ tetrahedra: [[0, 1, 2, 2]] }, "tetrahedra[0]"],
    [{ restVolumes: undefined }, "tetrahedra[0]"],
    [{ restVolumes: [0] }, "restVolumes[0]"],
    [{ restVolumes: ["1"] }, "restVolumes[0]"],
    [{ restVolumes: [1, 1] }, "restVolumes"],
    [{ tetrahedra: undefined }, "restVolumes"],
    [{ volumeStiffness: -1 }, "volumeStiffness"],
    [{ dimensions: 2, nodes: [0, 1, 2, 3].map((x) => ({ position: [x, x * x] })) }, "tetrahedra"],
  ])
    await assert.rejects(createSimulation(piston(0, change)), { code: "invalid-scene", path });
});

test("the editor deletes, copies and moves tetrahedra with their rest volumes", (t) => {
  const nodes = pair.points.map((position) => ({ position }));
  const desk = startEditing(t, {
    version: 1,
    dimensions: 3,
    nodes,
    tetrahedra: pair.cells,
    restVolumes: [0.25, 1 / 3],
  });
  const holds = (cells, volumes) => {
    const { tetrahedra, restVolumes } = desk.experiment.toScene();
    assert.deepEqual(tetrahedra, cells);
    assertNear(restVolumes, volumes, 1e-12);
  };
  desk.apply(edit.duplicate(core, desk.session.plan, { nodes: [1, 2, 3, 4] }, [3, 0, 0]));
  holds([...pair.cells, [5, 6, 7, 8]], [0.25, 1 / 3, 1 / 3]);
  // Only one that was relaxed stays so.
  desk.apply(edit.move(desk.session.plan, { nodes: [0, 8] }, [0, 0, -1], false));
  holds([...pair.cells, [5, 6, 7, 8]], [0.25, 1 / 3, 1 / 6]);
  desk.apply(edit.remove(core, desk.session.plan, { nodes: [0] }));
  holds(
    [
      [0, 1, 2, 3],
      [4, 5, 6, 7],
    ],
    [1 / 3, 1 / 6],
  );
});

test("a filled body stays a recipe through the editor, and can be emptied", (t) => {
  const desk = startEditing(t, block());
  desk.apply(edit.duplicate(core, desk.session.plan, { bodies: [0] }, [3, 0, 0]));
  desk.type({ bodies: [0] }, "Size", "2");
  assert.equal(desk.experiment.toScene().restVolumes.length, 45);
  assert.ok(desk.session.design.scene.bodies.every(({ listed }) => !listed));
  desk.apply(desk.box({ bodies: [1] }, "Filled with tetrahedra").cell.write(false));
  assert.equal(desk.experiment.toScene().restVolumes.length, 5);
});

test("under tr-bdf2, the press's friction makes as much heat as under leapfrog", async () => {
  const heat = [];
  for (const solver of [{ method: "leapfrog" }, { method: "newton", scheme: "tr-bdf2" }]) {
    const sim = await createSimulation({ ...readJson("web/scenes/soft-solid.json"), solver });
    sim.step(300);
    heat.push(sim.energy().dissipated);
  }
  assertNear(heat[1] / heat[0], 1, 0.05);
});

test("soft-solid does what its note says", async () => {
  const { volumeStiffness } = readJson("web/scenes/soft-solid.json");
  const isWhole = (sim) => ratios(sim).every((ratio) => Math.abs(ratio - 1) < 0.1);
  const sim = await createSimulation("soft-solid");
  sim.set("substeps", 60);
  sim.step(330);
  assert.ok(isWhole(sim));
  assert.ok(Math.abs(sim.energy().error) < 0.05 * sim.energy().dissipated);
  sim.reset();
  sim.set("volumeStiffness", 0);
  sim.step(330);
  assert.ok(ratios(sim).filter((ratio) => ratio < 0).length > 30);
  sim.set("press", false);
  sim.set("volumeStiffness", volumeStiffness);
  sim.step(240);
  assert.ok(isWhole(sim));
});
