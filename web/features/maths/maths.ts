// The maths panel: derivatives that follow the motion, and a comparison of the solvers.

import { html, render } from "lit";
import type { Playback } from "../../page/playback.ts";
import type { Context } from "../../shell/feature.ts";
import type { Diagram } from "../../widgets/diagram.ts";
import { segmentsView } from "../../widgets/segments.ts";
import { Convergence } from "./convergence.ts";
import { derivativesView, findRemarks } from "./derivatives.ts";
import { derivativesDiagram } from "./diagram.ts";
import { findSparsity, type Sparsity, sparsityView } from "./sparsity.ts";
import { text } from "./text.ts";

type Tab = "derivatives" | "convergence";

export class Maths {
  readonly #context: Context;
  readonly #convergence: Convergence;
  readonly #live = Object.assign(document.createElement("div"), { className: "derivatives" });
  #tab: Tab = "derivatives";
  #sparsity: Sparsity | undefined;
  #remarks: (() => string)[] | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.#convergence = new Convergence(context);
  }

  /** Springs may have been switched, or a body made again. */
  modelChanged(): void {
    this.#sparsity = this.#remarks = undefined;
  }

  /** For a new lab, or none. A comparison on the same scene is kept, as an old result. */
  attach(sameScene: boolean): void {
    if (sameScene) this.close();
    else this.#convergence.forget();
    if (!sameScene) this.#tab = "derivatives";
  }

  close(): void {
    this.#convergence.close();
  }

  view(playback: Playback) {
    const choose = (tab: Tab) => {
      this.#tab = tab;
      this.#context.update();
    };
    const tabs = { derivatives: text.derivatives(), convergence: text.convergence() };
    return html`
      ${segmentsView(text.topic(), tabs, this.#tab, choose)}
      ${this.#tab === "derivatives" ? this.#live : this.#convergence.view(playback)}`;
  }

  draw(playback: Playback): void {
    if (this.#tab === "convergence") this.#convergence.draw();
    else this.#showDerivatives(playback);
  }

  diagram(playback: Playback): Diagram {
    const comparison = this.#tab === "convergence" && this.#convergence.diagram(playback);
    if (comparison) return comparison;
    this.#showDerivatives(playback);
    return derivativesDiagram(this.#live);
  }

  #showDerivatives(playback: Playback): void {
    const sparsity = () => {
      this.#sparsity ??= findSparsity(playback.lab);
      return sparsityView(this.#sparsity);
    };
    this.#remarks ??= findRemarks(playback);
    render(derivativesView(playback, this.#remarks, sparsity), this.#live);
  }
}
