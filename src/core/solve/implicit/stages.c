#include "core/solve/implicit/stages.h"

#include "core/drive/drivers.h"
#include "core/solve/implicit/landing.h"

#include <string.h>

static const double tr_bdf2_part = 0.29289321881345248; // τ/h
static const double overshoot = 1.2071067811865475;     // BDF2's start, along the first stage

double sl_hold_forces(const sl_model *model, const sl_state *state, const sl_workspace *work,
                      double h, sl_vectors *force) {
  sl_rows rows = sl_acting(sl_velocity_forces, model, SL_BUILT_IN);
  sl_vectors_zero(force);
  return sl_workspace_add_velocity_forces(model, state, work, rows, h, force).dissipated;
}

static bool is_midpoint(const sl_minimiser *minimiser) {
  return minimiser->stages.scheme == SL_MIDPOINT;
}

// to = from + part × (towards − from), where `to` may be `towards`.
static void interpolate(sl_vectors *to, const sl_vectors *from, double part,
                        const sl_vectors *towards) {
  sl_vectors_advance(to, towards, -1, from);
  sl_vectors_advance(to, from, part, to);
}

// to = (end − start)/duration
static void find_rate(sl_vectors *to, const sl_vectors *start, const sl_vectors *end,
                      double duration) {
  for (size_t i = 0; i < to->length; i++) {
    to->axis[0][i] = (end->axis[0][i] - start->axis[0][i]) / duration;
  }
}

static void pose(sl_minimiser *minimiser, const sl_workspace *work, double when, bool again) {
  sl_stages *stages = &minimiser->stages;
  sl_objective *objective = &minimiser->objective;
  stages->held_loss =
      sl_hold_forces(objective->model, &stages->expected, work, stages->h, &stages->held);
  sl_vectors_copy(&stages->push, &stages->held);
  sl_drivers_add_within(objective->model, stages->from, when, &stages->push);
  sl_objective_pose_stage(objective, &stages->start, &stages->push, stages->tau,
                          &stages->expected.position, again);
}

// The unknown of each solve is a position that the nodes really reach, so that it is the one which
// surfaces limit. The first solve of either scheme covers 2τ.
static void pose_solve(sl_minimiser *minimiser, const sl_workspace *work, bool again) {
  sl_stages *stages = &minimiser->stages;
  sl_objective *objective = &minimiser->objective;
  bool midpoint = is_midpoint(minimiser);
  double when = stages->closing ? 1 : 2 * tr_bdf2_part;
  pose(minimiser, work, stages->scheme == SL_TR_BDF2 ? when : 0.5, again);
  if (!stages->closing) {
    sl_vectors_advance(&objective->inertial, &stages->from->position, 2 * stages->tau,
                       &stages->from->velocity);
  }
  objective->middle = midpoint ? &stages->expected.position : NULL;
  objective->guess = &stages->guess;
}

// Counts the forces of a stage, for `weight` times τ seconds.
static void tally(sl_minimiser *minimiser, double weight) {
  sl_stages *stages = &minimiser->stages;
  const sl_objective *objective = &minimiser->objective;
  // The midpoint rule's forces act for 2τ, and its gradient has that factor already.
  double part = (objective->middle ? 2 : weight) * stages->tau / stages->h;
  sl_vectors_advance(&stages->mean_held, &stages->mean_held, part, &stages->held);
  stages->mean_held_loss += part * stages->held_loss;
  for (int i = 0; i < objective->fixed_count + minimiser->supported; i++) {
    bool fixed = i < objective->fixed_count;
    int node =
        fixed ? objective->fixed_nodes[i] : minimiser->pressed_nodes[i - objective->fixed_count];
    sl_point balanced = sl_point_of(&minimiser->now.gradient, node);
    if (!fixed) {
      sl_add3(balanced.at, -1, sl_point_of(&minimiser->residual, node).at);
      stages->met[node] |= minimiser->supports[node].pressed;
    }
    sl_point reaction = sl_point_of(&stages->reaction, node);
    sl_add3(reaction.at, weight * stages->h / stages->tau, balanced.at);
    sl_point_store(&stages->reaction, node, reaction);
  }
}

// Pins and the hand keep their speed.
static void keep_fixed(const sl_objective *objective, sl_vectors *velocity,
                       const sl_vectors *initial) {
  for (int i = 0; i < objective->fixed_count; i++) {
    int node = objective->fixed_nodes[i];
    sl_point_store(velocity, node, sl_point_of(initial, node));
  }
}

// The explicit half of the trapezoidal rule. A step that ends at (x₀, v₀) has there the gradient
// −τ²f(x₀, v₀).
static void open_trapezoid(sl_minimiser *minimiser, const sl_workspace *work) {
  sl_stages *stages = &minimiser->stages;
  const sl_model *model = minimiser->objective.model;
  const sl_state *from = stages->from;
  sl_vectors *gradient = &minimiser->now.gradient;
  sl_vectors_advance(&stages->start.position, &from->position, -stages->tau, &from->velocity);
  pose(minimiser, work, 0, false);
  sl_objective_evaluate(&minimiser->objective, &from->position, gradient);
  sl_minimiser_drop_supports(minimiser);
  tally(minimiser, overshoot);
  sl_vectors_advance(&stages->start.position, &from->position, stages->tau, &from->velocity);
  for (int axis = 0; axis < model->dimensions; axis++) {
    for (int node = 0; node < model->node_count; node++) {
      stages->start.velocity.axis[axis][node] -=
          gradient->axis[axis][node] / (stages->tau * model->mass[node]);
    }
  }
  keep_fixed(&minimiser->objective, &stages->start.velocity, &from->velocity);
}

// All of `state`, in the vectors that `copy` has.
static void adopt(sl_state *copy, const sl_state *state) {
  sl_state own = *copy;
  *copy = *state;
  copy->position = own.position;
  copy->velocity = own.velocity;
  sl_state_copy_motion(copy, state);
}

static bool holds_forces(const sl_model *model) {
  return sl_acting(sl_velocity_forces, model, SL_BUILT_IN) != 0;
}

void sl_stages_begin(sl_minimiser *minimiser, const sl_state *state, const sl_workspace *work,
                     double h, int scheme) {
  sl_stages *stages = &minimiser->stages;
  sl_objective *objective = &minimiser->objective;
  const sl_model *model = objective->model;
  bool trapezoid = scheme == SL_TR_BDF2;
  double tau = (trapezoid ? tr_bdf2_part : scheme == SL_MIDPOINT ? 0.5 : 1) * h;
  stages->scheme = scheme;
  stages->from = state;
  stages->h = h;
  stages->tau = tau;
  stages->closing = scheme == SL_BACKWARD_EULER;
  stages->provisional = holds_forces(model);
  stages->mean_held_loss = 0;
  sl_vectors_zero(&stages->mean_held);
  sl_vectors_zero(&stages->reaction);
  memset(stages->met, 0, (size_t)model->node_count * sizeof *stages->met);
  adopt(&stages->start, state);
  adopt(&stages->expected, state);
  if (trapezoid) {
    open_trapezoid(minimiser, work);
  }
  sl_vectors_advance(&stages->expected.position, &state->position, trapezoid ? 2 * tau : tau,
                     &state->velocity);
  pose_solve(minimiser, work, trapezoid);
  sl_vectors_copy(&objective->origin, &state->position);
  for (int axis = 0; axis < model->dimensions; axis++) {
    double fall = (stages->closing ? 1 : 2) * tau * tau * model->gravity[axis];
    for (int node = 0; node < model->node_count; node++) {
      stages->guess.axis[axis][node] = objective->inertial.axis[axis][node] + fall;
    }
  }
}

void sl_stages_correct(sl_minimiser *minimiser, const sl_workspace *work) {
  sl_stages *stages = &minimiser->stages;
  sl_state *expected = &stages->expected;
  stages->provisional = false;
  if (sl_objective_point(&minimiser->objective, &minimiser->now.position) != &expected->position) {
    sl_vectors_copy(&expected->position, &minimiser->now.position);
  }
  find_rate(&expected->velocity, &stages->start.position, &expected->position, stages->tau);
  pose_solve(minimiser, work, true);
}

// The velocities with which the solve ends, before contact has had its say.
static void find_velocity(const sl_minimiser *minimiser, const sl_state *from,
                          sl_vectors *velocity) {
  const sl_stages *stages = &minimiser->stages;
  const sl_vectors *start = stages->closing ? &stages->start.position : &from->position;
  find_rate(velocity, start, &minimiser->now.position, stages->tau);
  if (!stages->closing) {
    sl_vectors_advance(velocity, velocity, -1, &from->velocity);
  }
  keep_fixed(&minimiser->objective, velocity, &from->velocity);
}

bool sl_stages_next(sl_minimiser *minimiser, const sl_workspace *work) {
  sl_stages *stages = &minimiser->stages;
  bool last = stages->closing || is_midpoint(minimiser);
  tally(minimiser, last ? 1 : overshoot);
  if (last) {
    return false;
  }
  const sl_state *from = stages->from;
  sl_state *start = &stages->start;
  sl_state *expected = &stages->expected;
  find_velocity(minimiser, from, &start->velocity);
  interpolate(&start->velocity, &from->velocity, overshoot, &start->velocity);
  interpolate(&start->position, &from->position, overshoot, &minimiser->now.position);
  sl_land_midway(minimiser);
  stages->closing = true;
  stages->provisional = holds_forces(minimiser->objective.model);
  // The guess is that the acceleration stays as it was.
  interpolate(&expected->velocity, &from->velocity, 1 / (1 - tr_bdf2_part), &start->velocity);
  sl_vectors_advance(&expected->position, &start->position, stages->tau, &expected->velocity);
  sl_vectors_copy(&stages->guess, &expected->position);
  pose_solve(minimiser, work, true);
  sl_vectors_copy(&minimiser->objective.origin, &minimiser->now.position);
  return true;
}

void sl_stages_finish(sl_minimiser *minimiser, sl_state *state, const sl_state *before) {
  find_velocity(minimiser, before, &state->velocity);
  sl_land(minimiser, state, before);
}
