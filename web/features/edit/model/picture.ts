// The rows that say how a scene is drawn. They are fields of its view, and change no motion.
import type { Reference, SceneShapes, SceneView } from "../../../api.js";
import type { Core } from "../../../engine/core.ts";
import { LabError } from "../../../engine/errors.ts";
import { layouts, mostMarked } from "../../../scene/view-schema.ts";
import { labels, text } from "../text.ts";
import { collides } from "./collisions.ts";
import { addDriver, withWaveform } from "./drivers.ts";
import {
  changed,
  defined,
  type Edit,
  endsOf,
  isBuilding,
  namesIn,
  nodeOf,
  type Plan,
  type Region,
} from "./plan.ts";
import { driversOn, listedIn, withView } from "./references.ts";
import { oneOf, onOrOff, type Row, rare, row, specialRow, whole } from "./rows.ts";
import { gridStepOf, regionOf } from "./space.ts";
import { stacked, unstacked } from "./storeys.ts";

const marks = {
  naturalLength: "springs",
  angles: "springs",
  equilibrium: "nodes",
  trails: "nodes",
} as const;

type Mark = keyof typeof marks;

const shapes = ["block", "ball", "point", "wheel", "car"] as const;

/** With these in it or not. An empty list is left out. */
function withMembers(
  plan: Plan,
  of: "nodes" | "springs",
  list: Reference[] | undefined,
  indices: number[],
  areIn: boolean,
): Reference[] | undefined {
  const names = namesIn(plan, of);
  const given = new Set(indices);
  // A group stays a group unless it loses a member.
  const others = (list ?? []).flatMap((name) => {
    const members = listedIn(names, [name]);
    const kept = members.filter((index) => !given.has(index));
    return kept.length === members.length ? name : kept.map((index) => names.reference(index));
  });
  const all = areIn ? [...others, ...indices.map((index) => names.reference(index))] : others;
  return all.length > 0 ? all : undefined;
}

function isMarked(plan: Plan, mark: Mark, index: number): boolean {
  return listedIn(namesIn(plan, marks[mark]), plan.view?.[mark]).includes(index);
}

function withMark(plan: Plan, mark: Mark, index: number, on: boolean): Plan {
  const list = withMembers(plan, marks[mark], plan.view?.[mark], [index], on);
  if (list && list.length > mostMarked)
    throw new LabError("invalid-value", text.tooManyMarks, { max: mostMarked });
  return withView(plan, { [mark]: list });
}

/** `prepare` may change the plan as the mark is put on. */
function markRow(plan: Plan, mark: Mark, index: number, usual: boolean, prepare = () => plan): Row {
  const value = isMarked(plan, mark, index);
  const write = (on: unknown) => withMark(on ? prepare() : plan, mark, index, on === true);
  const made = specialRow(labels[mark](), onOrOff, { value, write });
  return usual || value ? made : rare(made);
}

export function springMarkRows(plan: Plan, index: number): Row[] {
  const { dimensions, springs } = plan;
  const { stiffness } = springs[index] ?? {};
  const rigid: boolean = springs[index]?.rigid === true;
  const [from, to] = (endsOf(plan)[index] ?? []).map((end) => nodeOf(plan, end).pinned);
  // The marks take `from` for the end that stays. In 1D the order also gives the length its sign.
  const fromThePin = () =>
    to && !from && dimensions === 2
      ? {
          ...plan,
          springs: changed(springs, [index], (each) => ({ ...each, from: each.to, to: each.from })),
        }
      : plan;
  return [
    dimensions === 2 && markRow(plan, "angles", index, rigid, fromThePin),
    dimensions < 3 &&
      !rigid &&
      stiffness !== 0 &&
      markRow(plan, "naturalLength", index, false, fromThePin),
  ].filter((each) => each !== false);
}

function shapesOf(plan: Plan): Map<number, keyof SceneShapes> {
  const names = namesIn(plan, "nodes");
  return new Map(
    shapes.flatMap((shape) =>
      listedIn(names, plan.view?.shapes?.[shape]).map((node) => [node, shape] as const),
    ),
  );
}

function withShape(plan: Plan, nodes: number[], chosen: unknown): Plan {
  const lists = defined(
    Object.fromEntries(
      shapes.map((shape) => [
        shape,
        withMembers(plan, "nodes", plan.view?.shapes?.[shape], nodes, shape === chosen),
      ]),
    ),
  );
  return withView(plan, { shapes: Object.keys(lists).length > 0 ? lists : undefined });
}

function shapeRow(plan: Plan, nodes: number[]): Row {
  const own = shapesOf(plan);
  const usual = plan.dimensions === 1 ? "block" : "ball";
  const [value, ...others] = new Set(nodes.map((node) => own.get(node) ?? usual));
  return specialRow(labels.shape(), oneOf(shapes), {
    value,
    mixed: others.length > 0,
    write: (shape) => withShape(plan, nodes, shape),
  });
}

/** The region that suited one layout is no good for another. */
function withLayout(plan: Plan, layout: SceneView["layout"]): Plan {
  const own = layout === "track" ? undefined : layout;
  const convert = layout === "storeys" ? stacked : unstacked;
  const laidOut = isBuilding(plan) === (layout === "storeys") ? plan : convert(plan);
  // A building's floors all stand at the same x.
  const clear =
    layout === "storeys" && collides(laidOut)
      ? { ...laidOut, collisions: { ...laidOut.collisions, enabled: false } }
      : laidOut;
  return withView(clear, { layout: own, min: undefined, max: undefined });
}

/** A road has the shape of its anchor's motion, so a pin that has none is given a bump. */
function withRoad(plan: Plan, node: number): Edit {
  const upright = plan.dimensions === 1 && plan.view?.layout !== "up";
  const drawn = withView(upright ? withLayout(plan, "up") : plan, {
    road: { ...plan.view?.road, node: namesIn(plan, "nodes").reference(node) },
  });
  const drivers = driversOn(plan, [node]);
  if (drivers.length > 0) return { plan: drawn, selection: { nodes: [node], drivers } };
  const driven = addDriver(drawn, node, gridStepOf(regionOf(plan)));
  const added = driven.selection.drivers ?? [];
  const bumps = changed(driven.plan.drivers ?? [], added, (driver) => ({
    ...withWaveform(driver, "pulse"),
    ...(plan.dimensions === 2 && { direction: [0, 1] }),
  }));
  return {
    plan: { ...driven.plan, drivers: bumps },
    selection: { nodes: [node], drivers: added },
  };
}

function roadRows(core: Core, plan: Plan, node: number): Row[] {
  const isRoad = namesIn(plan, "nodes").lookUp(plan.view?.road?.node) === node;
  const domain = { ...core.anyNumber, min: 1 / core.anyNumber.max, unit: "m/s" };
  const speed = { label: labels.roadSpeed(), domain, blank: "auto", rare: true } as const;
  return [
    specialRow(labels.shape(), oneOf(["support", "road"]), {
      value: isRoad ? "road" : "support",
      write: (as) => {
        if (as === "road") return withRoad(plan, node);
        return isRoad ? withView(plan, { road: undefined }) : plan;
      },
    }),
    ...(isRoad ? [row(whole(plan), "view.road.speed", speed)] : []),
  ];
}

export function nodePictureRows(core: Core, plan: Plan, nodes: number[]): Row[] {
  const [node = 0] = nodes;
  const isFlat = plan.dimensions < 3;
  const areFree = nodes.every((each) => !nodeOf(plan, each).pinned);
  if (!areFree) return isFlat && nodes.length === 1 ? roadRows(core, plan, node) : [];
  return [
    isFlat && shapeRow(plan, nodes),
    isFlat && nodes.length === 1 && markRow(plan, "equilibrium", node, false),
    plan.dimensions > 1 && nodes.length === 1 && markRow(plan, "trails", node, false),
  ].filter((each) => each !== false);
}

/** The copies of parts are drawn as those are, as far as the lists have room. */
export function withPictureCopied(
  plan: Plan,
  copyOf: Record<"nodes" | "springs", ReadonlyMap<number, number>>,
): Plan {
  if (!plan.view) return plan;
  const extended = (of: "nodes" | "springs", list: Reference[] | undefined) => {
    const members = new Set(listedIn(namesIn(plan, of), list));
    const copies = [...copyOf[of]].filter(
      ([part, copy]) => members.has(part) && !members.has(copy),
    );
    return list && [...list, ...copies.map(([, copy]) => copy)];
  };
  const { view } = plan;
  const marked = (Object.keys(marks) as Mark[]).map((mark) => [
    mark,
    extended(marks[mark], view[mark])?.slice(0, mostMarked),
  ]);
  const shaped = Object.entries(view.shapes ?? {}).map(([shape, list]) => [
    shape,
    extended("nodes", list),
  ]);
  return withView(plan, {
    ...Object.fromEntries(marked),
    shapes: view.shapes && Object.fromEntries(shaped),
  });
}

/** Until the scene has a region of its own, its corners are those of `region`. */
export function pictureRows(core: Core, plan: Plan, region: Region): Row[] {
  const framed = whole(plan.view?.min ? plan : withView(plan, region));
  const corner = (end: "min" | "max", label: string) =>
    rare(
      row(framed, `view.${end}`, {
        label,
        domain: { ...core.anyNumber, unit: "m" },
        fallback: region[end],
      }),
    );
  const layout = plan.view?.layout ?? "track";
  const tick = { domain: onOrOff, fallback: false };
  return [
    plan.dimensions === 1 &&
      specialRow(labels.layout(), oneOf(layouts), {
        value: layout,
        write: (chosen) => withLayout(plan, chosen as SceneView["layout"]),
      }),
    row(whole(plan), "view.stopwatch", tick),
    plan.dimensions === 1 &&
      ["track", "slinky"].includes(layout) &&
      row(whole(plan), "view.displacements", { ...tick, rare: true }),
    corner("min", labels.viewMin()),
    corner("max", labels.viewMax()),
  ].filter((each) => each !== false);
}
