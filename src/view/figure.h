// The shape that stands for a node on screen: its glyph, place, size and colour.
#pragma once

#include "view/view.h"

typedef struct sl_figure {
  sl_pixel centre, half_size;
  float depth; // metres towards the eye
} sl_figure;

sl_figure sl_node_figure(const sl_view *view, const sl_lab *lab, int node);

// Never SL_GLYPH_USUAL.
sl_glyph sl_node_glyph(const sl_view *view, const sl_model *model, int node);

static inline bool sl_is_square(sl_glyph glyph) {
  return glyph == SL_GLYPH_BLOCK || glyph == SL_GLYPH_CAR || glyph == SL_GLYPH_WALL;
}

// Whether the node is a part of a 3D picture's mesh, rather than a flat disc.
static inline bool sl_is_lit_ball(const sl_view *view, const sl_model *model, int node) {
  return model->dimensions == 3 && view->meshes && model->radius[node] > 0 &&
         !model->pinned[node] && !sl_view_covers(view, node);
}

// Blocks that no spring holds, and that collide, are drawn on wheels.
static inline bool sl_has_carts(const sl_view *view, const sl_model *model) {
  return model->dimensions == 1 && model->collisions.enabled && model->spring_count == 0 &&
         view->drawing.layout == SL_LAYOUT_TRACK;
}

// The radius of a node of typical mass at the camera's target. In 1D it is half its block's size
// across the axis.
float sl_typical_radius(const sl_view *view, const sl_lab *lab);

// Half the width of a coil or a dashpot. Those that lie side by side are SL_STRAND_PITCH times this
// apart.
float sl_coil_radius(const sl_view *view, const sl_lab *lab);
#define SL_STRAND_PITCH 3.0F

// In pixels, or zero if no spring is solid.
float sl_solid_half_width(const sl_view *view, const sl_model *model);

// Halfway, by ratio, between the lightest and heaviest beads, if there are too many for each to
// have a colour and they differ enough to matter. Otherwise zero.
double sl_heavy_mass(const sl_view *view, const sl_model *model);

// Which node colour it has. Only in a small scene does each free node have its own. Otherwise it is
// the first, or the second for a bead that has more than `heavy_mass`.
int sl_node_colour(const sl_model *model, int node, double heavy_mass);

// The same as a colour, in the current frame.
sl_colour sl_node_ink(const sl_view *view, const sl_lab *lab, int node);
