// The derivatives as they appear in a figure.
import type { Diagram, DiagramChart } from "../../widgets/diagram.ts";
import { colourOf, widthOf, write } from "../../widgets/drawing.ts";
import { text } from "./text.ts";

const wordsOf = (element: Element | null) =>
  String(element?.textContent).replace(/\s+/g, " ").trim();

/** Each table under its heading, in columns of equal width, and in type small enough to fit. */
function tablesChart(panel: Element): DiagramChart {
  const rows = Array.from(panel.querySelectorAll(".maths-section:has(table) :is(h3, tr)"), (row) =>
    (row.matches("h3") ? [row] : [...row.children]).map((cell) => ({
      text: wordsOf(cell),
      isBold: row.matches("h3"),
      isSymbol: cell.matches(".matrix th"),
    })),
  );
  const paint: DiagramChart["paint"] = (context, { left, top, width, height }, look) => {
    const needs = rows.flatMap((row) =>
      row.map((cell) => 1.15 * row.length * widthOf(context, look, [cell])),
    );
    const line = Math.min(height / rows.length, 1.6 * look.textSize);
    const size = Math.min(line / (1.2 * look.textSize), width / Math.max(...needs), 1);
    for (const [i, row] of rows.entries())
      for (const [j, cell] of row.entries()) {
        const x = left + (j && (width * (j + 1)) / row.length);
        write(context, look, [{ ...cell, size }], x, top + (i + 0.5) * line, j && 1);
      }
  };
  return { height: rows.length, paint };
}

function patternChart(canvas: HTMLCanvasElement): DiagramChart {
  const paint: DiagramChart["paint"] = (context, { left, top, width, height }, look) => {
    const side = Math.min(width, height);
    const square = [left + (width - side) / 2, top, side, side] as const;
    context.save();
    Object.assign(context, { imageSmoothingEnabled: false, strokeStyle: colourOf(look, "wall") });
    context.drawImage(canvas, ...square);
    context.strokeRect(...square);
    context.restore();
  };
  return { height: 20, paint };
}

/** `panel` holds their markup, so a figure says just what the screen would. */
export function derivativesDiagram(panel: Element): Diagram {
  const pattern = panel.querySelector("canvas");
  const notes = Array.from(panel.querySelectorAll("p"), (note) =>
    note.matches(".eigenvalues") ? Array.from(note.children, wordsOf).join("  ") : wordsOf(note),
  );
  return pattern
    ? { charts: [tablesChart(panel), patternChart(pattern)], notes: [text.sparsity(), ...notes] }
    : { charts: [tablesChart(panel)], notes };
}
