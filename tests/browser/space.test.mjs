// Bodies in 3D, and the maths panel.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { launchChromium } from "./chromium.mjs";
import {
  assertNear,
  button,
  findColour,
  frames,
  get,
  nodePoint,
  openPanel,
  positions,
  pull,
  useBrowser,
  whenReady,
} from "./support.mjs";

const rig = useBrowser();
const small = { viewport: { width: 900, height: 600 } };
const smallCloth = "scene=cloth&size=9&paused";
const centre = 40;

const tension = [0xe2, 0x52, 0x0a];
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const isPinned = (page, node) =>
  page.evaluate((index) => Boolean(lab.simulation.toScene().nodes[index].pinned), node);

/** The darkest and the palest colour in a square of pixels. The usual one spans a few of the cloth's. */
async function coloursNear(page, { x, y }, side = 30) {
  await frames(page);
  const clip = { x: x - (side >> 1), y: y - (side >> 1), width: side, height: side };
  const { data } = PNG.sync.read(await page.screenshot({ clip }));
  const colours = Array.from({ length: data.length / 4 }, (_, i) => [
    ...data.subarray(4 * i, 4 * i + 3),
  ]).sort((a, b) => a[1] - b[1]);
  return [colours[0], colours.at(-1)];
}

async function sweep(page, from, dx, dy, options) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down(options);
  await page.mouse.move(from.x + dx, from.y + dy, { steps: 3 });
  await page.mouse.up(options);
}

test("cloth is a lit two-sided surface with a shadow, or springs coloured by strain", async (t) => {
  const page = await rig.lab(t, smallCloth, small);
  await page.evaluate(() => lab.simulation.step(100));
  const [[red, green, blue], palest] = await coloursNear(page, await nodePoint(page, centre));
  assert.ok(palest[1] > green + 40, "it is chequered");
  assert.ok(blue > 1.6 * red && red > green, "the front is the mass's colour");
  const scene = page.locator(".scene");
  assert.ok(findColour(await scene.screenshot(), [166, 173, 197], 6).count > 300, "a shadow");

  await sweep(page, { x: 60, y: 150 }, 390, 0);
  const [back] = await coloursNear(page, await nodePoint(page, centre));
  assert.ok(back[0] > back[1] + 25 && back[1] > back[2] + 25, `the back is amber: ${back}`);

  await button(page, "Springs").click();
  await frames(page);
  assert.ok(findColour(await scene.screenshot(), tension, 60).count > 30);
  assert.match(await page.locator(".legend").textContent(), /stretched/);
});

test("the camera orbits, pans and zooms by mouse and keys, and a plain wheel scrolls the page", async (t) => {
  const page = await rig.host(
    t,
    '<spring-lab scene="cloth" values="size=9" paused controls panels="view"></spring-lab><div style="height: 2000px"></div>',
    small,
  );
  const corners = async () => [await nodePoint(page, 0), await nodePoint(page, 8)];
  const home = await corners();
  const span = async () => distance(...(await corners())) / distance(...home);
  const before = await positions(page);
  const empty = { x: 80, y: 200 };

  await sweep(page, empty, -80, 0);
  assert.ok(Math.abs((await span()) - 1) > 0.1);
  await button(page, "Reset the view").click();
  await sweep(page, empty, 30, 20, { button: "right" });
  assertNear([(await corners())[0].x - home[0].x, (await corners())[0].y - home[0].y], [30, 20], 7);
  await page.keyboard.press("0");
  assert.deepEqual(await corners(), home);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await frames(page);
  assertNear(await span(), 1.25, 0.01);
  await page.keyboard.press("-");
  assertNear(await span(), 1, 0.001);
  for (const key of ["d", "w", "Shift+A"]) {
    const [first] = await corners();
    await page.keyboard.press(key);
    assert.ok(distance(first, (await corners())[0]) > 3, key);
  }
  await page.mouse.wheel(0, 150);
  await page.waitForFunction(() => scrollY > 100);
  assert.deepEqual(await positions(page), before);
});

test("one finger orbits, two pinch and pan, and an upward swipe scrolls the page", async (t) => {
  const body =
    '<meta name="viewport" content="width=device-width"><spring-lab scene="cloth" values="size=9" paused controls panels></spring-lab><div style="height: 2000px"></div>';
  const page = await rig.host(t, body, {
    hasTouch: true,
    isMobile: true,
    viewport: { width: 390, height: 700 },
  });
  const devtools = await page.context().newCDPSession(page);
  const gesture = async (fingers) => {
    for (let step = 0; step <= 5; step++) {
      const touchPoints = fingers.map(([x, y, dx, dy], id) => ({
        x: x + (dx * step) / 5,
        y: y + (dy * step) / 5,
        id,
      }));
      await devtools.send("Input.dispatchTouchEvent", {
        type: step ? "touchMove" : "touchStart",
        touchPoints,
      });
    }
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await frames(page);
  };
  const span = async () => distance(await nodePoint(page, 0), await nodePoint(page, 8));
  const first = await span();
  await gesture([
    [150, 240, 15, 0],
    [250, 240, -15, 0],
  ]);
  assertNear((await span()) / first, 0.7, 0.02);
  const { y } = await nodePoint(page, centre);
  await gesture([
    [150, 240, 0, -25],
    [250, 240, 0, -25],
  ]);
  assertNear((await nodePoint(page, centre)).y, y - 25, 4);
  const pinched = await span();
  await gesture([[250, 240, -90, 0]]);
  assert.ok(Math.abs((await span()) / pinched - 1) > 0.1);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await gesture([[340, 250, 0, -120]]);
  await page.waitForFunction(() => scrollY > 30);
});

test("any point can be pulled, pinned and freed, and a pin can be moved", async (t) => {
  const page = await rig.lab(t, smallCloth, small);
  await page.evaluate(() => lab.simulation.step(100));
  for (const node of [0, centre]) {
    const pointer = await pull(page, node, -25, -15);
    await page.mouse.up();
    assertNear(distance(await nodePoint(page, node), pointer), 0, 1);
  }
  assert.deepEqual([await isPinned(page, 0), await isPinned(page, centre)], [true, false]);

  await page.mouse.dblclick(...Object.values(await nodePoint(page, 80)));
  await button(page, "Pin").click();
  await page.mouse.click(...Object.values(await nodePoint(page, 8)));
  assert.deepEqual([await isPinned(page, 80), await isPinned(page, 8)], [true, false]);
  const before = await positions(page);
  await page.evaluate(() => lab.simulation.step(30));
  const after = await positions(page);
  assert.deepEqual(after.slice(240), before.slice(240));
  assert.ok(after[25] < before[25] - 0.1);

  for (const key of ["ArrowLeft", "p"]) await page.keyboard.press(key);
  assert.equal(await isPinned(page, 1), true);

  const { x, y, width, height } = await page.locator(".scene").boundingBox();
  for (const pinned of [true, false]) {
    await page.mouse.move(x + 2, y + 2);
    await page.mouse.down();
    await page.mouse.move(x + width - 2, y + height - 2);
    await page.mouse.up();
    assert.deepEqual([await isPinned(page, 0), await isPinned(page, centre)], [pinned, pinned]);
  }
});

test("a reset while a pin is being moved leaves it pinned where it started", async (t) => {
  const page = await rig.lab(t, smallCloth, small);
  const before = await page.evaluate(() => lab.simulation.toScene());
  await pull(page, 0, 20, -20);
  await page.evaluate(() => lab.reset());
  await page.mouse.up();
  assert.deepEqual(await page.evaluate(() => lab.simulation.toScene()), before);
});

test("without WebGL, a body is drawn as its springs", async (t) => {
  const plain = await launchChromium(["--disable-3d-apis"]);
  t.after(() => plain.close());
  const page = await plain.newPage(small);
  await page.goto(`${rig.site.lab}#${smallCloth}`);
  await whenReady(page);
  await page.evaluate(() => lab.simulation.step(100));
  await frames(page);
  assert.ok(findColour(await page.locator(".scene").screenshot(), tension, 60).count > 30);
  assert.equal(await button(page, "Springs").count(), 0);
});

test("the energy that a method removed is shown apart from damping, and methods switch mid-run", async (t) => {
  const page = await rig.lab(t, "paused&damping=0.2");
  await page.evaluate(() => lab.simulation.step(30));
  await openPanel(page, "Solver");
  await page.getByLabel("Method").selectOption("local-global");
  assert.ok(await page.getByRole("slider", { name: "Iterations" }).isVisible());
  const { dissipated, error } = await page.evaluate(
    () => lab.simulation.step(200) ?? lab.simulation.energy(),
  );
  await frames(page);
  assert.equal(await get(page, "method"), "local-global");
  assert.ok(error < -0.1 && dissipated > 0.1);
  assert.match(
    await page.locator("li.dissipated").textContent(),
    new RegExp(`Lost to damping ${dissipated.toFixed(2)} J`),
  );
  assert.match(
    await page.locator("li.error").textContent(),
    new RegExp(`Removed by the method ${(-error).toFixed(2)} J`),
  );
});

const numbers = async (page, selector) =>
  (await page.locator(selector).allTextContents())
    .filter(Boolean)
    .map((text) => Number(text.replace("−", "-")));

test("compressing the spring turns two eigenvalues negative, live", async (t) => {
  const page = await rig.lab(t, "scene=spring-3d");
  await frames(page);
  assert.equal(await page.locator(".eigenvalues .negative").count(), 0);
  const [a, b] = [await nodePoint(page, "a"), await nodePoint(page, "b")];
  await pull(page, "b", (a.x - b.x) / 2, (a.y - b.y) / 2);
  await frames(page);
  assert.deepEqual(await page.locator(".eigenvalues em").allTextContents(), [
    "2 negative",
    "2 negative",
  ]);
  await page.mouse.up();

  await page.evaluate(() => {
    lab.simulation.grab("b");
    lab.simulation.moveTo([0.8, 1, 0]);
    lab.simulation.release();
  });
  await frames(page);
  assert.deepEqual(await numbers(page, ".terms td"), [0.8, 1, 0.2, 0.2]);
  assert.deepEqual(await numbers(page, ".gradient td"), [2, 0, 0, -2, 0, 0]);
  assert.deepEqual((await numbers(page, ".hessian td")).slice(-6), [0, 0, 2.5, 0, 0, -2.5]);
  assert.deepEqual(await numbers(page, ".eigenvalues b"), [-5, -5, 0, 0, 0, 20, -2.5, -2.5, 10]);
  assert.equal(await page.locator(".derivatives math").count(), 3);

  // The force on the free end points away from the other, along the spring.
  const [from, end] = [await nodePoint(page, "a"), await nodePoint(page, "b")];
  const onArrow = {
    x: Math.round(end.x + 0.3 * (end.x - from.x)),
    y: Math.round(end.y + 0.3 * (end.y - from.y)),
  };
  assertNear((await coloursNear(page, onArrow, 1))[0], [0x1a, 0x21, 0x38], 40);
});

test("the triangle's three terms add up, and a large body shows its sparsity", async (t) => {
  const page = await rig.lab(t, "scene=three-springs");
  await pull(page, "c", 30, -25);
  await frames(page);
  const energies = await numbers(page, ".terms td:last-child");
  assertNear(energies[0] + energies[1] + energies[2], energies[3], 0.02);
  assert.equal(await page.locator(".hessian td").count(), 82);
  await page.mouse.up();
  await page.evaluate(() => lab.load("cloth"));
  await openPanel(page, "Maths");
  await page.getByRole("img", { name: "sparsity pattern" }).waitFor();
});

test("the convergence chart shows progress, can be cancelled, and ranks the solvers", async (t) => {
  const page = await rig.lab(t, "scene=cloth&size=81&paused&_panels=maths", small);
  await page.evaluate(() => lab.simulation.step(2));
  const before = await positions(page);
  for (const name of ["Maths", "Convergence", "Compare the solvers"]) await openPanel(page, name);
  await page.waitForFunction(() => lab.shadowRoot.querySelector("progress")?.value > 0);
  await button(page, "Cancel").click();
  await page.getByText("Cancelled.").waitFor();
  assert.deepEqual(await positions(page), before);

  await page.evaluate(() => lab.simulation.set("size", 15) ?? lab.simulation.step(30));
  await button(page, "Compare the solvers").click();
  await page.getByText("The step from t = 0.5 s").waitFor();
  const [newton, localGlobal, lbfgs] = await numbers(page, ".results td:nth-child(2)");
  assert.ok(newton < lbfgs && lbfgs < localGlobal, `${newton}, ${lbfgs}, ${localGlobal}`);
  for (const against of ["iterations", "milliseconds"]) {
    const shot = await page.getByRole("img", { name: `against ${against}` }).screenshot();
    for (const colour of [
      [0xa6, 0x63, 0],
      [0x63, 0x49, 0xe6],
      [0, 0x80, 0x5f],
    ])
      assert.ok(findColour(shot, colour).count > 10);
  }
});
