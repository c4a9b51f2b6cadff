// iOS 16.4 and 16.5 got SIMD floats wrong, and would show wrong physics with no other sign.
import type { Core } from "./core.ts";
import { Lab } from "./lab.ts";

/** Enough for the kernels to be used in double precision too. */
const springs = 40;
const direction = [1 / 3, 2 / 3, 2 / 3];
const timeStep = 1e-4;

/** A straight chain whose nth spring is stretched by n/10, so that every inner node feels 0.1 N. */
function acceleratesRightly(core: Core, precision: number): boolean {
  const lab = new Lab(core, 3, springs + 1, springs);
  try {
    const placeOf = (node: number) => node + (node * (node - 1)) / 20;
    for (let node = 0; node <= springs; node++)
      lab.place(
        node,
        direction.map((part) => part * placeOf(node)),
      );
    for (let spring = 0; spring < springs; spring++) {
      lab.connect(spring, spring, spring + 1);
      lab.set("restLength", spring, 1);
      lab.set("stiffness", spring, 1);
    }
    lab.set("precision", 0, precision);
    lab.set("timeStep", 0, timeStep);
    lab.begin(0);
    lab.step(1);
    return lab
      .vectors("velocity", "now")
      .subarray(3, -3)
      .every((speed, at) => Math.abs(speed / timeStep - 0.1 * (direction[at % 3] ?? 0)) < 1e-3);
  } catch {
    return false;
  } finally {
    lab.destroy();
  }
}

export function givesKnownAnswer(core: Core): boolean {
  return core.properties(3).precision.choices.every((_, each) => acceleratesRightly(core, each));
}
