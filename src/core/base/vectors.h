// One vector for each node, stored as one array for each axis.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { SL_MAX_DIMENSIONS = 3 };

// For a function that must be compiled once for each constant that its callers pass, and for a
// short loop in one. The native build is for checking, where all those copies would take minutes to
// compile.
#ifdef __wasm__
#define SL_KERNEL static inline __attribute__((always_inline))
#define SL_UNROLL _Pragma("GCC unroll 4")
#else
#define SL_KERNEL static inline
#define SL_UNROLL
#endif

typedef struct sl_vectors {
  double *axis[SL_MAX_DIMENSIONS]; // slices of one block that starts at axis[0]
  size_t length;                   // nodes × dimensions
} sl_vectors;

// A zeroed array. Clears *ok on failure, so that a run of allocations needs one check.
void *sl_allocate(size_t count, size_t size, bool *ok);

// The same for items that are whole SIMD vectors, on their boundary, and not zeroed.
void *sl_allocate_aligned(size_t count, size_t size, bool *ok);

// Vectors in a block that someone else owns.
sl_vectors sl_vectors_over(double *block, int nodes, int dimensions);
sl_vectors sl_vectors_create(int nodes, int dimensions, bool *ok);
void sl_vectors_destroy(sl_vectors *vectors);
void sl_vectors_copy(sl_vectors *to, const sl_vectors *from);
void sl_vectors_zero(sl_vectors *vectors);

// to = base + scale × step, where `to` may be `base`.
void sl_vectors_advance(sl_vectors *to, const sl_vectors *base, double scale,
                        const sl_vectors *step);

double sl_dot(const double *a, const double *b, int count);
double sl_vectors_dot(const sl_vectors *a, const sl_vectors *b);
// The largest magnitude of any coordinate.
double sl_vectors_largest(const sl_vectors *vectors);

static inline double sl_min(double a, double b) {
  return b < a ? b : a;
}
static inline double sl_max(double a, double b) {
  return b > a ? b : a;
}
static inline double sl_clamp(double value, double low, double high) {
  return sl_min(sl_max(value, low), high);
}

// One node's vector, with zeros past the scene's dimensions.
typedef struct sl_point {
  double at[SL_MAX_DIMENSIONS];
} sl_point;

static inline sl_point sl_point_of(const sl_vectors *vectors, int node) {
  sl_point point;
  SL_UNROLL
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    point.at[axis] = vectors->axis[axis] ? vectors->axis[axis][node] : 0;
  }
  return point;
}

static inline void sl_point_store(sl_vectors *vectors, int node, sl_point point) {
  SL_UNROLL
  for (int axis = 0; axis < SL_MAX_DIMENSIONS && vectors->axis[axis]; axis++) {
    vectors->axis[axis][node] = point.at[axis];
  }
}

static inline double sl_dot3(const double *a, const double *b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// to += scale × step
static inline void sl_add3(double *to, double scale, const double *step) {
  SL_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    to[axis] += scale * step[axis];
  }
}

static inline sl_point sl_cross(const double *a, const double *b) {
  return (sl_point){
      {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}};
}
