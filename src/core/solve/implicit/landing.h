// Contact under the schemes of second order. A solve stops a node at a surface, and the scheme then
// throws it back, whatever the restitution. These give it the velocity that contact really leaves.
#pragma once

#include "core/solve/implicit/minimiser.h"

// Corrects the velocities from which TR-BDF2's second solve starts.
void sl_land_midway(sl_minimiser *minimiser);

// Corrects those at the end of the substep, and books the losses and the presses' work.
void sl_land(sl_minimiser *minimiser, sl_state *state, const sl_state *before);
