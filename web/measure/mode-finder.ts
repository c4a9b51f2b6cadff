// The modes of an experiment about its equilibrium, found when wanted and again after an edit.
import { messageOf } from "../engine/errors.ts";
import { checkModeLimit, Modes } from "../engine/modes.ts";
import type { Experiment } from "../scene/experiment.ts";
import { settledCopy } from "./equilibrium.ts";
import { runInSlices } from "./slices.ts";

const effortPerYield = 2e6;
/** Edits come in bursts while a slider moves. */
const quietMilliseconds = 80;
/** Of the highest frequency. Less is what rounding and an inexact equilibrium leave. */
const zeroFrequency = 1e-5;

export interface FoundModes {
  modes: Modes;
  /** Of every node, at the equilibrium. */
  positions: Float64Array;
  dampingRatios: number[];
  kinds: ("unstable" | "zero" | "swinging")[];
}

export class ModeFinder {
  /** While `stale`, these are still the modes from before the last edit. */
  found: FoundModes | undefined;
  problem = "";
  stale = true;
  readonly #changed: () => void;
  #cancel: (() => void) | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  /** Starts finding them unless they are up to date or on their way. */
  want(experiment: Experiment): void {
    if (!this.stale || this.#cancel) return;
    const failed = (error: unknown) => this.#finish(undefined, messageOf(error));
    this.#cancel = runInSlices(this.#find(experiment), () => {}, failed, quietMilliseconds);
  }

  /** `keep` leaves the old modes on show meanwhile, which is safe while the nodes are the same. */
  invalidate(keep: boolean): void {
    this.#cancel?.();
    this.#cancel = undefined;
    this.stale = true;
    if (keep) return;
    this.found?.modes.close();
    this.found = undefined;
    this.problem = "";
  }

  *#find(experiment: Experiment): Generator<void, void> {
    checkModeLimit(experiment.lab);
    const copy = settledCopy(experiment);
    const positions = copy.lab.vectors("position");
    let modes: Modes | undefined;
    try {
      yield;
      modes = new Modes(copy.lab);
      while (!modes.advance(effortPerYield)) yield;
      const floor = zeroFrequency * Math.max(...modes.frequencies.map(Math.abs));
      const kinds = Array.from(modes.frequencies, (frequency) =>
        Math.abs(frequency) <= floor ? "zero" : frequency < 0 ? "unstable" : "swinging",
      );
      const dampingRatios: number[] = [];
      for (const mode of kinds.keys()) {
        dampingRatios.push(modes.dampingRatio(copy.lab, mode));
        yield;
      }
      const found = { modes, positions, kinds, dampingRatios };
      modes = undefined;
      this.#finish(found, "");
    } finally {
      modes?.close();
      copy.dispose();
    }
  }

  #finish(found: FoundModes | undefined, problem: string): void {
    this.found?.modes.close();
    this.found = found;
    this.problem = problem;
    this.stale = false;
    this.#cancel = undefined;
    this.#changed();
  }
}
