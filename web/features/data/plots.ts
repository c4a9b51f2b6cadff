// What the charts of the data show. The panel and the figure draw the same ones.
import { fewestSamples, findSpectrum, type Spectrum } from "../../analysis/spectrum.ts";
import type { Overlay } from "../../data/fit.ts";
import { resample, type Samples } from "../../data/signal.ts";
import {
  type Drawing,
  type Line,
  type PlotContent,
  type PlotStyle,
  type Range,
  rangeAround,
  rangeOf,
} from "../../widgets/plot.ts";
import type { Selection } from "./selection.ts";
import { text } from "./text.ts";

export const dataLine: Line = { ink: "mass-5" };
export const modelLine: Line = { ink: "tension" };

/** More samples than this merge into a line anyway. */
const mostDots = 1500;
const mostTransformed = 2 ** 15;

export function isDotted({ times }: Samples): boolean {
  return times.length < mostDots;
}

function axisName(name: string, { reading }: Selection): string {
  const unit = reading.quantity?.unit;
  return unit ? text.withUnit({ name, unit }) : name;
}

function timeRange({ times }: Samples): Range {
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  return [first, last > first ? last : first + 1];
}

/** The samples as dots or a line, under a curve. */
function drawing(
  samples: Samples,
  curve: Samples | undefined,
  y: Range,
  style: Omit<PlotStyle, "lines">,
): Drawing {
  const x = timeRange(samples);
  const curves = curve ? [curve.values] : [];
  const lines = curve ? [modelLine] : [];
  if (!isDotted(samples))
    return [
      { ...style, lines: [dataLine, ...lines] },
      { data: [samples.times, samples.values, ...curves], x, y },
    ];
  const paint: PlotContent["paint"] = (pen) => {
    pen.dots(samples.times, samples.values, dataLine, samples.times.length > 300 ? 0.5 : 0.75);
    if (curve) pen.path(curve.times, curve.values, modelLine);
  };
  return [
    { ...style, lines: [modelLine] },
    { data: [x, [null, null]], x, y, paint },
  ];
}

/** Its ends are ticks, since a chart this low has room for no others. */
function residualRange(residuals: Float64Array): Range {
  const largest = residuals.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-30);
  const decade = 10 ** Math.floor(Math.log10(largest));
  const reach = decade * ([1, 2, 2.5, 5].find((each) => each * decade >= largest) ?? 10);
  return [-1.02 * reach, 1.02 * reach];
}

export function curveDrawings(selection: Selection, overlay: Overlay | undefined): Drawing[] {
  const { stretch, reading } = selection;
  const name = axisName(reading.quantity?.label() ?? text.data(), selection);
  const range = rangeAround(
    [stretch.values],
    [stretch.values, rangeOf(overlay?.smooth.values ?? stretch.values)],
    0.15,
  );
  const main = drawing(stretch, overlay?.smooth, range, {
    x: text.timeAxis(),
    y: name,
    height: 13,
  });
  if (!overlay) return [main];
  const residuals = { times: stretch.times, values: overlay.residuals };

  const style = { x: text.timeAxis(), y: axisName(text.residualAxis(), selection), height: 9 };
  return [main, drawing(residuals, undefined, residualRange(overlay.residuals), style)];
}

export function spectrumOf(samples: Samples): Spectrum | undefined {
  if (samples.times.length < fewestSamples) return undefined;
  const { values, interval } = resample(samples, mostTransformed);
  return interval > 0 ? findSpectrum(values, interval) : undefined;
}

/** Noise has peaks too. */
export function clearPeaks({ peaks, amplitudes }: Spectrum) {
  const usual = amplitudes.toSorted()[amplitudes.length >> 1] ?? 0;
  const highest = Math.max(...peaks.map(({ amplitude }) => amplitude));
  return peaks.filter(({ amplitude }) => amplitude > Math.max(6 * usual, 0.03 * highest));
}

export function spectrumDrawing(
  selection: Selection,
  ofData: Spectrum,
  overlay: Overlay | undefined,
): Drawing {
  const ofModel = overlay && spectrumOf({ times: selection.stretch.times, values: overlay.curve });
  const spectra = ofModel ? [ofData, ofModel] : [ofData];
  const top = ofData.hertz.at(-1) ?? 1;
  const peaks = spectra.flatMap(clearPeaks).map(({ hertz }) => hertz);
  const amplitudes = spectra.map((each) => each.amplitudes);
  return [
    {
      x: text.frequencyAxis(),
      y: axisName(text.amplitude(), selection),
      lines: [dataLine, { ...modelLine, dashed: true }].slice(0, spectra.length),
      height: 17,
    },
    {
      data: [ofData.hertz, ...amplitudes],
      x: [0, peaks.length > 0 ? Math.min(2.5 * Math.max(...peaks), top) : top],
      y: rangeOf([0], ...amplitudes),
    },
  ];
}
