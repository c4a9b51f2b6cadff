// A step's question: a box, choices or words, and what became of the answer.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { WorksheetQuestion } from "../../../api.js";
import { phrase } from "../../../text/language.ts";
import { icon } from "../../../widgets/icons.ts";
import { markdownView } from "../../../widgets/markdown.ts";
import { pointsOf } from "../../../worksheet/marks.ts";
import { answerTo, longestWords } from "../../../worksheet/progress.ts";
import { longestNumber } from "../../../worksheet/typed-answer.ts";
import { text } from "../text.ts";
import type { Sitting, Standing } from "./sitting.ts";

export function standingView(standing: Standing) {
  const sign = standing === "wrong" ? icon("close") : icon("check");
  return html`<b class="standing ${standing}">${standing === "unanswered" || standing === "unchecked" ? nothing : sign}${text[standing]()}</b>`;
}

/** Without a sitting it is only for the author to look at. */
function entryView(question: WorksheetQuestion, sitting: Sitting | undefined) {
  const { id, choices, written, unit } = question;
  const given = sitting && (sitting.unchecked.get(id) ?? answerTo(sitting.progress, id)?.given);
  const closed = sitting?.isClosed(question) ?? true;
  const type = ({ target }: Event) => sitting?.type(question, (target as HTMLInputElement).value);
  if (choices)
    return html`
      <div class="choices" role="radiogroup" aria-label=${text.answer()}>
        ${choices.map(
          (choice, index) => html`
            <label class="tick">
              <input type="radio" name="choice" .checked=${live(given === index)} ?disabled=${closed} @change=${() => sitting?.type(question, index)}>
              ${markdownView(phrase(choice))}
            </label>`,
        )}
      </div>`;
  if (written)
    return html`<textarea rows="4" aria-label=${text.answer()} maxlength=${longestWords} ?readonly=${closed} .value=${live(String(given ?? ""))} @input=${type}></textarea>`;
  // Not a keypad, which on a phone has no minus sign and no letters for a unit.
  return html`
    <span class="entry">
      <input type="text" autocomplete="off" autocapitalize="off" spellcheck="false" maxlength=${longestNumber}
        aria-label=${unit ? text.answerIn({ unit }) : text.answer()} aria-invalid=${sitting?.complaint !== undefined}
        ?readonly=${closed} .value=${live(String(given ?? ""))} @input=${type}
        @keydown=${({ key }: KeyboardEvent) => key === "Enter" && sitting?.check(question)}>
      <span>${unit}</span>
    </span>`;
}

function termsOf(question: WorksheetQuestion, sitting: Sitting | undefined): string {
  const count = sitting?.attemptsLeft(question) ?? question.attempts ?? Infinity;
  const attempts = count === 0 ? text.noAttempts() : text.attemptsLeft({ count });
  return [
    question.written ? text.notMarked() : text.points({ count: pointsOf(question) }),
    ...(count < Infinity && sitting?.standingOf(question) !== "right" ? [attempts] : []),
  ].join(" · ");
}

export function questionView(question: WorksheetQuestion, sitting?: Sitting) {
  const standing = sitting?.standingOf(question) ?? "unanswered";
  const isAnswered = standing !== "unanswered";
  const isRetyped = sitting?.unchecked.has(question.id);
  return html`
    <div class="question">
      ${entryView(question, sitting)}
      <button class="solid" aria-disabled=${sitting?.isClosed(question) ?? true} @click=${() => sitting?.check(question)}>${question.written ? text.keep() : text.check()}</button>
    </div>
    <div class="outcome" role="status">
      ${sitting?.complaint ? html`<p class="complaint">${sitting.complaint}</p>` : nothing}
      <p>${isAnswered && !isRetyped ? standingView(standing) : nothing}<span class="aside">${termsOf(question, sitting)}</span></p>
      ${question.feedback && (isAnswered || !sitting) ? html`<div class="callout">${markdownView(phrase(question.feedback))}</div>` : nothing}
    </div>`;
}
