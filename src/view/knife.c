#include "view/knife.h"

#include "view/springs.h"

#include <stdlib.h>

// A point on the line counts as being on one side, so a stroke through a node
// leaves no spring across it.
static bool is_left_of(sl_pixel a, sl_pixel b, sl_pixel point) {
  return ((double)b.x - a.x) * ((double)point.y - a.y) >
         ((double)b.y - a.y) * ((double)point.x - a.x);
}

int sl_find_crossed(const sl_view *view, const sl_lab *lab, sl_pixel from, sl_pixel to,
                    int *springs) {
  const sl_model *model = &lab->model;
  bool ok = true;
  sl_figure *figures = sl_allocate((size_t)model->node_count, sizeof *figures, &ok);
  if (!figures) {
    return 0;
  }
  for (int node = 0; node < model->node_count; node++) {
    figures[node] = sl_node_figure(view, lab, node);
  }
  int count = 0;
  for (int spring = 0; spring < model->spring_count; spring++) {
    sl_pixel a;
    sl_pixel b;
    sl_spring_ends(view, lab, figures, spring, &a, &b);
    // Touching counts along the stroke, so that nothing slips between two pieces of it.
    if (sl_spring_acts(model, spring) && is_left_of(from, to, a) != is_left_of(from, to, b) &&
        !(is_left_of(a, b, from) && is_left_of(a, b, to)) &&
        !(is_left_of(b, a, from) && is_left_of(b, a, to))) {
      springs[count++] = spring;
    }
  }
  free(figures);
  return count;
}
