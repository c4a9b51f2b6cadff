// The moves that the explicit methods are made of.
#pragma once

#include "core/collisions/impacts.h"
#include "core/drive/grips.h"
#include "core/solve/workspace.h"

// velocity += h × force / mass
static inline void sl_kick(const sl_model *model, const sl_workspace *work, sl_vectors *velocity,
                           const sl_vectors *force, double h) {
  const double *inverse_mass = work->inverse_mass;
  for (int axis = 0; axis < model->dimensions; axis++) {
    double *speed = velocity->axis[axis];
    const double *push = force->axis[axis];
    for (int node = 0, count = model->node_count; node < count; node++) {
      speed[node] += h * (push[node] * inverse_mass[node]);
    }
  }
}

// position += h × velocity
void sl_drift(sl_state *state, double h);

// Books the work that the hand and the grips do against `force` in h seconds.
SL_KERNEL void sl_book_reactions(const sl_model *model, sl_state *state, const sl_vectors *force,
                                 double h) {
  if (model->grips.count > 0) {
    sl_grips_book_reaction(model, state, force, h);
  }
  for (int axis = 0; state->held != SL_NO_NODE && axis < model->dimensions; axis++) {
    state->hand_work -=
        h * force->axis[axis][state->held] * state->velocity.axis[axis][state->held];
  }
}

// Adds the forces that depend on velocity, and books their work over `weight` seconds.
void sl_add_velocity_forces(const sl_model *model, sl_state *state, const sl_workspace *work,
                            sl_vectors *force, double weight);

// Leaves every force on the state in work->force, and books their work over `weight` seconds.
void sl_total_force(const sl_model *model, sl_state *state, sl_workspace *work, double weight);

static inline sl_correction sl_correction_of(const sl_model *model, sl_state *state,
                                             sl_workspace *work, double h, bool finished) {
  const double *inverse_mass = work->acting.jointed ? work->joints.others : work->inverse_mass;
  return (sl_correction){
      .model = model,
      .state = state,
      .before = &work->before,
      .force = &work->force,
      .inverse_mass = inverse_mass,
      .contacts = &work->contacts,
      .h = h,
      .finished = finished,
      .faces = work->faces,
      .crowded = &work->crowded,
      .impacts = work->impacts,
      .collided = sl_impacts_solved(work->impacts),
  };
}

// Keeps resting nodes on their surfaces, in the stage that is `elapsed` seconds into the substep.
void sl_hold_stage(const sl_model *model, sl_state *state, sl_workspace *work, double h,
                   double elapsed);

// Applies the constraints that follow a finished substep, of any method.
void sl_correct_finished(const sl_model *model, sl_state *state, sl_workspace *work, double h);
