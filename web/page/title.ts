import { inEnglish, phrase } from "../text/language.ts";
import type { Playback } from "./playback.ts";
import { text } from "./text.ts";

export function titleOf({ experiment }: Playback): string {
  return phrase(experiment.built.outline.title?.trim()) || text.untitled();
}

/** The same in every language, for what must be recognised later, such as a student's answers. */
export function originalTitleOf(playback: Playback): string {
  return inEnglish(() => titleOf(playback));
}
