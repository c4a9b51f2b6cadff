// Boxes in single precision, for quick tests. Rounding keeps the order of numbers, so boxes that
// overlap still do. Along a fourth axis, two overlap only if one of them has changed.
#pragma once

#include "core/collisions/broad_phase.h"

#define SL_SINGLE_LANES
#include "core/base/lanes.h"

SL_KERNEL bool sl_lanes_any(lane_bits bits) {
#ifdef __wasm_simd128__
  return wasm_v128_any_true((v128_t)bits);
#else
  return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

static inline void sl_mark_box(sl_rounded_box *box, bool changed) {
  box->low[3] = changed ? 0 : 1;
  box->high[3] = changed;
}

// Set for each axis along which they are apart. One that is not a number is apart from all.
SL_KERNEL lane_bits sl_boxes_apart(const sl_rounded_box *a, const sl_rounded_box *b) {
  return ~((lanes_load(a->low) <= lanes_load(b->high)) &
           (lanes_load(b->low) <= lanes_load(a->high)));
}

SL_KERNEL void sl_join_boxes(sl_rounded_box *both, const sl_rounded_box *a,
                             const sl_rounded_box *b) {
  lanes_store(both->low, lanes_min(lanes_load(a->low), lanes_load(b->low)));
  lanes_store(both->high, lanes_max(lanes_load(a->high), lanes_load(b->high)));
}

// As seen from `origin`, and marked as changed.
SL_KERNEL void sl_round_box(sl_rounded_box *rounded, const sl_box *box, const double *origin) {
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    rounded->low[axis] = (float)(box->low[axis] - origin[axis]);
    rounded->high[axis] = (float)(box->high[axis] - origin[axis]);
  }
  sl_mark_box(rounded, true);
}
