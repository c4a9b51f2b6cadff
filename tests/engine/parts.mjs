// Modules that the package does not export, built from source against the same wasm.
import { importSource } from "../../ci/bundler/bundle.mjs";

export const parts = await importSource("build/wasm/engine", "engine/core.ts", "scene/numbers.ts");
