// Finds which nodes of a block a substep took to a surface.
#pragma once

#include "core/constraints/constraints.h"
#include "core/constraints/nearby.h"

#include <stdint.h>

// A set of the nodes of one block, a bit each.
typedef uint32_t sl_block_nodes;

// A surface as the loops over many nodes read it. A wall is a plane here.
typedef struct sl_outline {
  bool flat, still;
  sl_point centre, normal;
  double level; // how far from the centre a point touches
  double scale; // of its coordinates, by which rounding is judged
  double friction, restitution;
} sl_outline;

// Those of the solid surfaces, each found when it is first needed.
typedef struct sl_outlines {
  const sl_model *model;
  sl_surfaces set, known;
  sl_outline at[SL_MAX_SURFACES];
} sl_outlines;

static inline void sl_outlines_begin(sl_outlines *outlines, const sl_model *model) {
  outlines->model = model;
  outlines->set = sl_solid_surfaces(model);
  outlines->known = 0;
}

void sl_find_outline(sl_outlines *outlines, int surface);

SL_KERNEL const sl_outline *sl_outline_of(sl_outlines *outlines, int surface) {
  if (!(outlines->known >> surface & 1)) {
    sl_find_outline(outlines, surface);
  }
  return &outlines->at[surface];
}

typedef struct sl_met {
  sl_surfaces surfaces; // that some node met
  sl_block_nodes any, several;
  sl_block_nodes nodes[SL_MAX_SURFACES]; // for each of `surfaces`
  // Sliding cannot take a node to a second surface, unless it is one of these and goes so far.
  sl_block_nodes doubtful;
  double clearance;
} sl_met;

// A node has met a surface if it is on or inside it, or has crossed a sphere on a straight line.
// Between passes, it is left alone until the fastest node could have used up its distance.
void sl_find_met(const sl_correction *step, sl_outlines *outlines, int first, sl_met *met);

// After a node has done more than slide.
static inline void sl_watch_again(const sl_watch *watch, sl_surfaces set, int node) {
  for (; set; set = sl_other_surfaces(set)) {
    int row = sl_first_surface(set) * watch->blocks;
    watch->soonest[row + node / SL_NEARBY_BLOCK] = watch->due[row * SL_NEARBY_BLOCK + node] = 0;
  }
}

SL_KERNEL int sl_count_in_block(const sl_model *model, int first) {
  return model->node_count - first < SL_NEARBY_BLOCK ? model->node_count - first : SL_NEARBY_BLOCK;
}

// The place of two neighbours that include the lowest of `nodes`, and start by place `last`.
SL_KERNEL int sl_next_two(sl_block_nodes nodes, int last) {
  return __builtin_ctz(nodes) < last ? __builtin_ctz(nodes) : last;
}

SL_KERNEL sl_block_nodes sl_after_two(sl_block_nodes nodes) {
  return nodes & ~(3 * (nodes & -nodes));
}

SL_KERNEL double sl_size_of(sl_point point) {
  return __builtin_fabs(point.at[0]) + __builtin_fabs(point.at[1]) + __builtin_fabs(point.at[2]);
}
