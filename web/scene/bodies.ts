// Bodies: recipes that the core's generators turn into plain nodes and springs in named groups.
import * as v from "valibot";
import type { Body, Scene, SpringGroup } from "../api.js";
import type { Core } from "../engine/core.ts";
import { LabError, naming } from "../engine/errors.ts";
import type { Domain } from "../engine/properties.ts";
import { makeGrid, type Shape } from "../engine/shapes.ts";
import { isInGroup } from "./catalogue.ts";
import { accepts, flag, identifier, optional, real, record, tuple, whole } from "./fields.ts";

interface BodyKind<T extends Body> {
  /** In the generator's numbering. */
  groups: readonly string[];
  dimensions: readonly number[];
  /** The fields that a control may change, which makes the body again. */
  parameters: Record<string, Domain>;
  make(core: Core, body: T, dimensions: number): Shape;
}

const gridSize: Domain = { kind: "whole", unit: "", min: 2, max: 2 ** 31 - 1, choices: [] };

export const bodyKinds: { [Name in Body["shape"]]: BodyKind<Extract<Body, { shape: Name }>> } = {
  grid: {
    groups: ["side", "diagonal"],
    dimensions: [2, 3],
    parameters: { size: gridSize },
    make: makeGrid,
  },
};

export function bodySchema(core: Core, dimensions: number) {
  const property = core.properties(dimensions);
  const corner = tuple(real(core.anyNumber), 2, "x and y");
  const group = optional(
    record({
      stiffness: optional(real(property.stiffness)),
      damping: optional(real(property.damping)),
      enabled: optional(flag),
    }),
  );
  const common = {
    id: identifier,
    mass: optional(real(property.mass)),
    stiffness: real(property.stiffness),
    damping: optional(real(property.damping)),
    listed: optional(flag),
  };
  const grid = record({
    shape: v.literal("grid"),
    ...common,
    size: whole(gridSize.min, gridSize.max, "a whole number from 2"),
    min: corner,
    max: corner,
    jitter: optional(real({ ...core.anyNumber, min: 0, unit: "m/s" })),
    seed: optional(whole(0, 2 ** 32 - 1)),
    groups: optional(record({ side: group, diagonal: group })),
  });
  return v.variant(
    "shape",
    [grid],
    accepts(`a known shape (${Object.keys(bodyKinds).join(", ")})`),
  );
}

function appendBody(
  core: Core,
  scene: Scene & Required<Pick<Scene, "nodes" | "springs">>,
  body: Body,
): void {
  const kind = bodyKinds[body.shape];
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
    return {
      group: `${body.id}.${name}`,
      stiffness: own?.stiffness ?? body.stiffness,
      damping: own?.damping ?? body.damping,
      enabled: own?.enabled,
    };
  });
  for (const node of shape.nodes) scene.nodes.push({ group: body.id, mass, ...node });
  for (const { from, to, group } of shape.springs) {
    scene.springs.push({
      from: first + from,
      to: first + to,
      ...(groups[group] as (typeof groups)[number]),
    });
  }
}

/** The same scene, with every body's nodes and springs after the listed ones. */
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

/** Takes the bodies' nodes and springs out again, so that they will be generated afresh. */
export function unlistBodies(scene: Scene): Scene {
  return {
    ...scene,
    nodes: scene.nodes?.filter(({ group }) => !isGenerated(scene, group)),
    springs: scene.springs?.filter(({ group }) => !isGenerated(scene, group)),
    bodies: scene.bodies?.map((body) => ({ ...body, listed: false })),
  };
}
