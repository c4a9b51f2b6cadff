// Householder reflections make the matrix tridiagonal, and shifted QR steps then make it diagonal.
#include "core/linalg/eigen.h"

#include "core/vectors.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_STEPS_PER_VALUE = 60 };

typedef struct reduction {
  int size;
  double *diagonal, *beside; // beside[i] joins i and i + 1
  double *basis;             // its rows follow every reflection and rotation; may be NULL
} reduction;

// Applies I − 2uuᵀ to the basis, where u is a unit vector that is zero before `first`.
static void reflect_basis(const reduction *work, const double *u, int first, double *sum) {
  int size = work->size;
  for (int j = 0; j < size; j++) {
    sum[j] = 0;
  }
  for (int i = first; i < size; i++) {
    for (int j = 0; j < size; j++) {
      sum[j] += u[i] * work->basis[i * size + j];
    }
  }
  for (int i = first; i < size; i++) {
    for (int j = 0; j < size; j++) {
      work->basis[i * size + j] -= 2 * u[i] * sum[j];
    }
  }
}

static void tridiagonalise(const reduction *work, double *matrix, double *image) {
  int size = work->size;
  for (int k = 0; k < size; k++) {
    double *u = matrix + k * size;
    int first = k + 1;
    int rest = size - first;
    double norm = sqrt(sl_dot(u + first, u + first, rest));
    work->diagonal[k] = u[k];
    if (norm < DBL_EPSILON * DBL_EPSILON) {
      continue;
    }
    work->beside[k] = u[first] > 0 ? -norm : norm;
    u[first] -= work->beside[k];
    double length = sqrt(sl_dot(u + first, u + first, rest));
    for (int i = first; i < size; i++) {
      u[i] /= length;
    }
    for (int i = first; i < size; i++) {
      image[i] = sl_dot(matrix + i * size + first, u + first, rest);
    }
    double along = sl_dot(image + first, u + first, rest);
    for (int i = first; i < size; i++) {
      image[i] = 2 * (image[i] - along * u[i]);
    }
    for (int i = first; i < size; i++) {
      for (int j = first; j < size; j++) {
        matrix[i * size + j] -= u[i] * image[j] + image[i] * u[j];
      }
    }
    if (work->basis) {
      reflect_basis(work, u, first, image);
    }
  }
}

static void rotate_basis(const reduction *work, int a, int b, double cosine, double sine) {
  for (int j = 0; work->basis && j < work->size; j++) {
    double *upper = &work->basis[a * work->size + j];
    double *lower = &work->basis[b * work->size + j];
    double turned = cosine * *upper + sine * *lower;
    *lower = cosine * *lower - sine * *upper;
    *upper = turned;
  }
}

// One QR step with Wilkinson's shift on rows low to high, by chasing a bulge down the band.
static void chase(const reduction *work, int low, int high) {
  double *d = work->diagonal;
  double *e = work->beside;
  double half = (d[high - 1] - d[high]) / 2;
  double coupling = e[high - 1] * e[high - 1];
  double shift = d[high] - coupling / (half + copysign(sqrt(half * half + coupling), half));
  double lead = d[low] - shift;
  double bulge = e[low];
  for (int k = low; k < high; k++) {
    double radius = sqrt(lead * lead + bulge * bulge);
    double c = radius > 0 ? lead / radius : 1;
    double s = radius > 0 ? bulge / radius : 0;
    if (k > low) {
      e[k - 1] = radius;
    }
    double gap = d[k + 1] - d[k];
    double moved = s * (s * gap + 2 * c * e[k]);
    e[k] = c * s * gap + (c * c - s * s) * e[k];
    d[k] += moved;
    d[k + 1] -= moved;
    lead = e[k];
    if (k + 1 < high) {
      bulge = s * e[k + 1];
      e[k + 1] *= c;
    }
    rotate_basis(work, k, k + 1, c, s);
  }
}

static bool diagonalise(const reduction *work) {
  int steps = MOST_STEPS_PER_VALUE * work->size;
  for (int left = work->size; left > 1;) {
    int high = left - 1;
    int low = high;
    while (low > 0 && fabs(work->beside[low - 1]) > DBL_EPSILON) {
      low--;
    }
    if (low == high) {
      left--;
    } else if (steps-- > 0) {
      chase(work, low, high);
    } else {
      return false;
    }
  }
  return true;
}

static void sort_ascending(const reduction *work) {
  double *values = work->diagonal;
  for (int i = 0; i < work->size; i++) {
    int least = i;
    for (int j = i + 1; j < work->size; j++) {
      least = values[j] < values[least] ? j : least;
    }
    if (least != i) {
      double value = values[least];
      values[least] = values[i];
      values[i] = value;
      rotate_basis(work, i, least, 0, 1);
    }
  }
}

sl_status sl_symmetric_eigen(int size, double *matrix, double *values, double *vectors) {
  bool ok = true;
  double *scratch = sl_allocate(2 * (size_t)size, sizeof(double), &ok);
  if (!scratch) {
    return SL_OUT_OF_MEMORY;
  }
  // With the largest entry at one, no square overflows and one tolerance serves every matrix.
  double scale = DBL_MIN;
  for (int i = 0; i < size * size; i++) {
    scale = sl_max(scale, fabs(matrix[i]));
  }
  for (int i = 0; i < size * size; i++) {
    matrix[i] /= scale;
    if (vectors) {
      vectors[i] = i % (size + 1) == 0;
    }
  }
  reduction work = {size, values, scratch, vectors};
  tridiagonalise(&work, matrix, scratch + size);
  ok = diagonalise(&work);
  sort_ascending(&work);
  for (int i = 0; i < size; i++) {
    values[i] *= scale;
  }
  free(scratch);
  return ok ? SL_OK : SL_OUT_OF_RANGE;
}
