#include "core/implicit/objective.h"

#include "core/spring.h"

#include <stdlib.h>

static const double summing_error = 1e-13;

sl_objective sl_objective_create(const sl_model *model, bool *ok) {
  sl_objective objective = {.model = model, .matrix_changed = true};
  objective.origin = sl_vectors_create(model->node_count, model->dimensions, ok);
  objective.coast = sl_vectors_create(model->node_count, model->dimensions, ok);
  objective.target = sl_vectors_create(model->node_count, model->dimensions, ok);
  objective.weight = sl_allocate((size_t)model->node_count, sizeof(double), ok);
  objective.fixed = sl_allocate((size_t)model->node_count, sizeof(bool), ok);
  objective.stiffness = sl_allocate((size_t)model->spring_count, sizeof(double), ok);
  objective.length = sl_allocate((size_t)model->spring_count, sizeof(double), ok);
  return objective;
}

void sl_objective_destroy(sl_objective *objective) {
  sl_vectors_destroy(&objective->origin);
  sl_vectors_destroy(&objective->coast);
  sl_vectors_destroy(&objective->target);
  free(objective->weight);
  free(objective->fixed);
  free(objective->stiffness);
  free(objective->length);
}

static void pose_springs(sl_objective *objective, double h) {
  const sl_model *model = objective->model;
  for (int spring = 0; spring < model->spring_count; spring++) {
    double damper = model->enabled[spring] ? h * model->damping[spring] : 0;
    double stiffness = model->enabled[spring] ? h * h * model->stiffness[spring] + damper : 0;
    double length = model->rest_length[spring];
    if (damper > 0) {
      double now = sl_spring_span(model, &objective->origin, spring, model->dimensions).length;
      length += damper / stiffness * (now - length);
    }
    objective->matrix_changed |= stiffness != objective->stiffness[spring];
    objective->stiffness[spring] = stiffness;
    objective->length[spring] = length;
  }
}

void sl_objective_pose(sl_objective *objective, const sl_state *state, const sl_vectors *push,
                       double h) {
  const sl_model *model = objective->model;
  // Mirror walls act after the step, as they do under every method.
  objective->surfaces =
      model->walls.rule == SL_WALLS_MIRROR ? sl_enabled_obstacles(model) : sl_all_surfaces(model);
  sl_vectors_copy(&objective->origin, &state->position);
  sl_vectors_advance(&objective->coast, &state->position, h, &state->velocity);
  for (int node = 0; node < model->node_count; node++) {
    double mass = model->mass[node];
    double weight = mass + h * model->air_drag;
    bool fixed = model->pinned[node] || node == state->held;
    objective->matrix_changed |=
        weight != objective->weight[node] || fixed != objective->fixed[node];
    objective->weight[node] = weight;
    objective->fixed[node] = fixed;
    for (int axis = 0; axis < model->dimensions; axis++) {
      double force = mass * model->gravity[axis] + (push ? push->axis[axis][node] : 0);
      double momentum = mass * state->velocity.axis[axis][node] + h * force;
      objective->target.axis[axis][node] = state->position.axis[axis][node] + h * momentum / weight;
    }
  }
  pose_springs(objective, h);
}

SL_KERNEL sl_value evaluate(const sl_objective *objective, const sl_vectors *position,
                            sl_vectors *gradient, int dimensions) {
  const sl_model *model = objective->model;
  double twice = 0;
  double sensitivity = 0;
  for (int axis = 0; axis < dimensions; axis++) {
    for (int node = 0; node < model->node_count; node++) {
      double miss = position->axis[axis][node] - objective->target.axis[axis][node];
      gradient->axis[axis][node] = objective->weight[node] * miss;
      twice += objective->fixed[node] ? 0 : objective->weight[node] * miss * miss;
    }
  }
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (objective->stiffness[spring] == 0) {
      continue;
    }
    sl_span span = sl_spring_span(model, position, spring, dimensions);
    double stretch = span.length - objective->length[spring];
    double tension = objective->stiffness[spring] * stretch;
    sl_spring_pull(model, spring, &span, -tension, gradient, dimensions);
    twice += tension * stretch;
    sensitivity += fabs(tension * span.length);
  }
  return (sl_value){twice / 2, summing_error * (twice + sensitivity)};
}

sl_value sl_objective_evaluate(const sl_objective *objective, const sl_vectors *position,
                               sl_vectors *gradient) {
  switch (objective->model->dimensions) {
  case 1:
    return evaluate(objective, position, gradient, 1);
  case 2:
    return evaluate(objective, position, gradient, 2);
  default:
    return evaluate(objective, position, gradient, 3);
  }
}
