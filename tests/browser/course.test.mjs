import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { colours, countColour, frames, useBrowser } from "./support.mjs";

const rig = useBrowser();

test("the sample course page works from a sub-path, and its links find the full lab", async (t) => {
  const page = await rig.visit(t, `${rig.site.lab}course.html`);
  const labs = await page.locator("spring-lab").all();
  assert.equal(labs.length, 4);
  await page.getByText("limit at rest").waitFor();
  const height = await page.evaluate(() => document.body.offsetHeight);
  for (const lab of labs) {
    await lab.scrollIntoViewIfNeeded();
    await frames(page, 4);
    assert.ok((await countColour(lab.locator(".scene"), colours.mass1)) > 500);
  }
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.equal(await page.evaluate(() => document.body.offsetHeight), height, "nothing shifts");
  assert.deepEqual(page.requests, [`${rig.site.lab}course.html`, `${rig.site.lab}springlab.js`]);
  await page.evaluate(axe.source);
  assert.deepEqual((await page.evaluate(() => axe.run())).violations, []);

  const full = await rig.visit(t, await labs[1].evaluate((lab) => lab.link()));
  assert.equal(await full.evaluate(() => lab.simulation.get("k2")), 0.6);
});

test("engine.mjs runs in a page too", async (t) => {
  const page = await rig.host(t, "");
  const time = await page.evaluate(async () => {
    const sim = await (await import("/course/lab/engine.mjs")).createSimulation("double-spring");
    sim.step(60);
    return sim.time;
  });
  assert.equal(time, 1);
});
