#include "view/springs.h"

#include "core/model/spring.h"
#include "view/connectors.h"
#include "view/lanes.h"
#include "view/slinky.h"
#include "view/strands.h"
#include "view/ticks.h"

#include <stdlib.h>

enum { MOST_COILS = SL_MOST_STRANDED_SPRINGS, MOST_LABELS = 16 };
// In pixels. Any smaller and the turns blur; those of a chain are fewer.
static const float shortest_coil = 34;
static const float shortest_coil_in_a_chain = 26;

static double strain_of(const sl_view *view, const sl_lab *lab, int spring) {
  const sl_model *model = &lab->model;
  double rest = model->rest_length[spring];
  double stretch =
      sl_spring_span(model, &lab->state.position, spring, model->dimensions).length - rest;
  if (model->rigid[spring] || (model->slack[spring] && stretch < 0)) {
    return 0;
  }
  return stretch / (rest != 0 ? fabs(rest) : view->typical_length);
}

static sl_colour strain_colour(const sl_view *view, double strain) {
  sl_colour full = view->inks[strain > 0 ? SL_INK_TENSION : SL_INK_COMPRESSION];
  return sl_mix(view->inks[SL_INK_SPRING], full,
                (float)sl_min(fabs(strain) / view->strain_range, 1));
}

// How far from its centre a 1D node's spring begins.
static float edge_of(const sl_view *view, const sl_model *model, int node, sl_figure figure) {
  sl_glyph glyph = sl_node_glyph(view, model, node);
  if (glyph == SL_GLYPH_WALL || glyph == SL_GLYPH_ROAD ||
      view->drawing.layout == SL_LAYOUT_SLINKY) {
    return 0;
  }
  return view->drawing.layout == SL_LAYOUT_TRACK ? figure.half_size.x : figure.half_size.y;
}

void sl_spring_ends(const sl_view *view, const sl_lab *lab, const sl_figure *figures, int spring,
                    sl_pixel *start, sl_pixel *end) {
  const sl_model *model = &lab->model;
  int from = model->from[spring];
  int to = model->to[spring];
  *start = figures[from].centre;
  *end = figures[to].centre;
  if (model->dimensions > 1) {
    return;
  }
  sl_pixel way = sl_track_heading(view);
  float sign = model->rest_length[spring] < 0 ? -1 : 1;
  // A wall may serve several lanes, so the other end says which.
  const sl_figure *a = &figures[sl_node_glyph(view, model, from) == SL_GLYPH_WALL ? to : from];
  const sl_figure *b = &figures[sl_node_glyph(view, model, to) == SL_GLYPH_WALL ? from : to];
  if (view->drawing.layout == SL_LAYOUT_STOREYS) {
    way = (sl_pixel){0, end->y < start->y ? -sign : sign};
  } else if (sl_is_upright(&view->drawing)) {
    start->x = end->x = a->centre.x;
  } else {
    start->y = end->y = fmaxf(a->centre.y, b->centre.y);
  }
  *start = sl_step_pixel(*start, sign * edge_of(view, model, from, figures[from]), way);
  *end = sl_step_pixel(*end, -sign * edge_of(view, model, to, figures[to]), way);
}

static void label_line(const sl_view *view, const sl_joiner *shape, int spring,
                       sl_draw_list *list) {
  sl_pixel side = sl_across(sl_heading(shape->from, shape->to));
  float offset = -copysignf(shape->radius + 1.1F * view->text_size, side.y);
  sl_draw_label(list, SL_LABEL_SPRING,
                sl_step_pixel(sl_between(shape->from, shape->to, 0.5F), offset, side), spring);
}

// Whether something else is drawn in its place.
static bool is_replaced(const sl_view *view, int from, int to) {
  return (sl_view_covers(view, from) && sl_view_covers(view, to)) ||
         (sl_is_on_string(&view->drawing, from) && sl_is_on_string(&view->drawing, to));
}

// A little forward, so that the ground or sphere that a line lies on does not hide it.
static uint16_t line_layer(const sl_view *view, double depth) {
  return sl_camera_layer(&view->camera, depth + view->typical_length / 2);
}

bool sl_springs_are_coils(const sl_view *view, const sl_lab *lab) {
  double length = view->camera.scale * view->typical_length;
  if (lab->model.dimensions == 1) {
    return lab->model.spring_count <= SL_MOST_ARRANGED &&
           (length >= shortest_coil_in_a_chain || view->drawing.layout == SL_LAYOUT_STOREYS);
  }
  return lab->model.spring_count <= MOST_COILS && length >= shortest_coil;
}

// The mean square of the strain, for the legend.
typedef struct tally {
  double squared_strain, count;
} tally;

static tally draw_one_by_one(const sl_view *view, const sl_lab *lab, const sl_figure *figures,
                             sl_joiner shape, bool near, sl_draw_list *list) {
  const sl_model *model = &lab->model;
  bool coiled = sl_springs_are_coils(view, lab);
  float usual_radius = shape.radius;
  float solid_radius = fmaxf(sl_solid_half_width(view, model) - shape.wire / 2, 3 * view->weight);
  tally drawn = {0};
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (!sl_spring_acts(model, spring) ||
        is_replaced(view, model->from[spring], model->to[spring])) {
      continue;
    }
    double strain = strain_of(view, lab, spring);
    drawn.squared_strain += strain * strain;
    drawn.count += !model->rigid[spring];
    shape.colour = strain_colour(view, strain);
    shape.radius = model->solid[spring] && model->collisions.enabled ? solid_radius : usual_radius;
    sl_spring_ends(view, lab, figures, spring, &shape.from, &shape.to);
    shape.from_depth = figures[model->from[spring]].depth;
    shape.to_depth = figures[model->to[spring]].depth;
    if (view->drawing.layout == SL_LAYOUT_SLINKY) {
      sl_draw_slinky_turns(view, model, spring, &shape, near, list);
    } else if (coiled) {
      sl_draw_connector(view, lab, figures, spring, shape, list);
    } else {
      list->depth = line_layer(view, (shape.from_depth + shape.to_depth) / 2);
      sl_draw_line(list, shape.from, shape.to, shape.wire, shape.colour);
      if (model->spring_count <= MOST_LABELS) {
        label_line(view, &shape, spring, list);
      }
    }
  }
  return drawn;
}

// What a line needs of each of its ends, side by side in memory.
typedef struct line_end {
  double position[SL_MAX_DIMENSIONS];
  sl_pixel pixel;
  uint16_t layer;
  bool covered;
} line_end;

// The same lines for a large body, with all that can be worked out once for each node or colour.
static tally draw_in_bulk(const sl_view *view, const sl_lab *lab, const sl_figure *figures,
                          float wire, sl_draw_list *list) {
  enum { SHADES = 32 };
  const sl_model *model = &lab->model;
  tally drawn = {0};
  bool ok = true;
  line_end *ends = sl_allocate((size_t)model->node_count, sizeof *ends, &ok);
  if (!ends) {
    return drawn;
  }
  for (int node = 0; node < model->node_count; node++) {
    ends[node] = (line_end){.pixel = figures[node].centre,
                            .layer = line_layer(view, figures[node].depth),
                            .covered = is_replaced(view, node, node)};
    for (int axis = 0; axis < model->dimensions; axis++) {
      ends[node].position[axis] = lab->state.position.axis[axis][node];
    }
  }
  sl_colour shades[2 * SHADES + 1];
  for (int i = 0; i <= 2 * SHADES; i++) {
    shades[i] = strain_colour(view, view->strain_range * (i - SHADES) / SHADES);
  }

  double shades_a_strain = SHADES / view->strain_range;
  for (int spring = 0, count = model->spring_count; spring < count; spring++) {
    const line_end *from = &ends[model->from[spring]];
    const line_end *to = &ends[model->to[spring]];
    if (!sl_spring_acts(model, spring) || (from->covered && to->covered)) {
      continue;
    }
    double x = to->position[0] - from->position[0];
    double y = to->position[1] - from->position[1];
    double z = to->position[2] - from->position[2];
    double rest = model->rest_length[spring];
    double strain = (sqrt(x * x + y * y + z * z) - rest) / (rest > 0 ? rest : view->typical_length);
    drawn.squared_strain += strain * strain;
    drawn.count++;
    list->depth = (uint16_t)((from->layer + to->layer) / 2);
    sl_draw_line(list, from->pixel, to->pixel, wire,
                 shades[(int)sl_clamp(SHADES + 0.5 + strain * shades_a_strain, 0, 2 * SHADES)]);
  }
  free(ends);
  return drawn;
}

// A stump at each end, so that damage shows where a gap alone would be missed.
static void draw_stumps(const sl_view *view, const sl_lab *lab, const sl_figure *figures,
                        float wire, sl_draw_list *list) {
  const sl_model *model = &lab->model;
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (!sl_spring_broken(model, spring)) {
      continue;
    }
    sl_pixel a;
    sl_pixel b;
    sl_spring_ends(view, lab, figures, spring, &a, &b);
    double length = sl_min(model->rest_length[spring], view->typical_length) * view->camera.scale;
    float part = 0.3F * (float)sl_min(length / sl_max(hypotf(b.x - a.x, b.y - a.y), 1e-3), 1);
    sl_pixel stump = {part * (b.x - a.x), part * (b.y - a.y)};
    sl_colour colour = view->inks[SL_INK_TRACE];
    sl_draw_line(list, a, (sl_pixel){a.x + stump.x, a.y + stump.y}, 1.3F * wire, colour);
    sl_draw_line(list, b, (sl_pixel){b.x - stump.x, b.y - stump.y}, 1.3F * wire, colour);
  }
}

// A band as wide as each solid spring is to what meets it.
static void draw_bands(const sl_view *view, const sl_model *model, const sl_figure *figures,
                       sl_draw_list *list) {
  // A membrane has a rim of its own.
  float width = model->membranes.count > 0 ? 0 : 2 * sl_solid_half_width(view, model);
  for (int spring = 0; width > 0 && spring < model->spring_count; spring++) {
    if (model->solid[spring] && sl_spring_acts(model, spring)) {
      sl_draw_line(list, figures[model->from[spring]].centre, figures[model->to[spring]].centre,
                   width, sl_fade(view->inks[SL_INK_SPRING], 0.2F));
    }
  }
}

void sl_draw_springs(sl_view *view, const sl_lab *lab, const sl_figure *figures,
                     sl_draw_list *list) {
  const sl_model *model = &lab->model;
  float length = (float)sl_min(view->camera.scale * view->typical_length, 1e4);
  float coil_wire = fminf(1.1F + length / 110, 3.2F);
  float line_wire = fminf(0.6F + length / 22, 3) * (model->dimensions == 3 ? 0.6F : 1);
  sl_joiner shape = {
      .radius = sl_coil_radius(view, lab),
      .wire = view->weight * (sl_springs_are_coils(view, lab) ? coil_wire : line_wire),
  };
  if (model->dimensions == 1 && sl_springs_are_coils(view, lab)) {
    shape.wire = fminf(shape.wire, fmaxf(0.17F * shape.radius, 1.4F * view->weight));
  }
  if (view->drawing.layout == SL_LAYOUT_SLINKY) {
    shape.radius = sl_typical_radius(view, lab);
    shape.wire = 2.8F * view->weight;
    draw_one_by_one(view, lab, figures, shape, false, list);
  }

  // Finer lines leave a filled body its colour.
  if (model->collisions.enabled && model->membranes.count > 0 && !sl_springs_are_coils(view, lab)) {
    shape.wire = fmaxf(0.35F * shape.wire, 0.6F * view->weight);
  }
  draw_bands(view, model, figures, list);
  bool large = model->dimensions > 1 && model->spring_count > MOST_COILS;
  tally drawn = large ? draw_in_bulk(view, lab, figures, shape.wire, list)
                      : draw_one_by_one(view, lab, figures, shape, true, list);
  if (model->dimensions == 2 && model->damage.count > 0) {
    draw_stumps(view, lab, figures, shape.wire, list);
  }
  double typical_strain = sl_min(sqrt(drawn.squared_strain / sl_max(drawn.count, 1)), 1);
  if (typical_strain > view->strain_range) {
    view->strain_range = sl_round_up(typical_strain);
  }
}
