// Numbers, lists and dates as the language writes them.
import { language } from "./language.ts";

/** At most so many significant digits, with no trailing zeros. A box reads it back. */
export function formatNumber(value: number, digits: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "?" : value < 0 ? "-∞" : "∞";
  const options = { maximumSignificantDigits: digits, useGrouping: false };
  const format = language().numbers(`digits ${digits}`, options);
  const short = Number(value.toPrecision(digits)) + 0;
  const size = Math.abs(short);
  if (size === 0 || (size >= 1e-3 && size < 1e6)) return format.format(short);
  const [mantissa, exponent] = short.toExponential().split("e").map(Number);
  return `${format.format(mantissa ?? 0)}e${exponent}`;
}

/** With just so many decimals. */
export function formatFixed(value: number, decimals: number): string {
  const options = {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    useGrouping: false,
  };
  return language().numbers(`decimals ${decimals}`, options).format(value);
}

/** In full, and never with an exponent. */
export function formatCount(count: number, useGrouping = true): string {
  const options = { maximumSignificantDigits: 16, useGrouping };
  return language().numbers(`count ${useGrouping}`, options).format(count);
}

/** With a true minus sign, for a number that is only read. */
export function typeset(number: string): string {
  return number.replace(/^-/, "−");
}

/** "2e8" as "2×10⁸", which a box reads back. */
export function withPowerOfTen(number: string): string {
  const raised = (power: string) => power.replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+sign] ?? "⁻");
  return number.replace(/e(-?\d+)$/, (_, power) => `×10${raised(power)}`);
}

/** For a number that is only read. */
export function formatReading(value: number, digits: number): string {
  return typeset(withPowerOfTen(formatNumber(value, digits)));
}

/** Seconds on a lab's clock, with the decimals that its time step calls for. */
export function formatClock(seconds: number, timeStep: number): string {
  if (timeStep < 1e-6) return formatReading(seconds, 4);
  return formatFixed(seconds, timeStep < 0.01 ? 3 : 2);
}

export function formatList(items: Iterable<string>, joiner: "and" | "or" = "and"): string {
  const { tag } = language();
  const type = joiner === "and" ? "conjunction" : "disjunction";
  return new Intl.ListFormat(tag === "en" ? "en-GB" : tag, { type }).format(items);
}

/** In English it follows the browser, since countries write dates differently. */
export function formatDate(milliseconds: number): string {
  const { tag } = language();
  const options = { dateStyle: "medium", timeStyle: "short" } as const;
  return new Intl.DateTimeFormat(tag === "en" ? undefined : tag, options).format(milliseconds);
}
