#include "core/solve/implicit/rank_one.h"

#include <stdlib.h>

sl_rank_one *sl_rank_ones_create(const sl_model *model, int *count, bool *ok) {
  sl_rows terms = sl_acting(sl_terms, NULL, SL_BUILT_IN);
  int wanted = 0;
  for (sl_rows left = terms; left; left = sl_other_rows(left)) {
    wanted += sl_rank_one_count(sl_first_term(left), model);
  }
  sl_rank_one *parts = sl_allocate((size_t)wanted, sizeof *parts, ok);
  *count = 0;
  for (sl_rows left = terms; parts && left; left = sl_other_rows(left)) {
    for (int index = 0; index < sl_rank_one_count(sl_first_term(left), model); index++) {
      sl_rank_one *part = &parts[(*count)++];
      *part = (sl_rank_one){.term = sl_first_term(left), .index = index};
      part->slope = sl_vectors_create(model->node_count, model->dimensions, ok);
      part->response = sl_vectors_create(model->node_count, model->dimensions, ok);
    }
  }
  return parts;
}

void sl_rank_ones_destroy(sl_rank_one *parts, int count) {
  for (int i = 0; i < count; i++) {
    sl_vectors_destroy(&parts[i].slope);
    sl_vectors_destroy(&parts[i].response);
  }
  free(parts);
}

void sl_rank_one_begin(sl_rank_one *part, const sl_objective *objective, const sl_vectors *position,
                       const sl_support *supports) {
  const sl_model *model = objective->model;
  position = sl_objective_point(objective, position);
  sl_vectors_zero(&part->slope);
  part->gain = objective->h * objective->h *
               part->term->rank_one(model, position, part->index, &part->slope);
  for (int node = 0; node < model->node_count; node++) {
    if (objective->fixed[node]) {
      sl_point_store(&part->slope, node, (sl_point){0});
    } else if (supports[node].pressed) {
      sl_point slope = sl_point_of(&part->slope, node);
      sl_support_restrict(&supports[node], slope.at);
      sl_point_store(&part->slope, node, slope);
    }
  }
  sl_vectors_copy(&part->response, &part->slope);
}

void sl_rank_one_finish(sl_rank_one *parts, int index) {
  sl_rank_one *part = &parts[index];
  sl_rank_ones_apply(parts, index, &part->response);
  part->gain /= 1 + part->gain * sl_vectors_dot(&part->slope, &part->response);
}

void sl_rank_ones_apply(const sl_rank_one *parts, int count, sl_vectors *solution) {
  for (const sl_rank_one *part = parts; part < parts + count; part++) {
    sl_vectors_advance(solution, solution, -part->gain * sl_vectors_dot(&part->slope, solution),
                       &part->response);
  }
}
