// What one iteration of each quasi-Newton solver costs on the raced cloth, in substeps of the
// JavaScript loop. It is the time of a step with many iterations, less that of a step with few.
import { createSimulation } from "../../dist/engine.mjs";
import { interleave, least, table } from "./parts/measure.mjs";
import { startPlainWorker } from "./parts/plain-worker.mjs";
import { listed } from "./parts/race.mjs";
import { workloads } from "./parts/workloads.mjs";

const [few, many] = [5, 25];
const { scene: make, plain } = workloads["cloth 81×81"];
const scene = await listed(make());
const settings = ["local-global", "l-bfgs"].flatMap((method) =>
  ["double", "single"].map((precision) => ({ method, precision })),
);
const runners = [await startPlainWorker(scene, plain)];
for (const setting of settings) {
  for (const iterations of [few, many])
    runners.push(await createSimulation({ ...scene, solver: { ...setting, iterations } }));
}
const [loop, ...times] = await interleave(
  least,
  60,
  runners.map((runner) => () => runner.step()),
);
for (const runner of runners) runner.dispose();
const rows = settings.map(({ method, precision }, index) => {
  const each = (times[2 * index + 1] - times[2 * index]) / (many - few);
  return [method, precision, each, each / (loop / plain)];
});
console.log(table(["solver", "precision", "ms an iteration", "in substeps of the loop"], rows));
