// From a name or a scene to a lab that has not yet been changed.
import type { ControlValue, Scene } from "../api.js";
import type { Core } from "../engine/core.ts";
import { LabError } from "../engine/errors.ts";
import { isInDomain } from "../engine/properties.ts";
import { bodyParameter, resizesAlone, withBodyValues } from "./body-controls.ts";
import { type BuiltScene, build, building } from "./build.ts";
import { builtInScene } from "./built-in.ts";
import { parseWritten } from "./numbers.ts";
import { validating } from "./validate.ts";
import { part, type Work } from "./work.ts";

export class Loaded {
  constructor(
    /** Set if the scene is a built-in one. */
    readonly name: string | undefined,
    readonly scene: Scene,
    readonly built: BuiltScene,
    /** Each control's value in the scene as it was written. */
    readonly defaults: ReadonlyMap<string, ControlValue>,
  ) {}
}

function unlessRefused<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof LabError) return undefined;
    throw error;
  }
}

/** Those of the typed values that are legal parameters of bodies. */
function bodyValues(scene: Scene, typed: ReadonlyMap<string, string>): Map<string, ControlValue> {
  const specs = new Map(scene.controls?.map((spec) => [spec.name, spec]));
  return new Map(
    [...(resizesAlone(scene) ? typed : [])].flatMap(([name, text]) => {
      const spec = specs.get(name);
      const domain = spec && bodyParameter(scene, spec)?.domain;
      const value = domain && unlessRefused(() => parseWritten(name, domain, text));
      return domain && isInDomain(domain, value) ? [[name, value]] : [];
    }),
  );
}

function* buildingAtSize(
  core: Core,
  scene: Scene,
  sizes: Map<string, ControlValue>,
  traced: boolean,
) {
  try {
    return yield* building(core, withBodyValues(scene, sizes), { traced });
  } catch (error) {
    if (sizes.size === 0 || !(error instanceof LabError)) throw error;
    // The size is then refused by name when it is set, or works once other values have been.
    return yield* building(core, scene, { traced });
  }
}

/** Bodies are made at the sizes among `typed`, so that a large one need not be made twice. */
export function* loading(
  core: Core,
  source: unknown,
  traced = false,
  typed: ReadonlyMap<string, string> = new Map(),
): Work<Loaded> {
  const name = typeof source === "string" ? source : undefined;
  const scene = yield* part(
    0.3,
    validating(core, name === undefined ? source : builtInScene(name)),
  );
  const built = yield* part(0.68, buildingAtSize(core, scene, bodyValues(scene, typed), traced));
  const defaults = new Map<string, ControlValue>();
  try {
    for (const [each, { spec, read }] of built.controls) {
      yield 0.02 / built.controls.size;
      defaults.set(each, bodyParameter(scene, spec)?.value ?? read());
    }
  } finally {
    if (defaults.size < built.controls.size) built.lab.destroy();
  }
  return new Loaded(name, scene, built, defaults);
}

/** A lab that has these values from its beginning. */
export function buildWith(
  core: Core,
  source: Scene,
  values: ReadonlyMap<string, ControlValue>,
  traced: boolean,
): BuiltScene {
  const scene = withBodyValues(source, values);
  try {
    return build(core, scene, { traced, values });
  } catch (error) {
    // A wall may have been moved past a node's start, which only a running lab makes room for.
    const built = unlessRefused(() => build(core, scene, { traced }));
    const written = unlessRefused(() => {
      for (const [name, value] of values) built?.controls.get(name)?.write(value);
      built?.lab.reset();
      return built;
    });
    if (written) return written;
    built?.lab.destroy();
    throw error;
  }
}
