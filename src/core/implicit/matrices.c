#include "core/implicit/matrices.h"

#include "core/spring.h"

void sl_assemble_laplacian(const sl_objective *objective, sl_factor *factor) {
  const sl_model *model = objective->model;
  sl_factor_clear(factor);
  for (int node = 0; node < model->node_count; node++) {
    *sl_factor_diagonal(factor, node) = objective->weight[node];
  }
  for (int spring = 0; spring < model->spring_count; spring++) {
    int from = model->from[spring];
    int to = model->to[spring];
    *sl_factor_diagonal(factor, from) += objective->stiffness[spring];
    *sl_factor_diagonal(factor, to) += objective->stiffness[spring];
    if (!objective->fixed[from] && !objective->fixed[to]) {
      *sl_factor_entry(factor, factor->pattern->slot[spring]) -= objective->stiffness[spring];
    }
  }
}

// entry += scale × P·block·Q, where P and Q keep the moves that two supports allow.
static void add_block(double *entry, int size, double scale, sl_block block,
                      const sl_support *of_row, const sl_support *of_column) {
  for (int i = 0; of_column->pressed && i < size; i++) {
    sl_support_restrict(of_column, block.at[i]);
  }
  for (int j = 0; j < size; j++) {
    double column[] = {block.at[0][j], block.at[1][j], block.at[2][j]};
    if (of_row->pressed) {
      sl_support_restrict(of_row, column);
    }
    for (int i = 0; i < size && i < SL_MAX_DIMENSIONS; i++) {
      entry[i * size + j] += scale * column[i];
    }
  }
}

static void add_node(const sl_objective *objective, const sl_support *support, int node,
                     sl_factor *factor) {
  double *entry = sl_factor_diagonal(factor, node);
  for (int i = 0; i < factor->block; i++) {
    entry[i * factor->block + i] += objective->weight[node];
  }
  if (!support->pressed) {
    return;
  }
  // Turning a slide lengthens it, and so costs friction.
  if (support->slip > 0) {
    add_block(entry, factor->block, support->grip / support->slip,
              sl_block_about(support->heading.at, 0, 1), support, support);
  }
  // The forbidden moves get the same scale as the rest, so that rounding cannot swamp them.
  double trace = 0;
  for (int i = 0; i < factor->block; i++) {
    trace += fabs(entry[i * factor->block + i]);
  }
  for (int i = 0; i < factor->block; i++) {
    entry[i * factor->block + i] += trace;
  }
  add_block(entry, factor->block, -trace, sl_block_about(support->heading.at, 1, 1), support,
            support);
}

void sl_assemble_hessian(const sl_objective *objective, const sl_vectors *position,
                         const sl_support *supports, double trust, sl_factor *factor) {
  const sl_model *model = objective->model;
  const int *rank = factor->pattern->rank;
  sl_factor_clear(factor);
  for (int spring = 0; spring < model->spring_count; spring++) {
    double stiffness = objective->stiffness[spring];
    sl_span span = sl_spring_span(model, position, spring, model->dimensions);
    double across = sl_spring_sideways(&span, objective->length[spring], model->dimensions);
    sl_block block = sl_block_about(span.direction, 1, across < 0 ? trust * across : across);
    int ends[] = {model->from[spring], model->to[spring]};
    for (int i = 0; i < 2; i++) {
      if (!objective->fixed[ends[i]]) {
        add_block(sl_factor_diagonal(factor, ends[i]), factor->block, stiffness, block,
                  &supports[ends[i]], &supports[ends[i]]);
      }
    }
    if (!objective->fixed[ends[0]] && !objective->fixed[ends[1]]) {
      int later = rank[ends[1]] > rank[ends[0]];
      add_block(sl_factor_entry(factor, factor->pattern->slot[spring]), factor->block, -stiffness,
                block, &supports[ends[later]], &supports[ends[!later]]);
    }
  }
  for (int node = 0; node < model->node_count; node++) {
    add_node(objective, &supports[node], node, factor);
  }
}
