// The list of tetrahedra, whose energy is in volume.c.
#pragma once

#include "core/base/status.h"
#include "core/model/model.h"

#define SL_TETRAHEDRON_EFFORT 6.0 // of its force, in spring updates

// After the springs are connected. There are four corners for each rest volume.
sl_status sl_tetrahedra_set(sl_model *model, const int *corners, const double *rest_volumes,
                            int count);

// The six edges. Each row goes on with the other two corners, so that it is an even permutation.
extern const int sl_tetrahedron_edges[6][4];

// It goes with the first spring along one of its edges to break. This is that spring's stamp.
static inline int sl_tetrahedron_stamp(const sl_model *model, const sl_tetrahedron *tetrahedron) {
  int stamp = SL_WHOLE_SO_FAR;
  for (int edge = 0; edge < 6; edge++) {
    int spring = tetrahedron->spring[edge];
    stamp =
        spring >= 0 && model->damage.spring[spring] < stamp ? model->damage.spring[spring] : stamp;
  }
  return stamp;
}

static inline bool sl_tetrahedron_broken(const sl_model *model, const sl_tetrahedron *tetrahedron) {
  return model->damage.count > 0 && sl_tetrahedron_stamp(model, tetrahedron) < model->damage.count;
}
