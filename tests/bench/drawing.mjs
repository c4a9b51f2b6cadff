// What the raced cloth costs besides stepping: preparing a frame for drawing, and memory.
import { importSource } from "../../ci/bundler/bundle.mjs";
import { interleave, least, table } from "./parts/measure.mjs";
import { workloads } from "./parts/workloads.mjs";

const { loadCore, Experiment, View, inks } = await importSource(
  "build/wasm/page",
  "engine/load.ts",
  "engine/view.ts",
  "scene/experiment.ts",
);
// The page's module names these as it loads, but only a GL window would use them.
Object.assign(globalThis, { document: {}, window: {} });
const core = await loadCore();
const look = { colours: inks.map((_, ink) => 0xff204060 + ink), textSize: 14, weight: 1 };
const { scene, substeps } = workloads["cloth 81×81"];

const rows = [];
for (const precision of ["double", "single"]) {
  const before = core.wasm._sl_bytes_in_use();
  const experiment = new Experiment(core, { ...scene(), solver: { precision, substeps } });
  const { lab } = experiment;
  const bytes = (core.wasm._sl_bytes_in_use() - before) / lab.springCount;
  const views = [true, false].map((surface) => {
    const view = new View(lab);
    view.setLayers(true, surface, false);
    return view;
  });
  const prepare = (view) => () => {
    view.frame({ width: 1280, height: 720 }, look, 0.5);
    view.drawScene();
  };
  const [step, ...drawn] = await interleave(least, 60, [() => lab.step(1), ...views.map(prepare)]);
  for (const view of views) view.close();
  experiment.dispose();
  rows.push([precision, bytes, step, ...drawn.flatMap((time) => [time, (100 * time) / step])]);
}
console.log(
  table(
    [
      "precision",
      "bytes a spring",
      "ms a step",
      "surface, ms",
      "% of a step",
      "springs, ms",
      "% of a step",
    ],
    rows,
  ),
);
