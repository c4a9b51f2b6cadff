#include "core/drive/drivers.h"
#include "core/solve/integrators.h"
#include "core/solve/moves.h"

// The classical fourth-order Runge-Kutta method. The state itself visits each stage.
void sl_rk4_substep(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  static const double weights[] = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};
  static const double next_stage[] = {0.5, 0.5, 1};
  const sl_state *before = &work->before;
  sl_vectors *mean_velocity = &work->scratch[0];
  sl_vectors *mean_force = &work->scratch[1];
  sl_state_copy_motion(&work->before, state);
  sl_vectors_zero(mean_velocity);
  sl_vectors_zero(mean_force);

  for (int stage = 0; stage < 4; stage++) {
    double elapsed = stage == 0 ? 0 : next_stage[stage - 1] * h;
    double time = model->drivers.time + elapsed;
    bool driven = model->drivers.count > 0;
    if (driven) {
      sl_drivers_set_motion(model, state, time, &state->position, &state->velocity, NULL);
    }
    // Before it is held, as the surfaces correct the whole substep afterwards.
    sl_vectors_advance(mean_velocity, mean_velocity, weights[stage], &state->velocity);
    sl_hold_stage(model, state, work, h, elapsed);
    sl_total_force(model, state, work, weights[stage] * h);
    if (driven) {
      sl_drivers_act_at_stage(model, state, time, weights[stage] * h, &work->force);
    }
    sl_vectors_advance(mean_force, mean_force, weights[stage], &work->force);

    bool last = stage == 3;
    double reach = last ? h : next_stage[stage] * h;
    sl_vectors_advance(&state->position, &before->position, reach,
                       last ? mean_velocity : &state->velocity);
    sl_vectors_copy(&state->velocity, &before->velocity);
    sl_kick(model, work, &state->velocity, last ? mean_force : &work->force, reach);
  }
}
