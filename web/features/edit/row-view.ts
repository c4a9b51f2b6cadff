// One row of the inspector: boxes to type in, a switch or a choice, and a way to make it a slider.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Domain } from "../../engine/properties.ts";
import { choiceLabel, isUndoing } from "../../shell/controls.ts";
import { formatNumber } from "../../text/numbers.ts";
import { icon } from "../../widgets/icons.ts";
import type { Editor } from "./editor.ts";
import { explainRefusal } from "./model/names.ts";
import type { SliderTarget } from "./model/plan.ts";
import { type Cell, isHidden, type Row, readCell, type Section } from "./model/rows.ts";
import { addSlider, sliderOf } from "./model/sliders.ts";
import { sliderRows } from "./model/world-sections.ts";
import { choices, editNames, lookUp, placeholders, text } from "./text.ts";

/** In characters. */
const longestInBox = 100_000;

function shown({ blank }: Row, { value, mixed }: Cell): string {
  if (mixed || value === undefined || value === blank) return "";
  return typeof value === "number" ? formatNumber(value, 5) : String(value);
}

/** A refusal stays under the box, with what was typed still in it. */
function take(editor: Editor, row: Row, cell: Cell, id: string, typed: string): void {
  try {
    // Emptying a box that stands for several values chooses none of them.
    if (!(cell.mixed && typed.trim() === "" && row.blank === undefined))
      editor.commit(
        () => editNames.change({ what: cell.name }),
        () => cell.write(readCell(row, cell, typed)),
      );
    editor.entries.delete(id);
    // Given its usual value, a row that is seldom needed must not vanish from under the keyboard.
    editor.keptInView.add(row.label);
  } catch (error) {
    const complaint = () => explainRefusal(error, editor.session?.plan, cell.name);
    editor.entries.set(id, {
      text: typed.length > longestInBox ? shown(row, cell) : typed,
      complaint,
    });
  }
  editor.context.update();
}

function inputView(editor: Editor, row: Row, cell: Cell, id: string) {
  const { domain } = row;
  const entry = editor.entries.get(id);
  const describedBy = entry?.complaint ? `${id}-complaint` : nothing;
  const read = ({ target }: Event) => (target as HTMLInputElement).value;
  const change = (event: Event) => take(editor, row, cell, id, read(event));
  if (domain.kind === "switch") {
    const flip = ({ target }: Event) =>
      take(editor, row, cell, id, String((target as HTMLInputElement).checked));
    return html`<input type="checkbox" id=${id} aria-describedby=${describedBy} .checked=${live(cell.value === true && !cell.mixed)} .indeterminate=${live(cell.mixed)} @change=${flip}>`;
  }
  if (domain.kind === "choice")
    return html`
      <select id=${id} aria-describedby=${describedBy} @change=${change}>
        ${cell.mixed ? html`<option disabled .selected=${live(true)}>${text.mixed()}</option>` : nothing}
        ${domain.choices.map((choice) => html`<option value=${choice} .selected=${live(choice === cell.value && !cell.mixed)}>${lookUp(choices, choice) ?? choiceLabel(choice)}</option>`)}
      </select>`;

  const type = (event: InputEvent) =>
    isUndoing(event) && !editor.entries.has(id) && domain.kind !== "text"
      ? change(event)
      : editor.entries.set(id, { ...entry, text: read(event) });
  // The browser does not know of a value that was taken without it, and offers it again.
  const finish = (event: Event) => editor.entries.has(id) && change(event);
  /** Escape gives a number up, but keeps words, which take longer to type again. */
  const revert = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !editor.entries.has(id)) return;
    event.stopPropagation();
    if (domain.kind === "text" && (domain.lines > 1 || !entry?.complaint)) change(event);
    else editor.entries.delete(id);
    editor.context.update();
  };
  const hidden = cell.withheld || (editor.session && isHidden(editor.session.plan, cell));
  const value = hidden ? "" : shown(row, cell);
  const content = live(entry?.text ?? value);
  const placeholder = hidden ? "hidden" : cell.mixed ? "mixed" : row.blank;
  const invalid = entry?.complaint !== undefined;
  /** A browser takes seconds to lay out a very long table, so that goes straight to the scene. */
  const paste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted.length <= longestInBox) return;
    event.preventDefault();
    take(editor, row, cell, id, pasted);
  };
  if (domain.kind === "text" && domain.isTable)
    return html`<textarea class="table" id=${id} rows=${domain.lines} spellcheck="false" placeholder=${(!value && cell.placeholder) || nothing} aria-invalid=${invalid} aria-describedby=${describedBy} .value=${content} @input=${type} @change=${finish} @keydown=${revert} @paste=${paste}></textarea>`;
  if (domain.kind === "text" && domain.lines > 1)
    return html`<textarea id=${id} rows=${domain.lines} aria-invalid=${invalid} aria-describedby=${describedBy} .value=${content} @input=${type} @change=${finish} @keydown=${revert}></textarea>`;
  return html`
    <input type="text" id=${id} inputmode=${domain.kind === "text" || domain.min < 0 ? "text" : "decimal"} autocomplete="off" spellcheck=${domain.kind === "text"}
      aria-label=${domain.unit ? text.inUnit({ name: cell.name, unit: domain.unit }) : cell.name} aria-invalid=${invalid} aria-describedby=${describedBy}
      placeholder=${placeholder ? placeholders[placeholder]() : nothing} .style=${`--letters: ${value.length}`} .value=${content} @input=${type} @change=${finish} @keydown=${revert}>`;
}

function sliderIndex({ session }: Editor, { slider }: Cell): number {
  return session && slider ? sliderOf(session.plan, slider) : -1;
}

function sliderButton(editor: Editor, cell: Cell, slider: SliderTarget, domain: Domain) {
  const index = sliderIndex(editor, cell);
  const click = () => {
    if (index < 0)
      editor.apply(
        editNames.addSlider,
        ({ plan }) => addSlider(plan, slider, cell.value, domain).plan,
      );
    editor.toggleSlider(sliderIndex(editor, cell));
  };
  const label = (index < 0 ? text.makeSlider : text.sliderOf)({ name: slider.label ?? cell.name });
  return html`
    <button class="to-slider" aria-label=${label} title=${label} aria-expanded=${index < 0 ? nothing : editor.expandedSlider === index} @click=${click}>
      ${icon("slider")}
    </button>`;
}

/** The names and range of a control, if it is the one that is unfolded. */
export function sliderSettingsView(editor: Editor, index: number): unknown {
  const { session, context } = editor;
  const spec = session?.plan.controls[index];
  if (!session || !spec || index !== editor.expandedSlider) return nothing;
  const domain = context.playback?.experiment.built.controls.get(spec.name)?.domain;
  const unit = domain?.kind === "real" || domain?.kind === "whole" ? domain.unit : undefined;
  const rows = sliderRows(session.core, session.plan, index, unit);
  return html`<div class="rows slider-settings" role="group" aria-label=${text.slider()}>${rows.map((row, at) => rowView(editor, row, `edit-slider-${at}`))}</div>`;
}

export function rowView(editor: Editor, row: Row, id: string) {
  const { label, domain, cells } = row;
  const ids = cells.map((_, index) => `${id}-${index}`);
  const isVector = cells.length > 1;
  const unit = domain.unit ? html`<span class="unit">${domain.unit}</span>` : nothing;
  const cellView = (cell: Cell, index: number) => html`
    <span class="cell">
      ${isVector ? html`<var aria-hidden="true">${cell.axis}</var>` : nothing}
      ${inputView(editor, row, cell, ids[index] as string)}
      ${isVector || domain.kind === "text" || domain.kind === "choice" ? nothing : html`<span class="unit">${domain.unit}</span>`}
      ${cell.slider && domain.kind !== "text" ? sliderButton(editor, cell, cell.slider, domain) : html`<span class="to-slider"></span>`}
    </span>`;
  return html`
    <div class="row ${isVector ? "vector" : domain.kind}">
      <label for=${ids[0] as string}>${label} ${isVector ? unit : nothing}</label>
      <span class="cells">${cells.map(cellView)}</span>
      ${ids.map((each) => {
        const complaint = editor.entries.get(each)?.complaint?.();
        return complaint
          ? html`<p class="complaint" id="${each}-complaint" role="alert">${complaint}</p>`
          : nothing;
      })}
      </div>
    ${cells.map((cell) => sliderSettingsView(editor, sliderIndex(editor, cell)))}`;
}

/** The rows that few lessons need are left out until they are asked for, or have a slider. */
export function sectionsView(editor: Editor, sections: Section[]) {
  const isFolded = ({ rare, label, cells }: Row) =>
    rare && !editor.keptInView.has(label) && cells.every((cell) => sliderIndex(editor, cell) < 0);
  const isShown = (row: Row) => editor.showsAll || !isFolded(row);
  const sectionView = ({ title, rows }: Section, at: number) => {
    const id = `edit-${editor.tab}-${at}`;
    return rows.some(isShown)
      ? html`
        <div class="rows" role="group" aria-labelledby=${id}>
          <h3 id=${id}>${title}</h3>
          ${rows.map((row, index) => (isShown(row) ? rowView(editor, row, `${id}-${index}`) : nothing))}
        </div>`
      : nothing;
  };
  const flip = () => {
    editor.showsAll = !editor.showsAll;
    editor.keptInView.clear();
    editor.context.update();
  };
  return html`
    ${sections.map(sectionView)}
    ${
      sections.some(({ rows }) => rows.some(({ rare }) => rare))
        ? html`<button class="fold all-settings" aria-expanded=${editor.showsAll} @click=${flip}>${icon("fold")}<span>${text.allSettings()}</span></button>`
        : nothing
    }`;
}
