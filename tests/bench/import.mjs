// Importing and opening meshes of 10,000 and 100,000 vertices. Linear time gives a ratio of 10.
import { createSimulation, sceneFromObj } from "../../dist/engine.mjs";
import { launchChromium } from "../browser/chromium.mjs";
import { awkward, ball, sheet } from "../engine/meshes.mjs";
import { interleave, least, table } from "./parts/measure.mjs";

const counts = [10_000, 100_000];
const side = (count) => Math.round(Math.sqrt(count));
const ordinary = { sheet: (count) => sheet(side(count)), ball: (count) => ball(side(count)) };
const compared = ([small, large]) => [small, large, large / small];
const headings = (what) => [`${what}, ms: 10,000`, "100,000", "ratio"];

async function timeSetUp(scene) {
  const started = performance.now();
  const sim = await createSimulation(scene);
  const elapsed = performance.now() - started;
  sim.dispose();
  return elapsed;
}

const rows = [];
for (const [name, make] of Object.entries({ ...ordinary, ...awkward })) {
  const scenes = [];
  const imports = counts.map(make).map((text, index) => () => {
    scenes[index] = sceneFromObj(text);
  });
  const importing = await interleave(least, 3, imports);
  const setUps = scenes.map((scene) => () => timeSetUp(scene));
  rows.push([name, ...compared(importing), ...compared(await interleave(least, 2, setUps))]);
}
console.log(table(["mesh", ...headings("import"), ...headings("validate and set up")], rows));

/** In the page: to the frame after the scene is ready, and the longest task while importing. */
async function dropAndTime(text) {
  const lab = document.querySelector("spring-lab");
  await lab.ready;
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "mesh.obj"));
  const started = performance.now();
  let [ticked, longest] = [started, 0];
  const timer = setInterval(() => {
    longest = Math.max(longest, performance.now() - ticked);
    ticked = performance.now();
  });
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true });
  lab.shadowRoot.querySelector(".scene").dispatchEvent(drop);
  await lab.ready;
  clearInterval(timer);
  const ready = performance.now();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const drawn = performance.now();
  return { total: drawn - started, longest, setUp: ready - ticked, frame: drawn - ready };
}

const browser = await launchChromium();
try {
  const pageRows = [];
  for (const [name, make] of Object.entries(ordinary)) {
    const runs = [];
    for (const count of counts) {
      const page = await browser.newPage({ reducedMotion: "reduce" });
      await page.goto(new URL("../../dist/index.html", import.meta.url).href);
      runs.push(await page.evaluate(dropAndTime, make(count)));
      await page.close();
    }
    for (const [part, label] of Object.entries({
      total: "drop to first frame",
      longest: "longest pause while importing",
      setUp: "validate and set up",
      frame: "first frame",
    }))
      pageRows.push([`${name}: ${label}`, ...compared(runs.map((run) => run[part]))]);
  }
  console.log(table(["in Chromium", ...headings("time")], pageRows));
} finally {
  await browser.close();
}
