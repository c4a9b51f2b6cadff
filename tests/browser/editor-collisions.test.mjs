// What a student draws collides, and a box pins a region.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, clickOn, drag, scaleOf, scene, tab, tick, tool, type } from "./editing.mjs";
import { assertNear, button, frames, nodePoint, useBrowser } from "./support.mjs";

const rig = useBrowser("--disable-3d-apis");

const pins = async (page) => (await scene(page)).nodes.filter(({ pinned }) => pinned).length;

test("the guide's cradle passes a swing on, and the switch lets it pass through", async (t) => {
  const page = await rig.lab(t, "scene=sandbox");
  const at = await scaleOf(page);
  await type(page, "Radius", "0.25");
  await choose(page, "Kind", "Rod");
  for (const x of [5, 5.5, 6, 6.5, 7]) await drag(page, at(x, 4), at(x, 2.5));
  await tool(page, "Pin");
  await drag(page, at(4.3, 4.4), at(7.7, 3.5));
  assert.equal(await pins(page), 6);
  await tool(page, "Select");
  await clickOn(page, 2, 3);
  await type(page, "Starting angle", "-30");
  await tab(page, "World");
  await type(page, "Bounce between parts", "1");
  const swing = () =>
    page.evaluate(() => {
      lab.simulation.reset();
      lab.simulation.step(75);
      const places = [3, 5, 7, 9, 11].map((node) => lab.simulation.read(`${node}.x`));
      lab.simulation.reset();
      return places;
    });
  assertNear(await swing(), [5, 5.5, 6, 6.5, 7.75], 0.005);
  await tick(page, "Parts collide").uncheck();
  assertNear(await swing(), [5.75, 5.5, 6, 6.5, 7], 0.005);
});

test("a box pins a region of a solid in 3D, and a second one frees it", async (t) => {
  const page = await rig.lab(t, "scene=sandbox");
  await tab(page, "Scene");
  await button(page, "New 3D").click();
  await page.waitForFunction(() => lab.simulation.toScene().dimensions === 3);
  await tool(page, "Solid");
  await frames(page);
  await tool(page, "Pin");
  const { nodes, collisions } = await scene(page);
  assert.ok(collisions);
  const points = await Promise.all(nodes.map((_, node) => nodePoint(page, node)));
  const [xs, ys] = ["x", "y"].map((axis) => points.map((point) => point[axis]));
  const level = (Math.min(...ys) + Math.max(...ys)) / 2;
  const box = [
    [Math.min(...xs) - 30, level],
    [Math.max(...xs) + 30, Math.max(...ys) + 10],
  ];
  await drag(page, ...box);
  assert.deepEqual(
    (await scene(page)).nodes.map(({ pinned }) => Boolean(pinned)),
    ys.map((y) => y > level),
  );
  await drag(page, ...box);
  assert.equal(await pins(page), 0);
});
