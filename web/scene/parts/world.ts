// The sections that belong to the whole scene.
import * as v from "valibot";
import type { Disorder, Scene, Solver, Walls, Wind } from "../../api.js";
import { invalidScene } from "../../engine/errors.ts";
import type { PropertyName } from "../../engine/properties.ts";
import { checkRegion, inDomain, optional, real, record, seed } from "../fields.ts";
import type { Section } from "./part.ts";
import { text } from "./text.ts";
import { readValue, schemaOf, setValue, valueTable } from "./values.ts";

/** A field of the scene itself that is one property. A `usual` value is not saved. */
export function setting(key: keyof Scene & PropertyName, usual?: number): Section {
  return {
    key,
    schema: (format) => schemaOf(format, key),
    add: ({ lab, outline }) => setValue(lab, key, outline[key] as number | number[] | undefined),
    save({ lab }) {
      const value = readValue(lab, key);
      return value === usual ? undefined : value;
    },
  };
}

const wallValues = valueTable<Walls>({
  min: { property: "wallMin", required: true },
  max: { property: "wallMax", required: true },
  rule: { property: "wallRule", otherwise: "bounce" },
  restitution: {},
  friction: {},
});

export const walls: Section<Walls> = {
  key: "walls",
  properties: wallValues.properties,
  schema: (format) => record(wallValues.schemas(format)),
  add({ lab, outline }) {
    checkRegion("walls", outline.walls, text.wallsInsideOut);
    if (outline.walls) wallValues.set(lab, outline.walls);
  },
  save: ({ lab }, own) => own && wallValues.read(lab),
};

const windValues = valueTable<Wind>({
  velocity: { property: "wind", required: true },
  // ½ × 1.2 kg/m³ × a drag coefficient of 1.
  drag: { property: "windDrag", otherwise: 0.6 },
  gust: { usual: 0 },
  gustPeriod: { usual: 1 },
});

const catchesWind = ({ dimensions, faces }: Scene) => dimensions === 3 && Boolean(faces?.length);

export const wind: Section<Wind> = {
  key: "wind",
  properties: windValues.properties,
  schema: (format) => record(windValues.schemas(format)),
  add({ lab, outline }) {
    if (!outline.wind) return;
    if (!catchesWind(outline)) throw invalidScene(text.windNeedsFaces, { field: "wind" });
    windValues.set(lab, outline.wind);
  },
  save: ({ lab }, own) => own && windValues.read(lab),
  staysIn: catchesWind,
};

export const disorder: Section<Disorder> = {
  key: "disorder",
  schema: ({ property }) => record({ amount: real(property.disorder), seed: optional(seed) }),
  add({ lab, outline }) {
    setValue(lab, "disorder", outline.disorder?.amount);
    lab.seedDisorder(outline.disorder?.seed ?? 0);
  },
  save({ lab }, own) {
    const amount = lab.get("disorder");
    return own || amount > 0 ? { ...own, amount } : undefined;
  },
};

const solverValues = valueTable<Omit<Solver, "chosenSubsteps">>({
  method: {},
  precision: {},
  timeStep: {},
  substeps: {},
  iterations: {},
  scheme: { usual: "backward-euler" },
  tolerance: { usual: 0 },
});

/** The core's 0 substeps are a scene's "auto". */
export const solver: Section<Solver> = {
  key: "solver",
  schema(format) {
    const { precision, ...others } = solverValues.schemas(format);
    const count = { ...format.property.substeps, min: 1 };
    const substeps = v.union([v.literal("auto"), real(count, "auto")], inDomain(count, "auto"));
    return record({
      ...others,
      substeps: optional(substeps),
      precision,
      chosenSubsteps: optional(real(count)),
    });
  },
  add({ lab, outline: { solver: own = {} } }) {
    solverValues.set(lab, own.substeps === "auto" ? { ...own, substeps: 0 } : own);
    lab.resumeSubsteps(own.chosenSubsteps ?? 0);
  },
  save(
    { lab },
    { chosenSubsteps: _, scheme: _scheme, tolerance: _tolerance, ...own } = {},
    moment,
  ) {
    const now = solverValues.read(lab);
    const chosenSubsteps = lab.chosenSubsteps(moment);
    return {
      ...own,
      ...now,
      substeps: now.substeps || "auto",
      ...(chosenSubsteps > 0 && { chosenSubsteps }),
    };
  },
};
