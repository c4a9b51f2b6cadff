// Leapfrog for a large scene, where passes over memory are what cost.
//
// It finds the force of dampers and wind once a substep, and carries it to the next. One pass over
// the nodes ends a substep and begins the next, and walls and obstacles work between those
// passes: see constraints/between.h. In single precision, all forces stay in floats from one pass
// to the next.
#pragma once

#include "core/solve/workspace.h"

// How either form of leapfrog applies the constraints that act within it.
static inline void sl_correct_positions(const sl_correction *step, sl_rows constraints) {
  for (; constraints; constraints = sl_other_rows(constraints)) {
    sl_first_constraint(constraints)->correct_positions(step);
  }
}

static inline void sl_correct_velocities(const sl_correction *step, sl_rows constraints) {
  for (; constraints; constraints = sl_other_rows(constraints)) {
    if (sl_first_constraint(constraints)->correct_velocities) {
      sl_first_constraint(constraints)->correct_velocities(step);
    }
  }
}

// Allocates what the model's settings need of it. False if there is no memory.
bool sl_large_reserve(const sl_model *model, sl_workspace *work);

// Takes up to `count` substeps, of a step whose plan is `large`. Returns how many, as it stops
// after one in which a spring may have broken. Any way of grouping them gives the same bits.
int sl_large_substeps(const sl_model *model, sl_state *state, sl_workspace *work, double h,
                      int count);
