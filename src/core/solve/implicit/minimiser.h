// Minimises the objective. All three solvers step along −B⁻¹∇g, and differ only in B:
//   newton        the Hessian, factored again in every iteration
//   local-global  M + h²Λ. Computing ∇g is the local step, and the solve is the global one
//                 (Liu, Bargteil, O'Brien and Kavan, 2013)
//   l-bfgs        M + h²Λ, corrected by the last few steps (Liu, Bouaziz and Kavan, 2017)
#pragma once

#include "core/solve/implicit/history.h"
#include "core/solve/implicit/matrices.h"
#include "core/solve/implicit/rank_one.h"
#include "core/solve/implicit/stages.h"

typedef struct sl_iterate {
  sl_vectors position, gradient;
  sl_value g;
} sl_iterate;

typedef struct sl_minimiser {
  sl_objective objective;
  sl_pattern pattern;
  sl_factor laplacian, hessian; // each is allocated when a method first needs it
  int64_t factorisations;
  int64_t unconverged; // solves that ran out of iterations
  sl_stages stages;    // is not allocated until a scheme needs it

  // Of implicit/loads.h, for the substep in progress.
  bool bears;       // some parts rest on each other
  bool uncorrected; // the load is due to be corrected
  sl_vectors load;
  double load_work, work_on_pins; // on all nodes, and on the fixed ones

  // The solve in progress. Nothing here outlives it.
  int method; // sl_method
  sl_iterate now, trial;
  sl_support *supports;
  int *pressed_nodes;  // those that are pressed on a surface, ascending
  int supported;       // how many there are
  sl_vectors residual; // the part of the gradient that no pin or surface balances
  sl_vectors uphill;   // B⁻¹ × residual
  sl_history history;
  sl_rank_one *rank_ones;
  int rank_one_count;
  double reach;        // the furthest that an iteration may move a coordinate
  double taken, moved; // by the last iteration: the part of the full step, and the largest move
  bool assembled;      // the Hessian's factor is for `now`
  double trust;        // the part of the negative curvature that the Hessian keeps
  double gain;         // by how much that grows after an iteration
  int failures;        // matrices in this iteration that proved indefinite
} sl_minimiser;

// Allocates for a method, and creates *minimiser if it is NULL. The model must outlive it.
sl_status sl_minimiser_reserve(sl_minimiser **minimiser, const sl_model *model, int method);
void sl_minimiser_destroy(sl_minimiser *minimiser);

// Starts on the objective as it is posed, from x₀ or else from y + h²g. From y alone, a very stiff
// cloth would barely fall.
void sl_minimiser_start(sl_minimiser *minimiser, int method, bool from_origin);

// Goes on from where it is, once the forces in the objective have changed a little.
void sl_minimiser_resume(sl_minimiser *minimiser);

// Forgets which nodes are pressed on surfaces.
void sl_minimiser_drop_supports(sl_minimiser *minimiser);

// Whether the forces that are left unbalanced are within `tolerance` of the weight and the inertia
// that they should balance. Both are summed as Σ‖f‖²/m.
bool sl_minimiser_balanced(const sl_minimiser *minimiser, double tolerance);

// Does about `budget` multiplications of the factoring that the next iteration needs. True once
// none is left. Only a caller that must not block needs it.
bool sl_minimiser_prepare(sl_minimiser *minimiser, double budget);

// Sets `uphill` from the residual. The matrix must be prepared.
void sl_minimiser_find_uphill(sl_minimiser *minimiser);

// False once rounding stops further progress.
bool sl_minimiser_iterate(sl_minimiser *minimiser);
