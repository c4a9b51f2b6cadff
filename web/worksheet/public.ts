// What engine.mjs offers of worksheets.
import type * as api from "../api.js";
import { invalidScene, LabError } from "../engine/errors.ts";
import { loadCore } from "../engine/load.ts";
import { Experiment } from "../scene/experiment.ts";
import { ownValues, studentKey } from "../scene/worksheet/student.ts";
import { keyFor } from "./key.ts";
import { marksFor } from "./marks.ts";
import { text } from "./text.ts";

export const valuesFor: typeof api.valuesFor = async (scene, student) => {
  const experiment = new Experiment(await loadCore(), scene);
  const { worksheet } = experiment.built.outline;
  experiment.dispose();
  if (!worksheet) throw invalidScene(text.noWorksheet);
  return Object.fromEntries(ownValues(worksheet, student));
};

export const mark: typeof api.mark = async (scene, student, answers) => {
  studentKey(student);
  if (typeof answers !== "object" || answers === null || Array.isArray(answers))
    throw new LabError("invalid-value", text.notAnswers, { field: "answers", value: answers });
  const given = new Map(Object.entries(answers));
  return marksFor(keyFor(await loadCore(), scene, student), (id) => given.get(id));
};
