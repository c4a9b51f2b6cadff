// The public face of tables and fits: checked arguments, and plain results.
import type * as api from "../api.js";
import { LabError } from "../engine/errors.ts";
import { loadCore } from "../engine/load.ts";
import { Experiment } from "../scene/experiment.ts";
import { finish } from "../scene/work.ts";
import { inEnglish } from "../text/language.ts";
import { fitting, type Request } from "./fit.ts";
import { readingTable } from "./table.ts";
import { fitText as text } from "./text.ts";

export const readTable: typeof api.readTable = (source) => ({
  columns: finish(readingTable(source)).columns,
});

/** Its square is still a number. */
const largest = 1e100;

function checkedNumbers(field: string, value: unknown): Float64Array {
  if (!Array.isArray(value) && !(ArrayBuffer.isView(value) && "length" in value))
    throw new LabError("invalid-value", text.notNumbers, { field, value });
  const list = value as number[];
  const wrong = list.findIndex((each) => typeof each !== "number" || !(Math.abs(each) < largest));
  if (wrong < 0) return Float64Array.from(list);
  const params = { field: `${field}[${wrong}]`, value: list[wrong] };
  throw new LabError("invalid-value", text.notFinite, params);
}

function checkedRequest(options: api.FitOptions): Request {
  if (typeof options !== "object" || !options) throw new LabError("invalid-value", text.notOptions);
  const { quantity, controls, start = true, offset = true } = options;
  const times = checkedNumbers("times", options.times);
  const values = checkedNumbers("values", options.values);
  if (times.length !== values.length)
    throw new LabError("invalid-value", text.unequal, {
      times: times.length,
      values: values.length,
    });
  const back = times.findIndex((time, i) => time < (times[i - 1] ?? time));
  if (back >= 0) throw new LabError("invalid-value", text.backwards, { field: `times[${back}]` });
  if (!Array.isArray(controls))
    throw new LabError("invalid-value", text.notNames, { field: "controls", value: controls });
  for (const [field, value] of Object.entries({ start, offset }))
    if (typeof value !== "boolean")
      throw new LabError("invalid-value", text.notFlag, { field, value });
  return { times, values, quantity, controls: [...controls], start, offset };
}

export const fit: typeof api.fit = async (scene, options) => {
  const request = checkedRequest(options);
  const experiment = new Experiment(await loadCore(), scene);
  try {
    const { controls, rms, curve, warnings } = finish(fitting(experiment, request));
    return {
      values: Object.fromEntries(controls.map(({ name, value }) => [name, value])),
      errors: Object.fromEntries(controls.map(({ name, error }) => [name, error])),
      rms,
      curve: Array.from(curve),
      warnings: warnings.map(({ code, words }) => ({
        code,
        message: inEnglish(() => words(({ name }) => name)),
      })),
    };
  } finally {
    experiment.dispose();
  }
};
