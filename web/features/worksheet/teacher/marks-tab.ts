// Marking a class's answer files.
import { strFromU8, unzipSync } from "fflate";
import { html, nothing } from "lit";
import { LabError } from "../../../engine/errors.ts";
import { explain } from "../../../engine/explain.ts";
import type { Playback } from "../../../page/playback.ts";
import { runSliced } from "../../../page/sliced-work.ts";
import { originalTitleOf, titleOf } from "../../../page/title.ts";
import type { Context } from "../../../shell/feature.ts";
import { formatNumber } from "../../../text/numbers.ts";
import { download, fileName } from "../../../widgets/download.ts";
import { tickView } from "../../../widgets/tick.ts";
import { largestAnswerFile } from "../../../worksheet/answer-file.ts";
import {
  type ClassMarks,
  classCsv,
  type HandedIn,
  markingClass,
} from "../../../worksheet/class-marks.ts";
import { authorText as text } from "../text.ts";

const mostFiles = 5000;
const largestZip = 100e6;

/** A learning system gives all that was handed in as one zip. What is too large is left empty. */
function unzipped(bytes: Uint8Array): HandedIn[] {
  const names: string[] = [];
  let total = 0;
  const contents = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\/$|(^|\/)(__MACOSX\/|\.DS_Store$)/.test(name)) return false;
      names.push(name);
      if (originalSize > largestAnswerFile || names.length > mostFiles) return false;
      total += originalSize;
      return total <= largestZip;
    },
  });
  return names.map((name) => ({
    name,
    content: Object.hasOwn(contents, name) ? strFromU8(contents[name] as Uint8Array) : "",
  }));
}

async function read(file: File): Promise<HandedIn[]> {
  const { name, size } = file;
  try {
    if (/\.zip$/i.test(name) && size <= largestZip)
      return unzipped(new Uint8Array(await file.arrayBuffer()));
    return [{ name, content: size <= largestAnswerFile ? await file.text() : "" }];
  } catch {
    return [{ name, content: "" }];
  }
}

export class Marker {
  readonly #context: Context;
  #files: HandedIn[] = [];
  /** The marks of these files on this playback's scene. They are made again when either changes. */
  #job:
    | { playback: Playback; abort: AbortController; done: number; marks?: ClassMarks }
    | undefined;
  #decimalComma = (1.5).toLocaleString().includes(",");

  constructor(context: Context) {
    this.#context = context;
  }

  clear(): void {
    this.#setFiles([]);
  }

  /** They join those that were given before. */
  async add(files: readonly File[]): Promise<void> {
    const added = files.length > mostFiles ? [] : (await Promise.all(files.map(read))).flat();
    const count = this.#files.length + Math.max(added.length, files.length);
    if (count <= mostFiles) this.#setFiles([...this.#files, ...added]);
    else
      this.#context.report(
        new LabError("too-large", text.tooManyFiles, { count, most: mostFiles }),
      );
  }

  view(playback: Playback) {
    const pick = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      this.add([...(input.files ?? [])]);
      input.value = "";
    };
    if (this.#files.length > 0 && this.#job?.playback !== playback) this.#mark(playback);
    const { marks, done } = this.#job ?? {};
    return html`
      <label class="option"><b>${text.pick()}</b><span>${text.pickHelp()}</span>
        <input class="unseen" type="file" multiple @change=${pick}>
      </label>
      <div role="status">${marks ? countView(marks) : nothing}</div>
      ${marks ? this.#marksView(marks, playback) : done === undefined ? nothing : html`<progress aria-label=${text.marking()} .value=${done}></progress>`}`;
  }

  #setFiles(files: HandedIn[]): void {
    this.#job?.abort.abort();
    this.#job = undefined;
    this.#files = files;
    this.#context.update();
  }

  async #mark(playback: Playback): Promise<void> {
    const context = this.#context;
    this.#job?.abort.abort();
    const job = { playback, abort: new AbortController(), done: 0 };
    this.#job = job;
    const { scene } = playback.experiment.design;
    const work = markingClass(playback.core, scene, originalTitleOf(playback), this.#files);
    try {
      const marks = await runSliced(work, job.abort.signal, (done) => {
        job.done = done;
        context.update();
      });
      Object.assign(job, { marks });
    } catch (error) {
      if (job.abort.signal.aborted) return;
      this.clear();
      context.report(error);
    }
    context.update();
  }

  #marksView(marks: ClassMarks, playback: Playback) {
    const { rows, refused } = marks;
    const save = () =>
      download(
        fileName(titleOf(playback), "marks.csv"),
        new Blob([classCsv(marks, this.#decimalComma)], { type: "text/csv" }),
      );
    return html`
      ${rows.length > 0 ? html`<button class="option" @click=${save}><b>${text.csv()}</b><span>${text.csvHelp()}</span></button>` : nothing}
      <div class="fields">
        ${tickView(text.decimalComma(), this.#decimalComma, (isTicked) => (this.#decimalComma = isTicked))}
        <button class="plain" @click=${() => this.clear()}>${text.clear()}</button>
      </div>
      ${
        refused.length > 0
          ? html`<div class="callout trouble"><b>${text.refused({ count: refused.length })}</b>
              <ul class="refusals">${refused.map(({ name, error }) => html`<li><b>${name}</b> ${explain(error)}</li>`)}</ul>
            </div>`
          : nothing
      }
      ${
        rows.length > 0
          ? html`<table class="terms class-marks">
              <tr><th scope="col">${text.student()}</th><th scope="col">${text.score()}</th></tr>
              ${rows.map(({ file, marks }) => html`<tr><th scope="row">${file.student} ${file.name}</th><td>${formatNumber(marks.score, 6)}</td></tr>`)}
            </table>`
          : nothing
      }`;
  }
}

function countView({ rows }: ClassMarks) {
  const mean = rows.reduce((sum, { marks }) => sum + marks.score, 0) / rows.length;
  const outOf = rows[0]?.marks.outOf;
  const others = rows.filter(({ isOtherEdition }) => isOtherEdition).length;
  return html`
    <p><b>${text.marked({ count: rows.length })}</b> ${outOf ? text.mean({ score: formatNumber(mean, 3), outOf }) : nothing}</p>
    ${others > 0 ? html`<p class="complaint">${text.otherEdition({ count: others })}</p>` : nothing}`;
}
