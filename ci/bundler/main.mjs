// Usage: node ci/bundler/main.mjs WASM_FOLDER
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "./bundle.mjs";
import { notices } from "./notices.mjs";
import { jsonSchema } from "./schema.mjs";

const engineWasm = join(process.argv[2], "engine");
mkdirSync("dist", { recursive: true });

const engine = await bundle(engineWasm, { entryPoints: ["web/engine-entry.ts"] });
writeFileSync("dist/engine.mjs", notices(engine.packages, `${engineWasm}.notices`) + engine.code);
copyFileSync("web/api.d.ts", "dist/engine.d.mts");
writeFileSync(
  "dist/scene.schema.json",
  `${JSON.stringify(await jsonSchema(engineWasm), null, 2)}\n`,
);
