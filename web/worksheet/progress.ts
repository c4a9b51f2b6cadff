// How far one student has come. A browser, a learning system and an answer file all keep this.
import * as v from "valibot";

export const longestWords = 2000;

export const answerSchema = v.object({
  id: v.string(),
  /** As it was typed, or the index of a choice. */
  given: v.union([v.pipe(v.string(), v.maxLength(longestWords)), v.number()]),
  attempts: v.pipe(v.number(), v.integer(), v.minValue(0)),
});

const progressSchema = v.object({
  step: v.pipe(v.number(), v.integer(), v.minValue(0)),
  answers: v.array(answerSchema),
  /** What was typed or chosen and has not been checked, by question. It earns no marks. */
  unchecked: v.optional(v.array(v.tuple([v.string(), answerSchema.entries.given]))),
  /** For the answer file. */
  name: v.optional(v.string()),
  /** While a learning system has yet to take it: the count of the last save that it has. */
  follows: v.optional(v.number()),
  handedIn: v.optional(v.boolean()),
});

export type Answer = v.InferOutput<typeof answerSchema>;
export type Progress = v.InferOutput<typeof progressSchema>;

export const noProgress: Progress = { step: 0, answers: [] };

export function answerTo({ answers }: Pick<Progress, "answers">, id: string): Answer | undefined {
  return answers.find((answer) => answer.id === id);
}

export function withAnswer(progress: Progress, answer: Answer): Progress {
  const others = progress.answers.filter(({ id }) => id !== answer.id);
  return { ...progress, answers: [...others, answer] };
}

/** Undefined for anything else. */
export function parseProgress(json: string | null | undefined): Progress | undefined {
  try {
    return v.parse(progressSchema, JSON.parse(json ?? ""));
  } catch {
    return undefined;
  }
}
