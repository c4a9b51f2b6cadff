#include "core/damping.h"

#include "core/spring.h"

static bool has_damper(const sl_model *model, int spring) {
  return model->enabled[spring] && model->damping[spring] > 0;
}

bool sl_has_damping(const sl_model *model) {
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (has_damper(model, spring)) {
      return true;
    }
  }
  return model->air_drag > 0;
}

static double add_air_drag(const sl_model *model, const sl_state *state, sl_vectors *force) {
  const double *velocity = state->velocity.axis[0];
  double power = 0;
  for (size_t i = 0; model->air_drag > 0 && i < force->length; i++) {
    double drag = model->air_drag * velocity[i];
    force->axis[0][i] -= drag;
    power += drag * velocity[i];
  }
  return power;
}

static inline double add_dampers(const sl_model *model, const sl_state *state, sl_vectors *force,
                                 int dimensions) {
  double power = 0;
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (!has_damper(model, spring)) {
      continue;
    }
    sl_span span = sl_spring_span(model, &state->position, spring, dimensions);
    double stretch_rate = 0;
    for (int axis = 0; axis < dimensions; axis++) {
      const double *velocity = state->velocity.axis[axis];
      stretch_rate +=
          span.direction[axis] * (velocity[model->to[spring]] - velocity[model->from[spring]]);
    }
    double tension = model->damping[spring] * stretch_rate;
    sl_spring_pull(model, spring, &span, tension, force, dimensions);
    power += tension * stretch_rate;
  }
  return power;
}

double sl_add_damping(const sl_model *model, const sl_state *state, sl_vectors *force) {
  double power = add_air_drag(model, state, force);
  switch (model->dimensions) {
  case 1:
    return power + add_dampers(model, state, force, 1);
  case 2:
    return power + add_dampers(model, state, force, 2);
  default:
    return power + add_dampers(model, state, force, 3);
  }
}
