import { toJsonSchema } from "@valibot/to-json-schema";
import { importSource } from "./bundle.mjs";

/** One alternative for each number of dimensions, since that fixes the length of every vector. */
export async function jsonSchema(wasm) {
  const { loadCore, sceneSchema } = await importSource(wasm, "engine/load.ts", "scene/schema.ts");
  const core = await loadCore();
  const alternatives = [1, 2, 3].map((dimensions) => toJsonSchema(sceneSchema(core, dimensions)));
  return {
    $schema: alternatives[0].$schema,
    title: "Springlab scene, version 1",
    type: "object",
    anyOf: alternatives.map(({ $schema: _, ...alternative }) => alternative),
  };
}
