// The stopwatch and the shelf of masses, in the page and in the player.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, frames, get, hostPage, openPanel, useBrowser, whenReady } from "./support.mjs";

const rig = useBrowser("--disable-3d-apis");

async function run(page, steps) {
  await page.evaluate((count) => lab.simulation.step(count), steps);
  await frames(page);
}

const face = (page) => page.getByRole("timer").innerText();

test("the stopwatch counts simulated time, by pointer and by key, in any scene", async (t) => {
  const page = await rig.lab(t, "scene=beats&paused");
  assert.equal(await page.getByRole("timer").count(), 0);
  await button(page, "Stopwatch").click();
  await run(page, 30);
  await button(page, "Start").click();
  await run(page, 60);
  assert.equal(await face(page), "1.00 s");
  await page.keyboard.press("l");
  await button(page, "Reset").click();
  await run(page, 90);
  await button(page, "Lap").click();
  const laps = await page.locator(".laps li > *").allTextContents();
  assert.deepEqual(laps, ["2", "1.50", "2.50", "1", "1.00", "1.00"]);

  await page.locator('input[type="text"][name="k"]').press("t");
  assert.ok(await button(page, "Stop").isVisible(), "a letter in a box is only a letter");
  await page.keyboard.press("Escape");
  await page.locator(".scene").press("t");
  await run(page, 60);
  assert.equal(await face(page), "2.50 s");
  await button(page, "Clear").click();
  assert.deepEqual([await face(page), await page.locator(".laps").count()], ["0.00 s", 0]);

  await page.evaluate(() => lab.load("resonance"));
  assert.equal(await page.getByRole("timer").count(), 0);
});

test("nothing on the page or in the address gives a mystery mass away", async (t) => {
  const page = await rig.lab(t, "scene=hanging-mass&paused");
  const answer = page.locator('[data-control="m"] input');
  const verdict = () => page.locator(".verdict").innerText();
  async function assertKept(when) {
    const shown = await page.evaluate(() => {
      const boxes = [...lab.shadowRoot.querySelectorAll("input")].map(({ value }) => value);
      return [lab.shadowRoot.querySelector(".lab").innerHTML, location.hash, ...boxes].join(" ");
    });
    assert.doesNotMatch(shown, /\b0\.285\b|\b285 g/, when);
  }
  await run(page, 60);
  await button(page, "Mystery mass B").click();
  await page.waitForFunction(() => location.hash.includes("shelf=5"));
  await run(page, 60);
  assert.equal(await get(page, "m"), 0.285);
  assert.equal(await page.locator(".energy").count(), 0);
  assert.equal(await button(page, "Modes").count(), 0);
  await assertKept("while it hangs");

  await page.reload();
  await whenReady(page);
  assert.equal(await button(page, "Mystery mass B").getAttribute("aria-pressed"), "true");
  await assertKept("after a reload");
  await openPanel(page, "Edit");
  await page.mouse.click(...Object.values(await page.evaluate(() => lab.nodePoint("mass"))));
  await assertKept("in the editor");
  await openPanel(page, "Edit");
  await button(page, "Measure").click();

  await answer.fill("0,3");
  await answer.press("Enter");
  assert.match(await verdict(), /too high/i);
  await answer.fill("0.283");
  await answer.press("Enter");
  assert.match(await verdict(), /^right/i);
  await run(page, 60);
  await button(page, "Mystery mass A").click();
  assert.doesNotMatch(await verdict(), /^right/i);
  assert.equal(await answer.inputValue(), "");
  await assertKept("beside the next mystery's run");

  await button(page, "Mystery mass B").click();
  await run(page, 60);
  await button(page, "100 g").click();
  await run(page, 6);
  assert.equal(await answer.first().inputValue(), "0.1");
  assert.ok(await page.locator(".energy").isVisible());
  await assertKept("beside a known mass's run");
});

test("the player has both, and the shelf checks an answer where there is no slider", async (t) => {
  const body = `<script src="/course/lab/springlab-player.js"></script>
    <spring-lab scene="hanging-mass" controls="k" values="shelf=4" paused></spring-lab>`;
  const viewport = { width: 320, height: 700 };
  const page = await rig.visit(t, rig.site.publish(hostPage(body)), { viewport });
  assert.equal(await face(page), "0.00 s");
  await page.locator(".shelf input").fill("0.073 kg");
  await page.locator(".shelf input").press("Enter");
  assert.match(await page.locator(".verdict").innerText(), /^right/i);
  const [picture, side] = [page.locator(".scene"), page.locator(".stage-side")];
  const { y, height } = await picture.boundingBox();
  assert.ok(y + height <= (await side.boundingBox()).y + 1);
  assert.ok(await side.evaluate((box) => box.scrollWidth <= box.clientWidth));
  await button(page, "Mystery mass A").click();
  assert.equal(await get(page, "m"), 0.2);
});
