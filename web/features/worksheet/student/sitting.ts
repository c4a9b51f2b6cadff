// One student working through one worksheet.
import type { Marks, WorksheetQuestion, WorksheetStep } from "../../../api.js";
import { explain } from "../../../engine/explain.ts";
import type { Playback } from "../../../page/playback.ts";
import type { Control } from "../../../scene/controls.ts";
import { isVaried, isWithheld } from "../../../scene/worksheet/withheld.ts";
import { type Limits, sceneControls } from "../../../shell/access.ts";
import type { Context } from "../../../shell/feature.ts";
import { type Key, questionsOf } from "../../../worksheet/key.ts";
import { marksFor } from "../../../worksheet/marks.ts";
import { answerTo, noProgress, type Progress, withAnswer } from "../../../worksheet/progress.ts";
import { readAnswer } from "../../../worksheet/typed-answer.ts";
import { text } from "../text.ts";
import { CourseStore } from "./learning-system.ts";
import { limitsOf, showFirstInstrument } from "./offer.ts";
import type { Store } from "./stores.ts";

export type Standing = "right" | "wrong" | "kept" | "unanswered" | "unchecked";

/** A total that is spread over many nodes reads back with rounding. */
function isSame(a: unknown, b: unknown): boolean {
  return a === b || Math.abs(Number(a) - Number(b)) <= 1e-12 * Math.abs(Number(a));
}

export class Sitting {
  readonly context: Context;
  readonly key: Key;
  /** Undefined only where a page that embeds the lab names nobody, and nothing varies. */
  readonly student: string | undefined;
  readonly store: Store;
  progress: Progress;
  marks: Marks;
  limits: Limits;
  /** What is in a question's box or has been chosen, until it is checked. */
  readonly unchecked: Map<string, string | number>;
  /** Why the last answer could not be checked. */
  complaint: string | undefined;
  /** What became of the answer file. */
  downloaded: { name: string; content: string } | undefined;

  constructor(context: Context, key: Key, student: string | undefined, store: Store) {
    this.context = context;
    this.key = key;
    this.student = student;
    this.store = store;
    const { step, ...kept } = store.load() ?? noProgress;
    this.progress = { ...kept, step: Math.min(step, key.steps.length) };
    this.unchecked = new Map(kept.unchecked);
    this.marks = this.#marksOf(this.progress);
    this.limits = limitsOf(context, this.#labStep);
  }

  get course(): CourseStore | undefined {
    return this.store instanceof CourseStore ? this.store : undefined;
  }

  /** Undefined on the summary, which follows the last. */
  get step(): WorksheetStep | undefined {
    return this.key.worksheet.steps[this.progress.step];
  }

  /** On the summary, the lab stays as the last step had it. */
  get #labIndex(): number {
    return Math.min(this.progress.step, this.key.steps.length - 1);
  }

  get #labStep(): WorksheetStep | undefined {
    return this.key.worksheet.steps[this.#labIndex];
  }

  get #everSet(): string[] {
    return this.key.worksheet.steps.flatMap(({ set = {} }) => Object.keys(set));
  }

  standingOf({ id, written }: WorksheetQuestion): Standing {
    if (!answerTo(this.progress, id)?.attempts) return "unanswered";
    return written ? "kept" : this.marks.right[id] ? "right" : "wrong";
  }

  /** For the lists of steps, where an answer that was typed and left must not pass unnoticed. */
  listedStanding(question: WorksheetQuestion): Standing {
    const given = this.unchecked.get(question.id) ?? "";
    const isNew = given !== "" && given !== answerTo(this.progress, question.id)?.given;
    return isNew && !this.isClosed(question) ? "unchecked" : this.standingOf(question);
  }

  attemptsLeft({ id, attempts = Infinity }: WorksheetQuestion): number {
    return Math.max(attempts - (answerTo(this.progress, id)?.attempts ?? 0), 0);
  }

  isClosed(question: WorksheetQuestion): boolean {
    const isOver = this.progress.handedIn === true || this.attemptsLeft(question) === 0;
    return isOver || this.standingOf(question) === "right";
  }

  /** The controls that the question depends on, and that are no longer where it assumes. */
  movedControls({ experiment: { built } }: Playback): Control[] {
    const { uses = [], values } = this.key.steps[this.progress.step] ?? {};
    return [...uses]
      .map((name) => built.controls.get(name) as Control)
      .filter(
        (each) => !isWithheld(built, each) && !isSame(each.read(), values?.get(each.spec.name)),
      );
  }

  /** For a lab that has just opened. Sliders that its set-up has moved stay where they are. */
  resume(playback: Playback): void {
    const { controls } = this.#labStep ?? {};
    const moved = [...playback.experiment.design.values.keys()];
    const isLeft = (name: string) => moved.includes(name) && (controls?.includes(name) ?? true);
    this.#setLab(playback, this.#everSet, isLeft);
    if (this.#labStep) showFirstInstrument(this.context, this.#labStep);
  }

  goTo(index: number): void {
    const { context, step: left } = this;
    const { playback } = context;
    if (left?.question && this.#hasUnkeptWords(left.question)) this.check(left.question);
    const before = this.key.steps[this.#labIndex]?.values;
    this.#change((progress) => ({ ...progress, step: index }));
    this.send();
    this.complaint = this.downloaded = undefined;
    this.limits = limitsOf(context, this.#labStep);
    const { step } = this;
    if (playback && step) {
      const now = this.key.steps[index]?.values;
      this.#setLab(
        playback,
        this.#everSet.filter((name) => now?.get(name) !== before?.get(name)),
      );
      if (step.set) playback.experiment.reset();
      showFirstInstrument(context, step);
    }
    context.render();
    context.root.getElementById("worksheet-title")?.focus();
  }

  /** For another design of the same scene, which has the student's own values and not a step's. */
  setWithheld(playback: Playback): void {
    this.#setLab(playback, [], (name) => !playback.experiment.isStudents(name));
  }

  putBack(playback: Playback): void {
    this.#setLab(playback, []);
  }

  /** It is kept at once, so that a reload loses nothing. */
  type(question: WorksheetQuestion, given: string | number): void {
    const { id, written } = question;
    this.unchecked.set(id, given);
    this.complaint = undefined;
    if (written) this.#give(question, given, 0);
    else this.#keepUnchecked(id, given);
    this.context.update();
  }

  /** What cannot be read, or is the same as last time, costs no attempt. */
  check(question: WorksheetQuestion): void {
    const { id, written } = question;
    this.#refresh();
    const last = answerTo(this.progress, id);
    const given = this.unchecked.get(id) ?? last?.given ?? "";
    const isRepeat = written ? !this.unchecked.has(id) : given === last?.given;
    this.context.update();
    if (this.isClosed(question) || (isRepeat && last?.attempts)) {
      if (this.unchecked.delete(id)) this.#keepUnchecked(id);
      return;
    }
    this.complaint = complaintAbout(question, given);
    if (this.complaint) return;

    this.unchecked.delete(id);
    this.#keepUnchecked(id);
    this.#give(question, given, 1);
    const { score, outOf } = this.marks;
    const right = written ? undefined : this.marks.right[id];
    this.course?.session.record(question, given, right);
    this.send();
    const detail = { id, given, right, score, outOf };
    this.context.host.element.dispatchEvent(new CustomEvent("answer", { bubbles: true, detail }));
  }

  setName(name: string): void {
    this.#change((progress) => ({ ...progress, name }));
  }

  handIn(): void {
    this.#change((progress) => ({ ...progress, handedIn: true }));
    this.send();
  }

  /** Also after a failure. A worksheet that has been handed in ends its session once that is saved. */
  send(): void {
    const { course } = this;
    this.store.send?.(this.marks);
    if (this.progress.handedIn && !course?.hasFailed) course?.session.finish();
    this.context.update();
  }

  /** Tells the course of the answers that an earlier page could not. */
  sendUnsent(): void {
    const { course } = this;
    if (!course?.hasFailed) return;
    for (const question of questionsOf(this.key.worksheet)) {
      const [now, sent] = [this.progress, course.session.resumed ?? noProgress].map((each) =>
        answerTo(each, question.id),
      );
      if (now?.attempts && now.attempts !== sent?.attempts)
        course.session.record(question, now.given, this.marks.right[question.id]);
    }
    this.send();
  }

  /** Also those that were typed before a reload. */
  #hasUnkeptWords({ id, written }: WorksheetQuestion): boolean {
    const { given = "", attempts = 0 } = answerTo(this.progress, id) ?? {};
    return written === true && given !== "" && (attempts === 0 || this.unchecked.has(id));
  }

  #marksOf(progress: Progress): Marks {
    return marksFor(this.key, (id) => answerTo(progress, id)?.given);
  }

  /** Another tab may have used up an attempt. */
  #refresh(): void {
    this.progress = { ...(this.store.load() ?? this.progress), step: this.progress.step };
    this.marks = this.#marksOf(this.progress);
  }

  #change(change: (progress: Progress) => Progress): void {
    this.#refresh();
    this.progress = change(this.progress);
    this.marks = this.#marksOf(this.progress);
    this.store.keep(this.progress);
  }

  #keepUnchecked(id: string, given?: string | number): void {
    this.#change((progress) => {
      const unchecked = (progress.unchecked ?? []).filter(([other]) => other !== id);
      if (given !== undefined) unchecked.push([id, given]);
      return { ...progress, unchecked: unchecked.length > 0 ? unchecked : undefined };
    });
  }

  #give({ id }: WorksheetQuestion, given: string | number, spent: number): void {
    this.#change((progress) => {
      const attempts = (answerTo(progress, id)?.attempts ?? 0) + spent;
      return withAnswer(progress, { id, given, attempts });
    });
  }

  /** Sets `also`, what the step sets or asks about, and what it gives no way of moving back. */
  #setLab(playback: Playback, also: string[], isLeft = (_: string) => false): void {
    const { experiment } = playback;
    const { set = {}, controls } = this.#labStep ?? {};
    const { values, uses = [] } = this.key.steps[this.#labIndex] ?? {};
    const fixed = sceneControls(playback)
      .filter(
        (each) => isVaried(experiment.built, each) || controls?.includes(each.spec.name) === false,
      )
      .map(({ spec }) => spec.name);
    // A preset goes first, since the controls that it sets may have been set again since.
    const rank = (name: string) => (experiment.control(name).spec.options ? 0 : 1);
    const names = [...new Set([...fixed, ...also, ...Object.keys(set), ...uses])];
    let isChanged = false;
    for (const name of names.sort((a, b) => rank(a) - rank(b))) {
      const value = values?.get(name);
      if (value === undefined || isLeft(name) || isSame(experiment.control(name).read(), value))
        continue;
      try {
        experiment.set(name, value);
        isChanged = true;
      } catch (error) {
        this.context.report(error);
      }
    }
    if (isChanged) experiment.reset();
  }
}

function complaintAbout({ choices, written, unit }: WorksheetQuestion, given: string | number) {
  if (String(given).trim() === "") return choices ? text.chooseFirst() : text.typeFirst();
  try {
    if (!choices && !written) readAnswer(String(given), unit);
    return undefined;
  } catch (error) {
    return explain(error);
  }
}
