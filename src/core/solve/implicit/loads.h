// What parts that rest on each other add to a solve. Each node bears a steady load, which is chosen
// so that the solve ends with no gap closed further. The collisions after it then only correct.
#pragma once

#include "core/solve/workspace.h"

// As a substep begins, from work->before.
void sl_loads_begin(const sl_model *model, const sl_state *state, sl_workspace *work, double h);

// Once a solve has been posed and started: the loads that free masses would need. At rest they are
// exact.
void sl_loads_guess(sl_workspace *work);

// Before each iteration, with the matrix factored: corrects them for the springs, which would make
// the guess unstable.
void sl_loads_correct(sl_workspace *work);

// Adds up their work, once a solve of this many times the objective's h is over.
void sl_loads_tally(sl_workspace *work, double length);
