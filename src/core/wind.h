// The push of the air on faces.
#pragma once

#include "core/state.h"

static inline bool sl_has_air(const sl_model *model) {
  return model->dimensions == 3 && model->face_count > 0 && model->wind_drag > 0;
}

// Adds drag × area × |u·n|(u·n)n to each face, a third to each corner, where u is the air's
// velocity past it. No push is so hard that it reverses u·n within h seconds. Returns the watts
// given.
double sl_add_wind(const sl_model *model, const sl_state *state, double h, sl_vectors *force);
