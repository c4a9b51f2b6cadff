// How any panel says that a result is old.

import { html } from "lit";
import type { Playback } from "../page/playback.ts";
import { type Basis, basisOf, differences, type Result } from "../scene/result.ts";
import { phrase } from "../text/language.ts";
import { formatList } from "../text/numbers.ts";
import { text } from "./text.ts";

const { scene, state, pins, cuts, student } = text;
const partNames: Record<string, () => string> = { scene, state, pins, cuts, student };

/** The lab as it is now set up, less the controls of the properties that a result `ignores`. */
export function basisNow(
  playback: Playback,
  settings?: Basis["settings"],
  ignores?: RegExp,
): Basis {
  const { controls } = playback.experiment.built;
  const matters = (name: string) => !ignores?.test(controls.get(name)?.spec.property ?? "");
  return basisOf(playback.setup(false), settings, matters);
}

export function badge(kind: "old" | "unfinished" | "tooFast") {
  return html`<em class="badge">${text[kind]()}</em>`;
}

/** Names what has changed since. `remedy` says how to bring it up to date. */
export function oldNote(
  playback: Playback,
  { basis }: Result<unknown>,
  now: Basis,
  settingNames: Record<string, () => string>,
  remedy: string,
) {
  const { controls } = playback.experiment.built;
  const all = differences(basis, now);
  // An edit takes the controls' values into the scene.
  const edited = all.filter(({ kind, name }) => kind === "part" && name === "scene");
  const names = (edited.length > 0 ? edited : all).map(({ kind, name }) => {
    if (kind === "control") return phrase(controls.get(name)?.spec.label) ?? name;
    return (kind === "part" ? partNames : settingNames)[name]?.() ?? name;
  });
  const changes = formatList(names.length > 3 ? [...names.slice(0, 2), text.more()] : names);
  return html`<span class="caveat">${badge("old")} ${text.measuredBefore({ changes })} ${remedy}</span>`;
}
