// The triangular solves. Each reads the factor once, in order, and carries all axes through it
// side by side, so the innermost loops are the lanes of a vector.
#include "core/linalg/factor.h"

// result += sign × a·x, or sign × aᵀ·x. A block of one number scales every lane.
SL_KERNEL void add_applied(double *restrict result, double sign, const double *restrict a,
                           bool transposed, const double *restrict x, int block, int lanes) {
  for (int i = 0; i < lanes; i++) {
    double sum = block == 1 ? a[0] * x[i] : a[transposed ? i : i * block] * x[0];
    for (int k = 1; k < block; k++) {
      sum += a[transposed ? k * block + i : i * block + k] * x[k];
    }
    result[i] += sign * sum;
  }
}

SL_KERNEL void solve(const sl_factor *factor, sl_vectors *vectors, int block, int lanes) {
  const sl_pattern *pattern = factor->pattern;
  const int *start = pattern->start;
  const int *row = pattern->row;
  const double *value = factor->value;
  const int area = block * block;
  double *x = factor->lanes;

  for (int column = 0; column < pattern->size; column++) {
    for (int lane = 0; lane < lanes; lane++) {
      x[column * lanes + lane] = vectors->axis[lane][pattern->order[column]];
    }
  }
  for (int column = 0; column < pattern->size; column++) {
    double known[SL_MAX_DIMENSIONS];
    for (int lane = 0; lane < lanes; lane++) {
      known[lane] = x[column * lanes + lane];
    }
    for (int entry = start[column] + 1, end = start[column + 1]; entry < end; entry++) {
      add_applied(x + row[entry] * lanes, -1, value + entry * area, false, known, block, lanes);
    }
  }
  for (int left = pattern->size; left > 0; left--) {
    int column = left - 1;
    double sum[SL_MAX_DIMENSIONS] = {0};
    add_applied(sum, 1, factor->inverse + column * area, false, x + column * lanes, block, lanes);
    for (int entry = start[column] + 1, end = start[column + 1]; entry < end; entry++) {
      add_applied(sum, -1, value + entry * area, true, x + row[entry] * lanes, block, lanes);
    }
    for (int lane = 0; lane < lanes; lane++) {
      x[column * lanes + lane] = sum[lane];
      vectors->axis[lane][pattern->order[column]] = sum[lane];
    }
  }
}

void sl_factor_solve(const sl_factor *factor, sl_vectors *vectors, int dimensions) {
  if (dimensions == 1) {
    solve(factor, vectors, 1, 1);
  } else if (dimensions == 2 && factor->block == 1) {
    solve(factor, vectors, 1, 2);
  } else if (dimensions == 2) {
    solve(factor, vectors, 2, 2);
  } else if (factor->block == 1) {
    solve(factor, vectors, 1, 3);
  } else {
    solve(factor, vectors, 3, 3);
  }
}
