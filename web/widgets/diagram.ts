// What a panel gives to a picture, a clip or a printed page.
import type { Look, View } from "../engine/view.ts";
import type { Box, Ink, Line } from "./drawing.ts";

export interface DiagramChart {
  /** Relative to those of the other charts. */
  height: number;
  /** It gains nothing from being wide. */
  isSquare?: boolean;
  paint(context: CanvasRenderingContext2D, box: Box, look: Look): void;
}

export type KeyEntry = [line: Line, label: string];

export interface Diagram {
  charts: DiagramChart[];
  key?: KeyEntry[];
  /** What was found, and whether it is old or unfinished. */
  notes?: string[];
  /** Draws over the scene. */
  overlay?(view: View): void;
  /** The nodes to point out in the scene. */
  ringed?: { node: number; ink: Ink }[];
}

export interface DiagramSource {
  name: string;
  label: string;
  /** Its panel shows it now. */
  isOpen: boolean;
  /** As it is now, whether or not its panel is open. Slow ones get further with each call. */
  read(): Diagram;
}
