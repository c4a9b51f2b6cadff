#include "view/nodes.h"

#include "view/lanes.h"
#include "view/supports.h"
#include "view/symbols.h"

enum { MOST_LABELLED_NODES = 16 };
static const float smallest_disc = 1.6F; // pixels; below it the springs alone show a body better
static const sl_colour black = 0xff000000U;
static const sl_colour white = 0xffffffffU;

void sl_draw_figure(const sl_view *view, const sl_lab *lab, int node, sl_figure figure, float grow,
                    float stroke, sl_colour colour, sl_draw_list *list) {
  const sl_model *model = &lab->model;
  sl_pixel half = {figure.half_size.x + grow, figure.half_size.y + grow};
  if (!sl_is_square(sl_node_glyph(view, model, node))) {
    sl_draw_disc(list, figure.centre, fminf(half.x, half.y), stroke, colour);
    return;
  }
  float corner = 0.18F * fminf(half.x, half.y) + fmaxf(grow, 0);
  if (model->dimensions == 2 && sl_is_guided(model, node) && half.x == half.y) {
    // A block lies flat on its rail.
    sl_pixel way = sl_guide_heading(view, model, node);
    sl_draw_mark(list, sl_step_pixel(figure.centre, -0.25F, way),
                 sl_step_pixel(figure.centre, 0.25F, way), half.y, corner, stroke, colour);
    return;
  }
  sl_draw_box(list, sl_step_pixel(figure.centre, -1, half), sl_step_pixel(figure.centre, 1, half),
              corner, stroke, colour);
}

static void label_node(const sl_view *view, sl_draw_list *list, int node, sl_figure figure,
                       bool inside) {
  float em = view->text_size;
  bool stacked = sl_is_upright(&view->drawing) || view->drawing.layout == SL_LAYOUT_STOREYS;
  sl_pixel beside = figure.centre;
  beside.x += stacked ? figure.half_size.x + 1.1F * em : 0;
  beside.y -= stacked ? 0 : figure.half_size.y + 0.9F * em;
  sl_draw_label(list, inside ? SL_LABEL_NODE : SL_LABEL_BESIDE_NODE,
                inside ? figure.centre : beside, node);
}

static void draw_pinned(const sl_view *view, const sl_lab *lab, int node, sl_figure figure,
                        sl_draw_list *list) {
  const sl_model *model = &lab->model;
  sl_glyph glyph = sl_node_glyph(view, model, node);
  if (view->drawing.layout == SL_LAYOUT_STOREYS) {
    sl_pixel reach = {1.4F * figure.half_size.x, 0};
    sl_draw_surface(view, sl_step_pixel(figure.centre, -1, reach),
                    sl_step_pixel(figure.centre, 1, reach), (sl_pixel){0, 1}, list);
    sl_draw_figure(view, lab, node, figure, 0, 0, sl_metal(view), list);
    return;
  }
  if ((glyph == SL_GLYPH_WALL || glyph == SL_GLYPH_ROAD) && sl_has_supports(view, model)) {
    return;
  }
  float shrink = model->dimensions == 1 ? 0 : sl_has_supports(view, model) ? 0.55F : 0.3F;
  float grow = fmaxf(4 * view->weight - figure.half_size.y, -shrink * figure.half_size.y);
  grow = model->radius[node] > 0 ? 0 : grow;
  sl_draw_figure(view, lab, node, figure, grow, 0, sl_view_tint(view, 0.75F), list);
  if (model->dimensions > 1 && model->node_count <= MOST_LABELLED_NODES) {
    sl_figure with_support = figure;
    with_support.half_size.y += sl_has_supports(view, model) ? 0.6F * view->text_size : 0;
    label_node(view, list, node, with_support, false);
  }
  sl_draw_disc(list, figure.centre, 0.35F * (fminf(figure.half_size.x, figure.half_size.y) + grow),
               0, view->inks[SL_INK_BACKGROUND]);
}

// The cabin and its windows, over the figure's box.
static void draw_cabin(const sl_view *view, sl_figure body, sl_colour colour, sl_draw_list *list) {
  float height = fminf(1.5F * body.half_size.y, 0.4F * body.half_size.x);
  float sill = body.centre.y - body.half_size.y;
  float rear = body.centre.x - 0.62F * body.half_size.x;
  float front = body.centre.x + 0.42F * body.half_size.x;
  sl_draw_box(list, (sl_pixel){rear, sill - height}, (sl_pixel){front, sill + height},
              0.7F * height, 0, colour);
  sl_colour glass = sl_mix(colour, view->inks[SL_INK_BACKGROUND], 0.8F);
  float frame = 0.2F * height;
  float pillar = (rear + front) / 2;
  sl_draw_box(list, (sl_pixel){rear + 1.5F * frame, sill - height + frame},
              (sl_pixel){pillar - frame / 2, sill - frame / 3}, 0.3F * height, 0, glass);
  sl_draw_box(list, (sl_pixel){pillar + frame / 2, sill - height + frame},
              (sl_pixel){front - 1.5F * frame, sill - frame / 3}, 0.3F * height, 0, glass);
}

// Points out on the ruler the x that the node's position gives.
static void draw_pointer(const sl_view *view, const sl_lab *lab, int node, sl_colour colour,
                         sl_draw_list *list) {
  double position[SL_MAX_DIMENSIONS];
  sl_view_position(view, lab, node, position);
  float across =
      sl_is_upright(&view->drawing)
          ? 3.8F * view->text_size
          : sl_floor_level(view, sl_lane_of(&view->arrangement, node)) + 2 * view->weight;
  sl_draw_disc(list, sl_track_point(view, position[0], across), 4.5F * view->weight, 0, colour);
}

static void draw_mass(const sl_view *view, const sl_lab *lab, int node, sl_figure figure,
                      sl_draw_list *list) {
  const sl_model *model = &lab->model;
  float radius = fminf(figure.half_size.x, figure.half_size.y);
  sl_glyph glyph = sl_node_glyph(view, model, node);
  if (sl_is_lit_ball(view, model, node)) {
    if (model->node_count <= MOST_LABELLED_NODES) {
      label_node(view, list, node, figure, false);
    }
    return;
  }
  if (radius < smallest_disc) {
    if (model->spring_count > 0 && model->dimensions > 1 && model->radius[node] == 0) {
      return;
    }
    figure.half_size = (sl_pixel){fmaxf(figure.half_size.x, smallest_disc / 2),
                                  fmaxf(figure.half_size.y, smallest_disc)};
    figure.half_size.x = model->dimensions > 1 ? smallest_disc : figure.half_size.x;
  }
  sl_colour colour = sl_node_ink(view, lab, node);
  if (glyph == SL_GLYPH_CAR) {
    draw_cabin(view, figure, colour, list);
  }
  float wheel = glyph == SL_GLYPH_BLOCK && sl_has_carts(view, model)
                    ? fminf(0.24F * figure.half_size.x, 0.5F * figure.half_size.y)
                    : 0;
  figure.centre.y -= wheel / 2;
  figure.half_size.y -= wheel / 2;
  sl_draw_figure(view, lab, node, figure, 0, 0, colour, list);
  if (glyph == SL_GLYPH_CAR) {
    sl_pixel lamp = {figure.centre.x + figure.half_size.x - 0.5F * radius,
                     figure.centre.y - 0.3F * radius};
    sl_draw_disc(list, lamp, 0.26F * radius, 0, sl_mix(colour, white, 0.8F));
  } else if (radius > 8) {
    sl_draw_figure(view, lab, node, figure, 0, 1.5F, sl_mix(colour, black, 0.25F), list);
    sl_draw_figure(view, lab, node, figure, -1.5F, 1.5F, sl_fade(white, 0.18F), list);
  }
  for (int side = -1; wheel > 0 && side <= 1; side += 2) {
    sl_pixel hub = {figure.centre.x + 0.58F * (float)side * figure.half_size.x,
                    figure.centre.y + figure.half_size.y};
    sl_draw_disc(list, hub, wheel, 0, sl_view_tint(view, 0.8F));
    sl_draw_disc(list, hub, 0.4F * wheel, 0, view->inks[SL_INK_BACKGROUND]);
  }
  if (model->node_count > MOST_LABELLED_NODES || glyph == SL_GLYPH_POINT ||
      glyph == SL_GLYPH_BEAD) {
    return;
  }
  if (model->dimensions == 1 && view->drawing.layout != SL_LAYOUT_STOREYS) {
    draw_pointer(view, lab, node, colour, list);
  }
  bool fits = figure.half_size.x > (model->dimensions == 1 ? 1.15F : 1) * view->text_size &&
              figure.half_size.y > 0.75F * view->text_size;
  label_node(view, list, node, figure, fits);
}

void sl_draw_node(const sl_view *view, const sl_lab *lab, int node, sl_figure figure,
                  sl_draw_list *list) {
  const sl_model *model = &lab->model;
  if (sl_is_on_string(&view->drawing, node) && view->drawing.glyph[node] != SL_GLYPH_BEAD) {
    return;
  }
  if (model->pinned[node]) {
    draw_pinned(view, lab, node, figure, list);
  } else if (view->drawing.layout != SL_LAYOUT_SLINKY) {
    draw_mass(view, lab, node, figure, list);
  } else if (node == model->node_count / 2) {
    // A ribbon on one turn shows that the coil itself only goes to and fro.
    sl_pixel top = {figure.centre.x, figure.centre.y - figure.half_size.y};
    sl_draw_disc(list, top, 0.55F * view->text_size, 0, view->inks[SL_INK_NODE]);
  }
}
