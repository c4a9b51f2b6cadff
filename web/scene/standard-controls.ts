// Controls that no author has labelled. Their labels are getters, so they follow the language.
import type { SceneControl } from "../api.js";
import { fieldName } from "../engine/field-names.ts";

export function namedControl(
  name: string,
  property: string,
  more: Partial<SceneControl> = {},
): SceneControl {
  return {
    name,
    property,
    get label() {
      return fieldName(property);
    },
    ...more,
  };
}

/** Every scene has these, unless it defines the name itself. */
export const solverControls: readonly SceneControl[] = [
  namedControl("method", "method"),
  namedControl("precision", "precision"),
  namedControl("timeStep", "timeStep", { symbol: "Δt", min: 0.001, max: 0.5, scale: "log" }),
  namedControl("substeps", "substeps", { symbol: "n", min: 0, max: 100 }),
  namedControl("iterations", "iterations", { min: 1, max: 1000, scale: "log" }),
  namedControl("scheme", "scheme"),
  namedControl("tolerance", "tolerance", { min: 0, max: 0.5, step: 0.005 }),
];
