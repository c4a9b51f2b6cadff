// Compares the three implicit solvers on the current step, a slice at a time.

import { html, nothing } from "lit";
import type { Scheme } from "../../api.js";
import { hasAny, hasRodsOrGuides } from "../../engine/constraints.ts";
import { LabError } from "../../engine/errors.ts";
import { explain } from "../../engine/explain.ts";
import { ConvergenceStudy, type Curve } from "../../engine/study.ts";
import type { Playback } from "../../page/playback.ts";
import { type Basis, type Result, standingOf } from "../../scene/result.ts";
import type { Context } from "../../shell/feature.ts";
import { formatCount, formatReading } from "../../text/numbers.ts";
import type { Diagram } from "../../widgets/diagram.ts";
import { equationView } from "../../widgets/equation.ts";
import { Plot } from "../../widgets/plot.ts";
import { badge, basisNow, oldNote } from "../../widgets/result.ts";
import { runButton } from "../../widgets/run-button.ts";
import { stillChart } from "../../widgets/still-chart.ts";
import { swatch } from "../../widgets/swatch.ts";
import { text as widgetText } from "../../widgets/text.ts";
import { curveDrawings, curveLines } from "./chart.ts";
import formulas from "./formulas.json";
import { text } from "./text.ts";

const sliceMilliseconds = 12;
const refreshMilliseconds = 150;
const goal = 1e-3;

function resultRow({ method, errors, milliseconds }: Curve) {
  const reached = errors.findIndex((error) => error <= goal);
  const cell = (amount: string) => html`<td>${reached < 0 ? text.over({ amount }) : amount}</td>`;
  return html`
    <tr>
      <th scope="row">${swatch(curveLines[method])}${text[method]()}</th>
      ${cell(formatCount(reached < 0 ? errors.length - 1 : reached))}
      ${cell(formatReading(milliseconds.at(reached) ?? 0, 2))}
    </tr>`;
}

interface Comparison {
  curves: Curve[];
  /** From which the step was taken. */
  time: number;
  factorMilliseconds?: number;
}

/** Every solver is run to its end, whichever the lab is using. */
const ignoredProperties = /^(method|iterations|tolerance)$/;

/** Its summary gives the time, but a drag changes the step from that time. */
function comparisonBasis(playback: Playback): Basis {
  return basisNow(playback, { motion: playback.lab.energy().hand }, ignoredProperties);
}

function summaryOf({ curves, time, factorMilliseconds }: Comparison): string {
  if (factorMilliseconds === undefined) return "";
  if (curves.every(({ errors }) => errors[0] === 0)) return text.alreadyLeast();
  const milliseconds = formatReading(factorMilliseconds, 2);
  return text.summary({ time: formatReading(time, 4), milliseconds });
}

export class Convergence {
  readonly #context: Context;
  readonly #charts = [new Plot(), new Plot()] as const;
  #study: ConvergenceStudy | undefined;
  /** The last comparison that finished. */
  #finished: Result<Comparison> | undefined;
  /** One that is under way, or was stopped. */
  #attempt: Result<Comparison> | undefined;
  #refreshed = 0;
  #error: unknown;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Stops, and keeps the results. */
  close(): void {
    this.#stop();
    for (const chart of this.#charts) chart.clear();
  }

  forget(): void {
    this.close();
    this.#finished = this.#attempt = undefined;
    this.#error = undefined;
  }

  draw(): void {
    const curves = this.#shown?.value.curves;
    if (!curves) return;
    for (const [i, drawing] of curveDrawings(curves).entries())
      this.#charts[i]?.show(...drawing, this.#context.stage.look);
  }

  /** Undefined until a comparison has finished. */
  diagram(playback: Playback): Diagram | undefined {
    const result = this.#finished;
    if (!result) return undefined;
    const { curves } = result.value;
    const isOld = standingOf(result, comparisonBasis(playback)) === "old";
    return {
      charts: curveDrawings(curves).map(stillChart),
      key: curves.map(({ method }) => [curveLines[method], text[method]()]),
      notes: [`${isOld ? `[${widgetText.old()}] ` : ""}${summaryOf(result.value)}`],
    };
  }

  view(playback: Playback) {
    const study = this.#study;
    const shown = this.#shown;
    const toggle = () => {
      if (this.#study) this.#stop();
      else this.#start(playback);
      this.#context.update();
    };
    const scheme = playback.experiment.control("scheme").read() as Scheme;
    const summary = shown ? summaryOf(shown.value) : `${text[scheme]()} ${text.introduction()}`;
    return html`
      <div class="equations side-by-side">${equationView(formulas[scheme])}${equationView(formulas.error)}</div>
      <div class="run">
        ${runButton(text.compare(), study?.progress, toggle)}
        <p class="aside" role="status">${this.#error ? explain(this.#error) : summary}</p>
      </div>
      ${this.#attempt && !study ? html`<p class="caveat" data-result="partial">${badge("unfinished")} ${text.cancelled()} ${this.#finished ? text.lastFinished() : nothing}</p>` : nothing}
      ${shown ? this.#resultView(playback, shown) : nothing}`;
  }

  get #shown(): Result<Comparison> | undefined {
    return this.#study ? this.#attempt : (this.#finished ?? this.#attempt);
  }

  #resultView(playback: Playback, result: Result<Comparison>) {
    const basis = comparisonBasis(playback);
    const standing = standingOf(result, basis);
    return html`
      ${standing === "old" ? html`<p>${oldNote(playback, result, basis, { motion: text.motion }, text.compareAgain())}</p>` : nothing}
      <table class="terms results" data-result=${standing}>
        <tr><th scope="col">${text.goal()}</th><th scope="col">${text.iterations()}</th><th scope="col">${text.time()}</th></tr>
        ${result.value.curves.map(resultRow)}
      </table>
      ${this.#charts.map(({ box }) => box)}`;
  }

  #start(playback: Playback): void {
    // A running lab would take its share of the time that is being measured.
    this.#context.host.setPlaying(false);
    this.#error = undefined;
    try {
      const { lab } = playback;
      if (hasRodsOrGuides(lab) || hasAny(lab, lab.nodeCount, ["dryFriction"]))
        throw new LabError("unsupported", text.constrained);
      const study = new ConvergenceStudy(playback.lab);
      const [basis, time] = [comparisonBasis(playback), playback.lab.time()];
      this.#study = study;
      this.#attempt = { value: { curves: [], time }, basis, complete: false };
      setTimeout(() => this.#work(study, basis, time));
    } catch (error) {
      this.#error = error;
    }
  }

  #work(study: ConvergenceStudy, basis: Basis, time: number): void {
    if (study !== this.#study) return;
    try {
      if (study.advance(sliceMilliseconds)) {
        const value = {
          curves: study.curves(),
          time,
          factorMilliseconds: study.factorMilliseconds,
        };
        this.#finished = { value, basis, complete: true };
        this.#study = this.#attempt = undefined;
      } else {
        setTimeout(() => this.#work(study, basis, time));
        if (performance.now() - this.#refreshed < refreshMilliseconds) return;
        this.#takeCurves(study);
      }
    } catch (error) {
      this.#stop();
      this.#attempt = undefined;
      this.#error = error;
    }
    this.#context.update();
  }

  #stop(): void {
    if (this.#study) this.#takeCurves(this.#study);
    this.#study?.cancel();
    this.#study = undefined;
  }

  #takeCurves(study: ConvergenceStudy): void {
    this.#attempt &&= {
      ...this.#attempt,
      value: { ...this.#attempt.value, curves: study.curves() },
    };
    this.#refreshed = performance.now();
  }
}
