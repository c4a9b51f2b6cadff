import { section } from "../../text/catalogue.ts";

export const text = section("solver", {
  panel: "Solver",
  stopping:
    "A solve stops once the unbalanced part of the forces is within the tolerance, or when its iterations run out. Stopping too soon makes a stiff body soft and slow.",
  substeps: {
    one: "Each time step is taken in {count} substep of {seconds} s.",
    other: "Each time step is taken in {count} substeps of {seconds} s.",
  },
  stable: "Any below {seconds} s is stable, unless springs are crushed.",
  tryOne: "Set the substeps to 1 to see the method’s own error.",
  tryAuto: "Type “auto” to have the number follow the springs.",
});

export const methodText = section("method", {
  euler: "First order. It adds energy at every step, so undamped motion always grows.",
  "symplectic-euler": "First order. The energy wobbles, but between bounces it does not drift.",
  leapfrog: "Second order, for one force evaluation a step. The energy error stays bounded.",
  rk4: "Fourth order, for four force evaluations a step. It very slowly loses energy.",
  newton: "Each iteration factors the Hessian afresh. It is slow, but needs very few.",
  "local-global":
    "One matrix, factored once. Iterations are cheap, and the first few gain the most.",
  "l-bfgs": "Starts from local/global’s matrix and learns the rest, so it needs fewer iterations.",
});

export const schemeText = section("scheme", {
  "backward-euler":
    "First order, and stable with any step because it removes energy. That is numerical error, not damping. It is also called implicit Euler.",
  midpoint:
    "Second order. It keeps a linear spring’s energy exactly, but never calms what is too fast for the step, so a stiff body that turns can blow up.",
  "tr-bdf2":
    "Second order, for two solves a step. It keeps slow motion, and removes only vibrations that are too fast for the step.",
});
