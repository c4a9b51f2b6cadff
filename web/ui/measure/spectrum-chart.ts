// The spectrum of the recorded motion, beside the frequencies that the modes predict.
import { html, nothing } from "lit";
import { readRecording, recordedSpan } from "../../engine/recording.ts";
import {
  fewestSamples,
  findSpectrum,
  lobeWidth,
  type Peak,
  type Spectrum,
} from "../../measure/spectrum.ts";
import type { Player } from "../../page/player.ts";
import { type Pen, Plot } from "../plot.ts";
import { type Instrument, quantityMenu, reading } from "./instrument.ts";
import type { Measure } from "./measure.ts";

const refreshMilliseconds = 250;
/** A peak further than this part from every mode is given no prediction. */
const widestMatch = 0.1;

function nearest(predicted: number[], { hertz }: Peak): number | undefined {
  return predicted
    .filter((mode) => Math.abs(mode - hertz) < widestMatch * hertz)
    .sort((a, b) => Math.abs(a - hertz) - Math.abs(b - hertz))[0];
}

export class SpectrumChart implements Instrument {
  readonly #measure: Measure;
  readonly #plot = new Plot();
  #key: string | undefined;
  #latest: { spectrum: Spectrum | undefined; seconds: number; at: number } | undefined;

  constructor(measure: Measure) {
    this.#measure = measure;
  }

  changed(): void {
    this.#latest = undefined;
  }

  close(): void {
    this.#plot.clear();
    this.#latest = undefined;
  }

  view(player: Player) {
    const { spectrum, seconds } = this.#refresh(player);
    const peaks = spectrum?.peaks ?? [];
    const predicted = this.#predicted(player);
    const [low, high] = peaks;
    const beats = peaks.length === 2 && low && high && high.hertz < 1.5 * low.hertz;
    const choose = (key: string) =>
      this.#measure.act(() => {
        this.#key = key;
        this.#latest = undefined;
      });
    const row = (peak: Peak) => {
      const mode = nearest(predicted, peak);
      return html`<tr><td>${reading(peak.hertz)}</td><td>${reading(1 / peak.hertz)}</td>${predicted.length > 0 ? html`<td>${mode ? reading(mode) : "none near"}</td>` : nothing}</tr>`;
    };
    return html`
      <div class="fields">${quantityMenu("Spectrum of", this.#measure.quantities(player), this.#quantity(player), choose)}</div>
      ${this.#plot.box}
      <table class="terms peaks">
        <tr><th scope="col">peak (Hz)</th><th scope="col">period (s)</th>${predicted.length > 0 ? html`<th scope="col">mode (Hz), dashed</th>` : nothing}</tr>
        ${peaks.map(row)}
      </table>
      ${beats ? html`<p>Beat period <b class="beat">${reading(1 / (high.hertz - low.hertz), 3)} s</b></p>` : nothing}
      <p class="aside">
        ${spectrum ? `From ${reading(seconds, 3)} s of motion, which tells apart peaks ${reading(lobeWidth / seconds, 1)} Hz apart.` : "Waiting for some motion."}
        Skip ahead for a longer record.
      </p>`;
  }

  draw(player: Player): void {
    const spectrum = this.#latest?.spectrum;
    const peaks = spectrum?.peaks ?? [];
    const predicted = this.#predicted(player);
    const top = 1.6 * (peaks.at(-1)?.hertz ?? predicted[0] ?? 0.02 / player.lab.get("timeStep"));
    const tallest = spectrum?.amplitudes.reduce((a, b) => Math.max(a, b)) || 1;
    const paint = (pen: Pen) => {
      for (const hertz of predicted.filter((mode) => mode < top).slice(0, 40))
        pen.upright(hertz, { ink: "spring", dashed: true });
      peaks.forEach(({ hertz, amplitude }, i) => {
        const crowded = (peaks[i + 1]?.hertz ?? Infinity) - hertz < top / 5;
        pen.text(hertz, amplitude, `${reading(hertz)} Hz`, crowded ? "right" : "left");
      });
    };
    const style = {
      x: "frequency (Hz)",
      y: `amplitude (${this.#quantity(player)?.unit ?? ""})`,
      lines: [{ ink: "trace" as const }],
      height: 18,
    };
    this.#plot.show(
      style,
      {
        data: [spectrum?.hertz ?? [], spectrum?.amplitudes ?? []],
        x: [0, top],
        y: [0, 1.15 * tallest],
        paint,
      },
      this.#measure.look,
    );
  }

  #quantity(player: Player) {
    return (
      this.#measure.quantities(player).find(({ key }) => key === this.#key) ??
      this.#measure.usualQuantities(player)[0]
    );
  }

  #predicted(player: Player): number[] {
    const found = this.#measure.modesOf(player);
    return Array.from(
      found?.modes.frequencies.filter((_, mode) => found.kinds[mode] === "swinging") ?? [],
      (frequency) => frequency / (2 * Math.PI),
    );
  }

  /** Of the motion since the last drag or edit. */
  #refresh(player: Player) {
    const at = performance.now();
    if (this.#latest && this.#measure.moving && at - this.#latest.at < refreshMilliseconds)
      return this.#latest;
    const { lab } = player;
    const { current, calm } = recordedSpan(lab);
    const count = current + 1 - calm;
    const quantity = this.#quantity(player);
    const interval = lab.get("timeStep");
    const spectrum =
      quantity && count >= fewestSamples
        ? findSpectrum(readRecording(lab, quantity, calm, count), interval)
        : undefined;
    this.#latest = { spectrum, seconds: count * interval, at };
    return this.#latest;
  }
}
