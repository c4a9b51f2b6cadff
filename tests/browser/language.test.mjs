// Under a test language with no Latin letters, any English that is left was missed by the catalogue.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { transformSync } from "esbuild";
import { importSource } from "../../ci/bundler/bundle.mjs";
import { createSimulation, sceneNames } from "../../dist/engine.mjs";
import { drop } from "./sharing.mjs";
import { frames, pull, useBrowser } from "./support.mjs";

const rig = useBrowser("--disable-3d-apis");

const sources = readdirSync("web", { recursive: true })
  .filter((path) => /(?<!\.d|\.generated)\.ts$/.test(path))
  .map((path) => ({ path, code: readFileSync(`web/${path}`, "utf8") }));
const isWording = ({ code }) => /= section\(/.test(code);
const { englishMessages } = await importSource(
  "build/wasm/engine",
  "text/catalogue.ts",
  ...sources.filter(isWording).map(({ path }) => path),
);

const disguise = (text) =>
  text.replace(/\{\w+\}|[a-z]/gi, (part) =>
    part.length > 1 ? part : String.fromCharCode(0x3b1 + (part.charCodeAt(0) % 17)),
  );
const deepDisguise = (value) =>
  typeof value === "string"
    ? disguise(value)
    : Object.fromEntries(Object.entries(value).map(([key, each]) => [key, deepDisguise(each)]));

/** It has Dutch numbers, so one that was not formatted keeps a point. */
const init = `globalThis.springlabLanguages = { nl: ${JSON.stringify(deepDisguise(englishMessages()))} };
  window.painted = new Set();
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    painted.add(text);
    fillText.call(this, text, ...place);
  };`;

/** A scene's own words are its author's. */
async function inDisguise(name) {
  const scene = (await createSimulation(name)).toScene();
  const prose = new Set(["title", "description", "hint", "label"]);
  const own = new Set();
  const text = JSON.stringify(scene, (key, value) => {
    if (key === "equations") return undefined;
    if (["id", "group", "name", "symbol"].includes(key)) own.add(value);
    if (key === "options") for (const each of Object.keys(value)) own.add(each);
    return prose.has(key) ? disguise(value).replaceAll(".", ",") : value;
  });
  return {
    scene: JSON.parse(text),
    own: [...own].flatMap((each) => each.toLowerCase().match(/[a-z]+/g) ?? []),
  };
}

/** Units, names, and a word that is typed. */
const universal = "rad kg hz pa ms springlab auto wavefront obj json".split(" ");

async function missed(page, own) {
  await frames(page, 2);
  const texts = await page.evaluate(() => {
    const found = [...painted];
    painted.clear();
    const skipped =
      "math, code, textarea, .gallery, .library-entry, .preview, .drafts span, b[lang]";
    for (const element of lab.shadowRoot.querySelectorAll("*")) {
      if (element.closest(skipped)) continue;
      for (const node of element.childNodes) if (node.nodeType === 3) found.push(node.data);
      for (const name of ["aria-label", "aria-valuetext", "title", "alt", "placeholder"])
        found.push(element.getAttribute(name) ?? "");
    }
    return found;
  });
  const allowed = new Set([...universal, ...own]);
  return texts
    .map((text) => text.replace(/https?:\S+|\S+\.js\b|\w+\[\d+\]\S*/g, "").trim())
    .filter(
      (text) =>
        text.match(/[a-z]{3,}/gi)?.some((word) => !allowed.has(word.toLowerCase())) ||
        /\d\.(?!\d{3}(?!\d))\d|\b0\.\d/.test(text),
    );
}

const large = ["solid", "rod", "spring-network-original"];

test("every panel of the built-in scenes is in the test language", async (t) => {
  const page = await rig.lab(t, "paused", { init, locale: "nl-BE" });
  const found = new Set();
  const seen = new Set();
  let lastOwn = [];
  for (const name of sceneNames) {
    const { scene, own: words } = await inDisguise(name);
    // A chart of the scene before may be painted once more as this one loads.
    const own = [...lastOwn, ...words];
    lastOwn = words;
    const look = async () => {
      for (const text of await missed(page, own)) found.add(text);
    };
    await page.evaluate((given) => lab.load(given).then(() => lab.simulation.step(20)), scene);
    await look();
    // A scene goes through every panel if it has a part or a dimension that none before it had.
    const known = seen.size;
    if (!large.includes(name))
      for (const part of [scene.dimensions, ...Object.keys(scene)]) seen.add(part);
    if (seen.size === known) continue;
    for (const tab of await page.locator("[data-drawer]:not([data-drawer=scenes])").all()) {
      if ((await tab.getAttribute("aria-expanded")) === "false") await tab.dispatchEvent("click");
      await look();
      const segments = await page.locator(".drawer-body .segments").first().locator("button").all();
      for (const segment of segments) {
        await segment.dispatchEvent("click");
        await look();
      }
    }
  }
  assert.deepEqual([...found], []);
});

test("so are refusals, notices, selections and imports", async (t) => {
  const page = await rig.lab(t, "paused", { init, locale: "nl-BE" });
  const { scene, own } = await inDisguise("double-spring");
  const found = new Set();
  const look = async (awaited) => {
    await page.locator(awaited).first().waitFor();
    for (const text of await missed(page, own)) found.add(text);
  };
  await page.evaluate((given) => lab.load(given), scene);
  await page.locator("input[type=text][name=m1]").fill("-1");
  await page.keyboard.press("Enter");
  await look(".complaint");
  await pull(page, "block1", 30);
  await page.mouse.up();
  await page.locator(".start-tools button").click();
  await look(".notice");
  await page.locator(".scene").press("ArrowRight");
  await page.locator("[data-drawer=edit]").dispatchEvent("click");
  await pull(page, "block1", 0);
  await page.mouse.up();
  await look(".row");
  await page.locator(".scene").press("Delete");
  await look(".notice");
  await page.locator(".scene").press("Control+z");
  await page.locator("[data-drawer=edit]").click();
  await page.evaluate(() => {
    for (const [name, value] of Object.entries({ substeps: 1, timeStep: 5 }))
      lab.simulation.set(name, value);
    lab.simulation.reset();
    lab.setAttribute("values", "_speed=8");
    lab.play();
  });
  await look(".notice.error");
  await drop(page, "α.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 5 5 5\nf 1 2 3\n");
  await look(".notice.report");
  await drop(page, "α.obj", "v 0 0 0\nf 1 2 9\n");
  await look(".notice.error");
  await page.locator("[data-drawer=scenes]").click();
  await look(".drafts");
  assert.deepEqual([...found], []);
});

test("no markup has words of its own, for the states that no test reaches", () => {
  const inMarkup =
    /(?<![=-])>[^<>${}`;=()]*[A-Za-z]{3,}[^<>${}`;=()]*(<\/|\$\{)|(aria-label|title|alt)="[^"$]*[A-Za-z]{3}/g;
  const sentence = /["`][A-Z][a-z]+ [a-z]+ .*/g;
  const found = sources
    .filter((source) => /^(shell|features|widgets|page)\//.test(source.path) && !isWording(source))
    .flatMap(({ path, code }) => {
      const plain = transformSync(code, { loader: "ts", minifyWhitespace: true }).code;
      const texts = [...(plain.match(inMarkup) ?? []), ...(plain.match(sentence) ?? [])];
      return texts
        .filter((text) => text !== ">Springlab</")
        .map((text) => `${path}: ${text.slice(0, 60)}`);
    });
  assert.deepEqual(found, []);
  for (const path of readdirSync("web", { recursive: true }).filter((each) =>
    each.endsWith(".css"),
  ))
    assert.doesNotMatch(readFileSync(`web/${path}`, "utf8"), /content: "[a-z]/i, path);
});
