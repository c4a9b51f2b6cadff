// Scenes in which cloth goes through itself unless it collides.
import { implicitMethods } from "./support.mjs";

export const floor = { shape: "plane", position: [0, 0, 0], normal: [0, 1, 0], friction: 0.5 };

export function cloth(id, size, corner, across, along, rest = {}) {
  const groups = { shear: { stiffness: 10 }, bend: { stiffness: 1 } };
  const edges = [across, along];
  return { shape: "cloth", id, size, corner, edges, mass: 0.3, stiffness: 100, groups, ...rest };
}

export function scene(method, rest) {
  const iterations = method === "newton" ? 3 : 10;
  const solver = implicitMethods.includes(method)
    ? { method, iterations }
    : { method, substeps: 24 };
  return { version: 1, dimensions: 3, collisions: { friction: 0.3 }, solver, ...rest };
}

const gravity = [0, -9.81, 0];
const damped = { damping: 0.01 };

/** It hangs from its head, and a heavy bar at its foot spins fast. */
function ribbon(columns, rows) {
  const [nodes, springs, faces] = [[], [], []];
  for (let node = 0; node < columns * rows; node++) {
    const [column, row] = [node % columns, Math.floor(node / columns)];
    const position = [0.08 * (column - (columns - 1) / 2), -0.06 * row, 0.001 * Math.sin(node)];
    const bar = row === rows - 1 && { mass: 0.1, velocity: [0, 0, 25 * position[0]] };
    nodes.push({ position, mass: 0.002, pinned: row === 0, ...bar });
    const join = (to, stiffness) => springs.push({ from: node, to, stiffness, damping: 0.01 });
    if (column > 0) join(node - 1, bar ? 3000 : 100);
    if (row > 0) join(node - columns, 100);
    if (column > 0 && row > 0) {
      join(node - columns - 1, 10);
      faces.push([node, node - 1, node - columns - 1], [node, node - columns - 1, node - columns]);
    }
  }
  return { gravity, nodes, springs, faces };
}

/** Each has its scene, its length in frames, and perhaps what the hand does before each frame. */
export const cases = {
  "a cloth dropped on its edge": (method, size = 11) => ({
    scene: scene(method, {
      gravity,
      airDrag: 0.1 / size ** 2,
      obstacles: [floor],
      bodies: [cloth("cloth", size, [0, 1.3, 0], [1, 0.1, 0], [0.05, -1.2, 0.03], damped)],
    }),
    frames: 90,
  }),
  "a cloth draped on a sphere": (method, size = 11) => ({
    scene: scene(method, {
      gravity,
      airDrag: 0.1 / size ** 2,
      obstacles: [floor, { shape: "sphere", position: [0, 0.6, 0], radius: 0.15, friction: 0.8 }],
      bodies: [cloth("cloth", size, [-0.7, 0.9, -0.72], [1.4, 0, 0], [0, 0, 1.4], damped)],
    }),
    frames: 90,
  }),
  "two sheets crossing": (method, size = 9) => ({
    scene: scene(method, {
      gravity,
      bodies: [
        cloth("one", size, [-0.5, 0, -0.1], [1, 0, 0], [0, 0, 1], { ...damped, pin: ["top"] }),
        cloth("other", size, [0.1, 1.1, -0.3], [0, 0, 0.9], [0, -1, 0.1], damped),
      ],
    }),
    frames: 60,
  }),
  "a twisted ribbon": (method) => ({ scene: scene(method, ribbon(5, 21)), frames: 90 }),
  "a hard drag through itself": (method, size = 9) => ({
    scene: scene(method, {
      gravity,
      bodies: [
        cloth("cloth", size, [0, 1, 0], [1, 0, 0], [0, -1, 0.02], { ...damped, pin: ["top"] }),
      ],
    }),
    frames: 42,
    act(sim, frame) {
      if (frame === 0) sim.grab(size * size - 1);
      const reach = frame < 15 ? -0.02 * frame : 0.9 * Math.sign(Math.sin((frame - 15) / 3 + 0.1));
      const part = Math.min(frame / 15, 1);
      sim.moveTo([1 - 0.6 * part, 0.75 * part, reach]);
    },
  }),
};
