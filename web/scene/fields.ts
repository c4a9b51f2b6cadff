// The pieces that the scene schema is made of. Each message finishes a sentence about a field.
import * as v from "valibot";
import { quote } from "../engine/errors.ts";
import { type Domain, describeDomain, listChoices } from "../engine/properties.ts";

export function accepts(words: string) {
  return (issue: v.BaseIssue<unknown>) => `must be ${words}, but it is ${quote(issue.input)}`;
}

export function real(domain: Domain) {
  const message = accepts(describeDomain(domain));
  return v.pipe(
    v.number(message),
    v.minValue(domain.min, message),
    v.maxValue(domain.max, message),
  );
}

export function whole(min: number, max: number, words = `a whole number from ${min} to ${max}`) {
  const message = accepts(words);
  return v.pipe(
    v.number(message),
    v.integer(message),
    v.minValue(min, message),
    v.maxValue(max, message),
  );
}

export function text(longest: number) {
  const message = accepts(`text of at most ${longest} characters`);
  return v.pipe(v.string(message), v.maxLength(longest, message));
}

export const flag = v.boolean(accepts("true or false"));

export function choice<const T extends readonly (string | number)[]>(options: T) {
  return v.picklist(options, accepts(listChoices(options)));
}

export function list<T extends v.GenericSchema>(item: T, longest: number) {
  const message = accepts(`a list of at most ${longest}`);
  return v.pipe(v.array(item, message), v.maxLength(longest, message));
}

export function tuple<T extends v.GenericSchema>(item: T, length: number, why: string) {
  const message = accepts(`a list of ${length} (${why})`);
  return v.pipe(v.array(item, message), v.length(length, message));
}

export function vectorOf(domain: Domain, dimensions: number) {
  return tuple(real(domain), dimensions, "one number for each of the scene's dimensions");
}

/** An object with these fields and no others. */
export function record<T extends v.ObjectEntries>(entries: T) {
  return v.strictObject(entries, (issue) => {
    const parent = issue.path?.[0];
    if (!parent || Array.isArray(parent.input))
      return `must be an object, but it is ${quote(parent ? parent.input : issue.input)}`;
    // A misspelt field also leaves one missing, and the misspelling is the better clue.
    const unknown = Object.keys(parent.input as object).find((key) => !Object.hasOwn(entries, key));
    return unknown === undefined
      ? `needs the field ${quote(parent.key)}`
      : `has an unknown field ${quote(unknown)}; its fields are ${Object.keys(entries).join(", ")}`;
  });
}

export const identifier = v.pipe(text(100), v.minLength(1, accepts("some text")));

export const reference = v.union(
  [identifier, whole(0, Number.MAX_SAFE_INTEGER, "an id or an index from 0")],
  accepts("an id or an index"),
);

export function selection(longest: number) {
  return v.union(
    [reference, list(reference, longest)],
    accepts("an id, an index, a group, or a list of them"),
  );
}

export const optional = v.optional;
