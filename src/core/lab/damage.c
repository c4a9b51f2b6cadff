#include "core/lab/damage.h"

#include "core/lab/recording.h"
#include "core/lab/step.h"
#include "core/model/faces.h"
#include "core/terms/terms.h"

// After a rewind or an abandoned step, the breaks that came later are now not to be.
static void forget_later_breaks(sl_lab *lab) {
  sl_model *model = &lab->model;
  if (model->damage.stamped > model->damage.count) {
    sl_model_erase_later_stamps(model);
    sl_recording_drop_later(lab);
  }
}

// All the breaks of one moment have one stamp, and take effect together in finish_breaks.
static void break_spring(sl_lab *lab, sl_state *state, int spring) {
  sl_model *model = &lab->model;
  forget_later_breaks(lab);
  if (model->damage.spring[spring] != SL_WHOLE_SO_FAR) {
    return;
  }
  state->fracture += sl_spring_strain(model, &state->position, spring).energy;
  state->broken++;
  model->damage.spring[spring] = model->damage.count;
  if (model->face_count > 0) {
    sl_faces_tear(model, spring, model->damage.count);
  }
}

static void finish_breaks(sl_lab *lab, sl_state *state) {
  sl_model *model = &lab->model;
  if (state->broken == model->damage.count) {
    return;
  }
  // Only in 3D are faces drawn in the place of springs.
  bool covered = model->dimensions == 3 && model->face_count > 0;
  for (int spring = 0; covered && spring < model->spring_count; spring++) {
    if (model->damage.spring[spring] == SL_WHOLE_SO_FAR &&
        sl_faces_left_bare(model, spring, model->damage.count)) {
      break_spring(lab, state, spring);
    }
  }
  for (sl_rows left = sl_acting_terms(model); left; left = sl_other_rows(left)) {
    if (sl_first_term(left)->follow_breaks) {
      sl_first_term(left)->follow_breaks(model, state);
    }
  }
  model->damage.count = model->damage.stamped = state->broken;
  lab->work.carried.valid = false;
  sl_workspace_note(&lab->work, SL_CHANGED_PENDING_DAMAGE);
}

SL_KERNEL void find_overstrained(sl_lab *lab, sl_state *state, int dimensions) {
  const sl_model *model = &lab->model;
  const double *limits = lab->work.breaking_lengths;
  for (int spring = 0; spring < model->spring_count; spring++) {
    double size = 0;
    for (int axis = 0; axis < dimensions; axis++) {
      const double *position = state->position.axis[axis];
      double offset = position[model->to[spring]] - position[model->from[spring]];
      size += dimensions == 1 ? offset - model->width[model->from[spring]] : offset * offset;
    }
    // A 1D spring whose rest length is negative is stretched by growing more so.
    if ((dimensions == 1 && model->rest_length[spring] < 0 ? -size : size) > limits[spring]) {
      break_spring(lab, state, spring);
    }
  }
}

void sl_break_overstrained(sl_lab *lab) {
  sl_state *state = &lab->pending.state;
  switch (lab->model.dimensions) {
  case 1:
    find_overstrained(lab, state, 1);
    break;
  case 2:
    find_overstrained(lab, state, 2);
    break;
  default:
    find_overstrained(lab, state, 3);
  }
  finish_breaks(lab, state);
  sl_workspace_refresh(&lab->model, state, &lab->work,
                       SL_CACHE_SPRINGS | SL_CACHE_ACTING | SL_CACHE_JOINTS);
}

sl_status sl_lab_cut(sl_lab *lab, const int *springs, int count) {
  if (!lab->begun) {
    return SL_WRONG_PHASE;
  }
  for (int i = 0; i < count; i++) {
    if (springs[i] < 0 || springs[i] >= lab->model.spring_count) {
      return SL_NO_SUCH_TARGET;
    }
  }
  if (count <= 0) {
    return SL_OK;
  }
  sl_lab_abandon_step(lab);
  sl_account_set_agent(&lab->account, &lab->model, &lab->state, SL_NOBODY);
  for (int i = 0; i < count; i++) {
    break_spring(lab, &lab->state, springs[i]);
  }
  finish_breaks(lab, &lab->state);
  sl_workspace_note(&lab->work, SL_CHANGED_DAMAGE);
  return SL_OK;
}
