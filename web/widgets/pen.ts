// Draws on a chart in the chart's own units, whether that is on screen or in a figure.
import type { Look } from "../engine/view.ts";
import { type Box, colourOf, fontOf, type Ink, type Line, useLine } from "./drawing.ts";

export type Range = [low: number, high: number];

/** Draws over the chart, in its own units. */
export interface Pen {
  /** It has a gap at each NaN. */
  path(xs: ArrayLike<number>, ys: ArrayLike<number>, line: Line): void;
  /** `size` is a multiple of the usual. */
  dots(xs: ArrayLike<number>, ys: ArrayLike<number>, line: Line, size?: number): void;
  /** Shades the chart between two heights. */
  band(heights: Range, ink: Ink): void;
  verticalLine(x: number, line: Line): void;
  /** Over a point, clear of the first curve and earlier labels. With no such place it is left out. */
  label(x: number, y: number, words: string): void;
}

/** The part of a canvas that lies between a chart's axes. */
export interface ChartArea {
  context: CanvasRenderingContext2D;
  box: Box;
  /** Units of the canvas to one of the look's. */
  scale: number;
  x: Range;
  y: Range;
  at(x: number, y: number): [number, number];
  /** The curve that labels keep clear of. */
  curve: [xs: ArrayLike<number>, ys: ArrayLike<number | null | undefined>];
}

function overlaps(a: Box, b: Box): boolean {
  return (
    a.left < b.left + b.width &&
    b.left < a.left + a.width &&
    a.top < b.top + b.height &&
    b.top < a.top + a.height
  );
}

function holds(outer: Box, { left, top, width, height }: Box): boolean {
  return (
    left >= outer.left &&
    top >= 0 &&
    left + width <= outer.left + outer.width &&
    top + height <= outer.top + outer.height
  );
}

function isAboveCurve({ at, curve: [xs, ys] }: ChartArea, box: Box): boolean {
  for (let i = 0; i < xs.length; i++) {
    const [x, y] = at(xs[i] ?? 0, ys[i] ?? Number.NaN);
    if (x > box.left + box.width) break;
    if (x >= box.left && y < box.top + box.height) return false;
  }
  return true;
}

export function penFor(area: ChartArea, look: Look): Pen {
  const { context, box, scale, at } = area;
  const weight = look.weight * scale;
  const within = (margin: number, draw: () => void) => {
    context.save();
    context.beginPath();
    context.rect(
      box.left - margin,
      box.top - margin,
      box.width + 2 * margin,
      box.height + 2 * margin,
    );
    context.clip();
    context.beginPath();
    draw();
    context.restore();
  };
  const path: Pen["path"] = (xs, ys, line) =>
    within(weight, () => {
      useLine(context, line, look, scale);
      for (let i = 0, isJoined = false; i < xs.length; i++) {
        const point = at(xs[i] ?? 0, ys[i] ?? 0);
        if (isJoined) context.lineTo(...point);
        else context.moveTo(...point);
        isJoined = Number.isFinite(point[1]);
      }
      context.stroke();
    });
  const labels: Box[] = [];
  return {
    path,
    dots(xs, ys, { ink }, size = 1) {
      const radius = 3 * size * weight;
      within(radius, () => {
        context.fillStyle = colourOf(look, ink);
        for (let i = 0; i < xs.length; i++) {
          const [x, y] = at(xs[i] ?? 0, ys[i] ?? 0);
          // Thousands of specks are drawn for each frame, and squares cost far less.
          if (size <= 0.5) {
            context.fillRect(x - 0.8 * radius, y - 0.8 * radius, 1.6 * radius, 1.6 * radius);
          } else {
            context.beginPath();
            context.arc(x, y, radius, 0, 2 * Math.PI);
            context.fill();
          }
        }
      });
    },
    band([low, high], ink) {
      const [[, top], [, bottom]] = [at(area.x[0], high), at(area.x[0], low)];
      within(0, () => {
        Object.assign(context, { fillStyle: colourOf(look, ink), globalAlpha: 0.14 });
        context.fillRect(box.left, top, box.width, bottom - top);
      });
    },
    verticalLine: (x, line) => x >= area.x[0] && x <= area.x[1] && path([x, x], area.y, line),
    label(x, y, words) {
      const height = look.textSize * scale;
      Object.assign(context, {
        font: `600 ${fontOf(0.88 * height)}`,
        fillStyle: colourOf(look, "text"),
        textAlign: "left",
        textBaseline: "top",
      });
      const { width } = context.measureText(` ${words} `);
      const [across, down] = at(x, y);
      const place = [0.5, 0, 1]
        .map((back) => ({
          width,
          height,
          left: across - back * width,
          top: down - height - 2 * scale,
        }))
        .find(
          (each) =>
            holds(box, each) &&
            isAboveCurve(area, each) &&
            !labels.some((other) => overlaps(each, other)),
        );
      if (!place) return;
      labels.push(place);
      context.fillText(` ${words} `, place.left, place.top);
    },
  };
}
