#include "core/workspace.h"

#include "core/damping.h"
#include "core/implicit/minimiser.h"
#include "core/potential.h"
#include "core/wind.h"

#include <stdlib.h>

sl_workspace sl_workspace_create(const sl_model *model, bool *ok) {
  sl_workspace work = {.stale = SL_STALE_ALL};
  work.force = sl_vectors_create(model->node_count, model->dimensions, ok);
  work.inverse_mass = sl_allocate((size_t)model->node_count, sizeof(double), ok);
  work.before = sl_state_create(model, ok);
  work.contacts.items = sl_allocate(work.force.length, sizeof(sl_contact), ok);
  for (size_t i = 0; i < sizeof work.scratch / sizeof *work.scratch; i++) {
    work.scratch[i] = sl_vectors_create(model->node_count, model->dimensions, ok);
  }
  return work;
}

void sl_workspace_destroy(sl_workspace *work) {
  sl_vectors_destroy(&work->force);
  free(work->inverse_mass);
  sl_minimiser_destroy(work->minimiser);
  sl_state_destroy(&work->before);
  free(work->contacts.items);
  for (size_t i = 0; i < sizeof work->scratch / sizeof *work->scratch; i++) {
    sl_vectors_destroy(&work->scratch[i]);
  }
}

void sl_workspace_refresh(const sl_model *model, const sl_state *state, sl_workspace *work,
                          unsigned wanted) {
  unsigned due = work->stale & wanted;
  if (due & SL_STALE_FORCE) {
    sl_potential_force(model, &state->position, &work->force);
  }
  if (due & SL_STALE_MOBILITY) {
    for (int node = 0; node < model->node_count; node++) {
      bool moved_by_forces = !model->pinned[node] && node != state->held;
      work->inverse_mass[node] = moved_by_forces ? 1 / model->mass[node] : 0;
    }
  }
  if (due & SL_STALE_PACE) {
    work->pace = sl_pace_plan(model, work->scratch[0].axis[0]);
  }
  if (due & SL_STALE_DAMPED) {
    work->damped = sl_has_damping(model) || sl_has_air(model);
  }
  work->stale &= ~due;
}
