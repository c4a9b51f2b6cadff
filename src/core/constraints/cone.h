// One node against all its surfaces at once. Each limits a move, a velocity or an acceleration
// along its normal, and the answer is the nearest vector that obeys them all.
#pragma once

#include "core/constraints/surfaces.h"
#include "core/model/rail.h"

typedef struct sl_limit {
  sl_point normal;
  double least; // of the vector's product with the normal
  double friction, speed;
  int surface;
} sl_limit;

typedef struct sl_limits {
  int count;
  int exact; // so many at the front must be met exactly
  sl_limit at[SL_MAX_SURFACES];
} sl_limits;

// The directions in which the pressed surfaces leave a node no choice.
typedef struct sl_basis {
  int count;
  sl_point at[SL_MAX_DIMENSIONS]; // orthonormal
} sl_basis;

typedef struct sl_reaction {
  sl_point fixed, free; // the answer without friction: its parts in the basis, and across it
  sl_basis basis;
  sl_surfaces pressed;
  double grip;  // Σ friction × push, the most that friction can take off the free part
  double power; // Σ speed × push
  int limit[SL_MAX_DIMENSIONS]; // that each direction came from
} sl_reaction;

// base + scale × step
SL_KERNEL sl_point sl_plus(sl_point base, double scale, sl_point step) {
  sl_add3(base.at, scale, step.at);
  return base;
}

SL_KERNEL sl_point sl_times(double scale, sl_point vector) {
  return (sl_point){{scale * vector.at[0], scale * vector.at[1], scale * vector.at[2]}};
}

static inline void sl_limits_clear(sl_limits *limits) {
  limits->count = limits->exact = 0;
}

void sl_limits_add(sl_limits *limits, int surface, const sl_gap *gap, double least);

// Of limits that contradict each other, the later wins.
sl_reaction sl_react(const sl_limits *limits, sl_point wanted);

// The answer with Coulomb's friction.
sl_point sl_with_friction(const sl_reaction *reaction);

// Leaves the part of a vector that lies along the surfaces.
void sl_flatten(const sl_basis *basis, double *vector);

// Takes up to `most` off its length. What is left of a shorter one is exactly zero.
sl_point sl_shrink(sl_point vector, double most);

// Limits for each of `set` at this point, to a velocity that does not enter it.
void sl_limits_to_leave(sl_limits *limits, const sl_model *model, sl_surfaces set, int node,
                        const double *point);

// The nearest velocity that enters none of `touched`, less the friction of that impulse.
sl_point sl_allowed_velocity(const sl_model *model, sl_surfaces touched, int node,
                             const double *point, sl_point velocity);
