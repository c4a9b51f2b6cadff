// Creating a lab, filling it in, and beginning it.
#include "core/lab/lab.h"
#include "core/lab/mechanics.h"
#include "core/lab/recording.h"
#include "core/model/faces.h"
#include "core/model/spring.h"

#include <stdlib.h>

sl_status sl_lab_create(int dimensions, int nodes, int springs, sl_lab **lab) {
  if (dimensions < 1 || dimensions > SL_MAX_DIMENSIONS || nodes < 0 || springs < 0) {
    return SL_OUT_OF_RANGE;
  }
  if (nodes > SL_MAX_NODES || springs > SL_MAX_SPRINGS) {
    return SL_TOO_LARGE;
  }
  sl_lab *made = calloc(1, sizeof *made);
  if (!made) {
    return SL_OUT_OF_MEMORY;
  }
  bool ok = true;
  made->faulty_spring = SL_NO_SPRING;
  made->model = sl_model_create(dimensions, nodes, springs, &ok);
  made->state = sl_state_create(&made->model, &ok);
  made->start = sl_state_create(&made->model, &ok);
  made->previous = sl_state_create(&made->model, &ok);
  made->pending.state = sl_state_create(&made->model, &ok);
  made->checkpoint.state = sl_state_create(&made->model, &ok);
  made->work = sl_workspace_create(&made->model, &ok);
  if (!ok) {
    sl_lab_destroy(made);
    return SL_OUT_OF_MEMORY;
  }
  *lab = made;
  return SL_OK;
}

void sl_lab_destroy(sl_lab *lab) {
  sl_model_destroy(&lab->model);
  sl_state_destroy(&lab->state);
  sl_state_destroy(&lab->start);
  sl_state_destroy(&lab->previous);
  sl_state_destroy(&lab->pending.state);
  sl_state_destroy(&lab->checkpoint.state);
  sl_state_destroy(&lab->equilibrium.state);
  sl_vectors_destroy(&lab->accelerations);
  sl_workspace_destroy(&lab->work);
  free(lab->trace.samples);
  sl_recording_destroy(lab->recording);
  free(lab);
}

static bool strays(const sl_model *model, int node, int axis, double coordinate) {
  // A node that is meant to touch a wall may miss by a rounding error.
  double slack = 1e-12 * (model->walls.max[axis] - model->walls.min[axis]);
  // A ball that only overlaps a wall is moved clear, as it is of an obstacle.
  return !model->pinned[node] && fabs(sl_confine(model, node, axis, coordinate) - coordinate) >
                                     fabs(slack) + model->radius[node];
}

sl_status sl_lab_place(sl_lab *lab, int node, const double *position, const double *velocity) {
  if (!sl_has_node(&lab->model, node)) {
    return SL_NO_SUCH_TARGET;
  }
  if (!sl_is_legal_vector(&lab->model, position) || !sl_is_legal_vector(&lab->model, velocity)) {
    return SL_OUT_OF_RANGE;
  }
  for (int axis = 0; lab->begun && axis < lab->model.dimensions; axis++) {
    if (position[axis] != lab->start.position.axis[axis][node] &&
        strays(&lab->model, node, axis, position[axis])) {
      return SL_OUTSIDE_WALLS;
    }
  }
  for (int axis = 0; axis < lab->model.dimensions; axis++) {
    lab->start.position.axis[axis][node] = position[axis];
    lab->start.velocity.axis[axis][node] = velocity[axis];
  }
  return SL_OK;
}

sl_status sl_lab_connect(sl_lab *lab, int spring, int from, int to) {
  sl_model *model = &lab->model;
  if (lab->begun) {
    return SL_WRONG_PHASE;
  }
  if (spring < 0 || spring >= model->spring_count || !sl_has_node(&lab->model, from) ||
      !sl_has_node(&lab->model, to)) {
    return SL_NO_SUCH_TARGET;
  }
  if (from == to) {
    return SL_SPRING_TO_ITSELF;
  }
  model->from[spring] = from;
  model->to[spring] = to;
  double length = sl_spring_span(model, &lab->start.position, spring, model->dimensions).length;
  model->rest_length[spring] = sl_clamp(length, -SL_HUGE, SL_HUGE);
  return SL_OK;
}

sl_status sl_lab_set_faces(sl_lab *lab, const int *corners, int count) {
  if (lab->begun) {
    return SL_WRONG_PHASE;
  }
  if (count < 0 || count > SL_MAX_FACES) {
    return SL_TOO_LARGE;
  }
  for (int i = 0; i < 3 * count; i++) {
    if (!sl_has_node(&lab->model, corners[i])) {
      return SL_NO_SUCH_TARGET;
    }
  }
  return sl_faces_create(&lab->model, corners, count) ? SL_OK : SL_OUT_OF_MEMORY;
}

sl_status sl_lab_seed_disorder(sl_lab *lab, uint32_t seed) {
  if (lab->begun) {
    return SL_WRONG_PHASE;
  }
  lab->model.disorder_seed = seed;
  return SL_OK;
}

sl_status sl_lab_prepare_addition(sl_lab *lab) {
  if (lab->begun) {
    return SL_WRONG_PHASE;
  }
  sl_workspace_note(&lab->work, SL_CHANGED_EVERYTHING);
  return SL_OK;
}

sl_status sl_lab_add_probe(sl_lab *lab, sl_probe probe, double duration) {
  sl_trace *trace = &lab->trace;
  if (lab->begun) {
    return SL_WRONG_PHASE;
  }
  int targets = probe.reading == SL_READS_NODE ? lab->model.node_count : lab->model.grips.count;
  if (probe.node < 0 || probe.node >= targets || probe.axis < 0 ||
      probe.axis >= lab->model.dimensions) {
    return SL_NO_SUCH_TARGET;
  }
  if (trace->probe_count == SL_MAX_PROBES || !(duration > 0 && duration <= SL_HUGE)) {
    return SL_OUT_OF_RANGE;
  }
  if (!trace->samples) {
    trace->samples = calloc(SL_TRACE_CAPACITY, sizeof *trace->samples);
  }
  if (!trace->samples) {
    return SL_OUT_OF_MEMORY;
  }
  trace->duration = duration;
  trace->probes[trace->probe_count++] = probe;
  return SL_OK;
}

int sl_lab_stray_node(const sl_lab *lab) {
  const sl_model *model = &lab->model;
  for (int node = 0; node < model->node_count; node++) {
    for (int axis = 0; axis < model->dimensions; axis++) {
      if (strays(model, node, axis, lab->start.position.axis[axis][node])) {
        return node;
      }
    }
  }
  return SL_NO_NODE;
}

sl_status sl_lab_check_walls(const sl_lab *lab) {
  const sl_model *model = &lab->model;
  for (int axis = 0; model->walls.rule != SL_WALLS_NONE && axis < model->dimensions; axis++) {
    bool fits = model->walls.min[axis] < model->walls.max[axis];
    for (int node = 0; fits && node < model->node_count; node++) {
      fits = model->pinned[node] ||
             sl_lower_limit(model, node, axis) < sl_upper_limit(model, node, axis);
    }
    if (!fits) {
      return SL_NO_ROOM;
    }
  }
  return SL_OK;
}

sl_status sl_lab_begin(sl_lab *lab, double time) {
  if (lab->begun) {
    return SL_WRONG_PHASE;
  }
  if (!(fabs(time) <= SL_HUGE)) {
    return SL_OUT_OF_RANGE;
  }
  for (int spring = 0; spring < lab->model.spring_count; spring++) {
    if (lab->model.from[spring] == lab->model.to[spring]) {
      return SL_SPRING_TO_ITSELF;
    }
  }
  sl_status status = sl_lab_check_walls(lab);
  if (status == SL_OK) {
    status = sl_lab_stray_node(lab) == SL_NO_NODE ? sl_lab_check_substeps(lab) : SL_OUTSIDE_WALLS;
  }
  if (status == SL_OK) {
    status = sl_workspace_reserve(&lab->model, &lab->work);
  }
  lab->start.epoch = time;
  if (status == SL_OK) {
    status = sl_lab_check_mechanics(lab);
  }
  if (status != SL_OK) {
    return status;
  }
  lab->begun = true;
  return sl_lab_reset(lab);
}
