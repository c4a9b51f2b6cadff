#include "core/measure/recording.h"

#include "core/membrane.h"
#include "core/spring.h"

#include <stdlib.h>

static const double sound_error = 0.05; // of the energy in play

static sl_frame *frame_at(const sl_recording *recording, int frame) {
  int slot = recording->first + frame;
  return &recording->frames[slot < recording->capacity ? slot : slot - recording->capacity];
}

void sl_recording_destroy(sl_recording *recording) {
  if (!recording) {
    return;
  }
  free(recording->frames);
  free(recording->block);
  free(recording);
}

static sl_vectors slice(double *block, const sl_model *model) {
  sl_vectors vectors = {.length = (size_t)model->node_count * (size_t)model->dimensions};
  for (int axis = 0; axis < model->dimensions; axis++) {
    vectors.axis[axis] = block + axis * model->node_count;
  }
  return vectors;
}

static sl_status allocate(sl_lab *lab) {
  size_t length = lab->state.position.length;
  size_t fitting = SL_RECORDING_BYTES / (sizeof(sl_frame) + 2 * length * sizeof(double));
  if (fitting < 2) {
    return SL_TOO_LARGE;
  }
  sl_recording *recording = calloc(1, sizeof *recording);
  if (!recording) {
    return SL_OUT_OF_MEMORY;
  }
  recording->capacity = fitting < SL_RECORDING_FRAMES ? (int)fitting : SL_RECORDING_FRAMES;
  // Not zeroed, so that memory is touched only as it is used.
  recording->frames = malloc((size_t)recording->capacity * sizeof(sl_frame));
  recording->block = malloc(((size_t)recording->capacity * 2 * length + 1) * sizeof(double));
  if (!recording->frames || !recording->block) {
    sl_recording_destroy(recording);
    return SL_OUT_OF_MEMORY;
  }
  lab->recording = recording;
  return SL_OK;
}

sl_status sl_recording_start(sl_lab *lab) {
  sl_status status = !lab->begun ? SL_WRONG_PHASE : lab->recording ? SL_OK : allocate(lab);
  if (status != SL_OK) {
    return status;
  }
  sl_recording *recording = lab->recording;
  recording->first = recording->count = recording->calm = 0;
  recording->current = -1;
  sl_account_hand_over(&lab->account, &lab->model, &lab->state, SL_NOBODY);
  sl_recording_add(lab);
  return SL_OK;
}

void sl_recording_forget(sl_lab *lab) {
  if (lab->recording) {
    lab->recording->count = 0;
  }
}

void sl_recording_drop_later(sl_lab *lab) {
  if (lab->recording && lab->recording->count > 0) {
    lab->recording->count = lab->recording->current + 1;
  }
}

void sl_recording_catch_up(sl_lab *lab) {
  if (lab->recording && lab->recording->count == 0) {
    sl_recording_start(lab);
  }
}

void sl_recording_add(sl_lab *lab) {
  sl_recording *recording = lab->recording;
  if (!recording) {
    return;
  }
  bool touched = recording->current >= 0 &&
                 (lab->state.held != SL_NO_NODE ||
                  frame_at(recording, recording->current)->state.hand_work != lab->state.hand_work);
  if (++recording->current == recording->capacity) {
    recording->first = recording->first + 1 < recording->capacity ? recording->first + 1 : 0;
    recording->current--;
    recording->calm -= recording->calm > 0;
  }
  recording->count = recording->current + 1;
  if (touched || recording->calm > recording->current) {
    recording->calm = recording->current;
  }

  sl_frame *frame = frame_at(recording, recording->current);
  double *block =
      recording->block + (size_t)(frame - recording->frames) * 2 * lab->state.position.length;
  *frame = (sl_frame){.account = lab->account};
  frame->state.position = slice(block, &lab->model);
  frame->state.velocity = slice(block + lab->state.position.length, &lab->model);
  sl_state_copy(&frame->state, &lab->state);
}

sl_status sl_recording_seek(sl_lab *lab, int frame) {
  sl_recording *recording = lab->recording;
  if (!recording || frame < 0 || frame >= recording->count) {
    return SL_OUT_OF_RANGE;
  }
  recording->current = frame;
  sl_lab_restore(lab, &frame_at(recording, frame)->state, &frame_at(recording, frame)->account);
  return SL_OK;
}

// Here and below, `model` is a copy whose damage follows the frame.
static const sl_energy *energy_of(sl_model *model, sl_frame *frame) {
  if (!frame->has_energy) {
    model->damage.count = frame->state.broken;
    frame->energy = sl_account_report(&frame->account, model, &frame->state);
  }
  frame->has_energy = true;
  return &frame->energy;
}

int sl_recording_last_sound(sl_lab *lab) {
  const sl_recording *recording = lab->recording;
  if (!recording || recording->count == 0) {
    return 0;
  }
  sl_model model = lab->model;
  const sl_energy *start = energy_of(&model, frame_at(recording, 0));
  double allowed = sound_error * (start->kinetic + start->elastic + fabs(start->gravitational));
  int frame = recording->count - 1;
  while (frame > 0 &&
         !(fabs(energy_of(&model, frame_at(recording, frame))->error - start->error) <= allowed)) {
    frame--;
  }
  return frame;
}

static double read_spring(sl_model *model, const sl_state *state, sl_quantity quantity,
                          int spring) {
  model->damage.count = state->broken;
  double stretch = sl_spring_span(model, &state->position, spring, model->dimensions).length -
                   model->rest_length[spring];
  return quantity == SL_STRETCH
             ? stretch
             : sl_spring_acts(model, spring) * model->stiffness[spring] * stretch;
}

static double read_frame(sl_model *model, sl_frame *frame, sl_quantity quantity, int index,
                         int axis) {
  switch (quantity) {
  case SL_TIME:
    return sl_state_time(model, &frame->state);
  case SL_POSITION:
    return frame->state.position.axis[axis][index];
  case SL_VELOCITY:
    return frame->state.velocity.axis[axis][index];
  case SL_STRETCH:
  case SL_TENSION:
    return read_spring(model, &frame->state, quantity, index);
  case SL_KINETIC_ENERGY:
    return energy_of(model, frame)->kinetic;
  case SL_ELASTIC_ENERGY:
    return energy_of(model, frame)->elastic;
  case SL_GRAVITATIONAL_ENERGY:
    return energy_of(model, frame)->gravitational;
  case SL_TOTAL_ENERGY:
    return energy_of(model, frame)->total;
  case SL_LOST_ENERGY:
    return frame->state.dissipated;
  case SL_FRACTURE_ENERGY:
    return frame->state.fracture;
  case SL_BROKEN_SPRINGS:
    return frame->state.broken;
  case SL_GRIP_TRAVEL:
    return frame->state.travel[index];
  case SL_GRIP_PULL:
    return frame->state.pull[index];
  case SL_AREA:
    return fabs(sl_signed_area(model, &frame->state.position, index));
  default:
    return energy_of(model, frame)->error;
  }
}

sl_status sl_recording_read(sl_lab *lab, int quantity, int index, int axis, int first, int count,
                            double *values) {
  const sl_model *model = &lab->model;
  int targets = quantity == SL_POSITION || quantity == SL_VELOCITY       ? model->node_count
                : quantity == SL_STRETCH || quantity == SL_TENSION       ? model->spring_count
                : quantity == SL_GRIP_TRAVEL || quantity == SL_GRIP_PULL ? model->grips.count
                : quantity == SL_AREA                                    ? model->membranes.count
                                                                         : 1;
  if (quantity < 0 || quantity >= SL_QUANTITY_COUNT || index < 0 || index >= targets || axis < 0 ||
      axis >= model->dimensions) {
    return SL_NO_SUCH_TARGET;
  }
  if (!lab->recording || first < 0 || count < 0 || count > lab->recording->count - first) {
    return SL_OUT_OF_RANGE;
  }
  sl_model copy = *model;
  for (int i = 0; i < count; i++) {
    values[i] =
        read_frame(&copy, frame_at(lab->recording, first + i), (sl_quantity)quantity, index, axis);
  }
  return SL_OK;
}
