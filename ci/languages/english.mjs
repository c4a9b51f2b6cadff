// All that there is to translate.
import { readdirSync, readFileSync } from "node:fs";
import { importSource } from "../bundler/bundle.mjs";

const sceneFolders = ["web/scenes", "web/features/worksheet/library"];
const prose = new Set(["title", "description", "hint", "label", "summary", "text", "feedback"]);
/** Charts call these by their names, less any number. */
const named = new Set(["nodes", "springs", "drivers", "grips", "membranes"]);

function phrasesIn(file) {
  const found = [];
  JSON.parse(readFileSync(file, "utf8"), (key, value) => {
    if (prose.has(key)) found.push(value);
    if (named.has(key) && Array.isArray(value))
      found.push(...value.map(({ id }) => /^[a-z]{3,}/i.exec(id ?? "")?.[0]));
    if (key === "choices") found.push(...value);
    if (key === "options") found.push(...Object.keys(value));
    if (key === "equations") found.push(...value.filter((tex) => tex.includes("\\text{")));
    return value;
  });
  return found.filter((each) => typeof each === "string" && /[a-z]{2}/i.test(each));
}

/** The interface's messages by key, the built-in scenes' phrases, and web/text's own functions. */
export async function readEnglish(wasm) {
  const wordings = readdirSync("web", { recursive: true })
    .filter((path) => /(?<!\.d|\.generated)\.ts$/.test(path))
    .filter((path) => /= section\(/.test(readFileSync(`web/${path}`, "utf8")))
    .sort();
  const modules = ["catalogue", "hash", "language", "language-script"].map(
    (name) => `text/${name}.ts`,
  );
  const web = await importSource(wasm, ...modules, ...wordings);
  const files = sceneFolders.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".json"))
      .map((name) => `${folder}/${name}`),
  );
  return { messages: web.englishMessages(), phrases: [...new Set(files.flatMap(phrasesIn))], web };
}

/** In the form of a language's file. */
export function asTranslation({ messages, phrases }) {
  return { ...messages, ...Object.fromEntries(phrases.map((each) => [each, each])) };
}

/** The files of web/text/languages, as [tag, translation]. */
export function readTranslations(folder = "web/text/languages") {
  return readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => {
      // TextDecoder drops the byte order mark that some editors write.
      const text = new TextDecoder().decode(readFileSync(`${folder}/${name}`));
      try {
        return [name.replace(".json", ""), JSON.parse(text)];
      } catch (error) {
        throw new Error(`${folder}/${name}: ${error.message}`);
      }
    });
}
