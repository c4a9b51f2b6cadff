// In 1D, a block that is pushed gathers those ahead of it into a train, which stops at a wall.
#pragma once

#include "core/model/state.h"

// The nearest place to `target` that the held node can push its way to from `start`.
double sl_train_reach(const sl_model *model, const sl_state *state, double start, double target);
