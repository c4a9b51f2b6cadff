// Set-ups as the browser's storage holds them.
import * as v from "valibot";
import { dataSetupFields } from "../../scene/data.ts";
import { instrumentChoices, measureSchema } from "../../scene/instrument-schema.ts";
import { listedCount, type Setup } from "../../scene/setup.ts";

/** Past so many nodes, springs and faces, writing a set-up out would hold up the page. */
const mostListed = 12_000;

export function isLarge(setup: Setup): boolean {
  return listedCount(setup) > mostListed;
}

const names = v.optional(v.array(v.string()));
const numbers = v.optional(v.array(v.number()));

export const storedSetup = v.object({
  scene: v.optional(v.unknown()),
  values: v.pipe(
    v.record(v.string(), v.string()),
    v.transform((values) => new Map(Object.entries(values))),
  ),
  pins: numbers,
  state: v.optional(v.unknown()),
  cuts: numbers,
  student: v.optional(v.string()),
  speed: v.optional(v.string()),
  trace: names,
  camera: numbers,
  surface: v.optional(v.boolean()),
  paused: v.optional(v.boolean()),
  controls: names,
  panels: names,
  instrument: v.optional(v.picklist(instrumentChoices)),
  measure: v.optional(measureSchema()),
  ...dataSetupFields,
  ticks: v.optional(v.record(v.string(), v.boolean())),
});

/** Ready for JSON. */
export function toStored(setup: Setup): object {
  return { ...setup, language: undefined, values: Object.fromEntries(setup.values) };
}

/** Undefined where the browser forbids it, as in a sandboxed frame or with storage full. */
export function ifAllowed<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function keysWith(prefix: string, storage: () => Storage): string[] {
  return (ifAllowed(() => Object.keys(storage())) ?? []).filter((key) => key.startsWith(prefix));
}

export function newId(): string {
  return Math.random().toString(36).slice(2);
}
