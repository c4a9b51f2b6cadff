// Frames come from the test here, so nothing depends on this machine's speed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createSimulation } from "../engine/support.mjs";
import { assertNear, positions, time, useBrowser } from "./support.mjs";

const rig = useBrowser();

function takeOverFrames() {
  let waiting = [];
  let now = 0;
  let work = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  // Each look at the clock costs `slowness` milliseconds.
  window.slowness = 0;
  performance.now = () => (work += window.slowness);
  window.showFrames = (count, milliseconds) => {
    for (let i = 0; i < count; i++) {
      now += milliseconds;
      const due = waiting;
      waiting = [];
      for (const callback of due) callback(now);
    }
  };
}

async function openRunning(t, name) {
  const page = await rig.lab(t, `scene=${name}`, {
    init: takeOverFrames,
    viewport: { width: 400, height: 500 },
  });
  await page.waitForFunction(
    () => showFrames(1, 0) ?? lab.shadowRoot.querySelector(".labels span") !== null,
    null,
    { polling: 20 },
  );
  return page;
}

for (const rate of [30, 60, 144]) {
  test(`two seconds at ${rate} frames a second give the engine's 120 steps, bit for bit`, async (t) => {
    const page = await openRunning(t, "spring-network");
    await page.evaluate((each) => showFrames(2 * each, 1000 / each), rate);
    const sim = await createSimulation("spring-network");
    sim.step(120);
    assert.deepEqual([await time(page), await positions(page)], [2, [...sim.positions()]]);
  });
}

test("a step too heavy for a frame is spread over several, and the page says how slow", async (t) => {
  const page = await openRunning(t, "spring-network&size=60&substeps=600");
  await page.evaluate(() => (window.slowness = 50) && showFrames(3, 1000 / 60));
  const sim = await createSimulation("spring-network");
  sim.set("size", 60);
  sim.set("substeps", 600);
  assert.deepEqual([await time(page), await positions(page)], [0, [...sim.positions()]]);

  await page.evaluate(() => showFrames(30, 100));
  sim.step();
  assert.deepEqual([await time(page), await positions(page)], [sim.time, [...sim.positions()]]);
  assert.match(await page.locator(".clock").textContent(), /slowed to 0\.0\d+×/);
});

test("after a hidden tab there is no catch-up jump", async (t) => {
  const page = await openRunning(t, "double-spring");
  await page.evaluate(() => showFrames(6, 1000 / 60));
  await page.evaluate(
    () => document.dispatchEvent(new Event("visibilitychange")) && showFrames(1, 200),
  );
  assertNear(await time(page), 0.1, 1e-9);
  // Some systems stop frames with no event at all.
  await page.evaluate(() => showFrames(1, 60_000));
  assertNear(await time(page), 0.1 + 1 / 60, 1e-9);
});

test("speed scales the steps, and a slow machine slows the motion and says so", async (t) => {
  const page = await openRunning(t, "double-spring");
  await page
    .getByLabel("Speed")
    .evaluate((menu) => Object.assign(menu, { value: "4" }).dispatchEvent(new Event("change")));
  await page.evaluate(() => showFrames(15, 1000 / 60));
  assertNear(await time(page), 1, 1e-9);
  await page.evaluate(() => (window.slowness = 50) && showFrames(240, 1000 / 60));
  assertNear(await time(page), 5, 1e-9);
  assert.match(await page.locator(".clock").textContent(), /slowed to 1×/);
});
