#include "core/measure/modes.h"

#include "core/derivatives.h"
#include "core/spring.h"

#include <stdlib.h>

void sl_modes_destroy(sl_modes *modes) {
  sl_eigen_destroy(&modes->eigen);
  free(modes->nodes);
  free(modes->mass);
  free(modes->rest);
  free(modes->values);
  free(modes->shapes);
  free(modes->matrix);
  free(modes);
}

static int node_of(const sl_modes *modes, int row) {
  return modes->nodes[row / modes->dimensions];
}

static int coordinate_of(const sl_modes *modes, int row) {
  return node_of(modes, row) * modes->dimensions + row % modes->dimensions;
}

static void pose(sl_modes *modes, const sl_lab *lab, double *hessian) {
  const sl_model *model = &lab->model;
  for (int node = 0, listed = 0; node < model->node_count; node++) {
    if (!model->pinned[node]) {
      modes->nodes[listed++] = node;
    }
  }
  for (int row = 0; row < modes->count; row++) {
    modes->mass[row] = model->mass[node_of(modes, row)];
    modes->rest[row] = lab->state.position.axis[row % modes->dimensions][node_of(modes, row)];
  }
  sl_hessian(model, &lab->state.position, hessian);
  int stride = model->node_count * model->dimensions;
  for (int row = 0; row < modes->count; row++) {
    for (int column = 0; column < modes->count; column++) {
      modes->matrix[row * modes->count + column] =
          hessian[coordinate_of(modes, row) * stride + coordinate_of(modes, column)] /
          sqrt(modes->mass[row] * modes->mass[column]);
    }
  }
}

static int count_free(const sl_model *model) {
  int count = 0;
  for (int node = 0; node < model->node_count; node++) {
    count += !model->pinned[node];
  }
  return count;
}

sl_status sl_modes_create(const sl_lab *lab, sl_modes **modes) {
  size_t all = lab->state.position.length;
  size_t count = (size_t)count_free(&lab->model) * (size_t)lab->model.dimensions;
  if (count > SL_MAX_MODES || all > SL_MAX_HESSIAN_ROWS) {
    return SL_TOO_LARGE;
  }
  sl_modes *made = calloc(1, sizeof *made);
  if (!made) {
    return SL_OUT_OF_MEMORY;
  }
  bool ok = true;
  made->count = (int)count;
  made->dimensions = lab->model.dimensions;
  made->nodes = sl_allocate(count, sizeof(int), &ok);
  made->mass = sl_allocate(count, sizeof(double), &ok);
  made->rest = sl_allocate(count, sizeof(double), &ok);
  made->values = sl_allocate(count, sizeof(double), &ok);
  made->shapes = sl_allocate(count * count, sizeof(double), &ok);
  made->matrix = sl_allocate(count * count, sizeof(double), &ok);
  double *hessian = sl_allocate(all * all, sizeof(double), &ok);
  if (ok) {
    pose(made, lab, hessian);
  }
  free(hessian);
  if (!ok || sl_eigen_begin(&made->eigen, made->count, made->matrix, made->values, made->shapes) !=
                 SL_OK) {
    sl_modes_destroy(made);
    return SL_OUT_OF_MEMORY;
  }
  *modes = made;
  return SL_OK;
}

static void normalise(sl_modes *modes) {
  for (int mode = 0; mode < modes->count; mode++) {
    double *shape = &modes->shapes[mode * modes->count];
    double largest = 0;
    for (int row = 0; row < modes->count; row++) {
      shape[row] /= sqrt(modes->mass[row]);
      // With a margin, so that rounding does not choose between equal entries.
      if (fabs(shape[row]) > 1.000001 * fabs(largest)) {
        largest = shape[row];
      }
    }
    for (int row = 0; largest < 0 && row < modes->count; row++) {
      shape[row] = -shape[row];
    }
  }
}

sl_status sl_modes_advance(sl_modes *modes, double effort) {
  if (modes->done) {
    return SL_OK;
  }
  sl_status status = sl_eigen_advance(&modes->eigen, effort);
  modes->done = modes->eigen.done;
  if (modes->done) {
    normalise(modes);
  }
  return status;
}

double sl_mode_frequency(const sl_modes *modes, int mode) {
  return copysign(sqrt(fabs(modes->values[mode])), modes->values[mode]);
}

bool sl_modes_fit(const sl_modes *modes, const sl_lab *lab) {
  return modes->done && lab->begun && modes->dimensions == lab->model.dimensions &&
         (modes->count == 0 || node_of(modes, modes->count - 1) < lab->model.node_count);
}

void sl_modes_energies(const sl_modes *modes, const sl_lab *lab, double *energies) {
  double offset[SL_MAX_MODES];
  double momentum[SL_MAX_MODES];
  for (int row = 0; row < modes->count; row++) {
    int axis = row % modes->dimensions;
    offset[row] =
        modes->mass[row] * (lab->state.position.axis[axis][node_of(modes, row)] - modes->rest[row]);
    momentum[row] = modes->mass[row] * lab->state.velocity.axis[axis][node_of(modes, row)];
  }
  for (int mode = 0; mode < modes->count; mode++) {
    double q = sl_dot(&modes->shapes[mode * modes->count], offset, modes->count);
    double rate = sl_dot(&modes->shapes[mode * modes->count], momentum, modes->count);
    energies[mode] = (rate * rate + modes->values[mode] * q * q) / 2;
  }
}

// Writes a row-ordered vector over the free nodes of `to`.
static void scatter(const sl_modes *modes, const double *rows, double scale, sl_vectors *to) {
  for (int row = 0; row < modes->count; row++) {
    to->axis[row % modes->dimensions][node_of(modes, row)] += scale * rows[row];
  }
}

double sl_mode_damping_ratio(const sl_modes *modes, const sl_lab *lab, int mode) {
  const sl_model *model = &lab->model;
  const double *shape = &modes->shapes[mode * modes->count];
  bool ok = true;
  sl_vectors motion = sl_vectors_create(model->node_count, model->dimensions, &ok);
  if (!ok) {
    return (double)NAN;
  }
  scatter(modes, shape, 1, &motion);
  double rate = model->air_drag * sl_dot(shape, shape, modes->count);
  for (int spring = 0; spring < model->spring_count; spring++) {
    sl_span span = sl_spring_span(model, &lab->state.position, spring, model->dimensions);
    double along = 0;
    for (int axis = 0; axis < model->dimensions; axis++) {
      along += span.direction[axis] *
               (motion.axis[axis][model->to[spring]] - motion.axis[axis][model->from[spring]]);
    }
    rate += sl_spring_acts(model, spring) * model->damping[spring] * along * along;
  }
  sl_vectors_destroy(&motion);
  return rate / (2 * sl_mode_frequency(modes, mode));
}

void sl_mode_start(const sl_modes *modes, sl_lab *lab, int mode, double reach) {
  const double *shape = &modes->shapes[mode * modes->count];
  double largest = 0;
  for (int row = 0; row < modes->count; row++) {
    largest = sl_max(largest, fabs(shape[row]));
    lab->start.position.axis[row % modes->dimensions][node_of(modes, row)] = modes->rest[row];
  }
  scatter(modes, shape, reach / largest, &lab->start.position);
  sl_vectors_zero(&lab->start.velocity);
}
