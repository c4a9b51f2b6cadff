// The trace: one recorded quantity against another, fading with age, on axes that fit it.
#pragma once

#include "view/view.h"

// `x` and `y` are indices of the lab's probes.
void sl_draw_plot(const sl_view *view, const sl_lab *lab, sl_pixel size, int x, int y,
                  sl_draw_list *list);

// The slope of the trace since its last break, if that is a straight line, and otherwise NaN.
double sl_plot_slope(const sl_trace *trace, int x, int y);
