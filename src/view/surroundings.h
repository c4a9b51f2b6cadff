// What stands still in a scene: the floor, the walls and the axes.
#pragma once

#include "view/view.h"

void sl_draw_surroundings(const sl_view *view, const sl_lab *lab, sl_draw_list *list);

// A 1D wall whose face is at `x` on screen. It is solid towards `side`, which is −1 or 1.
void sl_draw_upright(const sl_view *view, const sl_lab *lab, sl_draw_list *list, float x,
                     float side);
