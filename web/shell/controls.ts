// One control: a slider with a box to type in, a switch, or a choice.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import type { ControlValue } from "../api.js";
import { explain } from "../engine/explain.ts";
import type { Playback } from "../page/playback.ts";
import { type Control, solverControls } from "../scene/controls.ts";
import { parseValue } from "../scene/numbers.ts";
import { controlText } from "../scene/text.ts";
import { isWithheld } from "../scene/worksheet/withheld.ts";
import { phrase } from "../text/language.ts";
import { formatNumber, withPowerOfTen } from "../text/numbers.ts";
import { symbol } from "../widgets/symbol.ts";
import type { Context } from "./feature.ts";
import { hiddenControlView, withheldControlView } from "./hidden-control.ts";
import { remarksOn } from "./remarks.ts";
import { type SliderRange, sliderRange } from "./slider-range.ts";
import { choiceText, text } from "./text.ts";

export function choiceLabel(choice: string): string {
  const word = choice === "never" ? controlText.never() : phrase(choice);
  return Object.hasOwn(choiceText, choice)
    ? choiceText[choice as keyof typeof choiceText]()
    : word.charAt(0).toUpperCase() + word.slice(1);
}

export function labelOf({ spec }: Control): string {
  return phrase(spec.label) ?? spec.name;
}

function labelNamed({ playback }: Context, name: string): string | undefined {
  const control = playback?.experiment.built.controls.get(name);
  return control && labelOf(control);
}

/** The browser's own undo or redo, which changes a box's text and takes it for no change. */
export function isUndoing({ inputType }: InputEvent): boolean {
  return inputType?.startsWith("history") ?? false;
}

function shown(value: ControlValue): string {
  if (value === "never") return controlText.never();
  return typeof value === "number" ? withPowerOfTen(formatNumber(value, 4)) : String(value);
}

/** Sets the control, or says under it why not. True if it was set. */
function attempt(context: Context, name: string, value: () => ControlValue): boolean {
  try {
    context.playback?.experiment.set(name, value());
    return true;
  } catch (error) {
    remarksOn(context.playback).set(
      name,
      explain(error, (path) => labelNamed(context, path)),
    );
    context.update();
    return false;
  }
}

/** One more position, past the strongest. None stands for a strain of zero. */
function endingInNever(range: SliderRange): SliderRange {
  const { min, max, step, toValue } = range;
  return {
    ...range,
    min: toValue(min) > 0 ? min : min + step,
    max: max + step,
    toValue: (position) => (position > max + step / 2 ? Infinity : toValue(position)),
  };
}

function numberView(context: Context, playback: Playback, control: Control, id: string) {
  const { spec, domain } = control;
  const value = control.read();
  const plain = sliderRange(control, Number(playback.defaults.get(spec.name)) || 0);
  const range = spec.property === "breakStrain" ? endingInNever(plain) : plain;
  const position = value === "never" ? range.max : range.toPosition(Number(value) || 0);
  const filled = Math.min(Math.max((position - range.min) / (range.max - range.min), 0), 1);
  const name = `${labelOf(control)} ${spec.symbol ?? ""}`.trim();
  const refused = remarksOn(context.playback).has(spec.name);

  const slide = ({ target }: Event) => {
    const number = range.toValue((target as HTMLInputElement).valueAsNumber);
    attempt(context, spec.name, () =>
      number === Infinity
        ? "never"
        : spec.property === "substeps" && number === 0
          ? "auto"
          : number,
    );
  };
  const commit = ({ target }: Event) => {
    const box = target as HTMLInputElement;
    if (attempt(context, spec.name, () => parseValue(spec.name, domain, box.value)))
      box.value = shown(playback.simulation.get(spec.name));
  };
  const undo = (event: InputEvent) => {
    const { value: typed } = event.target as HTMLInputElement;
    if (isUndoing(event)) attempt(context, spec.name, () => parseValue(spec.name, domain, typed));
  };
  const revert = (event: KeyboardEvent) => {
    const box = event.target as HTMLInputElement;
    if (event.key !== "Escape" || box.value === shown(value)) return;
    event.stopPropagation();
    box.value = shown(value);
    remarksOn(context.playback).delete(spec.name);
    context.update();
  };

  return html`
    <label for=${id}>${labelOf(control)} ${spec.symbol ? symbol(spec.symbol) : nothing}</label>
    <span class="entry">
      <input type="text" inputmode=${spec.property === "substeps" || range !== plain || range.min < 0 ? "text" : "decimal"} name=${spec.name}
        autocomplete="off" spellcheck="false" aria-label=${domain.unit ? text.inUnit({ name, unit: domain.unit }) : text.typed({ name })}
        aria-invalid=${refused} aria-describedby=${refused ? `${id}-complaint` : nothing}
        .style=${`--letters: ${shown(value).length}`} .value=${shown(value)} @change=${commit} @input=${undo} @keydown=${revert}>
      ${domain.unit && html`<span class="unit">${domain.unit}</span>`}
    </span>
    <input type="range" id=${id} name=${spec.name} min=${range.min} max=${range.max} step=${range.step}
      aria-label=${name} aria-valuetext="${shown(value)} ${domain.unit}" .style=${`--filled: ${filled}`}
      .value=${String(position)} @input=${slide}>`;
}

function switchView(context: Context, control: Control, id: string) {
  const { name } = control.spec;
  const flip = ({ target }: Event) =>
    attempt(context, name, () => (target as HTMLInputElement).checked);
  return html`
    <label for=${id}>${labelOf(control)}</label>
    <input type="checkbox" role="switch" id=${id} name=${name} .checked=${live(control.read() === true)} @change=${flip}>`;
}

function choiceView(context: Context, control: Control, id: string) {
  const { name } = control.spec;
  const choose = ({ target }: Event) =>
    attempt(context, name, () => (target as HTMLSelectElement).value);
  return html`
    <label for=${id}>${labelOf(control)}</label>
    <select id=${id} name=${name} @change=${choose}>
      ${control.domain.choices.map((choice) => html`<option value=${choice} .selected=${live(choice === control.read())}>${choiceLabel(choice)}</option>`)}
    </select>`;
}

/** `place` keeps ids apart where a control is shown twice. */
export function controlView(context: Context, playback: Playback, control: Control, place: string) {
  const { spec, domain, owner, indices } = control;
  const id = `${place}-${spec.name}`;
  const { built } = playback.experiment;
  const withheld = isWithheld(built, control);
  const complaint = withheld ? undefined : remarksOn(playback).get(spec.name);
  const ink = owner === "node" ? playback.view.inkOf(indices[0] ?? 0) : "neutral";
  const isOfMethod = solverControls.some(({ property }) => property === spec.property);
  // A worksheet asks its own questions, which a box that says "too high" would answer.
  const body = withheld
    ? built.outline.worksheet
      ? withheldControlView(control, labelOf(control))
      : hiddenControlView(context, control, labelOf(control), id)
    : domain.kind === "switch"
      ? switchView(context, control, id)
      : domain.kind === "choice"
        ? choiceView(context, control, id)
        : numberView(context, playback, control, id);
  // Keyed, so that text left in a box does not pass to another scene's control.
  return keyed(
    playback,
    html`
    <div class="control ${domain.kind} ${isOfMethod ? "of-method" : ""}" data-control=${spec.name} .style=${`--ink: var(--${ink})`}>
      ${body}
      ${context.ask("controlNoteView", playback, control)}
      ${complaint ? html`<p class="complaint" id="${id}-complaint" role="alert">${complaint}</p>` : nothing}
    </div>`,
  );
}
