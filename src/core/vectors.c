#include "core/vectors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void *sl_allocate(size_t count, size_t size, bool *ok) {
  void *memory = calloc(count > 0 ? count : 1, size);
  if (!memory) {
    *ok = false;
  }
  return memory;
}

sl_vectors sl_vectors_create(int nodes, int dimensions, bool *ok) {
  sl_vectors vectors = {.length = (size_t)nodes * (size_t)dimensions};
  vectors.axis[0] = sl_allocate(vectors.length, sizeof(double), ok);
  for (int axis = 1; vectors.axis[0] && axis < dimensions; axis++) {
    vectors.axis[axis] = vectors.axis[axis - 1] + nodes;
  }
  return vectors;
}

void sl_vectors_destroy(sl_vectors *vectors) {
  free(vectors->axis[0]);
}

void sl_vectors_copy(sl_vectors *to, const sl_vectors *from) {
  memcpy(to->axis[0], from->axis[0], from->length * sizeof(double));
}

void sl_vectors_zero(sl_vectors *vectors) {
  memset(vectors->axis[0], 0, vectors->length * sizeof(double));
}

void sl_vectors_advance(sl_vectors *to, const sl_vectors *base, double scale,
                        const sl_vectors *step) {
  double *result = to->axis[0];
  const double *start = base->axis[0];
  const double *change = step->axis[0];
  for (size_t i = 0, length = to->length; i < length; i++) {
    result[i] = start[i] + scale * change[i];
  }
}

// Four running sums, which fill vector lanes and still add up in one order on every machine.
double sl_dot(const double *a, const double *b, int count) {
  double sums[4] = {0};
  int i = 0;
  for (; i + 4 <= count; i += 4) {
    for (int lane = 0; lane < 4; lane++) {
      sums[lane] += a[i + lane] * b[i + lane];
    }
  }
  for (; i < count; i++) {
    sums[0] += a[i] * b[i];
  }
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

double sl_vectors_dot(const sl_vectors *a, const sl_vectors *b) {
  return sl_dot(a->axis[0], b->axis[0], (int)a->length);
}

double sl_vectors_largest(const sl_vectors *vectors) {
  double largest = 0;
  for (size_t i = 0; i < vectors->length; i++) {
    largest = sl_max(largest, fabs(vectors->axis[0][i]));
  }
  return largest;
}
