// After the last step: the score, and handing in.
import { html, nothing } from "lit";
import type { Playback } from "../../../page/playback.ts";
import { originalTitleOf, titleOf } from "../../../page/title.ts";
import { limits } from "../../../scene/worksheet/schema.ts";
import { download, downloadsMayBeBlocked, fileName } from "../../../widgets/download.ts";
import { answerFileText } from "../../../worksheet/answer-file.ts";
import { questionsOf } from "../../../worksheet/key.ts";
import { text } from "../text.ts";
import { standingView } from "./question-view.ts";
import type { Sitting } from "./sitting.ts";

function downloadView(sitting: Sitting, playback: Playback) {
  const { progress, downloaded, context } = sitting;
  const save = () => {
    const title = titleOf(playback);
    const student = sitting.student ?? sitting.progress.name?.trim();
    sitting.complaint = student ? undefined : text.idNeeded();
    context.update();
    if (!student) return;
    const name = fileName(`${student} ${title}`, "answers.json");
    const content = answerFileText(
      originalTitleOf(playback),
      sitting.key,
      student,
      sitting.progress,
    );
    download(name, new Blob([content], { type: "application/json" }));
    sitting.downloaded = { name, content };
  };
  const outcome =
    downloaded &&
    (downloadsMayBeBlocked
      ? html`<label class="stacked"><span class="aside">${text.copyAnswers(downloaded)}</span><textarea readonly rows="3" .value=${downloaded.content}></textarea></label>`
      : html`<p class="aside">${text.saved(downloaded)}</p>`);
  return html`
    <label class="stacked"><span>${sitting.student ? text.name() : text.nameOrId()}</span>
      <input type="text" autocomplete="name" maxlength=${limits.student} .value=${progress.name ?? ""}
        @input=${({ target }: Event) => sitting.setName((target as HTMLInputElement).value)}>
    </label>
    <button class="option" @click=${save}><b>${text.download()}</b><span>${text.downloadHelp()}</span></button>
    <div role="status">${sitting.complaint ? html`<p class="complaint">${sitting.complaint}</p>` : outcome}</div>`;
}

function handInView(sitting: Sitting, playback: Playback) {
  const { course, progress } = sitting;
  if (!course) return downloadView(sitting, playback);
  const { hasFailed, session } = course;
  const button = html`<p class="aside">${text.handInHelp()}</p><button class="solid" @click=${() => sitting.handIn()}>${text.handIn()}</button>`;
  return html`
    ${progress.handedIn || session.isReview ? nothing : button}
    <div role="status">${progress.handedIn && !hasFailed ? html`<p class="callout">${text.handedIn()}</p>` : nothing}</div>
    ${hasFailed || !session.isWhole ? downloadView(sitting, playback) : nothing}`;
}

export function summaryView(sitting: Sitting, playback: Playback) {
  const rows = sitting.key.worksheet.steps.map(({ question }, index) =>
    question
      ? html`<li><button @click=${() => sitting.goTo(index)}>${text.step({ number: index + 1 })}${standingView(sitting.listedStanding(question))}</button></li>`
      : nothing,
  );
  const hasUnchecked = questionsOf(sitting.key.worksheet).some(
    (each) => sitting.listedStanding(each) === "unchecked",
  );
  return html`
    ${sitting.marks.outOf > 0 ? html`<p class="score">${text.score(sitting.marks)}</p>` : nothing}
    <ul class="standings">${rows}</ul>
    ${hasUnchecked ? html`<p class="callout trouble">${text.checkFirst()}</p>` : nothing}
    ${handInView(sitting, playback)}
    <p class="aside">${text.notForExams()}</p>`;
}
