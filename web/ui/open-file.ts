// A file that the user has chosen or dropped.
import { readSceneFile } from "../scene/file.ts";
import type { Bench } from "./bench.ts";

export const openableFiles = ".json,application/json";

export function openFile(bench: Bench, file: File): void {
  bench.host.open(readSceneFile(file, file.name));
}
