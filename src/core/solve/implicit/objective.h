// What one step of implicit Euler minimises: g(x) = ½(x − y)ᵀM(x − y) + h²W(x), plus damping.
//
// Air drag adds ½hb‖x − x₀‖², and a damper ½hc(l − l₀)², whose gradients are those forces at the
// end of the step. Completing the squares leaves, but for a constant,
//   g(x) = Σ ½ weight·‖x − target‖² + Σ ½ stiffness·(l − length)² + h²W of the other terms.
#pragma once

#include "core/constraints/surfaces.h"
#include "core/kernels/springs.h"
#include "core/terms/terms.h"

typedef struct sl_entry {
  int row, column;
  double value;
} sl_entry;

// A sink that lists the first number of each block, or only counts them while `items` is NULL.
typedef struct sl_entry_list {
  sl_sink sink;
  sl_entry *items;
  int count;
  bool changed; // some value differs from the one that it replaced
} sl_entry_list;

sl_entry_list sl_entry_list_over(sl_entry *items, double scale);

typedef struct sl_objective {
  const sl_model *model;
  sl_surfaces surfaces; // that x must stay out of
  sl_vectors origin;    // x₀
  sl_vectors inertial;  // y = x₀ + hv₀, which is where a fixed node goes
  sl_vectors target;
  const sl_vectors *guess; // where a solve starts: the target, unless a scheme knows better
  // Under the midpoint rule, room for (x₀ + x)/2. The objective is then 4g there, whose Hessian in
  // x is that of g. Otherwise NULL.
  sl_vectors *middle;
  double *weight;   // m + hb
  bool *fixed;      // pinned or held
  int *fixed_nodes; // those, ascending
  int fixed_count;
  double *stiffness; // h²k + hc
  double *length;
  sl_springs springs; // those two again, for the kernels, if there are enough
  bool damped;        // some spring has a damper
  double h;
  sl_rows extra_terms;     // that act and are not built in
  sl_entry_list laplacian; // h² times theirs
  bool matrix_changed;     // set when weight, fixed, stiffness or that list changes
} sl_objective;

typedef struct sl_value {
  double value;
  double noise; // a change no larger than this may be rounding
} sl_value;

sl_objective sl_objective_create(const sl_model *model, bool *ok);
void sl_objective_destroy(sl_objective *objective);

// The step of h seconds from `state`, with a steady extra force on each node unless `push` is NULL.
void sl_objective_pose(sl_objective *objective, const sl_state *state, const sl_vectors *push,
                       double h);

// The same for a stage of a scheme, which is expected to end near `expected`. It leaves the origin
// alone. `again` if only the start and the push have changed since the last.
void sl_objective_pose_stage(sl_objective *objective, const sl_state *start, const sl_vectors *push,
                             double h, const sl_vectors *expected, bool again);

// Where the forces are read, for these unknowns.
const sl_vectors *sl_objective_point(const sl_objective *objective, const sl_vectors *position);

// At a fixed node the gradient is h² times the force that holds it.
sl_value sl_objective_evaluate(const sl_objective *objective, const sl_vectors *position,
                               sl_vectors *gradient);
