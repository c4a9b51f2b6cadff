// A translation as a classic script: the files of dist/lang, and the one in an offline copy.
import type { Translation } from "./language.ts";

/** Tells the labs of a page that a translation has come after them. */
export const languageEvent = "springlab-language";

/** What a page has already set is kept, so that it can correct single messages. */
export function languageScript(tag: string, translation: Translation): string {
  const [name, words] = [tag, translation].map((each) =>
    JSON.stringify(each).replaceAll("<", "\\x3c"),
  );
  const all = "(globalThis.springlabLanguages??={})";
  return `${all}[${name}]={...${words},...${all}[${name}]};globalThis.dispatchEvent?.(new Event("${languageEvent}"));\n`;
}
