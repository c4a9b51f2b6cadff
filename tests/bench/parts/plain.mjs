// The peer that anyone would write: leapfrog in JavaScript, over one typed array for each axis.

/** Takes a scene with listed nodes and springs. Its velocities stay half a substep ahead. */
export function startPlainLoop({ dimensions, gravity, nodes, springs }, substeps) {
  const byAxis = (pick) =>
    [0, 1, 2].map((axis) => Float64Array.from(nodes, (node) => pick(node, axis) ?? 0));
  const [x, y, z] = byAxis((node, axis) => node.position[axis]);
  const [vx, vy, vz] = byAxis(() => 0);
  const [fx, fy, fz] = byAxis(() => 0);
  const mobility = Float64Array.from(nodes, (node) => (node.pinned ? 0 : 1 / node.mass));
  const weight = Float64Array.from(nodes, (node) => gravity[1] * node.mass);
  const from = Int32Array.from(springs, (spring) => spring.from);
  const to = Int32Array.from(springs, (spring) => spring.to);
  const stiffness = Float64Array.from(springs, (spring) => spring.stiffness);
  const rest = Float64Array.from(springs, (spring) => spring.restLength);
  const solid = dimensions === 3;
  const [nodeCount, springCount] = [nodes.length, springs.length];

  function pull() {
    for (let spring = 0; spring < springCount; spring++) {
      const i = from[spring];
      const j = to[spring];
      const dx = x[j] - x[i];
      const dy = y[j] - y[i];
      const dz = solid ? z[j] - z[i] : 0;
      const scale = stiffness[spring] * (1 - rest[spring] / Math.sqrt(dx * dx + dy * dy + dz * dz));
      fx[i] += scale * dx;
      fy[i] += scale * dy;
      fx[j] -= scale * dx;
      fy[j] -= scale * dy;
      if (solid) {
        fz[i] += scale * dz;
        fz[j] -= scale * dz;
      }
    }
  }

  function kickAndDrift(kick, drift) {
    for (let i = 0; i < nodeCount; i++) {
      const gain = kick * mobility[i];
      vx[i] += gain * fx[i];
      vy[i] += gain * (fy[i] + weight[i]);
      x[i] += drift * vx[i];
      y[i] += drift * vy[i];
      fx[i] = fy[i] = 0;
      if (solid) {
        vz[i] += gain * fz[i];
        z[i] += drift * vz[i];
        fz[i] = 0;
      }
    }
  }

  const h = 1 / 60 / substeps;
  let kick = h / 2;
  return {
    step() {
      for (let i = 0; i < substeps; i++, kick = h) {
        pull();
        kickAndDrift(kick, h);
      }
    },
    positions: () => nodes.flatMap((_, i) => [x[i], y[i], z[i]].slice(0, dimensions)),
  };
}
