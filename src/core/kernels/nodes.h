// The passes over the nodes that leapfrog takes in a large scene. See solve/large_leapfrog.h.
//
// The half kick that ends a substep and the one that begins the next are the same: h/2m times the
// force, with the drag at the velocity between them. So a copy of the velocity, in the kernels'
// precision, is first taken to the substep's end. The kick follows from that, and only adding it to
// the state is in double precision.
#pragma once

#include "core/model/state.h"

// A pass takes at most so many nodes, and either one or a multiple of four.
enum { SL_STRIP = 1024 };

// What a pass does, in this order. Any way of grouping these into passes gives the same bits.
typedef enum sl_node_moves {
  SL_PREDICT = 1 << 0, // takes the copy to the end of the substep, and sets `change` to −`carried`
  SL_AMEND = 1 << 1,   // adds `change` to `carried`, and its kick to the copy
  SL_END = 1 << 2,   // kicks the state to the end; without it, the state is amended as the copy is
  SL_BEGIN = 1 << 3, // the kick and the drift of the next substep
  // What there is to see to.
  SL_WITH_DRAG = 1 << 4,
  SL_WITH_CARRIED = 1 << 5,
  SL_WITH_FASTEST = 1 << 6,                      // of the sums
  SL_WITH_COPY = SL_WITH_DRAG | SL_WITH_CARRIED, // either needs it
} sl_node_moves;

// Arrays hold every x, then every y, then every z. Those of no type are in the kernels' precision.
// One that the scene does not need is NULL.
typedef struct sl_node_pass {
  const sl_model *model;
  sl_state *state;
  double h;
  const void *mass, *inverse_mass;
  const void *pull;       // the springs' force; in double precision, with the weight
  float *rounded;         // in single precision, where a drift leaves a copy of the positions
  void *copy;             // of the velocities
  void *carried, *change; // the force of dampers and wind, and what it has since changed by
} sl_node_pass;

// The first three are of the velocities v at the end of the substep.
typedef struct sl_node_sums {
  double speeds;                     // Σ v²
  double power;                      // Σ carried · v
  double lead;                       // Σ carried · the half kick
  double fastest[SL_MAX_DIMENSIONS]; // the largest squared speed along each axis, in a drift
} sl_node_sums;

// One turn of a three-term recurrence: `latest` = scale × `next`, and then `next` = `source` +
// of_latest × `latest` + of_earlier × what `latest` was. `trial` is h × inverse_mass × `latest`.
typedef struct sl_recurrence {
  const void *source, *inverse_mass;
  void *latest, *next, *trial;
  double h, scale, of_latest, of_earlier;
} sl_recurrence;
