// The values that a figure or a printed page states.
import type { Playback } from "../../page/playback.ts";
import { type Control, solverControls } from "../../scene/controls.ts";
import { isWithheld } from "../../scene/worksheet/withheld.ts";
import { formatClock, formatReading } from "../../text/numbers.ts";
import type { Span } from "../../widgets/drawing.ts";
import type { Access } from "../access.ts";
import { choiceLabel, labelOf } from "../controls.ts";
import { text } from "./text.ts";

function valueText({ experiment }: Playback, control: Control): string {
  if (isWithheld(experiment.built, control)) return "?";
  const value = control.read();
  if (typeof value === "string") return choiceLabel(value);
  if (typeof value === "boolean") return text[value ? "on" : "off"]();
  const { unit } = control.domain;
  const number = formatReading(value, 6);
  return `${number}${/^°?$/.test(unit) ? "" : " "}${unit}`;
}

/** Those of the controls in view, and of any other on offer that has been changed. */
export function valuesOf(playback: Playback, access: Access): Span[][] {
  const { built, design } = playback.experiment;
  const { inView, more } = access.split(playback);
  const solver = access.has("solver")
    ? solverControls.flatMap(({ name }) => built.controls.get(name) ?? [])
    : [];
  const changed = [...more, ...solver].filter(({ spec }) => design.values.has(spec.name));
  return [...new Set([...inView, ...changed])].map((control) => {
    const { symbol } = control.spec;
    return [
      { text: `${labelOf(control)}${symbol ? " " : ": "}` },
      ...(symbol ? [{ text: symbol, isSymbol: true }, { text: " = " }] : []),
      { text: valueText(playback, control), isBold: true },
    ];
  });
}

export function timeOf({ lab }: Playback): Span[] {
  const number = formatClock(lab.time(), lab.get("timeStep"));
  return [{ text: "t", isSymbol: true }, { text: ` = ${number} s` }];
}
