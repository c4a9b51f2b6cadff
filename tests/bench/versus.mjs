// Usage: node tests/bench/versus.mjs OTHER_DIST [ROUNDS]
// Steps every built-in scene in this build and another, in turns. A ratio over 1 means that this
// one is slower. It uses processor time, so other work on the machine matters less.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import * as own from "../../dist/engine.mjs";
import { median, now, table } from "./parts/measure.mjs";

const [folder, rounds = 15] = process.argv.slice(2);
if (!folder) throw new Error("Name the dist/ folder of the other build.");
const other = await import(pathToFileURL(resolve(folder, "engine.mjs")).href);

/** In milliseconds. */
function timeSteps(sim, steps) {
  const started = now();
  sim.step(steps);
  return now() - started;
}

const rows = [];
for (const name of own.sceneNames.filter((name) => other.sceneNames.includes(name))) {
  const sims = [await own.createSimulation(name), await other.createSimulation(name)];
  // This also gives the wasm time to be optimised.
  let steps = 1;
  while (Math.min(...sims.map((sim) => timeSteps(sim, steps))) < 10) steps *= 2;
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const pair = [];
    for (const side of round % 2 ? [0, 1] : [1, 0]) pair[side] = timeSteps(sims[side], steps);
    times.push(pair);
  }
  const [first, second] = sims.map((sim) => Buffer.from(sim.positions().buffer));
  rows.push([
    name,
    median(times.map(([time]) => time)) / steps,
    median(times.map(([time, otherTime]) => time / otherTime)),
    first.equals(second) ? "same" : "different",
  ]);
  for (const sim of sims) sim.dispose();
}
console.log(table(["scene", "ms a step", "ratio", "bits"], rows));
console.log(`Median ratio: ${median(rows.map((row) => row[2])).toFixed(3)}`);
