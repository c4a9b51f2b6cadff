// Scenes as JSON text.
import { LabError, messageOf } from "../engine/errors.ts";

/** In bytes, of a mesh and of what a link unpacks to. */
export const largestText = 64e6;
/** A scene file lists every spring, so it has room for the largest mesh once that is saved. */
const largestFile = 400e6;

export function checkSize(name: string, size: number, limit: number): void {
  if (size > limit)
    throw new LabError("too-large", `${name} is larger than the limit of ${limit / 1e6} MB`);
}

/** `origin` names where the text came from. */
export function parseSceneText(text: string, origin: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new LabError(
      "invalid-scene",
      `${origin} is not valid JSON, so it cannot be a scene. ${messageOf(error)}`,
    );
  }
}

export async function readSceneFile(file: Blob, name: string): Promise<unknown> {
  checkSize(name, file.size, largestFile);
  return parseSceneText(await file.text(), name);
}

export async function fetchScene(address: string): Promise<unknown> {
  const refuse = (reason: string) =>
    new LabError("invalid-scene", `the scene file "${address}" could not be fetched: ${reason}`);
  const response = await fetch(address).catch((error) => {
    throw refuse(
      `${messageOf(error)}. It must be on a web server that allows this page to read it.`,
    );
  });
  if (!response.ok) throw refuse(`the server answered ${response.status}`);
  return readSceneFile(await response.blob(), address);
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
