// Adding masses and springs to a plan.

import type { SceneNode, SceneSpring, Vector } from "../../../api.js";
import type { Core } from "../../../engine/core.ts";
import { rounded } from "../../../scene/numbers.ts";
import { arrange, bodiesHolding } from "./arrange.ts";
import { radiusPart, usualRadius, withSolidOutline } from "./collisions.ts";
import { allKinds } from "./parts/kinds.ts";
import type { Piece } from "./pieces.ts";
import { difference, type Edit, type Ends, endsOf, lengthBetween, type Plan } from "./plan.ts";
import { insideWalls } from "./space.ts";
import { asKind, kindOf, type Material, type SpringKind, usualMaterial } from "./spring-kinds.ts";

/** What new masses and springs are made of. */
export interface PartDefaults {
  mass: number;
  width: number;
  radius?: number;
  /** By default, a spring. */
  kind?: SpringKind;
  stiffness: number;
  damping: number;
  breakStrain?: number;
}

const softSpring: Material = { stiffness: usualMaterial.stiffness };
const stiffSpring: Material = { stiffness: 2000, damping: 4, breakStrain: 0.25 };

/** Like the plan's last ones, so that what is added suits what is there. */
export function partDefaultsOf(plan: Plan): PartDefaults {
  const { nodes, springs, dimensions } = plan;
  const { mass = 1, width = 0, radius } = nodes.findLast(({ pinned }) => !pinned) ?? {};
  const usual = dimensions === 1 ? softSpring : stiffSpring;
  const last = springs.findLast((spring) => kindOf(spring) === "spring") ?? usual;
  const { stiffness = usualMaterial.stiffness, damping = 0, breakStrain } = last;
  const size = { width, radius: Math.max(radius ?? 0, usualRadius(plan)) };
  return { mass, ...size, kind: "spring", stiffness, damping, breakStrain };
}

export function materialOf({
  kind = "spring",
  stiffness,
  damping,
  breakStrain,
}: PartDefaults): Material {
  const coil = {
    stiffness,
    ...(damping > 0 && { damping }),
    ...(breakStrain !== undefined && { breakStrain }),
  };
  return kind === "spring" ? coil : asKind(coil, kind);
}

/** Two nodes may be joined once by each kind, as by a spring and a damper side by side. */
export function linkKey([from, to]: Ends, material: Material): string {
  return `${kindOf(material)} ${from < to ? [from, to] : [to, from]}`;
}

export function linksOf(plan: Plan): Set<string> {
  return new Set(endsOf(plan).map((ends, index) => linkKey(ends, plan.springs[index] as Material)));
}

/** The same for two positions that differ by rounding. */
export function placeKey(position: Vector): string {
  return String(position.map((value) => value.toPrecision(11)));
}

/** The ends and rest length of a relaxed spring. In 1D it runs from left to right. */
export function relaxedBetween(
  nodes: SceneNode[],
  ends: Ends,
): Pick<SceneSpring, "from" | "to" | "restLength"> {
  const [a, b] = ends.map((index) => ({ index, node: nodes[index] as SceneNode })) as [End, End];
  const backwards =
    a.node.position.length === 1 && (a.node.position[0] as number) > (b.node.position[0] as number);
  const [from, to] = backwards ? [b, a] : [a, b];
  return {
    from: from.node.id ?? from.index,
    to: to.node.id ?? to.index,
    restLength: lengthBetween(from.node, to.node),
  };
}

type End = { index: number; node: SceneNode };

/** A point that falls on a node uses that node, and a spring that is already there is not doubled. */
export function addPiece(
  core: Core,
  plan: Plan,
  { points, links, holdsFluid }: Piece,
  partDefaults: PartDefaults,
): Edit {
  const { mass, width, stiffness, breakStrain } = partDefaults;
  // The masses of a shape must leave room between them.
  const lengths = (links.length > 1 ? links : []).map(([from, to]) =>
    Math.hypot(...difference(points[from] as Vector, points[to] as Vector)),
  );
  const radius = lengths.reduce(
    (most, length) => Math.min(most, rounded(radiusPart * length)),
    partDefaults.radius ?? 0,
  );
  const size = { ...(width > 0 && { width }), ...(radius > 0 && { radius }) };
  const nodes = [...plan.nodes];
  const places = new Map(nodes.map(({ position }, index) => [placeKey(position), index]));
  const indices = points.map((point) => {
    const position = insideWalls(plan, point, size);
    const there = places.get(placeKey(point)) ?? places.get(placeKey(position));
    if (there !== undefined) return there;
    places.set(placeKey(position), nodes.length);
    return nodes.push({ position, mass, ...size }) - 1;
  });

  const springs = [...plan.springs];
  const joined = linksOf(plan);
  // A ring of fluid has short springs, which would burst at its first fall.
  const material = materialOf({
    ...partDefaults,
    breakStrain: holdsFluid ? undefined : breakStrain,
  });
  const tied: number[] = [];
  for (const link of links) {
    const ends = link.map((point) => indices[point]) as Ends;
    if (ends[0] === ends[1] || joined.has(linkKey(ends, material))) continue;
    joined.add(linkKey(ends, material));
    tied.push(...ends);
    springs.push({ ...relaxedBetween(nodes, ends), ...material });
  }
  if (nodes.length === plan.nodes.length && tied.length === 0) return { plan, selection: {} };

  const enclosures = allKinds.flatMap(([list, { enclosing }]) => {
    const entry = holdsFluid && enclosing?.(nodes, indices, stiffness);
    return entry ? [[list, [...(plan[list] ?? []), entry]]] : [];
  });
  const selection = {
    nodes: [...new Set(indices)],
    springs: [...springs.keys()].slice(plan.springs.length),
  };
  const made = { ...plan, nodes, springs, ...Object.fromEntries(enclosures) };
  return arrange(
    core,
    { plan: withSolidOutline(made, selection.springs), selection },
    { bodies: bodiesHolding(plan, tied) },
  );
}
