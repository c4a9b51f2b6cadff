// The minimiser's memory, all of which is allocated before any step.
#include "core/implicit/minimiser.h"
#include "core/integrators/integrators.h"

#include <stdlib.h>

enum { VECTORS = 6 };

static sl_vectors *vectors_of(sl_minimiser *minimiser, int index) {
  sl_vectors *all[VECTORS] = {&minimiser->now.position,   &minimiser->now.gradient,
                              &minimiser->trial.position, &minimiser->trial.gradient,
                              &minimiser->residual,       &minimiser->uphill};
  return all[index];
}

static sl_status fill(sl_minimiser *minimiser, const sl_model *model, int block) {
  sl_graph graph = {model->node_count, model->spring_count, model->from, model->to};
  sl_status status = sl_pattern_create(&graph, block, &minimiser->pattern);
  if (status != SL_OK) {
    return status;
  }
  bool ok = true;
  minimiser->objective = sl_objective_create(model, &ok);
  minimiser->history = sl_history_create(model, &ok);
  minimiser->supports = sl_allocate((size_t)model->node_count, sizeof(sl_support), &ok);
  minimiser->pressed_nodes = sl_allocate((size_t)model->node_count, sizeof(int), &ok);
  for (int i = 0; i < VECTORS; i++) {
    *vectors_of(minimiser, i) = sl_vectors_create(model->node_count, model->dimensions, &ok);
  }
  return ok ? SL_OK : SL_OUT_OF_MEMORY;
}

sl_status sl_minimiser_reserve(sl_minimiser **minimiser, const sl_model *model, int method) {
  int block = method == SL_NEWTON ? model->dimensions : 1;
  if (!*minimiser) {
    sl_minimiser *made = calloc(1, sizeof *made);
    sl_status status = made ? fill(made, model, block) : SL_OUT_OF_MEMORY;
    if (status != SL_OK) {
      sl_minimiser_destroy(made);
      return status;
    }
    *minimiser = made;
  }
  sl_factor *factor = method == SL_NEWTON ? &(*minimiser)->hessian : &(*minimiser)->laplacian;
  return factor->value ? SL_OK : sl_factor_create(&(*minimiser)->pattern, block, factor);
}

void sl_minimiser_destroy(sl_minimiser *minimiser) {
  if (!minimiser) {
    return;
  }
  sl_objective_destroy(&minimiser->objective);
  sl_history_destroy(&minimiser->history);
  sl_factor_destroy(&minimiser->laplacian);
  sl_factor_destroy(&minimiser->hessian);
  sl_pattern_destroy(&minimiser->pattern);
  free(minimiser->supports);
  free(minimiser->pressed_nodes);
  for (int i = 0; i < VECTORS; i++) {
    sl_vectors_destroy(vectors_of(minimiser, i));
  }
  free(minimiser);
}
