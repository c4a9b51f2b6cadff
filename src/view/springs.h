// Springs, coloured by strain: coils in a small scene and lines in a large one.
#pragma once

#include "view/figure.h"

bool sl_springs_are_coils(const sl_view *view, const sl_lab *lab);

// Also widens the view's strain range, if the springs have outgrown it.
void sl_draw_springs(sl_view *view, const sl_lab *lab, const sl_figure *figures,
                     sl_draw_list *list);
