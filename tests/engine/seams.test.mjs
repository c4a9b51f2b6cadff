// A level floor in many pieces is as smooth as one in a single piece, even at one substep.
import test from "node:test";
import { assertNear, createSimulation, methods } from "./support.mjs";

const SIDE = 11;
const range = (count) => Array.from({ length: count }, (_, i) => i);

const floors = {
  2: {
    nodes: range(SIDE).map((i) => ({ position: [0.4 * i, 0], pinned: true })),
    springs: range(SIDE - 1).map((i) => ({ from: i, to: i + 1, stiffness: 1, solid: true })),
  },
  3: {
    nodes: range(SIDE ** 2).map((i) => ({
      position: [0.4 * (i % SIDE), 0, 0.4 * Math.floor(i / SIDE)],
      pinned: true,
    })),
    faces: range(SIDE * (SIDE - 1))
      .filter((i) => i % SIDE < SIDE - 1)
      .flatMap((i) => [
        [i, i + 1, i + SIDE + 1],
        [i, i + SIDE + 1, i + SIDE],
      ]),
  },
};

for (const dimensions of [2, 3]) {
  test(`a ball or a point slides over seams and keeps its speed, in ${dimensions}D`, async () => {
    const cut = (vector) => vector.slice(0, dimensions);
    const floor = floors[dimensions];
    // Across the seams, and along one.
    for (const method of methods.filter((name) => name !== "euler"))
      for (const restitution of [0, 0.5])
        for (const radius of [0, 0.01, 0.1])
          for (const drift of dimensions === 3 ? [0.5, 0] : [0]) {
            const thickness = radius / 10 || 0.01;
            const position = cut([0.13, radius + thickness, 1.2]);
            const velocity = cut([2, 0, drift]);
            const sim = await createSimulation({
              ...floor,
              version: 1,
              dimensions,
              gravity: cut([0, -9.81, 0]),
              nodes: [...floor.nodes, { position, velocity, radius }],
              collisions: { restitution, thickness },
              solver: { method, substeps: 1 },
            });
            sim.step(100);
            const what = `${method}, e = ${restitution}, r = ${radius}`;
            assertNear(sim.velocities().slice(-dimensions), velocity, 1e-4, what);
            assertNear(sim.energy().dissipated, 0, 1e-3, what);
          }
  });
}
