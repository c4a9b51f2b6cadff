// The page, as a student uses it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createSimulation, readJson, sceneNames } from "../engine/support.mjs";
import {
  assertNear,
  blockOnScreen,
  button,
  colours,
  countColour,
  frames,
  fromDisk,
  get,
  nodePoint,
  openPanel,
  oscillator,
  positions,
  pull,
  time,
  useBrowser,
  velocities,
} from "./support.mjs";

const rig = useBrowser();
const box = (page, name) => page.locator(`input[type=text][name=${name}]`).first();

test("index.html opens from disk, already moving, drawn by WebGL 2, with no request", async (t) => {
  const init = () => {
    const { drawArrays } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawArrays = function (...args) {
      window.drewWithGl = true;
      drawArrays.apply(this, args);
    };
  };
  const page = await rig.visit(t, fromDisk, { init });
  await page.waitForFunction(() => lab.simulation.time > 0.2);
  assert.ok(await page.evaluate(() => window.drewWithGl));
  assert.deepEqual(page.requests, [fromDisk]);
});

test("the gallery has the title and a picture of every built-in scene", async (t) => {
  const page = await rig.lab(t, "paused");
  await button(page, "Scenes").click();
  for (const canvas of await page.locator(".gallery canvas").all()) {
    // It is given a size when it is drawn.
    await canvas.and(page.locator("[style]")).waitFor({ state: "attached" });
    const shades = await canvas.evaluate((each) => {
      const { data } = each.getContext("2d").getImageData(0, 0, each.width, each.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
    assert.ok(shades > 20);
  }
  for (const name of sceneNames) {
    const { title } = readJson(`web/scenes/${name}.json`);
    assert.equal(await page.locator(`[data-scene="${name}"] b`).textContent(), title);
  }
});

for (const deviceScaleFactor of [1, 1.5, 3]) {
  test(`at pixel ratio ${deviceScaleFactor}, a block is drawn sharp and where nodePoint says`, async (t) => {
    const page = await rig.lab(t, "paused&_controls&_panels", {
      deviceScaleFactor,
      viewport: { width: 803, height: 401 },
    });
    await frames(page);
    const point = await nodePoint(page, "block2");
    assertNear(Object.values(await blockOnScreen(page, point)), Object.values(point), 1);
    const [pixels, shown] = await page
      .locator(".scene canvas")
      .evaluate((canvas) => [canvas.width, canvas.getBoundingClientRect().width]);
    assertNear(pixels, shown * deviceScaleFactor, 0.1);
  });
}

test("a drag takes a running block to the pointer, and lets go at rest", async (t) => {
  const page = await rig.lab(t);
  await page.evaluate(() => lab.pause());
  const { x, y } = await nodePoint(page, "block2");
  await page.mouse.move(x, y);
  await frames(page);
  assert.equal(await page.locator(".scene").evaluate((scene) => scene.style.cursor), "grab");
  await page.mouse.down();
  await page.evaluate(() => lab.play());
  await page.mouse.move(x + 90, y - 20, { steps: 5 });
  const held = await time(page);
  await page.waitForFunction((since) => lab.simulation.time > since + 0.3, held);
  assertNear((await nodePoint(page, "block2")).x, x + 90, 1);

  await page.evaluate(() =>
    addEventListener("pointerup", () => (window.letGo = lab.simulation.velocities()[2])),
  );
  await page.mouse.move(x + 120, y, { steps: 3 });
  await page.mouse.up();
  assert.equal(await page.evaluate(() => window.letGo), 0);
  assert.notEqual(await page.evaluate(() => lab.simulation.energy().hand), 0);
});

test("a drag while paused sets the start that Reset returns to, and a click does not", async (t) => {
  const page = await rig.lab(t, "paused");
  await page.mouse.click(...Object.values(await nodePoint(page, "block2")));
  assert.equal((await velocities(page))[2], -2.3);

  const pointer = await pull(page, "block1", -70);
  await page.mouse.up();
  assertNear((await nodePoint(page, "block1")).x, pointer.x, 0.5);
  const start = await positions(page);
  await button(page, "Step").click();
  assert.equal(await time(page), 1 / 60);
  assert.notDeepEqual(await positions(page), start);
  await button(page, "Reset").click();
  assert.deepEqual([await positions(page), await time(page)], [start, 0]);
});

test("Reset during a drag cancels it and restores the exact start", async (t) => {
  const page = await rig.lab(t, "paused");
  const start = [await positions(page), await velocities(page)];
  const pointer = await pull(page, "block2", 60);
  await page.evaluate(() => lab.reset());
  await page.mouse.move(pointer.x + 30, pointer.y);
  await page.mouse.up();
  await button(page, "Reset").click();
  assert.deepEqual([await positions(page), await velocities(page)], start);
});

test("a node of the network can be thrown, and a violent drag stays inside the walls", async (t) => {
  const page = await rig.lab(t, "scene=spring-network&gravity=0");
  const input = await page.context().newCDPSession(page);
  const { x, y } = await nodePoint(page, 12);
  await page.evaluate(() =>
    addEventListener(
      "pointerup",
      () => (window.thrown = lab.simulation.velocities().reduce((most, v) => Math.max(most, v))),
    ),
  );
  // With its own timestamps, so that the speed does not depend on this machine's.
  const send = (type, step) =>
    input.send("Input.dispatchMouseEvent", {
      type,
      x: x + 10 * step,
      y,
      button: "left",
      buttons: type === "mouseReleased" ? 0 : 1,
      timestamp: began + step / 100,
    });
  const began = Date.now() / 1000;
  await Promise.all([
    send("mousePressed", 0),
    ...[1, 2, 3, 4, 5, 6].map((step) => send("mouseMoved", step)),
    send("mouseReleased", 6),
  ]);
  assert.ok((await page.evaluate(() => window.thrown)) > 3);

  await page.evaluate(() => lab.pause() ?? lab.reset());
  await pull(page, 0, 5);
  await page.evaluate(() => lab.play());
  for (let i = 0; i < 12; i++) {
    await page.mouse.move(i % 2 ? -300 : 1500, i % 3 ? -200 : 900);
    await frames(page, 2);
    assert.ok(
      (await positions(page)).every((value, index) => value >= 0 && value <= (index % 2 ? 3 : 4)),
    );
  }
  await page.mouse.up();
});

test("a slider changes the motion to that of the engine with the same value", async (t) => {
  const page = await rig.lab(t, "paused");
  const slider = page.getByRole("slider", { name: "Mass 1" });
  const { width, height } = await slider.boundingBox();
  await slider.click({ position: { x: 0.8 * width, y: height / 2 } });
  const mass = await get(page, "m1");
  assert.ok(mass > 3 && mass < 5);
  assert.equal(await box(page, "m1").inputValue(), String(mass));

  const sim = await createSimulation("double-spring");
  sim.set("m1", mass);
  sim.step(100);
  await page.evaluate(() => lab.simulation.step(100));
  assert.deepEqual(await positions(page), [...sim.positions()]);
});

test("the canvas shows the trace, on labelled axes that can be changed, and Clear wipes it", async (t) => {
  const page = await rig.lab(t, "paused");
  const plot = page.locator(".plot");
  const ticks = (axis) => plot.locator(`.${axis}-tick`).allTextContents();
  await frames(page);
  const dot = await countColour(plot, colours.trace);
  await page.evaluate(() => lab.simulation.step(600));
  await frames(page);
  assert.ok((await countColour(plot, colours.trace)) > dot + 500);
  assert.deepEqual([(await ticks("x")).at(0), (await ticks("x")).at(-1)], ["1.5", "3.5"]);

  await page.getByLabel("Vertical axis").selectOption({ label: "v₂ (m/s)" });
  await frames(page);
  assert.match((await ticks("y"))[0], /^−[23]/);
  await button(page, "Clear").click();
  await frames(page);
  assert.ok((await countColour(plot, colours.trace)) < 1.5 * dot);
});

test("a number box takes what people type, and asks about an ambiguous comma", async (t) => {
  const page = await rig.lab(t, "paused");
  const type = async (text) => {
    await box(page, "m1").fill(text);
    await box(page, "m1").press("Enter");
  };
  for (const text of ["0,5", ".5", "5e-1", "  0.5 "]) {
    await type("2");
    await type(text);
    assert.deepEqual([await get(page, "m1"), await box(page, "m1").inputValue()], [0.5, "0.5"]);
  }
  for (const [text, message] of [
    ["1,000", /1000 or 1\?/],
    ["0", /Mass 1 must be more than 0/],
    ["heavy", /must be a number/],
  ]) {
    await type(text);
    assert.match(await page.getByRole("alert").textContent(), message);
    assert.deepEqual([await get(page, "m1"), await box(page, "m1").inputValue()], [0.5, text]);
  }
  await box(page, "m1").press("Escape");
  assert.deepEqual(
    [await box(page, "m1").inputValue(), await page.getByRole("alert").count()],
    ["0.5", 0],
  );
});

test("a blow-up pauses, says why, and offers a way back", async (t) => {
  const page = await rig.lab(t, "k1=50&k2=50&_speed=8");
  await openPanel(page, "Solver");
  await page.getByLabel("Method").selectOption("leapfrog");
  for (const [name, text] of [
    ["substeps", "1"],
    ["timeStep", "0,4"],
  ]) {
    await box(page, name).fill(text);
    await box(page, name).press("Enter");
  }
  assert.match(await page.getByRole("alert").textContent(), /numerical error.*0\.4 s is too long/);
  assert.ok((await positions(page)).every(Number.isFinite));
  assert.ok(await button(page, "Play").isVisible());

  await button(page, "Restart with a stable time step").click();
  await page.waitForFunction(() => lab.simulation.time > 10);
  const { total, error } = await page.evaluate(() => lab.simulation.energy());
  assert.ok(Math.abs(error) < 1e-3 * total);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("spring-network-original pauses at step 400, and shows its error as error", async (t) => {
  const page = await rig.lab(t, "scene=spring-network-original&_speed=50");
  assert.match(await page.locator(".notice").textContent(), /after 400 steps.*1\.58 times/);
  assert.equal(await time(page), 40);
  assert.match(
    await page.locator(".energy .notable").textContent(),
    /Numerical error \+5[78]\.\d%/,
  );
  await button(page, "Read why").click();
  assert.match(await page.locator(".drawer").textContent(), /mirror reflection/);
  assert.equal(await page.locator(".drawer math").count(), 4);
  await button(page, "Play").click();
  await page.waitForFunction(() => lab.simulation.time > 40);
});

test("a bare scene in any dimensions gets a fitted view and controls", async (t) => {
  const page = await rig.lab(t, "paused");
  for (const dimensions of [1, 2, 3]) {
    await page.evaluate((scene) => lab.load(scene), oscillator({ dimensions }));
    const stage = await page.locator(".scene").boundingBox();
    const [wall, bob] = [await nodePoint(page, "wall"), await nodePoint(page, "bob")];
    assert.ok(
      wall.x > stage.x && bob.x < stage.x + stage.width && bob.x - wall.x > stage.width / 5,
    );
    const pointer = await pull(page, "bob", -40, dimensions > 1 ? 30 : 0);
    await page.mouse.up();
    assertNear(Object.values(await nodePoint(page, "bob")), Object.values(pointer), 0.5);
    assert.ok(await page.getByRole("slider", { name: "Stiffness" }).isVisible());
  }
});

test("a jerk of the pointer does not crush the network", async (t) => {
  const page = await rig.lab(t, "scene=spring-network&gravity=0&paused");
  const { x, y } = await pull(page, 12, 1);
  await page.evaluate(() => lab.play());
  await page.mouse.move(x + 150, y);
  await page.waitForFunction((goal) => Math.abs(lab.nodePoint(12).x - goal) < 1, x + 150);
  assert.ok((await page.evaluate(() => lab.simulation.energy().hand)) < 100);
  await page.mouse.up();
});

test("a run that walls keep bounded still pauses once its energy is ruined", async (t) => {
  const page = await rig.lab(t, "scene=spring-network-original&timeStep=0.13");
  assert.match(await page.getByRole("alert").textContent(), /blew up.*0\.13 s is too long/);
});
