// Finds which boxes overlap, in any dimension and at any mix of sizes. It is a tree of bounding
// boxes in Morton order, so the cost is linear in the boxes and the overlaps. The same boxes always
// give the same overlaps in the same order, and only sl_broad_phase_reserve allocates.
#pragma once

#include "core/base/vectors.h"

#include <stdint.h>

// In a file that is compiled for speed, a function that is better small.
#define SL_COMPACT __attribute__((cold, noinline))

// With zeros past the scene's dimensions. Boxes that only touch count as overlapping, and so may
// those that single precision cannot tell from them.
typedef struct sl_box {
  double low[SL_MAX_DIMENSIONS], high[SL_MAX_DIMENSIONS];
} sl_box;

// See rounded_box.h.
typedef struct sl_rounded_box {
  float low[4], high[4];
} sl_rounded_box;

typedef struct sl_broad_phase {
  sl_box *boxes; // the caller fills these in
  int capacity, count;
  struct sl_branch *tree;
  double origin[SL_MAX_DIMENSIONS]; // of the tree's boxes, which are rounded
  uint64_t *keys, *spare;
} sl_broad_phase;

// Makes room for so many boxes in a phase that is zeroed or in use. False, with it left empty, if
// there is no memory.
bool sl_broad_phase_reserve(sl_broad_phase *phase, int capacity);
void sl_broad_phase_destroy(sl_broad_phase *phase);

// Makes the tree of the first `count` boxes.
void sl_broad_phase_build(sl_broad_phase *phase, int count);

// Cheaper than a new tree, once some boxes have changed. sl_broad_phase_pairs will then leave out
// each pair of which neither is marked in `changed`; NULL marks all.
void sl_broad_phase_refit(sl_broad_phase *phase, const bool *changed);

// Returns whether the search should go on.
typedef bool sl_overlap_visitor(void *context, int a, int b);

// Visits each overlapping pair once, with a < b. False if the visitor stopped it.
bool sl_broad_phase_pairs(const sl_broad_phase *phase, sl_overlap_visitor *visit, void *context);

// Visits (a, b) for each box b that overlaps `box`; `a` is only passed on.
bool sl_broad_phase_query(const sl_broad_phase *phase, const sl_box *box, int a,
                          sl_overlap_visitor *visit, void *context);

// Sorts in linear time, by the bits from `lowest_bit` up. `spare` is as long as `keys`.
void sl_sort_keys(uint64_t *keys, uint64_t *spare, int count, int lowest_bit);

static inline bool sl_boxes_overlap(const sl_box *a, const sl_box *b) {
  bool overlap = true;
  SL_UNROLL
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    overlap &= a->low[axis] <= b->high[axis];
    overlap &= b->low[axis] <= a->high[axis];
  }
  return overlap;
}

// Grows `box` to hold `other`.
static inline void sl_box_include(sl_box *box, const sl_box *other) {
  SL_UNROLL
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    box->low[axis] = sl_min(box->low[axis], other->low[axis]);
    box->high[axis] = sl_max(box->high[axis], other->high[axis]);
  }
}

// Around all that is within `reach` of the way from one point to another.
static inline sl_box sl_box_around(sl_point from, sl_point to, double reach) {
  sl_box box;
  SL_UNROLL
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    box.low[axis] = sl_min(from.at[axis], to.at[axis]) - reach;
    box.high[axis] = sl_max(from.at[axis], to.at[axis]) + reach;
  }
  return box;
}
