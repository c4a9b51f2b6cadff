// The scenes that are raced: a kilogram on springs of 1000 N/m, undamped, falling from its pins.

const world = { version: 1, dimensions: 3, gravity: [0, -9.81, 0] };
const material = { id: "body", mass: 1, stiffness: 1000 };
const level = [
  [1, 0, 0],
  [0, 0, 1],
];

export function cloth(size, body = {}) {
  const shape = { shape: "cloth", size, corner: [0, 0, 0], edges: level, pin: ["top.corners"] };
  return { ...world, bodies: [{ ...material, ...shape, ...body }] };
}

/** What drapes a cloth: a sphere just under its middle, and the floor that the sphere is on. */
export const draping = {
  airDrag: 1e-4,
  obstacles: [
    { shape: "sphere", position: [0.5, -0.31, 0.5], radius: 0.3, friction: 0.4 },
    { shape: "plane", position: [0, -0.61, 0], normal: [0, 1, 0], friction: 0.4 },
  ],
};

function solid(size) {
  const edges = [level[0], [0, 1, 0], level[1]];
  const shape = { shape: "solid", size, corner: [0, 0, 0], edges, pin: ["base"] };
  return { ...world, bodies: [{ ...material, ...shape }] };
}

function grid(size) {
  const shape = { shape: "grid", size, min: [0, 0], max: [1, 1] };
  return { ...world, dimensions: 2, gravity: [0, -9.81], bodies: [{ ...material, ...shape }] };
}

/** Triangles over jittered points, with random diagonals and node numbers, so it has no runs. */
function irregular(size) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const cells = Array.from({ length: size * size }, (_, cell) => ({ cell, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ cell }) => cell);
  const nodeAt = new Map(cells.map((cell, node) => [cell, node]));
  const jittered = (index) => (index + 0.5 * random()) / size;
  const nodes = cells.map((cell) => ({
    position: [jittered(cell % size), 0, jittered(Math.floor(cell / size))],
    mass: 1 / cells.length,
    pinned: cell === 0 || cell === size - 1,
  }));
  const springs = cells.flatMap((cell) => {
    const [right, below] = [(cell + 1) % size > 0, cell + size < cells.length];
    const diagonal = random() < 0.5 ? [cell, cell + size + 1] : [cell + 1, cell + size];
    return [right && [cell, cell + 1], below && [cell, cell + size], right && below && diagonal]
      .filter(Boolean)
      .map(([from, to]) => ({ from: nodeAt.get(from), to: nodeAt.get(to), stiffness: 1000 }));
  });
  return { ...world, nodes, springs };
}

/**
 * `substeps` is about a tenth above the fewest with which leapfrog lasts the race. The plain loop
 * is given that fewest, `plain`, where it can run the scene. Jolt is stable with any count, and
 * runs once for each of `jolt`. Speeds are compared with the first, which is its most accurate.
 */
export const workloads = {
  "cloth 81×81": { scene: () => cloth(81), substeps: 80, plain: 72, jolt: [100, 50, 200] },
  "cloth 81×81, draped": {
    scene: () => ({ ...cloth(81), ...draping }),
    substeps: 80,
    jolt: [100],
    frames: 60,
  },
  "cloth 32×32": { scene: () => cloth(32), substeps: 30, plain: 27, jolt: [38] },
  "cloth 256×256": { scene: () => cloth(256), substeps: 254, plain: 228, jolt: [316], frames: 3 },
  "solid 16×16×16": { scene: () => solid(16), substeps: 78, plain: 70, jolt: [98] },
  "2D grid 100×100": {
    scene: () => grid(100),
    substeps: 84,
    plain: 76,
    jolt: [105],
    pins: [9900, 9999],
  },
  "irregular mesh": { scene: () => irregular(100), substeps: 79, plain: 71, jolt: [100] },
};
