// What a new student meets: the top bar, the gallery, the energy bar, notices, a phone, the keys.
import assert from "node:assert/strict";
import { test } from "node:test";
import { illegible } from "./legibility.mjs";
import { button, frames, get, nodePoint, openPanel, pull, time, useBrowser } from "./support.mjs";

const rig = useBrowser("--disable-3d-apis");
const paused = { reducedMotion: "reduce" };
const phone = { ...paused, hasTouch: true, viewport: { width: 390, height: 844 } };

const load = (page, scene) => page.evaluate((given) => lab.load(given), scene);
const step = async (page, count) => {
  await page.evaluate((steps) => lab.simulation.step(steps), count);
  await frames(page);
};
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};
const hasFocus = (locator) => locator.evaluate((element) => element.matches(":focus"));
const inBar = (page) => page.locator(".header button:visible span").allTextContents();

/** Wholly on the screen, with nothing on top of its middle. */
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const onTop = lab.shadowRoot.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return top >= -1 && bottom <= innerHeight + 1 && element.contains(onTop);
  });

test("the top bar has five buttons and a menu, and a lesson can leave any out", async (t) => {
  const page = await rig.lab(t, "", paused);
  const five = ["Scenes", "Measure", "Notes", "Share", "Present"];
  assert.deepEqual(await inBar(page), [...five, "More"]);
  await button(page, "More").press("Enter");
  assert.deepEqual(await inBar(page), [...five, "More", "Edit", "Solver", "Maths", "Language"]);
  await press(page, "Tab", "Escape");
  assert.ok(await hasFocus(button(page, "More")));
  await press(page, "Enter", "Tab", "Tab", "Enter");
  assert.equal(await page.locator(".drawer h2").textContent(), "Solver");
  await press(page, "Escape");
  assert.ok(await hasFocus(button(page, "Solver")));
  await button(page, "More").click();
  await page.locator(".title").click();
  assert.deepEqual(await inBar(page), [...five, "Solver", "More"]);

  await load(page, "spring-3d");
  assert.deepEqual(
    await inBar(page),
    [...five, "Maths", "More"],
    "a lesson's own panel is in view",
  );
  await page.evaluate(() => {
    const scene = lab.simulation.toScene();
    return lab.load({ ...scene, view: { panels: ["playback", "solver", "maths"] } });
  });
  assert.deepEqual(await inBar(page), ["Solver", "Maths"]);
});

test("the gallery fills the page, holds the run, searches, and adds nothing to history", async (t) => {
  const page = await rig.lab(t, "scene=sandbox", paused);
  await page.locator(".scene").focus();
  await press(page, "Control+a", "Control+d");
  await load(page, "double-spring");
  await button(page, "Play").click();
  const place = () => page.evaluate(() => [history.length, location.hash]);
  await page.waitForFunction(() => !/sandbox|_z|paused/.test(location.hash));
  const before = await place();
  await button(page, "Scenes").click();
  const held = await time(page);
  await frames(page, 5);
  assert.equal(await time(page), held);
  const { width, height } = await page.locator(".drawer").boundingBox();
  assert.ok(width > 1240 && height > 570, `${width}×${height}`);
  assert.ok(!(await button(page, "Pause").isVisible()));
  const headings = await page.locator(".drawer h3").allTextContents();
  assert.deepEqual(
    [...headings.slice(0, 3), headings.at(-1)],
    ["Your scenes", "Oscillations", "Waves", "Worksheets"],
  );
  const titles = () => page.locator(".gallery b, .drafts b").allTextContents();
  assert.deepEqual((await titles()).slice(0, 2), ["My scene", "Hanging mass"]);
  assert.deepEqual(await page.evaluate(illegible), []);
  await button(page, "Worksheets").click();
  assert.ok(await isInSight(page.locator(".library-entry").first()));

  const box = page.getByRole("searchbox");
  const search = (words) => box.fill(words).then(titles);
  for (const words of ["fermi-pasta", " PÁSTA  férmi", "ｆｐｕｔ"])
    assert.deepEqual(await search(words), ["Fermi–Pasta–Ulam–Tsingou"], words);
  assert.deepEqual(await search("earthquakes"), ["Building in an earthquake"]);
  assert.ok((await search("interference")).includes("Wave on a string"));
  assert.equal((await search("my scene"))[0], "My scene");
  await search("hookes");
  assert.equal(await page.locator(".library-entry").count(), 1);
  assert.deepEqual(await search("(xyzzy"), []);
  await page.getByText("Nothing matches “(xyzzy”").waitFor();
  await press(page, "Escape");
  assert.ok((await titles()).length > 35);
  await press(page, "Escape");
  await page.waitForFunction((then) => lab.simulation.time > then, held);
  assert.deepEqual(await place(), before);

  // "Run the sweep" is in sight, however far the gallery was scrolled.
  await button(page, "Scenes").click();
  await page.locator("[data-scene=duffing]").click();
  assert.ok(await isInSight(button(page, "Run the sweep")));
  // A double click on a picture does not go through to the slider that appears under it.
  const slider = await page.getByRole("slider").first().boundingBox();
  const usual = await get(page, "omega");
  await button(page, "Scenes").click();
  const card = page.locator("[data-scene=duffing]");
  const { x, y } = { x: slider.x + slider.width - 20, y: slider.y + slider.height / 2 };
  await card.evaluate(
    (each, at) => {
      each.style.cssText = `position: fixed; left: ${at.x - 9}px; top: ${at.y - 9}px; z-index: 1`;
    },
    { x, y },
  );
  await page.mouse.click(x, y);
  await button(page, "Run the sweep").waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.equal(await get(page, "omega"), usual);
  await button(page, "Scenes").click();
  await search("beats");
  await press(page, "Enter");
  await page.getByRole("application", { name: "Beats" }).waitFor();
  assert.ok(await page.evaluate(() => lab.shadowRoot.activeElement), "the focus is in the lab");
});

test("the energy bar has only the rows that say something", async (t) => {
  const page = await rig.lab(t, "", paused);
  const rows = async () => {
    await frames(page);
    const texts = await page.locator(".energy li:visible").allTextContents();
    return texts.map((text) => /^[a-z ]+(?= )/i.exec(text)[0]);
  };
  await step(page, 30);
  assert.deepEqual(await rows(), ["Kinetic", "Elastic"]);
  await page.evaluate(() => lab.simulation.set("damping", 0.5));
  await step(page, 30);
  const picture = await page.locator(".scene").boundingBox();
  await pull(page, "block1", 60);
  assert.deepEqual(await rows(), ["Kinetic", "Elastic", "Lost to damping", "By hand"]);
  assert.deepEqual(await page.locator(".scene").boundingBox(), picture);
  await page.mouse.up();

  await page.evaluate(() => lab.load({ ...lab.simulation.toScene(), collisions: {} }));
  await step(page, 30);
  assert.ok((await rows()).includes("Lost as heat"));

  await load(page, "pendulum");
  await step(page, 30);
  assert.deepEqual(await rows(), ["Kinetic", "Gravitational"]);
  await openPanel(page, "Solver");
  assert.equal((await rows()).at(-1), "Numerical error");
  await button(page, "Close Solver").click();
  await load(page, "double-spring");
  await page.evaluate(() => {
    lab.simulation.set("method", "euler");
    lab.simulation.set("substeps", 1);
  });
  await step(page, 30);
  assert.equal((await rows()).at(-1), "Numerical error");
});

test("a notice says what happened, and covers neither the hint nor, then, the picture", async (t) => {
  const page = await rig.lab(t, "scene=fracture&size=12", paused);
  const edges = async (selector) => {
    const { y, height } = await page.locator(selector).boundingBox();
    return { top: y, bottom: y + height };
  };
  await step(page, 898);
  await button(page, "Play").click();
  assert.match(
    await page.locator(".notice p").textContent(),
    /^This experiment stops at 15 s, after 900 steps\. \d+ springs broke, which took [\d.]+ J\. Change a value/,
  );
  for (const size of [{ width: 1280, height: 720 }, phone.viewport]) {
    await page.setViewportSize(size);
    await frames(page);
    assert.ok((await edges(".notice")).top >= (await edges(".scene")).bottom);
    assert.deepEqual(await page.evaluate(illegible), []);
  }
  assert.ok((await edges(".broken")).bottom <= (await edges(".scene")).top + 1);
  await button(page, "Run it again").click();
  await page.waitForFunction(() => lab.simulation.time > 0 && lab.simulation.time < 5);

  await page.setViewportSize({ width: 1280, height: 720 });
  await page.evaluate(() => lab.load("no-such-scene").catch(() => {}));
  assert.ok((await edges(".notice")).top >= (await edges(".hint")).bottom);
  await button(page, "Scenes").click();
  assert.ok(await isInSight(page.locator(".notice")), "the gallery does not hide it");
});

test("on a phone, a value is changed while its effect is in sight", async (t) => {
  const page = await rig.lab(t, "", phone);
  const sliders = page.locator(".controls input[type=range]");
  const areInSight = async (where, ...parts) => {
    await frames(page);
    for (const part of parts) assert.ok(await isInSight(part), `${where}: ${part}`);
  };
  const smallBoxes = () =>
    page
      .locator("select, textarea, input:not([type=range], [type=checkbox], [type=file])")
      .evaluateAll((all) =>
        all.filter((box) => Number.parseFloat(getComputedStyle(box).fontSize) < 16).map(String),
      );
  const [scene, energy] = [page.locator(".scene"), page.locator(".energy")];
  for (const name of ["Measure", "Notes", "Share", "Maths", "Solver", "More controls"]) {
    await openPanel(page, name);
    await areInSight(name, scene, sliders.first(), sliders.last(), energy, page.locator("h2"));
    assert.deepEqual(await smallBoxes(), [], name);
  }
  const last = page.locator(".drawer .control").last();
  await last.scrollIntoViewIfNeeded();
  await areInSight("scrolled", scene, last);
  for (const name of ["Edit", "Scenes"]) {
    await openPanel(page, name);
    assert.deepEqual(await smallBoxes(), [], name);
  }

  await load(page, "damping");
  const chart = page.locator(".chart");
  await chart.evaluate((box) => box.scrollIntoView({ block: "end" }));
  await areInSight("a chart", chart, sliders.first(), sliders.last());
});

test("no word is split at any width, and a large value reads as in a textbook", async (t) => {
  const page = await rig.lab(t, "", paused);
  for (const scene of ["hanging-mass", "resonance", "building"]) {
    await load(page, scene);
    await step(page, 3);
    for (const width of [320, 620, 760, 1000, 1180]) {
      await page.setViewportSize({ width, height: 720 });
      await frames(page);
      assert.deepEqual(await page.evaluate(illegible), [], `${scene} at ${width} px`);
    }
  }
  const box = page.getByRole("textbox", { name: "Ground storey" });
  const name = await box.getAttribute("name");
  assert.equal(await box.inputValue(), "1×10⁸");
  for (const [typed, value] of [
    ["2×10⁸", 2e8],
    ["2,5 x 10^7 N/m", 2.5e7],
    ["5e7", 5e7],
  ]) {
    await box.fill(typed);
    await box.press("Enter");
    assert.equal(await get(page, name), value);
  }
  assert.equal(await box.inputValue(), "5×10⁷");
});

test("the keyboard throws the network at a wall", async (t) => {
  const page = await rig.lab(t, "scene=spring-network", paused);
  await page.evaluate(() => {
    window.drift = () => {
      const across = lab.simulation.velocities().filter((_, index) => index % 2 === 0);
      return across.reduce((sum, speed) => sum + speed) / across.length;
    };
    // On every frame, since it soon bounces back.
    const watch = () => {
      window.leftward = Math.max(window.leftward ?? 0, -drift());
      requestAnimationFrame(watch);
    };
    watch();
  });
  await page.locator(".scene").press("ArrowRight");
  assert.match(await page.locator(".key-help").innerText(), /F flings it/);
  await press(page, "Enter", "Shift+ArrowRight", "f");
  const flick = await page.evaluate(() => drift());
  assert.ok(flick > 0, "paused, it has the speed to start with");

  await button(page, "Restore").click();
  await press(page, "ArrowRight", "Enter", "Shift+ArrowLeft", "Space", "f");
  const thrownAt = await time(page);
  await page.waitForFunction((then) => lab.simulation.time > then + 0.3, thrownAt);
  const leftward = await page.evaluate(() => window.leftward);
  assert.ok(leftward > 4 * flick, `the whole square goes, at ${leftward} m/s against ${flick}`);
  await assert.rejects(
    page.evaluate(() => lab.simulation.moveTo([0, 0])),
    "nothing is held",
  );
});

test("the editor's shortcuts work just after a click on its toolbar", async (t) => {
  const page = await rig.lab(t, "scene=sandbox", phone);
  await frames(page);
  assert.deepEqual(await page.evaluate(illegible), []);
  for (const clicked of ["Mass", "Snap"]) {
    await button(page, clicked).click();
    await press(page, "c");
    assert.equal(await button(page, "Chain").getAttribute("aria-pressed"), "true", clicked);
  }
});

test("with no full screen to ask for, Present fills the page from inside any box", async (t) => {
  const page = await rig.host(
    t,
    `<div style="transform: scale(0.8); width: 500px; overflow: hidden">
      <spring-lab scene="sandbox"></spring-lab></div>`,
    {
      ...paused,
      viewport: { width: 1366, height: 768 },
      init: () => delete Element.prototype.requestFullscreen,
    },
  );
  const frame = page.locator(".frame");
  await button(page, "Present").click();
  await frames(page);
  assert.deepEqual(await frame.boundingBox(), { x: 0, y: 0, width: 1366, height: 768 });
  await load(page, "fracture");
  await frames(page);
  const last = await page.evaluate(() => lab.simulation.positions().length / 2 - 1);
  const [low, high] = [await nodePoint(page, 0), await nodePoint(page, last)];
  assert.ok(Math.abs(high.y - low.y) > 280, "the sheet is large");
  await button(page, "Present").click();
  assert.equal((await frame.boundingBox()).width, 400);
});
