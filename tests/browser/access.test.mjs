// Touch, keyboard, screen readers and projectors.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import {
  assertNear,
  button,
  frames,
  get,
  hostPage,
  nodePoint,
  openPanel,
  positions,
  pull,
  time,
  useBrowser,
  whenReady,
} from "./support.mjs";

const rig = useBrowser();
const phone = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 700 } };
const tallPage =
  '<meta name="viewport" content="width=device-width"><spring-lab paused></spring-lab><div style="height: 2000px"></div>';

async function finger(page) {
  const devtools = await page.context().newCDPSession(page);
  return (type, ...touchPoints) =>
    devtools.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints });
}

const isHeld = (page) =>
  page.evaluate(() => {
    try {
      lab.simulation.moveTo([lab.simulation.positions()[1]]);
      return true;
    } catch {
      return false;
    }
  });

test("one tap is one action", async (t) => {
  const page = await rig.host(t, tallPage, phone);
  await button(page, "Step").tap();
  assert.equal(await time(page), 1 / 60);
  await page.getByRole("switch").tap();
  assert.equal(await get(page, "thirdSpring"), true);
  await button(page, "Play").tap();
  await page.waitForFunction(() => lab.simulation.time > 0.5);
});

test("a finger on a block drags it, and on empty space scrolls the page", async (t) => {
  const page = await rig.host(t, tallPage, phone);
  const touch = await finger(page);
  const swipe = async ({ x, y }, dx, dy) => {
    await touch("Start", { x, y });
    for (let step = 1; step <= 6; step++)
      await touch("Move", { x: x + (dx * step) / 6, y: y + (dy * step) / 6 });
    await touch("End");
    await frames(page);
  };
  const block = await nodePoint(page, "block1");
  await swipe(block, -30, -90);
  assertNear((await nodePoint(page, "block1")).x, block.x - 30, 1);
  assert.equal(await page.evaluate(() => scrollY), 0);
  const before = await positions(page);
  await swipe({ x: 350, y: block.y }, 0, -120);
  await page.waitForFunction(() => scrollY > 40);
  assert.deepEqual(await positions(page), before);
});

test("a cancel or a blur ends a drag", async (t) => {
  const page = await rig.host(t, tallPage, phone);
  const touch = await finger(page);
  for (const interrupt of [
    () => touch("Cancel"),
    () => page.evaluate(() => dispatchEvent(new Event("blur"))),
  ]) {
    const { x, y } = await nodePoint(page, "block1");
    await touch("Start", { x, y });
    await touch("Move", { x: x + 25, y });
    await frames(page);
    assert.ok(await isHeld(page));
    await interrupt();
    await frames(page);
    assert.ok(!(await isHeld(page)));
  }
});

test("a release outside the frame ends a drag", async (t) => {
  const page = await rig.visit(
    t,
    rig.site.publish(
      hostPage(
        `<iframe src="${rig.site.lab}#paused" style="position: fixed; inset: 0; border: 0" width="800" height="500"></iframe>`,
      ),
    ),
  );
  const [, inner] = page.frames();
  await whenReady(inner);
  await pull({ evaluate: inner.evaluate.bind(inner), mouse: page.mouse }, "block1", 900, 400);
  assert.ok(await isHeld(inner));
  await page.mouse.up();
  assert.ok(!(await isHeld(inner)));
});

test("a mass is chosen, moved and described by keyboard alone", async (t) => {
  const page = await rig.lab(t, "paused");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const said = () => page.locator("p.unseen[role=status]").textContent();
  const scene = page.getByRole("application", { name: "Double spring" });
  while (!(await scene.evaluate((box) => box.matches(":focus")))) await press("Tab");
  const { nodes } = await (await page.context().newCDPSession(page)).send(
    "Accessibility.getFullAXTree",
  );
  assert.match(
    nodes.find(({ role }) => role?.value === "application").description.value,
    /^Two blocks slide.*Enter takes it/s,
  );
  assert.equal(await said(), "Mass 1: 1 kg, position 2.5 m, velocity 0 m/s");
  await press("ArrowRight");
  assert.equal(await said(), "Mass 2: 1 kg, position 5.5 m, velocity -2.3 m/s");
  await press("Enter", "ArrowRight", "ArrowRight", "Shift+ArrowLeft");
  assert.match(await said(), /^Mass 2, held: 1 kg, position 5\.8\d m, velocity 0/);
  await press("Enter");
  const start = await positions(page);
  await press("Space");
  await page.waitForFunction(() => lab.simulation.time > 0.1);
  await press("Space", "Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
  assert.deepEqual(await positions(page), start, "Reset is reached by Tab");
});

test("a panel takes the focus, and Escape gives it back", async (t) => {
  const page = await rig.lab(t, "paused");
  await button(page, "More controls").press("Enter");
  for (const key of ["Tab", "Tab", "Tab", "ArrowRight", "Escape"]) await page.keyboard.press(key);
  assert.equal(await get(page, "R1"), 2.55);
  assert.ok(await button(page, "More controls").evaluate((tab) => tab.matches(":focus")));
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds no violation in ${colorScheme}`, async (t) => {
    const page = await rig.lab(t, "paused&m1=0", { colorScheme });
    await page.evaluate(axe.source);
    const check = async (where) => {
      await frames(page);
      const { violations } = await page.evaluate(() => axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`),
        [],
        where,
      );
    };
    await check("with an error");
    for (const name of [
      "Dismiss",
      "More controls",
      "Scenes",
      "More",
      "Edit",
      "World",
      "Make a slider of Gravity x",
      "Scene",
      "Measure",
      "Phase",
      "Spectrum",
      "Modes",
      "Sweep",
      "Compare",
      "Solver",
      "Maths",
      "Convergence",
      "Compare the solvers",
      "Notes",
      "Share",
      "Embed",
      "File",
    ]) {
      await openPanel(page, name);
      await check(name);
    }
    await page.evaluate(() =>
      lab.load("spring-network-original").then(() => lab.simulation.step(400)),
    );
    await page.setViewportSize({ width: 360, height: 640 });
    await button(page, "Share").click();
    await check("on a phone");
  });
}

test("with reduced motion it starts paused, and plays when asked", async (t) => {
  for (const page of [
    await rig.lab(t, "scene=spring-network", { reducedMotion: "reduce" }),
    await rig.host(t, "<spring-lab></spring-lab>", { reducedMotion: "reduce" }),
  ]) {
    await frames(page, 10);
    assert.equal(await time(page), 0);
    await button(page, "Play").click();
    await page.waitForFunction(() => lab.simulation.time > 0);
  }
});

test("presentation mode is full screen, with large type and thick lines", async (t) => {
  const page = await rig.host(t, '<spring-lab paused style="width: 700px"></spring-lab>');
  const measure = async () => {
    await frames(page, 5);
    return page.evaluate(() => {
      const canvas = lab.shadowRoot.querySelector(".scene canvas");
      const column = new Uint32Array(
        canvas.getContext("2d").getImageData(canvas.width - 3, 0, 1, canvas.height).data.buffer,
      );
      return {
        full: document.fullscreenElement === lab,
        type: Number.parseFloat(getComputedStyle(lab.shadowRoot.querySelector(".hint")).fontSize),
        floor: column.filter((pixel) => pixel === 0xffbaa39a).length,
      };
    });
  };
  const usual = await measure();
  await button(page, "Present").click();
  await page.waitForFunction(() => document.fullscreenElement);
  const presenting = await measure();
  assert.ok(
    presenting.type > 1.25 * usual.type && presenting.floor > 1.4 * usual.floor,
    JSON.stringify([usual, presenting]),
  );
  await page.evaluate(() => document.exitFullscreen());
  assert.deepEqual(await measure(), usual);
});
