import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { createSimulation } from "../engine/support.mjs";
import { findProgram } from "./chromium.mjs";
import {
  assertNear,
  colours,
  findColour,
  frames,
  fromDisk,
  nodePoint,
  positions,
  pull,
  whenReady,
} from "./support.mjs";

test("in Firefox it draws with WebGL, can be dragged, and gives the same bits", async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram(process.env.FIREFOX ?? "firefox-esr"),
    headless: false,
    defaultViewport: { width: 1100, height: 700 },
    // With no name look-ups, it cannot call home as it starts.
    extraPrefsFirefox: { "network.dns.disabled": true, "webgl.force-enabled": true },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`${fromDisk}#paused`);
  await whenReady(page);

  await page.evaluate(() => {
    const { drawArrays } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawArrays = function (...args) {
      window.drewWithGl = true;
      drawArrays.apply(this, args);
    };
    lab.simulation.step(500);
  });
  const sim = await createSimulation("double-spring");
  sim.step(500);
  assert.deepEqual(await positions(page), [...sim.positions()]);

  const pointer = await pull(page, "block2", 50);
  await page.mouse.up();
  assertNear((await nodePoint(page, "block2")).x, pointer.x, 1);
  await page.evaluate(() => lab.play());
  await frames(page, 10);
  const shot = Buffer.from(await page.screenshot());
  for (const colour of Object.values(colours)) assert.ok(findColour(shot, colour).count > 400);
  assert.deepEqual(
    [await page.evaluate(() => [window.drewWithGl, lab.simulation.time > 500 / 60]), errors],
    [[true, true], []],
  );
});
