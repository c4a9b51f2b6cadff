// Cracks, cells and torn cloth, as a student sees them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import {
  assertNear,
  button,
  colours,
  countColour,
  frames,
  get,
  nodePoint,
  useBrowser,
} from "./support.mjs";

const rig = useBrowser();
// Software rendering costs by the pixel.
const small = { viewport: { width: 900, height: 560 } };

async function step(page, count) {
  await page.evaluate((steps) => lab.simulation.step(steps), count);
  await frames(page);
}

const springCount = (page) => page.evaluate(() => lab.simulation.toScene().springs.length);

/** How much more blue than green the picture is at a point: a lot on a cell or a cloth. */
async function violetAt(page, { x, y }) {
  const clip = { x: Math.round(x), y: Math.round(y), width: 1, height: 1 };
  const [, green, blue] = PNG.sync.read(await page.screenshot({ clip })).data;
  return blue - green;
}

test("fracture draws its chart and counts its breaks, and Reset mends", async (t) => {
  const page = await rig.lab(t, "scene=fracture&paused", small);
  const whole = await springCount(page);
  assert.equal(await page.getByLabel("Vertical axis").inputValue(), "force");
  assert.equal(await page.getByLabel("Horizontal axis").inputValue(), "extension");
  const picture = await page.locator(".scene").boundingBox();
  await step(page, 280);
  const broken = whole - (await springCount(page));
  assert.ok(broken > 20);
  assert.equal(await page.locator(".broken").textContent(), `${broken} springs broken`);
  assert.match(await page.locator("li.fracture").textContent(), /Lost to breaks 0\.\d+ J/);
  assert.ok((await countColour(page.locator(".plot"), colours.trace)) > 500);
  assert.equal((await page.locator(".scene").boundingBox()).y, picture.y);
  await button(page, "Reset").click();
  await page.locator(".broken").waitFor({ state: "detached" });
});

test("the whole of a crack is recorded, and no energies are given for modes that it has ended", async (t) => {
  const page = await rig.lab(t, "scene=fracture&paused", small);
  await step(page, 900);
  await button(page, "Measure").click();
  await page.getByRole("slider", { name: "Timeline" }).press("Home");
  assert.equal(await page.evaluate(() => lab.simulation.time), 0);

  await page.evaluate(() => lab.simulation.set("size", 8));
  await step(page, 600);
  await button(page, "Modes").click();
  await page.getByText("no energies are shown").waitFor();
  assert.equal(await page.locator(".mode-energy").first().textContent(), "");
});

test("the cell is filled and shows its area, until its slider lets it burst", async (t) => {
  const page = await rig.lab(t, "scene=membrane&paused", small);
  await step(page, 170);
  const area = await page.locator(".labels .area").textContent();
  assertNear(Number(/^area ([\d.]+)%$/.exec(area)[1]), 100, 2);
  const side = await nodePoint(page, 0);
  const inside = { x: side.x - 60, y: side.y };
  assert.ok((await violetAt(page, inside)) > 15);

  const slider = page.locator('input[type="range"][name="burst"]');
  assert.equal(await get(page, "burst"), "never");
  await slider.press("Home");
  assert.equal(await get(page, "burst"), 0.05);
  await step(page, 1);
  assert.equal(await page.locator(".labels .area").count(), 0);
  assert.ok((await violetAt(page, inside)) < 8);
  await slider.press("End");
  assert.equal(await get(page, "burst"), "never");
});

test("cloth that is cut is drawn with a gap, and its lower half falls", async (t) => {
  const page = await rig.lab(t, "scene=cloth&size=9&drag=2&paused", small);
  await step(page, 200);
  const [above, below] = [await nodePoint(page, 40), await nodePoint(page, 49)];
  const between = { x: (above.x + below.x) / 2, y: (above.y + below.y) / 2 };
  assert.ok((await violetAt(page, between)) > 40);

  await button(page, "Knife").click();
  await page.mouse.move(between.x - 200, between.y);
  await page.mouse.down();
  await page.mouse.move(between.x + 200, between.y, { steps: 5 });
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await frames(page);
  assert.ok((await violetAt(page, { ...between, y: between.y + 6 })) < 25);
  await step(page, 120);
  const heights = await page.evaluate(() =>
    [40, 76].map((i) => lab.simulation.positions()[3 * i + 1]),
  );
  assert.ok(heights[0] > 0.8 && heights[1] < 0.1, String(heights));
});
