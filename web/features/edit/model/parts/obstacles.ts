import type { Obstacle } from "../../../../api.js";
import type { Plan } from "../plan.ts";
import { row } from "../rows.ts";
import type { PartKind } from "./part.ts";

export function nounOfShape<Shape extends string>({ dimensions }: Plan, shape: Shape) {
  return shape === "sphere" && dimensions === 2 ? "disc" : shape;
}

export const obstacles: PartKind<Obstacle> = {
  noun: ({ shape }, plan) => nounOfShape(plan, shape),

  rows(inspection, index) {
    const { subject, field } = inspection.entries("obstacles", [index]);
    const [obstacle] = subject.items as [Obstacle];
    const property = ["obstacleX", "obstacleY", "obstacleZ"];
    return [
      row(subject, "position", { ...inspection.vector("m"), property }),
      obstacle.shape === "sphere"
        ? field("radius", "obstacleRadius", { symbol: "R" })
        : row(subject, "normal", inspection.vector("")),
      ...("press" in obstacle
        ? [
            field("press.stroke", "pressStroke", { symbol: "d" }),
            field("press.period", "pressPeriod", { symbol: "T" }),
            field("press.phase", "pressPhase", { fallback: 0, symbol: "φ" }),
          ]
        : []),
      field("restitution", "obstacleRestitution", { fallback: 0, symbol: "e" }),
      field("friction", "obstacleFriction", { fallback: 0, symbol: "μ" }),
      field("enabled", "obstacleEnabled", { fallback: true }),
    ];
  },
};
