// The forces that depend on velocity. Each is one row of sl_velocity_forces.
#pragma once

#include "core/drive/wind.h"
#include "core/kernels/springs.h"
#include "core/model/effects.h"

// The motion that they act on, and what the workspace has ready for them.
typedef struct sl_motion {
  const sl_model *model;
  const sl_state *state;
  const sl_springs *springs;
  const sl_spring_kernels *kernels; // NULL if the springs are taken one at a time
  const sl_wind_faces *wind_faces;
  double h; // the substep
} sl_motion;

// An implicit method holds one that is not built in at its value from the start of the substep.
typedef struct sl_velocity_force {
  sl_effect effect;
  bool from_wind; // in the energy account; otherwise it dissipates
  double (*add_force)(const sl_motion *motion,
                      sl_vectors *force); // returns the watts that it gives
  // Adds to each node's entry, so that the largest bounds the rate of decay. It may be NULL.
  void (*add_bound)(const sl_model *model, double *row_sums);
  // In its place, where that depends on the motion: for the time step from this state.
  void (*add_motion_bound)(const sl_model *model, const sl_state *state, double *row_sums);
} sl_velocity_force;

extern const sl_effect *const sl_velocity_forces[];
// Those that solve/carried.h knows. With air drag, they are the rows that allow fused substeps.
extern const sl_velocity_force sl_damper_force, sl_wind_force;

static inline const sl_velocity_force *sl_first_velocity_force(sl_rows forces) {
  return (const sl_velocity_force *)sl_velocity_forces[sl_first_row(forces)];
}

typedef struct sl_power {
  double dissipated, wind;
} sl_power;

static inline sl_power sl_sum_velocity_forces(sl_rows forces, const sl_motion *motion,
                                              sl_vectors *force) {
  sl_power power = {0};
  for (; forces; forces = sl_other_rows(forces)) {
    const sl_velocity_force *row = sl_first_velocity_force(forces);
    double watts = row->add_force(motion, force);
    if (row->from_wind) {
      power.wind += watts;
    } else {
      power.dissipated -= watts;
    }
  }
  return power;
}
