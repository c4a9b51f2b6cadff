// Every built-in scene on a phone, a laptop and a projector, in each language.
//
// SCREENSHOTS=folder saves a picture of each. SCENES and LANGUAGES take lists with commas, and the
// language "long" is a made-up one, half as long again as English.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { importSource } from "../../ci/bundler/bundle.mjs";
import { sceneNames } from "../../dist/engine.mjs";
import { illegible } from "./legibility.mjs";
import { useBrowser } from "./support.mjs";

const { SCREENSHOTS: folder, SCENES, LANGUAGES } = process.env;
const languages = LANGUAGES?.split(",") ?? ["en", "de"];
const scenes = SCENES?.split(",") ?? sceneNames;

// WebGL in software is slow, and moves no text.
const rig = folder ? useBrowser() : useBrowser("--disable-3d-apis");

/** axe's rules that a layout can break, by hiding a label or making a box scroll. */
const layoutRules = ["button-name", "scrollable-region-focusable"];
/** And those that a scene's own words, colours and panels can. access.test has the rest. */
const sceneRules = [
  ...layoutRules,
  "aria-allowed-attr",
  "aria-valid-attr-value",
  "color-contrast",
  "duplicate-id-aria",
  "empty-table-header",
  "label",
  "list",
  "role-img-alt",
  "select-name",
];

const layouts = [
  { name: "phone", width: 390, height: 844, touch: true, rules: layoutRules },
  { name: "laptop", width: 1366, height: 768, rules: sceneRules },
  { name: "projector", width: 1366, height: 768, presents: true, rules: layoutRules },
  { name: "old-projector", width: 1024, height: 768, presents: true, onlyIn: "en" },
  // In ems this is the first projector over again, so some scenes will do.
  { name: "large-projector", width: 1920, height: 1080, presents: true, onlyIn: "en", every: 4 },
];

const stretch = (text) =>
  text.replace(/\{\w+\}|\p{Script=Latin}{3,}/gu, (word) =>
    word.startsWith("{") ? word : word + word.slice(-Math.round(word.length / 2)).toLowerCase(),
  );

async function longLanguage() {
  const wordings = readdirSync("web", { recursive: true }).filter(
    (path) => path.endsWith(".ts") && /= section\(/.test(readFileSync(`web/${path}`, "utf8")),
  );
  const source = await importSource("build/wasm/engine", "text/catalogue.ts", ...wordings);
  const messages = JSON.stringify(source.englishMessages(), (_, value) =>
    typeof value === "string" ? stretch(value) : value,
  );
  return `globalThis.springlabLanguages = { fi: ${messages} };`;
}

const longScene = (name) =>
  JSON.parse(readFileSync(`web/scenes/${name}.json`, "utf8"), (key, value) =>
    ["title", "hint", "label"].includes(key) ? stretch(value) : value,
  );

/** In the page: what is out of the picture, or on a projector too small or out of view. */
function outOfView({ presents, dimensions }) {
  const root = lab.shadowRoot;
  const problems = [];
  const picture = root.querySelector(".scene").getBoundingClientRect();
  const nodeCount = lab.simulation.positions().length / dimensions;
  const stride = Math.ceil(nodeCount / 40);
  for (let node = nodeCount - 1; node >= 0; node -= stride) {
    const { x, y } = lab.nodePoint(node);
    if (!(x >= picture.left && x <= picture.right && y >= picture.top && y <= picture.bottom))
      problems.push(`node ${node} is out of the picture`);
  }
  if (root.querySelector(".whereabouts, .notice.error")) problems.push("it has a complaint");
  if (root.querySelectorAll(".controls .control").length > 6) problems.push("too many controls");
  if (!presents)
    return root.querySelector(".hint, .tool-help")?.checkVisibility()
      ? problems
      : [...problems, "no hint"];

  if (picture.width < 0.35 * innerWidth || picture.height < 0.48 * innerHeight)
    problems.push(`the picture is only ${Math.round(picture.width)}×${Math.round(picture.height)}`);
  const wanted = ".title, .transport, .energy, .controls .control, .controls > .tab, .plot";
  const inPanel =
    ".chart, .instrument > .segments, .fields .solid, .modes li:first-child, .hessian";
  for (const part of root.querySelectorAll(`${wanted}, ${inPanel}`)) {
    if (part.matches(".plot") && root.querySelector(".drawer")) continue;
    const { top, bottom, width } = part.getBoundingClientRect();
    const holder = part.parentElement.closest(".drawer-body, .controls, .body, .lab");
    const edge = holder.getBoundingClientRect();
    if (width === 0 || top < edge.top - 1 || bottom > Math.min(edge.bottom, innerHeight) + 1)
      problems.push(`.${part.classList[0]} is ${Math.round(bottom - edge.bottom)} px out of view`);
  }
  return problems;
}

/** Pixels are most of the cost, and no check reads them. */
function paintNothing() {
  for (const name of ["stroke", "fill", "fillRect", "fillText", "drawImage"])
    CanvasRenderingContext2D.prototype[name] = () => {};
}

/** A few steps bring out the energy's rows, a chart and "Start from here". */
async function show(source) {
  await lab.load(source);
  lab.simulation.step(3);
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  while (lab.shadowRoot.querySelector(".instrument .waiting")) await frame();
  await frame();
  await frame();
}

async function violations(given) {
  const runOnly = { type: "rule", values: given };
  const found = await axe.run(lab, { runOnly, resultTypes: ["violations"] });
  return found.violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`);
}

for (const language of languages) {
  for (const {
    name,
    width,
    height,
    touch,
    presents,
    rules,
    onlyIn = language,
    every = 1,
  } of layouts) {
    if (onlyIn !== language && !LANGUAGES) continue;
    test(`every scene is legible and in view: ${name}, ${language}`, async (t) => {
      const isLong = language === "long";
      const page = await rig.lab(t, `_lang=${isLong ? "fi" : language}`, {
        viewport: { width, height },
        hasTouch: touch,
        reducedMotion: "reduce",
        init: isLong ? await longLanguage() : undefined,
      });
      if (!folder) await page.evaluate(paintNothing);
      if (rules) await page.evaluate(axe.source);
      if (presents) await page.locator(".tab:has(.icon-present)").click();
      const found = [];
      for (const scene of scenes.filter((_, index) => folder || index % every === 0)) {
        const { dimensions } = JSON.parse(readFileSync(`web/scenes/${scene}.json`, "utf8"));
        await page.evaluate(show, isLong ? longScene(scene) : scene);
        const problems = [
          ...(await page.evaluate(illegible)),
          ...(await page.evaluate(outOfView, { presents, dimensions })),
          ...(rules ? await page.evaluate(violations, rules) : []),
        ];
        found.push(...problems.map((problem) => `${scene}: ${problem}`));
        if (folder) await page.screenshot({ path: `${folder}/${language}-${name}-${scene}.png` });
      }
      assert.ok(found.length === 0, found.join("\n"));
    });
  }
}
