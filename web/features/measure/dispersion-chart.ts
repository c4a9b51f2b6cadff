// The frequency of each mode of a chain against its wave number.

import { html, nothing } from "lit";
import type { Column } from "../../analysis/csv.ts";
import type { Playback } from "../../page/playback.ts";
import { type Pen, Plot, rangeOf } from "../../widgets/plot.ts";
import { type Instrument, type MeasureContext, reading } from "./instrument.ts";
import { waitingForModes } from "./mode-list.ts";
import { type Dispersion, findDispersion, waveNumber } from "./model/dispersion.ts";
import type { FoundModes } from "./model/mode-finder.ts";
import { dispersionText, sweepText } from "./text.ts";

function pointsOf({ waves, cellLength }: Dispersion): [number[], number[]] {
  return [
    waves.map(({ cosine }) => waveNumber(cosine, cellLength)),
    waves.map(({ angularFrequency }) => angularFrequency),
  ];
}

export class DispersionChart implements Instrument {
  readonly #measure: MeasureContext;
  readonly #plot = new Plot();
  #latest: { of: FoundModes["modes"]; dispersion: Dispersion | undefined } | undefined;

  constructor(measure: MeasureContext) {
    this.#measure = measure;
  }

  close(): void {
    this.#plot.clear();
  }

  view(playback: Playback) {
    const isCurrent = this.#update(playback);
    const dispersion = this.#latest?.dispersion;
    if (!isCurrent && (!dispersion || this.#measure.finder.error))
      return waitingForModes(this.#measure);
    if (!dispersion) return html`<p class="aside">${dispersionText.uneven()}</p>`;
    const { cell, cellLength, gaps, others, branches } = dispersion;
    const bold = (frequency: number) => html`<b>${reading(frequency)}</b>`;
    return html`
      ${this.#plot.box}
      <p class="dispersion" data-result=${isCurrent ? "current" : "old"}>
        ${dispersionText.cell({ count: cell, length: reading(cellLength) })}
        ${gaps.map(([low, high]) => html`${dispersionText.gap.pieces({ low: bold(low), high: bold(high) })} `)}
        ${others > 0 ? dispersionText.others({ count: others }) : nothing}
      </p>
      ${isCurrent ? html`<p class="aside finding">${dispersionText.dots()} ${branches.length > 0 ? dispersionText.lines() : nothing}</p>` : waitingForModes(this.#measure)}`;
  }

  draw(): void {
    const dispersion = this.#latest?.dispersion;
    if (!dispersion) return;
    const { branches, gaps, cellLength } = dispersion;
    const points = pointsOf(dispersion);
    const paint = (pen: Pen) => {
      for (const gap of gaps) pen.band(gap, "compression");
      for (const branch of branches) pen.path(...branch, { ink: "wall" });
      pen.dots(...points, { ink: "trace" });
    };
    const [, top] = rangeOf([0], points[1], ...branches.map(([, frequencies]) => frequencies));
    this.#plot.sketch(
      { x: dispersionText.waveNumberAxis(), y: sweepText.frequencyAxis(), height: 20 },
      { x: [0, Math.PI / cellLength], y: [0, top], paint },
      this.#measure.look,
    );
  }

  columns(playback: Playback): Column[] {
    const dispersion = this.#update(playback) && this.#latest?.dispersion;
    if (!dispersion) return [];
    const [waveNumbers, frequencies] = pointsOf(dispersion);
    return [
      { label: dispersionText.mode(), values: dispersion.waves.map(({ mode }) => mode + 1) },
      { label: dispersionText.waveNumberAxis(), values: waveNumbers },
      { label: sweepText.frequencyAxis(), values: frequencies },
    ];
  }

  /** False while newer modes are being found. */
  #update(playback: Playback): boolean {
    const found = this.#measure.modesOf(playback);
    const [chain] = this.#measure.chains(playback);
    if (found && chain && found.modes !== this.#latest?.of)
      this.#latest = {
        of: found.modes,
        dispersion: findDispersion(found, chain, playback.lab.dimensions),
      };
    return found !== undefined;
  }
}
