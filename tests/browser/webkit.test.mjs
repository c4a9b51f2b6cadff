// The main paths in Safari's engine.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { PNG } from "pngjs";
import { createSimulation } from "../engine/support.mjs";
import {
  assertNear,
  colours,
  findColour,
  frames,
  hostPage,
  nodePoint,
  positions,
  script,
  serve,
  whenReady,
} from "./support.mjs";
import { launchWebKit } from "./webkit.mjs";

describe("in WebKit", { skip: process.platform !== "linux" && "WebKitGTK needs Linux" }, () => {
  let [page, site] = [];
  before(async () => {
    [page, site] = await Promise.all([launchWebKit(), serve()]);
  });
  after(async () => {
    await page.close();
    site.close();
  });

  async function open(address) {
    await page.goto(address);
    await whenReady(page);
    await frames(page, 2);
  }
  const boxOf = (selector) =>
    page.evaluate(
      (given) => lab.shadowRoot.querySelector(given).getBoundingClientRect().toJSON(),
      selector,
    );
  async function click(selector) {
    const { x, y, width, height } = await boxOf(selector);
    await page.drag({ x: x + width / 2, y: y + height / 2 });
  }
  const appears = (selector) =>
    page.waitFor((given) => lab.shadowRoot.querySelector(given) !== null, selector);

  /** Whether each row of pixels in a box has any ink. */
  async function inkedRows({ left, right, top, bottom }) {
    const { data, width } = PNG.sync.read(await page.screenshot());
    const between = (from, to) =>
      Array.from({ length: Math.ceil(to - from) }, (_, at) => Math.floor(from) + at);
    return between(top, bottom).map((y) =>
      between(left, right).some((x) => data[4 * (y * width + x)] < 200),
    );
  }

  test('it starts in the language "C", draws, and can be dragged and typed in', async () => {
    await open(`${site.lab}#paused`);
    assert.match(await page.evaluate(() => navigator.language), /^c$/i);
    const shot = await page.screenshot();
    for (const colour of [colours.mass1, colours.mass2])
      assert.ok(findColour(shot, colour).count > 400);
    const from = await nodePoint(page, "block2");
    await page.drag(from, { x: from.x + 50, y: from.y });
    assertNear((await nodePoint(page, "block2")).x, from.x + 50, 1.5);
    await click("input[type=text][name=k1]");
    await page.evaluate(() => lab.shadowRoot.activeElement.select());
    await page.type("7,5\ue007");
    await page.waitFor(() => lab.simulation.get("k1") === 7.5);
    await page.evaluate(() => lab.play());
    await page.waitFor(() => lab.simulation.time > 0.05);
  });

  test("a link opens again, with a chart", async () => {
    await open(await page.evaluate(() => lab.link({ state: true })));
    assert.equal(await page.evaluate(() => lab.simulation.get("k1")), 7.5);
    await click("[data-drawer=measure]");
    await appears(".uplot canvas");
  });

  test("scenes give the same bits as in Node", async () => {
    for (const name of ["double-spring", "spring-network", "pendulum", "cloth", "flag"]) {
      await page.evaluate(async (scene) => {
        await lab.load(scene);
        lab.pause();
        lab.reset();
        lab.simulation.step(20);
      }, name);
      const sim = await createSimulation(name);
      sim.step(20);
      assert.deepEqual(
        await positions(page),
        [...sim.positions()].map((x) => x + 0),
        name,
      );
    }
  });

  test("the dots of ẍ sit just above the letter, in German too", async () => {
    await open(`${site.lab}#scene=damping&paused&_lang=de`);
    assert.equal(await page.evaluate(() => document.documentElement.lang), "de");
    await click("[data-drawer=notes]");
    await appears("mover");
    await page.evaluate(() => {
      lab.shadowRoot.querySelector("math").style.fontSize = "50px";
    });
    await frames(page, 2);
    const rows = (await inkedRows(await boxOf("mover"))).map(Number).join("");
    const [, gap] = /1(0+)1/.exec(rows);
    assert.ok(gap.length < 12, rows);
  });

  test("the trace has its numbers inside reveal.js", async () => {
    const slides = `<link rel="stylesheet" href="/reveal/reveal.css">
      <div class="reveal"><div class="slides"><section><spring-lab paused></spring-lab></section></div></div>
      <script src="/reveal/reveal.js"></script><script>window.shown = Reveal.initialize()</script>`;
    await open(site.publish(hostPage(script + slides)));
    await page.evaluate(() => shown.then(() => {}));
    await appears(".trace .y-tick");
    await frames(page, 3);
    for (const axis of "xy") {
      const box = await boxOf(`.trace .${axis}-tick:not([style*=hidden])`);
      assert.ok((await inkedRows(box)).filter(Boolean).length > 5, axis);
    }
  });
});
