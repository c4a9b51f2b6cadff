// The editor's switch for collisions, and the sizes of what it draws.
import assert from "node:assert/strict";
import test from "node:test";
import { core, edit, startEditing } from "./editing.mjs";
import { assertNear, createSimulation, readJson } from "./support.mjs";

const sandbox = readJson("web/scenes/sandbox.json");
const solids = ({ springs }) => springs.filter(({ solid }) => solid).length;

function draw(desk, piece) {
  const { plan } = desk.session;
  return desk.apply(edit.addPiece(core, plan, piece, edit.partDefaultsOf(plan)));
}

test("a mass that is dropped on a drawn grid rests on its top, by its radius", async (t) => {
  const desk = startEditing(t, sandbox);
  draw(desk, edit.grid([5, 0.15], [7, 1.15], 3, 2, true));
  assert.equal(solids(desk.session.plan), 1 + 6);
  const [ball] = draw(desk, { points: [[5.5, 2]], links: [] }).nodes;
  desk.type(undefined, "Bounce between parts", "0");
  desk.type(undefined, "Friction between parts", "1");
  const sim = await createSimulation(desk.session.plan);
  sim.step(180);
  assertNear(sim.read(`${ball}.x`), 5.5, 0.2, "its place between two masses");
  assertNear(sim.read(`${ball}.y`), 1.15 + 0.05 + 0.15, 0.02);
});

test("a mass starts clear of the walls, and a fine ring's masses clear of each other", (t) => {
  const desk = startEditing(t, sandbox);
  const selection = draw(desk, { points: [[8, 0]], links: [] });
  assertNear(desk.session.plan.nodes.at(-1).position, [7.85, 0.15], 1e-12);
  desk.type(selection, "Radius", "0.5");
  assertNear(desk.session.plan.nodes.at(-1).position, [7.5, 0.5], 1e-12);
  draw(desk, edit.ring([5, 2], [6, 2], 60, "fluid"));
  assert.ok(desk.session.plan.nodes.at(-1).radius < Math.sin(Math.PI / 60));
});

test("an old drawing collides only once the switch is on, and Undo takes all of that back", (t) => {
  const old = {
    version: 1,
    dimensions: 2,
    nodes: [{ position: [2, 3], pinned: true }, { position: [3, 3] }],
    springs: [{ from: 0, to: 1, stiffness: 10 }],
    bodies: [{ shape: "grid", id: "grid", size: 4, min: [5, 1], max: [6, 2], stiffness: 10 }],
  };
  const desk = startEditing(t, old);
  draw(desk, edit.chain([0, 0], [1, 0], 1));
  const before = desk.session.plan;
  assert.ok(!before.collisions && solids(before) === 0 && !before.nodes.some((n) => n.radius));
  desk.apply(desk.box(undefined, "Parts collide").cell.write(true));
  const { plan } = desk.session;
  assert.equal(solids(plan), 2 + 12);
  assert.equal(plan.nodes.filter(({ radius }) => radius > 0).length, 4);
  assert.equal(desk.experiment.design.scene.nodes.length, 4, "the body is still a recipe");
  desk.session.undo();
  assert.deepEqual(desk.session.plan, before);
});
