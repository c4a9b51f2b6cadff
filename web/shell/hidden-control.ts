// In place of a control whose value is hidden: a box to check an answer in, or only its name.

import { html, nothing } from "lit";
import { explain } from "../engine/explain.ts";
import type { Control } from "../scene/controls.ts";
import { parseValue } from "../scene/numbers.ts";
import { symbol } from "../widgets/symbol.ts";
import type { Context } from "./feature.ts";
import { remarksOn } from "./remarks.ts";
import { text } from "./text.ts";

const tolerance = 0.02;

function judge({ spec, domain, read }: Control, typed: string): string {
  const [answer, value] = [parseValue(spec.name, domain, typed), read()];
  if (typeof answer !== "number" || typeof value !== "number")
    return answer === value ? text.right() : text.wrong();
  if (Math.abs(answer - value) <= tolerance * Math.abs(value))
    return text.rightWithin({ percent: 100 * tolerance });
  return answer > value ? text.tooHigh() : text.tooLow();
}

export function hiddenControlView(context: Context, control: Control, label: string, id: string) {
  const { spec, domain } = control;
  const check = () => {
    try {
      remarksOn(context.playback).set(
        spec.name,
        judge(control, (context.root.getElementById(id) as HTMLInputElement).value),
      );
    } catch (error) {
      remarksOn(context.playback).set(
        spec.name,
        explain(error, () => label),
      );
    }
    context.update();
  };
  const retype = () => remarksOn(context.playback).delete(spec.name) && context.update();
  return html`
    <label for=${id}>${label} ${spec.symbol ? symbol(spec.symbol) : nothing}&nbsp;=&nbsp;?</label>
    <span class="entry">
      <input type="text" id=${id} inputmode="decimal" autocomplete="off" .style=${"--letters: 4"} @input=${retype} @keydown=${({ key }: KeyboardEvent) => key === "Enter" && check()}>
      <span class="unit">${domain.unit}</span>
    </span>
    <p class="verdict" role="status">${remarksOn(context.playback).get(spec.name) ?? text.unanswered()}</p>
    <button class="plain" aria-label=${text.checkAnswer({ control: label })} @click=${check}>${text.check()}</button>`;
}

export function withheldControlView({ spec, domain }: Control, label: string) {
  return html`
    <p class="name">${label} ${spec.symbol ? symbol(spec.symbol) : nothing}</p>
    <span class="entry"><b>?</b><span class="unit">${domain.unit}</span></span>
    <p class="verdict">${text.withheld()}</p>`;
}
