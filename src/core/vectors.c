#include "core/vectors.h"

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
