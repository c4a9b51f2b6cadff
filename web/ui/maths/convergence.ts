// Races the three implicit solvers on the current step, a slice at a time.
import { html, nothing } from "lit";
import { messageOf } from "../../engine/errors.ts";
import { ConvergenceStudy, type Curve } from "../../engine/study.ts";
import type { Player } from "../../page/player.ts";
import { formatNumber } from "../../scene/numbers.ts";
import type { Bench } from "../bench.ts";
import { choiceLabel } from "../controls.ts";
import { equationView } from "../equation.ts";
import { Plot } from "../plot.ts";
import { swatch } from "../swatch.ts";
import { curveLines, showCurves } from "./chart.ts";
import formulas from "./formulas.json";

const sliceMilliseconds = 12;
const refreshMilliseconds = 150;
const goal = 1e-3;

function resultRow({ method, errors, milliseconds }: Curve) {
  const reached = errors.findIndex((error) => error <= goal);
  return html`
    <tr>
      <th scope="row">${swatch(curveLines[method])}${choiceLabel(method).replace(/^.*: /, "")}</th>
      <td>${reached < 0 ? `over ${errors.length - 1}` : reached}</td>
      <td>${reached < 0 ? "over " : ""}${formatNumber(milliseconds.at(reached) ?? 0, 2)}</td>
    </tr>`;
}

export class Convergence {
  readonly #bench: Bench;
  readonly #charts = [new Plot(), new Plot()] as const;
  #study: ConvergenceStudy | undefined;
  #curves: Curve[] = [];
  #refreshed = 0;
  #outcome = "";

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  /** Stops, and forgets the results. */
  clear(): void {
    this.#study?.cancel();
    this.#study = undefined;
    this.#curves = [];
    this.#outcome = "";
    for (const chart of this.#charts) chart.clear();
  }

  draw(): void {
    if (!this.#study) return;
    showCurves(this.#charts[0], "iterations", this.#curves, this.#bench.stage.look);
    showCurves(this.#charts[1], "milliseconds", this.#curves, this.#bench.stage.look);
  }

  view(player: Player) {
    const study = this.#study;
    const running = study !== undefined && !study.done;
    return html`
      <div class="equations side-by-side">${equationView(formulas.objective)}${equationView(formulas.error)}</div>
      <div class="run">
        <button class="solid" @click=${() => (running ? this.#finish(study, "Cancelled.") : this.#start(player))}>${running ? "Cancel" : "Compare the solvers"}</button>
        ${running ? html`<progress aria-label="Progress" .value=${study.progress}></progress>` : nothing}
        <p class="aside" role="status">${this.#outcome || (study ? "" : "One step of implicit Euler finds the minimum of g. This pauses the lab, and solves its next step three ways.")}</p>
      </div>
      ${
        study
          ? html`
            <table class="terms results">
              <tr><th scope="col">to an error of 10⁻³</th><th scope="col">iterations</th><th scope="col">time (ms)</th></tr>
              ${this.#curves.map(resultRow)}
            </table>
            ${this.#charts.map(({ box }) => box)}`
          : nothing
      }`;
  }

  #start({ lab }: Player): void {
    this.clear();
    // A running lab would take its share of the time that is being measured.
    this.#bench.host.setPlaying(false);
    try {
      const study = new ConvergenceStudy(lab);
      this.#study = study;
      const time = formatNumber(lab.time(), 4);
      setTimeout(() => this.#work(study, time));
    } catch (error) {
      this.#outcome = messageOf(error);
    }
    this.#bench.update();
  }

  #work(study: ConvergenceStudy, time: string): void {
    if (study.done) return;
    try {
      if (study.advance(sliceMilliseconds)) {
        const atRest = study.curves().every(({ errors }) => errors[0] === 0);
        const factor = `Factoring the shared matrix took ${formatNumber(study.factorMilliseconds, 2)} ms, once.`;
        this.#finish(
          study,
          atRest
            ? "The first guess is already the minimum. Move the body, and try again."
            : `The step from t = ${time} s. ${factor}`,
        );
        return;
      }
    } catch (error) {
      this.#finish(study, messageOf(error));
      return;
    }
    if (performance.now() - this.#refreshed > refreshMilliseconds) this.#refresh(study);
    setTimeout(() => this.#work(study, time));
  }

  #finish(study: ConvergenceStudy, outcome: string): void {
    study.cancel();
    this.#outcome = outcome;
    this.#refresh(study);
  }

  #refresh(study: ConvergenceStudy): void {
    this.#curves = study.curves();
    this.#refreshed = performance.now();
    this.#bench.update();
  }
}
