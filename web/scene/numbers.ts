// Numbers as people type and read them.

import type { ControlValue, ErrorParams } from "../api.js";
import { LabError } from "../engine/errors.ts";
import type { Domain } from "../engine/properties.ts";
import { inEnglish } from "../text/language.ts";
import { formatFixed, formatNumber } from "../text/numbers.ts";
import { controlText } from "./text.ts";

const plain = /^(\d+\.?\d*|\.\d+)$/;

/** The digits with a decimal point and no grouping, or undefined if they are no number. */
function normalise(digits: string): string | undefined {
  if (plain.test(digits)) return digits;
  if (/^\d*,\d*$/.test(digits) && digits !== ",") return digits.replace(",", ".");
  const grouped = /^([1-9]\d{0,2}([ ,.'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/.exec(digits);
  return grouped ? `${grouped[1]?.replace(/\D/g, "")}.${grouped[3] ?? ""}` : undefined;
}

/** Takes a decimal point or comma, an exponent, grouped thousands, stray spaces and the unit. */
export function parseNumber(name: string, typed: string, unit = "", more?: ErrorParams): number {
  const tidy = (text: string) =>
    text
      .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
      .replaceAll("。", ".")
      .replace(/[−–]/g, "-")
      .replace(/\s+/g, " ")
      .trim();
  let text = tidy(typed);
  if (unit && text.endsWith(tidy(unit))) text = text.slice(0, -tidy(unit).length);
  // "2×10⁸" and "2 x 10^8", as a textbook writes 2e8.
  text = text.replace(
    /[×x*·] ?10(?:\^|(?=[⁻⁰¹²³⁴-⁹]))(.+)/,
    (_, power: string) => `e${tidy(power.normalize("NFKC"))}`,
  );
  text = text.replace(/ ?([-+.,eE]) ?/g, "$1").trim();

  const [, sign = "", digits = "", exponent = ""] =
    /^([-+]?)([^eE]*)([eE][-+]?\d+)?$/.exec(text) ?? [];
  // The language's own decimal mark is taken as that. The other may be grouping thousands.
  const mark = formatFixed(0, 1).charAt(1);
  const [, other = mark] = /^[1-9]\d{0,2}([.,])\d{3}$/.exec(digits) ?? [];
  if (!exponent && other !== mark) {
    // As text, or the page would group the larger, which is just what is ambiguous.
    const reading = (point: string) => formatNumber(Number(sign + digits.replace(other, point)), 6);
    const params = { field: name, value: typed.trim(), large: reading(""), small: reading(".") };
    throw new LabError("invalid-value", controlText.ambiguous, { ...more, ...params });
  }
  const normal = normalise(digits);
  if (normal === undefined) {
    const wording = unit ? controlText.notQuantity : controlText.notNumber;
    throw new LabError("invalid-value", wording, { ...more, field: name, unit, value: typed });
  }
  return Number(sign + normal + exponent);
}

const switchWords = new Map([
  ...["", "1", "true", "on", "yes"].map((word) => [word, true] as const),
  ...["0", "false", "off", "no"].map((word) => [word, false] as const),
]);

/** A control's value from a box. The control then checks its range. */
export function parseValue(
  name: string,
  domain: Domain,
  typed: string,
  more?: ErrorParams,
): ControlValue {
  const word = typed.trim().toLowerCase();
  if (domain.kind === "switch") return switchWords.get(word) ?? word;
  if (domain.kind === "choice" || word === "auto" || word === "never") return word;
  if (word === controlText.never().toLowerCase()) return "never";
  return parseNumber(name, typed, domain.unit, more);
}

/** A link or an attribute means the same in every language. */
export const parseWritten: typeof parseValue = (...given) => inEnglish(() => parseValue(...given));

/** To two significant digits, which read well in a control and keep a link short. */
export function rounded(value: number): number {
  return Number(value.toPrecision(2));
}
