#include "view/figure.h"

#include "core/collisions/impacts.h"
#include "view/lanes.h"
#include "view/strands.h"

enum {
  MOST_NODES_TO_TELL_APART = 2 * SL_NODE_COLOURS,
  MOST_NODES_TO_WEIGH = 1000,
  MOST_BOBS = 4, // so few can be large enough to hold their labels
};

sl_glyph sl_node_glyph(const sl_view *view, const sl_model *model, int node) {
  sl_glyph asked = view->drawing.glyph ? view->drawing.glyph[node] : SL_GLYPH_USUAL;
  bool is_usual = asked == SL_GLYPH_USUAL || (asked == SL_GLYPH_ROAD && !model->pinned[node]) ||
                  view->drawing.layout >= SL_LAYOUT_STOREYS;
  if (!is_usual) {
    return asked;
  }
  if (model->dimensions > 1) {
    return SL_GLYPH_BALL;
  }
  if (model->pinned[node] && model->width[node] == 0) {
    return SL_GLYPH_WALL;
  }
  // A block of no width meets another at its centre.
  if (model->collisions.enabled && model->width[node] == 0) {
    return SL_GLYPH_POINT;
  }
  return view->drawing.has_beads && model->width[node] == 0 ? SL_GLYPH_BALL : SL_GLYPH_BLOCK;
}

static float spacing_of(const sl_view *view) {
  return (float)sl_min(view->camera.scale * view->typical_length, 1e5);
}

// Half a typical 1D block's size along the axis.
static float half_length(const sl_view *view) {
  if (view->typical_width > 0) {
    return (float)sl_clamp(view->camera.scale * view->typical_width / 2, 2, 1e5);
  }
  float breadth = sl_lane_breadth(view);
  return sl_is_upright(&view->drawing)
             ? fminf(fminf(0.19F * spacing_of(view), 0.07F * view->size.y), 0.14F * breadth)
             : fminf(fminf(0.22F * spacing_of(view), 0.26F * breadth), 0.065F * view->size.x);
}

float sl_typical_radius(const sl_view *view, const sl_lab *lab) {
  const sl_model *model = &lab->model;
  if (model->dimensions == 2 && model->node_count <= MOST_BOBS) {
    return fminf(0.2F * spacing_of(view), 1.4F * view->text_size);
  }
  if (model->dimensions > 1) {
    return fminf((model->dimensions == 2 ? 0.15F : 0.11F) * spacing_of(view),
                 1.4F * view->text_size);
  }
  float breadth = sl_lane_breadth(view);
  if (view->drawing.has_beads) {
    return 0.45F * breadth;
  }
  if (view->drawing.layout == SL_LAYOUT_SLINKY) {
    return fminf(0.3F * breadth, 0.1F * view->size.x);
  }
  if (sl_is_upright(&view->drawing)) {
    float aspect = view->drawing.layout == SL_LAYOUT_UP ? 2.4F : 1.15F;
    return fmaxf(fminf(aspect * half_length(view), 0.27F * breadth), 1);
  }
  // The more blocks share the width, the more slender they are, so that they still use the height.
  float aspect = 2.3F + 0.25F * fmaxf((float)model->node_count - 4, 0);
  return fmaxf(fminf(aspect * half_length(view), 0.3F * breadth), 1);
}

float sl_coil_radius(const sl_view *view, const sl_lab *lab) {
  float radius = sl_typical_radius(view, lab);
  if (lab->model.dimensions > 1) {
    return radius / 2;
  }
  float most = sl_is_upright(&view->drawing)
                   ? fminf(0.04F * view->size.y, 0.08F * sl_lane_breadth(view))
                   : fminf(0.4F, 0.6F / (float)view->most_strands) * radius;
  return fmaxf(fminf(0.2F * spacing_of(view), most), 1);
}

float sl_solid_half_width(const sl_view *view, const sl_model *model) {
  return model->collisions.enabled
             ? (float)sl_min(sl_solid_thickness(model) * view->camera.scale, 1e5)
             : 0;
}

// A fourth root lets a hundredfold range of mass fit the picture.
static float heft_of(const sl_view *view, const sl_model *model, int node) {
  return model->pinned[node] || model->node_count > MOST_NODES_TO_WEIGH ||
                 view->drawing.hides_masses
             ? 1
             : (float)sl_clamp(sqrt(sqrt(model->mass[node] / view->typical_mass)), 0.55, 1.8);
}

// Of a glyph in 1D: x is along the axis, and y across it.
static sl_pixel half_size_on_track(const sl_view *view, const sl_lab *lab, int node) {
  const sl_model *model = &lab->model;
  sl_glyph glyph = sl_node_glyph(view, model, node);
  float heft = heft_of(view, model, node);
  float radius = sl_typical_radius(view, lab);
  float along = model->width[node] > 0
                    ? (float)sl_clamp(view->camera.scale * model->width[node] / 2, 2, 1e5)
                    : half_length(view) * heft;
  if (glyph == SL_GLYPH_WALL || glyph == SL_GLYPH_ROAD) {
    return (sl_pixel){0.6F * view->text_size, radius};
  }
  if (!sl_is_square(glyph)) {
    float swell = model->collisions.enabled ? 1 : 1.15F;
    float round = glyph == SL_GLYPH_POINT ? 0.36F * view->text_size : swell * along;
    return (sl_pixel){round, round};
  }
  if (view->drawing.layout == SL_LAYOUT_SLINKY) {
    return (sl_pixel){fmaxf(spacing_of(view) / 2, 2), radius};
  }
  float strands = (float)sl_strands_at(view, model, node);
  float across = glyph == SL_GLYPH_CAR ? 4.4F * along : radius * heft;
  across = sl_has_carts(view, model) ? 0.75F * along * heft * heft : across;
  if (strands > 1) {
    across =
        fmaxf(across, (0.3F + SL_STRAND_PITCH * (strands - 0.4F) / 2) * sl_coil_radius(view, lab));
  }
  return (sl_pixel){along, fmaxf(fminf(across, 0.45F * sl_lane_breadth(view)), 1)};
}

static sl_figure figure_in_1d(const sl_view *view, const sl_lab *lab, int node, double x) {
  if (view->drawing.layout == SL_LAYOUT_STOREYS) {
    float storey = sl_storey_height(view);
    float level = sl_ruler_level(view) - storey * (float)view->arrangement.storey[node];
    float thickness = fminf(0.13F * storey, 1.1F * view->text_size);
    float width = sl_storey_half_width(view) * (lab->model.pinned[node] ? 1.15F : 1);
    return (sl_figure){
        sl_track_point(view, x, level),
        {width, thickness * (lab->model.pinned[node] ? 0.4F : heft_of(view, &lab->model, node))},
        0};
  }
  int lane = sl_lane_of(&view->arrangement, node);
  sl_pixel half = half_size_on_track(view, lab, node);
  if (sl_is_upright(&view->drawing)) {
    return (sl_figure){sl_track_point(view, x, sl_lane_middle(view, lane)), {half.y, half.x}, 0};
  }
  sl_glyph glyph = sl_node_glyph(view, &lab->model, node);
  float height = view->drawing.layout == SL_LAYOUT_SLINKY         ? sl_lane_breadth(view) / 2
                 : sl_is_square(glyph) || glyph == SL_GLYPH_WHEEL ? half.y
                                                                  : sl_typical_radius(view, lab);
  return (sl_figure){sl_track_point(view, x, sl_floor_level(view, lane) - height), half, 0};
}

static sl_pixel half_size_in_2d(const sl_view *view, sl_glyph glyph, float radius, float heft) {
  float em = view->text_size;
  switch (glyph) {
  case SL_GLYPH_BLOCK:
    return (sl_pixel){1.3F * radius * heft, 1.3F * radius * heft};
  case SL_GLYPH_CAR:
    return (sl_pixel){4.4F * radius * heft, radius * heft};
  case SL_GLYPH_POINT:
    return (sl_pixel){0.3F * em, 0.3F * em};
  case SL_GLYPH_BEAD: {
    float bead = fminf(fmaxf(0.44F * spacing_of(view), 0.27F * em), 0.5F * em) * heft;
    return (sl_pixel){bead, bead};
  }
  case SL_GLYPH_STRING_END:
    return (sl_pixel){0.7F * em, 0.7F * em};
  default:
    return (sl_pixel){radius * heft, radius * heft};
  }
}

sl_figure sl_node_figure(const sl_view *view, const sl_lab *lab, int node) {
  const sl_model *model = &lab->model;
  double position[SL_MAX_DIMENSIONS];
  sl_view_position(view, lab, node, position);
  if (model->dimensions == 1) {
    return figure_in_1d(view, lab, node, position[0] + model->width[node] / 2);
  }
  sl_pixel centre = sl_camera_project(&view->camera, position);
  double depth = sl_camera_depth(&view->camera, position);
  double magnification = sl_camera_magnification(&view->camera, depth);
  sl_glyph glyph = sl_node_glyph(view, model, node);
  if (model->radius[node] > 0) {
    float own = (float)sl_min(model->radius[node] * view->camera.scale * magnification, 1e5);
    return (sl_figure){centre, {own, glyph == SL_GLYPH_CAR ? own / 4.4F : own}, (float)depth};
  }
  float radius = sl_typical_radius(view, lab) * (float)magnification;
  // A point would seem to sink into whatever it meets.
  if (model->dimensions == 2 && model->collisions.enabled) {
    radius = fminf(radius, fminf(0.04F * spacing_of(view), 0.3F * view->text_size));
  }
  return (sl_figure){centre, half_size_in_2d(view, glyph, radius, heft_of(view, model, node)),
                     (float)depth};
}

double sl_heavy_mass(const sl_view *view, const sl_model *model) {
  double least = SL_HUGE;
  double most = 0;
  int count = 0;
  const sl_drawing *drawing = &view->drawing;
  for (int node = 0; (model->dimensions == 1 || drawing->has_strings) && node < model->node_count;
       node++) {
    if (!model->pinned[node] && (model->dimensions == 1 || drawing->glyph[node] == SL_GLYPH_BEAD)) {
      least = sl_min(least, model->mass[node]);
      most = sl_max(most, model->mass[node]);
      count++;
    }
  }
  return count > SL_NODE_COLOURS && most > 1.05 * least && !drawing->hides_masses
             ? sqrt(least * most)
             : 0;
}

int sl_node_colour(const sl_model *model, int node, double heavy_mass) {
  if (heavy_mass > 0) {
    return !model->pinned[node] && model->mass[node] > heavy_mass;
  }
  int free_nodes = 0;
  int before = 0;
  for (int other = 0; model->node_count <= MOST_NODES_TO_TELL_APART && other < model->node_count;
       other++) {
    free_nodes += !model->pinned[other];
    before += !model->pinned[other] && other < node;
  }
  return free_nodes <= SL_NODE_COLOURS ? before % SL_NODE_COLOURS : 0;
}

sl_colour sl_node_ink(const sl_view *view, const sl_lab *lab, int node) {
  return view->inks[SL_INK_NODE + sl_node_colour(&lab->model, node, view->heavy_mass)];
}
