// Each task on the teacher's page, done through the page, with the answer read from it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { exportRows } from "./sharing.mjs";
import {
  assertNear,
  button,
  countColour,
  frames,
  nodePoint,
  oscillator,
  positions,
  time,
  useBrowser,
} from "./support.mjs";

const rig = useBrowser();

const numberIn = (text) => Number(/-?[\d.]+(e-?\d+)?/.exec(text.replace("−", "-"))[0]);
const numbers = async (locator) =>
  (await locator.allTextContents()).filter((text) => /\d/.test(text)).map(numberIn);

async function type(page, name, text) {
  const box = page.locator(`input[type=text][name=${name}]`).first();
  await box.fill(text);
  await box.press("Enter");
}

async function skipAhead(page) {
  const before = await time(page);
  await button(page, "Skip 100 s ahead").click();
  await page.waitForFunction((since) => lab.simulation.time > since + 99.99, before);
  await frames(page);
}

test("double-spring: each pure mode draws a line, of slope 1.618 and then −0.618", async (t) => {
  const page = await rig.lab(t, "scene=double-spring&_speed=4");
  assert.equal(await page.locator(".drawer").count(), 0);
  for (const name of ["Measure", "Modes"]) await button(page, name).click();
  for (const [mode, slope] of [
    [1, "1.618"],
    [2, "−0.618"],
  ]) {
    await page.getByRole("button", { name: `Start in mode ${mode}` }).click();
    await page.locator(".slope", { hasText: `slope ${slope}` }).waitFor();
    assert.equal((await numbers(page.locator(".mode-energy")))[2 - mode], 0);
  }
});

test("beats: the spectrum has 0.5033 and 0.5513 Hz, and the beat takes 20.8 s", async (t) => {
  const page = await rig.lab(t, "scene=beats&paused");
  await skipAhead(page);
  assertNear(await numbers(page.locator(".peaks td:first-child")), [0.5033, 0.5513], 0.0005);
  assert.deepEqual(await numbers(page.locator(".peaks td:last-child")), [0.5033, 0.5513]);
  assert.equal(await page.locator(".beat").textContent(), "20.8 s");
});

test("single-spring: the period gives the hidden k, which nothing on the page shows", async (t) => {
  const page = await rig.lab(t, "scene=single-spring&paused");
  await button(page, "Spectrum").click();
  for (const [mass, period] of [
    ["0.1", 0.628],
    ["0,5", 1.405],
  ]) {
    await type(page, "m", mass);
    await skipAhead(page);
    assertNear(await numbers(page.locator(".peaks td:nth-child(2)")), [period], 0.001);
  }
  for (const [answer, verdict] of [
    ["12", /Too high/],
    ["9,95", /Right/],
  ]) {
    await page.getByLabel("Stiffness k = ?").fill(answer);
    await button(page, "Check Stiffness").click();
    assert.match(await page.locator(".verdict").textContent(), verdict);
  }
  assert.equal(await page.getByRole("button", { name: /^(Maths|Modes)$/ }).count(), 0);
  assert.equal(await page.locator(".energy, .peaks td:nth-child(3), input[name=k]").count(), 0);

  await button(page, "Chart").click();
  assert.doesNotMatch(await page.getByLabel("Add").textContent(), /force|energy/);
  await page.getByLabel("Add").selectOption({ label: "block velocity" });
  const rows = await exportRows(page);
  assert.deepEqual(
    [rows[0], rows.length],
    ["time (s),block position (m),block velocity (m/s)", 6002],
  );
  assert.deepEqual(rows.at(-1).split(",").slice(0, 2).map(Number), [
    await time(page),
    (await positions(page))[1],
  ]);
  await page.getByLabel("Semicolons and decimal commas").check();
  assert.equal(
    (await exportRows(page)).at(-1),
    rows.at(-1).replaceAll(",", ";").replaceAll(".", ","),
  );
});

test("resonance: the sweep peaks at 1.256 m and 1.980 rad/s, and b = 4 is critical", async (t) => {
  const page = await rig.lab(t, "scene=resonance&paused");
  await button(page, "Run the sweep").click();
  await page.getByText(/^\s*Peak/).waitFor();
  assertNear(await numbers(page.locator(".sweep-result b")), [1.256, 1.98], 0.005);
  await type(page, "b", "4");
  await page.getByText("ζ = 1, critically damped").waitFor();
  await button(page, "Run the sweep").click();
  await page.getByText("There is no peak").waitFor();
  assert.equal(await time(page), 0);
});

test("integrators: after 100 steps the energy is ×2.705 explicit and ×0.370 implicit", async (t) => {
  const page = await rig.lab(t, "scene=integrators&_speed=8");
  await page.getByText("stops at 10 s, after 100 steps").waitFor();
  await frames(page, 5);
  const [explicit, leapfrog, implicit, exact] = await numbers(page.locator(".methods b"));
  assert.deepEqual([explicit, implicit, exact], [2.705, 0.3697, 1]);
  assertNear(leapfrog, 1, 0.0025);
  assert.match(await page.locator(".limit").textContent(), /limit at rest: 2 s/);
  await button(page, "Dismiss").click();
  assert.ok(
    (await countColour(page.locator(".scene"), [0x07, 0x87, 0xe3], 10)) > 300,
    "implicit Euler's outline",
  );
});

test("chain-modes: ω = 2 sin(nπ/22), and the list follows a heavy mass", async (t) => {
  const page = await rig.lab(t, "scene=chain-modes&paused");
  const frequencies = () => numbers(page.locator(".mode-frequency span:nth-child(2)"));
  await page.getByText("10 modes").waitFor();
  const before = await frequencies();
  assertNear(
    before,
    before.map((_, i) => 2 * Math.sin(((i + 1) * Math.PI) / 22)),
    0.0005,
  );
  await type(page, "m4", "8");
  await page.getByText(`${before[0]} rad/s`).waitFor({ state: "detached" });
  assert.ok((await frequencies()).every((frequency, i) => frequency < before[i]));
});

test("spring-network: without diagonals, 3 zero modes become 10", async (t) => {
  const page = await rig.lab(t, "scene=spring-network");
  for (const name of ["Pause", "Reset", "Measure", "Modes"]) await button(page, name).click();
  await page.getByText(": 3 zero, 0 unstable").waitFor();
  await button(page, "More controls").click();
  await page.getByRole("switch", { name: "Diagonals" }).uncheck();
  await button(page, "Measure").click();
  await page.getByText(": 10 zero, 0 unstable").waitFor();

  await type(page, "size", "18");
  await page.getByText("648 modes").waitFor();
  await type(page, "size", "25");
  await page.getByText(/at most 1,200 free degrees of freedom.*1,250/).waitFor();
});

test("spring-network-original: the limit at rest is 0.1199 s, bouncing fails sooner, and it rewinds", async (t) => {
  const page = await rig.lab(t, "scene=spring-network-original&paused&_speed=20");
  await page.getByText("limit at rest: 0.1199 s").waitFor();
  await type(page, "timeStep", "0.115");

  await button(page, "Play").click();
  const notice = await page.getByRole("alert").textContent();
  const failed = Number(/blew up at (\S+) s.*too long/.exec(notice)[1]);
  const { total, error } = await page.evaluate(() => lab.simulation.energy());
  assert.ok(
    (await time(page)) > 1 && (await time(page)) < failed && Math.abs(error) < 0.06 * total,
  );
});

test("on a user's scene: the chart's marks, the timeline, the phase plot, arrows and the ruler", async (t) => {
  const page = await rig.lab(t, "paused");
  const scene = oscillator({ stiffness: 4, solver: { method: "rk4" } });
  scene.nodes[1].id = scene.springs[0].to = "=bob";
  await page.evaluate((custom) => lab.load(custom).then(() => lab.simulation.step(300)), scene);
  await button(page, "Measure").click();
  const area = await page.locator(".charts .u-over").boundingBox();
  for (const part of [0.2, 0.8]) await page.mouse.click(area.x + part * area.width, area.y + 40);
  await frames(page);
  const at = (seconds) => 1 + 0.5 * Math.cos(2 * seconds);
  assertNear(
    await numbers(page.locator(".readout td")),
    [1, 4, 3, at(1), at(4), at(4) - at(1)],
    0.03,
  );
  assert.equal((await exportRows(page))[0], "time (s),'=bob position (m)");

  const end = await positions(page);
  await page.getByLabel("Timeline").fill("120");
  assert.equal(await time(page), 2);
  await page.evaluate(() => lab.simulation.step(180));
  assert.deepEqual(await positions(page), end);

  await button(page, "Phase").click();
  await page.getByLabel("Plot").selectOption({ label: "coil force" });
  assert.ok(
    (await countColour(
      page.getByRole("img", { name: "coil force (N) against =bob position (m)" }),
      [0xcc, 0x1f, 0x76],
    )) > 300,
  );

  for (const [label, colour] of [
    ["Velocity arrows", [0xcc, 0x1f, 0x76]],
    ["Force arrows", [0x1a, 0x21, 0x38]],
  ]) {
    const before = await countColour(page.locator(".scene"), colour);
    await page.getByLabel(label).check();
    await frames(page);
    assert.ok((await countColour(page.locator(".scene"), colour)) > before + 100, label);
  }

  await page.getByRole("checkbox", { name: "Ruler" }).check();
  for (const [number, node] of [
    [1, "wall"],
    [2, "=bob"],
  ]) {
    await page.getByRole("button", { name: `End ${number} of the ruler` }).hover();
    await page.mouse.down();
    await page.mouse.move((await nodePoint(page, node)).x, 200);
    await page.mouse.up();
  }
  await frames(page);
  assertNear(await numbers(page.locator(".ruler b")), [end[1]], 0.005);
});
