#include "core/drag.h"
#include "core/integrators/integrators.h"
#include "core/lab.h"
#include "core/obstacles.h"

static void take_time_step(sl_lab *lab) {
  const sl_model *model = &lab->model;
  const sl_integrator *integrator = &sl_integrators[model->solver.method];
  int substeps = (int)lab->work.pace.substeps;
  double h = model->solver.time_step / substeps;

  sl_hand_set_off(lab);
  for (int i = 0; i < substeps; i++) {
    sl_state_copy(&lab->work.before, &lab->state);
    integrator->substep(model, &lab->state, &lab->work, h);
    if (!integrator->implicit) {
      sl_obstacles_after_step(model, &lab->state, &lab->work);
    }
    sl_trace_record(&lab->trace, &lab->state, h);
  }
  sl_hand_arrive(lab);
  lab->state.steps++;
}

sl_status sl_lab_step(sl_lab *lab, int steps) {
  if (!lab->begun) {
    return SL_WRONG_PHASE;
  }
  if (steps < 0) {
    return SL_OUT_OF_RANGE;
  }
  sl_account_hand_over(&lab->account, &lab->model, &lab->state, SL_NOBODY);
  sl_workspace_refresh(&lab->model, &lab->state, &lab->work, SL_STALE_ALL & ~SL_STALE_FORCE);

  for (int step = 0; step < steps; step++) {
    sl_state_copy(&lab->previous, &lab->state);
    sl_trace_head recorded = lab->trace.head;
    take_time_step(lab);
    if (sl_account_diverged(&lab->account, &lab->model, &lab->state)) {
      sl_state_copy(&lab->state, &lab->previous);
      lab->trace.head = recorded;
      if (lab->trace.oldest > recorded.written) {
        lab->trace.oldest = recorded.written;
      }
      lab->work.stale |= SL_STALE_FORCE;
      return SL_DIVERGED;
    }
  }
  return SL_OK;
}
