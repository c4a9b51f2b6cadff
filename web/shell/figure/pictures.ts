// The scene and its trace in a figure: drawn again by C at the figure's size, and lettered.
import type { Label } from "../../engine/page-graphics.ts";
import type { Look } from "../../engine/view.ts";
import type { Playback } from "../../page/playback.ts";
import { keepRoomFor, showFlatPicture, showPicture } from "../../page/shared-canvas.ts";
import { formatFixed, typeset } from "../../text/numbers.ts";
import type { Diagram } from "../../widgets/diagram.ts";
import { type Box, type Ink, type Span, useLine, widthOf, write } from "../../widgets/drawing.ts";
import { spaced } from "../label-spacing.ts";
import { isSymbol, sceneLabel, tickLabel } from "../labels.ts";
import type { Stage } from "../stage.ts";
import { text } from "../text.ts";

/** `back` is the part of a label's width that comes before its place. */
const labelStyles: Partial<Record<Label["kind"], Partial<Span> & { back?: number }>> = {
  "x-tick": { size: 0.88 },
  "y-tick": { size: 0.88, back: 1 },
  axis: { size: 0.88 },
  grid: { size: 0.88 },
  node: { size: 1.15, ink: "surface" },
  "beside-node": { size: 1.15 },
  spring: { size: 1.15 },
  damper: { size: 1.15 },
  area: { isSymbol: false, isBold: true },
  "natural-length": { ink: "compression", isBold: true },
  angle: { size: 1.15, ink: "trace", isBold: true },
  displacement: { back: 0 },
};

/** Lines and moving parts pass behind these. In text sizes. */
const haloWidths: Partial<Record<Label["kind"], number>> = {
  damper: 0.5,
  "natural-length": 0.2,
  equilibrium: 0.2,
  angle: 0.2,
};

/** Up to so many, Canvas 2D is quick, and spares a machine with no graphics card a large GL frame. */
const mostSimpleParts = 400;

/** Copies the picture that a view has just drawn. */
function paintPicture(
  context: CanvasRenderingContext2D,
  box: Box,
  look: Look,
  { core, lab, view }: Playback,
  textOf: (label: Label, all: Label[]) => string | undefined,
): void {
  const ratio = context.getTransform().a;
  const pixels = (length: number) => Math.max(Math.round(ratio * length), 1);
  const size = { width: pixels(box.width), height: pixels(box.height) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const isSimple = lab.dimensions < 3 && lab.springCount + lab.nodeCount <= mostSimpleParts;
  if (!isSimple) keepRoomFor(size);
  const show = isSimple ? showFlatPicture : showPicture;
  const labels = show(core, canvas.getContext("2d") as CanvasRenderingContext2D, ratio);
  context.save();
  context.resetTransform();
  context.drawImage(canvas, pixels(box.left), pixels(box.top));
  context.restore();
  canvas.width = 0;

  const em = look.textSize;
  const items = labels.flatMap((label) => {
    const { back = 0.5, ...style } = labelStyles[label.kind] ?? {};
    const spans = [{ text: textOf(label, labels) ?? "", isSymbol: isSymbol(label), ...style }];
    const width = widthOf(context, look, spans);
    const drop = label.kind === "x-tick" ? 0.55 * em : 0;
    const own = { left: -back * width, top: drop - 0.45 * em, width, height: 0.9 * em };
    return width > 0 ? { label, spans, back, drop, box: own } : [];
  });
  for (const { label, spans, back, drop, x, y, size, shows } of spaced(items, box, view)) {
    if (!shows) continue;
    const halo = haloWidths[label.kind] ?? 0;
    const own = { ...look, textSize: size * em };
    write(context, own, spans, box.left + x, box.top + y + drop, back, halo);
  }
}

export interface Subject {
  stage: Stage;
  playback: Playback;
  diagram?: Diagram;
  /** It is shown between two steps, as on screen. A still shows the latest step itself. */
  isMoving?: boolean;
}

export function paintScene(
  context: CanvasRenderingContext2D,
  box: Box,
  look: Look,
  { stage, playback, diagram, isMoving }: Subject,
): void {
  // For its layers: the surface and the arrows.
  const view = stage.framed(playback);
  view.frame(box, look, isMoving ? playback.clock.phase : 1);
  view.highlight(undefined, undefined);
  const { strainRange } = view;
  view.drawScene();
  // Drawing may widen the range, and the colours must agree with the key.
  if (view.strainRange !== strainRange) view.drawScene();
  diagram?.overlay?.(view);
  paintPicture(context, box, look, playback, (label, all) => sceneLabel(playback, label, all));
  for (const { node, ink } of diagram?.ringed ?? []) {
    const { centre, radius } = view.discOf(node);
    useLine(context, { ink }, look);
    context.beginPath();
    context.arc(box.left + centre.x, box.top + centre.y, radius + 3, 0, 2 * Math.PI);
    context.stroke();
  }
  stage.framed(playback);
}

export function traceDiagram(stage: Stage, playback: Playback): Diagram {
  const { view, traceAxes, experiment } = playback;
  const [across = [], up = []] = traceAxes.map((index): Span[] => {
    const { symbol = "", unit, node = 0 } = experiment.built.trace?.quantities[index] ?? {};
    const ink = view.inkOf(node) as Ink;
    return [
      { text: symbol, ink, isSymbol: true },
      { text: ` (${unit})`, ink },
    ];
  });
  const paint = (context: CanvasRenderingContext2D, all: Box, look: Look) => {
    const line = 1.3 * look.textSize;
    const box = { ...all, top: all.top + line, height: all.height - 2 * line };
    view.frame(box, look, 1);
    view.drawTrace(box, ...traceAxes);
    paintPicture(context, box, look, playback, tickLabel);
    write(context, look, up, all.left + line / 2, all.top + line / 2);
    write(
      context,
      look,
      across,
      all.left + all.width - line / 2,
      all.top + all.height - line / 2,
      1,
    );
    stage.framed(playback);
  };
  const slope = view.traceSlope(...traceAxes);
  return {
    charts: [{ height: 1, isSquare: true, paint }],
    notes: Number.isNaN(slope) ? [] : [text.slope({ slope: typeset(formatFixed(slope, 3)) })],
  };
}
