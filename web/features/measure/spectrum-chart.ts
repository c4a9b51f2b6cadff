// The spectrum of the recorded motion, beside the frequencies that the modes predict.

import { html, nothing } from "lit";
import type { Column } from "../../analysis/csv.ts";
import {
  beatPeriod,
  fewestSamples,
  findSpectrum,
  isResolved,
  type Peak,
  resolution,
  type Spectrum,
} from "../../analysis/spectrum.ts";
import { explain } from "../../engine/explain.ts";
import type { Lab } from "../../engine/lab.ts";
import { atFrame, readRecording, recordedSpan, runOrigin } from "../../engine/recording.ts";
import type { Playback } from "../../page/playback.ts";
import { isEnergy, type Quantity } from "../../scene/quantities.ts";
import { type Basis, isSameBasis, type Result, standingOf } from "../../scene/result.ts";
import type { KeyEntry } from "../../widgets/diagram.ts";
import { type Pen, Plot } from "../../widgets/plot.ts";
import { badge } from "../../widgets/result.ts";
import { aliasingNote } from "./aliasing.ts";
import type { MeasureContext } from "./instrument.ts";
import { type Instrument, quantityMenu, reading, unitText } from "./instrument.ts";
import { oscillatingFrequencies } from "./model/mode-finder.ts";
import { canReplay, faintAliasing, isAliased, Replay } from "./model/replay.ts";
import { nameText, spectrumText, text } from "./text.ts";

const refreshMilliseconds = 250;
const replayMilliseconds = 8;
/** A peak further than this part from every mode is given no prediction. */
const widestMatch = 0.1;

function nearest(predicted: number[], { hertz }: Peak): number | undefined {
  return predicted
    .filter((mode) => Math.abs(mode - hertz) < widestMatch * hertz)
    .sort((a, b) => Math.abs(a - hertz) - Math.abs(b - hertz))[0];
}

/** True once the start of the run has been dropped to make room. */
function isRecordingFull(lab: Lab): boolean {
  const { count, current, runStart } = recordedSpan(lab);
  const [oldest = 0] = readRecording(lab, { kind: "time" }, runStart, 1);
  return current === count - 1 && oldest > atFrame(lab, runOrigin, () => lab.time());
}

interface Measurement {
  spectrum: Spectrum | undefined;
  /** The lab's time at the end of the record. */
  time: number;
  /** The recording is too coarse for this motion, and no copy can stand in for it. */
  aliased: boolean;
  isFull?: boolean;
}

export class SpectrumChart implements Instrument {
  readonly #measure: MeasureContext;
  readonly #plot = new Plot();
  #result: Result<Measurement> | undefined;
  #refreshed = 0;
  /** It stands in for the recording once that is found to be too coarse. */
  #replay: Replay | undefined;
  #error: unknown;

  constructor(measure: MeasureContext) {
    this.#measure = measure;
  }

  close(): void {
    this.#plot.clear();
    this.#forget();
  }

  view(playback: Playback) {
    const quantity = this.#quantity(playback);
    const basis = this.#measure.runBasis(playback, { quantity: quantity?.name });
    const result = this.#refresh(playback, quantity, basis);
    const { spectrum, aliased } = result.value;
    const peaks = spectrum?.peaks ?? [];
    const predicted = this.#predicted(playback);
    const resolved = spectrum !== undefined && isResolved(spectrum, predicted);
    const standing = standingOf({ ...result, complete: result.complete && resolved }, basis);
    // An energy swings at the sums and differences of the motion's frequencies.
    const canBeat = quantity && !isEnergy(quantity) && standing === "current";
    const beat = canBeat && spectrum && beatPeriod(spectrum);
    const choose = (name: string) => this.#measure.choose({ spectrum: { quantity: name } });
    const row = (peak: Peak) => {
      const mode = nearest(predicted, peak);
      return html`<tr><td>${reading(peak.hertz)}</td><td>${reading(1 / peak.hertz)}</td>${predicted.length > 0 ? html`<td>${mode ? reading(mode) : spectrumText.noMode()}</td>` : nothing}</tr>`;
    };
    return html`
      <div class="fields">${quantityMenu(spectrumText.of(), this.#measure.quantities(playback), quantity, choose)}</div>
      ${this.#plot.box}
      <table class="terms peaks" data-result=${spectrum ? standing : nothing}>
        <tr><th scope="col">${spectrumText.peak()}</th><th scope="col">${spectrumText.period()}</th>${predicted.length > 0 ? html`<th scope="col">${spectrumText.mode()}</th>` : nothing}</tr>
        ${peaks.map(row)}
      </table>
      ${beat ? html`<p class="finding">${spectrumText.beat.pieces({ period: html`<b class="beat">${text.seconds({ value: reading(beat, 3) })}</b>` })}</p>` : nothing}
      ${aliased && quantity ? aliasingNote(this.#measure, playback, [quantity], text.aliasedPeaks) : this.#note(result, resolved)}`;
  }

  #note({ value: { spectrum, isFull }, complete }: Result<Measurement>, resolved: boolean) {
    if (this.#error) return html`<p class="complaint">${explain(this.#error)}</p>`;
    if (!spectrum)
      return html`<p class="aside">${spectrumText.waiting()} ${spectrumText.skip()}</p>`;
    if (complete && spectrum.hasDiedAway && spectrum.peaks.length === 0)
      return html`<p class="aside">${spectrumText.noMotion()}</p>`;
    const limit = spectrum.hasDiedAway ? spectrumText.diedAway() : isFull && spectrumText.full();
    const caveat = !complete
      ? spectrumText.catchingUp()
      : !resolved && (limit ? spectrumText.unresolved() : spectrumText.notYetResolved());
    return html`
      <p class="aside">
        ${caveat ? html`${badge("unfinished")} ${caveat}` : nothing}
        ${spectrumText.record({ seconds: reading(spectrum.seconds, 3), hertz: reading(resolution(spectrum), 2) })}
        ${this.#replay ? spectrumText.replayed({ rate: reading(1 / this.#replay.interval, 3) }) : limit || spectrumText.skip()}
      </p>`;
  }

  draw(playback: Playback): void {
    const spectrum = this.#result?.value.spectrum;
    const peaks = spectrum?.peaks ?? [];
    const predicted = this.#predicted(playback);
    const top = 1.6 * (peaks.at(-1)?.hertz ?? predicted[0] ?? 0.02 / playback.lab.get("timeStep"));
    const tallest = spectrum?.amplitudes.reduce((a, b) => Math.max(a, b)) || 1;
    const paint = (pen: Pen) => {
      for (const hertz of predicted.filter((mode) => mode < top).slice(0, 40))
        pen.verticalLine(hertz, { ink: "spring", dashed: true });
      // The tallest first, since a label is left out when there is no room.
      for (const { hertz, amplitude } of peaks.toSorted((a, b) => b.amplitude - a.amplitude))
        pen.label(
          hertz,
          amplitude,
          peaks.length > 2 ? reading(hertz) : text.hertz({ value: reading(hertz) }),
        );
    };
    const style = {
      x: spectrumText.frequencyAxis(),
      y: spectrumText.amplitudeAxis({ unit: unitText(this.#quantity(playback)?.unit) }),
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

  key(playback: Playback): KeyEntry[] {
    const key: KeyEntry[] = [
      [{ ink: "trace" }, this.#quantity(playback)?.label() ?? ""],
      [{ ink: "spring", dashed: true }, nameText.modes()],
    ];
    return key.slice(0, this.#predicted(playback).length > 0 ? 2 : 1);
  }

  columns(playback: Playback): Column[] {
    const [spectrum, quantity] = [this.#result?.value.spectrum, this.#quantity(playback)];
    if (!spectrum || !quantity) return [];
    const name = spectrumText.amplitudeOf({ name: quantity.label() });
    const isWhole = this.#result?.complete && isResolved(spectrum, this.#predicted(playback));
    const label = isWhole ? name : text.partialColumn({ name });
    return [
      { label: spectrumText.frequencyAxis(), values: spectrum.hertz },
      { label, unit: unitText(quantity.unit), values: spectrum.amplitudes },
    ];
  }

  #quantity(playback: Playback) {
    return (
      this.#measure.quantity(playback, this.#measure.settings.spectrum?.quantity) ??
      this.#measure.mainPositions(playback)[0]
    );
  }

  #predicted(playback: Playback): number[] {
    return oscillatingFrequencies(this.#measure.modesOf(playback)).map(
      (each) => each / (2 * Math.PI),
    );
  }

  #forget(): void {
    this.#replay?.close();
    this.#replay = this.#result = undefined;
    this.#error = undefined;
  }

  /** Of the motion since the last drag or edit. */
  #refresh(playback: Playback, quantity: Quantity | undefined, basis: Basis): Result<Measurement> {
    const time = playback.lab.time();
    if (!isSameBasis(this.#result?.basis, basis) || this.#replay?.covers(time) === false)
      this.#forget();
    try {
      if (!this.#error) this.#update(playback, quantity, basis);
    } catch (error) {
      this.#error = error;
      this.#result = undefined;
    }
    this.#result ??= {
      value: { spectrum: undefined, time, aliased: false },
      basis,
      complete: false,
    };
    return this.#result;
  }

  #update(playback: Playback, quantity: Quantity | undefined, basis: Basis): void {
    const time = playback.lab.time();
    const complete = this.#catchUp(time);
    const held = this.#result;
    const isBusy = this.#measure.moving || !complete;
    const isFresh = isBusy
      ? performance.now() - this.#refreshed < refreshMilliseconds
      : held?.value.time === time && held.complete;
    if (held && isFresh) return;
    this.#refreshed = performance.now();
    this.#result = { ...this.#read(playback, quantity), basis };
  }

  #catchUp(time: number): boolean {
    const complete = this.#replay?.catchUp(time, replayMilliseconds) ?? true;
    if (!complete) this.#measure.context.redraw();
    return complete;
  }

  #read(
    { lab, experiment }: Playback,
    quantity: Quantity | undefined,
  ): Omit<Result<Measurement>, "basis"> {
    const time = lab.time();
    const { current, runStart } = recordedSpan(lab);
    const count = current + 1 - runStart;
    const none = (aliased: boolean) => ({
      value: { spectrum: undefined, time, aliased },
      complete: true,
    });
    if (!quantity || count < fewestSamples) return none(false);
    if (!this.#replay && isAliased(experiment, quantity, runStart, count, faintAliasing)) {
      if (canReplay(lab, quantity)) this.#replay = new Replay(experiment, quantity);
      else if (isAliased(experiment, quantity, runStart, count)) return none(true);
    }
    const complete = this.#catchUp(time);
    const samples =
      this.#replay?.samplesUntil(time) ?? readRecording(lab, quantity, runStart, count);
    const interval = this.#replay?.interval ?? lab.get("timeStep");
    const spectrum = samples.length >= fewestSamples ? findSpectrum(samples, interval) : undefined;
    return { value: { spectrum, time, aliased: false, isFull: isRecordingFull(lab) }, complete };
  }
}
