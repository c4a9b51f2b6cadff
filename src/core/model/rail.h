// The line that a guide keeps a node on.
#pragma once

#include "core/model/model.h"

static inline bool sl_is_zero(sl_point vector) {
  return vector.at[0] == 0 && vector.at[1] == 0 && vector.at[2] == 0;
}

// The part of `vector` that a rail allows.
static inline sl_point sl_along(sl_point rail, sl_point vector) {
  if (sl_is_zero(rail)) {
    return vector;
  }
  sl_point along = {0};
  sl_add3(along.at, sl_dot3(rail.at, vector.at), rail.at);
  return along;
}

static inline double sl_norm(sl_point vector) {
  return __builtin_sqrt(sl_dot3(vector.at, vector.at));
}

// The unit vector along a node's guide, or zeros.
static inline sl_point sl_rail_of(const sl_model *model, int node) {
  sl_point rail = sl_guide_of(model, node);
  double length = sl_norm(rail);
  SL_UNROLL
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    rail.at[axis] = length > 0 ? rail.at[axis] / length : 0;
  }
  return rail;
}
