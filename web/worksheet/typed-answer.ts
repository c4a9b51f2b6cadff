// A number as a student types it.

import { LabError } from "../engine/errors.ts";
import { parseNumber } from "../scene/numbers.ts";
import { inEnglish } from "../text/language.ts";
import { text } from "./text.ts";
import { conversion } from "./units.ts";

export const longestNumber = 100;

function tidy(typed: string): string {
  return typed
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, (raised) => `^${raised}`)
    .normalize("NFKC")
    .replaceAll("。", ".")
    .replace(/[−–]/g, "-")
    .replace(/\s+/g, " ")
    .trim();
}

/** "1,414" is a decimal in one country and thousands in another, so it has two. */
function readingsOf(digits: string): number[] {
  const isAmbiguous = /^[-+]?[1-9]\d{0,2},\d{3}$/.test(digits);
  const ways = isAmbiguous ? [digits.replace(",", "."), digits.replace(",", "")] : [digits];
  // A mark must not depend on the language of whoever gives it.
  return inEnglish(() => ways.map((way) => parseNumber("answer", way)));
}

/**
 * What it may mean, in `unit`. It may have its symbol before it, a power of ten, an uncertainty and
 * a unit, as in "T = 1,41 ± 0,02 s", or be a plain fraction. Throws if it is no such number.
 */
export function readAnswer(typed: string, unit = ""): number[] {
  const notNumber = () => new LabError("invalid-value", text.notNumber, { value: typed.trim() });
  if (typed.length > longestNumber) throw notNumber();
  const plain = tidy(typed)
    .replace(/^(\p{L}[\p{L}\d_]* ?[=≈]|[=≈~]) ?/u, "")
    .replace(/ ?(±|\+\/?-) ?[\d.,]+/, "")
    .replace(/^\(([^()]*)\)/, "$1")
    .replace(/ ?[x×*·⋅] ?10 ?\^ ?\(?([-+]?\d+)\)?/i, "e$1")
    .replace(/ 1 ?\/(?= ?\p{L})/u, "/")
    .replace(/(?<=[\d\p{L}])\.$/u, "");
  const [, digits = "", divisor = "1", rest = ""] =
    /^([-+]? ?[\d.,'’ ]*?\d[\d.,'’ ]*(?:e ?[-+]? ?\d+)?)(?: ?\/ ?(\d+))?(.*)$/i.exec(plain) ?? [];
  let readings: number[];
  try {
    readings = readingsOf(digits.trim()).map((value) => value / Number(divisor));
  } catch {
    throw notNumber();
  }
  const given = rest.trim();
  if (!readings.every(Number.isFinite) || /^[-+*^.,\d]/.test(given)) throw notNumber();
  const factor = given === "" ? 1 : conversion(given, tidy(unit));
  if (factor === undefined)
    throw new LabError("invalid-value", unit ? text.wrongUnit : text.needsNoUnit, {
      value: given,
      unit,
    });
  return readings.map((value) => value * factor);
}
