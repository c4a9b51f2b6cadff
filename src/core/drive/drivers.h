// What drivers do to the nodes. Most methods get an impulse before and after each substep, or a
// force within it, with each anchor carried along its chord. A method that has stages reads them at
// each.
#pragma once

#include "core/drive/drives.h"
#include "core/drive/waveforms.h"

// A driver of the wrong kind for its node, as after a pin is taken out, does nothing.
static inline bool sl_driver_acts(const sl_model *model, int driver) {
  const sl_driver *own = &model->drivers.list[driver];
  return own->kind == SL_DRIVER_GROUND ||
         (own->kind == SL_DRIVER_ANCHOR) == model->pinned[own->node];
}

// Whether an anchor moves this node now. The hand takes it from its anchor.
static inline bool sl_is_anchored(const sl_model *model, const sl_state *state, int node) {
  return model->drivers.anchor_of[node] && model->pinned[node] && node != state->held;
}

// Whether a method without stages takes their forces with all others, rather than as impulses.
bool sl_drivers_push_within(const sl_model *model);

// Puts each anchor where the clock says, at rest.
void sl_drivers_place(const sl_model *model, sl_state *state);

// The next four are of the substep under way. At a corner they take the side that it is on.

// Of forces and the ground, on the nodes that are not pinned.
void sl_drivers_add_force(const sl_model *model, double time, sl_vectors *force);
// The same, taken to change steadily so that the impulse is exact across a corner. `when` is 0 for
// leapfrog's opening half kick, and 1 for its closing one.
void sl_drivers_add_kick_force(const sl_model *model, double when, sl_vectors *force);
// The same again if they push within, and not on the held node. They book the work themselves.
void sl_drivers_add_within(const sl_model *model, const sl_state *state, double when,
                           sl_vectors *force);
// Writes the anchored nodes' entries only. Any of the three may be NULL.
void sl_drivers_set_motion(const sl_model *model, const sl_state *state, double time,
                           sl_vectors *position, sl_vectors *velocity, sl_vectors *acceleration);

// For a stage at `time`, whose anchors are in place and which has every other force in `force`.
// Adds the drivers' own, and books their work over `weight` seconds.
void sl_drivers_act_at_stage(const sl_model *model, sl_state *state, double time, double weight,
                             sl_vectors *force);

// How much of the next h seconds a method should take at once. It is less than h where a corner
// would cost rk4 its order, or where automatic substeps would be too long for a pulse.
double sl_drivers_next_piece(const sl_model *model, double time, double h);
