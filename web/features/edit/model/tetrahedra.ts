// Tetrahedra in a plan. They have no rows of their own, and go where their nodes go.
import type { SceneNode } from "../../../api.js";
import { volumeAmong } from "../../../scene/tetrahedra.ts";
import type { Plan } from "./plan.ts";

/** A volume is the difference of far larger products, so it keeps fewer digits than a length. */
function isSameVolume(a: number, b = a): boolean {
  return Math.abs(a - b) <= 1e-9 * Math.abs(a);
}

/** The rest volumes once the `moved` nodes are at these places. Those that were relaxed stay so. */
export function followingVolumes(plan: Plan, nodes: SceneNode[], moved: ReadonlySet<number>) {
  const restVolumes = plan.restVolumes?.map((rest, index) => {
    const corners = plan.tetrahedra?.[index] ?? [];
    const follows =
      corners.some((node) => moved.has(node)) &&
      isSameVolume(rest, volumeAmong(plan.nodes, corners));
    return (follows && volumeAmong(nodes, corners)) || rest;
  });
  return restVolumes && { restVolumes };
}

export function haveSameTetrahedra(plan: Plan, { tetrahedra = [], restVolumes = [] }: Plan) {
  const volumes = new Map(tetrahedra.map((corners, at) => [String(corners), restVolumes[at] ?? 0]));
  return (
    (plan.tetrahedra?.length ?? 0) === tetrahedra.length &&
    (plan.tetrahedra ?? []).every((corners, at) => {
      const volume = volumes.get(String(corners));
      return volume !== undefined && isSameVolume(volume, plan.restVolumes?.[at]);
    })
  );
}
