import { section } from "../../text/catalogue.ts";

export const text = section("maths", {
  panel: "Maths",
  topic: "Topic",
  derivatives: "Energy and derivatives",
  convergence: "Convergence",

  energy: "Energy",
  gradient: "Gradient",
  gradientInUnits: "Gradient (N)",
  hessian: "Hessian",
  hessianInUnits: "Hessian (N/m)",
  term: "term",
  inMetres: "{symbol} (m)",
  inJoules: "{symbol} (J)",
  springs: { one: "{count} spring", other: "{count} springs" },
  bendingAndArea: "bending and area",
  gravity: "gravity",
  sum: "sum",
  otherTerms: "The formulas are for springs. The numbers also hold the bending and area terms.",
  otherLaws:
    "The formulas are for Hooke’s law. The numbers also hold the slack springs’ law, and the quadratic and cubic terms.",
  constraints:
    "Rods and rails are constraints, and store no energy. Their forces are not in the gradient or the Hessian, so these eigenvalues do not give the modes.",
  eigenvalues: "Eigenvalues",
  freeNodesOnly: "Free nodes only",
  negative: { one: "{count} negative", other: "{count} negative" },

  sparsity: "The sparsity pattern of the Hessian",
  denseLoops: {
    one: "It has {count} row. An area term joins each node of its loop to every other.",
    other: "It has {count} rows. An area term joins each node of its loop to every other.",
  },
  sparse: {
    one: "It has {count} row, and only {percent}% of it is filled, since each spring joins just two nodes.",
    other:
      "It has {count} rows, and only {percent}% of it is filled, since each spring joins just two nodes.",
  },
  sharedMatrix:
    "Local/global swaps it for a matrix of the same pattern that never changes, and so factors only once.",

  compare: "Compare the solvers",
  compareAgain: "Compare the solvers again.",
  "backward-euler": "One step of implicit Euler finds the minimum of g.",
  midpoint: "One step of the midpoint rule finds the minimum of g.",
  "tr-bdf2": "One step of TR-BDF2 finds two minima of g, with τ = (1 − 1/√2) h.",
  introduction: "This pauses the lab, and finds the next minimum three ways.",
  constrained: "These solvers cannot follow rods, rails, strings or dry friction.",
  alreadyLeast: "The first guess is already the minimum. Move the body, and try again.",
  summary: "The step from t = {time} s. Factoring the shared matrix took {milliseconds} ms, once.",
  cancelled: "Cancelled.",
  lastFinished: "Below is the last comparison that finished.",
  motion: "the motion",
  newton: "Newton",
  "local-global": "local/global",
  "l-bfgs": "L-BFGS",
  goal: "to an error of 10⁻³",
  iterations: "iterations",
  milliseconds: "milliseconds",
  time: "time (ms)",
  over: "over {amount}",
  relativeError: "relative error",
});
