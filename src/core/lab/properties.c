#include "core/lab/properties.h"

#include "core/drive/driver_list.h"
#include "core/drive/presses.h"
#include "core/drive/waveforms.h"
#include "core/lab/mechanics.h"
#include "core/lab/recording.h"
#include "core/lab/step.h"
#include "core/solve/integrators.h"

#include <math.h>
#include <stdlib.h>

static const sl_property_info properties[] = {
#define CHANGES(first, second, third, ...)                                                         \
  (SL_CHANGED_##first | SL_CHANGED_##second | SL_CHANGED_##third)
#define SL_PROPERTY_ROW(id, name, owner, kind, field, unit, least, most, ...)                      \
  {name,                                                                                           \
   unit,                                                                                           \
   SL_OF_##owner,                                                                                  \
   SL_##kind,                                                                                      \
   offsetof(sl_model, field),                                                                      \
   least,                                                                                          \
   most,                                                                                           \
   CHANGES(__VA_ARGS__, NOTHING, NOTHING, NOTHING)},
    SL_PROPERTIES(SL_PROPERTY_ROW)
#undef SL_PROPERTY_ROW
};

const sl_property_info *sl_property_describe(int property) {
  return property >= 0 && property < SL_PROPERTY_COUNT ? &properties[property] : NULL;
}

const char *sl_property_choice(int property, int value) {
  static const char *const wall_rules[] = {"none", "bounce", "mirror"};
  static const char *const schemes[] = {"backward-euler", "midpoint", "tr-bdf2"};
  if (property == SL_SCHEME && value >= 0 && value <= SL_TR_BDF2) {
    return schemes[value];
  }
  if (property == SL_PRECISION && (value == SL_DOUBLE || value == SL_SINGLE)) {
    return value == SL_SINGLE ? "single" : "double";
  }
  if (property == SL_DRIVER_WAVEFORM) {
    return sl_waveform_name(value);
  }
  if (property == SL_METHOD && value >= 0 && value < SL_METHOD_COUNT) {
    return sl_integrators[value].name;
  }
  return property == SL_WALL_RULE && value >= 0 && value <= SL_WALLS_MIRROR ? wall_rules[value]
                                                                            : "";
}

double sl_property_least(int property, int dimensions) {
  // Only a 1D spring has a signed length.
  return property == SL_REST_LENGTH && dimensions > 1 ? 0 : properties[property].least;
}

static bool has_index(const sl_model *model, const sl_property_info *info, int index) {
#define SL_OWNER_COUNT(id, count) count,
  const int counts[] = {SL_OWNERS(SL_OWNER_COUNT)};
  return index >= 0 && index < counts[info->owner];
}

static void *values_of(const sl_model *model, const sl_property_info *info) {
  void *field = (char *)model + info->offset;
  if (info->owner != SL_OF_NODE && info->owner != SL_OF_SPRING && info->owner != SL_OF_DRIVER) {
    return field;
  }
  if (info->kind == SL_CHOICE) {
    return *(int **)field;
  }
  return info->kind == SL_SWITCH ? (void *)*(bool **)field : (void *)*(double **)field;
}

static double load(const sl_model *model, const sl_property_info *info, int index) {
  const void *values = values_of(model, info);
  if (info->kind == SL_REAL) {
    return ((const double *)values)[index];
  }
  return info->kind == SL_SWITCH ? ((const bool *)values)[index] : ((const int *)values)[index];
}

static void store(sl_lab *lab, int property, int index, double value) {
  const sl_property_info *info = &properties[property];
  void *values = values_of(&lab->model, info);
  if (info->kind == SL_REAL) {
    // A −0 would show in all the arrays that share these.
    ((double *)values)[index] = values == lab->model.zeros ? 0 : value;
  } else if (info->kind == SL_SWITCH) {
    ((bool *)values)[index] = value != 0;
  } else {
    ((int *)values)[index] = (int)value;
  }
  sl_workspace_note(&lab->work, info->changes);
  lab->model.has_special_parts |= value != 0 && (info->changes & SL_CHANGED_SPECIAL_PARTS);

  sl_extremes *extremes = &lab->work.substep_range.extremes;
  if (property == SL_MASS) {
    extremes->mass = sl_min(extremes->mass, value);
  }
  if (property == SL_STIFFNESS) {
    extremes->stiffness = sl_max(extremes->stiffness, value);
  }
  if (property == SL_DAMPING) {
    extremes->damping = sl_max(extremes->damping, value);
  }
  if (property == SL_BREAK_STRAIN) {
    extremes->break_strain = sl_max(extremes->break_strain, value);
  }
  if (property == SL_DRAG) {
    extremes->drag = sl_max(extremes->drag, value);
  }
}

// New values of one property. With a stride of zero, every index gets the first.
typedef struct edit {
  int property, count;
  const int *indices;
  const double *values;
  int stride;
} edit;

static double value_at(const edit *change, int i) {
  return change->values[i * change->stride];
}

static void store_all(sl_lab *lab, const edit *change) {
  for (int i = 0; i < change->count; i++) {
    store(lab, change->property, change->indices[i], value_at(change, i));
  }
}

static sl_status check_value(const sl_model *model, int property, double value) {
  const sl_property_info *info = &properties[property];
  bool in_range = value >= sl_property_least(property, model->dimensions) && value <= info->most;
  if (!in_range || (info->kind != SL_REAL && value != floor(value))) {
    return SL_OUT_OF_RANGE;
  }
  if (property == SL_RADIUS && value != 0 && model->dimensions == 1) {
    return SL_RADIUS_NEEDS_SPACE;
  }
  if (property == SL_SOLID && value != 0 && model->dimensions != 2) {
    return SL_SOLID_NEEDS_2D;
  }
  return property == SL_WIDTH && value != 0 && model->dimensions > 1 ? SL_WIDTH_NEEDS_1D : SL_OK;
}

static sl_status check_arguments(const sl_lab *lab, const edit *change) {
  const sl_property_info *info = sl_property_describe(change->property);
  if (!info) {
    return SL_NO_SUCH_PROPERTY;
  }
  if (change->count < 0) {
    return SL_NO_SUCH_TARGET;
  }
  for (int i = 0; i < change->count; i++) {
    if (!has_index(&lab->model, info, change->indices[i])) {
      return SL_NO_SUCH_TARGET;
    }
  }
  sl_status status = SL_OK;
  for (int i = 0; status == SL_OK && i < (change->stride ? change->count : 1); i++) {
    status = check_value(&lab->model, change->property, value_at(change, i));
  }
  for (int i = 0; status == SL_OK && change->property == SL_DRIVER_WAVEFORM && i < change->count;
       i++) {
    status =
        sl_driver_check_waveform(&lab->model.drivers, change->indices[i], (int)value_at(change, i));
  }
  return status;
}

// Stores the value, and puts the old ones back if the model as a whole is then illegal.
static sl_status edit_running_lab(sl_lab *lab, const edit *change, double *old) {
  int property = change->property;
  bool constrains = properties[property].changes & SL_CHANGED_CONSTRAINTS;
  double time = sl_state_time(&lab->model, &lab->state);
  sl_account_set_agent(&lab->account, &lab->model, &lab->state, SL_BY_EDIT);
  bool changed = false;
  for (int i = 0; i < change->count; i++) {
    old[i] = load(&lab->model, &properties[property], change->indices[i]);
    changed |= old[i] != value_at(change, i);
  }
  if (!changed) {
    return SL_OK;
  }
  sl_lab_abandon_step(lab);
  bool of_driver = properties[property].owner == SL_OF_DRIVER;
  if (of_driver) {
    sl_drivers_begin_edit(&lab->model.drivers);
  }
  sl_obstacles obstacles_before = lab->model.obstacles;
  store_all(lab, change);

  sl_status status = constrains ? sl_lab_check_walls(lab) : SL_OK;
  if (status == SL_OK) {
    status = sl_lab_check_substeps(lab);
  }
  // These two are set one part at a time, so they must not cost a pass over the joints.
  bool moves_joints = property != SL_MASS && property != SL_STIFFNESS;
  if (status == SL_OK && (moves_joints || sl_integrators[lab->model.solver.method].implicit)) {
    status = sl_workspace_reserve(&lab->model, &lab->work);
  }
  if (status == SL_OK && moves_joints) {
    status = sl_lab_check_mechanics(lab);
  }
  if (status != SL_OK) {
    store_all(lab, &(edit){property, change->count, change->indices, old, .stride = 1});
    return status;
  }

  double clock = sl_driver_clock(&lab->model, &lab->state);
  if (of_driver) {
    sl_drivers_keep_phase(&lab->model.drivers, clock);
  }
  lab->equilibrium.known &= of_driver;
  sl_presses_keep_phase(&lab->model.obstacles, &obstacles_before, clock);
  if (constrains) {
    sl_lab_constrain(lab);
  }
  sl_lab_follow_edit(lab, moves_joints);
  if (property == SL_TIME_STEP) {
    lab->state.epoch = time;
    lab->state.steps = 0;
  }
  lab->trace.head.interrupted = true;
  sl_recording_forget(lab);
  return SL_OK;
}

// False if there is no memory.
static bool make_room(sl_model *model, const edit *change) {
  for (int i = 0; i < change->count; i++) {
    if (value_at(change, i) != 0) {
      return sl_model_make_writable(
          model, (const double **)((char *)model + properties[change->property].offset));
    }
  }
  return true;
}

static sl_status make_edit(sl_lab *lab, const edit *change) {
  sl_status status = check_arguments(lab, change);
  if (status != SL_OK) {
    return status;
  }
  if (!make_room(&lab->model, change)) {
    return SL_OUT_OF_MEMORY;
  }
  if (!lab->begun) {
    store_all(lab, change);
    return SL_OK;
  }
  bool ok = true;
  double *old = sl_allocate((size_t)change->count, sizeof *old, &ok);
  status = old ? edit_running_lab(lab, change, old) : SL_OUT_OF_MEMORY;
  free(old);
  return status;
}

sl_status sl_lab_set_each(sl_lab *lab, int property, const int *indices, int count,
                          const double *values) {
  return make_edit(lab, &(edit){property, count, indices, values, .stride = 1});
}

sl_status sl_lab_set_many(sl_lab *lab, int property, const int *indices, int count, double value) {
  return make_edit(lab, &(edit){property, count, indices, &value, .stride = 0});
}

sl_status sl_lab_set(sl_lab *lab, int property, int index, double value) {
  return sl_lab_set_many(lab, property, &index, 1, value);
}

double sl_lab_get(const sl_lab *lab, int property, int index) {
  const sl_property_info *info = sl_property_describe(property);
  return info && has_index(&lab->model, info, index) ? load(&lab->model, info, index) : (double)NAN;
}
