// Arrows on the nodes: forces and velocities where the view asks for them, and drivers always.
#pragma once

#include "view/view.h"

void sl_draw_arrows(const sl_view *view, const sl_lab *lab, sl_draw_list *list);
