// The quantities that a scene's trace can plot.
import type { Scene, SceneTrace } from "../api.js";
import { mustBe } from "../engine/errors.ts";
import type { Probe } from "../engine/lab.ts";
import { listChoices } from "../engine/properties.ts";
import type { Catalogue } from "./catalogue.ts";
import { invalidScene } from "./validate.ts";

export const axisNames = ["x", "y", "z"];

export interface Quantity extends Probe {
  /** Such as "x1" or "vy2". */
  name: string;
  symbol: string;
  unit: string;
}

export interface Trace {
  quantities: Quantity[];
  /** Indices into `quantities`. */
  x: number;
  y: number;
  duration: number;
}

export function subscript(number: number): string {
  return String(number).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉".charAt(Number(digit)));
}

/** A small 1D scene that names no trace gets one of its free nodes. */
function defaultTrace({ dimensions, nodes = [] }: Scene): SceneTrace | undefined {
  if (dimensions > 1) return undefined;
  const free = [...nodes.keys()].filter((node) => !nodes[node]?.pinned);
  return free.length >= 1 && free.length <= 4 ? { nodes: free } : undefined;
}

/** The first grip's force against its travel, for long enough that the curve hardly fades. */
function tensileTrace(speed: number): Trace {
  const quantity = (
    reading: Probe["reading"],
    name: string,
    symbol: string,
    unit: string,
  ): Quantity => ({
    node: 0,
    axis: 0,
    velocity: false,
    reading,
    name,
    symbol,
    unit,
  });
  return {
    quantities: [
      quantity("travel", "extension", "Δx", "m"),
      quantity("pull", "force", "F", "N"),
      quantity("broken", "broken", "n", "breaks"),
    ],
    x: 0,
    y: 1,
    duration: Math.min(120 * speed, 1e30),
  };
}

export function planTrace(scene: Scene, nodes: Catalogue): Trace | undefined {
  if (scene.grips?.length && !scene.view?.trace) return tensileTrace(scene.view?.speed ?? 1);
  const trace = scene.view?.trace ?? defaultTrace(scene);
  if (!trace) return undefined;
  const axes = axisNames.slice(0, scene.dimensions);
  const quantities = [false, true].flatMap((velocity) =>
    trace.nodes.flatMap((reference, index) =>
      axes.map((axisName, axis): Quantity => {
        const stem = velocity ? `v${axes.length > 1 ? axisName : ""}` : axisName;
        return {
          node: nodes.find(reference, `view.trace.nodes[${index}]`, "invalid-scene"),
          axis,
          velocity,
          name: `${stem}${index + 1}`,
          symbol: `${stem}${subscript(index + 1)}`,
          unit: velocity ? "m/s" : "m",
        };
      }),
    ),
  );
  const names = quantities.map(({ name }) => name);
  const choose = (axis: "x" | "y", fallback: number) => {
    const name = trace[axis];
    if (name === undefined) return fallback;
    if (!names.includes(name))
      throw invalidScene(mustBe(`view.trace.${axis}`, listChoices(names), name));
    return names.indexOf(name);
  };
  return {
    quantities,
    x: choose("x", 0),
    y: choose("y", 1),
    duration: trace.duration ?? Math.min(40 * (scene.view?.speed ?? 1), 1e30),
  };
}
