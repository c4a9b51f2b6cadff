#include "core/derivatives.h"

#include "core/linalg/eigen.h"
#include "core/potential.h"
#include "core/spring.h"

#include <stdlib.h>
#include <string.h>

void sl_spring_terms(const sl_model *model, const sl_vectors *position, double *terms) {
  for (int spring = 0; spring < model->spring_count; spring++, terms += 3) {
    terms[0] = sl_spring_span(model, position, spring, model->dimensions).length;
    terms[1] = terms[0] - model->rest_length[spring];
    terms[2] =
        sl_spring_acts(model, spring) ? model->stiffness[spring] * terms[1] * terms[1] / 2 : 0;
  }
}

void sl_gradient(const sl_model *model, const sl_vectors *position, sl_vectors *scratch,
                 double *gradient) {
  sl_potential_force(model, position, scratch);
  for (int node = 0; node < model->node_count; node++) {
    for (int axis = 0; axis < model->dimensions; axis++) {
      *gradient++ = 0 - scratch->axis[axis][node];
    }
  }
}

void sl_hessian(const sl_model *model, const sl_vectors *position, double *hessian) {
  int dimensions = model->dimensions;
  int rows = (int)position->length;
  memset(hessian, 0, position->length * position->length * sizeof(double));
  for (int spring = 0; spring < model->spring_count; spring++) {
    double stiffness = sl_spring_acts(model, spring) ? model->stiffness[spring] : 0;
    sl_span span = sl_spring_span(model, position, spring, dimensions);
    sl_block block = sl_block_about(
        span.direction, 1, sl_spring_sideways(&span, model->rest_length[spring], dimensions));
    int from = model->from[spring] * dimensions;
    int to = model->to[spring] * dimensions;
    for (int i = 0; i < dimensions; i++) {
      for (int j = 0; j < dimensions; j++) {
        double entry = stiffness * block.at[i][j];
        hessian[(from + i) * rows + from + j] += entry;
        hessian[(to + i) * rows + to + j] += entry;
        hessian[(from + i) * rows + to + j] -= entry;
        hessian[(to + i) * rows + from + j] -= entry;
      }
    }
  }
}

// Closes up the matrix over the rows and columns of pinned nodes. Returns its new size.
static int drop_pinned(const sl_model *model, double *matrix, int rows) {
  double *kept = matrix;
  int size = 0;
  for (int i = 0; i < rows; i++) {
    if (model->pinned[i / model->dimensions]) {
      continue;
    }
    size++;
    for (int j = 0; j < rows; j++) {
      if (!model->pinned[j / model->dimensions]) {
        *kept++ = matrix[i * rows + j];
      }
    }
  }
  return size;
}

sl_status sl_hessian_eigenvalues(const sl_model *model, const sl_vectors *position, bool free_only,
                                 double *values, int *count) {
  if (position->length > SL_MAX_EIGEN_ROWS) {
    return SL_EIGEN_TOO_LARGE;
  }
  bool ok = true;
  double *matrix = sl_allocate(position->length * position->length, sizeof(double), &ok);
  if (!matrix) {
    return SL_OUT_OF_MEMORY;
  }
  sl_hessian(model, position, matrix);
  int rows = (int)position->length;
  *count = free_only ? drop_pinned(model, matrix, rows) : rows;
  sl_status status = sl_symmetric_eigen(*count, matrix, values, NULL);
  free(matrix);
  return status;
}

static int cell_of(const sl_model *model, int side, int node) {
  return (int)((int64_t)node * side / model->node_count);
}

void sl_hessian_sparsity(const sl_model *model, int side, double *image) {
  memset(image, 0, (size_t)(side * side) * sizeof(double));
  for (int node = 0; node < model->node_count; node++) {
    image[cell_of(model, side, node) * (side + 1)]++;
  }
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (sl_spring_acts(model, spring) && model->stiffness[spring] > 0) {
      int from = cell_of(model, side, model->from[spring]);
      int to = cell_of(model, side, model->to[spring]);
      image[from * side + to]++;
      image[to * side + from]++;
    }
  }
}
