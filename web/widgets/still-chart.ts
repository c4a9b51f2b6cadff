// A chart in a figure. uPlot cannot draw this, as it always follows the screen's pixel ratio.
import type { Look } from "../engine/view.ts";
import type { DiagramChart } from "./diagram.ts";
import { type Box, colourOf, widthOf, write } from "./drawing.ts";
import { penFor, type Range } from "./pen.ts";
import type { Drawing } from "./plot.ts";
import { evenTicks, logTicks, tickText } from "./ticks.ts";

/** `room` is how many ticks fit. */
function axisOf([low, high]: Range, isLog: boolean, room: number, decades: number) {
  const ticks = isLog
    ? logTicks(low, high, decades)
    : evenTicks(low, high, Math.min(Math.max(Math.floor(room), 4), 10));
  return {
    ticks: ticks.map((value) => ({ value, spans: [{ text: tickText(value, isLog), size: 0.88 }] })),
    partAt: (value: number) =>
      isLog ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low),
  };
}

function paint([style, content]: Drawing, context: CanvasRenderingContext2D, all: Box, look: Look) {
  const em = look.textSize;
  const height = all.height - 3.5 * em;
  const up = axisOf(content.y, style.logarithmic === true, height / (1.7 * em), 2);
  // The least is wide enough for most numbers, so that stacked charts line up and a clip holds still.
  const numbers = Math.max(3 * em, ...up.ticks.map(({ spans }) => widthOf(context, look, spans)));
  const [left, top] = [all.left + numbers + 2 * em, all.top + 0.5 * em];
  const box = { left, top, height, width: all.left + all.width - em - left };
  const across = axisOf(content.x, Boolean(style.logarithmic), box.width / (3.6 * em), 1);
  const at = (x: number, y: number): [number, number] => [
    left + box.width * across.partAt(x),
    top + height * (1 - up.partAt(y)),
  ];

  const rule = (...[x, y, width, tall, opacity]: [number, number, number, number, number]) => {
    Object.assign(context, { fillStyle: colourOf(look, "text"), globalAlpha: opacity });
    context.fillRect(x - 0.5, y - 0.5, width + 1, tall + 1);
    context.globalAlpha = 1;
  };
  for (const { value, spans } of across.ticks) {
    const [x] = at(value, 1);
    rule(x, top, 0, height, 0.1);
    rule(x, top + height, 0, 0.25 * em, 1);
    write(context, look, spans, x, top + height + 0.95 * em, 0.5);
  }
  for (const { value, spans } of up.ticks) {
    const [, y] = at(1, value);
    rule(left, y, box.width, 0, 0.1);
    rule(left - 0.25 * em, y, 0.25 * em, 0, 1);
    write(context, look, spans, left - 0.5 * em, y, 1);
  }
  rule(left, top, 0, height, 1);
  rule(left, top + height, box.width, 0, 1);

  const name = (text: string, x: number, y: number, room: number, angle: number) => {
    const size = Math.min(room / widthOf(context, look, [{ text }]), 0.95);
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    write(context, look, [{ text, size }], 0, 0, 0.5);
    context.restore();
  };
  name(style.x, left + box.width / 2, top + height + 2.2 * em, box.width, 0);
  name(style.y, all.left + 0.6 * em, top + height / 2, height + 2 * em, -Math.PI / 2);

  const [xs, ...series] = content.data;
  const pen = penFor(
    { ...content, context, box, scale: 1, at, curve: [xs, series[0] ?? []] },
    look,
  );
  for (const [index, line] of style.lines.entries()) {
    const ys = series[index] ?? [];
    // As on screen, a line runs on across the values that it lacks.
    const known = Array.from(xs, (_, i) => i).filter((i) => typeof ys[i] === "number");
    const curve = [known.map((i) => xs[i] as number), known.map((i) => ys[i] as number)] as const;
    pen.path(...curve, line);
    if (line.dotted) pen.dots(...curve, line, 0.8);
  }
  content.paint?.(pen);
}

export function stillChart(drawing: Drawing): DiagramChart {
  return { height: drawing[0].height, paint: (...where) => paint(drawing, ...where) };
}
