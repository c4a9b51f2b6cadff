// Copies of an experiment that follow it step for step, each under another method.
import type { Method } from "../api.js";
import { LabError, messageOf } from "../engine/errors.ts";
import { startRecording } from "../engine/recording.ts";
import { ExactStepper } from "../engine/response.ts";
import { Experiment } from "../scene/experiment.ts";
import { bareScene } from "./equilibrium.ts";

export type Contender = Method | "exact";

export interface Runner {
  name: Contender;
  experiment: Experiment;
  exact: ExactStepper | undefined;
  startEnergy: number;
  /** Why it has stopped, if it has. */
  failure: string;
}

export const mostComparedNodes = 2000;

export class Comparison {
  readonly runners: Runner[] = [];
  readonly startTime: number;

  /** They all set off from the experiment's current state. */
  constructor(original: Experiment, names: readonly Contender[]) {
    const scene = bareScene(original, "now");
    this.startTime = original.lab.time();
    try {
      for (const name of names) {
        // The exact solution takes no substeps, so any implicit method keeps it within their cap.
        const experiment = new Experiment(original.lab.core, {
          ...scene,
          solver: { ...scene.solver, method: name === "exact" ? "newton" : name },
        });
        const { lab } = experiment;
        startRecording(lab);
        this.runners.push({
          name,
          experiment,
          exact: name === "exact" ? new ExactStepper(lab) : undefined,
          startEnergy: lab.energy().total,
          failure: "",
        });
      }
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Steps them towards `time` for about so long. True if they have all reached it. */
  catchUp(time: number, milliseconds: number): boolean {
    const deadline = performance.now() + milliseconds;
    const isBehind = ({ experiment: { lab }, failure }: Runner) =>
      !failure && time - lab.time() > lab.get("timeStep") / 2;
    for (
      let behind = this.runners.filter(isBehind);
      behind.length > 0;
      behind = behind.filter(isBehind)
    ) {
      for (const runner of behind) {
        try {
          (runner.exact ?? runner.experiment.lab).step(1);
        } catch (error) {
          runner.failure =
            error instanceof LabError && error.code === "diverged" ? "blew up" : messageOf(error);
        }
      }
      if (performance.now() > deadline) return false;
    }
    return true;
  }

  close(): void {
    for (const { experiment, exact } of this.runners.splice(0)) {
      exact?.close();
      experiment.dispose();
    }
  }
}
