#include "core/collisions/faces/work.h"
#include "core/model/faces.h"

// Whether no corner of `other` is above the plane that has the normal of `touch`, and passes
// through the lowest of its corners.
static bool covers(const sl_face_collisions *faces, const sl_touch *touch, const sl_touch *other) {
  double level = SL_HUGE;
  double top = -SL_HUGE;
  for (int i = 1; i < 4; i++) {
    level = sl_min(level, sl_dot3(faces->moves[touch->nodes[i]].from, touch->normal));
    top = sl_max(top, sl_dot3(faces->moves[other->nodes[i]].from, touch->normal));
  }
  return top <= level + 1e-4 * faces->thickness;
}

static bool slides_alone(const sl_model *model, int node) {
  return model->radius[node] > 0 || !sl_is_on_a_face(model, node);
}

SL_COMPACT void sl_drop_seams(sl_face_collisions *faces, const sl_model *model) {
  sl_touch *touches = faces->touches;
  bool any = false;
  // The touches of one node are next to each other, and a weight of 1 tells them from edges'.
  for (int first = 0, end = 1; first < faces->touch_count; first = end++) {
    int node = touches[first].nodes[0];
    if (touches[first].weight[0] != 1 || !slides_alone(model, node)) {
      continue;
    }
    while (end < faces->touch_count && touches[end].nodes[0] == node &&
           touches[end].weight[0] == 1) {
      end++;
    }
    for (const sl_touch *flat = touches + first; flat < touches + end; flat++) {
      bool is_flat = flat->mass >= 0 && covers(faces, flat, flat);
      for (sl_touch *other = touches + first; is_flat && other < touches + end; other++) {
        if (sl_dot3(flat->normal, other->normal) < 1 - 1e-12 && covers(faces, flat, other)) {
          other->mass = -1; // marks it
          any = true;
        }
      }
    }
  }
  int kept = any ? 0 : faces->touch_count;
  for (int i = kept; i < faces->touch_count; i++) {
    if (touches[i].mass >= 0) {
      touches[kept++] = touches[i];
    }
  }
  faces->touch_count = kept;
}
