#include "core/linalg/factor.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A pivot below this part of its diagonal has been lost to cancellation.
static const double least_pivot = 4 * DBL_EPSILON;

sl_status sl_factor_create(const sl_pattern *pattern, int block, sl_factor *factor) {
  size_t size = (size_t)pattern->size;
  size_t block_bytes = (size_t)(block * block) * sizeof(double);
  if (!sl_factor_fits(pattern->start[size], block)) {
    return SL_FACTOR_TOO_LARGE;
  }
  bool ok = true;
  *factor = (sl_factor){.pattern = pattern, .block = block};
  factor->value = sl_allocate((size_t)pattern->start[size], block_bytes, &ok);
  factor->inverse = sl_allocate(size, block_bytes, &ok);
  factor->packed = block == 1 ? sl_allocate((size_t)pattern->start[size], block_bytes, &ok) : NULL;
  factor->unknowns = sl_allocate_aligned(size, 4 * sizeof(double), &ok);
  factor->place = sl_allocate(4 * size, sizeof(int), &ok);
  if (!ok) {
    sl_factor_destroy(factor);
    return SL_OUT_OF_MEMORY;
  }
  factor->waiting = factor->place + size;
  factor->next = factor->waiting + size;
  factor->cursor = factor->next + size;
  return SL_OK;
}

void sl_factor_destroy(sl_factor *factor) {
  free(factor->value);
  free(factor->inverse);
  free(factor->packed);
  free(factor->unknowns);
  free(factor->place);
  *factor = (sl_factor){0};
}

void sl_factor_clear(sl_factor *factor) {
  const sl_pattern *pattern = factor->pattern;
  const double *end = sl_factor_entry(factor, pattern->start[pattern->size]);
  memset(factor->value, 0, (size_t)(end - factor->value) * sizeof(double));
  for (int row = 0; row < pattern->size; row++) {
    factor->waiting[row] = -1;
  }
  factor->eliminated = 0;
  factor->packed_size = 0;
  factor->largest_inverse = 0;
  factor->indefinite = false;
}

// result += sign × a·bᵀ
SL_KERNEL void add_product(double *restrict result, double sign, const double *restrict a,
                           const double *restrict b, int block) {
  for (int i = 0; i < block; i++) {
    for (int j = 0; j < block; j++) {
      double sum = a[i * block] * b[j * block];
      for (int k = 1; k < block; k++) {
        sum += a[i * block + k] * b[j * block + k];
      }
      result[i * block + j] += sign * sum;
    }
  }
}

// Gauss-Jordan in place. Returns false if a pivot had to be raised.
SL_KERNEL bool invert(double *matrix, const double *diagonal, int block) {
  bool positive = true;
  for (int k = 0; k < block; k++) {
    double pivot = matrix[k * block + k];
    double least = least_pivot * fabs(diagonal[k]);
    if (!(pivot > least)) {
      pivot = sl_max(least, fabs(pivot));
      positive = false;
    }
    matrix[k * block + k] = 1;
    for (int j = 0; j < block; j++) {
      matrix[k * block + j] /= pivot;
    }
    for (int i = 0; i < block; i++) {
      if (i == k) {
        continue;
      }
      double multiple = matrix[i * block + k];
      matrix[i * block + k] = 0;
      for (int j = 0; j < block; j++) {
        matrix[i * block + j] -= multiple * matrix[k * block + j];
      }
    }
  }
  return positive;
}

static void queue_column(sl_factor *factor, int column, int entry) {
  if (entry < factor->pattern->start[column + 1]) {
    int row = factor->pattern->row[entry];
    factor->cursor[column] = entry;
    factor->next[column] = factor->waiting[row];
    factor->waiting[row] = column;
  }
}

// Left-looking: takes away what each earlier column owes this one. Returns the multiplications.
SL_KERNEL double eliminate_column(sl_factor *factor, int column, int block) {
  const int *start = factor->pattern->start;
  const int *row = factor->pattern->row;
  const int area = block * block;
  double *value = factor->value;
  double *pivot = value + start[column] * area;
  double diagonal[SL_MAX_DIMENSIONS];
  for (int i = 0; i < block; i++) {
    diagonal[i] = pivot[i * block + i];
  }
  for (int entry = start[column]; entry < start[column + 1]; entry++) {
    factor->place[row[entry]] = entry * area;
  }

  double updates = 1;
  while (factor->waiting[column] >= 0) {
    int earlier = factor->waiting[column];
    int first = factor->cursor[earlier];
    int end = start[earlier + 1];
    double scaled[SL_MAX_BLOCK] = {0};
    add_product(scaled, 1, value + first * area, value + start[earlier] * area, block);
    for (int entry = first; entry < end; entry++) {
      add_product(value + factor->place[row[entry]], -1, value + entry * area, scaled, block);
    }
    updates += end - first;
    factor->waiting[column] = factor->next[earlier];
    queue_column(factor, earlier, first + 1);
  }

  // Rounding leaves the pivot slightly unsymmetric, which later columns would amplify.
  for (int i = 0; i < block; i++) {
    for (int j = 0; j < i; j++) {
      pivot[j * block + i] = pivot[i * block + j];
    }
  }
  double *inverse = factor->inverse + column * area;
  memcpy(inverse, pivot, (size_t)area * sizeof(double));
  factor->indefinite |= !invert(inverse, diagonal, block);
  for (int i = 0; i < block; i++) {
    factor->largest_inverse = sl_max(factor->largest_inverse, inverse[i * block + i]);
  }
  for (int entry = start[column] + 1; entry < start[column + 1]; entry++) {
    double scaled[SL_MAX_BLOCK] = {0};
    add_product(scaled, 1, value + entry * area, inverse, block);
    memcpy(value + entry * area, scaled, (size_t)area * sizeof(double));
  }
  queue_column(factor, column, start[column] + 1);
  return updates * area * block;
}

bool sl_factor_eliminate(sl_factor *factor, double budget) {
  bool was_indefinite = factor->indefinite;
  while (factor->eliminated < factor->pattern->size && budget > 0 &&
         factor->indefinite == was_indefinite) {
    int column = factor->eliminated++;
    budget -= factor->block == 1   ? eliminate_column(factor, column, 1)
              : factor->block == 2 ? eliminate_column(factor, column, 2)
                                   : eliminate_column(factor, column, 3);
  }
  return factor->eliminated == factor->pattern->size;
}
