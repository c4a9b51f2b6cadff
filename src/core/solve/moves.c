#include "core/solve/moves.h"

#include "core/constraints/contact.h"

void sl_drift(sl_state *state, double h) {
  sl_vectors_advance(&state->position, &state->position, h, &state->velocity);
}

void sl_add_velocity_forces(const sl_model *model, sl_state *state, const sl_workspace *work,
                            sl_vectors *force, double weight) {
  double h = model->solver.time_step / work->plan.substeps;
  sl_power power =
      sl_workspace_add_velocity_forces(model, state, work, work->acting.velocity_forces, h, force);
  state->dissipated += weight * power.dissipated;
  state->wind_work += weight * power.wind;
}

void sl_total_force(const sl_model *model, sl_state *state, sl_workspace *work, double weight) {
  sl_workspace_find_force(model, state, work);
  sl_workspace_note(work, SL_CHANGED_POSITIONS);
  if (work->acting.velocity_forces) {
    sl_add_velocity_forces(model, state, work, &work->force, weight);
  }
  sl_book_reactions(model, state, &work->force, weight);
}

void sl_hold_stage(const sl_model *model, sl_state *state, sl_workspace *work, double h,
                   double elapsed) {
  if (work->acting.after_substep && elapsed > 0) {
    sl_correction step = sl_correction_of(model, state, work, h, true);
    sl_contact_hold_stage(&step, elapsed);
  }
}

void sl_correct_finished(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  sl_correction step = sl_correction_of(model, state, work, h, true);
  for (sl_rows left = work->acting.after_substep; left; left = sl_other_rows(left)) {
    const sl_constraint *constraint = sl_first_constraint(left);
    bool reads_force = constraint->reads_force && constraint->reads_force(&step);
    step.force = reads_force ? &work->force : NULL;
    if (reads_force) {
      sl_workspace_find_force(model, state, work);
    }
    if (constraint->correct_positions(&step)) {
      sl_workspace_note(work, SL_CHANGED_POSITIONS);
    }
    if (reads_force) {
      sl_workspace_find_force(model, state, work);
    }
    if (constraint->correct_velocities) {
      constraint->correct_velocities(&step);
    }
  }
}
