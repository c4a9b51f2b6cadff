#include "view/picking.h"

#include "view/figure.h"
#include "view/supports.h"

#include <math.h>
#include <stdlib.h>

static float distance_outside(sl_figure figure, sl_pixel pixel, bool block) {
  float x = fabsf(pixel.x - figure.centre.x);
  float y = fabsf(pixel.y - figure.centre.y);
  return block ? fmaxf(x - figure.half_size.x, y - figure.half_size.y)
               : hypotf(x, y) - figure.half_size.x;
}

static float cross(sl_pixel a, sl_pixel b, sl_pixel origin) {
  return (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
}

// The nearest corner of the face in front at `pixel`, or SL_NO_NODE.
static int pick_on_surface(const sl_view *view, const sl_lab *lab, sl_pixel pixel) {
  const sl_model *model = &lab->model;
  bool ok = true;
  sl_figure *figures = sl_allocate((size_t)model->node_count, sizeof *figures, &ok);
  if (!figures) {
    return SL_NO_NODE;
  }
  for (int node = 0; node < model->node_count; node++) {
    figures[node] = sl_node_figure(view, lab, node);
  }

  int picked = SL_NO_NODE;
  float front = -INFINITY;
  for (int index = 0; index < model->face_count; index++) {
    if (sl_face_torn(model, index)) {
      continue;
    }
    const int *face = &model->faces[3 * index];
    float weight[3];
    for (int i = 0; i < 3; i++) {
      weight[i] =
          cross(figures[face[(i + 1) % 3]].centre, figures[face[(i + 2) % 3]].centre, pixel);
    }
    float area = weight[0] + weight[1] + weight[2];
    if (area == 0 || weight[0] * area < 0 || weight[1] * area < 0 || weight[2] * area < 0) {
      continue;
    }
    float depth = 0;
    int corner = 0;
    for (int i = 0; i < 3; i++) {
      depth += weight[i] / area * figures[face[i]].depth;
      if (fabsf(weight[i]) > fabsf(weight[corner])) {
        corner = i;
      }
    }
    if (depth > front) {
      front = depth;
      picked = face[corner];
    }
  }
  free(figures);
  return picked;
}

// A support or a string's end can be shaken by hand. The pins of a larger body cannot.
static bool can_be_shaken(const sl_view *view, const sl_model *model, int pin) {
  if (!sl_has_supports(view, model) || model->grips.count > 0) {
    return sl_is_on_string(&view->drawing, pin);
  }
  bool holds = false;
  for (int spring = 0; spring < model->spring_count; spring++) {
    holds |=
        (model->from[spring] == pin || model->to[spring] == pin) && sl_spring_acts(model, spring);
  }
  return holds;
}

// A wall or a road reaches much farther across the axis than its figure does.
static float distance_from_node(const sl_view *view, const sl_lab *lab, int node, sl_figure figure,
                                sl_pixel pixel) {
  sl_glyph glyph = sl_node_glyph(view, &lab->model, node);
  bool is_1d = lab->model.dimensions == 1;
  if (is_1d && (glyph == SL_GLYPH_WALL || glyph == SL_GLYPH_ROAD) &&
      view->drawing.layout != SL_LAYOUT_STOREYS) {
    float *across = sl_is_upright(&view->drawing) ? &figure.half_size.x : &figure.half_size.y;
    *across = view->arrangement.lanes > 1 ? INFINITY : fmaxf(2.2F * *across, 0.34F * view->size.y);
  }
  return distance_outside(figure, pixel, is_1d || sl_is_square(glyph));
}

// In 3D: the ball in front at `pixel`, unless the node `behind` is nearer still.
static int pick_ball(const sl_view *view, const sl_lab *lab, sl_pixel pixel, int behind,
                     bool pinned_too) {
  const sl_model *model = &lab->model;
  int picked = SL_NO_NODE;
  double front = behind == SL_NO_NODE ? -SL_HUGE : sl_node_figure(view, lab, behind).depth;
  for (int node = 0; model->dimensions == 3 && node < model->node_count; node++) {
    if (model->radius[node] == 0 || (model->pinned[node] && !pinned_too)) {
      continue;
    }
    sl_figure figure = sl_node_figure(view, lab, node);
    if (distance_outside(figure, pixel, false) <= 0 && figure.depth + model->radius[node] > front) {
      front = figure.depth + model->radius[node];
      picked = node;
    }
  }
  return picked;
}

int sl_pick_node(const sl_view *view, const sl_lab *lab, sl_pixel pixel, float reach,
                 bool pinned_too) {
  int on_surface = sl_view_shows_surface(view) ? pick_on_surface(view, lab, pixel) : SL_NO_NODE;
  int ball = pick_ball(view, lab, pixel, on_surface, pinned_too);
  if (ball != SL_NO_NODE) {
    return ball;
  }
  if (on_surface != SL_NO_NODE && (pinned_too || !lab->model.pinned[on_surface])) {
    return on_surface;
  }

  int nearest = SL_NO_NODE;
  float least = INFINITY;
  for (int node = 0; node < lab->model.node_count; node++) {
    sl_figure figure = sl_node_figure(view, lab, node);
    if (distance_from_node(view, lab, node, figure, pixel) > reach ||
        (lab->model.pinned[node] && !pinned_too && !can_be_shaken(view, &lab->model, node))) {
      continue;
    }
    // By centre, so that a small node in front of a large one can be picked.
    float distance = hypotf(pixel.x - figure.centre.x, pixel.y - figure.centre.y);
    // A press on a large disc is not for a small one that is merely within reach.
    if (lab->model.radius[node] > 0 && distance < figure.half_size.x) {
      distance = fminf(distance, 0.4F * view->text_size + distance / figure.half_size.x);
    }
    // The bead beside a string's end would otherwise take most presses that are meant for the end.
    if (sl_node_glyph(view, &lab->model, node) == SL_GLYPH_STRING_END) {
      distance -= 1.5F * figure.half_size.x;
    }
    if (distance <= least) {
      least = distance;
      nearest = node;
    }
  }
  return nearest;
}

int sl_pick_neighbour(const sl_view *view, const sl_lab *lab, int node, sl_pixel direction,
                      bool pinned_too) {
  sl_pixel from = sl_node_figure(view, lab, node).centre;
  int nearest = node;
  float least = INFINITY;
  for (int other = 0; other < lab->model.node_count; other++) {
    if (lab->model.pinned[other] && !pinned_too && !can_be_shaken(view, &lab->model, other)) {
      continue;
    }
    sl_pixel to = sl_node_figure(view, lab, other).centre;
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

void sl_pick_position(const sl_view *view, const sl_lab *lab, int node, sl_pixel pixel,
                      double *position) {
  sl_view_position(view, lab, node, position);
  sl_camera_unproject(&view->camera, pixel, sl_camera_depth(&view->camera, position), position);
  position[0] -= lab->model.width[node] / 2;
}
