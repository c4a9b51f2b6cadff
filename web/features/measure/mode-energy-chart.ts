// The energy of each mode against time.

import { html, nothing } from "lit";
import type { Column } from "../../analysis/csv.ts";
import { explain } from "../../engine/explain.ts";
import { idleEnergy } from "../../engine/recording.ts";
import type { Playback } from "../../page/playback.ts";
import { isSameBasis, type Result } from "../../scene/result.ts";
import type { KeyEntry } from "../../widgets/diagram.ts";
import { type Line, type Pen, Plot, rangeOf } from "../../widgets/plot.ts";
import { badge } from "../../widgets/result.ts";
import { swatch } from "../../widgets/swatch.ts";
import {
  type Instrument,
  type MeasureContext,
  menuView,
  reading,
  timeHeading,
} from "./instrument.ts";
import { distinctLines } from "./lines.ts";
import { anchorNote, waitingForModes } from "./mode-list.ts";
import { type FoundModes, oscillatingFrequencies } from "./model/mode-finder.ts";
import { ModeHistory, type Row, recurrenceOf } from "./model/mode-history.ts";
import { compareText, modeEnergyText, modesText, text } from "./text.ts";

const mostCurves = 6;
/** Of the most that any mode holds. */
const leastShown = 0.002;
/** For each frame. A lab that is paused has no motion to keep smooth. */
const catchUpMilliseconds = { moving: 10, paused: 40 };
/** In periods of the lowest mode. The first is passed at once, and then the chart follows the lab. */
const spans = [1, 20, 200, 2000];

interface Measurement {
  history: ModeHistory;
  of: FoundModes["modes"];
  period: number;
}

export class ModeEnergyChart implements Instrument {
  readonly #measure: MeasureContext;
  readonly #plot = new Plot();
  #result: Result<Measurement> | undefined;
  /** The rows up to the end of the chart, and the modes that are drawn. */
  #shown = { rows: [] as Row[], modes: [] as number[], end: 0 };
  #error: unknown;

  constructor(measure: MeasureContext) {
    this.#measure = measure;
  }

  close(): void {
    this.#plot.clear();
    this.#forget();
  }

  beforeDraw(playback: Playback): void {
    const { lab, experiment } = playback;
    const found = this.#measure.modesOf(playback);
    const basis = this.#measure.runBasis(playback, { periods: this.#periods });
    if (!isSameBasis(this.#result?.basis, basis) || found?.modes !== this.#result?.value.of)
      this.#forget();
    if (
      !found ||
      this.#error ||
      lab.heldNode !== undefined ||
      (!this.#result && lab.brokenCount > 0)
    )
      return;
    const period = (2 * Math.PI) / (oscillatingFrequencies(found)[0] ?? 1);
    const value = this.#result?.value ?? {
      history: new ModeHistory(experiment, found.modes, period),
      of: found.modes,
      period,
    };
    const { history } = value;
    const end = Math.max(lab.time(), history.start.time + this.#periods * period);
    this.#result = { value, basis, complete: false };
    try {
      const milliseconds = catchUpMilliseconds[this.#measure.moving ? "moving" : "paused"];
      this.#result = { value, basis, complete: history.catchUp(end, milliseconds) };
      if (!this.#result.complete) this.#measure.context.redraw();
    } catch (error) {
      this.#error = error;
    }
    const rows = [history.start, ...history.rows.filter(({ time }) => time <= end)];
    this.#shown = { rows, end, modes: this.#fullest(rows, idleEnergy(lab).noise) };
  }

  view(playback: Playback) {
    const choose = (periods: string) =>
      this.#measure.choose({ modeEnergy: { periods: Number(periods) } });
    const options = [...new Set([...spans, this.#periods])]
      .sort((a, b) => a - b)
      .map((count): [string, string] => [
        String(count),
        count === 1 ? modeEnergyText.soFar() : modeEnergyText.periods({ count }),
      ]);
    const lines = this.#lines;
    return html`
      <div class="fields">${menuView(modeEnergyText.show(), options, String(this.#periods), choose)}</div>
      ${this.#plot.box}
      <ul class="curves">${this.#shown.modes.map((mode, i) => html`<li>${swatch(lines[i] as Line)}${modeEnergyText.mode({ number: mode + 1 })}</li>`)}</ul>
      ${this.#verdict(playback)}
      ${anchorNote(playback)}`;
  }

  draw({ lab }: Playback): void {
    const { rows, modes, end } = this.#shown;
    const curves = modes.map((mode) => rows.map(({ energies }) => energies[mode] ?? 0));
    const start = rows[0]?.time ?? 0;
    const paint = (pen: Pen) => lab.time() < end && pen.verticalLine(lab.time(), { ink: "wall" });
    this.#plot.show(
      { x: text.timeAxis(), y: compareText.energyAxis(), lines: this.#lines, height: 18 },
      {
        data: [rows.map(({ time }) => time), ...curves],
        x: [start, end > start ? end : start + 1],
        y: rangeOf([0], ...curves),
        paint,
      },
      this.#measure.look,
    );
  }

  key(): KeyEntry[] {
    const lines = this.#lines;
    return this.#shown.modes.map((mode, i) => [
      lines[i] as Line,
      modeEnergyText.mode({ number: mode + 1 }),
    ]);
  }

  columns(): Column[] {
    const { rows } = this.#shown;
    return [
      { label: timeHeading(this.#result?.complete), values: rows.map(({ time }) => time) },
      ...Array.from(rows[0]?.energies ?? [], (_, mode) => ({
        label: modeEnergyText.mode({ number: mode + 1 }),
        unit: "J",
        values: rows.map(({ energies }) => energies[mode] ?? 0),
      })),
    ];
  }

  get #periods(): number {
    return this.#measure.settings.modeEnergy?.periods ?? 1;
  }

  get #lines(): Line[] {
    return distinctLines(this.#shown.modes.map(() => undefined));
  }

  #fullest(rows: Row[], noise: number): number[] {
    const peaks = Array.from(rows[0]?.energies ?? [], (_, mode) =>
      rows.reduce((most, { energies }) => Math.max(most, Math.abs(energies[mode] ?? 0)), 0),
    );
    const floor = Math.max(leastShown * Math.max(...peaks), noise);
    return [...peaks.keys()]
      .filter((mode) => (peaks[mode] ?? 0) > floor)
      .sort((a, b) => (peaks[b] ?? 0) - (peaks[a] ?? 0))
      .slice(0, mostCurves)
      .sort((a, b) => a - b);
  }

  #verdict({ lab }: Playback) {
    if (this.#error) return html`<p class="complaint">${explain(this.#error)}</p>`;
    if (!this.#result) {
      if (lab.brokenCount > 0) return html`<p class="callout">${modesText.broken()}</p>`;
      return lab.heldNode === undefined ? waitingForModes(this.#measure) : nothing;
    }
    const { value, complete } = this.#result;
    const { history, period } = value;
    const { rows, modes } = this.#shown;
    const back = modes.length > 0 && recurrenceOf(history.start, rows);
    const recurrence =
      back &&
      modeEnergyText.recurrence.pieces({
        number: back.mode + 1,
        percent: html`<b>${reading(100 * back.part, 3)}</b>`,
        time: reading(back.time, 4),
        periods: html`<b>${reading(((back.time - history.start.time) * (value.of.frequencies[back.mode] ?? 0)) / (2 * Math.PI), 3)}</b>`,
      });
    return html`
      <p class="mode-history" data-result=${complete ? "current" : "partial"}>
        ${complete ? nothing : html`${badge("unfinished")} ${modeEnergyText.reached({ time: reading(rows.at(-1)?.time ?? 0, 3) })}`}
        ${history.isBroken ? modeEnergyText.broke() : nothing}
        ${modes.length === 0 && complete ? modeEnergyText.none() : recurrence || nothing}
      </p>
      <p class="aside">
        ${modeEnergyText.scope({ period: reading(period, 3) })}
        ${history.meanOver > 0 ? modeEnergyText.means({ seconds: reading(history.meanOver, 2) }) : nothing}
      </p>`;
  }

  #forget(): void {
    this.#result?.value.history.close();
    this.#result = this.#error = undefined;
    this.#shown = { rows: [], modes: [], end: 0 };
  }
}
