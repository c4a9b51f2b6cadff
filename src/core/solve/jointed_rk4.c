#include "core/drive/drivers.h"
#include "core/joints/impulses.h"
#include "core/joints/rods.h"
#include "core/solve/jointed.h"
#include "core/solve/moves.h"

#include <math.h>

// Whether, since the substep began, no node with friction has stopped or turned sharply, and none
// has come to a surface.
static bool is_smooth(const sl_model *model, const sl_state *state, const sl_workspace *work) {
  const sl_joints *joints = &work->joints;
  sl_surfaces surfaces = sl_all_surfaces(model);
  for (int i = 0; (joints->rubs || surfaces) && i < joints->node_count; i++) {
    int node = joints->nodes[i];
    sl_point was = sl_point_of(&work->before.velocity, node);
    if ((model->dry_friction[node] > 0 &&
         sl_dot3(was.at, sl_point_of(&state->velocity, node).at) <= sl_dot3(was.at, was.at) / 2) ||
        sl_surfaces_touched(model, surfaces, node, sl_point_of(&state->position, node).at)) {
      return false;
    }
  }
  return true;
}

// Books the work of every force over `weight` seconds.
static void find_stage(const sl_model *model, sl_state *state, sl_workspace *work, double time,
                       double weight, sl_vectors *acceleration) {
  sl_joints *joints = &work->joints;
  sl_total_force(model, state, work, weight);
  sl_drivers_act_at_stage(model, state, time, weight, &work->force);
  sl_vectors_zero(acceleration);
  sl_kick(model, work, acceleration, &work->force, 1);
  sl_drivers_set_motion(model, state, time, NULL, NULL, acceleration);
  sl_rods_aim(joints, model, &state->position);
  sl_rods_factor_again(joints);
  sl_solve_reactions(joints, model, state, (sl_resistance){.duration = 1}, acceleration);
  state->dissipated -= weight * sl_vectors_dot(&joints->rub, &state->velocity);
  sl_grips_book_reaction(model, state, &joints->pull, weight);
  for (int i = 0; i < model->drivers.count; i++) {
    int node = model->drivers.list[i].node;
    if (model->drivers.list[i].kind == SL_DRIVER_ANCHOR && sl_is_anchored(model, state, node)) {
      state->driver_work -= weight * sl_dot3(sl_point_of(&joints->pull, node).at,
                                             sl_point_of(&state->velocity, node).at);
    }
  }
}

static bool take_stages(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  static const double weights[] = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};
  static const double elapsed[] = {0, 0.5, 0.5, 1, 1};
  const sl_state *before = &work->before;
  sl_vectors *mean_velocity = &work->scratch[0];
  sl_vectors *mean_acceleration = &work->scratch[1];
  sl_vectors *acceleration = &work->joints.spare[0];
  sl_vectors_zero(mean_velocity);
  sl_vectors_zero(mean_acceleration);
  for (int stage = 0; stage < 4 && is_smooth(model, state, work); stage++) {
    sl_vectors_advance(mean_velocity, mean_velocity, weights[stage], &state->velocity);
    sl_hold_stage(model, state, work, h, elapsed[stage] * h);
    find_stage(model, state, work, model->drivers.time + elapsed[stage] * h, weights[stage] * h,
               acceleration);
    sl_vectors_advance(mean_acceleration, mean_acceleration, weights[stage], acceleration);
    bool last = stage == 3;
    double reach = elapsed[stage + 1] * h;
    sl_vectors_advance(&state->position, &before->position, reach,
                       last ? mean_velocity : &state->velocity);
    sl_vectors_advance(&state->velocity, &before->velocity, reach,
                       last ? mean_acceleration : acceleration);
    sl_drivers_set_motion(model, state, model->drivers.time + reach, &state->position,
                          &state->velocity, NULL);
  }
  return is_smooth(model, state, work);
}

// The stages leave the lengths out by the fifth power of the substep.
static void return_to_rods(const sl_model *model, sl_state *state, sl_joints *joints) {
  sl_vectors *shift = &joints->spare[0];
  sl_vectors_zero(shift);
  sl_rods_aim(joints, model, &state->position);
  sl_rods_factor_again(joints);
  sl_solve_impulses(joints, model, &state->position, &(sl_resistance){.drift = 1}, shift);
  sl_vectors_advance(&state->position, &state->position, 1, shift);
  sl_rods_aim(joints, model, &state->position);
  sl_solve_impulses(joints, model, &state->position, &(sl_resistance){0}, &state->velocity);
}

void sl_jointed_rk4_substep(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  sl_joints *joints = &work->joints;
  // The stages could step over a small sphere.
  sl_resistance ahead = {.surfaces = sl_enabled_obstacles(model), .h = h, .until_end = h};
  if (joints->led == SL_NO_NODE && sl_time_impacts(joints, model, state, &ahead).any > h) {
    sl_jointed_take_up(model, state, work, model->drivers.time);
    sl_state_copy(&work->before, state);
    if (take_stages(model, state, work, h)) {
      if (joints->rod_count > 0) {
        return_to_rods(model, state, joints);
      }
      return;
    }
    sl_state_copy(state, &work->before);
  }
  sl_rattle_substep(model, state, work, h);
}
