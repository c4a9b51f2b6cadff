// The engine against its peers, in time and in error. Runs in Node and in a browser.
import { createSimulation } from "../../../dist/engine.mjs";
import { startJolt } from "./jolt.mjs";
import { median, medianRatio, millimetresApart, table, timeInTurns } from "./measure.mjs";
import { startPlainWorker } from "./plain-worker.mjs";
import { workloads } from "./workloads.mjs";

/** How many times shorter the substeps of the run that errors are measured from are. */
const fineness = 8;

/** The scene with every node and spring listed, as the peers need it. */
export async function listed(source, pins = []) {
  const sim = await createSimulation(source);
  const scene = sim.toScene();
  sim.dispose();
  for (const node of pins) scene.nodes[node].pinned = true;
  return scene;
}

async function race(Jolt, name) {
  const { substeps, plain, jolt, frames = 30, pins, scene: make } = workloads[name];
  const scene = await listed(make(), pins);
  const engine = (precision, count) =>
    createSimulation({ ...scene, solver: { precision, substeps: count } });
  const fine = await engine("double", fineness * substeps);
  for (let frame = 0; frame < frames; frame++) fine.step();
  const reference = fine.positions();
  fine.dispose();

  const runners = [
    ...jolt.map((count) => ["Jolt", count, startJolt(Jolt, scene, count)]),
    ...(plain ? [["JavaScript loop", plain, await startPlainWorker(scene, plain)]] : []),
    ["double", substeps, await engine("double", substeps)],
    ["single", substeps, await engine("single", substeps)],
  ];
  const times = await timeInTurns(
    frames,
    runners.map(
      ([, , runner]) =>
        () =>
          runner.step(),
    ),
  );
  const ends = await Promise.all(runners.map(([, , runner]) => runner.positions()));
  return runners.map(([label, count, runner], index) => {
    const error = millimetresApart(ends[index], reference, scene.nodes.length);
    runner.dispose();
    const time = median(times[index]);
    const update = (1e6 * time) / count / scene.springs.length;
    const title = index === 0 ? `${name}, ${scene.springs.length} springs` : "";
    const against = (peer) => medianRatio(times[peer], times[index]);
    return [
      title,
      label,
      count,
      error,
      time,
      update,
      against(0),
      plain ? against(jolt.length) : "",
    ];
  });
}

/** A table for the workloads whose names contain `filter`. */
export async function raceAll(filter = "") {
  const { default: loadJolt } = await import(
    "../../../build/peers/node_modules/jolt-physics/dist/jolt-physics.multithread.wasm-compat.js"
  );
  const Jolt = await loadJolt();
  const rows = [];
  for (const name of Object.keys(workloads).filter((name) => name.includes(filter)))
    rows.push(...(await race(Jolt, name)));
  return table(
    [
      "scene",
      "engine",
      "substeps",
      "error, mm",
      "ms a frame",
      "ns a spring update",
      "speed against Jolt",
      "against the loop",
    ],
    rows,
  );
}
