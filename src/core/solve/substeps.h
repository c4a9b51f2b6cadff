// How many substeps one time step takes.
#pragma once

#include "core/model/state.h"

#define SL_MAX_SUBSTEPS 20000
#define SL_WORK_BUDGET                                                                             \
  400000.0 // spring updates in one time step, which `auto` passes only to stay stable

// From so many nodes, leapfrog goes by solve/large_leapfrog.h if it can.
enum { SL_FEWEST_NODES_OF_LARGE = 256 };

// Bounds on the model that stay true under edits at a constant cost each.
typedef struct sl_extremes {
  double stiffness, damping, drag; // greatest
  double break_strain;             // greatest
  double mass;                     // least
  double degree;                   // most springs on one node
} sl_extremes;

typedef struct sl_substep_range {
  double substeps; // in gentle motion; may pass SL_MAX_SUBSTEPS, which the caller must then refuse
  double most_substeps; // in violent motion
  double frequency;     // a bound on the highest, while no spring is crushed
  double stable_step;   // a substep no longer than this is stable; infinite if any is
  bool large;
  double damper_rate; // of a large scene: a bound on the decay by dampers, which stages meet
  sl_extremes extremes;
} sl_substep_range;

// `scratch` holds one number for each node.
sl_substep_range sl_find_substep_range(const sl_model *model, double *scratch);

typedef struct sl_step_plan {
  int substeps;
  bool avoids_floats; // single precision is chosen, but its rounding would heat the scene
  bool large;
  // Passes over the dampers in a substep, at least one, and the γh that they are set for. See
  // solve/carried.h.
  int stages;
  double damping_reach;
} sl_step_plan;

// For the step that starts from `state`. It remembers nothing of earlier steps, so a run that is
// saved and resumed takes the same ones.
sl_step_plan sl_plan_step(const sl_substep_range *range, const sl_model *model,
                          const sl_state *state);

// True if the extremes alone show that the plan is within the cap. This spares a loop that edits
// every spring from planning once for each.
bool sl_substeps_surely_fit(const sl_model *model, const sl_extremes *extremes);
