// The worksheets that ship, completed as their steps say. No control's value is ever looked at.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, useBrowser } from "./support.mjs";
import { answer, begin, choose, wordsOf } from "./worksheets.mjs";

const rig = useBrowser("--disable-3d-apis");

/** Runs on for a time, and gives the peaks that the chart of this quantity has in it. */
function peaksOf(page, quantity, seconds) {
  return page.evaluate(
    ([name, duration]) => {
      const { simulation } = lab;
      const peaks = [];
      let [before, last] = [Infinity, Infinity];
      for (const end = simulation.time + duration; simulation.time < end; ) {
        const { time } = simulation;
        simulation.step(1);
        const now = simulation.read(name);
        if (last > before && last >= now) peaks.push({ time, value: last });
        [before, last] = [last, now];
      }
      const highest = Math.max(...peaks.map(({ value }) => value));
      return peaks.filter(({ value }) => value > 0.7 * highest);
    },
    [quantity, seconds],
  );
}

async function periodOf(page, quantity, seconds = 20) {
  const peaks = await peaksOf(page, quantity, seconds);
  return (peaks.at(-1).time - peaks[0].time) / (peaks.length - 1);
}

const wait = (page, seconds) =>
  page.evaluate(async (duration) => {
    for (const end = lab.simulation.time + duration; lab.simulation.time < end; )
      lab.simulation.step(10);
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  }, seconds);

async function set(page, name, value) {
  const box = page.locator(`[data-control=${name}] input[type=text]`);
  await box.fill(String(value));
  await box.press("Enter");
}

const numbersIn = async (page, selector) =>
  (await wordsOf(page, selector)).match(/\d+\.?\d*/g).map(Number);

/** Each answers one step, rounded as a student would, and goes on to the next. */
function answering(page) {
  const onward = async (outcome) => {
    assert.match(outcome, /^(Right|Kept)/, await wordsOf(page, ".side"));
    await page.locator(".onward").click();
  };
  return {
    number: async (value, unit = "") =>
      onward(await answer(page, `${value.toPrecision(3)} ${unit}`)),
    choice: async (words) => onward(await choose(page, words)),
    words: async () => onward(await answer(page, "In my own words.")),
  };
}

async function hookesLaw(page, { number, choice, words }) {
  const stretchAtRest = async () => {
    await wait(page, 10);
    return (await numbersIn(page, ".readout")).at(-1);
  };
  await words();
  const stretch = await stretchAtRest();
  await number(100 * stretch, "cm");
  await set(page, "m", 0.3);
  const longest = await stretchAtRest();
  assert.ok(Math.abs(longest / stretch - 3) < 0.01);
  await choice("proportional");
  await number((0.3 * 9.81) / longest, "N/m");

  const toLowest = (count) =>
    page.evaluate((bounces) => {
      const isFalling = () => lab.simulation.read("mass.vx") > 0;
      for (let left = bounces; left > 0; ) {
        const was = isFalling();
        lab.simulation.step(1);
        if (was && !isFalling()) left--;
      }
    }, count);
  await button(page, "Clear").click();
  await toLowest(1);
  await button(page, "Start").click();
  await toLowest(10);
  await button(page, "Stop").click();
  const period = (await numbersIn(page, ".stopwatch .face"))[0] / 10;
  await number(period, "s");
  await set(page, "gravity", 1.62);
  assert.ok(Math.abs((await periodOf(page, "spring.stretch")) / period - 1) < 0.01);
  await choice("Neither");
  await number(250 / period ** 2, "g");
  await words();
  return stretch;
}

async function pendulum(page, { number, choice, words }) {
  await choice("length");
  const period = await periodOf(page, "arm.angle", 40);
  await number(period);
  await number(((2 * Math.PI) / period) ** 2, "m/s^2");
  await number(await periodOf(page, "arm.angle", 40));

  // A pendulum of 0.8 m on Earth, filmed at 30 frames a second.
  const rows = Array.from({ length: 450 }, (_, frame) => {
    const time = frame / 30;
    const angle = 8 * Math.exp(-time / 60) * Math.cos(Math.sqrt(9.81 / 0.8) * time + 1);
    return `${time.toFixed(3)},${(angle + 0.1 * Math.sin(frame ** 2)).toFixed(2)}`;
  });
  const buffer = Buffer.from(["t (s),angle (°)", ...rows].join("\n"));
  await page
    .locator(".drawer input[type=file]")
    .setInputFiles({ name: "swing.csv", mimeType: "text/csv", buffer });
  await page.locator(".data-charts").waitFor();
  await words();
  await wait(page, 1);
  await button(page, "Start from here").click();
  for (const name of ["Length", "Damping"])
    await page.locator(".drawer").getByRole("checkbox", { name }).check();
  await button(page, "Fit").click();
  const [fitted] = await numbersIn(page, ".fit-result[data-result=current]");
  await number((9.81 * 0.8) / fitted);
  await button(page, "Remove the data").click();
  await words();
  return period;
}

async function resonance(page, { number, choice, words }) {
  await words();
  await wait(page, 60);
  await number((await peaksOf(page, "block.dx", 10))[0].value);
  await page.getByRole("button", { name: /^Run/ }).click();
  const [height, omega] = await numbersIn(page, ".sweep-result[data-result=current]");
  await number(omega, "rad/s");
  await number(omega ** 2);
  await set(page, "omega", omega);
  await wait(page, 60);
  await choice("middle, moving right");
  const damping = 0.5 / (height * omega);
  await number(damping, "N s/m");
  await number(omega / damping);
  await words();
  return omega;
}

async function waves(page, { number, choice, words }) {
  await choice("Upside down from the fixed end");
  const speed = 16 / (await periodOf(page, "60.y", 14));
  await number(speed, "m/s");
  await words();
  const faster = 16 / (await periodOf(page, "60.y", 10));
  await number(faster);
  await number((8 * 9) / faster ** 2, "kg");
  await wait(page, 8);
  const crests = await page.evaluate(() => {
    const all = [...lab.simulation.positions()];
    const isCrest = (_, at) =>
      at % 2 === 0 && all[at + 1] > all[at - 1] && all[at + 1] >= all[at + 3];
    return all.filter(isCrest);
  });
  await number(crests[1] - crests[0], "m");
  const omega = (3 * Math.PI * speed) / 8;
  await set(page, "omega", omega.toFixed(2));
  await wait(page, 20);
  assert.ok((await peaksOf(page, "60.y", 3))[0].value > 3 * 0.08);
  await number(omega);
  await words();
  return speed;
}

const worksheets = {
  "Hooke’s law and the period": hookesLaw,
  "The pendulum, here and elsewhere": pendulum,
  "Resonance and damping": resonance,
  "Waves on a string": waves,
};

for (const [title, complete] of Object.entries(worksheets))
  test(`two students get full marks by measuring: ${title}`, async (t) => {
    const page = await rig.lab(t, "", { reducedMotion: "reduce" });
    await button(page, "Scenes").click();
    await page.locator(".library-entry", { hasText: title }).click();
    const measured = [];
    for (const student of ["s1001", "s1002"]) {
      await begin(page, student);
      measured.push(await complete(page, answering(page)));
      assert.match(await wordsOf(page, ".score"), /^(\d+) out of \1$/);
      assert.equal(await page.locator(".notice.error, .standing.unanswered").count(), 0);
      await button(page, "Change ID").click();
    }
    assert.notEqual(measured[0].toPrecision(3), measured[1].toPrecision(3));
  });
