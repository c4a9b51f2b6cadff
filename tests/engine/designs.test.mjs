// An experiment's design must open as the same model, whatever was set and in whatever order.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { importSource } from "../../ci/bundler/bundle.mjs";
import { createSimulation } from "./support.mjs";

const { loadCore, opening, finish } = await importSource(
  "build/wasm/engine",
  "engine/load.ts",
  "scene/opening.ts",
  "scene/work.ts",
);
const core = await loadCore();

const grid = (controls) => ({
  version: 1,
  dimensions: 2,
  nodes: [1, 5].map((mass, x) => ({ position: [x, 3], mass })),
  bodies: [{ shape: "grid", id: "grid", size: 3, min: [0, 0], max: [1, 1], stiffness: 2 }],
  controls: [{ name: "size", property: "size", target: "grid", min: 2, max: 6 }, ...controls],
});

const overlapping = [
  { name: "all", property: "stiffness" },
  { name: "sides", property: "stiffness", target: "grid.side" },
  { name: "first", property: "stiffness", target: 0 },
  { name: "equal", property: "totalMass", target: "grid" },
  { name: "combined", property: "combinedMass" },
];
const eachMass = { name: "each", property: "mass", target: "grid" };

for (const controls of [overlapping, [...overlapping, eachMass]]) {
  test(`any settings of ${controls.length} overlapping controls reopen bit for bit`, () => {
    const names = ["size", ...controls.map(({ name }) => name)];
    const settings = fc.array(fc.tuple(fc.constantFrom(...names), fc.integer({ min: 2, max: 4 })));
    const property = fc.property(settings, (sequence) => {
      const { experiment } = finish(opening(core, { scene: grid(controls), values: new Map() }));
      for (const [name, value] of sequence) experiment.set(name, value);
      const again = finish(opening(core, experiment.design));
      const [before, after] = [experiment, again.experiment].map((each) => {
        const { nodes, springs } = each.toScene("start");
        each.dispose();
        return { nodes, springs };
      });
      assert.deepEqual([after, again.problems], [before, []]);
    });
    fc.assert(property, { seed: 20261226, numRuns: 400, includeErrorInReport: true });
  });
}

test("a control of each node's mass keeps its value when the body is made again", async () => {
  const simulation = await createSimulation(grid([eachMass]));
  simulation.set("size", 5);
  const values = new Map([["size", "5"]]);
  const { experiment } = finish(opening(core, { scene: grid([eachMass]), values }));
  assert.deepEqual([simulation.get("each"), experiment.control("each").read()], [1 / 9, 1 / 9]);
});

test("a total mass reads the sum, and is shared equally or in proportion", async () => {
  for (const [property, expected] of [
    ["totalMass", [8, 8, 8]],
    ["combinedMass", [2, 2, 20]],
  ]) {
    const simulation = await createSimulation({
      version: 1,
      dimensions: 1,
      nodes: [1, 1, 10].map((mass, x) => ({ position: [x], mass })),
      controls: [{ name: "M", property }],
    });
    assert.equal(simulation.get("M"), 12);
    simulation.set("M", 24);
    assert.deepEqual(
      simulation.toScene().nodes.map(({ mass }) => mass),
      expected,
    );
  }
});
