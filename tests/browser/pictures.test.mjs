// Saved pictures and clips.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { PNG } from "pngjs";
import { openShare, save } from "./sharing.mjs";
import {
  assertNear,
  button,
  colours,
  findColour,
  frames,
  openPanel,
  oscillator,
  useBrowser,
} from "./support.mjs";

const rig = useBrowser();

/** Notes the words on each canvas, and where they are, as it is turned into a PNG. */
function noteWords() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  const { toDataURL } = HTMLCanvasElement.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (words, x, y) {
    const at = (across) => this.getTransform().transformPoint({ x: across, y }).toJSON();
    this.canvas.words ??= [];
    this.canvas.words.push({ words, from: at(x), to: at(x + this.measureText(words).width) });
    fillText.call(this, words, x, y);
  };
  HTMLCanvasElement.prototype.toDataURL = function () {
    window.written = this.words;
    return toDataURL.call(this);
  };
}

const menu = (page, name) => page.getByRole("combobox", { name });

async function picture(page) {
  const bytes = readFileSync(await save(page, "Save picture"));
  const png = PNG.sync.read(bytes);
  const pieces = await page.evaluate(() => written);
  for (const { words, from, to } of pieces)
    for (const { x, y } of [from, to])
      assert.ok(x >= 0 && x <= png.width && y >= 0 && y <= png.height, `"${words}" is cut off`);
  return { ...png, bytes, pieces, words: pieces.map(({ words }) => words).join("") };
}

async function load(page, scene, steps) {
  await page.evaluate(
    async (given) => {
      await lab.load(given.scene);
      lab.pause();
      lab.simulation.step(given.steps);
    },
    { scene, steps },
  );
}

test("a picture is light, has its size, key and values, and is the same from a dark phone", async (t) => {
  const phone = {
    viewport: { width: 390, height: 844 },
    deviceScaleFactor: 3,
    colorScheme: "dark",
  };
  const taken = [];
  for (const device of [{}, phone]) {
    const page = await rig.lab(t, "m2=4&paused", { init: noteWords, ...device });
    await page.evaluate(() => lab.simulation.step(300));
    await openShare(page, "Picture");
    const withTrace = await picture(page);
    await menu(page, "Graph").selectOption("Chart");
    taken.push({ page, withTrace, withChart: await picture(page) });
  }
  const [{ page, withTrace, withChart }, onPhone] = taken;
  assert.deepEqual([withTrace.width, withTrace.height], [1920, 1080]);
  assert.deepEqual([...withTrace.data.subarray(0, 4)], [255, 255, 255, 255]);
  for (const part of ["Double spring", "t = 5.00 s", "m2 = 4 kg", "x1 (m)", "% stretched"])
    assert.ok(withTrace.words.includes(part), `${part} in ${withTrace.words}`);
  const [block, trace] = [colours.mass1, colours.trace].map((colour) =>
    findColour(withTrace.bytes, colour, 0),
  );
  assert.ok(block.count > 5000 && trace.count > 100, "the theme's own colours");
  assert.match(withChart.words, /time \(s\)position \(m\).*block1 positionblock2 position/);
  assert.ok(withTrace.data.equals(onPhone.withTrace.data));
  assert.ok(withChart.data.equals(onPhone.withChart.data));

  await page.evaluate(axe.source);
  assert.deepEqual((await page.evaluate(() => axe.run())).violations, []);
  await menu(page, "Size").selectOption("column");
  for (const name of ["Scene", "Title", "Values", "Dark"])
    await page.getByRole("checkbox", { name, exact: true }).click();
  const bare = await picture(page);
  assert.deepEqual(
    [bare.width, bare.height, ...bare.data.subarray(0, 3)],
    [1200, 1500, 24, 30, 51],
  );
  assert.doesNotMatch(bare.words, /Double spring|kg|stretched/);
});

test("a sweep's picture has its curve where the axes say, and says when it is old", async (t) => {
  const page = await rig.lab(t, "scene=resonance&paused", { init: noteWords });
  await button(page, "Run the sweep").click();
  await page.locator(".sweep-result").waitFor();
  await openShare(page, "Picture");
  await page.getByRole("checkbox", { name: "Scene", exact: true }).click();
  const { bytes, pieces, words } = await picture(page);
  assert.match(words, /ω \(rad\/s\)amplitude \(m\).*phase lag.*Peak 1\.256 m at 1\.98 rad\/s/);

  // F / (b √(k/m − b²/4m²)), from the topmost dot and the upper chart's numbers.
  const ticks = pieces.slice(
    0,
    pieces.findIndex(({ words }) => words.includes("rad/s")),
  );
  const heightOf = (number) => ticks.findLast(({ words }) => words === number).from.y;
  const [baseline, dotRadius] = [2 * 0.35 * 0.88 * 16, 5];
  const peak = findColour(bytes, colours.trace).top + dotRadius + baseline;
  assertNear(
    [(heightOf("0") - peak) / (heightOf("0") - heightOf("1"))],
    [1 / (0.4 * Math.sqrt(3.96))],
    0.01,
  );

  await page.evaluate(() => lab.simulation.set("m", 2));
  assert.match((await picture(page)).words, /\[Old\] Measured before a change of Mass/);
  await openPanel(page, "Measure");
  await page.locator(".chart canvas").nth(1).waitFor();
});

test("every instrument makes a picture, and none tells a hidden value", async (t) => {
  const page = await rig.lab(t, "paused", { init: noteWords });
  const graphs = () => menu(page, "Graph").locator("option").allTextContents();
  const expected = {
    "chain-modes": {
      Profile: /position at rest \(m\)/,
      Phase: /velocity \(m\/s\)/,
      Spectrum: /frequency \(Hz\).*Modes/,
      // sin(π/22) / π, for ten masses of 1 kg on springs of 1 N/m.
      Modes: /Mode 1: 0\.0453 Hz/,
      "Mode energies": /energy \(J\).*mode \d/,
      Dispersion: /wave number \(rad\/m\)/,
      Compare: /Explicit Euler.*Exact/,
    },
    duffing: { "Poincaré section": /Grey dots/ },
    "spring-3d": { Maths: /Hessian \(N\/m\).*Eigenvalues/ },
  };
  await openShare(page, "Picture");
  for (const [scene, instruments] of Object.entries(expected)) {
    await load(page, scene, 200);
    await openShare(page, "Picture");
    for (const [name, pattern] of Object.entries(instruments)) {
      await menu(page, "Graph").selectOption(name);
      await page.waitForFunction((source) => {
        const words = lab.shadowRoot.querySelector(".figure-preview").words?.splice(0) ?? [];
        return new RegExp(source).test(words.map((each) => each.words).join(""));
      }, pattern.source);
    }
  }

  const controls = [
    { name: "k", label: "Stiffness", symbol: "k", property: "stiffness", target: 0, hidden: true },
  ];
  const title = `${"A very long title ".repeat(9)}<b>`;
  await load(page, { ...oscillator({ stiffness: 7.319 }), controls, title }, 200);
  await openShare(page, "Picture");
  assert.ok(!(await graphs()).some((name) => /Mode|Maths/.test(name)));
  await menu(page, "Graph").selectOption("Spectrum");
  await frames(page);
  const { words } = await picture(page);
  assert.match(words, /title <b>.*Stiffness k = \?/);
  assert.doesNotMatch(words, /7\.3|Modes/);
});

test("a clip plays in the browser, and shows the motion", async (t) => {
  const page = await rig.lab(t, "scene=single-spring&paused", { colorScheme: "dark" });
  await openShare(page, "Picture");
  await button(page, "Record clip").click();
  await page.waitForFunction(() => lab.simulation.time > 1);
  const path = await save(page, "Stop and save");
  await button(page, "Record clip").waitFor();
  await page.evaluate(() => lab.pause());
  assert.match(path, /\.(mp4|webm)$/);
  const clip = await page.evaluate(
    async (base64) => {
      const video = document.createElement("video");
      const event = (name) => new Promise((resolve) => (video[`on${name}`] = resolve));
      video.src = URL.createObjectURL(await (await fetch(`data:;base64,${base64}`)).blob());
      await event("loadeddata");
      const { videoWidth: width, videoHeight: height, duration } = video;
      const stills = [];
      for (const part of [0.01, 0.7]) {
        video.currentTime = part * duration;
        await event("seeked");
        const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 225 });
        canvas.getContext("2d").drawImage(video, 0, 0, 400, 225);
        stills.push(canvas.toDataURL().split(",")[1]);
      }
      return { width, height, duration, stills };
    },
    readFileSync(path, "base64"),
  );
  assert.deepEqual([clip.width, clip.height], [1280, 720]);
  assert.ok(clip.duration > 0.5 && clip.duration < 11, `${clip.duration} s`);
  const stills = clip.stills.map((still) => Buffer.from(still, "base64"));
  const [first, later] = stills.map((still) => findColour(still, colours.mass1, 25));
  assert.ok(first.count > 300 && later.count > 300 && first.left !== later.left);
  assert.ok(findColour(stills[0], [255, 255, 255]).count > 40_000, "it is light");
});
