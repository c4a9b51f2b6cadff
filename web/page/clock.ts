// Turns the display's frames into fixed time steps.

/** A longer gap means that the page was not being shown, and is not caught up. */
const longestFrame = 0.25;
const usualFrame = 1 / 60;
const averagingTime = 0.7;

export class Clock {
  /** How far the display is from the previous step (0) to the latest one (1). */
  phase = 1;
  /** The part of the wanted speed that was reached lately. */
  keptUp = 1;
  #millisecondsPerStep = Infinity;

  /** Shows the latest step, as when paused. */
  settle(): void {
    this.phase = 1;
    this.keptUp = 1;
  }

  /**
   * Calls `step` for the steps that a frame of `seconds` is owed, until `budget` milliseconds are
   * spent. The rest are dropped, so a slow machine gives slow motion, never a longer step.
   * `step` returns false to stop.
   */
  advance(
    seconds: number,
    stepsPerSecond: number,
    budget: number,
    step: (count: number) => boolean,
  ): void {
    const credited = seconds > longestFrame ? usualFrame : seconds;
    this.phase += credited * stepsPerSecond;
    const owed = Math.max(Math.ceil(this.phase - 1e-6) - 1, 0);
    this.phase -= owed;

    const deadline = performance.now() + budget;
    let taken = 0;
    for (let now = performance.now(); taken < owed && (taken === 0 || now < deadline); ) {
      const count = Math.min(
        owed - taken,
        Math.max(Math.floor((deadline - now) / this.#millisecondsPerStep), 1),
        2 * taken + 1,
      );
      if (!step(count)) return;
      taken += count;
      const before = now;
      now = performance.now();
      this.#millisecondsPerStep = Math.max(now - before, 0.05) / count;
    }

    if (taken < owed) this.phase = 1;
    const reached = (owed > 0 ? taken / owed : 1) * (seconds > 0 ? credited / seconds : 1);
    this.keptUp +=
      (reached - this.keptUp) * Math.min(Math.min(seconds, longestFrame) / averagingTime, 1);
  }
}
