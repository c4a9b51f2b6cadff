// Inks, lines and type on a 2D canvas.
import { inks, type Look, type Size } from "../engine/view.ts";
import { cssColour } from "../page/canvas2d.ts";

export type Ink = (typeof inks)[number];

export interface Line {
  ink: Ink;
  dashed?: boolean;
  dotted?: boolean;
  /** For what is only there to compare with. */
  faint?: boolean;
}

export interface Box extends Size {
  left: number;
  top: number;
}

export function colourOf({ colours }: Look, ink: Ink): string {
  return cssColour(colours[inks.indexOf(ink)] ?? 0);
}

export function fontOf(size: number): string {
  return `${size}px "Springlab Figtree", system-ui, sans-serif`;
}

export function dashOf({ dashed }: Line, scale: number): number[] {
  return dashed ? [7 * scale, 4 * scale] : [];
}

/** For the next stroke. */
export function useLine(context: CanvasRenderingContext2D, line: Line, look: Look, scale = 1) {
  Object.assign(context, {
    strokeStyle: colourOf(look, line.ink),
    lineWidth: 1.5 * look.weight * scale,
    lineJoin: "round",
    globalAlpha: line.faint ? 0.6 : 1,
  });
  context.setLineDash(dashOf(line, scale));
}

export interface Span {
  text: string;
  /** The text's own, if left out. */
  ink?: Ink;
  /** A multiple of the look's. */
  size?: number;
  isBold?: boolean;
  isSymbol?: boolean;
}

/** Subscripts are set as small digits, since the font lacks Unicode's own. */
function piecesOf(context: CanvasRenderingContext2D, look: Look, spans: Span[]) {
  return spans.flatMap(({ text, ink = "text", size = 1, isBold, isSymbol }) =>
    text.split(/([₀-₉]+)/).map((piece, index) => {
      const [full, isLow] = [size * look.textSize, index % 2 === 1];
      context.font =
        isSymbol && !isLow
          ? `italic 500 ${1.12 * full}px "STIX Two Text", Cambria, "Times New Roman", serif`
          : `${isBold ? 650 : 450} ${fontOf(isLow ? 0.7 * full : full)}`;
      const words = isLow ? piece.normalize("NFKC") : piece;
      const { width } = context.measureText(words);
      return { words, width, ink, font: context.font, drop: (isLow ? 0.55 : 0.35) * full };
    }),
  );
}

export function widthOf(context: CanvasRenderingContext2D, look: Look, spans: Span[]): number {
  return piecesOf(context, look, spans).reduce((sum, { width }) => sum + width, 0);
}

/** With its middle at `y`, and the part `back` of its width before `x`. `halo` is in text sizes. */
export function write(
  context: CanvasRenderingContext2D,
  look: Look,
  spans: Span[],
  x: number,
  y: number,
  back = 0,
  halo = 0,
): void {
  let left = x - back * widthOf(context, look, spans);
  Object.assign(context, { textAlign: "left", textBaseline: "alphabetic" });
  for (const { words, width, ink, font, drop } of piecesOf(context, look, spans)) {
    Object.assign(context, { font, fillStyle: colourOf(look, ink) });
    if (halo > 0) {
      useLine(context, { ink: "surface" }, look);
      context.lineWidth = halo * look.textSize;
      context.strokeText(words, left, y + drop);
    }
    context.fillText(words, left, y + drop);
    left += width;
  }
}
