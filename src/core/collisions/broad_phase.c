#include "core/collisions/broad_phase.h"

#include "core/collisions/rounded_box.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A key is a Morton code above a box's index. One far box leaves all the others in a single cell,
// which is then given a finer grid of its own, up to MOST_GRIDS deep.
enum { CODE_SHIFT = 32, CELLS = 1024, MOST_GRIDS = 6, FEW_KEYS = 24 };

// A branch's first child comes just after it.
typedef struct sl_branch {
  sl_rounded_box box;
  int second;    // its other child; for a leaf, the complement of its box's index
  float urgency; // of two branches, the one with more is split first
} sl_branch;

bool sl_broad_phase_reserve(sl_broad_phase *phase, int capacity) {
  if (phase->boxes && phase->capacity >= capacity) {
    return true;
  }
  sl_broad_phase_destroy(phase);
  bool ok = true;
  size_t count = (size_t)capacity;
  phase->boxes = sl_allocate(count, sizeof(sl_box), &ok);
  phase->tree = sl_allocate(2 * count, sizeof(sl_branch), &ok);
  phase->keys = sl_allocate(count, sizeof(uint64_t), &ok);
  phase->spare = sl_allocate(count, sizeof(uint64_t), &ok);
  phase->capacity = capacity;
  if (!ok) {
    sl_broad_phase_destroy(phase);
  }
  return ok;
}

void sl_broad_phase_destroy(sl_broad_phase *phase) {
  free(phase->boxes);
  free(phase->tree);
  free(phase->keys);
  free(phase->spare);
  *phase = (sl_broad_phase){0};
}

static void sort_few(uint64_t *keys, int count, int lowest_bit) {
  for (int i = 1; i < count; i++) {
    uint64_t key = keys[i];
    int place = i;
    for (; place > 0 && keys[place - 1] >> lowest_bit > key >> lowest_bit; place--) {
      keys[place] = keys[place - 1];
    }
    keys[place] = key;
  }
}

void sl_sort_keys(uint64_t *keys, uint64_t *spare, int count, int lowest_bit) {
  if (count <= FEW_KEYS) {
    sort_few(keys, count, lowest_bit);
    return;
  }
  uint64_t differing = 0;
  for (int i = 0; i < count; i++) {
    differing |= keys[i] ^ keys[0];
  }
  for (int shift = lowest_bit; shift < 64; shift += 8) {
    if ((differing >> shift & 255) == 0) {
      continue;
    }
    int start[257] = {0};
    for (int i = 0; i < count; i++) {
      start[(keys[i] >> shift & 255) + 1]++;
    }
    for (int digit = 0; digit < 256; digit++) {
      start[digit + 1] += start[digit];
    }
    for (int i = 0; i < count; i++) {
      spare[start[keys[i] >> shift & 255]++] = keys[i];
    }
    memcpy(keys, spare, (size_t)count * sizeof *keys);
  }
}

// Puts two zeros between each two of ten bits.
static uint32_t spread(uint32_t bits) {
  bits = (bits | bits << 16) & 0x030000FF;
  bits = (bits | bits << 8) & 0x0300F00F;
  bits = (bits | bits << 4) & 0x030C30C3;
  return (bits | bits << 2) & 0x09249249;
}

// On a grid of cubes that just holds the centres of these keys' boxes.
SL_COMPACT static void sort_by_cell(sl_broad_phase *phase, uint64_t *keys, int count) {
  double low[] = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
  double size = 0;
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    double high = -HUGE_VAL;
    for (int i = 0; i < count; i++) {
      const sl_box *box = &phase->boxes[(uint32_t)keys[i]];
      low[axis] = sl_min(low[axis], box->low[axis] + box->high[axis]);
      high = sl_max(high, box->low[axis] + box->high[axis]);
    }
    size = sl_max(size, high - low[axis]);
  }
  double scale = size > 0 ? CELLS / size : 0;
  for (int i = 0; i < count; i++) {
    uint32_t index = (uint32_t)keys[i];
    const sl_box *box = &phase->boxes[index];
    uint64_t code = 0;
    for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
      double cell = (box->low[axis] + box->high[axis] - low[axis]) * scale;
      code = code << 1 | spread(cell > 0 ? (uint32_t)sl_min(cell, CELLS - 1) : 0);
    }
    keys[i] = code << CODE_SHIFT | index;
  }
  sl_sort_keys(keys, phase->spare, count, CODE_SHIFT);
}

// Makes the branch at `at` for these keys. With all that is under it, it fills 2 × count − 1.
// NOLINTNEXTLINE(misc-no-recursion): the depth is at most the bits of MOST_GRIDS codes and an index
static void grow(sl_broad_phase *phase, int at, uint64_t *keys, int count, int grids) {
  if (count == 1) {
    phase->tree[at].urgency = -1;
    phase->tree[at].second = ~(int)(uint32_t)keys[0];
    return;
  }
  if ((keys[0] ^ keys[count - 1]) >> CODE_SHIFT == 0 && count > 2 && grids < MOST_GRIDS) {
    sort_by_cell(phase, keys, count);
    grids++;
  }
  uint64_t differing = keys[0] ^ keys[count - 1];
  int split = count / 2;
  if (differing >> CODE_SHIFT) {
    int bit = 63 - __builtin_clzll(differing);
    split = count - 1;
    for (int before = 0; split - before > 1;) {
      int middle = (before + split) / 2;
      *(keys[middle] >> bit & 1 ? &split : &before) = middle;
    }
  }
  phase->tree[at].second = at + 2 * split;
  grow(phase, at + 1, keys, split, grids);
  grow(phase, at + 2 * split, keys + split, count - split, grids);
}

void sl_broad_phase_build(sl_broad_phase *phase, int count) {
  phase->count = count;
  for (int i = 0; i < count; i++) {
    phase->keys[i] = (uint64_t)i;
  }
  if (count > 0) {
    grow(phase, 0, phase->keys, count, 0);
    // A box in the middle of the order is seldom one that has flown off alone.
    memcpy(phase->origin, phase->boxes[(uint32_t)phase->keys[count / 2]].low, sizeof phase->origin);
  }
  sl_broad_phase_refit(phase, NULL);
}

static inline bool has_changed(const sl_branch *branch) {
  return branch->box.high[3] > 0;
}

void sl_broad_phase_refit(sl_broad_phase *phase, const bool *changed) {
  for (int at = 2 * phase->count - 2; at >= 0; at--) {
    sl_branch *branch = &phase->tree[at];
    sl_rounded_box *box = &branch->box;
    if (branch->second >= 0) {
      sl_join_boxes(box, &branch[1].box, &phase->tree[branch->second].box);
      // The larger goes first. But little of a changed one may have changed.
      lanes size = lanes_load(box->high) - lanes_load(box->low);
      float girth = size[0] + size[1] + size[2];
      branch->urgency = girth > 0 ? girth * (1 + 15 * box->high[3]) : 0;
    } else if (!changed || changed[~branch->second]) {
      sl_round_box(box, &phase->boxes[~branch->second], phase->origin);
    } else if (has_changed(branch)) {
      sl_mark_box(box, false);
    }
  }
}

typedef struct search {
  const sl_branch *tree;
  sl_overlap_visitor *visit;
  void *context;
} search;

static inline bool may_meet(const sl_branch *a, const sl_branch *b) {
  return !sl_lanes_any(sl_boxes_apart(&a->box, &b->box));
}

// Two branches that may meet.
typedef struct meeting {
  const sl_branch *a, *b;
} meeting;

// A meeting is split at most once for each level of its two branches, which is fewer than SPLITS.
enum { BATCH = 32, BROAD = 256, SPLITS = 512 };

typedef struct agenda {
  meeting open[BROAD + BATCH + SPLITS];
  meeting leaves[2 * BATCH + 1];
  int open_count;
} agenda;

static bool visit_leaves(const search *with, meeting two) {
  int first = ~two.a->second;
  int second = ~two.b->second;
  return with->visit(with->context, first < second ? first : second,
                     first < second ? second : first);
}

// Whether boxes overlap is too hard to foretell for a jump, so this takes none.
static inline void note(agenda *plan, int *open, int *leaves, const sl_branch *a,
                        const sl_branch *b) {
  int meets = may_meet(a, b);
  int are_leaves = (a->second & b->second) < 0;
  plan->open[*open] = plan->leaves[*leaves] = (meeting){a, b};
  *open += meets & !are_leaves;
  *leaves += meets & are_leaves;
}

// Splits the latest meetings, and visits the leaves that they give. Once there are many, it goes
// one at a time, which is depth first and so needs little room.
static bool split(const search *with, agenda *plan) {
  int count = plan->open_count > BROAD ? 1 : plan->open_count < BATCH ? plan->open_count : BATCH;
  int open = plan->open_count - count;
  int leaves = 0;
  meeting batch[BATCH];
  for (int i = 0; i < count; i++) {
    const sl_branch *const two[] = {plan->open[open + i].a, plan->open[open + i].b};
    int larger = two[1]->urgency > two[0]->urgency;
    batch[i] = (meeting){two[larger], two[!larger]};
  }
  for (int i = 0; i < count; i++) {
    note(plan, &open, &leaves, batch[i].a + 1, batch[i].b);
    note(plan, &open, &leaves, with->tree + batch[i].a->second, batch[i].b);
  }
  plan->open_count = open;
  for (int i = 0; i < leaves; i++) {
    if (!visit_leaves(with, plan->leaves[i])) {
      return false;
    }
  }
  return true;
}

bool sl_broad_phase_pairs(const sl_broad_phase *phase, sl_overlap_visitor *visit, void *context) {
  const search with = {phase->tree, visit, context};
  agenda plan;
  plan.open_count = 0;
  bool goes_on = true;
  for (int at = 0; goes_on && at < 2 * phase->count - 1; at++) {
    const sl_branch *branch = &phase->tree[at];
    if (branch->second < 0) {
      continue;
    }
    if (!has_changed(branch)) {
      // Skips to its second child, as the first lies between.
      at = branch->second - 1;
      continue;
    }
    int leaves = 0;
    note(&plan, &plan.open_count, &leaves, branch + 1, phase->tree + branch->second);
    goes_on = leaves == 0 || visit_leaves(&with, plan.leaves[0]);
    while (goes_on && plan.open_count >= BATCH) {
      goes_on = split(&with, &plan);
    }
  }
  while (goes_on && plan.open_count > 0) {
    goes_on = split(&with, &plan);
  }
  return goes_on;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree
static bool descend(const search *with, const sl_branch *branch, const sl_branch *leaf) {
  if (!may_meet(branch, leaf)) {
    return true;
  }
  return branch->second < 0
             ? with->visit(with->context, leaf->second, ~branch->second)
             : descend(with, branch + 1, leaf) && descend(with, with->tree + branch->second, leaf);
}

bool sl_broad_phase_query(const sl_broad_phase *phase, const sl_box *box, int a,
                          sl_overlap_visitor *visit, void *context) {
  sl_branch leaf = {.second = a};
  sl_round_box(&leaf.box, box, phase->origin);
  return phase->count == 0 || descend(&(search){phase->tree, visit, context}, phase->tree, &leaf);
}
