#include "view/arrangement.h"

enum { MOST_LANES = 4, MOST_SPRINGS = 4 * SL_MOST_ARRANGED, UNREACHED = UINT8_MAX };

// Gives each free node the lowest index among those that springs join it to. Pins join nothing.
static void find_systems(const sl_model *model, int *system) {
  for (int node = 0; node < model->node_count; node++) {
    system[node] = node;
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (int spring = 0; spring < model->spring_count; spring++) {
      int from = model->from[spring];
      int to = model->to[spring];
      if (!model->pinned[from] && !model->pinned[to] && system[from] != system[to]) {
        system[from] = system[to] = system[from] < system[to] ? system[from] : system[to];
        changed = true;
      }
    }
  }
}

typedef struct extent {
  double low, high;
} extent;

// Of a system's springs. It is inside out if there are none.
static extent extent_of(const sl_model *model, const double *x, const int *system, int which) {
  extent found = {SL_HUGE, -SL_HUGE};
  for (int spring = 0; spring < model->spring_count; spring++) {
    int from = model->from[spring];
    int to = model->to[spring];
    if (system[from] == which || system[to] == which) {
      found.low = sl_min(found.low, sl_min(x[from], x[to]));
      found.high = sl_max(found.high, sl_max(x[from], x[to]));
    }
  }
  return found;
}

static void find_lanes(const sl_model *model, const double *x, sl_arrangement *made) {
  int system[SL_MOST_ARRANGED];
  extent extents[SL_MOST_ARRANGED];
  find_systems(model, system);
  for (int node = 0; node < model->node_count; node++) {
    extents[node] = (extent){SL_HUGE, -SL_HUGE};
    if (model->pinned[node] || system[node] != node) {
      made->lane[node] = made->lane[system[node]];
      continue;
    }
    extents[node] = extent_of(model, x, system, node);
    int lane = 0;
    for (int other = 0; other < node; other++) {
      bool overlap =
          extents[other].low < extents[node].high && extents[node].low < extents[other].high;
      lane = overlap && made->lane[other] >= lane ? made->lane[other] + 1 : lane;
    }
    made->lane[node] = (uint8_t)(lane % MOST_LANES);
    made->lanes = made->lane[node] < made->lanes ? made->lanes : made->lane[node] + 1;
  }
  for (int spring = model->spring_count; spring-- > 0;) {
    int pin = model->pinned[model->from[spring]] ? model->from[spring] : model->to[spring];
    made->lane[pin] = made->lane[model->from[spring] + model->to[spring] - pin];
  }
}

static void find_storeys(const sl_model *model, sl_arrangement *made) {
  uint8_t *storey = made->storey;
  for (int node = 0; node < model->node_count; node++) {
    storey[node] = model->pinned[node] ? 0 : UNREACHED;
  }
  for (int below = 0; below <= made->storeys; below++) {
    for (int spring = 0; spring < model->spring_count; spring++) {
      int lower = storey[model->from[spring]] == below ? model->from[spring] : model->to[spring];
      int upper = model->from[spring] + model->to[spring] - lower;
      if (storey[lower] == below && storey[upper] == UNREACHED) {
        made->storeys = below + 1;
        storey[upper] = (uint8_t)made->storeys;
      }
    }
  }
  for (int node = 0; node < model->node_count; node++) {
    storey[node] = storey[node] == UNREACHED ? 1 : storey[node];
  }
}

sl_arrangement sl_arrange(const sl_model *model, const sl_vectors *position) {
  sl_arrangement made = {.lanes = 1, .storeys = 1};
  if (model->dimensions == 1 && model->node_count <= SL_MOST_ARRANGED &&
      model->spring_count <= MOST_SPRINGS) {
    // Blocks that collide share one track.
    if (!model->collisions.enabled) {
      find_lanes(model, position->axis[0], &made);
    }
    find_storeys(model, &made);
  }
  return made;
}
