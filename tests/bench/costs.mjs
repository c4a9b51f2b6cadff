// What each addition to a large scene costs, against the same scene without it. Frames take turns,
// and the cost is the median of their ratios. PRECISION=double runs the cloth in that precision.
import { createSimulation } from "../../dist/engine.mjs";
import { median, medianRatio, table, timeInTurns } from "./parts/measure.mjs";
import { cloth, draping } from "./parts/workloads.mjs";

const precision = process.env.PRECISION ?? "single";
const dampers = { damping: 0.01 };
const wind = { velocity: [0, 1, 3], drag: 0.6 };

function clothWith(body, rest) {
  return createSimulation({ ...cloth(81, body), ...rest, solver: { precision, substeps: 80 } });
}

async function network(damping) {
  const sim = await createSimulation("spring-network");
  sim.set("size", 100);
  sim.set("damping", damping);
  return sim;
}

/** The rows of a table, each against the first. A case is a label, a scene, and its targets. */
async function compare(frames, cases) {
  const sims = [];
  for (const [, start] of cases) sims.push(await start());
  const times = await timeInTurns(
    frames,
    sims.map((sim) => () => sim.step()),
  );
  for (const sim of sims) sim.dispose();
  return cases.map(([label, , must = "", aim = ""], index) => {
    return [label, median(times[index]), medianRatio(times[index], times[0]), must, aim];
  });
}

/** The row of a spring's update in a cloth that has outgrown the caches, against a smaller one. */
async function updateCost(precision) {
  const [, [label, time, cost]] = await compare(
    15,
    [81, 256].map((size) => [
      `a spring's update at ${size}×${size} against 81×81, ${precision} precision`,
      () => createSimulation({ ...cloth(size), solver: { precision, substeps: 254 } }),
    ]),
  );
  const springs = (size) => 2 * size * (size - 1) + 2 * (size - 1) ** 2 + 2 * size * (size - 2);
  return [label, time, (cost * springs(81)) / springs(256), 1.5, 1.1];
}

const rows = [
  ...(await compare(60, [
    [`cloth 81×81, ${precision} precision, bare`, () => clothWith()],
    ["with air drag", () => clothWith({}, { airDrag: draping.airDrag }), 1.2],
    ["with springs that can break", () => clothWith({ breakStrain: 10 }), 1.3],
    ["with dampers", () => clothWith(dampers), 2.2],
    ["with a sphere and a floor", () => clothWith({}, { obstacles: draping.obstacles }), 1.6],
    ["with wind", () => clothWith({}, { wind }), 2],
    ["draped", () => clothWith({}, draping)],
    ["draped, with dampers and wind", () => clothWith(dampers, { ...draping, wind }), 4, 2.5],
  ])),
  ...(await compare(45, [
    ["`spring-network`, size 100, single precision", () => network(0)],
    ["with `damping` 1", () => network(1), 8, 3],
  ])),
  await updateCost("single"),
  await updateCost("double"),
];
console.log(table(["scene", "ms a step", "cost", "must", "aim"], rows));
