// From a design, as a link or a draft holds it, to a running experiment.
import type { Core } from "../engine/core.ts";
import { LabError } from "../engine/errors.ts";
import { paramsOf } from "./binding.ts";
import { namingMethod } from "./built-in.ts";
import { Experiment } from "./experiment.ts";
import { loading } from "./loading.ts";
import { parseWritten } from "./numbers.ts";
import type { Design } from "./setup.ts";
import { text } from "./text.ts";
import { part, type Work } from "./work.ts";

export interface Opened {
  experiment: Experiment;
  /** What was wrong with the design, short of its scene. */
  problems: unknown[];
}

/** Sets every value that it can, and returns the errors of the rest. */
export function* settingValues(
  experiment: Experiment,
  values: ReadonlyMap<string, string>,
): Work<unknown[]> {
  const failures = new Map<string, unknown>();
  for (const [name, typed] of values) {
    try {
      const { domain, spec } = experiment.control(name);
      if (!experiment.isStudents(name))
        experiment.set(name, parseWritten(name, domain, typed, paramsOf(spec)));
    } catch (error) {
      failures.set(name, error);
    }
    yield 1 / values.size;
  }
  // A value may be legal only once a later one is set, such as a stiffness and its time step.
  if (failures.size === 0 || failures.size === values.size) return [...failures.values()];
  const left = new Map([...values].filter(([name]) => failures.has(name)));
  return yield* part(0, settingValues(experiment, left));
}

function checkedIndices(
  key: "_pins" | "_cuts",
  indices: readonly number[],
  count: number,
): number[] {
  const wrong = indices.find((index) => !(Number.isInteger(index) && index >= 0 && index < count));
  if (wrong === undefined) return [...new Set(indices)];
  throw new LabError(
    "invalid-value",
    key === "_pins" ? text.noSuchPin : text.noSuchCut,
    { field: key, value: wrong },
    `${key} must be indices from 0 to ${count - 1}, but it is ${wrong}`,
  );
}

export function* opening(core: Core, design: Design): Work<Opened> {
  const { scene, pins, state, cuts, student } = design;
  const values = namingMethod(scene, design.values, "l-bfgs");
  const loaded = yield* part(state === undefined ? 0.9 : 0.5, loading(core, scene, true, values));
  const experiment = new Experiment(core, loaded);
  let opened: Opened | undefined;
  try {
    // In a large scene, each of the steps that these pauses part takes a good share of a slice.
    yield 0;
    const problems: unknown[] = [];
    const attempt = (action: () => void) => {
      try {
        action();
      } catch (error) {
        problems.push(error);
      }
    };
    if (student?.trim()) attempt(() => experiment.assign(student));
    for (const error of yield* part(0.1, settingValues(experiment, values))) problems.push(error);
    const { nodeCount, springCount } = experiment.lab;
    if (pins) attempt(() => experiment.start.flipPins(checkedIndices("_pins", pins, nodeCount)));
    try {
      if (state !== undefined) yield* part(0.4, experiment.startingFrom(state));
    } catch (error) {
      problems.push(error);
    }
    // All that is part of the start, not edits to be booked.
    experiment.reset();
    if (cuts) attempt(() => experiment.lab.cut(checkedIndices("_cuts", cuts, springCount)));
    if (cuts) experiment.start.noteCuts();
    yield 0;
    // No steps, but it fills the workspace, which would otherwise hold up the first frame.
    experiment.lab.advance(0);
    yield 0;
    opened = { experiment, problems };
    return opened;
  } finally {
    if (!opened) experiment.dispose();
  }
}
