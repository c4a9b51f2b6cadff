// Slips that lecturers and students make in a lab class.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { worksheetScene } from "../engine/worksheet-scene.mjs";
import { save } from "./sharing.mjs";
import { button, openPanel, useBrowser } from "./support.mjs";
import { answer, begin, goTo, linkTo, wordsOf } from "./worksheets.mjs";

const rig = useBrowser("--disable-3d-apis");

test("a refused formula is not left behind, whole or in part", async (t) => {
  const page = await rig.lab(t, "scene=pendulum&paused");
  const written = () => page.evaluate(() => lab.simulation.toScene().worksheet.steps);
  for (const name of ["Edit", "Scene"]) await openPanel(page, name);
  await page.getByText("Write a worksheet").click();
  await page.getByLabel("Question").selectOption("A number");
  assert.match(await wordsOf(page, ".drawer"), /angle \(°\).*radians/);
  const box = page.getByLabel("Answer, as a formula");
  await box.fill("2*pi");
  await box.fill("2*pi*sqrt(L/g)");
  const complaint = await wordsOf(page, ".refused");
  assert.match(complaint, /Did you mean "gravity"/);
  assert.doesNotMatch(complaint, /timeStep/);
  for (const name of ["Add a step", "Hand out", "Preview"]) {
    await button(page, name).click();
    assert.equal(await box.inputValue(), "2*pi*sqrt(L/g)", name);
  }
  await page.getByText("is not in the worksheet yet").first().waitFor();
  assert.deepEqual(
    (await written()).map(({ question }) => question.answer),
    ["1"],
  );
  await box.fill("2*pi*sqrt(L/gravity)");
  await button(page, "Hand out").click();
  await page.getByText("Download for Moodle").waitFor();
  assert.equal((await written())[0].question.answer, "2*pi*sqrt(L/gravity)");
  assert.equal(
    await page.getByText("is not in the worksheet yet").filter({ visible: true }).count(),
    0,
  );
});

test("an answer that was never checked is named, and a fraction is no date in the marks", async (t) => {
  const steps = [{ text: "How much?", question: { id: "q", answer: "0.25" } }];
  const page = await rig.lab(t, `${linkTo(worksheetScene({ steps }))}&paused`);
  await begin(page, "ab1");
  await page.locator(".question").getByRole("textbox").fill("1/4");
  await button(page, "Finish").click();
  assert.match(await wordsOf(page, ".side"), /Not checked.*only once you have pressed Check/);
  await goTo(page, 1);
  assert.match(await answer(page, "1/4"), /^Right/);
  await button(page, "Finish").click();
  assert.doesNotMatch(await wordsOf(page, ".side"), /Not checked|pressed Check/);
  const buffer = readFileSync(await save(page, "Download your answers"));
  await button(page, "Change ID").click();
  await page.getByText("For teachers").click();
  await button(page, "Marks").click();
  await page
    .locator(".drawer input[type=file]")
    .setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  assert.match(readFileSync(await save(page, "Download the marks"), "utf8"), /'1\/4"?,1,1/);
});

test("a film in frames and centimetres is fitted, and a fit that fails moves no slider", async (t) => {
  const page = await rig.lab(t, "scene=hanging-mass&paused&m=0.25");
  const stiffness = async () =>
    Number(await page.getByRole("textbox", { name: /^Stiffness/ }).inputValue());
  async function fit(reading) {
    const rows = Array.from({ length: 90 }, (_, frame) => `${frame},${reading(frame).toFixed(2)}`);
    await page.getByLabel("Or paste a table").fill(`frame,x\n${rows.join("\n")}`);
    await button(page, "Use this table").click();
    await button(page, "Fit").click();
    await page.locator('.fit-result[data-result="current"]').waitFor();
    return wordsOf(page, ".fit-result");
  }
  await button(page, "Fit your own data").click();
  await fit((frame) => 40 + 5 * Math.cos((8 * frame) / 30));
  assert.equal(await page.getByLabel("Unit of the reading").inputValue(), "cm");
  const found = await stiffness();
  assert.ok(Math.abs(found - 0.25 * 8 ** 2) < 0.02, String(found));
  await button(page, "Other data").click();
  assert.match(await fit((frame) => 5 * Math.cos(frame ** 2)), /follows little.*left as they were/);
  assert.equal(await stiffness(), found);
});
