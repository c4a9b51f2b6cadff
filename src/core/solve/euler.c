#include "core/drive/drivers.h"
#include "core/solve/integrators.h"
#include "core/solve/moves.h"

// Moves with the old velocity. An undamped oscillator gains a factor 1 + ω²h² of energy each step.
void sl_euler_substep(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  sl_state_copy_motion(&work->before, state);
  sl_total_force(model, state, work, h);
  sl_drivers_add_within(model, state, 0.5, &work->force);
  sl_drift(state, h);
  sl_kick(model, work, &state->velocity, &work->force, h);
}

// Moves with the new velocity. Still first order, but the energy error stays bounded.
void sl_symplectic_euler_substep(const sl_model *model, sl_state *state, sl_workspace *work,
                                 double h) {
  sl_state_copy_motion(&work->before, state);
  sl_total_force(model, state, work, h);
  sl_drivers_add_within(model, state, 0.5, &work->force);
  sl_kick(model, work, &state->velocity, &work->force, h);
  sl_drift(state, h);
}
