// Fitted values, with the digits that their errors allow.

import type { Fit } from "../../data/fit.ts";
import type { Playback } from "../../page/playback.ts";
import { phrase } from "../../text/language.ts";
import { formatFixed, formatReading, typeset, withPowerOfTen } from "../../text/numbers.ts";
import { text } from "./text.ts";

export function withUnit(number: string, unit: string | undefined): string {
  return unit ? `${number}\u00a0${unit}` : number;
}

export function reading(value: number, digits = 3): string {
  return formatReading(value, digits);
}

/** The error has one digit, or two if the first is 1 or 2, and the value ends at the same place. */
export function withError(value: number, error: number | undefined): string {
  if (error === undefined || !Number.isFinite(error)) return text.undetermined();
  const shown = Math.max(error, 1e-12 * Math.abs(value), 1e-30);
  const last = Math.floor(Math.log10(shown / 2.95));
  const first = Math.floor(Math.log10(Math.max(Math.abs(value), shown)));
  const power = first < -3 || first > 5 || last > 1 ? first : 0;
  const fixed = (number: number) => {
    const rounded = Math.round(number / 10 ** last) * 10 ** (last - power) + 0;
    return typeset(formatFixed(rounded, Math.max(power - last, 0)));
  };
  const pair = text.plusMinus({ value: fixed(value), error: fixed(shown) });
  return power === 0 ? pair : withPowerOfTen(`(${pair})e${power}`);
}

/** Such as "k = 222.39 ± 0.03 N/m". */
export function valuesText({ experiment }: Playback, { controls }: Fit): string[] {
  return controls.map(({ name, value, error }) => {
    const { spec, domain } = experiment.built.controls.get(name) ?? {};
    const found = withUnit(withError(value, error), error < Infinity ? domain?.unit : "");
    return text.equals({ name: spec?.symbol ?? phrase(spec?.label) ?? name, value: found });
  });
}
