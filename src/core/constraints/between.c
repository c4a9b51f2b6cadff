#include "core/constraints/between.h"

#include "core/constraints/sliding.h"

void sl_recall_start(const sl_correction *step, int node) {
  sl_half_kick kick = sl_half_kick_of(step, node);
  for (int axis = 0; axis < step->model->dimensions; axis++) {
    double speed = step->state->velocity.axis[axis][node];
    step->before->position.axis[axis][node] =
        step->state->position.axis[axis][node] - step->h * speed;
    step->before->velocity.axis[axis][node] = (speed - kick.gain.at[axis]) / (1 - kick.slowing);
  }
}

void sl_kick_ahead(const sl_correction *step, int node) {
  sl_half_kick kick = sl_half_kick_of(step, node);
  step->contacts->halfway[node] = sl_point_of(&step->state->velocity, node);
  for (int axis = 0; axis < step->model->dimensions; axis++) {
    double *speed = &step->state->velocity.axis[axis][node];
    *speed = (*speed + kick.gain.at[axis]) / (1 + kick.slowing);
  }
}

void sl_hand_back(const sl_correction *step, int node, bool kicked) {
  const sl_node_pass *pass = step->pass;
  sl_half_kick kick = kicked ? sl_half_kick_of(step, node) : (sl_half_kick){0};
  for (int axis = 0; axis < step->model->dimensions; axis++) {
    int i = axis * step->model->node_count + node;
    double *speed = &step->state->velocity.axis[axis][node];
    *speed = *speed * (1 + kick.slowing) - kick.gain.at[axis];
    if (pass->rounded) {
      pass->rounded[i] = (float)step->state->position.axis[axis][node];
    }
    if (pass->copy && pass->rounded) {
      ((float *)pass->copy)[i] = (float)*speed;
    } else if (pass->copy) {
      ((double *)pass->copy)[i] = *speed;
    }
  }
}
