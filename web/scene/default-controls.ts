// Controls for a scene that names none.
import type { SceneControl } from "../api.js";
import type { Lab } from "../engine/lab.ts";
import type { PropertyName } from "../engine/properties.ts";
import type { Parts } from "./setup.ts";
import { subscript } from "./trace.ts";

const mostPerProperty = 4;

/** A few items get a control each. More get one for each distinct value, if there are few. */
function partition(lab: Lab, property: PropertyName, indices: number[]): number[][] {
  if (indices.length <= mostPerProperty) return indices.map((index) => [index]);
  const byValue = new Map<number, number[]>();
  for (const index of indices) {
    const value = lab.get(property, index);
    const members = byValue.get(value) ?? [];
    members.push(index);
    byValue.set(value, members);
    if (byValue.size > mostPerProperty) return [];
  }
  return [...byValue.values()];
}

function controlsFor(
  lab: Lab,
  property: PropertyName,
  letter: string,
  label: string,
  indices: number[],
  total: number,
): SceneControl[] {
  const sets = partition(lab, property, indices);
  return sets.map((members, index) => {
    const number = sets.length > 1 ? index + 1 : undefined;
    return {
      name: `${letter}${number ?? ""}`,
      property,
      ...(members.length < total && { target: members.length > 1 ? members : members[0] }),
      label: number ? `${label} ${number}` : label,
      symbol: number ? letter + subscript(number) : letter,
    };
  });
}

export function defaultControls({ lab, outline, nodes, springs }: Parts): SceneControl[] {
  const free = [...nodes.ids.keys()].filter((node) => !lab.get("pinned", node));
  const controls = [
    ...controlsFor(lab, "mass", "m", "Mass", free, nodes.count),
    ...controlsFor(lab, "stiffness", "k", "Stiffness", [...springs.ids.keys()], springs.count),
  ];
  if (outline.membranes?.length) {
    controls.push(
      { name: "bending", property: "bendingStiffness", label: "Bending stiffness", symbol: "B" },
      { name: "area", property: "areaStiffness", label: "Area stiffness", symbol: "K" },
    );
  }
  if (lab.dimensions > 1 || outline.gravity?.[0])
    controls.push({ name: "gravity", property: "gravity", label: "Gravity", symbol: "g" });
  controls.push({ name: "airDrag", property: "airDrag", label: "Air drag", symbol: "b" });
  if (outline.walls)
    controls.push({ name: "bounce", property: "restitution", label: "Bounce", symbol: "e" });
  return controls;
}
