// Which parts take part in collisions, and which pairs of them may meet.
#pragma once

#include "core/collisions/paths.h"

// Once a step: finds the members, their mobilities and their joints.
void sl_pairs_prepare(sl_impacts *impacts);

// Puts a box around each member's path from `time` on, and lists the pairs whose boxes overlap.
// Sets impacts->crowded if they do not fit.
void sl_pairs_list(sl_impacts *impacts, double time);
