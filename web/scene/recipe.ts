// A lab as someone set it up. Links, snippets, attributes and offline copies all carry one.
import * as v from "valibot";
import type { Scene } from "../api.js";
import { LabError } from "../engine/errors.ts";
import type { Lab, Moment } from "../engine/lab.ts";
import type { Experiment } from "./experiment.ts";
import { gripsAt } from "./grips.ts";
import { parseValue } from "./numbers.ts";

const stateSchema = v.object({
  time: v.number(),
  positions: v.array(v.number()),
  velocities: v.array(v.number()),
});

export type State = v.InferOutput<typeof stateSchema>;

/** What the `values` attribute can hold. */
export interface Settings {
  /** Control values, as text. */
  values: Map<string, string>;
  /** Takes the place of the scene's own start. It is checked when it is used. */
  state?: unknown;
  /** The names of the two quantities in the trace. */
  trace?: string[];
  speed?: string;
}

export interface Recipe extends Settings {
  /** A built-in name, or a scene that has yet to be checked. */
  scene: unknown;
  paused?: boolean;
  /** Which are offered; all if left out. */
  controls?: string[];
  panels?: string[];
}

export function splitNames(list: string): string[] {
  return list.split(/[\s,;]+/).filter(Boolean);
}

export function stateOf(lab: Lab, moment: Moment): State {
  return {
    time: lab.time(moment),
    positions: [...lab.vectors("position", moment)],
    velocities: [...lab.vectors("velocity", moment)],
  };
}

export function withState(scene: Scene, state: unknown): Scene {
  const { dimensions, nodes = [] } = scene;
  const length = dimensions * nodes.length;
  if (
    !v.is(stateSchema, state) ||
    state.positions.length !== length ||
    state.velocities.length !== length
  ) {
    throw new LabError(
      "invalid-value",
      "the saved state does not fit this scene, so it starts from its beginning",
    );
  }
  const vector = (all: number[], node: number) =>
    all.slice(node * dimensions, (node + 1) * dimensions);
  return {
    ...scene,
    time: state.time,
    ...(scene.grips && { grips: gripsAt(scene, state.positions) }),
    nodes: nodes.map((node, index) => ({
      ...node,
      position: vector(state.positions, index),
      velocity: vector(state.velocities, index),
    })),
  };
}

/** Sets every value that it can, and returns the errors of the rest. */
export function applyValues(experiment: Experiment, values: Iterable<[string, string]>): unknown[] {
  const failures = [...values].flatMap(([name, text]) => {
    try {
      experiment.set(name, parseValue(name, experiment.control(name).domain, text));
      return [];
    } catch (error) {
      return [{ name, text, error }];
    }
  });
  // A value may be legal only once a later one is set, such as a stiffness and its time step.
  const progressed = failures.length > 0 && failures.length < [...values].length;
  return progressed
    ? applyValues(
        experiment,
        failures.map(({ name, text }) => [name, text]),
      )
    : failures.map(({ error }) => error);
}
