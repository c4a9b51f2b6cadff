// Two neighbouring nodes in double precision, for a constraint that works between the passes of
// nodes.h.
#pragma once

#include "core/base/lanes.h"
#include "core/kernels/nodes.h"

// A vector for each, with zeros past the scene's dimensions, which are two or three.
typedef struct two_points {
  pair at[SL_MAX_DIMENSIONS];
} two_points;

// Two nodes take the first two lanes.
typedef float floats __attribute__((vector_size(16)));

#ifdef __wasm_simd128__
#define floats_load(from) ((floats)wasm_v128_load64_zero(from))
#define floats_widen(two) ((pair)wasm_f64x2_promote_low_f32x4((v128_t)(two)))
#define floats_min __builtin_wasm_pmin_f32x4
#define floats_above(four, limit) wasm_i32x4_bitmask((v128_t)((four) > (limit)))
#define bits_of(condition) wasm_i64x2_bitmask((v128_t)(condition))

// Without the shuffle, Clang converts one lane at a time.
SL_KERNEL void floats_store(float *to, pair two) {
  v128_t narrow = wasm_f32x4_demote_f64x2_zero((v128_t)two);
  wasm_v128_store64_lane(to, wasm_i64x2_shuffle(narrow, narrow, 0, 0), 1);
}
#else
SL_KERNEL floats floats_load(const float *from) {
  return (floats){from[0], from[1]};
}

SL_KERNEL pair floats_widen(floats two) {
  return (pair){two[0], two[1]};
}

SL_KERNEL void floats_store(float *to, pair two) {
  to[0] = (float)two[0];
  to[1] = (float)two[1];
}

SL_KERNEL floats floats_min(floats a, floats b) {
  for (int lane = 0; lane < 4; lane++) {
    a[lane] = b[lane] < a[lane] ? b[lane] : a[lane];
  }
  return a;
}

// These two give a bit for each lane.
SL_KERNEL unsigned floats_above(floats four, float limit) {
  unsigned bits = 0;
  for (int lane = 0; lane < 4; lane++) {
    bits |= (unsigned)(four[lane] > limit) << lane;
  }
  return bits;
}

SL_KERNEL unsigned bits_of(lane_bits condition) {
  return (unsigned)((condition[0] & 1) | (condition[1] & 2));
}
#endif

SL_KERNEL pair choose(lane_bits condition, pair if_so, pair if_not) {
  return (pair)((condition & (lane_bits)if_so) | (~condition & (lane_bits)if_not));
}

SL_KERNEL two_points two_load(const sl_vectors *vectors, int node) {
  double *const *axis = vectors->axis;
  return (two_points){{pair_load(axis[0] + node), pair_load(axis[1] + node),
                       axis[2] ? pair_load(axis[2] + node) : (pair){0}}};
}

SL_KERNEL two_points two_of(sl_point point) {
  return (two_points){{lanes_all(point.at[0]), lanes_all(point.at[1]), lanes_all(point.at[2])}};
}

SL_KERNEL pair two_dot(two_points a, two_points b) {
  return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

SL_KERNEL pair two_size(two_points a) {
  return pair_abs(a.at[0]) + pair_abs(a.at[1]) + pair_abs(a.at[2]);
}

SL_KERNEL two_points two_times(pair scale, two_points a) {
  return (two_points){{scale * a.at[0], scale * a.at[1], scale * a.at[2]}};
}

SL_KERNEL two_points two_plus(two_points a, two_points b) {
  return (two_points){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2]}};
}

SL_KERNEL two_points two_minus(two_points a, two_points b) {
  return (two_points){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
}

// Stores the `chosen` lanes. Unless `copy` is NULL, it is an array of the pass that follows them.
SL_KERNEL void two_store(const sl_vectors *vectors, int node, lane_bits chosen, two_points values,
                         void *copy, bool rounded) {
  SL_UNROLL
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    if (axis < 2 || vectors->axis[axis]) {
      double *to = vectors->axis[axis] + node;
      pair value = choose(chosen, values.at[axis], pair_load(to));
      pair_store(to, value);
      if (copy && rounded) {
        floats_store((float *)copy + (to - vectors->axis[0]), value);
      } else if (copy) {
        pair_store((double *)copy + (to - vectors->axis[0]), value);
      }
    }
  }
}

// What a pass's half kicks are found from, where a loop can keep it at hand.
typedef struct kicker {
  const void *mass, *inverse_mass, *pull, *carried;
  int nodes;
  bool rounded, flat;
  floats gravity[SL_MAX_DIMENSIONS];
  double half_h, half_drag;
} kicker;

SL_KERNEL kicker kicker_of(const sl_node_pass *pass) {
  const sl_model *model = pass->model;
  kicker made = {pass->mass,
                 pass->inverse_mass,
                 pass->pull,
                 pass->carried,
                 model->node_count,
                 pass->rounded,
                 model->dimensions == 2,
                 .half_h = pass->h / 2,
                 .half_drag = pass->h / 2 * model->air_drag};
  SL_UNROLL
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    made.gravity[axis] = (float)model->gravity[axis] - (floats){0};
  }
  return made;
}

typedef struct two_kicks {
  two_points gain; // before the air's drag
  pair slowing;    // the part of a velocity that the air takes
  pair mass, inverse_mass;
} two_kicks;

// The gain has the bits of that in node_moves.h, so the opposite velocity comes exactly to rest.
SL_KERNEL two_kicks find_two_kicks(const kicker *job, int node) {
  two_kicks kicks;
  // In 2D the last axis is read twice.
  int at[] = {node, node + job->nodes, node + (job->flat ? 1 : 2) * job->nodes};
  if (job->rounded) {
    floats mass = floats_load((const float *)job->mass + node);
    floats inverse_mass = floats_load((const float *)job->inverse_mass + node);
    floats force[SL_MAX_DIMENSIONS];
    SL_UNROLL
    for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
      force[axis] = floats_load((const float *)job->pull + at[axis]) + mass * job->gravity[axis];
    }
    SL_UNROLL
    for (int axis = 0; job->carried && axis < SL_MAX_DIMENSIONS; axis++) {
      force[axis] += floats_load((const float *)job->carried + at[axis]);
    }
    SL_UNROLL
    for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
      kicks.gain.at[axis] = floats_widen((float)job->half_h * (force[axis] * inverse_mass));
    }
    kicks.mass = floats_widen(mass);
    kicks.inverse_mass = floats_widen(inverse_mass);
  } else {
    kicks.mass = pair_load((const double *)job->mass + node);
    kicks.inverse_mass = pair_load((const double *)job->inverse_mass + node);
    SL_UNROLL
    for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
      pair force = pair_load((const double *)job->pull + at[axis]);
      if (job->carried) {
        force += pair_load((const double *)job->carried + at[axis]);
      }
      kicks.gain.at[axis] = job->half_h * (force * kicks.inverse_mass);
    }
  }
  if (job->flat) {
    kicks.gain.at[2] = (pair){0};
  }
  kicks.slowing = job->half_drag * kicks.inverse_mass;
  return kicks;
}
