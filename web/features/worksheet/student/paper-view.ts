// A worksheet on paper: every step, with what the student has answered or room to write it.

import { html, nothing } from "lit";
import type { Worksheet, WorksheetQuestion, WorksheetStep } from "../../../api.js";
import { phrase } from "../../../text/language.ts";
import { markdownView } from "../../../widgets/markdown.ts";
import { pointsOf } from "../../../worksheet/marks.ts";
import { answerTo } from "../../../worksheet/progress.ts";
import { text } from "../text.ts";
import { standingView } from "./question-view.ts";
import type { Sitting } from "./sitting.ts";

const blank = (filled: unknown) => html`<span class="blank">${filled}</span>`;

function answerView({ id, choices, written, unit }: WorksheetQuestion, sitting?: Sitting) {
  const given = sitting && (sitting.unchecked.get(id) ?? answerTo(sitting.progress, id)?.given);
  if (choices)
    return choices.map(
      (choice, index) =>
        html`<div class="tick"><input type="radio" .checked=${given === index}>${markdownView(phrase(choice))}</div>`,
    );
  return written
    ? blank(given)
    : html`<p class="paper-answer">${unit ? text.answerIn({ unit }) : text.answer()}${blank(given)}</p>`;
}

function stepView({ text: words, question }: WorksheetStep, number: number, sitting?: Sitting) {
  const standing = (question && sitting?.listedStanding(question)) ?? "unanswered";
  return html`
    <section class="paper-step">
      <h2>${text.step({ number })}${question && !question.written ? html`<span>${text.points({ count: pointsOf(question) })}</span>` : nothing}</h2>
      ${markdownView(phrase(words))}
      ${question && answerView(question, sitting)}
      ${standing === "unanswered" ? nothing : standingView(standing)}
    </section>`;
}

export function paperView({ steps }: Worksheet, sitting: Sitting | undefined) {
  const isBegun =
    sitting &&
    steps.some(({ question }) => question && /right|wrong/.test(sitting.standingOf(question)));
  return html`
    <div class="paper-student">
      <p>${text.paperName()}${blank(sitting?.progress.name)}</p>
      <p>${text.paperId()}${blank(sitting?.student)}</p>
    </div>
    ${steps.map((step, index) => stepView(step, index + 1, sitting))}
    ${isBegun ? html`<p class="paper-step score">${text.score(sitting.marks)}</p>` : nothing}`;
}
