// Unpacks, starts and checks the wasm, once.
import { compressed, instantiate } from "generated:wasm";
import { XzReadableStream } from "xz-decompress";
import { Core } from "./core.ts";
import { LabError } from "./errors.ts";
import type { EngineExports } from "./exports.ts";
import { givesKnownAnswer } from "./known-answer.ts";
import { text } from "./text.ts";

async function compile(): Promise<WebAssembly.Module> {
  try {
    const bytes = new XzReadableStream(new Blob([compressed]).stream());
    return await WebAssembly.compile(await new Response(bytes).arrayBuffer());
  } catch (error) {
    throw new LabError("unsupported", text.noWasm, { cause: error });
  }
}

async function start(): Promise<Core> {
  const module = await compile();
  const wasm = await new Promise((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ) => {
      WebAssembly.instantiate(module, imports).then((instance) => done(instance, module), reject);
      return {};
    };
    instantiate({ instantiateWasm }).then(resolve, reject);
  });
  const core = new Core(wasm as EngineExports);
  if (!givesKnownAnswer(core)) throw new LabError("unsupported", text.wrongArithmetic);
  return core;
}

let loading: Promise<Core> | undefined;

export function loadCore(): Promise<Core> {
  loading ??= start();
  return loading;
}
