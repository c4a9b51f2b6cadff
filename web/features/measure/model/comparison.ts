// Copies of an experiment that follow it step for step, each under another method.
import type { Method, Scene, Scheme, Solver } from "../../../api.js";
import type { Core } from "../../../engine/core.ts";
import { LabError } from "../../../engine/errors.ts";
import { implicitMethods } from "../../../engine/properties.ts";
import { idleEnergy, recordedSpan, seek, startRecording } from "../../../engine/recording.ts";
import { ExactStepper } from "../../../engine/response.ts";
import { Experiment } from "../../../scene/experiment.ts";
import { bareScene, sceneOfRun } from "./equilibrium.ts";

/** An implicit method stands for backward Euler, and the other schemes for themselves. */
export type ComparedMethod = Method | Exclude<Scheme, "backward-euler"> | "exact";

export interface MethodCopy {
  name: ComparedMethod;
  experiment: Experiment;
  exact: ExactStepper | undefined;
  startEnergy: number;
  /** Its energy at the start is all in its motion and springs, and so a fair unit for the rest. */
  hasOwnScale: boolean;
  /** The error that has stopped it, if one has. */
  failure?: unknown;
}

export const mostComparedNodes = 2000;

function solverFor(name: ComparedMethod, own: Solver | undefined): Solver {
  // The exact solution takes no substeps, so any implicit method keeps it within their cap.
  if (name === "exact") return { ...own, method: "newton" };
  if (name !== "midpoint" && name !== "tr-bdf2")
    return { ...own, method: name, scheme: "backward-euler" };
  const method = implicitMethods.find((each) => each === own?.method) ?? "newton";
  return { ...own, method, scheme: name };
}

function stepsTo({ experiment: { lab } }: MethodCopy, time: number): number {
  return Math.round((time - lab.time()) / lab.get("timeStep"));
}

function isBehind(copy: MethodCopy, time: number): boolean {
  return !copy.failure && stepsTo(copy, time) > 0;
}

function release({ experiment, exact }: MethodCopy): void {
  exact?.close();
  experiment.dispose();
}

export class Comparison {
  copies: MethodCopy[] = [];
  /** Why each method that cannot run this scene has no copy. */
  readonly refusals = new Map<ComparedMethod, LabError>();
  readonly startTime: number;
  readonly #core: Core;
  readonly #scene: Scene;

  /** They set off from where the experiment's current run began, however long ago, or from now. */
  constructor(original: Experiment, from: "origin" | "now" = "origin") {
    this.#core = original.lab.core;
    this.#scene = from === "origin" ? sceneOfRun(original) : bareScene(original, "now");
    this.startTime = this.#scene.time ?? 0;
  }

  /** Those that it has already keep their places. With none, it holds no memory in the engine. */
  choose(names: readonly ComparedMethod[]): void {
    for (const copy of this.copies) if (!names.includes(copy.name)) this.#drop(copy);
    for (const name of names)
      if (!this.refusals.has(name) && !this.copies.some((copy) => copy.name === name))
        this.#add(name);
    this.copies.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
  }

  /** Takes them towards `time`, back or on, for about so long. True if they have all reached it. */
  catchUp(time: number, milliseconds: number): boolean {
    const deadline = performance.now() + milliseconds;
    this.#rewind(time);
    const behind = () => this.copies.filter((copy) => isBehind(copy, time));
    for (let left = behind(); left.length > 0; left = behind()) {
      for (const copy of left) {
        try {
          (copy.exact ?? copy.experiment.lab).step(1);
        } catch (error) {
          copy.failure = error;
        }
      }
      if (performance.now() > deadline) break;
    }
    return behind().length === 0;
  }

  /** The time that all those still running have reached, up to `time`. */
  reached(time: number): number {
    const behind = this.copies.filter((copy) => isBehind(copy, time));
    return Math.min(time, ...behind.map(({ experiment }) => experiment.lab.time()));
  }

  /** One whose own recording does not go back so far starts again. */
  #rewind(time: number): void {
    const names = this.copies.map(({ name }) => name);
    for (const copy of this.copies) {
      const { lab } = copy.experiment;
      const steps = stepsTo(copy, time);
      if (steps <= 0) copy.failure = undefined;
      if (steps >= 0) continue;
      const frame = recordedSpan(lab).current + steps;
      if (frame >= 0) seek(lab, frame);
      else this.#drop(copy);
    }
    this.choose(names);
  }

  #add(name: ComparedMethod): void {
    try {
      this.copies.push(this.#makeCopy(name));
    } catch (error) {
      if (!(error instanceof LabError)) throw error;
      this.refusals.set(name, error);
    }
  }

  #drop(copy: MethodCopy): void {
    this.copies = this.copies.filter((other) => other !== copy);
    release(copy);
  }

  #makeCopy(name: ComparedMethod): MethodCopy {
    const experiment = new Experiment(this.#core, {
      ...this.#scene,
      solver: solverFor(name, this.#scene.solver),
    });
    try {
      const { lab } = experiment;
      startRecording(lab);
      const exact = name === "exact" ? new ExactStepper(lab) : undefined;
      const { total } = lab.energy();
      const { noise, taut } = idleEnergy(lab);
      const hasWeight = this.#scene.gravity?.some(Boolean) ?? false;
      const hasOwnScale = total > Math.max(noise, 1e-100) && taut === 0 && !hasWeight;
      return { name, experiment, exact, startEnergy: total, hasOwnScale };
    } catch (error) {
      experiment.dispose();
      throw error;
    }
  }
}
