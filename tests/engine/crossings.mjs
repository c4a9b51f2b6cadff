// Counts the edges that pass through or touch a triangle, exactly. It shares nothing with the core.

const bits = new DataView(new ArrayBuffer(8));

/** A double times 2¹⁰⁷⁴, which is a whole number. */
function whole(value) {
  bits.setFloat64(0, Math.abs(value));
  const raw = bits.getBigUint64(0);
  const exponent = raw >> 52n;
  const fraction = raw & ((1n << 52n) - 1n);
  const size = exponent === 0n ? fraction : (fraction | (1n << 52n)) << (exponent - 1n);
  return value < 0 ? -size : size;
}

/** The sign of the volume of four nodes. Whole numbers decide it wherever rounding could. */
function side(x, a, b, c, d) {
  const [ax, ay, az] = [x[3 * a], x[3 * a + 1], x[3 * a + 2]];
  const [ux, uy, uz] = [x[3 * b] - ax, x[3 * b + 1] - ay, x[3 * b + 2] - az];
  const [vx, vy, vz] = [x[3 * c] - ax, x[3 * c + 1] - ay, x[3 * c + 2] - az];
  const [wx, wy, wz] = [x[3 * d] - ax, x[3 * d + 1] - ay, x[3 * d + 2] - az];
  const volume = ux * (vy * wz - vz * wy) + uy * (vz * wx - vx * wz) + uz * (vx * wy - vy * wx);
  const size =
    Math.abs(ux) * (Math.abs(vy * wz) + Math.abs(vz * wy)) +
    Math.abs(uy) * (Math.abs(vz * wx) + Math.abs(vx * wz)) +
    Math.abs(uz) * (Math.abs(vx * wy) + Math.abs(vy * wx));
  if (Math.abs(volume) > 1e-14 * size) return Math.sign(volume);
  const [u, v, w] = [b, c, d].map((node) =>
    [0, 1, 2].map((axis) => whole(x[3 * node + axis]) - whole(x[3 * a + axis])),
  );
  const exact =
    u[0] * (v[1] * w[2] - v[2] * w[1]) +
    u[1] * (v[2] * w[0] - v[0] * w[2]) +
    u[2] * (v[0] * w[1] - v[1] * w[0]);
  return exact > 0n ? 1 : exact < 0n ? -1 : 0;
}

/** An edge that lies in the triangle's plane does not pass through it. */
function pierces(x, p, q, a, b, c) {
  if (side(x, a, b, c, p) === side(x, a, b, c, q)) return false;
  const signs = [side(x, p, q, a, b), side(x, p, q, b, c), side(x, p, q, c, a)];
  return !(signs.includes(1) && signs.includes(-1));
}

/** Each list of nodes with its bounding box, in order along x. */
function boxed(x, lists) {
  return lists
    .map((nodes) => {
      const box = { nodes, low: [Infinity, Infinity, Infinity], high: [] };
      for (let axis = 0; axis < 3; axis++) {
        box.high[axis] = -Infinity;
        for (const node of nodes) {
          box.low[axis] = Math.min(box.low[axis], x[3 * node + axis]);
          box.high[axis] = Math.max(box.high[axis], x[3 * node + axis]);
        }
      }
      return box;
    })
    .sort((one, other) => one.low[0] - other.low[0]);
}

/** Gives a function that counts the crossings of these faces at some positions. */
export function crossingCounter(faces) {
  const edges = new Map();
  for (const face of faces) {
    for (const [i, node] of face.entries()) {
      const ends = [node, face[(i + 1) % 3]].sort((a, b) => a - b);
      edges.set(String(ends), ends);
    }
  }
  return (x) => {
    const triangles = boxed(x, faces);
    let count = 0;
    let first = 0;
    for (const { nodes, low, high } of boxed(x, [...edges.values()])) {
      const [p, q] = nodes;
      while (first < triangles.length && triangles[first].high[0] < low[0]) first++;
      for (let i = first; i < triangles.length && triangles[i].low[0] <= high[0]; i++) {
        const other = triangles[i];
        if (other.high[0] < low[0] || other.low[2] > high[2] || other.high[2] < low[2]) continue;
        if (other.low[1] > high[1] || other.high[1] < low[1]) continue;
        const [a, b, c] = other.nodes;
        if (p === a || p === b || p === c || q === a || q === b || q === c) continue;
        if (pierces(x, p, q, a, b, c)) count++;
      }
    }
    return count;
  };
}
