#include "core/drive/damping.h"

#include "core/drive/velocity_forces.h"
#include "core/terms/springs.h"

static bool has_damper(const sl_model *model, int spring) {
  return sl_is_plain_spring(model, spring) && model->damping[spring] > 0;
}

static bool has_dampers(const sl_model *model) {
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (has_damper(model, spring)) {
      return true;
    }
  }
  return false;
}

double sl_add_air_drag(const sl_model *model, const sl_state *state, sl_vectors *force) {
  if (model->air_drag == 0) {
    return 0;
  }
  sl_vectors_advance(force, force, -model->air_drag, &state->velocity);
  return model->air_drag * sl_vectors_dot(&state->velocity, &state->velocity);
}

SL_KERNEL double add_dampers(const sl_model *model, const sl_state *state, sl_vectors *force,
                             int dimensions) {
  double power = 0;
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (!has_damper(model, spring)) {
      continue;
    }
    sl_span span = sl_spring_span(model, &state->position, spring, dimensions);
    double stretch_rate = sl_spring_rate(model, &state->velocity, spring, &span, dimensions);
    double tension = model->damping[spring] * stretch_rate;
    sl_spring_pull(model, spring, &span, tension, force, dimensions);
    power += tension * stretch_rate;
  }
  return power;
}

double sl_add_dampers(const sl_model *model, const sl_state *state, sl_vectors *force) {
  switch (model->dimensions) {
  case 1:
    return add_dampers(model, state, force, 1);
  case 2:
    return add_dampers(model, state, force, 2);
  default:
    return add_dampers(model, state, force, 3);
  }
}

static bool has_air_drag(const sl_model *model) {
  return model->air_drag > 0;
}

static double add_drag_force(const sl_motion *motion, sl_vectors *force) {
  return -sl_add_air_drag(motion->model, motion->state, force);
}

static void add_drag_bound(const sl_model *model, double *row_sums) {
  for (int node = 0; node < model->node_count; node++) {
    row_sums[node] += model->air_drag * sl_mobility(model, node);
  }
}

const sl_velocity_force sl_air_drag_force = {
    .effect = {has_air_drag,
               SL_BUILT_IN | SL_FUSED_SUBSTEPS | SL_EXACT_SOLUTION | SL_QUICK_SUBSTEP_CHECK},
    .add_force = add_drag_force,
    .add_bound = add_drag_bound,
};

static double add_damper_force(const sl_motion *motion, sl_vectors *force) {
  return motion->kernels
             ? -motion->kernels->add_dampers(motion->springs, motion->model, motion->state, force)
             : -sl_add_dampers(motion->model, motion->state, force);
}

static void add_damper_bound(const sl_model *model, double *row_sums) {
  sl_add_laplacian_bound(model, model->damping, row_sums);
}

const sl_velocity_force sl_damper_force = {
    .effect = {has_dampers,
               SL_BUILT_IN | SL_FUSED_SUBSTEPS | SL_EXACT_SOLUTION | SL_QUICK_SUBSTEP_CHECK},
    .add_force = add_damper_force,
    .add_bound = add_damper_bound,
};

static bool is_slack_damper(const sl_model *model, int spring) {
  return model->slack[spring] && model->damping[spring] > 0 && sl_spring_acts(model, spring);
}

static bool has_slack_dampers(const sl_model *model) {
  for (int spring = 0; model->has_special_parts && spring < model->spring_count; spring++) {
    if (is_slack_damper(model, spring)) {
      return true;
    }
  }
  return false;
}

static double add_slack_damper_force(const sl_motion *motion, sl_vectors *force) {
  const sl_model *model = motion->model;
  const sl_state *state = motion->state;
  double power = 0;
  for (int spring = 0; model->has_special_parts && spring < model->spring_count; spring++) {
    if (!is_slack_damper(model, spring)) {
      continue;
    }
    sl_span span = sl_spring_span(model, &state->position, spring, model->dimensions);
    double rate = sl_spring_rate(model, &state->velocity, spring, &span, model->dimensions);
    double tension =
        sl_damper_tension(model, spring, sl_spring_strain(model, &state->position, spring), rate);
    sl_spring_pull(model, spring, &span, tension, force, model->dimensions);
    power -= tension * rate;
  }
  return power;
}

// The bound of the plain dampers covers these too, when there are any.
static void add_slack_damper_bound(const sl_model *model, double *row_sums) {
  if (!has_dampers(model)) {
    add_damper_bound(model, row_sums);
  }
}

const sl_velocity_force sl_slack_damper_force = {
    .effect = {has_slack_dampers, SL_QUICK_SUBSTEP_CHECK},
    .add_force = add_slack_damper_force,
    .add_bound = add_slack_damper_bound,
};
