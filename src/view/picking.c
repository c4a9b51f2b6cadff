#include "view/picking.h"

#include "view/figure.h"

#include <math.h>

static float distance_outside(sl_figure figure, sl_point pixel, bool block) {
  float x = fabsf(pixel.x - figure.centre.x);
  float y = fabsf(pixel.y - figure.centre.y);
  return block ? fmaxf(x - figure.half_size.x, y - figure.half_size.y)
               : hypotf(x, y) - figure.half_size.x;
}

int sl_pick_node(const sl_view *view, const sl_lab *lab, sl_point pixel, float reach,
                 bool pinned_too) {
  int nearest = SL_NO_NODE;
  float least = INFINITY;
  for (int node = 0; node < lab->model.node_count; node++) {
    if (lab->model.pinned[node] && !pinned_too) {
      continue;
    }
    sl_figure figure = sl_node_figure(view, lab, node);
    if (distance_outside(figure, pixel, lab->model.dimensions == 1) > reach) {
      continue;
    }
    // By centre, so that a small node in front of a large one can be picked.
    float distance = hypotf(pixel.x - figure.centre.x, pixel.y - figure.centre.y);
    if (distance <= least) {
      least = distance;
      nearest = node;
    }
  }
  return nearest;
}

int sl_pick_neighbour(const sl_view *view, const sl_lab *lab, int node, sl_point direction,
                      bool pinned_too) {
  sl_point from = sl_node_figure(view, lab, node).centre;
  int nearest = node;
  float least = INFINITY;
  for (int other = 0; other < lab->model.node_count; other++) {
    if (lab->model.pinned[other] && !pinned_too) {
      continue;
    }
    sl_point to = sl_node_figure(view, lab, other).centre;
    float ahead = (to.x - from.x) * direction.x + (to.y - from.y) * direction.y;
    float aside = fabsf((to.x - from.x) * direction.y - (to.y - from.y) * direction.x);
    float cost = ahead + 3 * aside;
    if (ahead > 0.1F * aside && cost < least) {
      least = cost;
      nearest = other;
    }
  }
  return nearest;
}

void sl_pick_position(const sl_view *view, const sl_lab *lab, int node, sl_point pixel,
                      double *position) {
  sl_view_position(view, lab, node, position);
  sl_camera_unproject(&view->camera, pixel, sl_camera_depth(&view->camera, position), position);
  position[0] -= lab->model.width[node] / 2;
}
