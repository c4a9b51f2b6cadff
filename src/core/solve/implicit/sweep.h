// A solve knows only where a node ends, so a fast one could pass a sphere or go round it. Such a
// node is flown in a straight line instead, which meets the sphere at the right place.
#pragma once

#include "core/solve/workspace.h"

// Before anything else of a substep: aims each such node at where its flight ends.
void sl_sweep_begin(const sl_model *model, sl_state *state, sl_workspace *work, double h);

// After everything else: gives it the flight's last velocity, and books the loss. It also stops
// the nodes that their forces took through a sphere.
void sl_sweep_finish(const sl_model *model, sl_state *state, sl_workspace *work, double h);
