// The language that is being spoken, and the Intl objects that go with it.
import { hashOf } from "./hash.ts";

/** `{name}` stands for a parameter. A plural has a form for each of its language's categories. */
export type Message = string | Partial<Record<Intl.LDMLPluralRule, string>>;

/**
 * A message goes by its key, such as "share.copy", and a scene's phrase by its English. The build
 * shortens both: it lists each section's messages in order, and hashes the phrases.
 */
export type Translation = Record<string, Message | (Message | null)[] | undefined>;

/** It changes with the section's messages, so a list from another release is never misread. */
export function sectionKey(name: string, ids: string[]): string {
  return `${name} ${hashOf(ids.join())}`;
}

declare global {
  /** By language tag. A script may add to it before or after the lab's own. */
  var springlabLanguages: Record<string, Translation | undefined> | undefined;
}

class Language {
  readonly tag: string;
  readonly #made = new Map<string, unknown>();

  constructor(tag: string) {
    this.tag = tag;
  }

  get translation(): Translation | undefined {
    return globalThis.springlabLanguages?.[this.tag];
  }

  get plurals(): Intl.PluralRules {
    return this.#cached("plurals", () => new Intl.PluralRules(this.tag));
  }

  /** Making one costs far more than using it, and some are used on every frame. */
  numbers(key: string, options: Intl.NumberFormatOptions): Intl.NumberFormat {
    return this.#cached(key, () => new Intl.NumberFormat(this.tag, options));
  }

  #cached<T>(key: string, make: () => T): T {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key) as T;
  }
}

const english = new Language("en");
const known = new Map([["en", english]]);
let current = english;

export function language(): Language {
  return current;
}

/** "de-AT" uses "de". Undefined if none of the tags will do. */
export function matchLanguage(wanted: string, tags: string[]): string | undefined {
  const parts = wanted.trim().toLowerCase().split(/[-_]/);
  return parts
    .map((_, dropped) => parts.slice(0, parts.length - dropped).join("-"))
    .flatMap((start) => tags.filter((tag) => tag.toLowerCase() === start))[0];
}

/** A language that has no translation is English. */
export function useLanguage(wanted: string): void {
  const tag = matchLanguage(wanted, Object.keys(globalThis.springlabLanguages ?? {})) ?? "en";
  current = known.get(tag) ?? new Language(tag);
  known.set(tag, current);
}

/** A scene's own words, for showing. Only those of the built-in scenes have translations. */
export function phrase<Words extends string | undefined>(words: Words): Words {
  const { translation } = current;
  if (!translation || !words) return words;
  const found = [words, hashOf(words)].map((key) => translation[key]);
  return (found.find((each) => typeof each === "string") ?? words) as Words;
}

/**
 * A part's name, for a label: in German, "floor2" is "Etage 2". English keeps the id, by which
 * scripts find a column of an exported CSV.
 */
export function spokenName(id: string | undefined): string | undefined {
  return id?.replace(/^([a-z]{3,})(\d*)$/i, (_, stem: string, number) =>
    phrase(stem) === stem ? id : `${phrase(stem)} ${number}`.trim(),
  );
}

/** For what programs read, which does not follow the page. */
export function inEnglish<T>(word: () => T): T {
  const before = current;
  current = english;
  try {
    return word();
  } finally {
    current = before;
  }
}
