// One step of each large built-in scene, as it ships and with other solver settings. Real time
// allows 16.7 ms. The distance is the RMS over nodes, after the run, from the first row of a scene.
import { createSimulation } from "../engine/support.mjs";
import { interleave, median, millimetresApart, table } from "./parts/measure.mjs";

const solvers = [{ precision: "double" }, { precision: "single" }, { method: "l-bfgs" }];

const rows = [];
for (const [name, values, settings, steps] of [
  ["cloth", {}, solvers, 60],
  ["cloth", { setup: "draped" }, solvers, 60],
  ["cloth", { size: 81 }, solvers, 30],
  ["spring-network", { size: 100 }, solvers, 45],
]) {
  const sims = [];
  for (const setting of settings) {
    const sim = await createSimulation(name);
    for (const entry of Object.entries({ ...values, ...setting })) sim.set(...entry);
    sims.push(sim);
  }
  const times = await interleave(
    median,
    steps,
    sims.map((sim) => () => sim.step()),
  );
  const first = sims[0].positions();
  const nodes = sims[0].toScene().nodes.length;
  for (const [index, sim] of sims.entries()) {
    const scene = index === 0 ? `${name} ${new URLSearchParams(values)}` : "";
    const distance = millimetresApart(sim.positions(), first, nodes);
    rows.push([
      scene,
      sim.get("method"),
      sim.get("precision"),
      times[index],
      distance,
      sim.energy().error,
    ]);
    sim.dispose();
  }
}
console.log(
  table(["scene", "method", "precision", "ms a step", "distance, mm", "energy error, J"], rows),
);
