// The card beside the lab.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Worksheet } from "../../../api.js";
import type { Playback } from "../../../page/playback.ts";
import { limits } from "../../../scene/worksheet/schema.ts";
import { labelOf } from "../../../shell/controls.ts";
import { phrase } from "../../../text/language.ts";
import { formatList, formatReading } from "../../../text/numbers.ts";
import { markdownView } from "../../../widgets/markdown.ts";
import { singleClick } from "../../../widgets/single-click.ts";
import { text } from "../text.ts";
import type { Participant } from "./participant.ts";
import { questionView } from "./question-view.ts";
import type { Sitting } from "./sitting.ts";
import { summaryView } from "./summary-view.ts";

function card(title: string, body: unknown, beside: unknown = nothing, foot: unknown = nothing) {
  return html`
    <section class="side card" aria-label=${text.panel()}>
      <div class="side-head"><h2 id="worksheet-title" tabindex="-1">${title}</h2>${beside}</div>
      ${keyed(title, html`<div class="side-body" tabindex="0" role="group" aria-labelledby="worksheet-title">${body}</div>`)}
      ${foot}
    </section>`;
}

/** `teach` opens the teacher's side, where the lab offers it. */
export function coverCard(
  participant: Participant,
  { steps }: Worksheet,
  teach: (() => void) | undefined,
) {
  const begin = () => {
    const box = participant.context.root.getElementById("student-id") as HTMLInputElement;
    participant.begin(box.value);
  };
  return card(
    text.panel(),
    html`
      <p>${text.contents({ count: steps.length })}</p>
      ${participant.lacksSystem ? html`<p class="callout">${text.noSystem()}</p>` : nothing}
      <label for="student-id"><b>${text.yourId()}</b></label>
      <div class="question">
        <input type="text" id="student-id" autocomplete="off" autocapitalize="off" spellcheck="false" maxlength=${limits.student}
          aria-describedby="student-id-help" .value=${participant.lastTyped} @keydown=${({ key }: KeyboardEvent) => key === "Enter" && begin()}>
        <button class="solid" @click=${begin}>${text.begin()}</button>
      </div>
      ${participant.needsId ? html`<p class="complaint" role="alert">${text.idNeeded()}</p>` : nothing}
      <p class="aside" id="student-id-help">${text.idHelp()}</p>
      <p class="aside">${text.notForExams()}</p>
      ${teach ? html`<button class="option" data-drawer="worksheet" @click=${teach}><b>${text.forTeachers()}</b><span>${text.forTeachersHelp()}</span></button>` : nothing}`,
  );
}

/** A step as it is being written. */
export function draftCard({ steps }: Worksheet, index: number) {
  const step = steps[index];
  const body = html`${markdownView(phrase(step?.text) ?? "")}${step?.question ? questionView(step.question) : nothing}`;
  return step && card(text.stepOf({ number: index + 1, count: steps.length }), body);
}

function movedView(sitting: Sitting, playback: Playback) {
  const { values } = sitting.key.steps[sitting.progress.step] ?? {};
  const moved = sitting.movedControls(playback).map((control) =>
    text
      .valueIs({
        name: control.spec.symbol ?? labelOf(control),
        value: formatReading(Number(values?.get(control.spec.name)), 4),
        unit: control.domain.unit,
      })
      .trim(),
  );
  return moved.length === 0
    ? nothing
    : html`<p class="moved aside">${text.askedAt({ values: formatList(moved) })} <button class="plain" @click=${() => sitting.putBack(playback)}>${text.putBack()}</button></p>`;
}

function troubleView(sitting: Sitting) {
  const { course, store } = sitting;
  if (store.hasFailed)
    return course
      ? html`<div class="callout trouble" role="alert"><p>${text.notSent()}</p><button class="plain" @click=${() => sitting.send()}>${text.tryAgain()}</button></div>`
      : html`<p class="callout trouble" role="alert">${text.notKept()}</p>`;
  if (course?.session.isReview) return html`<p class="callout">${text.review()}</p>`;
  if (course?.session.isWhole === false)
    return html`<p class="callout trouble" role="alert">${text.cutShort()}</p>`;
  return nothing;
}

function stepsView(sitting: Sitting) {
  const { steps } = sitting.key.worksheet;
  const at = sitting.progress.step;
  const marker = ({ question }: (typeof steps)[number], index: number) => {
    const standing = question && sitting.listedStanding(question);
    const number = index + 1;
    const label = standing
      ? text.stepIs({ number, standing: text[standing]() })
      : text.step({ number });
    return html`<button class=${standing ?? ""} aria-label=${label} title=${label} aria-current=${index === at ? "step" : "false"} @click=${() => sitting.goTo(index)}></button>`;
  };
  const move = (by: number) => singleClick(() => sitting.goTo(at + by));
  return html`
    <div class="side-foot">
      <nav class="markers" aria-label=${text.steps()}>${steps.map(marker)}</nav>
      ${at > 0 ? html`<button class="plain" @click=${move(-1)}>${text.back()}</button>` : nothing}
      ${at < steps.length ? html`<button class="plain onward" @click=${move(1)}>${at + 1 < steps.length ? text.next() : text.finish()}</button>` : nothing}
    </div>`;
}

function studentView(participant: Participant, { student }: Sitting) {
  if (student === undefined) return nothing;
  const [who, leave] = participant.isPreview
    ? [text.previewing({ student }), text.endPreview()]
    : [text.student({ student }), text.changeStudent()];
  return html`
    <p class="who"><span title=${who}>${who}</span>${participant.mayLeave ? html`<button class="quiet" @click=${() => participant.leave()}>${leave}</button>` : nothing}</p>`;
}

export function sittingCard(participant: Participant, sitting: Sitting, playback: Playback) {
  const { step, progress, key } = sitting;
  const body = step
    ? html`
        ${markdownView(phrase(step.text))}
        ${step.question ? questionView(step.question, sitting) : nothing}
        ${step.question && !sitting.isClosed(step.question) ? movedView(sitting, playback) : nothing}`
    : summaryView(sitting, playback);
  return card(
    step ? text.stepOf({ number: progress.step + 1, count: key.steps.length }) : text.summary(),
    html`${troubleView(sitting)}${body}`,
    studentView(participant, sitting),
    stepsView(sitting),
  );
}
