// The forces that depend on velocity.
#pragma once

#include "core/state.h"

bool sl_has_damping(const sl_model *model);

// Adds air drag, −b·v, and each spring's damper, −c(n·Δv)n. Returns the watts that they take.
double sl_add_damping(const sl_model *model, const sl_state *state, sl_vectors *force);
