// From a stroke on screen to the springs that it crosses.
#pragma once

#include "view/view.h"

// Lists those that act, hidden or not, and returns how many. `springs` has room for all.
int sl_find_crossed(const sl_view *view, const sl_lab *lab, sl_pixel from, sl_pixel to,
                    int *springs);
