// Textbook figures in the page: what is drawn, what is written on it, and what the hand can shake.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertNear,
  colours,
  findColour,
  frames,
  nodePoint,
  positions,
  pull,
  useBrowser,
} from "./support.mjs";

const rig = useBrowser("--disable-3d-apis");

const hanging = (mass) => ({
  version: 1,
  dimensions: 1,
  gravity: [10],
  nodes: [
    { id: "hook", position: [0], pinned: true },
    { id: "block", position: [0.5], mass: 0.25 },
  ],
  springs: [{ id: "coil", from: "hook", to: "block", stiffness: 10, restLength: 0.3, damping: 1 }],
  controls: [
    { name: "m", property: "mass", target: "block", min: 0.1, max: 1, ...mass },
    { name: "b", property: "damping", target: "coil", symbol: "b", min: 0, max: 5 },
  ],
  view: { layout: "down", min: [0], max: [1], naturalLength: ["coil"], equilibrium: ["block"] },
});

async function load(page, scene) {
  await page.evaluate((given) => lab.load(given).then(() => lab.pause()), scene);
  await frames(page);
}

async function set(page, name, value) {
  await page.evaluate((given) => lab.simulation.set(...given), [name, value]);
  await frames(page);
}

async function blockIn(page) {
  const clip = await page.locator(".scene").boundingBox();
  clip.x += 80; // past the block's dot on the ruler
  clip.width -= 80;
  const found = findColour(await page.screenshot({ clip }), colours.mass1, 12);
  return { x: clip.x + found.x, y: clip.y + found.y, height: found.bottom - found.top };
}

test("a hanging block is drawn where it is, with lines that follow the sliders", async (t) => {
  const page = await rig.lab(t, "paused");
  await load(page, hanging());
  const [hook, point, block] = [
    await nodePoint(page, "hook"),
    await nodePoint(page, "block"),
    await blockIn(page),
  ];
  assert.ok(Math.hypot(block.x - point.x, block.y - point.y) < 2);
  assert.equal(hook.x, point.x);
  assert.equal(await page.locator(".labels .damper").textContent(), "b");

  const top = async (kind) => (await page.locator(`.labels .${kind}`).boundingBox()).y;
  // The block is still half a metre under the hook, but the stage's height may have changed.
  const stretch = async () => {
    const metre = 2 * ((await nodePoint(page, "block")).y - (await nodePoint(page, "hook")).y);
    return ((await top("equilibrium")) - (await top("natural-length"))) / metre;
  };
  assertNear(await stretch(), 0.25, 0.005);
  await set(page, "m", 0.6);
  assertNear(await stretch(), 0.6, 0.005);
  assert.ok((await blockIn(page)).height > 1.15 * block.height);

  await load(page, hanging({ hidden: true }));
  const { height } = await blockIn(page);
  await set(page, "m", 0.6);
  assert.equal((await blockIn(page)).height, height, "a hidden mass is not drawn larger");

  const scene = hanging();
  scene.controls.push({ name: "L", property: "restLength", min: 0, max: 1, hidden: true });
  await load(page, scene);
  assert.equal(await page.locator(".labels .natural-length").count(), 0);
  assert.equal(await page.locator(".labels .equilibrium").count(), 1);

  await page.setViewportSize({ width: 760, height: 640 });
  await load(page, "hanging-mass");
  const words = await page.locator(".labels .natural-length").boundingBox();
  const { x, y } = await nodePoint(page, "mass");
  const clip = { x: x - 50, y: y + 10, width: 100, height: 1 };
  const { left } = findColour(await page.screenshot({ clip }), colours.mass1, 12);
  assert.ok(words.x + words.width <= clip.x + left && left < 50, "the label is clear of the block");
});

test("a string's end and a ceiling can be shaken, by pointer and by keyboard", async (t) => {
  const page = await rig.lab(t, "paused");
  await load(page, {
    version: 1,
    dimensions: 2,
    bodies: [{ shape: "string", id: "s", size: 40, from: [0, 0], to: [4, 0], mass: 1, tension: 1 }],
  });
  assert.equal(await page.locator(".legend").count(), 0);
  await page.evaluate(() => lab.play());
  await pull(page, "s.start", 30, -60);
  await page.waitForFunction(() => lab.simulation.positions()[2 * 3 + 1] > 0.1);
  await page.mouse.up();
  const [x, y] = await positions(page);
  assert.ok(x === 0 && y > 0.1, "the end moves only across the string");
  assert.equal(await page.evaluate(() => lab.simulation.toScene().nodes[0].pinned), true);

  await load(page, hanging());
  await page.evaluate(() => lab.play());
  await page.locator(".scene").focus();
  for (const key of ["Escape", "ArrowLeft", "ArrowUp", "Enter", "ArrowDown"])
    await page.keyboard.press(key);
  await page.waitForFunction(() => lab.simulation.positions()[0] > 0.01);
  await page.keyboard.press("Enter");
  await page.evaluate(() => {
    lab.pause();
    lab.simulation.reset();
  });
  assert.equal((await positions(page))[0], 0);
});

test("a wrong name in a drawing option is refused by its path", async (t) => {
  const page = await rig.lab(t, "paused");
  const wrong = {
    "view.naturalLength[0]": { naturalLength: ["block"] },
    "view.trails[1]": { trails: ["block", 2] },
    "view.shapes.car": { shapes: { car: ["van"] } },
    "view.road.node": { road: { node: "lane" } },
  };
  for (const [field, view] of Object.entries(wrong)) {
    const refusal = (scene) => lab.load(scene).catch(({ code, message }) => `${code} ${message}`);
    const said = await page.evaluate(refusal, { ...hanging(), view });
    assert.ok(said?.startsWith(`invalid-scene ${field}`), said);
  }
});
