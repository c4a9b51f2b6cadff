// The experiment of Liu, Bargteil, O'Brien and Kavan (2013): how close each solver gets to the
// answer of one step of a swinging 81×81 curtain, and how long that takes.
import { cpus } from "node:os";
import { parts, startExperiment } from "../engine/parts.mjs";
import { readJson } from "../engine/support.mjs";

const scene = readJson("web/scenes/cloth.json");
scene.bodies[0].size = 81;
scene.solver = { method: "local-global", timeStep: 1 / 30, iterations: 10, precision: "double" };
const { lab } = await startExperiment(scene);
lab.step(15);

// Node runs wasm slowly until it has seen a function a few times.
new parts.ConvergenceStudy(lab, { iterations: 20, newtonIterations: 1 }).advance(Infinity);

const study = new parts.ConvergenceStudy(lab, { iterations: 2000, newtonIterations: 100 });
let longestSlice = 0;
while (!study.done) {
  const started = performance.now();
  study.advance(0);
  longestSlice = Math.max(longestSlice, performance.now() - started);
}

const format = (value) => parts.formatNumber(value, 2);
console.log(`${cpus()[0].model}, Node ${process.versions.node}`);
console.log(`${lab.nodeCount} nodes, ${lab.springCount} springs\n`);
console.log("| solver | iterations | relative error | ms |\n|---|---|---|---|");
for (const { method, errors, milliseconds, converged } of study.curves()) {
  const last = errors.length - 1;
  for (const count of [...[1, 10, 100, 1000].filter((count) => count < last), last]) {
    const note = converged && count === last ? " (converged)" : "";
    console.log(
      `| ${method} | ${count}${note} | ${format(errors[count])} | ${format(milliseconds[count])} |`,
    );
  }
}
console.log();
for (const { method, errors, milliseconds } of study.curves()) {
  const count = errors.findIndex((error) => error <= 1e-3);
  const time = count < 0 ? `over ${format(milliseconds.at(-1))}` : format(milliseconds[count]);
  console.log(`${method} to a relative error of 1e-3: ${time} ms`);
}
console.log(`\nShared factor: ${format(study.factorMilliseconds)} ms`);
console.log(`Longest slice of the study: ${format(longestSlice)} ms`);
