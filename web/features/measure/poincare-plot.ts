// The phase plot once in each period of the driver, from a copy that runs far ahead.

import { html, nothing } from "lit";
import type { Column } from "../../analysis/csv.ts";
import { explain } from "../../engine/explain.ts";
import type { Playback } from "../../page/playback.ts";
import type { Quantity } from "../../scene/quantities.ts";
import { isSameBasis, type Result } from "../../scene/result.ts";
import { type Pen, Plot, rangeOf } from "../../widgets/plot.ts";
import { badge } from "../../widgets/result.ts";
import {
  columnOf,
  type Instrument,
  type MeasureContext,
  timeHeading,
  withUnit,
} from "./instrument.ts";
import { periodicDriver } from "./model/periods.ts";
import { findSection, mostPeriods, type Section, settlingPeriods } from "./model/section.ts";
import { runInSlices } from "./model/slices.ts";
import { phaseAxes, phaseMenus } from "./phase-plot.ts";
import { poincareText } from "./text.ts";

/** Changes come in bursts while a slider or a mass is dragged. */
const quietMilliseconds = 120;

export class PoincarePlot implements Instrument {
  readonly #measure: MeasureContext;
  readonly #plot = new Plot();
  #result: Result<Section> | undefined;
  #cancel: (() => void) | undefined;
  #error: unknown;

  constructor(measure: MeasureContext) {
    this.#measure = measure;
  }

  close(): void {
    this.#plot.clear();
    this.#cancel?.();
    if (!this.#result?.complete) this.#result = undefined;
  }

  beforeDraw(playback: Playback): void {
    const [x, y] = phaseAxes(this.#measure, playback);
    const basis = this.#measure.runBasis(playback, { x: x?.name, y: y?.name });
    const driver = periodicDriver(playback.experiment.built);
    if (isSameBasis(this.#result?.basis, basis)) return;
    this.#cancel?.();
    const value: Section = { points: [[], []], orbit: [[], []], times: [] };
    this.#result = { value, basis, complete: false };
    this.#error = undefined;
    if (!x || !y || driver === undefined || playback.lab.heldNode !== undefined) return;
    const { act } = this.#measure;
    this.#cancel = runInSlices(
      findSection(playback.experiment, driver, [x, y], value),
      (complete) => act(() => (this.#result = { value, basis, complete })),
      (error) => act(() => (this.#error = error)),
      quietMilliseconds,
    );
  }

  view(playback: Playback) {
    const isDriven = periodicDriver(playback.experiment.built) !== undefined;
    return html`
      ${phaseMenus(this.#measure, playback)}
      ${this.#plot.box}
      ${isDriven ? this.#verdict() : html`<p>${poincareText.switchedOff()}</p>`}
      ${this.#error ? html`<p class="complaint">${explain(this.#error)}</p>` : nothing}
      <p class="aside finding">${poincareText.method()}</p>`;
  }

  draw(playback: Playback): void {
    const [across, upward] = phaseAxes(this.#measure, playback);
    if (!across || !upward || !this.#result) return;
    const { points, orbit, repeat } = this.#result.value;
    const settled = repeat ? -repeat : settlingPeriods;
    const part = (from: number, to?: number) =>
      points.map((list) => list.slice(from, to)) as Section["points"];
    const paint = (pen: Pen) => {
      if (repeat) pen.path(...orbit, { ink: "wall", faint: true });
      pen.dots(...part(0, settled), { ink: "wall" }, 0.5);
      pen.dots(...part(settled), { ink: "trace" }, repeat ? 1.6 : 0.4);
    };
    const range = (axis: 0 | 1) => rangeOf(points[axis], repeat ? orbit[axis] : []);
    this.#plot.sketch(
      { x: withUnit(across), y: withUnit(upward), height: 22 },
      { x: range(0), y: range(1), paint },
      this.#measure.look,
    );
  }

  columns(playback: Playback): Column[] {
    const { times = [], points = [] } = this.#result?.value ?? {};
    const axes = phaseAxes(this.#measure, playback) as Quantity[];
    return [
      { label: timeHeading(this.#result?.complete), values: times },
      ...points.map((values, axis) => columnOf(axes[axis] as Quantity, values)),
    ];
  }

  #verdict() {
    const { times = [], repeat } = this.#result?.value ?? {};
    if (!this.#result?.complete)
      return html`<p class="section" data-result="partial">${badge("unfinished")} ${poincareText.progress({ done: times.length, all: mostPeriods })}</p>`;
    return html`<p class="section" data-result="current">${repeat ? poincareText.repeats({ count: repeat }) : poincareText.neverRepeats({ all: mostPeriods })}</p>`;
  }
}
