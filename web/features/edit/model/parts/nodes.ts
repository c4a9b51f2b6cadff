import type { SceneNode, Vector } from "../../../../api.js";
import { startProperties } from "../../../../scene/start.ts";
import { scaledTo } from "../../../../scene/total-mass.ts";
import { labels } from "../../text.ts";
import { totalMass } from "../bodies.ts";
import { collides } from "../collisions.ts";
import { reshape, setPinned } from "../move.ts";
import { nodePictureRows } from "../picture.ts";
import { defined } from "../plan.ts";
import { nameRows } from "../rename.ts";
import { onOrOff, propertyRows, type Row, rare, row, type Subject, specialRow } from "../rows.ts";
import { holdsMystery, shelfRows } from "../shelf.ts";
import { alongSlope, insideWalls, slopeOf } from "../space.ts";
import type { Inspection } from "./part.ts";

export function pinRow(inspection: Inspection, label: string, indices: number[]): Row {
  const { items, target } = inspection.entries("nodes", indices).subject;
  const pins = items.map(({ pinned }) => Boolean(pinned));
  return specialRow(label, inspection.properties.pinned, {
    value: pins[0],
    mixed: pins.includes(!pins[0]),
    slider: { property: "pinned", target, label },
    write: (pinned) => setPinned(inspection.plan, indices, pinned === true),
  });
}

export function totalMassRow(inspection: Inspection, indices: number[]): Row {
  const { items, target, change } = inspection.entries("nodes", indices).subject;
  const label = labels.totalMass();
  return specialRow(label, inspection.properties.mass, {
    value: totalMass(inspection.plan, indices),
    slider: { property: "combinedMass", target, label, symbol: "M" },
    write(total) {
      const masses = scaledTo(
        Number(total),
        items.map(({ mass = 1 }) => mass),
      );
      let next = 0;
      return change((node) => ({ ...node, mass: masses[next++] }));
    },
  });
}

function guideRows(inspection: Inspection, indices: number[]): Row[] {
  const { core, plan } = inspection;
  const { subject } = inspection.entries("nodes", indices);
  const guides = subject.items.map(({ guide }) => (guide?.some(Boolean) ? guide : undefined));
  const { domain, fallback } = inspection.vector("");
  const guided = (guide: (own?: Vector) => Vector | undefined) =>
    subject.change((node) => defined({ ...node, guide: guide(node.guide) }));
  const tick = specialRow(labels.guide(), onOrOff, {
    value: guides[0] !== undefined,
    mixed: guides.some((guide) => !guide !== !guides[0]),
    write: (on) =>
      guided((own) => (!on ? undefined : own?.some(Boolean) ? own : fallback.with(0, 1))),
  });
  if (guides.includes(undefined))
    return [plan.dimensions === 2 || guides.some(Boolean) ? tick : rare(tick)];
  const direction = row(subject, "guide", {
    label: labels.guideDirection(),
    domain,
    fallback,
    property: ["guideX", "guideY", "guideZ"],
  });
  if (plan.dimensions === 3) return [tick, direction];
  const [slope, ...others] = new Set(guides.map((guide = []) => slopeOf(guide)));
  const slopeRow = specialRow(
    labels.slope(),
    { ...core.anyNumber, min: -180, max: 180, unit: "°" },
    {
      value: slope,
      mixed: others.length > 0,
      write: (degrees) => guided(() => alongSlope(Number(degrees))),
    },
  );
  return [tick, slopeRow, rare(direction)];
}

export function nodeRows(inspection: Inspection, indices: number[]): Row[] {
  const { core, plan, properties, stretches } = inspection;
  const { subject, field } = inspection.entries("nodes", indices);
  const shapes: Subject<SceneNode> = {
    ...subject,
    change: (change) => reshape(plan, indices, change, stretches),
  };
  // One that grows into a wall is moved clear of it.
  const sizes: Subject<SceneNode> = {
    ...subject,
    change: (change) =>
      shapes.change((node) => {
        const made = change(node);
        return made.pinned ? made : { ...made, position: insideWalls(plan, made.position, made) };
      }),
  };
  const [single] = indices.length === 1 ? indices : [];
  const arePins = subject.items.every(({ pinned }) => pinned);
  const ofMasses = (made: Row) => (arePins ? rare(made) : made);
  const withheld = holdsMystery(plan, indices);
  const weighed = (made: Row) =>
    ofMasses({ ...made, cells: made.cells.map((cell) => ({ ...cell, withheld })) });
  const slides = plan.dimensions === 1 || subject.items.every(({ guide }) => guide);
  return [
    weighed(field("mass", "mass", { fallback: 1, symbol: "m" })),
    single === undefined && weighed(totalMassRow(inspection, indices)),
    plan.dimensions === 1 &&
      propertyRows(shapes, properties)("width", "width", {
        fallback: 0,
        symbol: "w",
        rare: arePins,
      }),
    plan.dimensions > 1 &&
      propertyRows(sizes, properties)("radius", "radius", {
        fallback: 0,
        symbol: "r",
        rare: !collides(plan),
      }),
    pinRow(inspection, labels.pinned(), indices),
    row(shapes, "position", {
      ...inspection.vector("m"),
      property: single === undefined ? undefined : startProperties.position,
    }),
    ofMasses(
      row(subject, "velocity", { ...inspection.vector("m/s"), property: startProperties.velocity }),
    ),
    ...(plan.dimensions > 1 ? guideRows(inspection, indices).map(ofMasses) : []),
    !arePins && field("dryFriction", "dryFriction", { fallback: 0, symbol: "F", rare: !slides }),
    !arePins &&
      field("drag", "drag", { label: labels.ownDrag(), fallback: 0, symbol: "b", rare: true }),
    ...nodePictureRows(core, plan, indices),
    ...(single === undefined || arePins ? [] : shelfRows(core, plan, single)),
    ...nameRows(core, plan, "nodes", indices),
  ].filter((each) => each !== false);
}
