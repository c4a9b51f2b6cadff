// Errors as the page words them.
import { language } from "../text/language.ts";
import { formatCount, formatNumber } from "../text/numbers.ts";
import { LabError, messageOf, placeOf, quote } from "./errors.ts";
import { fieldName, lastKey } from "./field-names.ts";
import { text as errorText, explainText as text } from "./text.ts";

type LabelOf = (path: string) => string | undefined;

function shown(value: unknown): string {
  if (value === undefined) return text.missing();
  if (typeof value !== "number" || !Number.isFinite(value)) return quote(value);
  return Number.isInteger(value) && Math.abs(value) < 1e15
    ? formatCount(value)
    : formatNumber(value, 15);
}

function sentence(words: string): string {
  const capital = words.charAt(0).toLocaleUpperCase(language().tag) + words.slice(1);
  return /[\p{L}\p{N}"}]$/u.test(capital) ? text.sentence({ words: capital }) : capital;
}

/**
 * `labelOf` gives the words on screen for a control's name or a field's path, if it has any. A field
 * that has none is in someone's own file, so its path follows the plain words.
 */
export function explain(error: unknown, labelOf: LabelOf = () => undefined): string {
  if (!(error instanceof LabError)) return sentence(messageOf(error));
  const { code, path, params } = error;
  const { field, id, property, label, word, meant, line } = params;
  const onScreen = path ? labelOf(path) : undefined;
  const isOfScene = code === "invalid-scene" || (code === "too-large" && field !== undefined);
  const isInFile = (each: string) => each.includes("[") || (isOfScene && property === undefined);
  const nameOf = (each: string) =>
    labelOf(each) ??
    (isInFile(each) ? undefined : (label ?? (property && fieldName(property)))) ??
    fieldName(each);

  function subject(each: string): string {
    if (!each) return text.scene();
    const name = nameOf(each);
    if (name === undefined && isInFile(each))
      return (each.endsWith("]") ? text.entry : text.field)({ name: lastKey(each) });
    // A symbol such as k must keep its case.
    return /^\p{Ll}|^_/u.test(name ?? each) ? text.valueOf({ name: name ?? each }) : (name ?? each);
  }

  function place(): string | false {
    if (line !== undefined) return text.seeLine({ line: String(line) });
    if (!path) return false;
    if (isInFile(path) && onScreen === undefined)
      return text.seeField({ place: placeOf(path, { id }) });
    const name = path === field ? undefined : nameOf(path);
    return name !== undefined && text.check({ label: name });
  }

  const cause = (inner: unknown) => explain(inner, labelOf);
  return [
    sentence(error.worded({ field: subject, value: shown, cause })),
    word !== undefined && text.orWord({ word }),
    meant !== undefined && errorText.didYouMean({ meant }),
    place(),
  ]
    .filter(Boolean)
    .join(" ");
}
