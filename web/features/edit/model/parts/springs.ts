import { labels } from "../../text.ts";
import { angleOf, armOf, isInLinkage, withAngle, withRodLength } from "../arms.ts";
import { collides } from "../collisions.ts";
import { relax } from "../move.ts";
import { springMarkRows } from "../picture.ts";
import { nodeOf, type Plan } from "../plan.ts";
import { nameRows } from "../rename.ts";
import { breakingStrains, oneOf, type Row, rare, specialRow } from "../rows.ts";
import { asKind, kindOf, type SpringKind, springKinds } from "../spring-kinds.ts";
import type { Inspection } from "./part.ts";

/** The switch that makes a spring this kind, which a control can set. */
const switchOf: Partial<Record<SpringKind, "rigid" | "slack">> = { rod: "rigid", rope: "slack" };

function kindRow(inspection: Inspection, indices: number[]): Row {
  const { items, target, change } = inspection.entries("springs", indices).subject;
  const [kind = "spring", ...others] = new Set(items.map(kindOf));
  const property = others.length === 0 ? switchOf[kind] : undefined;
  return specialRow(labels.kind(), oneOf(springKinds), {
    value: kind,
    mixed: others.length > 0,
    slider: property && { property, target, label: labels[property]() },
    write(chosen) {
      const plan = change((spring) => asKind(spring, chosen as SpringKind)) as Plan;
      return chosen === "rod" ? relax(plan, indices) : plan;
    },
  });
}

function rodLengthRow(inspection: Inspection, indices: number[]): Row {
  const { core, plan, properties, stretches } = inspection;
  const { field } = inspection.entries("springs", indices);
  const domain = { ...properties.restLength, ...(plan.dimensions > 1 && { min: 1e-30 }) };
  const shown = field("restLength", "restLength", { label: labels.length(), domain, symbol: "L" });
  const write = (length: unknown) =>
    indices.reduce((made, rod) => withRodLength(core, made, rod, Number(length), stretches), plan);
  return { ...shown, cells: shown.cells.map((cell) => ({ ...cell, write })) };
}

function angleRow(inspection: Inspection, index: number): Row {
  const { core, plan, stretches } = inspection;
  const { items, target } = inspection.entries("springs", [index]).subject;
  const label = labels.angle();
  const angle = specialRow(
    label,
    { ...core.anyNumber, min: -180, max: 180, unit: "°" },
    {
      value: angleOf(plan, index),
      // The control swings an open arm, and a linkage would then settle at another angle.
      slider: isInLinkage(plan, index)
        ? undefined
        : { property: "startAngle", target, label, symbol: "θ" },
      write: (degrees) => withAngle(core, plan, index, Number(degrees), stretches),
    },
  );
  const swings = nodeOf(plan, armOf(plan, index)[0]).pinned || items[0]?.rigid;
  return swings ? angle : rare(angle);
}

/** The springs of a body take their kind and their lengths from its shape. */
export function bodySpringRows(inspection: Inspection, indices: number[]): Row[] {
  const { field } = inspection.entries("springs", indices);
  return [
    field("stiffness", "stiffness", { symbol: "k" }),
    field("damping", "damping", { fallback: 0, symbol: "c" }),
    field("breakStrain", "breakStrain", { ...breakingStrains(inspection.properties), symbol: "ε" }),
    field("enabled", "enabled", { fallback: true }),
  ];
}

export function springRows(inspection: Inspection, indices: number[]): Row[] {
  const { plan, properties } = inspection;
  const { subject, field } = inspection.entries("springs", indices);
  const kinds = new Set(subject.items.map(kindOf));
  const [single] = indices.length === 1 ? indices : [];
  // A value is offered only if it means something for every one of them.
  const bends = !kinds.has("rod");
  const pulls = bends && (kinds.has("spring") || kinds.has("rope"));
  const unusual = { fallback: 0, rare: true };
  return [
    kindRow(inspection, indices),
    pulls && field("stiffness", "stiffness", { symbol: "k" }),
    pulls && field("restLength", "restLength", { symbol: "L" }),
    !bends && kinds.size === 1 && rodLengthRow(inspection, indices),
    bends && field("damping", "damping", { fallback: 0, symbol: "c" }),
    single !== undefined && plan.dimensions === 2 && angleRow(inspection, single),
    plan.dimensions === 2 && collides(plan) && field("solid", "solid", { fallback: false }),
    pulls && field("quadratic", "quadratic", { ...unusual, symbol: "α" }),
    pulls && field("cubic", "cubic", { ...unusual, symbol: "β" }),
    pulls &&
      field("breakStrain", "breakStrain", {
        ...breakingStrains(properties),
        symbol: "ε",
        rare: true,
      }),
    field("enabled", "enabled", { fallback: true, rare: true }),
    ...(single === undefined ? [] : springMarkRows(plan, single)),
    ...nameRows(inspection.core, plan, "springs", indices),
  ].filter((each) => each !== false);
}
