#include "core/terms/tetrahedra.h"

#include "core/terms/spring_table.h"

#include <math.h>
#include <stdlib.h>

const int sl_tetrahedron_edges[6][4] = {{0, 1, 2, 3}, {0, 2, 3, 1}, {0, 3, 1, 2},
                                        {1, 2, 0, 3}, {1, 3, 2, 0}, {2, 3, 0, 1}};

static bool is_legal(const sl_model *model, const int *corners, double rest_volume) {
  for (int edge = 0; edge < 6; edge++) {
    int a = corners[sl_tetrahedron_edges[edge][0]];
    int b = corners[sl_tetrahedron_edges[edge][1]];
    if (!sl_has_node(model, a) || !sl_has_node(model, b) || a == b) {
      return false;
    }
  }
  return model->dimensions == 3 && fabs(rest_volume) >= 1 / (SL_HUGE * SL_HUGE) &&
         fabs(rest_volume) <= SL_HUGE;
}

sl_status sl_tetrahedra_set(sl_model *model, const int *corners, const double *rest_volumes,
                            int count) {
  if (count < 0 || count > SL_MAX_TETRAHEDRA) {
    return SL_TOO_LARGE;
  }
  for (int i = 0; i < count; i++) {
    if (!is_legal(model, corners + 4 * i, rest_volumes[i])) {
      return SL_OUT_OF_RANGE;
    }
  }
  bool ok = true;
  sl_spring_table table = sl_spring_table_create(model, &ok);
  sl_tetrahedron *made = sl_allocate((size_t)count, sizeof *made, &ok);
  for (int i = 0; ok && i < count; i++, corners += 4) {
    made[i] = (sl_tetrahedron){.node = {corners[0], corners[1], corners[2], corners[3]},
                               .rest_volume = rest_volumes[i]};
    for (int edge = 0; edge < 6; edge++) {
      const int *ends = sl_tetrahedron_edges[edge];
      made[i].spring[edge] = sl_spring_between(model, &table, corners[ends[0]], corners[ends[1]]);
    }
  }
  free(table.slots);
  free(ok ? model->tetrahedra : made);
  if (!ok) {
    return SL_OUT_OF_MEMORY;
  }
  model->tetrahedra = made;
  model->tetrahedron_count = count;
  return SL_OK;
}
