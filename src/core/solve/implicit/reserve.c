// The minimiser's memory, all of which is allocated before any step.
#include "core/solve/implicit/minimiser.h"

#include <stdlib.h>
#include <string.h>

enum { VECTORS = 7, STAGE_VECTORS = 9 };

static sl_vectors *vectors_of(sl_minimiser *minimiser, int index) {
  sl_vectors *all[VECTORS] = {&minimiser->now.position,
                              &minimiser->now.gradient,
                              &minimiser->trial.position,
                              &minimiser->trial.gradient,
                              &minimiser->residual,
                              &minimiser->uphill,
                              &minimiser->load};
  return all[index];
}

static sl_vectors *stage_vectors(sl_stages *stages, int index) {
  sl_vectors *all[STAGE_VECTORS] = {&stages->start.position,
                                    &stages->start.velocity,
                                    &stages->expected.position,
                                    &stages->expected.velocity,
                                    &stages->guess,
                                    &stages->held,
                                    &stages->push,
                                    &stages->mean_held,
                                    &stages->reaction};
  return all[index];
}

static void destroy_stages(sl_stages *stages) {
  for (int i = 0; i < STAGE_VECTORS; i++) {
    sl_vectors_destroy(stage_vectors(stages, i));
  }
  free(stages->met);
  *stages = (sl_stages){0};
}

static bool reserve_stages(sl_stages *stages, const sl_model *model) {
  bool ok = true;
  if (model->solver.scheme == SL_BACKWARD_EULER || stages->met) {
    return true;
  }
  for (int i = 0; i < STAGE_VECTORS; i++) {
    *stage_vectors(stages, i) = sl_vectors_create(model->node_count, model->dimensions, &ok);
  }
  stages->met = sl_allocate((size_t)model->node_count, sizeof *stages->met, &ok);
  if (!ok) {
    destroy_stages(stages);
  }
  return ok;
}

// Whether or not a term acts now, as an edit may bring it in.
static sl_entry_list list_blocks(const sl_model *model, const sl_vectors *position,
                                 sl_entry *items) {
  sl_entry_list list = sl_entry_list_over(items, 1);
  sl_terms_add_hessian(sl_acting(sl_terms, NULL, SL_BUILT_IN), model, position, &list.sink);
  return list;
}

// The edges are the springs, and then the blocks that the other terms name.
static sl_status find_pattern(const sl_model *model, const sl_vectors *position, int block,
                              sl_pattern *pattern) {
  bool ok = true;
  int blocks = list_blocks(model, position, NULL).count;
  int edges = model->spring_count;
  sl_entry *entries = sl_allocate((size_t)blocks, sizeof *entries, &ok);
  int *from = sl_allocate(2 * (size_t)(edges + blocks), sizeof(int), &ok);
  sl_status status = SL_OUT_OF_MEMORY;
  if (entries && from) {
    int *to = from + edges + blocks;
    memcpy(from, model->from, (size_t)edges * sizeof(int));
    memcpy(to, model->to, (size_t)edges * sizeof(int));
    list_blocks(model, position, entries);
    for (int i = 0; i < blocks; i++) {
      if (entries[i].row != entries[i].column) {
        from[edges] = entries[i].row;
        to[edges++] = entries[i].column;
      }
    }
    status = sl_pattern_create(&(sl_graph){model->node_count, edges, from, to}, block, pattern);
  }
  free(entries);
  free(from);
  return status;
}

static sl_status fill(sl_minimiser *minimiser, const sl_model *model, int block) {
  bool ok = true;
  for (int i = 0; i < VECTORS; i++) {
    *vectors_of(minimiser, i) = sl_vectors_create(model->node_count, model->dimensions, &ok);
  }
  sl_status status = ok ? find_pattern(model, &minimiser->now.position, block, &minimiser->pattern)
                        : SL_OUT_OF_MEMORY;
  if (status != SL_OK) {
    return status;
  }
  minimiser->objective = sl_objective_create(model, &ok);
  minimiser->history = sl_history_create(model, &ok);
  minimiser->supports = sl_allocate((size_t)model->node_count, sizeof(sl_support), &ok);
  minimiser->pressed_nodes = sl_allocate((size_t)model->node_count, sizeof(int), &ok);
  minimiser->rank_ones = sl_rank_ones_create(model, &minimiser->rank_one_count, &ok);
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
  if (!reserve_stages(&(*minimiser)->stages, model)) {
    return SL_OUT_OF_MEMORY;
  }
  sl_factor *factor = method == SL_NEWTON ? &(*minimiser)->hessian : &(*minimiser)->laplacian;
  return factor->value ? SL_OK : sl_factor_create(&(*minimiser)->pattern, block, factor);
}

void sl_minimiser_destroy(sl_minimiser *minimiser) {
  if (!minimiser) {
    return;
  }
  sl_objective_destroy(&minimiser->objective);
  destroy_stages(&minimiser->stages);
  sl_history_destroy(&minimiser->history);
  sl_factor_destroy(&minimiser->laplacian);
  sl_factor_destroy(&minimiser->hessian);
  sl_pattern_destroy(&minimiser->pattern);
  free(minimiser->supports);
  free(minimiser->pressed_nodes);
  for (int i = 0; i < VECTORS; i++) {
    sl_vectors_destroy(vectors_of(minimiser, i));
  }
  sl_rank_ones_destroy(minimiser->rank_ones, minimiser->rank_one_count);
  free(minimiser);
}
