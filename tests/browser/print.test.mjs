// Printing, as the pages of a real PDF show it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { readJson } from "../engine/support.mjs";
import { reload } from "./sharing.mjs";
import {
  button,
  colours,
  findColour,
  hostPage,
  openPanel,
  useBrowser,
  whenReady,
} from "./support.mjs";
import { begin, goTo, linkTo, wordsOf } from "./worksheets.mjs";

const rig = useBrowser();
const dark = { colorScheme: "dark" };
const kinetic = [0xf2, 0xb3, 0x18];

/** Each page's words and picture, and the PDF. */
async function print(page, options) {
  const margin = { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" };
  const input = await page.pdf({ format: "A4", margin, ...options });
  const run = (program, ...args) => execFileSync(program, args, { input, maxBuffer: 1e8 });
  const pages = String(run("pdftotext", "-layout", "-", "-"))
    .split("\f")
    .slice(0, -1);
  const images = String(run("pdfimages", "-list", "-")).split("\n");
  return pages.map((words, index) => {
    const number = String(index + 1);
    const png = run("pdftoppm", "-png", "-r", "50", "-f", number, "-l", number, "-");
    assert.ok(findColour(png, [255, 255, 255], 25).count > 0.8 * 413 * 585, "it is light");
    // A scene is over a thousand pixels wide, and a trace is not.
    const pictures = images.filter((row) =>
      new RegExp(`^ *${number} +\\d+ image +\\d{4} `).test(row),
    );
    return { words: words.replace(/\s+/g, " "), png, pictures: pictures.length };
  });
}

const count = (words, pattern) => words.match(pattern)?.length ?? 0;

test("the course page prints each lab whole and light, though it was never scrolled to", async (t) => {
  const page = await rig.visit(t, `${rig.site.lab}course.html`, dark);
  const height = await page.evaluate(() => document.body.offsetHeight);
  const pages = await print(page);
  for (const { words, png, pictures } of pages) {
    // A lab begins with its time and ends with its values, with its picture between.
    assert.equal(count(words, / t = \d+\.\d\d s/g), pictures);
    assert.equal(count(words, /Air drag|Stiffness 2|Size N|Method:/g), pictures);
    assert.ok(findColour(png, colours.mass1).count > 100 * pictures);
  }
  assert.equal(
    pages.reduce((sum, { pictures }) => sum + pictures, 0),
    4,
  );
  const last = pages.at(-1);
  assert.match(last.words, /Method: Explicit Euler .* Kinetic 2\.64 J/);
  assert.ok(findColour(last.png, kinetic).count > 1000, "the bar, with backgrounds off");
  assert.equal(await page.evaluate(() => document.body.offsetHeight), height);
  assert.equal(await page.locator(".paper").count(), 0);
});

test("so does the player, in a dark host's colours and height, and a lab in a frame", async (t) => {
  const body = `<script src="/course/lab/springlab-player.js"></script>
    <style>spring-lab { --springlab-surface: black; --springlab-text: white; height: 150px }</style>
    <p style="height: 900px">Before</p>
    <spring-lab scene="pendulum" paused></spring-lab><p>After</p>
    <iframe style="display: block; break-before: page" width="100%" height="350" src="/course/lab/#scene=spring-network&paused"></iframe>`;
  const page = await rig.visit(t, rig.site.publish(hostPage(body)), dark);
  await whenReady(page.frames()[1]);
  await page.evaluate(() => lab.simulation.step(30));
  const [before, player, framed] = await print(page, { printBackground: true });
  assert.deepEqual([before.pictures, player.pictures, framed.pictures], [0, 1, 1]);
  assert.match(player.words, /Pendulum t = 0\.50 s Try this.* Kinetic .* After/);
  assert.ok(findColour(player.png, kinetic).count > 100);
  assert.match(framed.words, /Spring network .* Gravitational 16\.\d+ J/);
});

test("an instrument is printed though Share and Notes have covered it, and so is Maths", async (t) => {
  const page = await rig.lab(t, "scene=resonance&paused");
  await button(page, "Run the sweep").click();
  await page.locator(".sweep-result").waitFor();
  for (const name of ["Share", "Notes"]) await openPanel(page, name);
  const [{ png }] = await print(page);
  assert.ok(findColour(png, colours.trace).count > 50, "the sweep's curve");
  await openPanel(page, "Maths");
  assert.match((await print(page))[0].words, /∇/);
});

test("a worksheet prints every step and what was typed, which a reload keeps too", async (t) => {
  const { worksheet } = readJson("web/features/worksheet/library/hookes-law.json");
  const scene = { ...readJson("web/scenes/hanging-mass.json"), worksheet };
  const page = await rig.lab(t, linkTo(scene), { ...dark, reducedMotion: "reduce" });
  await page.getByText("For teachers").click();
  const folded = page.locator(".step-fold").nth(6);
  assert.equal(await folded.locator("math:not([display=block]) msqrt").count(), 1);
  assert.doesNotMatch(await folded.textContent(), /frac|sqrt/);
  await page.keyboard.press("Escape");

  await begin(page, "ab12");
  await goTo(page, 3);
  await page.getByLabel("It is proportional").check();
  await goTo(page, 2);
  await page.getByLabel("Your answer").fill("7,25 cm");
  await reload(page);
  assert.equal(await page.getByLabel("Your answer").inputValue(), "7,25 cm");
  assert.equal(await page.locator(".markers .unchecked").count(), 2);

  const pages = await print(page, { printBackground: true });
  const words = pages.map((each) => each.words).join("");
  assert.equal(count(words, /Step \d/g), worksheet.steps.length);
  assert.match(words, /Stiffness k = \? .*ab12.* 7,25 cm Not checked .* Was your prediction right/);
  assert.doesNotMatch(words, /Kinetic|Read the chart once|\$/);
  for (const later of pages.slice(1)) assert.match(later.words, /^ ?Step \d/, "no step is split");

  await button(page, "Check").click();
  await reload(page);
  assert.match(await wordsOf(page, ".outcome"), /right/i);
  assert.equal(await page.locator(".markers .unchecked").count(), 1);
});
