// The shape that stands for a node on screen: a block on a floor in 1D, otherwise a disc.
#pragma once

#include "view/view.h"

typedef struct sl_figure {
  sl_pixel centre, half_size;
  float depth; // metres towards the eye
} sl_figure;

sl_figure sl_node_figure(const sl_view *view, const sl_lab *lab, int node);

// The radius of a node of typical mass at the camera's target, or half the height of its block.
float sl_typical_radius(const sl_view *view, const sl_lab *lab);

// The height on screen of the floor that 1D blocks slide on.
float sl_floor_level(const sl_view *view, const sl_lab *lab);

// Which node colour it has. Only in a small scene does each free node have its own.
int sl_node_colour(const sl_model *model, int node);
