// A lab's tetrahedra.
import type { Lab } from "./lab.ts";

/** Four corners for each rest volume. */
export function setTetrahedra({ core, handle }: Lab, corners: Int32Array, volumes: number[]): void {
  core.check(
    core.withIntegers(corners, (nodes) =>
      core.withDoubles(volumes, (rest) =>
        core.wasm._sl_set_tetrahedra(handle, nodes, rest, volumes.length),
      ),
    ),
  );
}

/** The indices of those that have lost a spring. */
export function brokenTetrahedra({ core, handle }: Lab, count: number): number[] {
  const all = Array.from({ length: count }, (_, index) => index);
  return all.filter((index) => core.wasm._sl_is_tetrahedron_broken(handle, index));
}
