// Draws a draw list without WebGL.
import type { Graphics } from "../engine/page-graphics.ts";

export function cssColour(colour: number): string {
  return `rgb(${colour & 255} ${(colour >> 8) & 255} ${(colour >> 16) & 255} / ${(colour >>> 24) / 255})`;
}

export function drawWithCanvas2d(
  graphics: Graphics,
  context: CanvasRenderingContext2D,
  ratio: number,
): void {
  context.save();
  context.fillStyle = cssColour(graphics.background);
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  graphics.visitMarks((ax, ay, bx, by, radius, corner, stroke, colour) => {
    const length = Math.hypot(bx - ax, by - ay);
    const cos = length > 0 ? (ratio * (bx - ax)) / length : ratio;
    const sin = length > 0 ? (ratio * (by - ay)) / length : 0;
    const outline = (inset: number) => {
      const half = Math.max(radius - inset, 0);
      context.roundRect(-half, -half, length + 2 * half, 2 * half, Math.max(corner - inset, 0));
    };
    context.setTransform(cos, sin, -sin, cos, ratio * ax, ratio * ay);
    context.fillStyle = cssColour(colour);
    context.beginPath();
    outline(0);
    if (stroke > 0) outline(stroke);
    context.fill("evenodd");
  });
  context.restore();
}
