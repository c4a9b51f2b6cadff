#include "core/solve/implicit/matrices.h"

#include "core/terms/springs.h"

static void add_coupling(const sl_objective *objective, int a, int b, double value,
                         sl_factor *factor) {
  if (!objective->fixed[a] && !objective->fixed[b]) {
    *sl_factor_entry(factor, sl_pattern_entry(factor->pattern, a, b)) += value;
  }
}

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
    add_coupling(objective, from, to, -objective->stiffness[spring], factor);
  }
  for (int i = 0; i < objective->laplacian.count; i++) {
    sl_entry entry = objective->laplacian.items[i];
    if (entry.row == entry.column) {
      *sl_factor_diagonal(factor, entry.row) += entry.value;
    } else {
      add_coupling(objective, entry.row, entry.column, entry.value, factor);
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
    add_block(entry, factor->block, support->friction_limit / support->slip,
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

typedef struct factor_sink {
  sl_sink sink;
  const bool *fixed;
  const sl_support *supports;
  sl_factor *factor;
} factor_sink;

static void add_to_factor(sl_sink *sink, int row, int column, double scale, const sl_block *block) {
  const factor_sink *to = (const factor_sink *)sink;
  sl_factor *factor = to->factor;
  if (to->fixed[row] || to->fixed[column]) {
    return;
  }
  double *entry = row == column
                      ? sl_factor_diagonal(factor, row)
                      : sl_factor_entry(factor, sl_pattern_entry(factor->pattern, row, column));
  if (factor->pattern->rank[row] >= factor->pattern->rank[column]) {
    add_block(entry, factor->block, scale, *block, &to->supports[row], &to->supports[column]);
    return;
  }
  // The factor keeps only the lower triangle.
  sl_block transpose;
  for (int i = 0; i < SL_MAX_DIMENSIONS; i++) {
    for (int j = 0; j < SL_MAX_DIMENSIONS; j++) {
      transpose.at[i][j] = block->at[j][i];
    }
  }
  add_block(entry, factor->block, scale, transpose, &to->supports[column], &to->supports[row]);
}

// With the dampers folded in. Their entries are known, which spares the sink's search.
static void add_springs(const sl_objective *objective, const sl_vectors *position,
                        const sl_support *supports, double trust, sl_factor *factor) {
  const sl_model *model = objective->model;
  const int *rank = factor->pattern->rank;
  for (int spring = 0; spring < model->spring_count; spring++) {
    double stiffness = objective->stiffness[spring];
    sl_block block = sl_spring_hessian(model, position, spring, objective->length[spring], trust);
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
}

void sl_assemble_hessian(const sl_objective *objective, const sl_vectors *position,
                         const sl_support *supports, double trust, sl_factor *factor) {
  const sl_model *model = objective->model;
  double h = objective->h;
  position = sl_objective_point(objective, position);
  sl_factor_clear(factor);
  add_springs(objective, position, supports, trust, factor);
  factor_sink to = {{add_to_factor, h * h, trust * h * h}, objective->fixed, supports, factor};
  sl_terms_add_hessian(objective->extra_terms, model, position, &to.sink);
  for (int node = 0; node < model->node_count; node++) {
    add_node(objective, &supports[node], node, factor);
  }
}
