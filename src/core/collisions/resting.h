// Contacts that last, solved together as RATTLE solves rods: an impulse at the start of the substep
// keeps the gaps open at its end, and one at the end stops them closing. Only their sum must push,
// so parts that are eased out of an overlap gain no speed from it.
#pragma once

#include "core/collisions/paths.h"

// Makes the rows of sl_add_loads. Returns what sl_find_rests does.
bool sl_resting_rows(sl_impacts *impacts);

// Moves each path's `end`. What that adds to its velocity is `trial` less `earlier`.
void sl_resting_positions(sl_impacts *impacts);

// The same for the state's velocities.
void sl_resting_velocities(sl_impacts *impacts);
