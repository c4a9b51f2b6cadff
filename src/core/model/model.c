#include "core/model/model.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

static void *duplicate(const void *values, int count, size_t size, bool *ok) {
  void *copy = sl_allocate((size_t)count, size, ok);
  return copy ? memcpy(copy, values, (size_t)count * size) : NULL;
}

#define ALLOCATE(field, length)                                                                    \
  model->field = sl_allocate((size_t)(length), sizeof *model->field, ok);
#define COPY(field, length) copy.field = duplicate(model->field, length, sizeof *model->field, ok);
#define FREE(field, length) free(model->field);

// Where each optional array is in a model, and where its length is.
static const struct optional {
  uint16_t array, length;
} optionals[] = {
#define PLACES(field, length) {offsetof(sl_model, field), offsetof(sl_model, length)},
    SL_OPTIONAL_ARRAYS(PLACES)};
enum { OPTIONAL_COUNT = sizeof optionals / sizeof *optionals };

static const double **optional_array(sl_model *model, int index) {
  return (const double **)((char *)model + optionals[index].array);
}

static int optional_length(const sl_model *model, int index) {
  return *(const int *)((const char *)model + optionals[index].length);
}

sl_model sl_model_create(int dimensions, int nodes, int springs, bool *ok) {
  sl_model *model = &(sl_model){
      .dimensions = dimensions,
      .node_count = nodes,
      .spring_count = springs,
      .gusts = {.period = 1},
      .walls = {.rule = SL_WALLS_NONE, .restitution = 1},
      .solver = {.method = SL_LEAPFROG,
                 .time_step = 1.0 / 60,
                 .substeps = SL_AUTO_SUBSTEPS,
                 .iterations = 10},
  };
  SL_MODEL_ARRAYS(ALLOCATE)
  for (int i = 0; i < OPTIONAL_COUNT; i++) {
    *optional_array(model, i) = model->zeros;
  }
  for (int node = 0; *ok && node < nodes; node++) {
    model->mass[node] = 1;
  }
  for (int spring = 0; *ok && spring < springs; spring++) {
    model->enabled[spring] = true;
    model->damage.spring[spring] = SL_WHOLE_SO_FAR;
  }
  return *model;
}

sl_model sl_model_clone(const sl_model *model, bool *ok) {
  sl_model copy = *model;
  SL_MODEL_ARRAYS(COPY)
  for (int i = 0; i < OPTIONAL_COUNT; i++) {
    const double **array = optional_array(&copy, i);
    *array = *array == model->zeros
                 ? copy.zeros
                 : duplicate(*array, optional_length(model, i), sizeof **array, ok);
  }
  return copy;
}

void sl_model_destroy(sl_model *model) {
  for (int i = 0; i < OPTIONAL_COUNT; i++) {
    const double *array = *optional_array(model, i);
    free(array == model->zeros ? NULL : (void *)array);
  }
  SL_MODEL_ARRAYS(FREE);
}

bool sl_model_make_writable(sl_model *model, const double **array) {
  bool ok = true;
  for (int i = 0; i < OPTIONAL_COUNT; i++) {
    if (array == optional_array(model, i) && *array == model->zeros) {
      double *own = sl_allocate((size_t)optional_length(model, i), sizeof *own, &ok);
      *array = ok ? own : *array;
    }
  }
  return ok;
}

static void allocate_faces(sl_model *model, bool *ok) {
  SL_FACE_ARRAYS(ALLOCATE);
}

static void free_faces(sl_model *model) {
  SL_FACE_ARRAYS(FREE);
}

bool sl_model_resize_faces(sl_model *model, int count) {
  bool ok = true;
  sl_model resized = *model;
  resized.face_count = count;
  allocate_faces(&resized, &ok);
  free_faces(ok ? model : &resized);
  if (ok) {
    *model = resized;
  }
  return ok;
}

bool sl_is_legal_vector(const sl_model *model, const double *vector) {
  for (int axis = 0; axis < model->dimensions; axis++) {
    if (!(fabs(vector[axis]) <= SL_HUGE)) {
      return false;
    }
  }
  return true;
}

static void erase_stamps(int *stamps, int count, int first) {
  for (int i = 0; i < count; i++) {
    stamps[i] = stamps[i] < first ? stamps[i] : SL_WHOLE_SO_FAR;
  }
}

void sl_model_erase_later_stamps(sl_model *model) {
  sl_damage *damage = &model->damage;
#define ERASE(stamps, length) erase_stamps(damage->stamps, length, damage->count);
  SL_DAMAGE_STAMPS(ERASE)
  damage->stamped = damage->count;
}
