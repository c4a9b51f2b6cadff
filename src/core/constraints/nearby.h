// Skips the nodes that are far from every surface, a block of them at a time.
#pragma once

#include "core/constraints/surfaces.h"

enum { SL_NEARBY_BLOCK = 32 };

typedef struct sl_nearby {
  sl_surfaces surfaces; // that some node may touch
  double clearance;     // no node is nearer than this to any of the others
} sl_nearby;

// For the nodes from `first` up to `end`, at `position`. Unless `start` is NULL, a sphere counts if
// they may have crossed it on a straight line from there.
sl_nearby sl_find_nearby(const sl_model *model, sl_surfaces set, const sl_vectors *start,
                         const sl_vectors *position, int first, int end);

// `node` is the first of a block.
int sl_skip_clear_blocks(const sl_model *model, sl_surfaces set, const sl_vectors *position,
                         int node);

// The first node from `node` on that may be touching one of `set`, or else the node count. A loop
// starts from zero, and goes on from one past each answer.
static inline int sl_next_nearby(const sl_model *model, sl_surfaces set, const sl_vectors *position,
                                 int node) {
  if (!set) {
    return model->node_count;
  }
  bool starts_block = node % SL_NEARBY_BLOCK == 0 && node + SL_NEARBY_BLOCK <= model->node_count;
  return starts_block ? sl_skip_clear_blocks(model, set, position, node) : node;
}
