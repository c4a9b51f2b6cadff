// What the inspector shows of the scene as a whole.
import type { SceneControl, SceneView } from "../../../api.js";
import type { Core } from "../../../engine/core.ts";
import { instruments } from "../../../scene/instrument-schema.ts";
import { headings, labels } from "../text.ts";
import { arrange } from "./arrange.ts";
import { collides, withCollisions } from "./collisions.ts";
import { addGroundMotion } from "./drivers.ts";
import { symbolOf } from "./names.ts";
import { partSections } from "./part-sections.ts";
import { pictureRows } from "./picture.ts";
import { changed, defined, indicesWhere, isBuilding, type Plan, type Region } from "./plan.ts";
import { withView } from "./references.ts";
import { remove } from "./remove.ts";
import {
  oneOf,
  onOrOff,
  propertyRows,
  type Row,
  type RowSpec,
  rare,
  row,
  type Section,
  type Subject,
  specialRow,
  textOf,
  whole,
  wholeNumbers,
} from "./rows.ts";
import { renameSlider } from "./sliders.ts";

/** New walls enclose `region`. */
export function worldSections(core: Core, plan: Plan, region: Region): Section[] {
  const property = core.properties(plan.dimensions);
  const zero = new Array<number>(plan.dimensions).fill(0);
  const field = propertyRows(whole(plan), property);
  /** Its controls go with it. */
  const optional = <F extends "walls" | "wind">(label: string, key: F, made: Plan[F]) =>
    specialRow(label, onOrOff, {
      value: plan[key] !== undefined,
      write: (on) =>
        arrange(core, { plan: { ...plan, [key]: on ? made : undefined }, selection: {} }).plan,
    });

  const surroundings = [
    field("gravity", "gravity", { fallback: zero }),
    field("airDrag", "airDrag", { fallback: 0, symbol: "b" }),
    field("quadraticDrag", "quadraticDrag", { fallback: 0, symbol: "c", rare: true }),
    ...(plan.dimensions === 3 && plan.faces?.length
      ? [optional(labels.hasWind(), "wind", { velocity: zero, drag: 0.3 })]
      : []),
    ...(plan.wind
      ? [
          field("wind.velocity", "wind", { label: labels.wind(), fallback: zero }),
          field("wind.drag", "windDrag", { symbol: "D" }),
          field("wind.gust", "gust", { fallback: 0, symbol: "I" }),
          field("wind.gustPeriod", "gustPeriod", { fallback: 1, rare: true }),
        ]
      : []),
    ...(plan.tetrahedra?.length
      ? [field("volumeStiffness", "volumeStiffness", { fallback: 0, symbol: "K" })]
      : []),
  ];
  const shakers = indicesWhere(plan.drivers ?? [], ({ kind }) => kind === "ground");
  const shakes = specialRow(labels.shakes(), onOrOff, {
    value: shakers.length > 0,
    write: (on) => (on ? addGroundMotion(plan) : remove(core, plan, { drivers: shakers })).plan,
  });
  const shaking = partSections(core, plan, { drivers: shakers }, false);
  const walls = [
    field("walls.min", "wallMin", { label: labels.wallMin(), fallback: zero }),
    field("walls.max", "wallMax", { label: labels.wallMax(), fallback: zero }),
    field("walls.restitution", "restitution", { fallback: 1, symbol: "e" }),
    field("walls.friction", "friction", { label: labels.wallFriction(), fallback: 0, symbol: "μ" }),
    field("walls.rule", "wallRule", { fallback: "bounce", domain: oneOf(["bounce", "mirror"]) }),
  ];
  const hasCollisions = specialRow(labels.collisions(), onOrOff, {
    value: collides(plan),
    slider: plan.collisions && { property: "collisions", label: labels.collisions() },
    write: (on) =>
      on ? withCollisions(plan) : { ...plan, collisions: { ...plan.collisions, enabled: false } },
  });
  const collisions = [
    field("collisions.restitution", "collisionRestitution", {
      label: labels.collisionRestitution(),
      fallback: 0,
      symbol: "e",
    }),
    plan.dimensions > 1 &&
      field("collisions.friction", "collisionFriction", {
        label: labels.collisionFriction(),
        fallback: 0,
        symbol: "μ",
      }),
    plan.dimensions > 1 &&
      rare(
        field("collisions.thickness", "collisionThickness", {
          domain: { ...property.collisionThickness, min: 1 / core.anyNumber.max },
          blank: "auto",
        }),
      ),
  ].filter((each) => each !== false);
  const withDisorder: Subject<Plan> = {
    items: [plan],
    change: (change) => change({ disorder: { amount: 0 }, ...plan }),
  };
  const breaking = [
    field("disorder.amount", "disorder", { fallback: 0 }),
    row(withDisorder, "disorder.seed", { domain: wholeNumbers(0, 2 ** 32 - 1), fallback: 0 }),
  ];
  const solver = [
    field("solver.method", "method"),
    field("solver.scheme", "scheme", { fallback: "backward-euler" }),
    field("solver.timeStep", "timeStep"),
    field("solver.substeps", "substeps", {
      domain: wholeNumbers(1, property.substeps.max),
      blank: "auto",
    }),
    field("solver.iterations", "iterations"),
    field("solver.tolerance", "tolerance", { fallback: 0 }),
    field("solver.precision", "precision"),
  ];
  const hasWalls = optional(labels.hasWalls(), "walls", region);
  return [
    { title: headings.surroundings(), rows: [...surroundings, shakes] },
    ...shaking,
    ...(isBuilding(plan)
      ? []
      : [
          {
            title: headings.collisions(),
            rows: [hasCollisions, ...(collides(plan) ? collisions : [])],
          },
        ]),
    { title: headings.picture(), rows: pictureRows(core, plan, region) },
    { title: headings.walls(), rows: [hasWalls, ...(plan.walls ? walls : [])] },
    { title: headings.breaking(), rows: plan.disorder?.amount ? breaking : breaking.map(rare) },
    { title: headings.solver(), rows: solver.map(rare) },
  ];
}

export function sceneRows(core: Core, plan: Plan): Row[] {
  const scene = whole(plan);
  const positive = { ...core.anyNumber, min: 1 / core.anyNumber.max };
  return [
    row(scene, "title", { domain: textOf(1) }),
    row(scene, "view.hint", { domain: textOf(2) }),
    row(scene, "description", { domain: textOf(5) }),
    specialRow(labels.equations(), textOf(2), {
      value: plan.view?.equations?.join("\n"),
      write: (text) => withView(plan, { equations: text?.toString().split(/\s*\n\s*/) }),
    }),
    specialRow(labels.instrument(), oneOf(["nothing", ...instruments]), {
      value: plan.view?.instrument ?? "nothing",
      write: (name) =>
        withView(plan, {
          instrument: name === "nothing" ? undefined : (name as SceneView["instrument"]),
        }),
    }),
    row(scene, "view.speed", { domain: { ...positive, unit: "×" }, fallback: 1 }),
    row(scene, "view.pauseAt", { domain: { ...core.anyNumber, unit: "s" }, blank: "never" }),
  ];
}

/** `unit` is undefined for a switch or a choice, which has no range. */
export function sliderRows(core: Core, plan: Plan, index: number, unit: string | undefined): Row[] {
  const spec = plan.controls[index] as SceneControl;
  const slider: Subject<SceneControl> = {
    items: [spec],
    change: (change) => ({ ...plan, controls: changed(plan.controls, [index], change) }),
  };
  const named = [
    row(slider, "label", { domain: textOf(1) }),
    specialRow(labels.name(), textOf(1), {
      value: spec.name,
      write: (name = "") => renameSlider(plan, index, String(name)),
    }),
  ];
  if (unit === undefined) return named;
  const end: RowSpec = { domain: { ...core.anyNumber, unit }, blank: "auto" };
  return [
    ...named,
    specialRow(labels.symbolWithExample(), textOf(1), {
      name: labels.symbol(),
      value: spec.symbol,
      write: (text) =>
        slider.change((each) =>
          defined({ ...each, symbol: text === undefined ? text : symbolOf(String(text)) }),
        ),
    }),
    row(slider, "min", { label: labels.least(), ...end }),
    row(slider, "max", { label: labels.most(), ...end }),
    row(slider, "scale", { domain: oneOf(["linear", "log"]), fallback: "linear" }),
    row(slider, "hidden", { domain: onOrOff, fallback: false }),
  ];
}
