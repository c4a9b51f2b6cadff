// Bodies: recipes that the core's generators turn into plain nodes and springs in named groups.
import * as v from "valibot";
import type { Body, Grip, Scene, SpringGroup } from "../api.js";
import type { Core } from "../engine/core.ts";
import { LabError, naming } from "../engine/errors.ts";
import type { Domain } from "../engine/properties.ts";
import { makeGrid, makeLattice, makeRod, makeTriangular, type Shape } from "../engine/shapes.ts";
import { isInGroup } from "./catalogue.ts";
import {
  accepts,
  choice,
  flag,
  identifier,
  list,
  optional,
  real,
  record,
  tuple,
  whole,
} from "./fields.ts";

interface BodyKind<T extends Body> {
  /** In the generator's numbering. */
  groups: readonly string[];
  /** The groups of nodes that have a name, which the generator numbers from 1. */
  parts: readonly string[];
  dimensions: readonly number[];
  /** The fields that a control may change, which makes the body again. */
  parameters: Record<string, Domain>;
  make(core: Core, body: T, dimensions: number): Shape;
}

const size: Domain = { kind: "whole", unit: "", min: 2, max: 2 ** 31 - 1, choices: [] };

const notch: Domain = { kind: "real", unit: "", min: 0, max: 1, choices: [] };

export const bodyKinds: { [Name in Body["shape"]]: BodyKind<Extract<Body, { shape: Name }>> } = {
  grid: {
    groups: ["side", "diagonal"],
    parts: [],
    dimensions: [2, 3],
    parameters: { size },
    make: makeGrid,
  },
  triangular: {
    groups: ["level", "slanting"],
    parts: ["bottom", "top"],
    dimensions: [2],
    parameters: { size, notch },
    make: makeTriangular,
  },
  cloth: {
    groups: ["stretch", "shear", "bend"],
    parts: ["top", "top.corners"],
    dimensions: [3],
    parameters: { size },
    make: makeLattice,
  },
  rod: {
    groups: ["stretch", "bend", "twist"],
    parts: ["start", "end"],
    dimensions: [3],
    parameters: { size },
    make: makeRod,
  },
  solid: {
    groups: ["edge", "faceDiagonal", "bodyDiagonal"],
    parts: ["base"],
    dimensions: [3],
    parameters: { size },
    make: makeLattice,
  },
};

export function bodySchema(core: Core, dimensions: number) {
  const property = core.properties(dimensions);
  const corner = tuple(real(core.anyNumber), 2, "x and y");
  const point = tuple(real(core.anyNumber), 3, "x, y and z");
  const pin = <const T extends string[]>(parts: T) => optional(list(choice(parts), parts.length));
  const strain = real({ ...core.anyNumber, min: 1 / core.anyNumber.max });
  const group = optional(
    record({
      stiffness: optional(real(property.stiffness)),
      damping: optional(real(property.damping)),
      enabled: optional(flag),
      breakStrain: optional(
        v.union([v.literal("never"), strain], accepts('"never" or a positive number')),
      ),
    }),
  );
  const common = {
    id: identifier,
    mass: optional(real(property.mass)),
    stiffness: real(property.stiffness),
    damping: optional(real(property.damping)),
    breakStrain: optional(strain),
    listed: optional(flag),
    size: whole(size.min, size.max, "a whole number from 2"),
  };
  const grid = record({
    shape: v.literal("grid"),
    ...common,
    min: corner,
    max: corner,
    jitter: optional(real({ ...core.anyNumber, min: 0, unit: "m/s" })),
    seed: optional(whole(0, 2 ** 32 - 1)),
    groups: optional(record({ side: group, diagonal: group })),
  });
  const triangular = record({
    shape: v.literal("triangular"),
    ...common,
    min: corner,
    max: corner,
    notch: optional(real(notch)),
    pin: pin(["bottom", "top"]),
    groups: optional(record({ level: group, slanting: group })),
  });
  const cloth = record({
    shape: v.literal("cloth"),
    ...common,
    corner: point,
    edges: tuple(point, 2, "a vector for each edge from the corner"),
    pin: pin(["top", "top.corners"]),
    groups: optional(record({ stretch: group, shear: group, bend: group })),
  });
  const rod = record({
    shape: v.literal("rod"),
    ...common,
    from: point,
    to: point,
    thickness: real({ ...core.anyNumber, min: 1 / core.anyNumber.max, unit: "m" }),
    pin: pin(["start", "end"]),
    groups: optional(record({ stretch: group, bend: group, twist: group })),
  });
  const solid = record({
    shape: v.literal("solid"),
    ...common,
    corner: point,
    edges: tuple(point, 3, "a vector for each edge from the corner"),
    pin: pin(["base"]),
    groups: optional(record({ edge: group, faceDiagonal: group, bodyDiagonal: group })),
  });
  return v.variant(
    "shape",
    [grid, triangular, cloth, rod, solid],
    accepts(`a known shape (${Object.keys(bodyKinds).join(", ")})`),
  );
}

function appendBody(
  core: Core,
  scene: Scene & Required<Pick<Scene, "nodes" | "springs">>,
  body: Body,
): void {
  const kind: BodyKind<Body> = bodyKinds[body.shape];
  if (!kind.dimensions.includes(scene.dimensions)) {
    throw new LabError(
      "invalid-scene",
      `a ${body.shape} needs ${kind.dimensions.join(" or ")} dimensions`,
    );
  }
  const shape = kind.make(core, body, scene.dimensions);
  const first = scene.nodes.length;
  if (
    first + shape.nodes.length > core.limits.nodes ||
    scene.springs.length + shape.springs.length > core.limits.springs
  ) {
    throw new LabError(
      "too-large",
      `the scene would pass ${core.limits.nodes} nodes or ${core.limits.springs} springs`,
    );
  }
  const mass = (body.mass ?? 1) / shape.nodes.length;
  const groups = kind.groups.map((name) => {
    const own = (body.groups as Record<string, SpringGroup | undefined> | undefined)?.[name];
    const breakStrain = own?.breakStrain ?? body.breakStrain ?? "never";
    return {
      group: `${body.id}.${name}`,
      stiffness: own?.stiffness ?? body.stiffness,
      damping: own?.damping ?? body.damping,
      enabled: own?.enabled,
      ...(breakStrain !== "never" && { breakStrain }),
    };
  });
  const pins: string[] = ("pin" in body && body.pin) || [];
  for (const { part, ...motion } of shape.nodes) {
    const name = kind.parts[part - 1];
    scene.nodes.push({
      group: name ? `${body.id}.${name}` : body.id,
      mass,
      pinned: pins.some((pin) => isInGroup(name, pin)),
      ...motion,
    });
  }
  if (shape.faces.length > 0)
    scene.faces = [
      ...(scene.faces ?? []),
      ...shape.faces.map((face) => face.map((corner) => first + corner)),
    ];
  for (const { from, to, group } of shape.springs) {
    scene.springs.push({
      from: first + from,
      to: first + to,
      ...(groups[group] as (typeof groups)[number]),
    });
  }
}

/** The same scene, with every body's nodes, springs and faces after the listed ones. */
export function listBodies(core: Core, scene: Scene): Scene {
  if (!scene.bodies) return scene;
  const listed = { ...scene, nodes: [...(scene.nodes ?? [])], springs: [...(scene.springs ?? [])] };
  scene.bodies.forEach((body, index) => {
    if (!body.listed) naming(`bodies[${index}]`, () => appendBody(core, listed, body));
  });
  return { ...listed, bodies: scene.bodies.map((body) => ({ ...body, listed: true })) };
}

export function isGenerated(scene: Scene, group: string | undefined): boolean {
  return scene.bodies?.some(({ id }) => isInGroup(group, id)) ?? false;
}

/** Takes the bodies' nodes, springs and faces out again, so that they will be generated afresh. */
export function unlistBodies(scene: Scene): Scene {
  const backAtItsBody = (grip: Grip) =>
    [grip.nodes].flat().some((group) => isGenerated(scene, String(group)))
      ? { ...grip, travel: 0 }
      : grip;
  return {
    ...scene,
    nodes: scene.nodes?.filter(({ group }) => !isGenerated(scene, group)),
    springs: scene.springs?.filter(({ group }) => !isGenerated(scene, group)),
    faces: scene.faces?.filter(
      (face) => !face.some((node) => isGenerated(scene, scene.nodes?.[node]?.group)),
    ),
    bodies: scene.bodies?.map((body) => ({ ...body, listed: false })),
    ...(scene.grips && { grips: scene.grips.map(backAtItsBody) }),
  };
}
