import * as v from "valibot";
import type { SceneNode } from "../../api.js";
import { invalidScene } from "../../engine/errors.ts";
import type { Lab } from "../../engine/lab.ts";
import { identifier, optional, record, refusing } from "../fields.ts";
import { each } from "../work.ts";
import type { List } from "./part.ts";
import { text } from "./text.ts";
import { valueTable } from "./values.ts";

const values = valueTable<Omit<SceneNode, "id" | "group" | "position" | "velocity" | "guide">>({
  mass: {},
  width: { usual: 0 },
  radius: { usual: 0 },
  pinned: { usual: false },
  dryFriction: { usual: 0 },
  drag: { usual: 0 },
});

const guideAxes = ["guideX", "guideY", "guideZ"] as const;

function savedGuide(lab: Lab, node: number): Pick<SceneNode, "guide"> {
  const guide = guideAxes.slice(0, lab.dimensions).map((axis) => lab.get(axis, node));
  return guide.some(Boolean) ? { guide } : {};
}

export const nodes: List<SceneNode> = {
  key: "nodes",
  owner: "node",
  most: (core) => core.limits.nodes,

  entry(format) {
    const { width, radius, ...others } = values.schemas(format);
    return record({
      id: optional(identifier),
      group: optional(identifier),
      position: format.vector,
      velocity: optional(format.vector),
      guide: optional(format.vector),
      ...others,
      width: format.dimensions === 1 ? width : optional(v.literal(0, refusing(text.widthIn1D))),
      radius: format.dimensions > 1 ? radius : optional(v.literal(0, refusing(text.radiusIn1D))),
    });
  },

  long: {
    share: 0.2,
    adding: ({ lab, nodes: names }, contents) =>
      each(contents.nodes, (node, index) => {
        names.add(node);
        if (node.guide?.every((part) => Math.abs(part) < 1e-30))
          throw invalidScene(text.zero, { field: `nodes[${index}].guide` });
        lab.place(index, node.position, node.velocity);
        values.set(lab, node, index);
        if (node.guide)
          for (const [axis, name] of guideAxes.entries())
            lab.set(name, index, node.guide[axis] ?? 0);
      }),
  },

  save({ lab, nodes: names }, _, moment) {
    const positions = lab.vectors("position", moment);
    const velocities = lab.vectors("velocity", moment);
    // Adding zero turns −0, which JSON cannot hold, into 0.
    const vectorOf = (all: Float64Array, node: number) =>
      Array.from(
        all.subarray(node * lab.dimensions, (node + 1) * lab.dimensions),
        (value) => value + 0,
      );
    return names.ids.map((_, index) =>
      values.read(lab, index, {
        ...names.namesOf(index),
        position: vectorOf(positions, index),
        velocity: vectorOf(velocities, index),
        ...savedGuide(lab, index),
      }),
    );
  },

  resume(entries, { positions, velocities }, { dimensions }) {
    const vector = (all: number[], node: number) =>
      all.slice(node * dimensions, (node + 1) * dimensions);
    return entries.map((node, index) => ({
      ...node,
      position: vector(positions, index),
      velocity: vector(velocities, index),
    }));
  },
};
