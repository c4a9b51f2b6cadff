// Turns the display's frames into fixed time steps.

/** A longer gap means that the page was not being shown, and is not caught up. */
const longestFrame = 0.25;
const usualFrame = 1 / 60;
const averagingTime = 0.7;

export interface Stepper {
  /** Works briefly on at most so many steps. Returns how many it completed, or nothing to stop. */
  advance(mostSteps: number): number | undefined;
  /** The part that is done of the step under way. */
  progress(): number;
}

export class Clock {
  /** How far the display is from the previous step (0) to the latest one (1). */
  phase = 1;
  #reached = 1;
  #progress = 0;

  /** The part of the wanted speed that was reached lately. */
  get keptUp(): number {
    return Math.min(Math.max(this.#reached, 0), 1);
  }

  /** Shows the latest step, as when paused. */
  settle(): void {
    this.phase = 1;
    this.#reached = 1;
  }

  /**
   * Works on the steps that a frame of `seconds` is owed, until `budget` milliseconds are spent.
   * A step left under way goes on in the next frame, and the rest are dropped, so a slow machine
   * gives slow motion, never a longer step.
   */
  advance(seconds: number, stepsPerSecond: number, budget: number, stepper: Stepper): void {
    const credited = seconds > longestFrame ? usualFrame : seconds;
    const shown = this.phase;
    this.phase += credited * stepsPerSecond;
    const owed = Math.max(Math.ceil(this.phase - 1e-6) - 1, 0);
    this.phase -= owed;

    const deadline = performance.now() + budget;
    let taken = 0;
    while (taken < owed) {
      const completed = stepper.advance(Math.min(owed - taken, 2 * taken + 1));
      if (completed === undefined) return;
      taken += completed;
      if (performance.now() >= deadline) break;
    }
    if (taken < owed) this.phase = 1;
    this.#measure(
      seconds,
      seconds * stepsPerSecond,
      taken + this.phase - shown,
      stepper.progress(),
    );
  }

  /**
   * Work on a step under way counts in advance, which keeps the reading steady between steps. It
   * is taken back when the step is completed or abandoned.
   */
  #measure(seconds: number, wanted: number, moved: number, progress: number): void {
    if (wanted === 0) return;
    const advanced = progress * Math.min(wanted, 1);
    const reached = (moved + advanced - this.#progress) / wanted;
    this.#progress = advanced;
    this.#reached += (reached - this.#reached) * (Math.min(seconds, longestFrame) / averagingTime);
  }
}
