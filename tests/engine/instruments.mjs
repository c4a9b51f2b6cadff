// The instruments, which the package does not export, built from source against the same wasm.
import { importSource } from "../../ci/bundler/bundle.mjs";

const modules = [
  "engine/load",
  "engine/recording",
  "scene/experiment",
  "scene/state",
  "features/measure/model/comparison",
  "analysis/csv",
  "page/energy-gauge",
  "features/measure/model/mode-finder",
  "features/measure/model/replay",
  "scene/result",
  "analysis/spectrum",
  "features/measure/model/sweep",
  "features/measure/model/resonance",
  "features/measure/model/section",
  "features/measure/model/mode-history",
  "features/measure/model/chains",
  "features/measure/model/dispersion",
  "scene/quantities",
];
export const instruments = await importSource(
  "build/wasm/engine",
  ...modules.map((name) => `${name}.ts`),
);

export async function experimentOf(scene) {
  return new instruments.Experiment(await instruments.loadCore(), scene);
}

/** A whole sweep, with the scene's first driver unless the plan names another. */
export async function swept(scene, plan) {
  const experiment = await experimentOf(scene);
  const channel = plan.channel ?? instruments.findQuantity(experiment.built, plan.watch);
  const passes = { up: [], down: [] };
  for (const _ of instruments.sweep(experiment, { driver: 0, ...plan, channel }, passes));
  return passes;
}

/** The page's modes, once they have their damping ratios. */
export function findModes(experiment) {
  return new Promise((resolve, reject) => {
    const finder = new instruments.ModeFinder(() => {
      if (finder.error) reject(finder.error);
      else if (finder.result.complete) resolve(finder.result.value);
    });
    finder.request(experiment, instruments.basisOf({ scene: "any", values: new Map() }));
  });
}
