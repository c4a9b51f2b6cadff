import type { Collisions } from "../../api.js";
import { optional, record } from "../fields.ts";
import { makeOutlinesSolid } from "../outlines.ts";
import type { Section } from "./part.ts";
import { valueTable } from "./values.ts";

const values = valueTable<Collisions>({
  enabled: { property: "collisions", otherwise: true, usual: true },
  restitution: { property: "collisionRestitution" },
  friction: { property: "collisionFriction" },
  thickness: { property: "collisionThickness", usual: 0 },
});

export const collisions: Section<Collisions> = {
  key: "collisions",
  properties: values.properties,
  // The core's 0 means "from the mesh", which a scene says by leaving it out.
  schema: (format) => record({ ...values.schemas(format), thickness: optional(format.positive) }),
  add(assembly) {
    const { lab, outline } = assembly;
    if (!outline.collisions) return;
    values.set(lab, outline.collisions);
    if (outline.dimensions === 2) makeOutlinesSolid(assembly);
  },
  save: ({ lab }, own) => own && values.read(lab),
};
