// Follows the paths through the substep, and gives each pair that meets its impulse at that moment.
// Pairs meet two at a time, so a blow runs through Newton's cradle. One that meets too slowly to
// hop for a substep, or too often, is left to collisions/resting.h, which ends an inelastic
// collapse.
#pragma once

#include "core/collisions/paths.h"

// Gives a path to each node that is in a pair, and lists the pairs again if a node leaves its box.
// False if they do not fit.
bool sl_begin_paths(sl_impacts *impacts);

// Leaves each path's `end`, `kick` and `shift`.
void sl_follow_bounces(sl_impacts *impacts);

// Whether the pair may still bounce in this substep.
bool sl_can_bounce(const sl_pair *pair);
