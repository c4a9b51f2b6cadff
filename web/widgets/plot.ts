// A uPlot chart in the lab's colours and type.
import uPlot from "uplot";
import plotStyles from "uplot/dist/uPlot.min.css";
import type { Look } from "../engine/view.ts";
import { language } from "../text/language.ts";
import { colourOf, dashOf, fontOf, type Ink, type Line } from "./drawing.ts";
import { type Pen, penFor, type Range } from "./pen.ts";
import { text } from "./text.ts";
import { logTicks, tickText } from "./ticks.ts";

export type { Ink, Line, Pen, Range };
/** For the features that show a chart. */
export { plotStyles };

/** What can change only by making the chart again. */
export interface PlotStyle {
  x: string;
  y: string;
  lines: Line[];
  /** In text sizes. */
  height: number;
  /** Both axes, or only the horizontal one. */
  logarithmic?: boolean | "x";
}

export interface PlotContent {
  data: uPlot.AlignedData;
  x: Range;
  y: Range;
  paint?(pen: Pen): void;
}

export type Drawing = [style: PlotStyle, content: PlotContent];

const drawings = new WeakMap<Element, Drawing>();

/** What the charts in an element last showed, or would have if it were in the page. */
export function drawingsIn(element: Element): Drawing[] {
  return [...element.querySelectorAll(".chart")].flatMap((box) => {
    const drawing = drawings.get(box);
    return drawing ? [drawing] : [];
  });
}

/** Holds all the values, with round ends. */
export function rangeOf(...lists: ArrayLike<number | null>[]): Range {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) {
      const value = list[i] ?? Number.NaN;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  if (!(low <= high)) return [0, 1];
  // Values that hardly differ get an axis that is wide enough for its ticks to.
  const span = Math.max(high - low, (low === high ? 1 : 1e-5) * Math.abs(high)) || 0.1;
  const margin = Math.max(span / 40, (span - (high - low)) / 2);
  const step = 10 ** Math.floor(Math.log10(span / 2)) / 2;
  const bottom = Math.floor((low - margin) / step) * step;
  // What is never negative gets no negative axis.
  return [
    low >= 0 && high > 0 ? Math.max(bottom, 0) : bottom,
    Math.ceil((high + margin) / step) * step,
  ];
}

/** The same for a logarithmic axis, down to a millionth of the largest. */
export function logRangeOf(...lists: number[][]): Range {
  const positive = lists.flat().filter((value) => value > 0);
  if (positive.length === 0) return [0.1, 10];
  const high = Math.max(...positive);
  return [Math.max(Math.min(...positive), 1e-6 * high) / 1.3, 1.3 * high];
}

/** Holds the `bounded` curves, and the rest up to `room` times their size beyond them. */
export function rangeAround(
  bounded: ArrayLike<number | null>[],
  all: ArrayLike<number | null>[],
  room: number,
): Range {
  if (bounded.length === 0) return rangeOf(...all);
  const [low, high] = rangeOf(...bounded);
  const reach = room * (high - low);
  const [least, most] = [low - reach, high + reach];
  const clip = (value: number | null) =>
    value === null ? null : Math.min(Math.max(value, least), most);
  return rangeOf(...all.map((curve) => Array.from(curve, clip)));
}

export class Plot {
  readonly box = Object.assign(document.createElement("div"), { className: "chart" });
  #plot: uPlot | undefined;
  #madeWith = "";
  #isLogarithmic = false;
  #content: PlotContent = { data: [[]], x: [0, 1], y: [0, 1] };

  constructor() {
    this.box.setAttribute("role", "img");
  }

  show(wanted: PlotStyle, content: PlotContent, look: Look): void {
    // A layout that is short of height says how many ems a chart may have, and whether the chart
    // below names the axis for both.
    const asked = (name: string) => Number(getComputedStyle(this.box).getPropertyValue(name));
    const style = { ...wanted, height: Math.min(wanted.height, asked("--most-ems") || Infinity) };
    if (asked("--shares-axis")) Object.assign(style, { x: "", height: style.height - 1.3 });
    this.box.setAttribute("aria-label", text.plot(wanted));
    this.box.style.height = `${style.height}em`;
    drawings.set(this.box, [wanted, content]);
    const width = this.box.offsetWidth;
    if (width === 0) return;
    const key = JSON.stringify([width, style, look, language().tag]);
    this.#content = content;
    this.#isLogarithmic = Boolean(style.logarithmic);
    if (key === this.#madeWith) {
      this.#plot?.setData(content.data);
      return;
    }
    this.#plot?.destroy();
    this.#madeWith = key;
    this.#plot = new uPlot(this.#options(width, style, look), content.data, this.box);
  }

  /** Only the axes, and what the pen draws, which need not be in order of x as uPlot's data must. */
  sketch(style: Omit<PlotStyle, "lines">, content: Omit<PlotContent, "data">, look: Look): void {
    const data: uPlot.AlignedData = [content.x, [null, null]];
    this.show({ ...style, lines: [{ ink: "trace" }] }, { ...content, data }, look);
  }

  clear(): void {
    drawings.delete(this.box);
    this.#plot?.destroy();
    this.#plot = undefined;
    this.#madeWith = "";
  }

  /** The horizontal value under a pointer. */
  valueAt({ clientX }: MouseEvent): number | undefined {
    const area = this.#plot?.over.getBoundingClientRect();
    if (!area) return undefined;
    const [low, high] = this.#content.x;
    const part = Math.min(Math.max((clientX - area.left) / area.width, 0), 1);
    return this.#isLogarithmic ? low * (high / low) ** part : low + (high - low) * part;
  }

  #options(width: number, style: PlotStyle, look: Look): uPlot.Options {
    const { textSize, weight } = look;
    const isLog = { x: Boolean(style.logarithmic), y: style.logarithmic === true };
    const colour = (ink: Ink) => colourOf(look, ink);
    const font = fontOf(Math.round(0.88 * textSize));
    // A long name on a low chart is set smaller, rather than cut off.
    const uprightName = Math.max(
      Math.min(0.88, (style.height - 2.3) / (0.5 * style.y.length)),
      0.6,
    );
    const grid = { stroke: `color-mix(in srgb, ${colour("wall")} 35%, transparent)`, width: 1 };
    const axis = (name: "x" | "y", size: number, space: number, decades: number): uPlot.Axis => ({
      label: style[name] || undefined,
      font,
      labelFont: name === "y" ? fontOf(Math.round(uprightName * textSize)) : font,
      // The vertical axis makes room for long numbers, which would run into its name.
      size: (_plot, values, index) =>
        textSize *
        Math.max(
          size,
          ...(index === 1 && values ? values.map((tick) => 0.7 + 0.54 * String(tick).length) : []),
        ),
      space: space * textSize,
      labelSize: 1.3 * textSize,
      stroke: colour("text"),
      grid,
      ticks: { ...grid, size: 4 },
      values: (_plot, splits) => splits.map((value) => tickText(value, isLog[name])),
      ...(isLog[name] && {
        splits: (_plot, _axis, low, high) => logTicks(low, high, decades),
        filter: (_plot, splits) => splits,
      }),
    });

    const paint = (plot: uPlot) => {
      const { ctx: context, bbox: box } = plot;
      const { x, y, data } = this.#content;
      const at = (across: number, up: number): [number, number] => [
        plot.valToPos(across, "x", true),
        plot.valToPos(up, "y", true),
      ];
      context.save();
      this.#content.paint?.(
        penFor(
          { context, box, scale: uPlot.pxRatio, x, y, at, curve: [data[0], data[1] ?? []] },
          look,
        ),
      );
      context.restore();
    };

    return {
      width,
      height: style.height * textSize,
      pxAlign: 0,
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, distr: isLog.x ? 3 : 1, range: () => this.#content.x },
        y: { distr: isLog.y ? 3 : 1, range: () => this.#content.y },
      },
      axes: [axis("x", 1.9, 4, 1), axis("y", 3.6, 2, 2)],
      series: [
        {},
        ...style.lines.map((line) => ({
          stroke: colour(line.ink),
          dash: dashOf(line, uPlot.pxRatio),
          width: 2 * weight,
          spanGaps: true,
          points: { show: line.dotted ?? false, size: 5 * weight, fill: colour(line.ink) },
        })),
      ],
      hooks: { draw: [paint] },
    };
  }
}
