import * as v from "valibot";
import type { Reference, SceneSpring } from "../../api.js";
import { invalidScene } from "../../engine/errors.ts";
import { identifier, optional, record, reference, refusing } from "../fields.ts";
import { text as sceneText } from "../text.ts";
import { each } from "../work.ts";
import type { List } from "./part.ts";
import { text } from "./text.ts";
import { valueTable } from "./values.ts";

const values = valueTable<Omit<SceneSpring, "id" | "group" | "from" | "to">>({
  stiffness: {},
  restLength: {},
  damping: { usual: 0 },
  enabled: { usual: true },
  breakStrain: { usual: 0 },
  rigid: { usual: false },
  slack: { usual: false },
  solid: { usual: false },
  quadratic: { usual: 0 },
  cubic: { usual: 0 },
});

export const springs: List<SceneSpring> = {
  key: "springs",
  owner: "spring",
  most: (core) => core.limits.springs,
  isCopied: true,

  entry: (format) =>
    record({
      id: optional(identifier),
      group: optional(identifier),
      from: reference,
      to: reference,
      ...values.schemas(format),
      // The core's 0 means "never", which a scene says by leaving it out.
      breakStrain: optional(format.positive),
      ...(format.dimensions !== 2 && {
        solid: optional(v.literal(false, refusing(text.solidIn2D))),
      }),
    }),

  long: {
    share: 0.65,
    adding({ lab, nodes, springs: names, ends }, contents) {
      lab.springId = (spring) => names.ids[spring];
      const end = (node: Reference, index: number, field: string) =>
        nodes.lookUp(node) ?? nodes.find(node, `springs[${index}].${field}`);
      return each(contents.springs, (spring, index) => {
        names.add(spring);
        if (spring.stiffness === undefined && !spring.rigid) {
          const place = { field: `springs[${index}]`, ...(spring.id && { id: spring.id }) };
          throw invalidScene(sceneText.missingField, { name: "stiffness", ...place });
        }
        const from = end(spring.from, index, "from");
        const to = end(spring.to, index, "to");
        if (from === to) {
          const field = `springs[${index}]`;
          const message = `${field}.from and .to must be two different nodes`;
          throw invalidScene(text.springToItself, { field }, message);
        }
        ends[2 * index] = from;
        ends[2 * index + 1] = to;
        lab.connect(index, from, to);
        values.set(lab, spring, index);
      });
    },
  },

  save: ({ lab, nodes, springs: names, ends }) =>
    names.ids.map((_, index) =>
      values.read(lab, index, {
        ...names.namesOf(index),
        from: nodes.reference(ends[2 * index] as number),
        to: nodes.reference(ends[2 * index + 1] as number),
      }),
    ),

  withNodes(spring, rename) {
    const [from, to] = [rename(spring.from), rename(spring.to)];
    return from === undefined || to === undefined ? undefined : { ...spring, from, to };
  },

  broken: ({ lab }) => lab.broken("springs", lab.springCount),
};
