export type Method =
  "euler" | "symplectic-euler" | "leapfrog" | "rk4" | "newton" | "local-global" | "l-bfgs";

/** The equations that an implicit method solves. */
export type Scheme = "backward-euler" | "midpoint" | "tr-bdf2";

/** Of the spring forces of an explicit method, and the linear solves of an implicit one. */
export type Precision = "double" | "single";

export interface Solver {
  method?: Method;
  scheme?: Scheme;
  timeStep?: number;
  substeps?: number | "auto";
  /** Written by `toScene()`: the count that `auto` had reached, so that the run resumes exactly. */
  chosenSubsteps?: number;
  iterations?: number;
  /** An implicit solve stops once no more than this part of the forces is left unbalanced. */
  tolerance?: number;
  precision?: Precision;
}
