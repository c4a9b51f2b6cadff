// The trace: one recorded quantity against another, fading with age, on axes that fit it.
#pragma once

#include "view/view.h"

// `x` and `y` are indices of the lab's probes.
void sl_draw_plot(const sl_view *view, const sl_lab *lab, sl_pixel size, int x, int y,
                  sl_draw_list *list);
