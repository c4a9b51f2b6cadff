// A jaw behind each grip's nodes, and an arrow while it moves.
#pragma once

#include "view/figure.h"

void sl_draw_grips(const sl_view *view, const sl_lab *lab, const sl_figure *figures,
                   sl_draw_list *list);
