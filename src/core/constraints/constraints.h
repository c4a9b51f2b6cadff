// A method moves its nodes as if they were free, and each constraint then corrects their positions,
// and then their velocities. Each is one file and one row of sl_constraints.
#pragma once

#include "core/kernels/nodes.h"
#include "core/model/effects.h"
#include "core/model/state.h"

// When each node must next be tried against each surface. See met.h.
typedef struct sl_watch {
  bool valid;       // false once anything but a substep has moved the nodes
  bool points;      // no node has a radius, which spares the cache that array
  double travelled; // since then, at most, by any node
  float *due;       // what that will be by then: for each surface, `blocks` whole blocks of nodes
  float *soonest;   // the least of those: for each surface, `blocks` of them
  int blocks;
} sl_watch;

// What the surfaces' correction of positions leaves for that of velocities. See contact.c.
typedef struct sl_contacts {
  struct sl_touch *touches; // the nodes that one still surface holds: see sliding.h
  int *others;              // the rest of those that it corrected
  int touch_count, other_count;
  unsigned *pending; // for each of the rest: the surfaces that hold it, and whether it bounced
  sl_point *halfway; // each node's velocity between the two half kicks
  struct sl_bounce *bounces;
  sl_watch watch;    // is not allocated unless the scene is large
  double loss, work; // that are not booked yet
} sl_contacts;

// The substep that is being corrected.
typedef struct sl_correction {
  const sl_model *model;
  sl_state *state;
  const sl_state *before;     // its positions and velocities as it began
  const sl_vectors *force;    // −∇W, for a row that reads it
  const double *inverse_mass; // zero for a node that is pinned, held or jointed
  sl_contacts *contacts;      // the surfaces' scratch space
  double h;
  bool finished; // false within leapfrog, where positions are corrected with velocities half a step
                 // on
  double later;  // what is left of the substep, if this is only a piece of it
  struct sl_impacts *impacts;
  const bool *collided; // NULL, or true for each node whose surfaces the collisions have dealt with
  struct sl_face_collisions *faces;
  bool *crowded;            // set if collisions outgrow their memory
  const sl_node_pass *pass; // NULL, unless it works between those of a large scene: see between.h
  double travel;            // in that case, the furthest that any node has just drifted
} sl_correction;

// Whether the walls and obstacles are to correct this node.
static inline bool sl_is_corrected(const sl_correction *step, int node) {
  return step->inverse_mass[node] > 0 && !(step->collided && step->collided[node]);
}

// A correction books its work in the state, as `dissipated` or `driver_work`. All but the effect
// may be left out; a row without correct_positions has a method of its own, as the joints do.
typedef struct sl_constraint {
  sl_effect effect;
  // Under leapfrog it corrects positions after the drift and velocities after the closing kick, as
  // RATTLE does. Otherwise, and under the other methods, both follow the finished substep.
  bool within_leapfrog;
  // Whether it will, after this finished substep. That costs an evaluation before each of the two
  // corrections, and otherwise step->force is NULL.
  bool (*reads_force)(const sl_correction *step);
  bool (*correct_positions)(const sl_correction *step); // returns whether any node moved
  void (*correct_velocities)(const sl_correction *step);
  bool (*in_implicit_solve)(const sl_model *model); // the solve meets it, and needs no correction
} sl_constraint;

extern const sl_effect *const sl_constraints[];

static inline const sl_constraint *sl_first_constraint(sl_rows constraints) {
  return (const sl_constraint *)sl_constraints[sl_first_row(constraints)];
}
