// The page says when what it shows cannot be trusted.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cloth, scene } from "../engine/cloth-cases.mjs";
import { frames, time, useBrowser } from "./support.mjs";

const rig = useBrowser();

test("a tangled surface says so and still runs, and a clear one says nothing", async (t) => {
  const page = await rig.lab(t, "scene=cloth-pile", { viewport: { width: 800, height: 600 } });
  const notices = async () => {
    await frames(page, 2);
    return page.locator(".notice", { hasText: "This surface is tangled" }).count();
  };
  assert.equal(await notices(), 0);

  const level = cloth("level", 5, [0, 0, 0], [1, 0, 0], [0, 0, 1]);
  const controls = [{ name: "collisions", property: "collisions" }];
  // Just beside it, exactly along a row of its nodes, and through the middle of its faces.
  for (const [z, expected] of [
    [1.001, 0],
    [0.5, 1],
    [0.43, 1],
  ]) {
    const bodies = [level, cloth("upright", 5, [0, -0.5, z], [1, 0, 0], [0, 1, 0])];
    await page.evaluate((given) => lab.load(given), scene("leapfrog", { bodies, controls }));
    assert.equal(await notices(), expected, `at z = ${z}`);
  }
  const start = await time(page);
  await page.evaluate(() => lab.simulation.step(5));
  assert.ok((await time(page)) > start);

  for (const on of [false, true]) {
    await page.evaluate((value) => lab.simulation.set("collisions", value), on);
    assert.equal(await notices(), Number(on));
  }
});

test("a solve that stops short says so beside the clock, until it converges again", async (t) => {
  const page = await rig.lab(t, "scene=cloth&method=l-bfgs&iterations=1&size=9", {
    viewport: { width: 800, height: 600 },
    reducedMotion: "reduce",
  });
  const remarks = async (steps) => {
    await page.evaluate((count) => lab.simulation.step(count), steps);
    await frames(page, 2);
    return page.getByText("not converged").count();
  };
  assert.equal(await remarks(10), 1);
  await page.evaluate(() => lab.simulation.set("method", "leapfrog"));
  assert.equal(await remarks(1), 0);
});
