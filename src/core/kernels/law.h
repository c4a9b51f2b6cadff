// The physics of a vector of springs, in the precision of lanes.h.
#pragma once

#include "core/base/lanes.h"
#include "core/kernels/layout.h"

typedef enum pass_kind {
  ELASTIC,  // adds k(l − L)n to the lower end, and takes it from the upper one
  WATCHED,  // the same, and finds whether any is past its limit
  GRADIENT, // the opposite of that, and sums the energy
  DAMPING,  // adds c(n·Δv)n, and sums the power
} pass_kind;

typedef struct pass {
  const real *position, *velocity; // every x, then every y, then every z
  real *force;
  int nodes;
  const real *strength, *length, *limit; // by slot: k or c, L, and the l at which it breaks
  lanes *gathered;                       // space for the scattered springs' nodes
  real shortest;                         // ends that are closer count as this far apart, along x
} pass;

typedef struct totals {
  lanes work;        // Σ k(l − L)², or Σ c(n·Δv)²
  lanes sensitivity; // Σ |k(l − L)l|
  lane_bits past_limit;
} totals;

typedef struct arrows {
  lanes axis[SL_MAX_DIMENSIONS];
} arrows;

// From the lower ends to the upper ones.
typedef struct spans {
  arrows arrow;
  lanes length; // for a damper, c over its square
} spans;

// Slots are taken a stretch at a time, in short loops that the processor can overlap.
enum { STRETCH = 256 };

SL_KERNEL lanes dot(const arrows *a, const arrows *b, int dimensions) {
  lanes sum = a->axis[0] * b->axis[0];
  for (int axis = 1; axis < dimensions; axis++) {
    sum += a->axis[axis] * b->axis[axis];
  }
  return sum;
}

// A damper's division is here, which evens out the waits in the two loops.
SL_KERNEL spans measure(const pass *job, arrows arrow, const real *strengths, pass_kind kind,
                        int dimensions) {
  if (dimensions == 1) {
    return (spans){{{lanes_all(1)}}, kind == DAMPING ? lanes_load(strengths) : arrow.axis[0]};
  }
  lanes shortest = lanes_all(job->shortest);
  lanes squared = dot(&arrow, &arrow, dimensions);
  lane_bits coincident = (lane_bits)(squared == lanes_all(0));
  arrow.axis[0] = (lanes)((lane_bits)arrow.axis[0] | (coincident & (lane_bits)shortest));
  squared = lanes_max(shortest * shortest, squared);
  if (kind != DAMPING) {
    return (spans){arrow, lanes_sqrt(squared)};
  }
  // A huge damper with no length would overflow a float.
  lanes weight = lanes_load(strengths) / squared;
  return (spans){arrow, ROUNDED ? lanes_min(weight, lanes_all(0x1p127F)) : weight};
}

// What the lower ends get. `motion` is the upper ends' relative velocity.
SL_KERNEL arrows find_pull(const real *strengths, const real *lengths, const real *limits,
                           spans span, arrows motion, totals *sums, pass_kind kind,
                           int dimensions) {
  lanes scale;
  if (kind == DAMPING) {
    lanes opening = dot(&span.arrow, &motion, dimensions);
    scale = span.length * opening;
    sums->work += scale * opening;
  } else {
    lanes stretch = span.length - lanes_load(lengths);
    lanes tension = lanes_load(strengths) * stretch;
    scale = dimensions == 1 ? tension : tension / span.length;
    if (kind == WATCHED) {
      sums->past_limit |= (lane_bits)(span.length > lanes_load(limits));
    }
    if (kind == GRADIENT) {
      sums->work += tension * stretch;
      sums->sensitivity += lanes_abs(tension * span.length);
      scale = -scale;
    }
  }
  for (int axis = 0; axis < dimensions; axis++) {
    span.arrow.axis[axis] *= scale;
  }
  return span.arrow;
}

SL_KERNEL void keep(arrows *to, const arrows *from, int dimensions) {
  for (int axis = 0; axis < dimensions; axis++) {
    to->axis[axis] = from->axis[axis];
  }
}

SL_KERNEL void keep_span(spans *to, const spans *from, int dimensions) {
  keep(&to->arrow, &from->arrow, dimensions);
  to->length = from->length;
}
