import type { Vector } from "./values.js";

export interface Walls {
  min: Vector;
  max: Vector;
  rule?: "bounce" | "mirror";
  restitution?: number;
  friction?: number;
}

export interface ObstacleBase {
  id?: string;
  /** A sphere's centre, or any point of a plane. */
  position: Vector;
  friction?: number;
  restitution?: number;
  enabled?: boolean;
}

/** Moves a plane along its normal by stroke × sin²(π × time/period + phase). */
export interface Press {
  stroke: number;
  period: number;
  phase?: number;
}

export type Obstacle = ObstacleBase &
  ({ shape: "sphere"; radius: number } | { shape: "plane"; normal: Vector; press?: Press });

export interface Wind {
  velocity: Vector;
  /** ½ × the air's density × the drag coefficient, in kg/m³. */
  drag?: number;
  /** How far the wind wanders along each axis: a root mean square, as a part of its speed. */
  gust?: number;
  /** About how many seconds pass from one gust to the next. */
  gustPeriod?: number;
}
