// The instruments as they appear in a figure.
import type { Playback } from "../../page/playback.ts";
import type { Diagram, KeyEntry } from "../../widgets/diagram.ts";
import { drawingsIn, type Line, type Pen, rangeOf } from "../../widgets/plot.ts";
import { stillChart } from "../../widgets/still-chart.ts";
import { type Instrument, reading } from "./instrument.ts";
import { distinctLines } from "./lines.ts";
import type { FoundModes } from "./model/mode-finder.ts";
import { dispersionText, modesText, profileText, spectrumText, text } from "./text.ts";

/** What was found, and all that casts doubt on it. Advice on using the panel is left out. */
const findings = "p[data-result], p.finding, p:has(.badge), p.complaint, p.callout";

function wordsOf(note: Element): string {
  const badge = note.querySelector(".badge")?.textContent ?? "";
  const words = String(note.textContent).replace(/\s+/g, " ").trim();
  return badge ? words.replace(badge, `[${badge}]`) : words;
}

/** `panel` holds the instrument's markup, so a figure can say nothing that the screen would not. */
export function diagramOf(playback: Playback, instrument: Instrument, panel: Element): Diagram {
  const charts = drawingsIn(panel).map(stillChart);
  return {
    charts,
    key: instrument.key?.(playback),
    notes: Array.from(panel.querySelectorAll(charts.length > 0 ? findings : "p"), wordsOf).filter(
      Boolean,
    ),
    overlay: (view) => instrument.overlay?.(view),
    ringed: instrument.ringed?.(playback),
  };
}

const mostShapes = 4;
const mostFrequencies = 40;

/** The shapes of the lowest modes along a track. In 2D and 3D, their frequencies. */
export function modesDiagram({ lab }: Playback, { modes, kinds, positions }: FoundModes): Diagram {
  const hertz = kinds.map((kind, mode) =>
    kind === "oscillating" ? (modes.frequencies[mode] ?? 0) / (2 * Math.PI) : 0,
  );
  const places = modes.nodes.map((node) => positions[node] ?? 0);
  const hasShapes = lab.dimensions === 1 && places.length > 1;
  const shown = hertz.slice(0, hasShapes ? mostShapes : mostFrequencies);
  const names = kinds.slice(0, mostShapes).map((kind, mode) =>
    modesText.inKey({
      number: mode + 1,
      frequency:
        kind === "oscillating"
          ? text.hertz({ value: reading(hertz[mode] ?? 0) })
          : modesText[kind](),
    }),
  );
  const notes =
    shown.length < modes.count
      ? [modesText.lowest({ shown: shown.length, count: modes.count })]
      : [];
  const style = { lines: [], height: 1 };
  if (!hasShapes) {
    const paint = (pen: Pen) =>
      pen.dots(
        shown.map((_, mode) => mode + 1),
        shown,
        { ink: "trace" },
      );
    const chart = stillChart([
      { ...style, x: dispersionText.mode(), y: spectrumText.frequencyAxis() },
      { data: [[]], x: [0, Math.max(shown.length + 1, 10)], y: rangeOf([0], shown), paint },
    ]);
    return { charts: [chart], notes: [...notes, names.join("  ·  ")] };
  }

  const lines = distinctLines(shown.map(() => undefined));
  const order = [...places.keys()].sort((a, b) => (places[a] ?? 0) - (places[b] ?? 0));
  const paint = (pen: Pen) => {
    for (const [mode, line] of lines.entries()) {
      const shape = modes.shape(mode);
      const largest = Math.max(...shape.map(Math.abs));
      const curve = [
        order.map((i) => places[i] ?? 0),
        order.map((i) => (shape[i] ?? 0) / largest),
      ] as const;
      pen.path(...curve, line);
      pen.dots(...curve, line);
    }
  };
  const x = text.withUnit({ name: profileText.place(), unit: "m" });
  const chart = stillChart([
    { ...style, x, y: modesText.shapeAxis() },
    { data: [[]], x: rangeOf(places), y: [-1.1, 1.1], paint },
  ]);
  return {
    charts: [chart],
    key: names.map((name, mode): KeyEntry => [lines[mode] as Line, name]),
    notes,
  };
}
