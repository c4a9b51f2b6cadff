// An arrow on each node for minus the gradient of the potential energy.
#pragma once

#include "view/view.h"

void sl_draw_forces(const sl_view *view, const sl_lab *lab, sl_draw_list *list);
