// Where a new scene starts.
import type { Scene } from "../../../api.js";
import { labels } from "../text.ts";
import { usualCollisions } from "./collisions.ts";

export const sandboxName = "sandbox";

export function blankScene(dimensions: 1 | 2 | 3): Scene | string {
  const gravity = { name: "gravity", property: "gravity", label: labels.gravity(), symbol: "g" };
  const airDrag = { name: "airDrag", property: "airDrag", label: labels.airDrag(), symbol: "b" };
  if (dimensions === 2) return sandboxName;
  if (dimensions === 1)
    return {
      version: 1,
      dimensions: 1,
      nodes: [
        { position: [0], pinned: true },
        { position: [2], width: 0.8 },
      ],
      springs: [{ from: 0, to: 1, stiffness: 10 }],
      collisions: usualCollisions(1),
      controls: [airDrag],
      view: { min: [0], max: [10] },
    };
  return {
    version: 1,
    dimensions: 3,
    gravity: [0, -9.81, 0],
    obstacles: [
      { shape: "plane", id: "ground", position: [0, 0, 0], normal: [0, 1, 0], friction: 0.5 },
    ],
    collisions: usualCollisions(3),
    controls: [gravity],
    view: { min: [-1.2, 0, -1.2], max: [1.2, 2, 1.2] },
  };
}
