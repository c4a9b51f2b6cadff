// Runs the plain loop in a worker, in Node or a browser, while the caller waits. V8 compiles it
// about 1.7 times faster in an isolate that has one such loop, and no wasm memory that has grown.
import { now } from "./measure.mjs";
import { startPlainLoop } from "./plain.mjs";

const threads = globalThis.process && (await import("node:worker_threads"));
const port = threads ? threads.parentPort : globalThis.WorkerGlobalScope && globalThis;

if (port) {
  let loop;
  port.onmessage = ({ data: [call, ...args] }) => {
    const started = now();
    if (call === "start") loop = startPlainLoop(...args);
    if (call === "step") loop.step();
    port.postMessage(call === "positions" ? loop.positions() : now() - started);
  };
  port.postMessage("ready");
}

/** Its `step` resolves to the milliseconds that the step took. */
export async function startPlainWorker(scene, substeps) {
  const worker = new (threads?.Worker ?? Worker)(new URL(import.meta.url), { type: "module" });
  const answer = () =>
    new Promise((resolve) => {
      if (threads) worker.once("message", resolve);
      else worker.onmessage = ({ data }) => resolve(data);
    });
  const ask = (...message) => {
    worker.postMessage(message);
    return answer();
  };
  await answer();
  await ask("start", scene, substeps);
  return {
    step: () => ask("step"),
    positions: () => ask("positions"),
    dispose: () => worker.terminate(),
  };
}
