// Writing the steps.
import { html, nothing } from "lit";
import type { ControlValue, Worksheet, WorksheetStep } from "../../../api.js";
import type { Playback } from "../../../page/playback.ts";
import type { Control } from "../../../scene/controls.ts";
import { limits } from "../../../scene/worksheet/schema.ts";
import { isVaried } from "../../../scene/worksheet/withheld.ts";
import { sceneControls } from "../../../shell/access.ts";
import { choiceLabel, labelOf } from "../../../shell/controls.ts";
import { phrase } from "../../../text/language.ts";
import { icon } from "../../../widgets/icons.ts";
import { markdownView } from "../../../widgets/markdown.ts";
import { singleClick } from "../../../widgets/single-click.ts";
import { tickView } from "../../../widgets/tick.ts";
import { instrumentsOf } from "../student/offer.ts";
import { text as studentText, authorText as text } from "../text.ts";
import { type Author, inStep, patched } from "./author.ts";
import { numberField, selectField, textField } from "./fields.ts";
import { questionForm } from "./question-form.ts";

const withFormulasInLine = (words: string) =>
  words.replace(/\$\$([^$]+)\$\$|\\\[([\s\S]+?)\\\]/g, "\\($1$2\\)");

function setField(author: Author, index: number, step: WorksheetStep, control: Control) {
  const { spec, domain } = control;
  const value = step.set?.[spec.name];
  const edit = (now: ControlValue | undefined) =>
    inStep(index, ({ set = {} }) => {
      const changed = patched(set, { [spec.name]: now });
      return { set: Object.keys(changed).length > 0 ? changed : undefined };
    });
  const label = labelOf(control);
  if (domain.kind !== "choice" && domain.kind !== "switch")
    return numberField(author, {
      id: `${index}-set-${spec.name}`,
      label,
      unit: domain.unit,
      value: typeof value === "number" ? value : undefined,
      range: domain,
      edit,
    });
  const options: [string, string][] =
    domain.kind === "switch"
      ? [
          ["true", text.on()],
          ["false", text.off()],
        ]
      : domain.choices.map((choice) => [choice, choiceLabel(choice)]);
  return selectField(label, [["", text.leave()], ...options], String(value ?? ""), (chosen) =>
    author.apply(
      edit(chosen === "" ? undefined : domain.kind === "switch" ? chosen === "true" : chosen),
    ),
  );
}

/** A step that offers everything has no list, and so also offers what is added later. */
function offerForm(
  author: Author,
  index: number,
  field: "controls" | "instruments",
  all: { name: string; label: string }[],
) {
  const names = all.map(({ name }) => name);
  const offered = author.worksheet?.steps[index]?.[field] ?? names;
  const tick = (name: string, isTicked: boolean) => {
    const list = isTicked ? [...offered, name] : offered.filter((each) => each !== name);
    const isAll = names.every((each) => list.includes(each));
    author.apply(inStep(index, () => ({ [field]: isAll ? undefined : list })));
  };
  return html`
    <fieldset><legend>${text[field]()}</legend>
      ${all.map(({ name, label }) => tickView(label, offered.includes(name), (isTicked) => tick(name, isTicked)))}
    </fieldset>`;
}

function stepForm(author: Author, playback: Playback, step: WorksheetStep, index: number) {
  const controls = sceneControls(playback);
  const settable = controls.filter((control) => !isVaried(playback.experiment.built, control));
  return html`
    <div class="form">
      ${textField(author, {
        id: `${index}-text`,
        label: text.stepText(),
        value: step.text,
        most: limits.text,
        rows: 5,
        help: text.stepTextHelp({ sample: "**bold**, $T = 2\\pi\\sqrt{m/k}$" }),
        edit: (typed) => inStep(index, () => ({ text: typed })),
      })}
      ${questionForm(author, playback, index)}
      <details>
        <summary>${text.lab()}</summary>
        <div class="form">
          <fieldset class="form"><legend>${text.sets()}</legend>
            <p class="aside">${text.setsHelp()}</p>
            <div class="boxes">${settable.map((control) => setField(author, index, step, control))}</div>
          </fieldset>
          ${offerForm(
            author,
            index,
            "controls",
            controls.map((control) => ({ name: control.spec.name, label: labelOf(control) })),
          )}
          ${offerForm(author, index, "instruments", instrumentsOf(author.context, playback))}
        </div>
      </details>
    </div>`;
}

export function stepsTab(author: Author, playback: Playback, { steps }: Worksheet) {
  const { context } = author;
  const unfold = (index: number | undefined) => {
    if (!author.finishBoxes()) return;
    author.step = index;
    context.update();
  };
  // The boxes' ids go by the steps' places, which are about to change.
  const reorder = (
    open: number | undefined,
    change: (steps: WorksheetStep[]) => WorksheetStep[],
    undoText?: string,
  ) => {
    author.entries.clear();
    author.step = open;
    author.apply((worksheet) => ({ ...worksheet, steps: change(worksheet.steps) }), undoText);
  };
  const add = () => {
    if (!author.finishBoxes()) return;
    reorder(steps.length, (all) => [...all, { text: "" }]);
    context.root.getElementById(`worksheet-${steps.length}-text`)?.focus();
  };
  const entry = (step: WorksheetStep, index: number) => {
    const number = index + 1;
    const isOpen = author.step === index;
    const moveUp = () =>
      index > 0 &&
      author.finishBoxes() &&
      reorder(isOpen ? index - 1 : undefined, (all) =>
        all.toSpliced(index - 1, 2, ...all.slice(index - 1, number).reverse()),
      );
    const remove = () =>
      (isOpen || author.finishBoxes()) &&
      reorder(undefined, (all) => all.toSpliced(index, 1), text.removedStep({ number }));
    return html`
      <li>
        <button class="step-fold" aria-expanded=${isOpen} @click=${() => unfold(isOpen ? undefined : index)}>
          ${icon("fold")}<b>${studentText.step({ number })}</b><span inert>${markdownView(withFormulasInLine(phrase(step.text)))}</span>
        </button>
        <button class="dismiss" aria-label=${text.moveUp({ number })} title=${text.moveUp({ number })} aria-disabled=${index === 0} @click=${singleClick(moveUp)}>${icon("up")}</button>
        <button class="dismiss" aria-label=${text.removeStep({ number })} title=${text.removeStep({ number })} @click=${singleClick(remove)}>${icon("delete")}</button>
        ${isOpen ? stepForm(author, playback, step, index) : nothing}
      </li>`;
  };
  return html`
    <ol class="step-list">${steps.map(entry)}</ol>
    <div class="actions">
      ${steps.length < limits.steps ? html`<button class="solid" @click=${singleClick(add)}>${text.addStep()}</button>` : nothing}
      <button class="quiet" @click=${singleClick(() => author.apply(() => undefined, text.removed()))}>${text.remove()}</button>
    </div>`;
}
