#include "core/collisions/train.h"

#include "core/constraints/surfaces.h"

#include <math.h>

// Keeps blocks of no width in their order.
static const double coupling = 1e-8;

double sl_train_reach(const sl_model *model, const sl_state *state, double start, double target) {
  const double *left = state->position.axis[0];
  const double *width = model->width;
  int held = state->held;
  double way = target > start ? 1 : -1;
  // All of these are measured along the way.
  double centre = way * (start + width[held] / 2);
  double stop = SL_HUGE;
  for (int node = 0; node < model->node_count; node++) {
    double other = way * (left[node] + width[node] / 2);
    if (node != held && other > centre && model->pinned[node]) {
      stop = sl_min(stop, other - width[node] / 2);
    }
  }
  double length = 0;
  double end = stop;
  for (int node = 0; node < model->node_count; node++) {
    double other = way * (left[node] + width[node] / 2);
    if (node != held && other > centre && other <= stop && !model->pinned[node]) {
      length += width[node] + coupling;
      for (sl_surfaces set = sl_all_surfaces(model); set; set = sl_other_surfaces(set)) {
        sl_gap gap = sl_surface_gap(model, sl_first_surface(set), node, (double[3]){left[node]});
        if (way * gap.normal[0] < 0) {
          end = sl_min(end, other + width[node] / 2 + gap.distance);
        }
      }
    }
  }
  // Alone, it may be lifted past a pin.
  double room = length > 0 ? sl_max(end - length - centre - width[held] / 2, 0) : SL_HUGE;
  return fabs(target - start) > room ? start + way * room : target;
}
