// A scene with its picture, in the page's own wasm but with no browser.
import { importSource } from "../../ci/bundler/bundle.mjs";

// SDL2 names these as it loads, and uses them only once a window opens.
Object.assign(globalThis, { document: undefined, window: undefined });

const { loadCore, Experiment, openView, describeWhereabouts } = await importSource(
  "build/wasm/page",
  "engine/load.ts",
  "page/scene-view.ts",
  "scene/experiment.ts",
  "shell/whereabouts.ts",
);

export const laptop = { width: 900, height: 480 };
export const phone = { width: 370, height: 260 };
const look = { colours: [], textSize: 15, weight: 1 };

export async function watch(scene, values = {}, size = laptop) {
  const experiment = new Experiment(await loadCore(), scene);
  for (const [name, value] of Object.entries(values)) experiment.set(name, value);
  experiment.reset();
  const { lab } = experiment;
  const view = openView(experiment.built);
  view.frame(size, look, 1);
  return {
    experiment,
    lab,
    view,
    /** As one frame of the page. `blend` is how far the picture is into the last step. */
    advance(steps, blend = 1) {
      lab.step(steps);
      view.follow();
      view.frame(size, look, blend);
    },
    /** The nodes that are drawn outside the picture. */
    hidden: () =>
      [...Array(lab.nodeCount).keys()].filter((node) => {
        const { x, y } = view.pointOf(node);
        return !(x >= 0 && x <= size.width && y >= 0 && y <= size.height);
      }),
    caption: () => describeWhereabouts(view),
    close() {
      view.close();
      experiment.dispose();
    },
  };
}
