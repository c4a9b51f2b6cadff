// Relative error against iterations or time, on logarithmic axes.
import uPlot from "uplot";
import { type Curve, studiedMethods } from "../../engine/study.ts";
import { inks, type Look } from "../../engine/view.ts";
import { cssColour } from "../../page/canvas2d.ts";
import { formatNumber } from "../../scene/numbers.ts";

export const curveInks = {
  newton: "mass-3",
  "local-global": "mass-1",
  "l-bfgs": "mass-2",
} as const;
const dashes = { newton: [], "local-global": [7, 4], "l-bfgs": [] };

/** Below this the objective's own rounding shows. */
const leastError = 1e-10;

function powerOfTen(value: number | null): string {
  if (value === null) return "";
  const power = Math.round(Math.log10(value));
  const raised = String(power).replace(/./g, (sign) =>
    "⁻⁰¹²³⁴⁵⁶⁷⁸⁹".charAt("-0123456789".indexOf(sign)),
  );
  return Math.abs(power) <= 3 && power >= -2 ? formatNumber(value, 1) : `10${raised}`;
}

export class Chart {
  readonly box = Object.assign(document.createElement("div"), { className: "chart" });
  readonly #against: "iterations" | "milliseconds";
  #plot: uPlot | undefined;
  #drawnWith = "";

  constructor(against: "iterations" | "milliseconds") {
    this.#against = against;
    this.box.setAttribute("role", "img");
    this.box.setAttribute("aria-label", `Relative error against ${against}`);
  }

  /** `version` changes whenever the curves do. */
  show(curves: Curve[], version: number, look: Look): void {
    const width = this.box.offsetWidth;
    const key = JSON.stringify([width, look, version]);
    if (width === 0 || key === this.#drawnWith) return;
    this.clear();
    this.#drawnWith = key;
    this.#plot = new uPlot(this.#options(width, look), this.#table(curves), this.box);
  }

  clear(): void {
    this.#plot?.destroy();
    this.#plot = undefined;
    this.#drawnWith = "";
  }

  #table(curves: Curve[]): uPlot.AlignedData {
    const tables = studiedMethods.map((method): [number[], number[]] => {
      const { errors = [], milliseconds = [] } =
        curves.find((curve) => curve.method === method) ?? {};
      const points = errors.map((error, i): [number, number] => [
        this.#against === "iterations" ? i : (milliseconds[i] ?? 0),
        Math.max(error, leastError),
      ]);
      // A coarse clock gives several iterations the same time, of which the last is kept.
      const distinct = new Map(points.filter(([x]) => x > 0));
      return [[...distinct.keys()], [...distinct.values()]];
    });
    return uPlot.join(tables);
  }

  #options(width: number, { colours, textSize, weight }: Look): uPlot.Options {
    const colour = (ink: (typeof inks)[number]) => cssColour(colours[inks.indexOf(ink)] ?? 0);
    const font = `${Math.round(0.88 * textSize)}px "Springlab Figtree", system-ui, sans-serif`;
    const grid = { stroke: `color-mix(in srgb, ${colour("wall")} 35%, transparent)`, width: 1 };
    const axis = (label: string, size: number, every: number): uPlot.Axis => ({
      label,
      font,
      labelFont: font,
      size: size * textSize,
      labelSize: 1.3 * textSize,
      stroke: colour("text"),
      grid,
      ticks: { ...grid, size: 4 },
      splits: (_plot, _axis, min, max) => {
        const top = Math.floor(Math.log10(max) + 1e-9);
        return Array.from(
          { length: Math.max(Math.floor((top - Math.log10(min) + 1e-9) / every) + 1, 0) || 0 },
          (_, i) => 10 ** (top - every * i),
        ).reverse();
      },
      filter: (_plot, splits) => splits,
      values: (_plot, splits) => splits.map(powerOfTen),
    });
    return {
      width,
      height: 13 * textSize,
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: {
          time: false,
          distr: 3,
          range: (_plot, min, max) => [
            10 ** Math.floor(Math.log10(min || 1)),
            10 ** Math.floor(Math.log10(max || 1) + 0.999) * (max > min ? 1 : 10),
          ],
        },
        y: { distr: 3, range: [leastError, 1] },
      },
      axes: [
        axis(this.#against === "iterations" ? "iterations" : "time (ms)", 1.9, 1),
        axis("relative error", 3.2, 2),
      ],
      series: [
        {},
        ...studiedMethods.map((method) => ({
          stroke: colour(curveInks[method]),
          dash: dashes[method],
          width: 2.2 * weight,
          spanGaps: true,
          points: { show: method === "newton", size: 6 * weight, fill: colour(curveInks[method]) },
        })),
      ],
    };
  }
}
