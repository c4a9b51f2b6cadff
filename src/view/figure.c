#include "view/figure.h"

#include <math.h>

enum { MOST_NODES_TO_TELL_APART = 2 * SL_NODE_COLOURS, MOST_NODES_TO_WEIGH = 1000 };

float sl_typical_radius(const sl_view *view, const sl_lab *lab) {
  double em = view->text_size;
  double spacing = view->camera.scale * view->typical_length;
  if (lab->model.dimensions > 1) {
    return (float)sl_min((lab->model.dimensions == 2 ? 0.15 : 0.11) * spacing, 1.4 * em);
  }
  double wanted =
      view->typical_width > 0 ? 0.7 * view->camera.scale * view->typical_width : 0.24 * spacing;
  return (float)sl_clamp(wanted, 1, sl_max(0.16 * view->size.y, 1));
}

float sl_floor_level(const sl_view *view, const sl_lab *lab) {
  float below_centre = fmaxf(2.4F * sl_typical_radius(view, lab), 0.2F * view->size.y);
  return fminf(view->size.y / 2 + below_centre, view->size.y - 3 * view->text_size);
}

sl_figure sl_node_figure(const sl_view *view, const sl_lab *lab, int node) {
  const sl_model *model = &lab->model;
  double position[SL_MAX_DIMENSIONS];
  sl_view_position(view, lab, node, position);
  position[0] += model->width[node] / 2;
  sl_pixel centre = sl_camera_project(&view->camera, position);

  // A fourth root lets a hundredfold range of mass fit the picture.
  double heft = model->pinned[node] || model->node_count > MOST_NODES_TO_WEIGH
                    ? 1
                    : sl_clamp(sqrt(sqrt(model->mass[node] / view->typical_mass)), 0.55, 1.8);
  double depth = sl_camera_depth(&view->camera, position);
  double nearness = sl_camera_magnification(&view->camera, depth);
  float radius = (float)(sl_typical_radius(view, lab) * heft * nearness);
  if (model->dimensions > 1) {
    return (sl_figure){centre, {radius, radius}, (float)depth};
  }

  float half_width = (float)sl_clamp(view->camera.scale * model->width[node] / 2, 2, 1e5);
  return (sl_figure){{centre.x, sl_floor_level(view, lab) - radius},
                     {model->width[node] > 0 ? half_width : radius, radius},
                     0};
}

int sl_node_colour(const sl_model *model, int node) {
  int free_nodes = 0;
  int before = 0;
  for (int other = 0; model->node_count <= MOST_NODES_TO_TELL_APART && other < model->node_count;
       other++) {
    free_nodes += !model->pinned[other];
    before += !model->pinned[other] && other < node;
  }
  return free_nodes <= SL_NODE_COLOURS ? before % SL_NODE_COLOURS : 0;
}
