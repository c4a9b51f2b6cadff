// Through the page: a result says when it is old, unfinished or beyond its instrument.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pendulums, ringing, row, tunedDamper } from "../engine/instruments-scenes.mjs";
import { exportRows } from "./sharing.mjs";
import {
  assertNear,
  button,
  frames,
  openPanel,
  oscillator,
  positions,
  pull,
  time,
  useBrowser,
} from "./support.mjs";

const rig = useBrowser();

const plain = (text) =>
  text
    .replace(/×10(?=[⁻⁰¹²³⁴-⁹])/, "e")
    .normalize("NFKC")
    .replaceAll("−", "-");
const numberIn = (text) => Number(/-?[\d.]+(e-?\d+)?/.exec(plain(text))[0]);
const numbers = async (locator) =>
  (await locator.allTextContents()).filter((text) => /\d/.test(text)).map(numberIn);
const standing = (page, selector, value) =>
  page.locator(`${selector}[data-result=${value}]`).waitFor();

async function step(page, count) {
  await page.evaluate((steps) => lab.simulation.step(steps), count);
  await frames(page);
}

async function set(page, name, value) {
  await page.evaluate((both) => lab.simulation.set(...both), [name, value]);
  await frames(page);
}

async function open(page, scene, instrument) {
  await page.evaluate((custom) => lab.load(custom), { ...scene, view: { instrument } });
  await frames(page);
}

/** Notes what each chart last wrote on its canvas, and where. */
function spyOnText() {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...area) {
      this.canvas.written = [];
      clearRect.apply(this, area);
    },
    fillText(text, x, y) {
      const size = this.measureText(text);
      const [left, right] = [x - size.actualBoundingBoxLeft, x + size.actualBoundingBoxRight];
      const [top, bottom] = [y - size.actualBoundingBoxAscent, y + size.actualBoundingBoxDescent];
      this.canvas.written?.push({ text, left, right, top, bottom, align: this.textAlign });
      fillText.call(this, text, x, y);
    },
  });
}

const written = (chart) => chart.locator("canvas").evaluate((canvas) => canvas.written);

test("Compare counts from the start of the run, however it is opened, changed or scrubbed", async (t) => {
  const page = await rig.lab(t, "scene=beats", { init: spyOnText });
  const check = async (steps, powers = [1, 0, -1, 0]) => {
    await frames(page);
    await standing(page, ".methods", "current");
    const ratios = await numbers(page.locator(".methods b"));
    assertNear(
      ratios.map((ratio, i) => ratio / 1.01 ** (steps * powers[i])),
      powers.map(() => 1),
      0.003,
    );
  };
  const atPause = async () => {
    await page.getByText("stops at 10 s, after 100 steps").waitFor();
    await check(100);
    const [explicit, , implicit] = await page
      .locator(".methods b", { hasText: "×" })
      .allTextContents();
    assert.deepEqual([explicit, implicit], ["×2.705", "×0.3697"]);
  };
  await button(page, "Scenes").click();
  await page.getByRole("button", { name: /Integrators compared/ }).click();
  await page.locator(".methods").waitFor();
  await page.getByLabel("Speed").selectOption("4");
  await atPause();
  await button(page, "Play").click();
  await page.waitForFunction(() => lab.simulation.time > 11);
  await button(page, "Reset").click();
  await atPause();

  await page.getByLabel("Implicit: L-BFGS").check();
  await check(100, [1, 0, -1, -1, 0]);
  await page.getByLabel("Implicit: L-BFGS").uncheck();
  for (const name of ["Chart", "Compare"]) await button(page, name).click();
  await check(100);
  await page.getByLabel("Timeline").fill("40");
  await check(40);

  await step(page, 860);
  await check(900);
  for (const [name, least, most] of [
    [/^energy ÷/, 0, 6],
    [/^block position/, -1, 6],
  ]) {
    const texts = await written(page.getByRole("img", { name }));
    const ticks = texts.filter(({ align }) => align === "right").map(({ text }) => numberIn(text));
    assert.ok(
      ticks.length > 1 && ticks.every((tick) => tick >= least && tick <= most),
      String(ticks),
    );
  }
});

test("a motion too fast for the recording has its true spectrum, and charts and CSV say so", async (t) => {
  const page = await rig.lab(t, "paused");
  await open(page, ringing(), "spectrum");
  await step(page, 300);
  await standing(page, ".peaks", "current");
  assert.deepEqual(await numbers(page.locator(".peaks td:first-child")), [50.33]);

  for (const name of ["Phase", "Compare", "Chart"]) {
    await button(page, name).click();
    await frames(page);
    assert.match(
      await page.locator(".aliased").textContent(),
      /60 samples a second cannot follow bob/,
    );
  }
  assert.match((await exportRows(page))[0], /bob position \[aliased/);
  await page.getByRole("button", { name: /^Restart with a time step/ }).click();
  await step(page, 300);
  assert.equal(await page.locator(".aliased").count(), 0);
  const [head, ...rows] = await exportRows(page);
  assert.equal(head, "time (s),bob position (m)");
  for (const [seconds, metres] of rows.map((line) => line.split(",").map(Number)))
    assertNear(metres, 1 + 0.001 * Math.exp(-seconds) * Math.cos(Math.sqrt(1e5) * seconds), 2e-5);
});

test("Modes gives the true damping ratios or says that it estimates, and a clicked mode keeps its energy", async (t) => {
  const page = await rig.lab(t, "paused");
  await open(page, tunedDamper, "modes");
  await standing(page, ".modes", "current");
  const ratios = await numbers(page.locator(".mode-frequency span:nth-child(3)"));
  assertNear(ratios.toSorted(), [0.063, 0.399], 0.0005);
  const atOnce = await page.evaluate(async () => {
    lab.simulation.set("m1", 5);
    const list = lab.shadowRoot.querySelector(".modes");
    await new Promise(requestAnimationFrame);
    return [list.dataset.result, list.textContent];
  });
  assert.ok(atOnce[0] === "old" || !atOnce[1].includes("0.399"));

  await open(page, row(Array.from({ length: 160 }, (_, i) => [1, 1, Number(i === 0)])), "modes");
  await page
    .getByText(/ζ ≈ .*, an estimate/)
    .first()
    .waitFor();

  await open(
    page,
    row([[1, 1e4, 0]], { springs: [{ from: 0, to: 1, stiffness: 1e4, restLength: 1 + 1e-11 }] }),
    "modes",
  );
  await standing(page, ".modes", "current");
  assert.equal(await page.locator(".mode-energy").textContent(), "0 J");

  await open(page, pendulums(), "modes");
  await page.getByRole("button", { name: "Start in mode 1" }).click();
  await page.waitForFunction(() => lab.simulation.time > 0.7);
  await standing(page, ".modes", "current");
  assertNear(await numbers(page.locator(".mode-energy")), [0.22, 0, 0, 0], 0.004);
});

test("the beat period waits until its peaks are told apart, and peak labels keep clear of each other", async (t) => {
  const page = await rig.lab(t, "scene=beats&paused", { init: spyOnText });
  for (let seconds = 9; seconds <= 45; seconds += 9) {
    await step(page, 540);
    await standing(page, ".peaks", "partial");
    assert.equal(await page.locator(".beat").count(), 0);
  }
  await step(page, 2700);
  await standing(page, ".peaks", "current");
  assert.equal(await page.locator(".beat").textContent(), "20.8 s");
  await page.getByLabel("Spectrum of").selectOption({ label: "kinetic energy" });
  await step(page, 600);
  await standing(page, ".peaks", "current");
  assert.equal(await page.locator(".beat").count(), 0);

  const chain = row(Array.from({ length: 8 }, () => [1, 100, 0]));
  chain.nodes[1].velocity = [1];
  await open(page, chain, "spectrum");
  await step(page, 4000);
  assert.equal(await page.locator(".peaks td:first-child").count(), 8);
  const labels = (await written(page.locator(".chart"))).filter(({ text }) =>
    /^ [\d.]+ $/.test(text),
  );
  assert.ok(labels.length >= 4);
  for (const [i, a] of labels.entries())
    for (const b of labels.slice(0, i))
      assert.ok(
        a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top,
        a.text + b.text,
      );
});

test("Spectrum advises skipping ahead only while that would help", async (t) => {
  const page = await rig.lab(t, "scene=beats&paused&coupling=0.1");
  const says = async (steps, words) => {
    await step(page, steps);
    const note = await page.locator(".instrument .aside").textContent();
    assert.match(note, words);
    assert.equal(note.match(/Skip ahead|is full|died away|no motion/g).length, 1, note);
  };
  await says(6000, /Skip ahead/);
  await says(6000, /The recording is full/);
  await set(page, "damping", 0.3);
  await button(page, "Reset").click();
  await says(6000, /died away/);
  await says(12000, /no motion/);
});

test("a double click runs a sweep, and a wide one finds the true peak", async (t) => {
  const page = await rig.lab(t, "scene=resonance&paused");
  await page.getByText("The lowest mode").waitFor();
  await page.getByLabel("From").fill("1");
  await page.getByLabel("to", { exact: true }).fill("100");
  await button(page, "Run the sweep").dblclick();
  await standing(page, ".sweep-result", "current");
  assertNear(await numbers(page.locator(".sweep-result b")), [1.256, 1.98], 0.005);
  assert.doesNotMatch(await page.locator(".sweep-report").textContent(), /stopped|steady/);
});

test("a sweep turns old only for what it depends on, and names only what the user changed", async (t) => {
  const page = await rig.lab(t, "scene=beats&paused&damping=0.1");
  await button(page, "Sweep").click();
  await page.getByText("The lowest mode").waitFor();
  await button(page, "Run the sweep").click();
  await standing(page, ".sweep-result", "current");
  await step(page, 50);
  await button(page, "Start from here").click();
  await button(page, "Restore").waitFor();
  await frames(page);
  await standing(page, ".sweep-result", "current");
  const top = page.getByLabel("to", { exact: true });
  const before = await top.inputValue();
  await set(page, "k", 40);
  await page.getByText("The lowest mode").waitFor();
  assert.notEqual(await top.inputValue(), before);
  assert.match(await page.locator(".sweep-result").textContent(), /a change of Outer stiffness\./);
});

test("a sweep finishes behind another panel, and on a projector its peak is in view", async (t) => {
  const page = await rig.lab(t, "scene=resonance&paused", {
    viewport: { width: 1366, height: 768 },
  });
  await button(page, "Run the sweep").waitFor();
  await page.evaluate(() => {
    const buttons = [...lab.shadowRoot.querySelectorAll("button")];
    for (const text of ["Run the sweep", "Share"])
      buttons.find((each) => each.textContent.trim() === text).click();
  });
  await frames(page);
  await openPanel(page, "Measure");
  await standing(page, ".sweep-result", "current");
  await openPanel(page, "Present");
  await frames(page, 5);
  const [peak, panel] = await Promise.all(
    [".sweep-result", ".drawer"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(peak.y + peak.height <= panel.y + panel.height);
});

test("a stopped sweep is unfinished and replaces nothing, and a finished one turns old", async (t) => {
  const page = await rig.lab(t, "scene=resonance&paused");
  const peak = () => numbers(page.locator(".sweep-result b"));
  // Within one task, so that the sweep cannot finish first.
  const startAnd = async (name) => {
    await page.evaluate((then) => {
      const buttons = [...lab.shadowRoot.querySelectorAll(".instrument button")];
      for (const text of ["Run the sweep", then])
        buttons.find((each) => each.textContent.trim() === text).click();
    }, name);
    await button(page, "Sweep").click();
    await standing(page, ".caveat", "partial");
  };
  await button(page, "Run the sweep").waitFor();
  await startAnd("Run the sweep");
  assert.doesNotMatch(await page.locator(".sweep-report").textContent(), /peak/i);
  await button(page, "Run the sweep").click();
  await standing(page, ".sweep-result", "current");
  await startAnd("Chart");
  await standing(page, ".sweep-result", "current");
  assertNear(await peak(), [1.256, 1.98], 0.005);

  await set(page, "omega", 2);
  await standing(page, ".sweep-result", "current");
  await set(page, "b", 1);
  assert.match(
    await page.locator(".sweep-result[data-result=old]").textContent(),
    /change of Damping/,
  );
  await set(page, "b", 0.4);
  await standing(page, ".sweep-result", "current");
  await page.getByLabel("From").fill("1");
  await page.getByText("a change of the range").waitFor();
  await button(page, "Run the sweep").click();
  await standing(page, ".sweep-result", "current");
  assert.match(await page.locator(".curves").textContent(), /earlier/);

  const scene = oscillator({ dimensions: 2, stiffness: 40, airDrag: 1, gravity: [0, -10] });
  scene.drivers = [
    { kind: "force", node: "bob", amplitude: 0.1, angularFrequency: 1, direction: [0, 1] },
  ];
  await open(page, scene, "sweep");
  assert.equal(await page.locator("[data-result]").count(), 0);
  assert.equal(await page.getByLabel(/^Watch/).inputValue(), "bob.y");
  await page.getByText("The lowest mode").waitFor();
  await button(page, "Run the sweep").click();
  await standing(page, ".sweep-result", "current");
  assertNear((await peak())[1], Math.sqrt(39.5), 0.02);
  await page.getByLabel(/^Watch/).selectOption({ label: "bob position x" });
  assert.match(
    await page.locator(".sweep-result[data-result=old]").textContent(),
    /change of Watch/,
  );
});

test("the comparison of solvers turns old when Size changes, and a cancelled one does not replace it", async (t) => {
  const page = await rig.lab(t, "scene=cloth&paused&size=6");
  await step(page, 10);
  for (const name of ["Maths", "Convergence", "Compare the solvers"]) await openPanel(page, name);
  await standing(page, ".results", "current");
  const table = await page.locator(".results").textContent();
  await set(page, "size", 7);
  await standing(page, ".results", "old");
  await page.getByText("a change of Size").waitFor();
  await button(page, "Compare the solvers").evaluate((start) => [start.click(), start.click()]);
  await standing(page, ".caveat", "partial");
  assert.equal(await page.locator(".results[data-result=old]").textContent(), table);
});

test("the chart exports a paused drag, keeps or clears its marks, and gives eight curves eight looks", async (t) => {
  const page = await rig.lab(t, "scene=double-spring&paused");
  await button(page, "Measure").click();
  await frames(page);
  const before = await positions(page);
  await pull(page, "block1", -30);
  await page.mouse.up();
  const dragged = await positions(page);
  assert.notEqual(dragged[1], before[1]);
  await step(page, 300);
  assert.equal(Number((await exportRows(page))[1].split(",")[1]), dragged[1]);

  const area = await page.locator(".charts .u-over").boundingBox();
  for (const part of [0.2, 0.8]) await page.mouse.click(area.x + part * area.width, area.y + 40);
  await page.mouse.move(0, 0);
  await standing(page, ".readout", "current");
  const marked = await numbers(page.locator(".readout td"));
  await step(page, 6000);
  assert.deepEqual(await numbers(page.locator(".readout td")), marked);
  await step(page, 6000);
  await page.getByText("Click to mark a point").waitFor();
  assertNear(await numbers(page.locator(".readout tr:nth-child(2) td")), [await time(page)], 0.01);

  for (let added = 0; added < 6; added++) {
    await page.getByLabel("Add").selectOption({ index: 1 });
    await frames(page);
  }
  const looks = await page
    .locator(".readout .swatch")
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).borderTop));
  assert.equal(new Set(looks).size, 8);
});

test("the energy panel hides no error, and its digits follow what changes", async (t) => {
  const page = await rig.lab(t, "scene=cloth&paused&size=9&method=leapfrog&substeps=1");
  const error = page.locator(".energy li.error.notable b");
  await step(page, 5);
  assert.match(await error.textContent(), /^×\d{5,6}$/);
  // The last step before it is stopped as having blown up.
  await step(page, 4);
  assert.ok((await page.evaluate(() => lab.simulation.energy().error)) > 1e18);
  assert.match(await error.textContent(), /^\+[\d.]+×10¹⁸ J$/);

  // In a free fall explicit Euler gains ½g²ht a kilogram, wherever heights are counted from.
  for (const height of [0, 2]) {
    const nodes = [{ position: [0, height] }];
    const solver = { method: "euler" };
    await open(page, { version: 1, dimensions: 2, gravity: [0, -10], nodes, solver });
    await step(page, 60);
    assertNear(await page.evaluate(() => lab.simulation.energy().error), 50 / 60, 1e-9);
    // Of the 49.17 J that its fall has released.
    assert.equal(await error.textContent(), "+1.69%");
  }

  await open(page, pendulums(0.222));
  await step(page, 30);
  const { kinetic } = await page.evaluate(() => lab.simulation.energy());
  assertNear(kinetic, 0.48, 0.005);
  assert.equal(await page.locator("li.kinetic b").textContent(), `${kinetic.toFixed(3)} J`);

  const still = oscillator();
  still.nodes[1].position = [1 + 1.5e-11];
  await open(page, still);
  assert.equal(await page.locator("li.elastic").count(), 0);
  assert.equal((await page.locator(".bar .elastic").boundingBox()).width, 0);
});

test("“Right” goes when the answer is retyped", async (t) => {
  const page = await rig.lab(t, "scene=single-spring&paused");
  const box = page.getByLabel("Stiffness k = ?");
  await box.fill("10");
  await box.press("Enter");
  await page.getByText("Right, to within").waitFor();
  await box.press("5");
  assert.equal(await page.locator(".verdict").textContent(), "Measure it, and check.");
});

test("a sweep and a comparison of solvers outlast an edit as old results, Undo makes them current, and a new scene drops them", async (t) => {
  const page = await rig.lab(t, "scene=resonance&paused");
  const show = async (...names) => {
    for (const name of names) await openPanel(page, name);
  };
  const bothAre = async (value) => {
    await show("Measure");
    await standing(page, ".sweep-result", value);
    await show("Maths");
    await standing(page, ".results", value);
  };
  await show("Run the sweep");
  await standing(page, ".sweep-result", "current");
  await show("Maths", "Convergence", "Compare the solvers");
  await standing(page, ".results", "current");
  await show("Edit");
  await page.locator(".scene").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+d");
  await bothAre("old");
  await show("Edit", "Undo");
  await bothAre("current");

  await page.evaluate(() => lab.load("beats"));
  for (const names of [["Sweep"], ["Maths"]]) {
    await show(...names);
    await frames(page);
    assert.equal(await page.locator("[data-result]").count(), 0);
  }
});
