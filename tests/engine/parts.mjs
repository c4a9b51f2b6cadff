// Modules that the package does not export, built from source against the same wasm.
import { importSource } from "../../ci/bundler/bundle.mjs";

export const parts = await importSource(
  "build/wasm/engine",
  "engine/load.ts",
  "engine/maths.ts",
  "engine/study.ts",
  "page/clock.ts",
  "scene/diagnosis.ts",
  "scene/experiment.ts",
  "scene/numbers.ts",
  "text/numbers.ts",
  "scene/state.ts",
);

export async function startExperiment(scene) {
  return new parts.Experiment(await parts.loadCore(), scene);
}
