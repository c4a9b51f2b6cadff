// Spheres and planes, and the presses that move planes.
import * as v from "valibot";
import type { Obstacle, ObstacleBase, Press } from "../../api.js";
import { invalidScene } from "../../engine/errors.ts";
import { identifier, optional, real, record, shapes } from "../fields.ts";
import type { List } from "./part.ts";
import { text } from "./text.ts";
import { valueTable } from "./values.ts";

const coordinates = ["obstacleX", "obstacleY", "obstacleZ"] as const;

const values = valueTable<Omit<ObstacleBase, "id" | "position">>({
  friction: { property: "obstacleFriction", otherwise: 0 },
  restitution: { property: "obstacleRestitution", usual: 0 },
  enabled: { property: "obstacleEnabled", otherwise: true },
});

const pressValues = valueTable<Press>({
  stroke: { property: "pressStroke", required: true },
  period: { property: "pressPeriod", required: true },
  phase: { property: "pressPhase", otherwise: 0 },
});

function pressOf(obstacle: Obstacle): Press | undefined {
  return obstacle.shape === "plane" ? obstacle.press : undefined;
}

export const obstacles: List<Obstacle> = {
  key: "obstacles",
  owner: "obstacle",
  most: (core) => core.limits.obstacles,

  entry(format) {
    const { property, vector } = format;
    const common = { id: optional(identifier), position: vector, ...values.schemas(format) };
    const press = optional(record(pressValues.schemas(format)));
    return shapes([
      record({ shape: v.literal("sphere"), ...common, radius: real(property.obstacleRadius) }),
      record({ shape: v.literal("plane"), ...common, normal: vector, press }),
    ]);
  },

  add({ lab, outline }) {
    outline.obstacles?.forEach((obstacle, index) => {
      if (obstacle.shape === "sphere") {
        lab.addObstacle("sphere");
        lab.set("obstacleRadius", index, obstacle.radius);
      } else if (Math.hypot(...obstacle.normal) > 2 / lab.core.anyNumber.max) {
        lab.addObstacle("plane", obstacle.normal);
        if (obstacle.press) pressValues.set(lab, obstacle.press, index);
      } else {
        throw invalidScene(text.zero, { field: `obstacles[${index}].normal` });
      }
      for (const [axis, name] of coordinates.entries())
        lab.set(name, index, obstacle.position[axis] ?? 0);
      values.set(lab, obstacle, index);
    });
  },

  save: ({ lab }, own, moment) =>
    own?.map((obstacle, index) => {
      const savedPress = () => {
        const { phase: _, ...press } = pressValues.read(lab, index);
        const phase = lab.pressPhases(moment)[index];
        return phase === 0 ? press : { ...press, phase };
      };
      return values.read(lab, index, {
        ...obstacle,
        position: coordinates.slice(0, lab.dimensions).map((name) => lab.get(name, index)),
        ...(obstacle.shape === "sphere" && { radius: lab.get("obstacleRadius", index) }),
        ...(pressOf(obstacle) && { press: savedPress() }),
      });
    }),

  resume: (entries, { pressPhases }) =>
    entries.map((obstacle, index) => {
      const [press, phase] = [pressOf(obstacle), pressPhases?.[index]];
      return press && phase !== undefined ? { ...obstacle, press: { ...press, phase } } : obstacle;
    }),

  checkControl(property, targets, field, dimensions) {
    if (coordinates.slice(dimensions).some((name) => name === property))
      throw invalidScene(text.needsDimensions, { field: `${field}.property`, value: property });
    if (property === "obstacleRadius" && targets.some(({ shape }) => shape !== "sphere"))
      throw invalidScene(text.radiusOfPlane, { field: `${field}.target` });
    if (pressValues.properties.some((name) => name === property) && !targets.every(pressOf))
      throw invalidScene(text.noPress, { field: `${field}.target` });
  },
};
