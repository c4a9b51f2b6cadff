#include "core/integrators/integrators.h"
#include "core/integrators/moves.h"
#include "core/potential.h"

static void measure_damping(const sl_model *model, sl_state *state, const sl_workspace *work,
                            sl_vectors *damping, double weight) {
  sl_vectors_zero(damping);
  sl_add_velocity_forces(model, state, work, damping, weight);
  sl_book_hand(model, state, damping, weight);
}

static void half_kick(const sl_model *model, sl_state *state, sl_workspace *work,
                      const sl_vectors *damping, double h) {
  sl_book_hand(model, state, &work->force, h / 2);
  sl_kick(model, work, &state->velocity, &work->force, h / 2);
  if (work->damped) {
    sl_kick(model, work, &state->velocity, damping, h / 2);
  }
}

// Kick-drift-kick. Symplectic without damping, so the energy error stays bounded.
// The closing kick needs the damping at the velocity that it is about to give. It first predicts
// that velocity with the old damping, then swaps in the new, which keeps it second order.
void sl_leapfrog_substep(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  sl_vectors *old_damping = &work->scratch[0];
  sl_vectors *new_damping = &work->scratch[1];
  sl_workspace_refresh(model, state, work, SL_STALE_FORCE);
  if (work->damped) {
    measure_damping(model, state, work, old_damping, h / 2);
  }

  half_kick(model, state, work, old_damping, h);
  sl_drift(state, h);
  sl_walls_after_drift(model, state, work, h);
  sl_potential_force(model, &state->position, &work->force);
  half_kick(model, state, work, old_damping, h);
  sl_walls_after_kick(state, work, h);

  if (work->damped) {
    measure_damping(model, state, work, new_damping, h / 2);
    sl_vectors_advance(new_damping, new_damping, -1, old_damping);
    sl_kick(model, work, &state->velocity, new_damping, h / 2);
  }
}
