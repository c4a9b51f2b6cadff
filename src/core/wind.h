// The push of the air on faces.
#pragma once

#include "core/state.h"

static inline bool sl_has_air(const sl_model *model) {
  return model->dimensions == 3 && model->face_count > 0 && model->wind_drag > 0;
}

// The faces that are not torn.
typedef struct sl_sail {
  int face_count;
  int *faces;    // three nodes each
  int *faces_at; // how many of them each node is a corner of
} sl_sail;

// Makes room in a zeroed or used struct. False if there is no memory.
bool sl_sail_reserve(sl_sail *sail, const sl_model *model);
void sl_sail_destroy(sl_sail *sail);
void sl_sail_hoist(sl_sail *sail, const sl_model *model);

// Adds drag × area × |u·n|(u·n)n to each face, a third to each corner, where u is the air's
// velocity past it. No push is so hard that it reverses u·n within h seconds. Returns the watts
// given.
double sl_add_wind(const sl_model *model, const sl_sail *sail, const sl_state *state, double h,
                   sl_vectors *force);
