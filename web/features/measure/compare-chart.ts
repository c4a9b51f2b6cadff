// The same scene under several methods at once, with their energies on one chart.

import { html, nothing } from "lit";
import type { Column } from "../../analysis/csv.ts";
import { LabError } from "../../engine/errors.ts";
import { explain } from "../../engine/explain.ts";
import { type Channel, idleEnergy, readRecording, recordedSpan } from "../../engine/recording.ts";
import { isLinear } from "../../engine/response.ts";
import type { View } from "../../engine/view.ts";
import { mayShow } from "../../page/hidden-values.ts";
import type { Playback } from "../../page/playback.ts";
import { isSameBasis, type Result, standingOf } from "../../scene/result.ts";
import { choiceLabel } from "../../shell/controls.ts";
import type { KeyEntry } from "../../widgets/diagram.ts";
import { type Line, Plot, type Range, rangeAround } from "../../widgets/plot.ts";
import { badge } from "../../widgets/result.ts";
import { swatch } from "../../widgets/swatch.ts";
import { tickView } from "../../widgets/tick.ts";
import { AliasingCheck } from "./aliasing.ts";
import type { MeasureContext } from "./instrument.ts";
import { columnOf, type Instrument, reading, withUnit } from "./instrument.ts";
import {
  type ComparedMethod,
  Comparison,
  type MethodCopy,
  mostComparedNodes,
} from "./model/comparison.ts";
import { schemesText } from "./schemes-text.ts";
import { compareText, text } from "./text.ts";

const lines: Record<ComparedMethod, Line> = {
  euler: { ink: "tension" },
  "symplectic-euler": { ink: "mass-3" },
  leapfrog: { ink: "mass-2" },
  rk4: { ink: "trace" },
  newton: { ink: "compression" },
  "local-global": { ink: "mass-5", dashed: true },
  "l-bfgs": { ink: "mass-4", dashed: true },
  midpoint: { ink: "mass-1", dotted: true },
  "tr-bdf2": { ink: "mass-4", dotted: true },
  exact: { ink: "text", dashed: true },
};

const longestCurve = 1200;
const catchUpMilliseconds = 8;
/** A method that has gained this many times the scene's energy may run off the charts. */
const mostEnergyGain = 4;

function labelOf(name: ComparedMethod): string {
  if (name === "midpoint" || name === "tr-bdf2") return schemesText[name]();
  return name === "exact" ? compareText.exact() : choiceLabel(name);
}

/** They would give away a hidden value. */
const showsJoules = ({ experiment }: Playback) => mayShow(experiment.built, "energy");

export class CompareChart implements Instrument {
  readonly #measure: MeasureContext;
  readonly #plots = [new Plot(), new Plot()] as const;
  readonly #chosen = new Set<ComparedMethod>(["euler", "leapfrog", "newton", "exact"]);
  readonly #aliasing: AliasingCheck;
  #result: Result<Comparison | undefined> | undefined;
  #error: unknown;

  constructor(measure: MeasureContext) {
    this.#measure = measure;
    this.#aliasing = new AliasingCheck(measure);
  }

  get #comparison(): Comparison | undefined {
    return this.#result?.value;
  }

  /** The copies go, but not where they set off from. */
  close(): void {
    this.#comparison?.choose([]);
    for (const plot of this.#plots) plot.clear();
  }

  /** The copies start again with each new run of the lab. */
  beforeDraw(playback: Playback): void {
    const { lab } = playback;
    const basis = this.#measure.runBasis(playback);
    const isBeforeStart = lab.time() < (this.#comparison?.startTime ?? -Infinity);
    if (isBeforeStart || !isSameBasis(this.#result?.basis, basis)) this.#start(playback, "origin");
    const comparison = this.#comparison;
    if (!comparison || this.#error) return;
    try {
      comparison.choose(this.#offered(playback).filter((name) => this.#chosen.has(name)));
      const complete = comparison.catchUp(lab.time(), catchUpMilliseconds);
      this.#result = { value: comparison, basis, complete };
      if (!complete) this.#measure.context.redraw();
    } catch (error) {
      comparison.choose([]);
      this.#error = error;
    }
  }

  #start(playback: Playback, from: "origin" | "now"): void {
    const { lab, experiment } = playback;
    this.#comparison?.choose([]);
    this.#error =
      lab.nodeCount > mostComparedNodes
        ? new LabError("invalid-value", compareText.tooLarge, {
            nodes: lab.nodeCount,
            most: mostComparedNodes,
          })
        : undefined;
    const canStart = !this.#error && lab.heldNode === undefined;
    const value = canStart ? new Comparison(experiment, from) : undefined;
    this.#result = { value, basis: this.#measure.runBasis(playback), complete: false };
  }

  overlay(view: View): void {
    for (const { name, experiment, failure } of this.#comparison?.copies ?? []) {
      if (!failure) view.drawGhost(experiment.lab, lines[name].ink);
    }
  }

  view(playback: Playback) {
    const row = (name: ComparedMethod) => {
      const copy = this.#comparison?.copies.find((each) => each.name === name);
      const choose = (checked: boolean) =>
        this.#measure.act(() => {
          this.#chosen[checked ? "add" : "delete"](name);
          if (this.#comparison) this.#error = undefined;
        });
      const refusal = this.#comparison?.refusals.get(name);
      if (refusal)
        return html`<li data-method=${name} class="refused" title=${explain(refusal)}>${tickView(html`${swatch(lines[name])}${labelOf(name)}`, this.#chosen.has(name), choose)}<span>${compareText.refuses()}</span></li>`;
      return html`<li data-method=${name}>${tickView(html`${swatch(lines[name])}${labelOf(name)}`, this.#chosen.has(name), choose)}<b>${copy && this.#outcome(playback, copy)}</b></li>`;
    };
    const { lab } = playback;
    const held = this.#comparison && !this.#error ? this.#result : undefined;
    const standing = held && standingOf(held, this.#measure.runBasis(playback));
    const { current, runStart } = recordedSpan(lab);
    const first = Math.max(current - longestCurve, runStart);
    const watched = this.#measure.mainPositions(playback).slice(0, 1);
    const [refusal] = [...this.#chosen].flatMap(
      (name) => this.#comparison?.refusals.get(name) ?? [],
    );
    return html`
      <ul class="methods" data-result=${standing ?? nothing}>${this.#offered(playback).map(row)}</ul>
      <p class="aside" role="status">${this.#error ? explain(this.#error) : compareText.since({ time: reading(this.#comparison?.startTime ?? lab.time()) })}</p>
      <p class="aside">${schemesText.backward()}</p>
      ${refusal ? html`<p class="aside">${explain(refusal)}</p>` : nothing}
      ${this.#asRatio || showsJoules(playback) ? this.#plots[0].box : nothing}${this.#plots[1].box}
      ${standing === "partial" ? this.#lagNote(playback) : nothing}
      ${this.#aliasing.view(playback, watched, first, current + 1 - first)}`;
  }

  #outcome(playback: Playback, { failure, experiment, startEnergy }: MethodCopy): string {
    if (failure instanceof LabError && failure.code === "diverged") return compareText.diverged();
    if (failure) return explain(failure);
    const { total } = experiment.lab.energy();
    if (this.#asRatio) return compareText.ratio({ ratio: reading(total / startEnergy) });
    if (!showsJoules(playback)) return "";
    const gain =
      Math.abs(total - startEnergy) > idleEnergy(experiment.lab).noise ? total - startEnergy : 0;
    return (gain > 0 ? compareText.gain : text.joules)({ value: reading(gain, 3) });
  }

  #lagNote(playback: Playback) {
    const reached = this.#comparison?.reached(playback.lab.time()) ?? 0;
    return html`
      <div class="caveat">
        <p>${badge("unfinished")} ${compareText.behind({ time: reading(reached, 3) })}</p>
        <button class="plain" @click=${() => this.#measure.act(() => this.#start(playback, "now"))}>${compareText.fromNow()}</button>
      </div>`;
  }

  /** The times that are on show, and a way to read a copy at them. */
  #window(playback: Playback) {
    const step = playback.lab.get("timeStep");
    const end = playback.lab.time();
    const count =
      Math.min(Math.round((end - (this.#comparison?.startTime ?? end)) / step), longestCurve) + 1;
    const times = Array.from({ length: count }, (_, i) => end - (count - 1 - i) * step);
    const start = times[0] ?? 0;
    const x: Range = [start, start + Math.max(count - 1, 100) * step];

    // One that has blown up, or is behind, ends early.
    const curve = ({ experiment: { lab } }: MethodCopy, channel: Channel, divisor: number) => {
      const { current } = recordedSpan(lab);
      const first = current - Math.round((lab.time() - start) / step);
      const from = Math.min(Math.max(first, 0), current + 1);
      const values = readRecording(lab, channel, from, current + 1 - from);
      return times
        .map((_, i) => (values[first + i - from] ?? Number.NaN) / divisor)
        .map((value) => (Number.isNaN(value) ? null : value));
    };
    return { times, x, curve };
  }

  key(): KeyEntry[] {
    return (this.#comparison?.copies ?? []).map(({ name }) => [lines[name], labelOf(name)]);
  }

  columns(playback: Playback): Column[] {
    const { times, curve } = this.#window(playback);
    const [watched] = this.#measure.mainPositions(playback);
    const columns = (this.#comparison?.copies ?? []).flatMap((copy) => {
      const read = (channel: Channel) =>
        curve(copy, channel, 1).map((value) => value ?? Number.NaN);
      const own: Column[] = [];
      const energies = read({ kind: "total" });
      if (showsJoules(playback)) own.push({ label: compareText.energyAxis(), values: energies });
      else if (this.#asRatio)
        own.push({
          label: compareText.ratioAxis(),
          values: energies.map((energy) => energy / copy.startEnergy),
        });
      if (watched) own.push(columnOf(watched, read(watched), this.#aliasing.aliased.length > 0));
      return own.map((column) => ({
        ...column,
        label: text.ofRun({ run: labelOf(copy.name), name: column.label }),
      }));
    });
    return columns.length > 0 ? [{ label: text.timeAxis(), values: times }, ...columns] : [];
  }

  draw(playback: Playback): void {
    const copies = this.#comparison?.copies ?? [];
    const { times, x, curve } = this.#window(playback);
    // So that one method's blow-up does not flatten the rest.
    const isBounded = copies.map(
      ({ exact, failure, experiment }) =>
        exact || (!failure && experiment.lab.errorRatio < mostEnergyGain),
    );
    const show = (
      plot: Plot,
      y: string,
      curves: (number | null)[][],
      room: number,
      base: number[][] = [],
    ) => {
      const bounded = curves.filter((_, i) => isBounded[i]);
      const style = {
        x: text.timeAxis(),
        y,
        lines: copies.map(({ name }) => lines[name]),
        height: 12,
      };
      const range = rangeAround(bounded.length > 0 ? [...bounded, ...base] : [], curves, room);
      plot.show(style, { data: [times, ...curves], x, y: range }, this.#measure.look);
    };
    const energies = copies.map((copy) =>
      curve(copy, { kind: "total" }, this.#asRatio ? copy.startEnergy : 1),
    );
    if (this.#asRatio) show(this.#plots[0], compareText.ratioAxis(), energies, 3, [[0]]);
    else show(this.#plots[0], compareText.energyAxis(), energies, 3);
    const [watched] = this.#measure.mainPositions(playback);
    if (watched)
      show(
        this.#plots[1],
        withUnit(watched),
        copies.map((copy) => curve(copy, watched, 1)),
        0.6,
      );
  }

  /** Not of an energy that is only rounding, or that depends on where height is counted from. */
  get #asRatio(): boolean {
    return this.#comparison?.copies.every(({ hasOwnScale }) => hasOwnScale) ?? true;
  }

  #offered({ lab }: Playback): ComparedMethod[] {
    return (Object.keys(lines) as ComparedMethod[]).filter(
      (name) => name !== "exact" || isLinear(lab),
    );
  }
}
