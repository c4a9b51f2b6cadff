// The picture of a lab.
#pragma once

#include "view/view.h"

// Call sl_view_frame first.
void sl_draw_scene(sl_view *view, const sl_lab *lab, sl_draw_list *list);

// Adds the outline of a copy of the lab.
void sl_draw_ghost(const sl_view *view, const sl_lab *ghost, sl_colour colour, sl_draw_list *list);
