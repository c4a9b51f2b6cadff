// A solve stops a node at a surface. This gives it the speed with which it leaves.
#pragma once

#include "core/solve/implicit/minimiser.h"

// For each node that the solve left pressed on a surface. Books the losses, and the presses' work.
void sl_rebound(const sl_model *model, sl_state *state, const sl_state *before,
                const sl_minimiser *minimiser, double h);
