// The time that one step of each 3D body takes. Real time allows 16.7 ms.
import { createSimulation } from "../engine/support.mjs";

const steps = 120;
console.log("| scene | controls | ms a step |\n|---|---|---|");
for (const [name, values] of [
  ["cloth", {}],
  ["cloth", { setup: "draped" }],
  ["cloth", { size: 81 }],
  ["rod", {}],
  ["solid", {}],
]) {
  const sim = await createSimulation(name);
  for (const [control, value] of Object.entries(values)) sim.set(control, value);
  sim.step(30);
  const started = performance.now();
  sim.step(steps);
  const took = (performance.now() - started) / steps;
  console.log(`| ${name} | ${new URLSearchParams(values)} | ${took.toFixed(1)} |`);
  sim.dispose();
}
