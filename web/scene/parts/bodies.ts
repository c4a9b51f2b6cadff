// A body's recipe. What it makes is added as nodes, springs and faces: see ../bodies.ts.
import * as v from "valibot";
import type { Body, StringEnd } from "../../api.js";
import { notch, size } from "../bodies.ts";
import {
  choice,
  type Format,
  flag,
  identifier,
  list,
  optional,
  real,
  record,
  refusing,
  seed,
  shapes,
  tuple,
} from "../fields.ts";
import { tension } from "../string-controls.ts";
import type { List } from "./part.ts";
import { text } from "./text.ts";

function entry({ core, property, number, positive }: Format) {
  const corner = tuple(number, 2, text.notCorner);
  const point = tuple(number, 3, text.notPoint);
  const pin = <const T extends string[]>(parts: T) => optional(list(choice(parts), parts.length));
  const group = optional(
    record({
      stiffness: optional(real(property.stiffness)),
      damping: optional(real(property.damping)),
      enabled: optional(flag),
      breakStrain: optional(v.union([v.literal("never"), positive], refusing(text.notStrain))),
    }),
  );
  const common = {
    id: identifier,
    mass: optional(real(property.mass)),
    stiffness: real(property.stiffness),
    damping: optional(real(property.damping)),
    breakStrain: optional(positive),
    listed: optional(flag),
    size: real(size),
  };
  const grid = record({
    shape: v.literal("grid"),
    ...common,
    min: corner,
    max: corner,
    jitter: optional(real({ ...core.anyNumber, min: 0, unit: "m/s" })),
    seed: optional(seed),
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
    edges: tuple(point, 2, text.notEdges),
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
    edges: tuple(point, 3, text.notEdges),
    pin: pin(["base"]),
    tetrahedra: optional(flag),
    groups: optional(record({ edge: group, faceDiagonal: group, bodyDiagonal: group })),
  });
  const string = record({
    shape: v.literal("string"),
    id: common.id,
    size: common.size,
    from: corner,
    to: corner,
    mass: common.mass,
    tension: real(tension),
    // What they name is checked when the string is made.
    ends: optional(tuple(identifier as v.GenericSchema<StringEnd>, 2, text.notEnds)),
    listed: common.listed,
  });
  return shapes([grid, triangular, cloth, rod, solid, string]);
}

export const bodies: List<Body> = { key: "bodies", most: () => 100, entry };
