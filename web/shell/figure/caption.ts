// The lines of a figure's title, key, findings and values.
import type { Look } from "../../engine/view.ts";
import type { Playback } from "../../page/playback.ts";
import { formatNumber } from "../../text/numbers.ts";
import type { KeyEntry } from "../../widgets/diagram.ts";
import { colourOf, type Span, useLine, widthOf, write } from "../../widgets/drawing.ts";
import { text } from "../text.ts";

/** What stays together on one line. */
export interface Item {
  spans: Span[];
  /** Drawn before the words, in a space `sampleWidth` wide. */
  sample?(context: CanvasRenderingContext2D, look: Look, x: number, y: number): void;
  /** After it, in text sizes. */
  gap: number;
}

/** In text sizes. */
const sampleWidth = 2;

export function keyItem([line, label]: KeyEntry): Item {
  const sample: Item["sample"] = (context, look, x, y) => {
    context.save();
    useLine(context, line, look);
    context.lineWidth *= line.dotted ? 3 : 1.3;
    if (line.dotted) {
      context.lineCap = "round";
      context.setLineDash([0, 0.8 * look.textSize]);
    }
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + sampleWidth * look.textSize, y);
    context.stroke();
    context.restore();
  };
  return { spans: [{ text: label }], sample, gap: 1.3 };
}

/** What the colours of the springs mean. */
export function strainItems({ view, lab }: Playback): Item[] {
  const percent = formatNumber(100 * view.strainRange, 2);
  const sample: Item["sample"] = (context, look, x, y) => {
    const em = look.textSize;
    const ramp = context.createLinearGradient(x, 0, x + sampleWidth * em, 0);
    for (const [i, ink] of (["compression", "spring", "tension"] as const).entries())
      ramp.addColorStop(i / 2, colourOf(look, ink));
    context.fillStyle = ramp;
    context.fillRect(x, y - 0.22 * em, sampleWidth * em, 0.44 * em);
  };
  const count = lab.brokenCount;
  const broken = text.broken({ count, springs: text.springs({ count }) });
  return [
    { spans: [{ text: text.squeezed({ percent }) }], gap: 0.4 },
    { spans: [{ text: text.stretched({ percent }) }], sample, gap: 1.3 },
    // With no sample, since a line in their colour would stand for the trace.
    ...(count > 0 ? [{ spans: [{ text: broken }], gap: 1.3 }] : []),
  ];
}

/** A line may break at a space, but not inside "a = b ± c", and anywhere in Chinese. */
export function wordItems(words: string, style?: Partial<Span>): Item[] {
  return words
    .split(/(?<=[^=±] )(?![=±])|(?=\p{sc=Han})/u)
    .map((word) => ({ spans: [{ ...style, text: word }], gap: 0 }));
}

/** Breaks paragraphs into lines. Each line paints itself from a point at its left middle. */
export function linesOf(
  context: CanvasRenderingContext2D,
  look: Look,
  paragraphs: Item[][],
  width: number,
): ((x: number, y: number) => void)[] {
  const em = look.textSize;
  const indent = ({ sample }: Item) => (sample ? (sampleWidth + 0.4) * em : 0);
  const lines: [Item, left: number, shrink: number][][] = [];
  for (const items of paragraphs) {
    let left = Infinity;
    for (const item of items) {
      const words = widthOf(context, look, item.spans);
      if (left + indent(item) + words > width) {
        lines.push([]);
        left = 0;
      }
      lines.at(-1)?.push([item, left, Math.min((width - indent(item)) / words, 1)]);
      left += indent(item) + words + item.gap * em;
    }
  }
  return lines.map((line) => (x, y) => {
    for (const [item, left, shrink] of line) {
      item.sample?.(context, look, x + left, y);
      write(context, { ...look, textSize: shrink * em }, item.spans, x + left + indent(item), y);
    }
  });
}
