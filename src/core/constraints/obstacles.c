#include "core/constraints/obstacles.h"

#include <math.h>

sl_status sl_obstacles_add(sl_model *model, int shape, const double *normal) {
  sl_obstacles *obstacles = &model->obstacles;
  int dimensions = model->dimensions;
  const double up[] = {dimensions == 1, dimensions > 1, 0};
  const double *out = shape == SL_PLANE ? normal : up;
  double length = sqrt(sl_dot(out, out, dimensions));
  if (obstacles->count == SL_MAX_OBSTACLES || (shape != SL_SPHERE && shape != SL_PLANE) ||
      !sl_is_legal_vector(model, out) || length < 1 / SL_HUGE) {
    return SL_OUT_OF_RANGE;
  }
  int index = obstacles->count++;
  obstacles->shape[index] = shape;
  obstacles->radius[index] = 1;
  obstacles->period[index] = 1;
  obstacles->enabled[index] = true;
  for (int axis = 0; axis < dimensions; axis++) {
    obstacles->normal[axis][index] = out[axis] / length;
  }
  return SL_OK;
}
