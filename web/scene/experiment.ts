// A scene that is running: its lab, its controls by name, and the design that opens it again.
import type { ControlValue, Scene } from "../api.js";
import type { Core } from "../engine/core.ts";
import { notAChoice } from "../engine/domain-errors.ts";
import { LabError, naming, statusError } from "../engine/errors.ts";
import type { Lab, Moment } from "../engine/lab.ts";
import { type Control, paramsOf } from "./binding.ts";
import { unlistBodies } from "./bodies.ts";
import { hasListedBody, resizesAlone, valuesWithinBodies } from "./body-controls.ts";
import { type BuiltScene, building } from "./build.ts";
import { namingMethod } from "./built-in.ts";
import { ControlLog } from "./control-log.ts";
import { HandStart } from "./hand-start.ts";
import { buildWith, Loaded, loading } from "./loading.ts";
import type { Design } from "./setup.ts";
import { snapshot } from "./snapshot.ts";
import { nearest } from "./spelling.ts";
import { startNames } from "./start.ts";
import { withState } from "./state.ts";
import { controlText } from "./text.ts";
import { validating } from "./validate.ts";
import { finish, part, type Work } from "./work.ts";
import { checkWorksheet, fitsControls } from "./worksheet/check.ts";
import { ownValues } from "./worksheet/student.ts";
import { isVaried } from "./worksheet/withheld.ts";

/** What has just happened to an experiment. */
export type Change =
  /** `lost` is the design before it, if setting the control threw some of that away. */
  | { type: "control"; name: string; value: ControlValue; lost?: Design }
  /** A property was set without a control. */
  | { type: "edit" }
  | { type: "motion" | "reset" | "disposed" };

/** A scene, and the controls that have been set on it. */
interface Basis {
  /** Set if the scene is a built-in one. */
  name: string | undefined;
  scene: Scene;
  log: ControlLog;
}

export class Experiment {
  onChange: (change: Change) => void = () => {};
  /** Each control's value in the scene as it was written. */
  readonly defaults: ReadonlyMap<string, ControlValue>;
  start: HandStart;
  readonly #traced: boolean;
  #built: BuiltScene | undefined;
  #basis: Basis;
  /** The model written out, while no list of values would give it. */
  #listed: Scene | undefined;
  #student: string | undefined;
  /** The same scenes without the student's values. */
  readonly #anonymous = new WeakMap<Scene, Scene>();

  /** `source` is a name, a scene, or one that is `Loaded` already and so shown in a page. */
  constructor(core: Core, source: unknown, { traced = source instanceof Loaded } = {}) {
    const { name, scene, built, defaults } =
      source instanceof Loaded ? source : finish(loading(core, source, traced));
    this.#traced = traced;
    this.#built = built;
    this.#basis = { name, scene, log: new ControlLog(defaults) };
    this.defaults = defaults;
    this.start = new HandStart(built);
    this.#anonymous.set(scene, scene);
    if (!scene.worksheet) return;
    const { student } = scene.worksheet;
    // From here on it is part of the design, and not of the scene.
    delete scene.worksheet.student;
    try {
      checkWorksheet(scene.worksheet, built.controls);
      if (student?.trim()) this.assign(student);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** A new one takes its place when a body is made again, or the start is restored. */
  get built(): BuiltScene {
    if (!this.#built)
      throw statusError("BAD_HANDLE", "disposed", "this simulation has been disposed");
    return this.#built;
  }

  get lab(): Lab {
    return this.built.lab;
  }

  get builtIn(): string | undefined {
    return this.#basis.name;
  }

  /** Whose own values it has, if its scene has a worksheet. */
  get student(): string | undefined {
    return this.#student;
  }

  /** What opens this model again, from its start. It names a student, but holds no value of theirs. */
  get design(): Design {
    const { name, scene, log } = this.#basis;
    const texts = [...(log.exact ? log.values : [])]
      .filter(([each]) => !this.isStudents(each))
      .map(([each, value]) => [each, String(value)] as const);
    return {
      scene: (log.exact && name) || this.#withoutOwnValues(log.exact ? scene : this.#writtenOut()),
      values: namingMethod(name, new Map(texts), "leapfrog"),
      ...(this.#student !== undefined && { student: this.#student }),
      ...this.start.changes,
    };
  }

  control(name: string): Control {
    const { controls } = this.built;
    const control = controls.get(name);
    if (control) return control;
    const choices = [...controls.keys()];
    const meant = nearest(String(name), choices);
    const { message } = notAChoice("the name of a control", choices, name, { meant });
    const params = { value: name, choices, meant, within: String(name) };
    throw new LabError("invalid-value", controlText.noSuchControl, params, message);
  }

  set(name: string, value: unknown): void {
    const control = this.control(name);
    const { property } = control.spec;
    const settings = control.settings(value);
    const changes = value !== control.read();
    const remakes = changes && control.owner === "body";
    const restores = changes && property === "preset" && this.start.changed;
    const lost = restores || (remakes && this.#hasHandwork) ? this.design : undefined;
    if (remakes) {
      naming(name, () => this.#remakeBody(name, value as number), paramsOf(control.spec));
    } else {
      this.#write(control, value, settings);
      if (restores) this.restoreStart();
      else if (changes && ["preset", "shelf", ...startNames].includes(property)) this.reset();
    }
    this.onChange({ type: "control", name, value: this.control(name).read(), lost });
  }

  /** Gives it a student's own values, and starts again. Without a worksheet it does nothing. */
  assign(student: string): void {
    const { worksheet } = this.built.outline;
    if (!worksheet) return;
    const values = ownValues(worksheet, student);
    this.#student = student.trim();
    for (const [name, value] of values) this.set(name, value);
    this.reset();
  }

  /** Whether the student's ID decides this control, which is then neither written nor read back. */
  isStudents(name: string): boolean {
    const control = this.#student === undefined ? undefined : this.built.controls.get(name);
    return control !== undefined && isVaried(this.built, control);
  }

  /** Call it after setting a property without a control. */
  edited(): void {
    this.#basis.log.exact = false;
    this.#listed = undefined;
    this.onChange({ type: "edit" });
  }

  /** Pins nodes where they are, or frees them. */
  pin(nodes: number | number[], pinned: boolean): void {
    for (const node of [nodes].flat()) this.start.pin(node, pinned);
    this.onChange({ type: "edit" });
  }

  /** Takes a state, which has yet to be checked, as the start. */
  *startingFrom(state: unknown): Work {
    const { core } = this.lab;
    const scene = yield* part(0.3, validating(core, withState(this.toScene("start"), state)));
    const built = yield* part(0.7, building(core, scene, { traced: this.#traced }));
    this.lab.destroy();
    this.#built = built;
    this.start.moved(built.lab);
  }

  /** Goes back to the scene's own start, and keeps the controls' values. */
  restoreStart(): void {
    const basis = this.#basis;
    this.#rebuild(
      basis.log.exact
        ? basis
        : { name: undefined, scene: this.#writtenOut(), log: new ControlLog(new Map()) },
    );
  }

  reset(): void {
    this.start.endRun();
    this.lab.reset();
    this.onChange({ type: "reset" });
  }

  /** With a student's true values, for copies. What leaves the page goes through `forSharing`. */
  toScene(moment: Moment = "now"): Scene {
    const scene = snapshot(this.built, moment);
    // A control goes with its springs when they break.
    if (scene.worksheet && !fitsControls(scene, this.built.controls)) delete scene.worksheet;
    return scene;
  }

  /** One of its own scenes, with the student's ID in place of their values. */
  forSharing(scene: Scene): Scene {
    const [shared, student] = [this.#withoutOwnValues(scene), this.#student];
    const { worksheet } = shared;
    return worksheet && student ? { ...shared, worksheet: { ...worksheet, student } } : shared;
  }

  /** Its start, without the springs that were cut before the run. */
  toSceneWithCuts(): Scene {
    const scene = this.toScene("start");
    const { cuts } = this.start.changes;
    if (!cuts) return scene;
    const copy = new Experiment(this.lab.core, scene);
    copy.lab.cut(cuts);
    const cut = copy.toScene();
    copy.dispose();
    return cut;
  }

  dispose(): void {
    if (!this.#built) return;
    this.#built.lab.destroy();
    this.#built = undefined;
    this.onChange({ type: "disposed" });
  }

  /** Whether making a body again may lose something. */
  get #hasHandwork(): boolean {
    const { scene, log } = this.#basis;
    return this.start.changed || !!this.start.changes.cuts || !log.exact || hasListedBody(scene);
  }

  #withoutOwnValues(scene: Scene): Scene {
    if (this.#student === undefined) return scene;
    const known = this.#anonymous.get(scene);
    if (known) return known;
    const copy = new Experiment(this.lab.core, scene);
    try {
      for (const name of Object.keys(this.built.outline.worksheet?.vary ?? {}))
        if (copy.built.controls.has(name)) copy.set(name, this.defaults.get(name));
      const anonymous = copy.toScene("start");
      // The answers follow from the author's values, and not from where the student left a slider.
      const moved = [...copy.built.controls]
        .filter(([name, { read }]) => read() !== this.defaults.get(name) && !this.isStudents(name))
        .map(([name]) => [name, this.defaults.get(name)]);
      const first = anonymous.worksheet?.steps[0];
      if (first && moved.length > 0) first.set = { ...Object.fromEntries(moved), ...first.set };
      this.#anonymous.set(scene, anonymous);
      return anonymous;
    } finally {
      copy.dispose();
    }
  }

  #writtenOut(): Scene {
    this.#listed ??= this.start.takenFrom(this.toScene("start"));
    return this.#listed;
  }

  #write(control: Control, value: unknown, settings: [Control, ControlValue][]): void {
    const { log } = this.#basis;
    const records = settings.map(([each, its]) => log.prepare(each, its, this.built.controls));
    control.write(value);
    for (const record of records) record();
    this.#listed = undefined;
    for (const [{ field, owner, indices }] of settings) {
      if (field === "pinned") this.start.forgetPins(indices);
      if (startNames.includes(field) || owner === "driver") this.start.rewritten();
    }
  }

  /** Starts again with one parameter of a body changed. The old lab stays if that fails. */
  #remakeBody(name: string, value: number): void {
    let basis = this.#basis;
    if (!basis.log.exact || !resizesAlone(basis.scene)) {
      // The body is back at its beginning, even if the scene was saved in mid-run.
      const scene = { ...unlistBodies(this.#writtenOut()), time: 0 };
      const log = new ControlLog(new Map(), valuesWithinBodies(this.built));
      basis = { name: undefined, scene, log };
    }
    const record = basis.log.prepare(this.control(name), value, this.built.controls);
    const values = new Map([...basis.log.values].filter(([each]) => each !== name));
    this.#rebuild(basis, values.set(name, value), () => {
      record();
      // The values that it was given are those of the old size, which the scene no longer has.
      basis.log.exact &&= resizesAlone(basis.scene);
    });
  }

  #rebuild(basis: Basis, values = basis.log.values, built = () => {}): void {
    const old = this.lab;
    this.#built = buildWith(old.core, basis.scene, values, this.#traced);
    old.destroy();
    built();
    this.#basis = basis;
    this.#listed = undefined;
    this.start = new HandStart(this.built);
    this.onChange({ type: "reset" });
  }
}
