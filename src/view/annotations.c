#include "view/annotations.h"

#include "view/lanes.h"
#include "view/supports.h"
#include "view/symbols.h"
#include "view/ticks.h"

enum { POINTS_IN_AN_ARC = 24 };

// A line across the node's lane, where the node would be at `x`. The two kinds have their labels
// apart, since the lines may coincide.
static void draw_across_lane(const sl_view *view, const sl_lab *lab, int node, double x,
                             sl_label_kind kind, bool labelled, sl_colour colour,
                             sl_draw_list *list) {
  float em = view->text_size;
  int lane = sl_lane_of(&view->arrangement, node);
  bool natural = kind == SL_LABEL_NATURAL_LENGTH;
  float breadth = sl_lane_breadth(view);
  sl_pixel label;
  if (sl_is_upright(&view->drawing)) {
    float middle = sl_lane_middle(view, lane);
    float reach = fminf(breadth / 2 - 0.4F * em, 1.8F * sl_typical_radius(view, lab) + 9 * em);
    sl_draw_dashes(view, sl_track_point(view, x, middle - reach),
                   sl_track_point(view, x, middle + reach), colour, list);
    // At the line's end, from where its words run inwards.
    label = sl_track_point(view, x, middle + (natural ? -reach : reach));
    label.y -= 0.8F * em;
  } else {
    bool storeys = view->drawing.layout == SL_LAYOUT_STOREYS;
    float floor = storeys ? sl_ruler_level(view) : sl_floor_level(view, lane);
    float top = (storeys ? 0 : floor - breadth) + (natural ? 3.3F : 2) * em;
    sl_draw_dashes(view, sl_track_point(view, x, top), sl_track_point(view, x, floor), colour,
                   list);
    label = sl_track_point(view, x, top - 0.9F * em);
  }
  if (labelled) {
    sl_draw_label(list, kind, label, node);
  }
}

// A line through `at` and along `way`, with its label past the end that `side` gives.
static void draw_through(const sl_view *view, sl_pixel at, sl_pixel way, float side,
                         sl_label_kind kind, bool labelled, sl_colour colour, sl_draw_list *list) {
  float em = view->text_size;
  side *= way.x + 0.5F * way.y < 0 ? -1 : 1;
  sl_draw_dashes(view, sl_step_pixel(at, -4 * em, way), sl_step_pixel(at, 4 * em, way), colour,
                 list);
  if (labelled) {
    sl_draw_label(list, kind, sl_step_pixel(at, side * (4.8F + 2.8F * fabsf(way.x)) * em, way), 0);
  }
}

static void draw_natural_length(const sl_view *view, const sl_lab *lab, const sl_figure *figures,
                                int spring, bool labelled, sl_draw_list *list) {
  const sl_model *model = &lab->model;
  int from = model->from[spring];
  int to = model->to[spring];
  sl_colour colour = view->inks[SL_INK_COMPRESSION];
  if (model->dimensions == 1) {
    double position[SL_MAX_DIMENSIONS];
    sl_view_position(view, lab, from, position);
    draw_across_lane(view, lab, to, position[0] + model->width[from] + model->rest_length[spring],
                     SL_LABEL_NATURAL_LENGTH, labelled, colour, list);
    return;
  }
  sl_pixel way = sl_heading(figures[from].centre, figures[to].centre);
  float length = (float)sl_min(view->camera.scale * model->rest_length[spring], 1e5);
  draw_through(view, sl_step_pixel(figures[from].centre, length, way), sl_across(way), -1,
               SL_LABEL_NATURAL_LENGTH, labelled, colour, list);
}

// Across the way that a 2D node at rest can move: along its guide, round its rod, or along its
// spring.
static sl_pixel line_at_rest(const sl_view *view, const sl_lab *lab, const sl_vectors *rest,
                             int node) {
  const sl_model *model = &lab->model;
  for (int spring = 0; !sl_is_guided(model, node) && spring < model->spring_count; spring++) {
    if (model->from[spring] == node || model->to[spring] == node) {
      sl_pixel way =
          sl_heading(sl_camera_project(&view->camera, sl_point_of(rest, model->from[spring]).at),
                     sl_camera_project(&view->camera, sl_point_of(rest, model->to[spring]).at));
      return model->rigid[spring] ? way : sl_across(way);
    }
  }
  return sl_across(sl_guide_heading(view, model, node));
}

static void draw_equilibrium(const sl_view *view, const sl_lab *lab, const sl_vectors *rest,
                             int node, bool labelled, sl_draw_list *list) {
  sl_colour colour = sl_view_tint(view, 0.7F);
  if (lab->model.dimensions == 1) {
    draw_across_lane(view, lab, node, rest->axis[0][node], SL_LABEL_EQUILIBRIUM, labelled, colour,
                     list);
    return;
  }
  draw_through(view, sl_camera_project(&view->camera, sl_point_of(rest, node).at),
               line_at_rest(view, lab, rest, node), 1, SL_LABEL_EQUILIBRIUM, labelled, colour,
               list);
}

static void draw_angle(const sl_view *view, const sl_lab *lab, const sl_figure *figures, int spring,
                       sl_draw_list *list) {
  const sl_model *model = &lab->model;
  float em = view->text_size;
  double from[SL_MAX_DIMENSIONS];
  double to[SL_MAX_DIMENSIONS];
  sl_view_position(view, lab, model->from[spring], from);
  sl_view_position(view, lab, model->to[spring], to);
  float angle = atan2f((float)(to[0] - from[0]), (float)(from[1] - to[1]));
  sl_pixel pivot = figures[model->from[spring]].centre;
  float length = sl_distance(pivot, figures[model->to[spring]].centre);
  float radius = fminf(0.42F * length, 6 * em);
  sl_draw_dashes(view, pivot, (sl_pixel){pivot.x, pivot.y + fminf(0.75F * length, 2 * radius)},
                 sl_view_tint(view, 0.45F), list);
  sl_pixel last = {pivot.x, pivot.y + radius};
  for (int i = 1; i <= POINTS_IN_AN_ARC; i++) {
    float turned = angle * (float)i / POINTS_IN_AN_ARC;
    sl_pixel next = sl_step_pixel(pivot, radius, (sl_pixel){sinf(turned), cosf(turned)});
    sl_draw_line(list, last, next, 2.4F * view->weight, view->inks[SL_INK_TRACE]);
    last = next;
  }
  // Beside the pivot, since a number that swung with the arc could not be read.
  sl_draw_label(list, SL_LABEL_ANGLE, (sl_pixel){pivot.x + 5.4F * em, pivot.y + 0.9F * em}, angle);
}

// Each node's displacement along the chain, drawn upwards over its place at rest.
static void draw_displacements(sl_view *view, const sl_lab *lab, const sl_vectors *rest,
                               sl_draw_list *list) {
  const sl_model *model = &lab->model;
  const double *home = (rest ? rest : &lab->start.position)->axis[0];
  for (int node = 0; node < model->node_count; node++) {
    double size = fabs(lab->state.position.axis[0][node] - home[node]);
    if (size > 1.001 * view->displacement_range) {
      view->displacement_range = sl_round_up(size / 1.001);
    }
  }
  float em = view->text_size;
  float top = 1.7F * em;
  float bottom = sl_floor_level(view, 0) - sl_lane_breadth(view) - 0.3F * em;
  float zero = (top + bottom) / 2;
  sl_draw_line(list, (sl_pixel){em, zero}, (sl_pixel){view->size.x - em, zero}, view->weight,
               view->inks[SL_INK_WALL]);
  sl_draw_label(list, SL_LABEL_DISPLACEMENT, (sl_pixel){em, 0.8F * em}, view->displacement_range);
  float spacing = (float)sl_min(view->camera.scale * view->typical_length, 1e4);
  float dot = fminf(fmaxf(0.17F * spacing, 1.5F), 0.5F * em);
  for (int node = 0; node < model->node_count; node++) {
    double position[SL_MAX_DIMENSIONS];
    sl_view_position(view, lab, node, position);
    float part = (float)sl_clamp((position[0] - home[node]) / view->displacement_range, -1.1, 1.1);
    sl_pixel foot = sl_track_point(view, home[node] + model->width[node] / 2, zero);
    sl_pixel tip = {foot.x, zero - part * (zero - top)};
    sl_colour colour = model->pinned[node] ? sl_metal(view) : sl_node_ink(view, lab, node);
    sl_draw_line(list, foot, tip, 0.7F * dot, sl_mix(view->inks[SL_INK_BACKGROUND], colour, 0.45F));
    sl_draw_disc(list, tip, model->pinned[node] ? 0.6F * dot : dot, 0, colour);
  }
}

void sl_draw_annotations(sl_view *view, const sl_lab *lab, const sl_figure *figures,
                         sl_draw_list *list) {
  const sl_model *model = &lab->model;
  const sl_annotated *springs = &view->drawing.annotated[SL_ANNOTATION_NATURAL_LENGTH];
  const sl_annotated *nodes = &view->drawing.annotated[SL_ANNOTATION_EQUILIBRIUM];
  const sl_annotated *angles = &view->drawing.annotated[SL_ANNOTATION_ANGLE];
  if (model->dimensions == 3) {
    return;
  }
  bool needs_rest = nodes->count > 0 || view->drawing.displacements;
  const sl_vectors *rest = needs_rest ? sl_rest_positions(&view->rest, lab) : NULL;
  if (view->drawing.displacements) {
    draw_displacements(view, lab, rest, list);
  }
  for (int i = 0, drawn = 0; i < springs->count; i++) {
    if (sl_spring_acts(model, springs->index[i])) {
      draw_natural_length(view, lab, figures, springs->index[i], drawn++ == 0, list);
    }
  }
  for (int i = 0; rest && i < nodes->count; i++) {
    draw_equilibrium(view, lab, rest, nodes->index[i], i == 0, list);
  }
  for (int i = 0; model->dimensions == 2 && i < angles->count; i++) {
    if (sl_spring_acts(model, angles->index[i])) {
      draw_angle(view, lab, figures, angles->index[i], list);
    }
  }
}
