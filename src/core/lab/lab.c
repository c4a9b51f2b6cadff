#include "core/lab/lab.h"

#include "core/collisions/faces/faces.h"
#include "core/collisions/impacts.h"
#include "core/constraints/surfaces.h"
#include "core/drive/driver_list.h"
#include "core/drive/drives.h"
#include "core/lab/mechanics.h"
#include "core/lab/recording.h"
#include "core/solve/settle.h"

#include "core/lab/step.h"

#include <string.h>

const sl_substep_range *sl_lab_substep_range(sl_lab *lab) {
  sl_workspace_refresh(&lab->model, &lab->state, &lab->work, SL_CACHE_SUBSTEP_RANGE);
  return &lab->work.substep_range;
}

sl_status sl_lab_check_substeps(sl_lab *lab) {
  if (lab->begun && sl_substeps_surely_fit(&lab->model, &lab->work.substep_range.extremes)) {
    return SL_OK;
  }
  double substeps = sl_lab_substep_range(lab)->substeps;
  // A reset mends, so what is broken now must fit too.
  if (lab->model.damage.count > 0) {
    sl_model mended = lab->model;
    mended.damage.count = 0;
    substeps = sl_find_substep_range(&mended, lab->work.scratch[0].axis[0]).substeps;
  }
  return substeps <= SL_MAX_SUBSTEPS ? SL_OK : SL_TOO_MANY_SUBSTEPS;
}

void sl_lab_follow(sl_lab *lab, const sl_state *state) {
  sl_model *model = &lab->model;
  model->damage.count = state->broken;
  sl_drives_follow(model, state);
}

void sl_lab_constrain(sl_lab *lab) {
  sl_state *state = &lab->state;
  sl_lab_follow(lab, state);
  if (state->held != SL_NO_NODE && lab->model.pinned[state->held] && !lab->holds_pin) {
    state->held = SL_NO_NODE;
    sl_workspace_note(&lab->work, SL_CHANGED_HAND);
  }
  for (int node = 0; node < lab->model.node_count; node++) {
    sl_state_constrain(&lab->model, state, node);
  }
  sl_drives_place(sl_acting(sl_drives, &lab->model, SL_NO_SHORTCUT), &lab->model, state);
  sl_lab_obey_joints(lab);
  sl_state_copy(&lab->previous, state);
  sl_workspace_note(&lab->work, SL_CHANGED_POSITIONS);
}

static void jump_to(sl_lab *lab, const sl_state *state) {
  sl_lab_abandon_step(lab);
  if (state->broken != lab->state.broken) {
    sl_workspace_note(&lab->work, SL_CHANGED_DAMAGE);
  }
  sl_workspace_note(&lab->work, SL_CHANGED_HAND);
  sl_state_copy(&lab->state, state);
  sl_lab_follow(lab, state);
}

sl_status sl_lab_reset(sl_lab *lab) {
  if (!lab->begun) {
    return SL_WRONG_PHASE;
  }
  jump_to(lab, &lab->start);
  sl_drivers_reset_phases(&lab->model.drivers);
  lab->equilibrium.known = false;
  sl_obstacles *obstacles = &lab->model.obstacles;
  memcpy(obstacles->phase, obstacles->own_phase, sizeof obstacles->phase);
  sl_lab_constrain(lab);
  lab->checkpoint.kept = false;
  sl_account_open(&lab->account, &lab->model, &lab->state);
  sl_trace_clear(&lab->trace);
  sl_recording_forget(lab);
  return SL_OK;
}

sl_status sl_lab_keep_as_start(sl_lab *lab) {
  if (!lab->begun || lab->state.broken > 0) {
    return SL_WRONG_PHASE;
  }
  sl_state_copy_motion(&lab->start, &lab->state);
  memcpy(lab->start.travel, lab->state.travel, sizeof lab->start.travel);

  return SL_OK;
}

void sl_lab_restore(sl_lab *lab, const sl_state *state, const sl_account *account) {
  jump_to(lab, state);
  lab->state.held = SL_NO_NODE;
  sl_state_copy(&lab->previous, &lab->state);
  lab->account = *account;
  lab->checkpoint.kept &= lab->checkpoint.state.epoch < sl_state_time(&lab->model, state);
  sl_workspace_note(&lab->work, SL_CHANGED_POSITIONS | SL_CHANGED_HAND);
  sl_trace_clear(&lab->trace);
}

sl_status sl_lab_settle(sl_lab *lab) {
  sl_status status = lab->begun ? sl_check_settling(&lab->model, &lab->state) : SL_WRONG_PHASE;
  if (status != SL_OK || lab->model.node_count == 0) {
    return status;
  }
  sl_lab_abandon_step(lab);
  sl_state *settled = &lab->work.before;
  sl_state_copy(settled, &lab->state);
  status = sl_find_equilibrium(&lab->model, settled, lab->work.scratch[0].axis[0]);
  if (status != SL_OK) {
    return status;
  }
  sl_workspace_refresh(&lab->model, &lab->state, &lab->work, SL_CACHE_ACTING);
  if (sl_impacts_forbid(lab->work.impacts, &lab->model, &lab->state, settled) ||
      (sl_faces_collide(&lab->model) &&
       !sl_faces_way_is_clear(lab->work.faces, &lab->model, &lab->state.position,
                              &settled->position))) {
    return SL_PARTS_REST_ON_PARTS;
  }
  sl_account_set_agent(&lab->account, &lab->model, &lab->state, SL_BY_EDIT);
  sl_state_copy_motion(&lab->state, settled);
  lab->state.chosen_substeps = 0;
  sl_state_copy(&lab->previous, &lab->state);
  sl_workspace_note(&lab->work, SL_CHANGED_POSITIONS);
  lab->trace.head.interrupted = true;
  return SL_OK;
}

sl_energy sl_lab_energy(sl_lab *lab) {
  sl_account_set_agent(&lab->account, &lab->model, &lab->state, SL_NOBODY);
  return sl_account_report(&lab->account, &lab->model, &lab->state);
}
