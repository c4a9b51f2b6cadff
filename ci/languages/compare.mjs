// A translation against the English.
import { asTranslation } from "./english.mjs";

const formsOf = (message) => (typeof message === "string" ? [message] : Object.values(message));

/** What must come through unchanged: a message's parameters, or the signs around a phrase's formulas. */
function fixedParts(text, isMessage) {
  const found = isMessage ? [...new Set(text.match(/\{\w+\}/g))] : (text.match(/\$/g) ?? []);
  return found.sort().join(" ");
}

function faultOf(given, english, isMessage) {
  if (english === undefined) return "is no longer used, or its English has changed";
  const forms = formsOf(given ?? "");
  if (!forms.every((form) => typeof form === "string" && form.trim())) return "has no text";
  if (typeof given !== "string" && !given.other) return 'needs the plural form "other"';
  const wanted = fixedParts(english.other ?? english, isMessage);
  if (fixedParts(given.other ?? given, isMessage) !== wanted)
    return `must have ${wanted || "no parameters"}`;
  const known = formsOf(english).join();
  const unknown =
    isMessage &&
    forms
      .join()
      .match(/\{\w+\}/g)
      ?.find((name) => !known.includes(name));
  if (unknown) return `has the unknown parameter ${unknown}`;
}

/** `missing` has the English of what is left out, in the form of a language's file. */
export function compare(translation, english) {
  const all = asTranslation(english);
  const missing = Object.entries(all).filter(([key]) => !Object.hasOwn(translation, key));
  const faults = Object.entries(translation).flatMap(([key, given]) => {
    const fault = faultOf(given, all[key], Object.hasOwn(english.messages, key));
    return fault ? `${JSON.stringify(key)} ${fault}` : [];
  });
  return { missing: Object.fromEntries(missing), faults };
}
