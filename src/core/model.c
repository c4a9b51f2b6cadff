#include "core/model.h"

#include "core/integrators/integrators.h"

#include <stdlib.h>

sl_model sl_model_create(int dimensions, int nodes, int springs, bool *ok) {
  sl_model model = {
      .dimensions = dimensions,
      .node_count = nodes,
      .spring_count = springs,
      .walls = {.rule = SL_WALLS_NONE, .restitution = 1},
      .solver = {.method = SL_LEAPFROG,
                 .time_step = 1.0 / 60,
                 .substeps = SL_AUTO_SUBSTEPS,
                 .iterations = 10},
  };
  model.mass = sl_allocate((size_t)nodes, sizeof(double), ok);
  model.width = sl_allocate((size_t)nodes, sizeof(double), ok);
  model.pinned = sl_allocate((size_t)nodes, sizeof(bool), ok);
  model.from = sl_allocate((size_t)springs, sizeof(int), ok);
  model.to = sl_allocate((size_t)springs, sizeof(int), ok);
  model.stiffness = sl_allocate((size_t)springs, sizeof(double), ok);
  model.rest_length = sl_allocate((size_t)springs, sizeof(double), ok);
  model.damping = sl_allocate((size_t)springs, sizeof(double), ok);
  model.enabled = sl_allocate((size_t)springs, sizeof(bool), ok);
  for (int node = 0; *ok && node < nodes; node++) {
    model.mass[node] = 1;
  }
  for (int spring = 0; *ok && spring < springs; spring++) {
    model.enabled[spring] = true;
  }
  return model;
}

void sl_model_destroy(sl_model *model) {
  free(model->mass);
  free(model->width);
  free(model->pinned);
  free(model->from);
  free(model->to);
  free(model->stiffness);
  free(model->rest_length);
  free(model->damping);
  free(model->enabled);
}
