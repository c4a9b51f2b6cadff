// A scene that is running: its lab, and the controls by name.
import type { ControlValue, Scene } from "../api.js";
import type { Core } from "../engine/core.ts";
import { LabError, mustBe, naming } from "../engine/errors.ts";
import type { Lab, Moment } from "../engine/lab.ts";
import { listChoices } from "../engine/properties.ts";
import { isGenerated, unlistBodies } from "./bodies.ts";
import { builtInScene } from "./built-in.ts";
import type { Control } from "./controls.ts";
import { type Setup, type SetupOptions, setUp } from "./setup.ts";
import { snapshot } from "./snapshot.ts";
import { startNames } from "./start.ts";
import { validateScene } from "./validate.ts";

/** What has just happened to an experiment. */
export type Change =
  | { type: "control"; name: string; value: ControlValue }
  /** A property was set directly, so the controls alone no longer describe the model. */
  | { type: "edit" }
  | { type: "motion" | "reset" | "disposed" };

export class Experiment {
  onChange: (change: Change) => void = () => {};
  readonly #traced: boolean | undefined;
  #setup: Setup | undefined;

  constructor(core: Core, source: unknown, options: Pick<SetupOptions, "traced"> = {}) {
    this.#traced = options.traced;
    this.#setup = setUp(
      core,
      validateScene(core, typeof source === "string" ? builtInScene(source) : source),
      options,
    );
  }

  /** A new one takes its place when a body is made again. */
  get setup(): Setup {
    if (!this.#setup) throw new LabError("disposed", "this simulation has been disposed");
    return this.#setup;
  }

  get lab(): Lab {
    return this.setup.lab;
  }

  control(name: string): Control {
    const { controls } = this.setup;
    const control = controls.get(name);
    if (!control)
      throw new LabError(
        "invalid-value",
        mustBe("the name of a control", listChoices([...controls.keys()]), name),
      );
    return control;
  }

  set(name: string, value: unknown): void {
    const control = this.control(name);
    const before = control.read();
    control.write(value);
    if (control.owner === "body" && value !== before)
      naming(name, () => this.#rebuild(control, value));
    if (["preset", ...startNames].includes(control.spec.property) && value !== before) this.reset();
    this.onChange({ type: "control", name, value: this.control(name).read() });
  }

  /** Pins a node where it is, or frees it. */
  pin(node: number, pinned: boolean): void {
    this.lab.set("pinned", node, Number(pinned));
    this.onChange({ type: "edit" });
  }

  reset(): void {
    this.lab.reset();
    this.onChange({ type: "reset" });
  }

  toScene(moment: Moment = "now"): Scene {
    return snapshot(this.setup, moment);
  }

  dispose(): void {
    if (!this.#setup) return;
    this.#setup.lab.destroy();
    this.#setup = undefined;
    this.onChange({ type: "disposed" });
  }

  /** Starts again with one parameter of a body changed. The old lab stays if that fails. */
  #rebuild({ spec, indices }: Control, value: unknown): void {
    const old = this.setup;
    const scene = unlistBodies(this.toScene("start"));
    // The body is back at its beginning, even if the scene was saved in mid-run.
    scene.time = 0;
    scene.bodies = scene.bodies?.map((body, index) =>
      index === indices[0] ? { ...body, [spec.property]: value } : body,
    );

    const values = new Map<string, ControlValue>();
    for (const [name, control] of old.controls) {
      const groups =
        control.owner === "node"
          ? old.nodes.groups
          : control.owner === "spring"
            ? old.springs.groups
            : [];
      if (control.indices.some((index) => isGenerated(scene, groups[index])))
        values.set(name, control.read());
    }
    this.#setup = setUp(old.lab.core, scene, { traced: this.#traced, values });
    old.lab.destroy();
    this.onChange({ type: "reset" });
  }
}
