// What solve/large_leapfrog.h carries from one substep to the next: chiefly, the force of dampers
// and wind.
//
// A substep is first ended with the old force. The force is then found at the velocity that this
// gives, and the kick is amended by the change. That is second order, and stable while γh < 1.
//
// Under heavier damping the amendment would overshoot, as the dampers resist it too. With G = hC/m,
// it is then multiplied by a polynomial Φ(G) that is near 1/(1 + G), by Chebyshev's iteration. Φ(0)
// is 1, which keeps the order. While 0 < (1 + G)Φ < 2 the dampers can only take energy, so leapfrog
// is stable whenever it would be without them. A steady creep is exact for any Φ. With s stages,
// which are passes over the dampers, that holds up to a γh of about 1.2 s².
#pragma once

#include "core/drive/velocity_forces.h"
#include "core/solve/substeps.h"

typedef struct sl_carried {
  bool valid;    // false as a step begins, since a state holds none of this
  float *masses; // in single precision; and then their inverses
  // Arrays of coordinates, in floats or doubles as the substep is. See kernels/nodes.h. They are
  // not allocated until the scene is damped.
  void *force, *change, *velocity;
  void *latest, *next, *trial; // for the iteration
  double wind_power;
} sl_carried;

// Allocates, in a zeroed or used struct. False if there is no memory.
bool sl_carried_reserve(sl_carried *carried, const sl_model *model, bool damped);
void sl_carried_destroy(sl_carried *carried);

// What it is found from.
typedef struct sl_carrying {
  sl_carried *carried;
  sl_motion motion;
  const sl_step_plan *plan;
  const double *inverse_mass;
  bool dampers, wind;
  bool rounded; // it is in floats, and the kernels have the positions already
} sl_carrying;

static inline double sl_carried_read(const sl_carrying *job, const void *values, size_t i) {
  return job->rounded ? ((const float *)values)[i] : ((const double *)values)[i];
}

// Sets `velocity` from the state.
void sl_carried_copy_velocities(const sl_carrying *job);

// Then sets the rest, from the state alone. `others` is the force that does not depend on velocity.
void sl_carried_begin(const sl_carrying *job, const sl_vectors *others);

// Sets `change`, which comes as minus the force, for the velocities in `velocity`.
void sl_carried_find_change(const sl_carrying *job);
