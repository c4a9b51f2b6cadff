// The springs that bound a 2D body or a membrane. They are solid in a scene with collisions.
import type { Vector } from "../api.js";
import { isInGroup } from "./name-index.ts";
import type { Assembly } from "./parts/part.ts";

/** For each link: false if it has a triangle of links on both sides, and so lies inside. */
export function onOutline(links: number[][], positionOf: (node: number) => Vector): boolean[] {
  const neighbours = new Map<number, Set<number>>();
  const around = (node: number) =>
    neighbours.get(node) ?? (neighbours.set(node, new Set()).get(node) as Set<number>);
  for (const [from = 0, to = 0] of links) {
    around(from).add(to);
    around(to).add(from);
  }
  return links.map((ends) => {
    const [from = 0, to = 0] = ends.toSorted((a, b) => around(a).size - around(b).size);
    const [[x0 = 0, y0 = 0], [x1 = 0, y1 = 0]] = [positionOf(from), positionOf(to)];
    const sides = [...around(from)]
      .filter((corner) => around(to).has(corner))
      .map((corner) => {
        const [x = 0, y = 0] = positionOf(corner);
        return Math.sign((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0));
      });
    return !(sides.includes(1) && sides.includes(-1));
  });
}

/** A body that already has a solid spring is left as it is, and so is a string. */
export function makeOutlinesSolid({ lab, outline, nodes, springs, ends }: Assembly): void {
  const endsOf = (spring: number) => [...ends.subarray(2 * spring, 2 * spring + 2)];
  const makeSolid = (spring: number) => lab.set("solid", spring, 1);
  for (const { id, shape } of outline.bodies ?? []) {
    const own = springs.groups.flatMap((group, index) => (isInGroup(group, id) ? [index] : []));
    if (shape === "string" || own.some((spring) => lab.get("solid", spring))) continue;
    const outer = onOutline(own.map(endsOf), (node) => lab.vectorOf("position", node, "start"));
    own.filter((_, index) => outer[index]).forEach(makeSolid);
  }
  const sides = new Set(
    outline.membranes?.flatMap(({ nodes: loop }) =>
      loop.map((node, index) =>
        String([node, loop.at(index - 1)].map((each) => nodes.lookUp(each)).sort()),
      ),
    ),
  );
  for (let spring = 0; sides.size > 0 && spring < lab.springCount; spring++)
    if (sides.has(String(endsOf(spring).sort()))) makeSolid(spring);
}
