// How large a mesh may be.
import { invalidScene, LabError } from "../engine/errors.ts";
import { largestText } from "../scene/file.ts";
import { errorText } from "./text.ts";

export const most = {
  /** Before merging, which can leave a sixth of them. */
  vertices: 1_000_000,
  /** Triangles and line segments. */
  pieces: 400_000,
  tetrahedra: 400_000,
  // The core's own limits, which a synchronous import cannot ask it for.
  nodes: 300_000,
  springs: 2_000_000,
};

export function checkLimit(what: keyof typeof most, count: number): void {
  if (count > most[what]) throw new LabError("too-large", errorText[what], { count: most[what] });
}

export function checkText(text: string, format: string): void {
  if (typeof text !== "string")
    throw invalidScene(errorText.notText, { value: text, name: format });
  if (text.length > largestText)
    throw new LabError("too-large", errorText.tooLarge, { megabytes: largestText / 1e6 });
}
