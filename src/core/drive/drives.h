// What acts by the clock: presses, grips and drivers. Each is one row of sl_drives. They act just
// before and just after each substep. Only a method with stages knows of any: see drivers.h.
#pragma once

#include "core/model/effects.h"
#include "core/model/state.h"

// How a method splits the impulse of a substep, so that it treats a drive as any other force.
typedef struct sl_impulse_split {
  double early_part;        // that comes before the substep; the rest comes after
  double early_at, late_at; // when the force of each is read, as a part of the substep
} sl_impulse_split;

// The substep of length h that starts at `time`.
typedef struct sl_driven_substep {
  const sl_model *model;
  sl_state *state;
  double time, h;
  const sl_impulse_split *split;
  sl_rows extra_terms; // that act and are not built in
  sl_vectors *scratch;
  const sl_vectors *start; // its first positions, once an implicit or corrected substep is over
} sl_driven_substep;

// A drive books its work in state->driver_work. All but the effect may be NULL.
typedef struct sl_drive {
  sl_effect effect;
  // Sets the parts of the model that follow the clock: for a substep, or with h = 0 for a moment.
  void (*move)(sl_model *model, double time, double h);
  void (*before)(const sl_driven_substep *step);
  void (*after)(const sl_driven_substep *step);          // in the opposite order of rows
  void (*place)(const sl_model *model, sl_state *state); // its nodes, where the clock says
  double (*fastest_rate)(const sl_model *model);         // in rad/s, for automatic substeps
} sl_drive;

extern const sl_effect *const sl_drives[];

// The time that drivers read. It is rounded to 2⁻²⁴ of a step, so that a run that is saved and
// resumed, whose clock then rounds differently, is driven by the same bits.
double sl_driver_clock(const sl_model *model, const sl_state *state);

// Each calls that entry of a set of drives.
void sl_drives_move(sl_rows drives, sl_model *model, double time, double h);
void sl_drives_before(sl_rows drives, const sl_driven_substep *step);
void sl_drives_after(sl_rows drives, const sl_driven_substep *step);
// Returns whether any has nodes to place.
bool sl_drives_place(sl_rows drives, const sl_model *model, sl_state *state);

// Moves all that act to the moment of this state.
void sl_drives_follow(sl_model *model, const sl_state *state);
double sl_fastest_drive(const sl_model *model);
