#include "core/lab/step.h"

#include "core/collisions/impacts.h"
#include "core/drive/drivers.h"
#include "core/lab/damage.h"
#include "core/lab/hand.h"
#include "core/lab/mechanics.h"
#include "core/lab/recording.h"
#include "core/solve/adaptive.h"
#include "core/solve/implicit.h"
#include "core/solve/integrators.h"
#include "core/solve/jointed.h"
#include "core/solve/moves.h"

#include <math.h>

// Once so many steps' worth has been abandoned, the next is taken whole. Otherwise an edit on
// every frame would stop time for good.
static const double most_abandoned = 4;

static void plan_step(sl_lab *lab) {
  sl_workspace *work = &lab->work;
  bool avoided_floats = work->plan.avoids_floats;
  work->plan = sl_plan_step(&work->substep_range, &lab->model, &lab->state);
  if (work->plan.avoids_floats != avoided_floats) {
    sl_workspace_note(work, SL_CHANGED_SOLVER);
    sl_workspace_refresh(&lab->model, &lab->state, work, SL_ALL_CACHES_BUT_FORCE);
  }
}

static void begin_step(sl_lab *lab) {
  sl_pending_step *pending = &lab->pending;
  sl_state_copy(&pending->state, &lab->state);
  pending->under_way = true;
  pending->solving = false;
  pending->substeps = 0;
  lab->work.crowded = false;
  pending->trace_head = lab->trace.head;
  sl_impacts_begin_step(lab->work.impacts);
  plan_step(lab);
  lab->work.carried.valid = false;
  sl_hand_begin_step(lab);
  if (lab->work.acting.adaptive) {
    int chosen = sl_choose_substeps(&lab->model, &pending->state, &lab->work);
    pending->state.chosen_substeps = chosen;
    lab->work.plan.substeps = (int)sl_max(lab->work.plan.substeps, chosen);
  }
  if (lab->work.breakable) {
    sl_break_overstrained(lab);
  }
}

// Of h seconds from `time`, which only drives read. Returns whether it is complete.
static bool continue_piece(sl_lab *lab, double time, double h, double *effort) {
  const sl_model *model = &lab->model;
  sl_pending_step *pending = &lab->pending;
  sl_workspace *work = &lab->work;
  const sl_integrator *method = &sl_integrators[model->solver.method];
  sl_rows drives = work->acting.drives;
  sl_driven_substep driven;
  if (drives) {
    driven = (sl_driven_substep){model,
                                 &pending->state,
                                 time,
                                 h,
                                 &method->split,
                                 work->acting.extra_terms,
                                 &work->scratch[0],
                                 &work->before.position};
    sl_drives_move(drives, &lab->model, time, h);
    if (!pending->solving) {
      sl_drives_before(work->acting.around_substep, &driven);
    }
  }
  if (work->acting.jointed) {
    (model->solver.method == SL_RK4 ? sl_jointed_rk4_substep
                                    : sl_rattle_substep)(model, &pending->state, work, h);
    *effort -= work->acting.effort + 3 * work->joints.effort;
  } else if (method->substep) {
    method->substep(model, &pending->state, work, h);
    *effort -= work->acting.effort * work->plan.stages;
  } else {
    if (!pending->solving) {
      sl_implicit_begin(model, &pending->state, work, h);
      *effort -= 5 * work->acting.effort;
    }
    pending->solving = !sl_implicit_solve(model, work, effort);
    if (pending->solving) {
      return false;
    }
    sl_implicit_finish(model, &pending->state, work, h);
  }
  if (work->acting.after_substep) {
    sl_correct_finished(model, &pending->state, work, h);
  }
  if (drives) {
    sl_drives_after(work->acting.around_substep, &driven);
  }
  return true;
}

// Returns whether it is complete. Drivers may have an explicit method take it in several pieces.
static bool continue_substep(sl_lab *lab, double h, double *effort) {
  if (!lab->work.acting.drives) {
    return continue_piece(lab, 0, h, effort);
  }
  double time = sl_driver_clock(&lab->model, &lab->pending.state) + lab->pending.substeps * h;
  for (;;) {
    double piece = sl_drivers_next_piece(&lab->model, time, h);
    bool complete = continue_piece(lab, time, piece, effort);
    if (piece >= h) {
      return complete;
    }
    time += piece;
    h -= piece;
  }
}

static void break_after_substep(sl_lab *lab) {
  if (lab->work.breakable && (lab->work.overstrained || !lab->work.plan.large)) {
    sl_break_overstrained(lab);
  }
}

// Returns whether all its substeps are complete. The trace shows none of them until then.
static bool continue_step(sl_lab *lab, double *effort) {
  sl_pending_step *pending = &lab->pending;
  sl_trace *trace = &lab->trace;
  int substeps = lab->work.plan.substeps;
  double h = lab->model.solver.time_step / substeps;
  sl_trace_head shown = trace->head;
  trace->head = pending->trace_head;
  bool fuses =
      trace->probe_count == 0 && sl_can_fuse_substeps(&lab->model, &pending->state, &lab->work);
  do {
    if (fuses) {
      double cost = lab->work.acting.effort * lab->work.plan.stages;
      int count = (int)sl_clamp(ceil(*effort / cost), 1, substeps - pending->substeps);
      count = sl_fused_substeps(&lab->model, &pending->state, &lab->work, h, count);
      break_after_substep(lab);
      pending->substeps += count;
      *effort -= count * cost;
    } else if (continue_substep(lab, h, effort)) {
      break_after_substep(lab);
      sl_trace_record(trace, &pending->state, h);
      pending->substeps++;
    }
  } while (pending->substeps < substeps && *effort > 0);
  pending->trace_head = trace->head;
  trace->head = shown;
  return pending->substeps == substeps;
}

static void drop_step(sl_lab *lab) {
  lab->pending.under_way = false;
  bool broke = lab->pending.state.broken != lab->state.broken;
  sl_workspace_note(&lab->work, broke ? SL_CHANGED_PENDING_DAMAGE : SL_CHANGED_POSITIONS);
}

// The full test passes over the springs again, so a run that is plainly in bounds is spared it.
static bool diverged(const sl_lab *lab, double error_ratio) {
  const sl_state *state = &lab->pending.state;
  bool in_bounds = fabs(error_ratio) <= 1 && sl_vectors_largest(&state->position) <= SL_HUGE &&
                   sl_vectors_largest(&state->velocity) <= SL_HUGE;
  return !in_bounds && sl_account_diverged(&lab->account, &lab->model, state);
}

static sl_status end_step(sl_lab *lab) {
  sl_pending_step *pending = &lab->pending;
  sl_hand_end_step(lab);
  pending->state.steps++;
  if (sl_drives_place(lab->work.acting.drives, &lab->model, &pending->state)) {
    sl_workspace_note(&lab->work, SL_CHANGED_POSITIONS);
  }
  pending->abandoned = 0;
  double error_ratio = sl_account_error_ratio(&lab->account, &lab->model, &pending->state);
  sl_checkpoint_update(lab, error_ratio);
  bool blew_up = sl_lab_lost_rod(lab, &pending->state) || diverged(lab, error_ratio);
  if (blew_up || lab->work.crowded) {
    sl_state_copy(&lab->previous, &lab->state);
    drop_step(lab);
    return blew_up ? SL_DIVERGED : SL_TOO_MANY_CONTACTS;
  }
  pending->under_way = false;
  // Only now, since a step keeps the number of substeps that it began with.
  if (pending->state.broken != lab->state.broken) {
    sl_workspace_note(&lab->work, SL_CHANGED_DAMAGE);
    sl_workspace_refresh(&lab->model, &pending->state, &lab->work, SL_ALL_CACHES_BUT_FORCE);
  }
  sl_state_rotate(&lab->previous, &lab->state, &pending->state);
  lab->trace.head = pending->trace_head;
  sl_lab_follow(lab, &lab->state);
  sl_recording_add(lab);
  return SL_OK;
}

sl_status sl_lab_advance(sl_lab *lab, int steps, double effort) {
  if (!lab->begun) {
    return SL_WRONG_PHASE;
  }
  if (steps < 0 || !(effort > 0)) {
    return SL_OUT_OF_RANGE;
  }
  sl_account_set_agent(&lab->account, &lab->model, &lab->state, SL_NOBODY);
  sl_recording_catch_up(lab);
  sl_workspace_refresh(&lab->model, &lab->state, &lab->work, SL_ALL_CACHES_BUT_FORCE);

  if (lab->pending.abandoned >= most_abandoned && !isinf(effort)) {
    steps = steps > 0;
    effort = (double)INFINITY;
  }
  sl_status status = SL_OK;
  if (lab->pending.under_way) {
    sl_lab_follow(lab, &lab->pending.state);
  }
  while (status == SL_OK && steps > 0 && effort > 0) {
    if (!lab->pending.under_way) {
      begin_step(lab);
    }
    if (continue_step(lab, &effort)) {
      status = end_step(lab);
      steps--;
    }
  }
  sl_lab_follow(lab, &lab->state);
  if (lab->trace.oldest > lab->trace.head.written) {
    lab->trace.oldest = lab->trace.head.written;
  }
  return status;
}

sl_status sl_lab_step(sl_lab *lab, int steps) {
  return sl_lab_advance(lab, steps, (double)INFINITY);
}

sl_status sl_lab_step_exactly(sl_lab *lab, const sl_exact *exact, int steps) {
  if (!lab->begun || !sl_exact_fits(exact, &lab->model)) {
    return SL_NOT_LINEAR;
  }
  sl_workspace_note(&lab->work, SL_CHANGED_POSITIONS);
  for (int step = 0; step < steps; step++) {
    sl_status status = sl_exact_step(exact, &lab->model, &lab->state, &lab->previous);
    if (status != SL_OK) {
      return status;
    }
    sl_recording_add(lab);
  }
  return SL_OK;
}

double sl_lab_next_substeps(sl_lab *lab) {
  double count = sl_plan_step(sl_lab_substep_range(lab), &lab->model, &lab->state).substeps;
  if (!lab->begun || !sl_substeps_adapt(&lab->model)) {
    return count;
  }
  if (lab->pending.under_way) {
    return lab->work.plan.substeps;
  }
  sl_workspace_refresh(&lab->model, &lab->state, &lab->work, SL_ALL_CACHES_BUT_FORCE);
  return sl_max(count, sl_choose_substeps(&lab->model, &lab->state, &lab->work));
}

double sl_lab_progress(const sl_lab *lab) {
  const sl_pending_step *pending = &lab->pending;
  if (!pending->under_way) {
    return 0;
  }
  double solved = pending->solving ? sl_implicit_progress(&lab->model, &lab->work) : 0;
  return (pending->substeps + solved) / lab->work.plan.substeps;
}

void sl_lab_abandon_step(sl_lab *lab) {
  if (lab->pending.under_way) {
    lab->pending.abandoned += sl_lab_progress(lab);
    drop_step(lab);
  }
}
