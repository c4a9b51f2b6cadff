// The inside of each membrane that has not burst, and a label for its area.
#pragma once

#include "view/figure.h"

void sl_draw_cells(const sl_view *view, const sl_lab *lab, const sl_figure *figures,
                   sl_draw_list *list);
