// Where an axis has ticks, and how they are written.
import { formatNumber, typeset, withPowerOfTen } from "../text/numbers.ts";

export function tickText(value: number, logarithmic?: boolean): string {
  const power = Math.round(Math.log10(value));
  const isPower = Math.abs(Math.log10(value) - power) < 1e-9;
  if (!logarithmic || !isPower || (power >= -2 && power <= 3))
    return typeset(formatNumber(value, 8));
  return withPowerOfTen(`e${power}`).replace("×", "");
}

function powersOfTen(low: number, high: number, every: number): number[] {
  const top = Math.floor(Math.log10(high) + 1e-9);
  const count = Math.floor((top - Math.log10(low) + 1e-9) / every) + 1;
  return Array.from({ length: count }, (_, i) => 10 ** (top - every * (count - 1 - i)));
}

/** Over few decades there are ticks between the powers of ten too. */
export function logTicks(low: number, high: number, every: number): number[] {
  const decades = Math.log10(high / low);
  if (decades > 2.5) return powersOfTen(low, high, decades > 5 ? every : 1);
  if (decades <= 0.9) return evenTicks(low, high, 5);
  const ticks = powersOfTen(low / 10, high, 1).flatMap((power) => [power, 2 * power, 5 * power]);
  return within(ticks, low * (1 - 1e-9), high * (1 + 1e-9));
}

function within(ticks: number[], low: number, high: number): number[] {
  return ticks
    .map((tick) => Number(tick.toPrecision(12)) + 0)
    .filter((tick) => tick >= low && tick <= high);
}

/** At round numbers, with no more than `most` steps across the range. */
export function evenTicks(low: number, high: number, most: number): number[] {
  const unit = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = unit * ([1, 2, 5].find((each) => (high - low) / (each * unit) <= most) ?? 10);
  const ticks = Array.from({ length: most + 2 }, (_, i) => (Math.floor(low / step) + i) * step);
  return within(ticks, low - 1e-9 * step, high + 1e-9 * step);
}
