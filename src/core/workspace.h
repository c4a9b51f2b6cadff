// Caches and scratch space. All of it can be rebuilt from the model and the state.
#pragma once

#include "core/contact.h"
#include "core/pace.h"
#include "core/state.h"

// What an edit can put out of date.
typedef enum sl_stale {
  SL_STALE_FORCE = 1 << 0,
  SL_STALE_MOBILITY = 1 << 1,
  SL_STALE_PACE = 1 << 2,
  SL_STALE_DAMPED = 1 << 3,
  SL_STALE_ALL = 0xffff,
} sl_stale;

typedef struct sl_workspace {
  unsigned stale;       // sl_stale bits
  sl_vectors force;     // minus the gradient at the current positions; never depends on velocity
  double *inverse_mass; // zero for a node that is pinned or held
  sl_pace pace;
  bool damped; // some force depends on velocity

  sl_state before; // the start of the substep in progress
  sl_contacts contacts;
  sl_vectors scratch[3];
  struct sl_minimiser *minimiser; // NULL until an implicit method is chosen
} sl_workspace;

sl_workspace sl_workspace_create(const sl_model *model, bool *ok);
void sl_workspace_destroy(sl_workspace *work);

// Rebuilds those of the `wanted` caches that are stale.
void sl_workspace_refresh(const sl_model *model, const sl_state *state, sl_workspace *work,
                          unsigned wanted);
