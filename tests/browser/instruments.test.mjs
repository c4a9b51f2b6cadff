// Through the page: the instruments that suit a scene, their settings, kept runs, and their tables.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { diatomic, fput, hardening, pendulums } from "../engine/instruments-scenes.mjs";
import {
  assertNear,
  button,
  frames,
  openPanel,
  oscillator,
  useBrowser,
  whenReady,
} from "./support.mjs";

const rig = useBrowser();

const texts = async (page, selector) =>
  (await page.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
const bold = async (page, selector) => {
  await page.locator(`${selector}[data-result=current]`).waitFor();
  return (await texts(page, `${selector} b`)).map(Number.parseFloat);
};
const tabs = (page) => texts(page, ".instrument > .segments button");

async function run(page, action, given) {
  await page.evaluate(action, given);
  await frames(page);
}

const open = (page, scene, view) => run(page, (custom) => lab.load(custom), { ...scene, view });
const step = (page, count) => run(page, (steps) => lab.simulation.step(steps), count);

async function saved(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).click(),
  ]);
  return readFileSync(await download.path(), "utf8").replace("\ufeff", "");
}

async function table(page) {
  const [head, ...rows] = (await saved(page, "Export CSV")).trim().split("\r\n");
  return { head, rows: rows.map((row) => row.split(",").map(Number.parseFloat)) };
}

test("the open instrument and its settings outlast a reload, a link and a saved scene", async (t) => {
  const page = await rig.lab(t, "scene=resonance&paused");
  await page.getByLabel("From").fill("1,5");
  await page.getByLabel("Log axes").check();
  await page.getByLabel(/^Watch/).selectOption("block.vx");
  await button(page, "Phase").click();
  await page.getByLabel(/^against/).selectOption("block.dx");
  await page.waitForURL(/_instrument=phase.*block\.dx/);
  const check = async (lab) => {
    assert.equal(await lab.getByLabel(/^against/).inputValue(), "block.dx");
    await button(lab, "Sweep").click();
    assert.equal(await lab.getByLabel("From").inputValue(), "1.5");
    assert.ok(await lab.getByLabel("Log axes").isChecked());
  };
  await check(await rig.visit(t, page.url()));

  await button(page, "Share").click();
  await button(page, "File").click();
  const { view } = JSON.parse(await saved(page, /^Save scene/));
  const sweep = { from: 1.5, logarithmic: true, quantity: "block.vx" };
  assert.deepEqual([view.instrument, view.measure], ["phase", { sweep, phase: { x: "block.dx" } }]);
  await page.reload();
  await whenReady(page);
  await check(page);

  await button(page, "Close Measure").click();
  await page.waitForURL(/_instrument=none/);
  await page.goto(`${rig.site.lab}#scene=beats&_instrument=chrat&_measure={`);
  await page.getByText(/settings in “_measure” cannot be read/).waitFor();
  await page.goto(`${rig.site.lab}#scene=beats&_measure={"spectrum":{"quantity":"gone.x"}}`);
  await page.getByText("nothing named “gone.x”").waitFor();
});

test("the run before a change stays on the chart with what differed, and can be held", async (t) => {
  const page = await rig.lab(t, "scene=resonance&paused&_instrument=chart");
  const set = (name, value) => run(page, (both) => lab.simulation.set(...both), [name, value]);
  await step(page, 200);
  await set("k", 9);
  await button(page, "Reset").click();
  await step(page, 100);
  assert.deepEqual(await texts(page, ".runs span"), ["Before: k = 4 N/m"]);
  await button(page, "Hold").click();
  await set("m", 2);
  assert.deepEqual(await texts(page, ".runs span"), [
    "Held: k = 4 N/m and m = 1 kg",
    "Before: m = 1 kg",
  ]);
  const { head, rows } = await table(page);
  assert.match(head, /^time \(s\),block position \(m\),k = 4 N\/m and m = 1 kg: time/);
  assert.equal(rows.length, 201);
  await page.getByRole("button", { name: /^Remove the run with k/ }).click();
  await frames(page);
  assert.equal(await page.locator(".runs li").count(), 1);

  const scene = await page.evaluate(() => lab.simulation.toScene());
  scene.controls.find(({ name }) => name === "m").hidden = true;
  await open(page, scene, { instrument: "chart" });
  await step(page, 100);
  await set("m", 3);
  assert.deepEqual(await texts(page, ".runs span"), ["Before: another Mass"]);
});

test("a scene is offered the instruments that suit it, and each has its own table", async (t) => {
  const page = await rig.lab(t, "scene=single-spring&paused&_instrument=compare");
  await step(page, 10);
  assert.ok(!(await tabs(page)).includes("Modes"), "its stiffness is hidden");
  assert.doesNotMatch((await table(page)).head, /\(J\)/);
  const moving = oscillator({ stiffness: 40, airDrag: 0.01 });
  moving.nodes[1].velocity = [1];
  await open(page, moving, { instrument: "chart" });
  assert.deepEqual(await tabs(page), ["Chart", "Phase", "Spectrum", "Modes", "Sweep", "Compare"]);
  await step(page, 600);
  for (const [name, heading] of [
    ["Phase", /^time \(s\),.* position \(m\),.* velocity \(m\/s\)$/],
    ["Spectrum", /^frequency \(Hz\),amplitude of /],
    ["Modes", /^mode,ω \(rad\/s\),frequency \(Hz\),damping ratio,energy \(J\),shape/],
    ["Compare", /Leapfrog: energy \(J\)/],
  ]) {
    await button(page, name).click();
    await page
      .locator(name === "Phase" ? ".chart" : "[data-result=current]")
      .first()
      .waitFor();
    await frames(page);
    assert.equal(await page.locator(".variants").count(), 0);
    const { head, rows } = await table(page);
    assert.match(head, heading);
    assert.ok(rows.length > 0 && rows.flat().every(Number.isFinite), name);
  }

  await open(page, diatomic, { instrument: "dispersion" });
  assertNear(await bold(page, ".dispersion"), [Math.sqrt(2 / 3), Math.SQRT2], 5e-4);
  assert.equal((await table(page)).rows.length, 20);

  await open(page, fput(), {
    instrument: "mode-energy",
    measure: { modeEnergy: { periods: 200 } },
  });
  assertNear(await bold(page, ".mode-history"), [98, 154], 3);
  assert.equal((await table(page)).rows[0].length, 33);
  await button(page, "Profile").click();
  await page.locator(".widest").waitFor();
  const { rows: profile } = await table(page);
  assertNear(
    profile.flat(),
    profile.flatMap((_, i) => [i, Math.sin((Math.PI * i) / 33)]),
    1e-6,
  );

  await open(page, hardening, { instrument: "poincare", measure: { phase: { x: "bob.dy" } } });
  await page.getByText("repeats with every period of the driver").waitFor();
  assert.match((await table(page)).head, /^time \(s\),bob displacement y \(m\),/);

  await open(page, hardening, { instrument: "sweep", measure: { sweep: { from: 1, to: 4 } } });
  await button(page, "Run the sweep").click();
  assertNear((await bold(page, ".sweep-result")).slice(0, 2), [0.357, 2.855], 0.003);
  assert.match(
    (await texts(page, ".way")).join(" "),
    /^Going up.*jumps there.*Going down.* 2\.3.*jumps there/,
  );
  await page.getByLabel("Output ÷ input").check();
  await frames(page);
  assert.match((await texts(page, ".sweep-result b"))[0], /^3\.5\d* m\/N$/);
  assert.deepEqual([...new Set((await table(page)).rows.map((row) => row[4]))], [1, -1]);
});

test("the Hessian's numbers keep within their cells", async (t) => {
  const page = await rig.lab(t, "scene=three-springs&paused");
  await step(page, 30);
  for (const width of [320, 900, 1280]) {
    await page.setViewportSize({ width, height: 720 });
    await frames(page);
    const spilt = await page
      .locator(".matrix td")
      .evaluateAll((cells) => cells.map((cell) => cell.scrollWidth - cell.clientWidth));
    assert.ok(spilt.length > 36 && spilt.every((pixels) => pixels <= 0), `at ${width} px`);
  }
});

test("with rods, Modes has one mode for each freedom, and what cannot follow them says so", async (t) => {
  const page = await rig.lab(t, "paused");
  const scene = pendulums();
  scene.springs = scene.springs.map(({ from, to }, i) =>
    i < 2 ? { from, to, rigid: true } : { from, to, stiffness: 1 },
  );
  await open(page, scene, { instrument: "modes" });
  assertNear(
    await bold(page, ".modes"),
    [9.81, 11.81].map((square) => Math.sqrt(square) / (2 * Math.PI)),
    1e-4,
  );
  await page.getByRole("button", { name: "Start in mode 1" }).click();
  await page.waitForFunction(() => lab.simulation.time > 0.3);
  const [first, second] = (await texts(page, ".mode-energy")).map(Number.parseFloat);
  assert.ok(first > 0.1 && second < 1e-3 * first);
  await button(page, "Compare").click();
  await page.locator("[data-method=newton].refused").waitFor();
  assert.match((await texts(page, "[data-method=leapfrog] b"))[0], / J$/);
  await openPanel(page, "Maths");
  await page.getByText("Rods and rails are constraints").waitFor();
  await button(page, "Convergence").click();
  await button(page, "Compare the solvers").click();
  await page.getByText("These solvers cannot follow rods").waitFor();
});
