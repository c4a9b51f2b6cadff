// One vector for each node, stored as one array for each axis.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { SL_MAX_DIMENSIONS = 3 };

typedef struct sl_vectors {
  double *axis[SL_MAX_DIMENSIONS]; // slices of one block that starts at axis[0]
  size_t length;                   // nodes × dimensions
} sl_vectors;

// A zeroed array. Clears *ok on failure, so that a run of allocations needs one check.
void *sl_allocate(size_t count, size_t size, bool *ok);

sl_vectors sl_vectors_create(int nodes, int dimensions, bool *ok);
void sl_vectors_destroy(sl_vectors *vectors);
void sl_vectors_copy(sl_vectors *to, const sl_vectors *from);
void sl_vectors_zero(sl_vectors *vectors);

// to = base + scale × step, where `to` may be `base`.
void sl_vectors_advance(sl_vectors *to, const sl_vectors *base, double scale,
                        const sl_vectors *step);

static inline double sl_min(double a, double b) {
  return b < a ? b : a;
}
static inline double sl_max(double a, double b) {
  return b > a ? b : a;
}
static inline double sl_clamp(double value, double low, double high) {
  return sl_min(sl_max(value, low), high);
}
