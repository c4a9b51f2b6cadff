import scenes from "generated:scenes";
import type { Scene } from "../api.js";
import { invalidScene } from "../engine/errors.ts";
import { nearest } from "./spelling.ts";
import { text } from "./text.ts";

export const builtInNames: readonly string[] = Object.freeze(Object.keys(scenes));

export const defaultSceneName = "double-spring";

export function builtInScene(name: string): Scene {
  const scene = Object.hasOwn(scenes, name) ? scenes[name] : undefined;
  if (scene) return scene;
  const meant = nearest(name, builtInNames);
  throw meant === undefined
    ? invalidScene(text.notSceneName, { value: name, choices: builtInNames })
    : invalidScene(text.noSuchScene, { value: name, meant });
}

/**
 * Released links to `cloth` tune an implicit method without naming it, and leapfrog would blow up
 * with their substeps. So such values are read with `l-bfgs`, and written with `leapfrog`.
 */
export function namingMethod(
  scene: unknown,
  values: ReadonlyMap<string, string>,
  method: "l-bfgs" | "leapfrog",
): ReadonlyMap<string, string> {
  const tunes = values.has("substeps") || values.has("iterations");
  return scene === "cloth" && tunes && !values.has("method")
    ? new Map([["method", method], ...values])
    : values;
}
