// Scenes and links that a release has saved must open whole in every later one.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { readJson } from "../engine/support.mjs";
import { assertNear, get, positions, time, useBrowser } from "./support.mjs";

const rig = useBrowser();

for (const file of readdirSync("tests/fixtures/saved")) {
  test(`${file} opens with its values, and moves as it did`, async (t) => {
    const {
      fragment = "paused",
      scene,
      values,
      steps,
      tolerance,
      expected,
    } = readJson(`tests/fixtures/saved/${file}`);
    const page = await rig.lab(t, fragment);
    if (scene) await page.evaluate((saved) => lab.load(saved), scene);
    assert.equal(await page.getByRole("alert").count(), 0);
    for (const [name, value] of Object.entries(values))
      assert.equal(await get(page, name), value, name);
    await page.evaluate((count) => lab.simulation.step(count), steps);
    assertNear([await time(page), ...(await positions(page))], expected, tolerance);
  });
}
