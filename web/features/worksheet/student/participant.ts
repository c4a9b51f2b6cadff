// Who is working in one lab, and where their progress goes.
import type { Playback } from "../../../page/playback.ts";
import { originalTitleOf } from "../../../page/title.ts";
import type { Design } from "../../../scene/setup.ts";
import { studentKey } from "../../../scene/worksheet/student.ts";
import type { Context } from "../../../shell/feature.ts";
import { identityOf } from "../../../worksheet/answer-file.ts";
import { type Key, keyFor } from "../../../worksheet/key.ts";
import type { ScormSession } from "../../../worksheet/scorm-session.ts";
import { text } from "../text.ts";
import { beginSession, CourseStore, scormAttribute } from "./learning-system.ts";
import { Sitting } from "./sitting.ts";
import { BrowserStore, MemoryStore, type Store } from "./stores.ts";

export class Participant {
  readonly context: Context;
  sitting: Sitting | undefined;
  /** This is a SCORM package's page, but nothing launched it. */
  lacksSystem = false;
  /** Begin was pressed with no ID. */
  needsId = false;
  lastTyped = "";
  #ownsPage = false;
  #session: ScormSession | undefined;
  readonly #stores = new Map<string, Store>();
  /** What the author had, while they try the worksheet as a student. */
  #beforePreview: Design | undefined;
  #previewStep = 0;

  constructor(context: Context) {
    this.context = context;
  }

  get isPreview(): boolean {
    return this.#beforePreview !== undefined;
  }

  /** Not where a course or a host page has said who the student is. */
  get mayLeave(): boolean {
    const isNamed = !this.#ownsPage && this.context.host.element.hasAttribute("student");
    return this.isPreview || !(isNamed || this.#session?.student);
  }

  takePage(): void {
    const { element } = this.context.host;
    this.#ownsPage = true;
    if (!element.hasAttribute(scormAttribute)) return;
    const session = beginSession();
    this.#session = session;
    this.lacksSystem = !session;
    if (!session) return;
    if (session.student) element.setAttribute("student", session.student);
    const send = () => this.sitting?.send();
    // A phone may end a page that is out of sight without a word.
    document.addEventListener("visibilitychange", () => document.hidden && send());
    addEventListener("pagehide", () => {
      send();
      session.finish();
    });
    // The session has ended, so a page that Back brings from the cache must begin another.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  attach(playback: Playback | undefined, sameScene: boolean): void {
    const last = this.sitting;
    const { student } = playback?.experiment ?? {};
    if (!sameScene || student === undefined) this.#beforePreview = undefined;
    this.needsId = false;
    const goesOn = sameScene && last !== undefined && student === last.student;
    const sitting = goesOn ? last : playback && this.#sittingFor(playback, sameScene);
    this.sitting = sitting;
    if (!sameScene || !sitting || !playback) return;
    // Once every feature has the new lab.
    queueMicrotask(() => {
      if (this.context.playback !== playback) return;
      if (goesOn) sitting.setWithheld(playback);
      else this.resume();
    });
  }

  resume(): void {
    const { context, sitting } = this;
    const { playback } = context;
    const named = this.#session?.student;
    if (!playback?.experiment.built.outline.worksheet) return;
    // The frame's address may have been left by someone else at this computer.
    if (named && playback.experiment.student !== named) this.#switchTo(named);
    else {
      sitting?.resume(playback);
      sitting?.sendUnsent();
    }
  }

  begin(typed: string): void {
    this.lastTyped = typed;
    this.needsId = typed.trim() === "";
    if (this.needsId) this.context.update();
    else this.#switchTo(typed);
  }

  /** Nothing that is answered is kept. */
  preview(student: string, step = 0): void {
    this.#previewStep = step;
    this.#beforePreview = this.context.playback?.experiment.design;
    this.context.showDrawer(undefined);
    this.#switchTo(student);
  }

  leave(): void {
    const { context } = this;
    const before = this.#beforePreview;
    if (!before) {
      this.lastTyped = this.sitting?.student ?? "";
      this.#switchTo(undefined);
    } else if (context.revise(before, text.panel())) context.toggleDrawer("worksheet");
  }

  /** Each student starts from the scene itself, and not from where the last one left it. */
  #switchTo(student: string | undefined): void {
    const { context } = this;
    const scene = context.playback?.experiment.design.scene;
    if (!context.revise({ scene, values: new Map(), student }, text.panel())) return;
    for (const problem of context.playback?.problems ?? []) context.report(problem);
    context.root.getElementById(student ? "worksheet-title" : "student-id")?.focus();
  }

  #sittingFor(playback: Playback, sameScene: boolean): Sitting | undefined {
    const { context } = this;
    const { student, built, design } = playback.experiment;
    const { worksheet } = built.outline;
    if (!worksheet) return undefined;
    // Not after an edit, or its author would be made a student.
    const isForAnyone =
      !this.#ownsPage && !sameScene && Object.keys(worksheet.vary ?? {}).length === 0;
    if (student === undefined && !isForAnyone) return undefined;
    try {
      const key = keyFor(playback.core, design.scene, student);
      return new Sitting(context, key, student, this.#storeFor(playback, key, student));
    } catch (error) {
      playback.problems.push(error);
      return undefined;
    }
  }

  /** Only Springlab's own page keeps anything outside itself. */
  #storeFor(playback: Playback, { worksheet }: Key, student: string | undefined): Store {
    if (this.isPreview) return new MemoryStore({ step: this.#previewStep, answers: [] });
    const name = `${identityOf(originalTitleOf(playback), worksheet)} ${student ? studentKey(student) : ""}`;
    const store =
      this.#stores.get(name) ??
      (this.#session
        ? new CourseStore(this.#session, name)
        : this.#ownsPage
          ? new BrowserStore(name)
          : new MemoryStore());
    this.#stores.set(name, store);
    return store;
  }
}
