// Composes a figure on a canvas. Nothing in it depends on the screen, or on the page's layout.
import type { Look, Size } from "../../engine/view.ts";
import type { Playback } from "../../page/playback.ts";
import type { DiagramChart } from "../../widgets/diagram.ts";
import { type Box, colourOf, type Span, widthOf, write } from "../../widgets/drawing.ts";
import { isTall, showsStrain } from "../scene-traits.ts";
import { type Theme, themeInks } from "../styles.ts";
import { keyItem, linesOf, strainItems, wordItems } from "./caption.ts";
import { paintScene, type Subject } from "./pictures.ts";

export interface Figure extends Subject {
  /** In units in which its text is 16 high. */
  size: Size;
  theme: Theme;
  hasScene: boolean;
  title?: string;
  /** Across from the title. */
  corner?: Span[];
  values?: Span[][];
  /** 16, if left out. */
  margin?: number;
}

const em = 16;
const lineHeight = 1.4 * em;
/** Of the height. Past this a caption is set smaller, so that the pictures keep their room. */
const mostForCaption = 0.35;

/** Cuts a box into parts in these proportions. */
function divide(box: Box, shares: number[], sideBySide: boolean): Box[] {
  const [from, length] = sideBySide ? (["left", "width"] as const) : (["top", "height"] as const);
  const whole = shares.reduce((sum, share) => sum + share);
  const room = box[length] - (shares.length - 1) * 0.5 * em;
  let start = box[from];
  return shares.map((share) => {
    const part = { ...box, [from]: start, [length]: (room * share) / whole };
    start += part[length] + 0.5 * em;
    return part;
  });
}

/** A scene that needs width far more than height. */
export function isFlat(playback: Playback): boolean {
  return playback.lab.dimensions === 1 && !isTall(playback);
}

/** A flat scene goes over its charts, and any other beside them where there is the width. */
function sceneAndCharts(body: Box, charts: DiagramChart[], { playback }: Figure): Box[] {
  const isWide = body.width > 1.3 * body.height;
  if (charts[0]?.isSquare) return divide(body, [isFlat(playback) && !isWide ? 2 : 5, 3], isWide);
  if (!isWide) return divide(body, [1, Math.min(charts.length, 2)], false);
  return isFlat(playback) ? divide(body, [2, 3], false) : divide(body, [4, 5], true);
}

function chartBoxes(box: Box, charts: DiagramChart[]): Box[] {
  const columns = box.height < charts.length * 11 * em && box.width > 36 * em ? 2 : 1;
  if (columns === 1)
    return divide(
      box,
      charts.map(({ height }) => height + 4),
      false,
    );
  const rows = Array.from({ length: Math.ceil(charts.length / 2) }, (_, i) =>
    charts.slice(2 * i, 2 * i + 2).map(() => 1),
  );
  return divide(
    box,
    rows.map(() => 1),
    false,
  ).flatMap((row, i) => divide(row, rows[i] as number[], true));
}

/** `width` is in pixels. */
export function paintFigure(canvas: HTMLCanvasElement, width: number, figure: Figure): void {
  const { size, playback, stage, diagram, hasScene, margin = em, corner = [] } = figure;
  const ratio = width / size.width;
  const height = Math.round(ratio * size.height);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const look: Look = { colours: themeInks(figure.theme), textSize: em, weight: 1.2 };
  // Or letters would be spaced to fit the pixels of the unscaled type, differently on each screen.
  context.textRendering = "geometricPrecision";
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.fillStyle = colourOf(look, "surface");
  context.fillRect(0, 0, size.width, size.height + 1);

  const inner = size.width - 2 * margin;
  let top = margin;
  if (figure.title) {
    const words = wordItems(figure.title, { size: 1.35, isBold: true });
    const room = inner - (corner.length > 0 ? Math.max(widthOf(context, look, corner), 6 * em) : 0);
    write(context, look, corner, margin + inner, top + 0.85 * em, 1);
    for (const line of linesOf(context, look, [words], room - em).slice(0, 3)) {
      line(margin, top + 0.85 * em);
      top += 1.7 * em;
    }
    top += 0.3 * em;
  }

  const hasStrain =
    hasScene &&
    playback.lab.springCount > 0 &&
    showsStrain(playback) &&
    !(playback.surface && stage.canShowSurface(playback));
  const captionIn = (textSize: number) =>
    linesOf(
      context,
      { ...look, textSize },
      [
        [...(hasStrain ? strainItems(playback) : []), ...(diagram?.key ?? []).map(keyItem)],
        ...(diagram?.notes ?? []).map((note) => wordItems(note)),
        (figure.values ?? []).map((spans) => ({ spans, gap: 1.3 })),
      ],
      inner,
    );
  let scale = 0.88;
  while (captionIn(scale * em).length * scale * lineHeight > mostForCaption * size.height)
    scale *= 0.9;
  const count = captionIn(scale * em).length;
  const bottom = size.height - margin - count * scale * lineHeight;

  const body = { left: margin, top, width: inner, height: bottom - top - 0.5 * em };
  const charts = diagram?.charts ?? [];
  const [first = body, second = body] =
    hasScene && charts.length > 0 ? sceneAndCharts(body, charts, figure) : [];
  if (hasScene) paintScene(context, first, look, figure);
  if (charts.length > 0)
    for (const [i, box] of chartBoxes(second, charts).entries())
      charts[i]?.paint(context, box, look);
  // After the scene, which may have widened the range of strain.
  for (const [i, line] of captionIn(scale * em).entries())
    line(margin, bottom + (i + 0.5) * scale * lineHeight);
}
