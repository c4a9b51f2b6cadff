import type { Vector } from "./values.js";

export interface SpringGroup {
  stiffness?: number;
  damping?: number;
  enabled?: boolean;
  breakStrain?: number | "never";
}

export interface BodyBase {
  id: string;
  /** Of the whole body. */
  mass?: number;
  stiffness: number;
  damping?: number;
  breakStrain?: number;
  /** True if the body's nodes and springs are already in the scene's lists. */
  listed?: boolean;
}

export interface GridBody extends BodyBase {
  shape: "grid";
  size: number;
  min: Vector;
  max: Vector;
  jitter?: number;
  seed?: number;
  groups?: { side?: SpringGroup; diagonal?: SpringGroup };
}

export interface ClothBody extends BodyBase {
  shape: "cloth";
  size: number;
  corner: Vector;
  /** Two, from the corner. The first is the top. */
  edges: Vector[];
  pin?: ("top" | "top.corners")[];
  groups?: { stretch?: SpringGroup; shear?: SpringGroup; bend?: SpringGroup };
}

export interface RodBody extends BodyBase {
  shape: "rod";
  size: number;
  from: Vector;
  to: Vector;
  thickness: number;
  pin?: ("start" | "end")[];
  groups?: { stretch?: SpringGroup; bend?: SpringGroup; twist?: SpringGroup };
}

export interface SolidBody extends BodyBase {
  shape: "solid";
  size: number;
  corner: Vector;
  /** Three, from the corner. The first two span the base. */
  edges: Vector[];
  pin?: "base"[];
  /** Whether to fill each cell with five tetrahedra, for the scene's `volumeStiffness`. */
  tetrahedra?: boolean;
  groups?: { edge?: SpringGroup; faceDiagonal?: SpringGroup; bodyDiagonal?: SpringGroup };
}

export interface TriangularBody extends BodyBase {
  shape: "triangular";
  size: number;
  min: Vector;
  max: Vector;
  /** How deep a slit runs in from the middle of the left side, as a part of the width. */
  notch?: number;
  pin?: ("bottom" | "top")[];
  groups?: { level?: SpringGroup; slanting?: SpringGroup };
}

/** Or the name of an earlier string's end, such as `left.end`, whose bead the two then share. */
export type StringEnd = "fixed" | "free" | "absorbing" | `${string}.${"start" | "end"}`;

/** Beads that move only across the line, so that waves run at √(tension × length ÷ mass). */
export interface StringBody extends Pick<BodyBase, "id" | "mass" | "listed"> {
  shape: "string";
  /** Its beads, with the two at its ends. */
  size: number;
  from: Vector;
  to: Vector;
  tension: number;
  /** Two, for `from` and `to`. By default both are fixed. */
  ends?: StringEnd[];
}

export type Body = GridBody | TriangularBody | ClothBody | RodBody | SolidBody | StringBody;
