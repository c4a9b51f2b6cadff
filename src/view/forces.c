#include "view/forces.h"

#include "core/potential.h"
#include "view/figure.h"

#include <math.h>

enum { MOST_ARROWS = 64 };

void sl_draw_forces(const sl_view *view, const sl_lab *lab, sl_draw_list *list) {
  const sl_model *model = &lab->model;
  if (model->node_count > MOST_ARROWS) {
    return;
  }
  double values[SL_MAX_DIMENSIONS][MOST_ARROWS] = {{0}};
  sl_vectors force = {{values[0], values[1], values[2]}, 0};
  sl_potential_force(model, &lab->state.position, &force);

  // An arrow is as long as the stretch that would give its force in a typical starting spring.
  double metres_a_newton = view->typical_stiffness > 0
                               ? 1 / view->typical_stiffness
                               : view->typical_length / (10 * view->typical_mass);
  for (int node = 0; node < model->node_count; node++) {
    double size = hypot(hypot(values[0][node], values[1][node]), values[2][node]);
    if (size == 0) {
      continue;
    }
    double scale = sl_min(metres_a_newton, sl_region_size(&view->region) / size);
    double point[SL_MAX_DIMENSIONS];
    sl_view_position(view, lab, node, point);
    sl_pixel from = sl_camera_project(&view->camera, point);
    for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
      point[axis] += scale * values[axis][node];
    }
    sl_pixel to = sl_camera_project(&view->camera, point);

    // It starts at the node's edge, so that a small force is not hidden.
    sl_figure figure = sl_node_figure(view, lab, node);
    sl_pixel span = {to.x - from.x, to.y - from.y};
    float edge = (figure.half_size.x + 2) / fmaxf(hypotf(span.x, span.y), 1e-3F);
    sl_pixel tail = {figure.centre.x + edge * span.x, figure.centre.y + edge * span.y};
    sl_pixel tip = {tail.x + span.x, tail.y + span.y};
    sl_draw_arrow(list, tail, tip, 5.5F * view->weight, view->inks[SL_INK_BACKGROUND]);
    sl_draw_arrow(list, tail, tip, 4 * view->weight, view->inks[SL_INK_TEXT]);
  }
}
