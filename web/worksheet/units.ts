// Units as students type them: "N/m", "N m^-1", "cm", "m/s²" and "seconds".

/** A size in SI units, and the powers of kg, m, s and the radian. */
type Unit = [size: number, kg: number, m: number, s: number, rad: number];

const prefixed: Record<string, Unit> = {
  m: [1, 0, 1, 0, 0],
  s: [1, 0, 0, 1, 0],
  g: [1e-3, 1, 0, 0, 0],
  N: [1, 1, 1, -2, 0],
  J: [1, 1, 2, -2, 0],
  W: [1, 1, 2, -3, 0],
  Pa: [1, 1, -1, -2, 0],
  Hz: [1, 0, 0, -1, 0],
  rad: [1, 0, 0, 0, 1],
};

const prefixes = { "": 1, M: 1e6, k: 1e3, c: 1e-2, m: 1e-3, μ: 1e-6, u: 1e-6 };

const symbols = new Map<string, Unit>([
  ...Object.entries(prefixes).flatMap(([prefix, factor]) =>
    Object.entries(prefixed).map(([symbol, [size, ...powers]]): [string, Unit] => [
      prefix + symbol,
      [factor * size, ...powers],
    ]),
  ),
  ["min", [60, 0, 0, 1, 0]],
  ["°", [Math.PI / 180, 0, 0, 0, 1]],
  ["%", [0.01, 0, 0, 0, 0]],
]);

const words: [RegExp, string][] = [
  [/千克|公斤/g, "kg"],
  [/厘/g, "c"],
  [/毫/g, "m"],
  [/克/g, "g"],
  [/\b(sec(ond)?s?|sekunden?|segundos?)\b|秒/gi, "s"],
  [/\bmet(re|er|ro)s?\b|米/gi, "m"],
  [/\bnewtons?\b|\bn\b|牛顿?/gi, "N"],
  [/\bh(ert)?z\b|赫兹?/gi, "Hz"],
  [/\bkg\b|\bkilogram(s|m|os?)?\b/gi, "kg"],
  [/\brad(ian)?s?\b|弧度/gi, "rad"],
  [/\b(deg(ree)?s?|grad(os?)?)\b|度/gi, "°"],
  [/\s+p(er|ro|or)\s+|每/gi, "/"],
];

/** "Ns" is a newton second, as no prefix is N. */
function symbolsIn(word: string): Unit[] | undefined {
  const whole = symbols.get(word);
  if (whole) return [whole];
  const first = /^(N|kg)./.exec(word)?.[1];
  const rest = first && symbols.get(word.slice(first.length));
  return rest ? [symbols.get(first) as Unit, rest] : undefined;
}

function parseUnit(typed: string): Unit | undefined {
  const plain = words.reduce((text, [word, symbol]) => text.replace(word, symbol), typed);
  const product: Unit = [1, 0, 0, 0, 0];
  const sides = plain.replace(/[()]/g, "").split("/");
  for (const [side, factors] of sides.entries())
    for (const factor of factors.split(/[\s*·⋅.]+/).filter((each) => each && each !== "1")) {
      const [, word = "", exponent = "1"] = /^([^\d^-]+)(?:\^?(-?\d))?$/.exec(factor) ?? [];
      const units = symbolsIn(word);
      if (!units) return undefined;
      for (const [at, [size, ...powers]] of units.entries()) {
        const power = (side > 0 ? -1 : 1) * (at === units.length - 1 ? Number(exponent) : 1);
        product[0] *= size ** power;
        for (const [index, each] of powers.entries())
          (product[index + 1] as number) += each * power;
      }
    }
  return product;
}

/**
 * What a number in the unit `typed` must be multiplied by to be in `wanted`; undefined if it cannot
 * be. The radian counts as a unit, so that hertz are never taken for radians per second.
 */
export function conversion(typed: string, wanted: string): number | undefined {
  const bare = (unit: string) => unit.replace(/\s/g, "");
  if (bare(typed) === bare(wanted)) return 1;
  const [from, to] = [typed, wanted].map(parseUnit);
  if (!from) return bare(typed).toLowerCase() === bare(wanted).toLowerCase() ? 1 : undefined;
  if (!to) return undefined;
  // But 1/s is a usual way to write an angular frequency.
  const compared = from[4] === 0 && from[3] === -1 && !/h(ert)?z/i.test(typed) ? 4 : 5;
  return String(from.slice(1, compared)) === String(to.slice(1, compared))
    ? from[0] / to[0]
    : undefined;
}
