// Relative error against iterations or time, on logarithmic axes.

import uPlot from "uplot";
import { type Curve, type StudiedMethod, studiedMethods } from "../../engine/study.ts";
import type { Drawing, Line } from "../../widgets/plot.ts";
import { text } from "./text.ts";

export const curveLines: Record<StudiedMethod, Line> = {
  newton: { ink: "mass-3", dotted: true },
  "local-global": { ink: "mass-1", dashed: true },
  "l-bfgs": { ink: "mass-2" },
};

/** Below this the objective's own rounding shows. */
const leastError = 1e-10;

/** Against iterations, and against time. */
export const curveDrawings = (curves: Curve[]) =>
  [drawingOf("iterations", curves), drawingOf("milliseconds", curves)] as const;

function drawingOf(against: "iterations" | "milliseconds", curves: Curve[]): Drawing {
  const tables = studiedMethods.map((method): [number[], number[]] => {
    const { errors = [], milliseconds = [] } =
      curves.find((curve) => curve.method === method) ?? {};
    const points = errors.map((error, i): [number, number] => [
      against === "iterations" ? i : (milliseconds[i] ?? 0),
      Math.max(error, leastError),
    ]);
    // A coarse clock gives several iterations the same time, of which the last is kept.
    const distinct = new Map(points.filter(([x]) => x > 0));
    return [[...distinct.keys()], [...distinct.values()]];
  });
  const data = uPlot.join(tables);
  const low = Math.floor(Math.log10(data[0][0] ?? 1));
  const high = Math.max(Math.ceil(Math.log10(data[0][data[0].length - 1] ?? 1)), low + 1);
  const lines = studiedMethods.map((method) => curveLines[method]);
  return [
    { x: text[against](), y: text.relativeError(), lines, height: 13, logarithmic: true },
    { data, x: [10 ** low, 10 ** high], y: [leastError, 1] },
  ];
}
