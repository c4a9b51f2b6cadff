// Scenes as JSON text.
import { invalidScene, LabError } from "../engine/errors.ts";
import { findingFault, parsingJson } from "./json.ts";
import { fileText } from "./text.ts";
import { finish, type Work } from "./work.ts";

/** In bytes, of a mesh and of what a link unpacks to. */
export const largestText = 64e6;
/** A scene file lists every spring, so it has room for the largest mesh once that is saved. */
const largestFile = 400e6;

export function checkSize(name: string, size: number, limit: number): void {
  if (size > limit)
    throw new LabError("too-large", fileText.tooLarge, { file: name, megabytes: limit / 1e6 });
}

/** How much of a file is enough to tell what it is. */
const glance = 4096;

/** What else a file may be, by how it opens. */
const lookalikes: [RegExp, typeof fileText.other][] = [
  [/^\uFFFD*\0?\{\0/, fileText.utf16],
  [/^\{\\rtf/, fileText.richText],
  [/^\{\s*"(\$schema|version)"/m, fileText.textBefore],
  [/^$/, fileText.empty],
  [/^v\s+-?[\d.]+\s|^\s*MeshVersionFormatted/m, fileText.mesh],
];

/** Refuses text that was never meant as a scene, where a word about commas would only puzzle. */
function checkOpening(opening: string, file: string): void {
  if (/^\{(?!\\)[^\0]*$/.test(opening)) return;
  const wording = lookalikes.find(([pattern]) => pattern.test(opening))?.[1] ?? fileText.other;
  throw invalidScene(wording, { file });
}

function* parsingScene(text: string, file: string): Work<unknown> {
  try {
    return yield* parsingJson(text);
  } catch {
    checkOpening(text.trimStart().slice(0, glance), file);
    if (!text.trimEnd().endsWith("}")) throw invalidScene(fileText.cutShort, { file });
    throw invalidScene(fileText.badJson, { file, near: String(yield* findingFault(text)) });
  }
}

/** Text that is in a page has no `file`. */
export function parseSceneText(text: string, file = ""): unknown {
  return finish(parsingScene(text, file));
}

/** A page gives one that works in slices. */
type Runner = (work: Work<unknown>) => unknown;

export async function readSceneFile(
  file: Blob,
  name: string,
  run: Runner = finish,
): Promise<unknown> {
  // A film is turned away without being read.
  if (file.size > glance) {
    const opening = (await file.slice(0, glance).text()).trimStart();
    if (opening) checkOpening(opening, name);
  }
  checkSize(name, file.size, largestFile);
  return run(parsingScene(await file.text(), name));
}

export async function fetchScene(address: string, run: Runner = finish): Promise<unknown> {
  const response = await fetch(address).catch((cause) => {
    throw invalidScene(fileText.unreachable, { address, cause });
  });
  if (!response.ok) throw invalidScene(fileText.refused, { address, answer: response.status });
  return readSceneFile(await response.blob(), address, run);
}

/** One node, spring or control to a line, which reads and compares well. */
export function sceneText(scene: object): string {
  const fields = Object.entries(scene).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const isTable = Array.isArray(value) && typeof value[0] === "object";
    const text = isTable
      ? `[\n${value.map((row) => `    ${JSON.stringify(row)}`).join(",\n")}\n  ]`
      : JSON.stringify(value);
    return `  ${JSON.stringify(name)}: ${text}`;
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}
