import type { Body } from "../../../../api.js";
import { bodyKinds } from "../../../../scene/bodies.ts";
import { groupHeadings, labels, lookUp, pinLabels, text } from "../../text.ts";
import { hasManualEdits, pinnableParts, remakeBody } from "../bodies.ts";
import { nameOf } from "../names.ts";
import { membersOf } from "../plan.ts";
import { onOrOff, row, type Section, type Subject } from "../rows.ts";
import { pinRow, totalMassRow } from "./nodes.ts";
import type { Inspection } from "./part.ts";
import { bodySpringRows } from "./springs.ts";

/** A cloth of this size is just within the limit of nodes. */
const largestSize = 500;

const lengthFields = ["corner", "from", "to", "min", "max", "thickness"];

/** Its recipe, and then each group of its springs. */
export function bodySections(inspection: Inspection, index: number): Section[] {
  const { core, plan } = inspection;
  const body = plan.bodies?.[index] as Body;
  const { groups, parameters } = bodyKinds[body.shape];
  const recipe: Subject<Body> = {
    items: [body],
    target: body.id,
    change: (change) => ({
      plan: remakeBody(core, plan, index, change),
      selection: { bodies: [index] },
      loss: hasManualEdits(core, plan, index) ? text.bodyRemade() : undefined,
    }),
  };
  const labelOf = (field: string) => lookUp(labels, field) ?? field;
  const length = (label: string, path: string, value: number | number[]) =>
    row(recipe, path, {
      ...inspection.vector("m"),
      label,
      fallback: Array.isArray(value) ? value : undefined,
    });
  const lengths = Object.entries(body).flatMap(([field, value]) => {
    if (field === "edges")
      return (value as number[][]).map((edge, at) =>
        length(text.edge({ number: at + 1 }), `edges.${at}`, edge),
      );
    return lengthFields.includes(field) ? length(labelOf(field), field, value) : [];
  });
  const pins = pinnableParts(body).flatMap((part) => {
    const nodes = membersOf(plan.nodes, `${body.id}.${part}`);
    return nodes.length > 0 ? pinRow(inspection, lookUp(pinLabels, part) ?? part, nodes) : [];
  });
  const rows = [
    ...Object.entries(parameters).map(([path, domain]) =>
      row(recipe, path, {
        label: labelOf(path),
        domain: { ...domain, max: Math.min(domain.max, largestSize) },
        fallback: 0,
        property: path,
      }),
    ),
    totalMassRow(inspection, membersOf(plan.nodes, body.id)),
    ...(body.shape === "solid"
      ? [
          row(recipe, "tetrahedra", {
            label: labels.tetrahedra(),
            domain: onOrOff,
            fallback: false,
          }),
        ]
      : []),
    ...pins,
    ...lengths,
  ];
  const ofGroups = groups.flatMap((name) => {
    const springs = membersOf(plan.springs, `${body.id}.${name}`);
    const title = lookUp(groupHeadings, name) ?? name;
    return springs.length > 0 ? { title, rows: bodySpringRows(inspection, springs) } : [];
  });
  return [{ title: nameOf(plan, "bodies", index), rows }, ...ofGroups];
}
