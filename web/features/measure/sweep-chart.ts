// The measured amplitude and phase of a driven scene, against frequency.

import { html, nothing } from "lit";
import type { Column } from "../../analysis/csv.ts";
import { explain } from "../../engine/explain.ts";
import { isLinear } from "../../engine/response.ts";
import type { Playback } from "../../page/playback.ts";
import { amplitudeUnit, isPeriodic } from "../../scene/parts/drivers.ts";
import type { Quantity } from "../../scene/quantities.ts";
import { type Basis, type Result, standingOf } from "../../scene/result.ts";
import type { KeyEntry } from "../../widgets/diagram.ts";
import { type Line, logRangeOf, type Pen, Plot, type Range, rangeOf } from "../../widgets/plot.ts";
import { badge, basisNow, oldNote } from "../../widgets/result.ts";
import { runButton } from "../../widgets/run-button.ts";
import { swatch } from "../../widgets/swatch.ts";
import { tickView } from "../../widgets/tick.ts";
import { conditionsNow, differenceText } from "./conditions.ts";
import { dampingText } from "./damping.ts";
import { type Instrument, type MeasureContext, reading } from "./instrument.ts";
import { hasHysteresis } from "./model/resonance.ts";
import { runInSlices } from "./model/slices.ts";
import { sweep } from "./model/sweep.ts";
import { type Source, SweepControls } from "./sweep-controls.ts";
import { type Stroke, SweepCursor } from "./sweep-cursor.ts";
import {
  type Curve,
  curveColumns,
  findingsView,
  heightName,
  heightOf,
  lagInDegrees,
  unitOf,
} from "./sweep-curve.ts";
import { sweepText, text } from "./text.ts";

/** The sweep sets the driver's frequency and phase itself. */
const ignoredBySweep = /^driver(Frequency|Phase)$/;
const lines = {
  up: { ink: "trace" },
  down: { ink: "tension", dashed: true },
  unsteady: { ink: "compression", dotted: true },
  unfinished: { ink: "compression", dashed: true },
} satisfies Record<string, Line>;
const earlierLines: Line[] = [
  { ink: "spring", faint: true },
  { ink: "mass-2", faint: true },
  { ink: "mass-1", faint: true, dashed: true },
];

const settingNames = {
  source: sweepText.driveBy,
  watched: sweepText.watch,
  range: sweepText.range,
};

export class SweepChart implements Instrument {
  readonly #measure: MeasureContext;
  readonly #controls: SweepControls;
  readonly #cursor: SweepCursor;
  readonly #plots = [new Plot(), new Plot()] as const;
  /** The finished sweeps, latest first. The others stay in the background to compare with. */
  #finished: Result<Curve>[] = [];
  /** One that is under way, or was stopped. */
  #attempt: Result<Curve> | undefined;
  #cancel: (() => void) | undefined;
  #error: unknown;

  constructor(measure: MeasureContext) {
    this.#measure = measure;
    this.#controls = new SweepControls(measure);
    this.#cursor = new SweepCursor(measure);
  }

  /** A sweep goes on behind another panel, as it may be wanted for a picture. */
  close(): void {
    for (const plot of this.#plots) plot.clear();
  }

  abandon(): void {
    this.#stop();
  }

  view(playback: Playback) {
    const source = this.#controls.source(playback);
    if (!source) return html`<p class="aside">${sweepText.nothingToDrive()}</p>`;
    const toggle = () =>
      this.#measure.act(() => (this.#cancel ? this.#stop() : this.#start(playback)));
    const progress = this.#cancel && (this.#attempt?.value.progress ?? 0);
    const tick = (name: "ratio" | "logarithmic") =>
      tickView(sweepText[name](), this.#shows(name), (checked) =>
        this.#measure.choose({ sweep: { [name]: checked } }),
      );
    const strokes = this.#strokes();
    const legend = strokes.filter(({ label }) => label);
    return html`
      ${this.#controls.view(playback, runButton(sweepText.run(), progress, toggle))}
      <div class="sweep-report" role="status">${this.#verdict(playback, source)}${this.#cancel ? nothing : this.#stoppedNote()}</div>
      ${this.#cursor.view(this.#plots, strokes)}
      ${legend.length > 1 ? html`<ul class="curves">${legend.map(({ line, label }) => html`<li>${swatch(line)}${label}</li>`)}</ul>` : nothing}
      <div class="ticks">${tick("ratio")}${tick("logarithmic")}</div>`;
  }

  draw(playback: Playback): void {
    const [ratio, logarithmic] = [this.#shows("ratio"), this.#shows("logarithmic")];
    const strokes = this.#strokes();
    const [source, watched] = [this.#controls.source(playback), this.#controls.watched(playback)];
    const subject = this.#leading ?? (source && watched && { source, watched });
    if (!subject) return;
    const ends =
      strokes.length > 0
        ? strokes.flatMap(({ curve: { plan } }) => [plan.low, plan.high])
        : this.#controls.usualRange(playback);
    const x: Range = [Math.min(...ends), Math.max(...ends)];
    const heights = strokes.map(({ curve, points }) =>
      points.map((point) => heightOf(curve, point, ratio)),
    );
    const lags = strokes.map(({ points }) => points.map(lagInDegrees));
    // The latest goes on top.
    const order = [...strokes.keys()].sort(
      (a, b) => Number(!strokes[a]?.line.faint) - Number(!strokes[b]?.line.faint),
    );
    const painter = (values: number[][]) => (pen: Pen) => {
      const { frequency } = this.#cursor;
      if (frequency !== undefined) pen.verticalLine(frequency, { ink: "text", dashed: true });
      for (const i of order) {
        const { points, line } = strokes[i] as Stroke;
        const curve = [points.map((point) => point.angularFrequency), values[i] ?? []] as const;
        if (!line.dotted) pen.path(...curve, line);
        if (line.dotted || line === lines.up) pen.dots(...curve, line, line.dotted ? 1.1 : 0.7);
      }
    };
    const style = { x: sweepText.frequencyAxis() };
    this.#plots[0].sketch(
      { ...style, y: heightName(subject, ratio), height: 13, logarithmic },
      {
        x,
        y: logarithmic ? logRangeOf(...heights) : [0, rangeOf([0], ...heights)[1]],
        paint: painter(heights),
      },
      this.#measure.look,
    );
    this.#plots[1].sketch(
      { ...style, y: sweepText.lagAxis(), height: 10.5, logarithmic: logarithmic && "x" },
      { x, y: rangeOf(...lags, [0, 180]), paint: painter(lags) },
      this.#measure.look,
    );
  }

  key(): KeyEntry[] {
    return this.#strokes().flatMap(({ line, label }): KeyEntry[] => (label ? [[line, label]] : []));
  }

  /** The latest sweep, and then each earlier one. */
  columns(playback: Playback): Column[] {
    const result = this.#finished[0] ?? this.#attempt;
    if (!result) return [];
    const standing = standingOf(result, this.#basis(playback, result.value.rangeTexts));
    const mark = (name: string) =>
      standing === "current" ? name : text[`${standing}Column`]({ name });
    const earlier = this.#finished.slice(1).flatMap(({ value }) => {
      const run = this.#earlierLabel(value, result.value);
      return curveColumns(value, (name) => name).map((column) => ({
        ...column,
        label: text.ofRun({ run, name: column.label }),
      }));
    });
    return [...curveColumns(result.value, mark), ...earlier];
  }

  #shows(option: "ratio" | "logarithmic"): boolean {
    return this.#measure.settings.sweep?.[option] ?? false;
  }

  /** The one that the axes are for. */
  get #leading(): Curve | undefined {
    return ((this.#cancel && this.#attempt) || (this.#finished[0] ?? this.#attempt))?.value;
  }

  /** Only curves in one unit can share the axes. */
  #strokes(): Stroke[] {
    const [latest, ...earlier] = this.#finished.map(({ value }) => value);
    const attempt = this.#attempt?.value;
    const bothWays = (curve: Curve, line: Line, label: string): Stroke[] => [
      { curve, line, label, points: curve.up },
      { curve, line, points: curve.down },
    ];
    const strokes = [
      ...(latest ? this.#latestStrokes(latest) : []),
      ...earlier.flatMap((curve, i) =>
        bothWays(curve, earlierLines[i] as Line, this.#earlierLabel(curve, latest as Curve)),
      ),
      ...(attempt ? bothWays(attempt, lines.unfinished, sweepText.unfinished()) : []),
    ];
    const unit = (curve: Curve) => unitOf(curve, this.#shows("ratio"));
    return strokes.filter(({ curve }) => unit(curve) === unit(this.#leading as Curve));
  }

  #latestStrokes(curve: Curve): Stroke[] {
    const { up, down, watched } = curve;
    const unsteady = [...up, ...down].filter(({ steady }) => !steady);
    const differs = hasHysteresis(up, down) || unsteady.length > 0;
    const strokes = [
      {
        points: up,
        line: lines.up,
        label: differs && down.length > 0 ? sweepText.up() : watched.label(),
      },
      { points: differs ? down : [], line: lines.down, label: sweepText.down() },
      { points: unsteady, line: lines.unsteady, label: sweepText.notSteady() },
    ];
    return strokes
      .filter(({ points }) => points.length > 0)
      .map((stroke) => ({ ...stroke, curve }));
  }

  #earlierLabel({ conditions, source, watched }: Curve, latest: Curve): string {
    const own = [
      ...(source.name === latest.source.name ? [] : [source.label]),
      ...(watched.name === latest.watched.name ? [] : [watched.label()]),
    ];
    return sweepText.earlier({ label: differenceText(conditions, latest.conditions, own) });
  }

  /** A box that is left alone follows the modes, and that is no change by the user. */
  #basis(playback: Playback, rangeBefore: string[]): Basis {
    const settings = {
      source: this.#controls.source(playback)?.name,
      watched: this.#controls.watched(playback)?.name,
      range: JSON.stringify(this.#controls.rangeTexts(playback, rangeBefore)),
    };
    const basis = basisNow(playback, settings, ignoredBySweep);
    // The start can choose among a scene's equilibria, but a linear one responds alike about any.
    return isLinear(playback.lab) ? { ...basis, state: undefined } : basis;
  }

  #verdict(playback: Playback, { driver }: Source) {
    const [latest] = this.#finished;
    const found = this.#measure.modesOf(playback);
    const damping = dampingText(found?.damping[found.kinds.indexOf("oscillating")]);
    const amplitude = `${reading(driver.amplitude)} ${amplitudeUnit(driver)}`;
    const remarks = [
      !isPeriodic(driver) && sweepText.notPeriodic({ amplitude }),
      driver.kind === "ground" && sweepText.relativeToGround(),
      damping && (latest ? sweepText.lowestModeNow : sweepText.lowestMode)({ damping }),
    ].filter(Boolean);
    const aside = remarks.length > 0 ? html`<p class="aside">${remarks.join(" ")}</p>` : nothing;
    if (!latest) return html`<p>${sweepText.introduction()}</p>${aside}`;
    const basis = this.#basis(playback, latest.value.rangeTexts);
    const standing = standingOf(latest, basis);
    return html`
      <p class="sweep-result" data-result=${standing}>
        ${findingsView(latest.value, this.#shows("ratio"))}
        ${standing === "old" ? oldNote(playback, latest, basis, settingNames, this.#cancel ? "" : sweepText.runAgain()) : nothing}
      </p>
      ${aside}`;
  }

  #stoppedNote() {
    const attempt = this.#attempt?.value;
    const labelOf = (path: string) =>
      path === "low" || path === "high" ? sweepText[path]() : undefined;
    return html`
      ${this.#error ? html`<p class="complaint">${explain(this.#error, labelOf)}</p>` : nothing}
      ${attempt ? html`<p class="caveat" data-result="partial">${badge("unfinished")} ${sweepText.stopped({ count: attempt.up.length + attempt.down.length })}</p>` : nothing}`;
  }

  #start(playback: Playback): void {
    const failed = (error: unknown) =>
      this.#measure.act(() => {
        this.#stop();
        this.#error = error;
      });
    try {
      const controls = this.#controls;
      const plan = controls.plan(playback);
      const rangeTexts = controls.rangeTexts(playback);
      const basis = this.#basis(playback, rangeTexts);
      const value: Curve = {
        up: [],
        down: [],
        plan,
        rangeTexts,
        source: controls.source(playback) as Source,
        watched: controls.watched(playback) as Quantity,
        conditions: conditionsNow(playback, basis),
      };
      const finish = () => {
        this.#stop();
        const earlier = this.#finished.slice(0, earlierLines.length);
        this.#finished = [{ value, basis, complete: true }, ...earlier];
        this.#attempt = undefined;
      };
      this.#attempt = { value, basis, complete: false };
      this.#error = undefined;
      this.#cancel = runInSlices(
        sweep(playback.experiment, plan, value),
        (done) => this.#measure.act(() => done && finish()),
        failed,
      );
    } catch (error) {
      failed(error);
    }
  }

  #stop(): void {
    this.#cancel?.();
    this.#cancel = undefined;
  }
}
