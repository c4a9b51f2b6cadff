// Collisions of blocks in 1D, discs in 2D and balls in 3D, and of nodes with solid springs in 2D.
// They are the first row of sl_constraints. The method moves every node as if it were free, and
// then, for each substep:
//
//   paths.h     takes each node's move as a parabola, which is exact under a constant force
//   listing.h   lists the pairs that may meet
//   pairs.h     measures their gaps
//   bounces.h   follows the paths from one impact to the next, in the order of time
//   resting.h   solves the lasting contacts together, for positions and then for velocities
//   impacts.c   stores the result for the nodes that met another part, and books the energy
//
// In 1D, train.h tells the hand how far it can push.
// Before an implicit solve, resting.h also finds the loads that it is to bear.
// Walls, obstacles and rods take part in all of that, since a blow or a weight passes on to them.
#pragma once

#include "core/base/status.h"
#include "core/model/state.h"

typedef struct sl_impacts sl_impacts;
struct sl_correction;

// Whether the model has anything for these collisions to act on.
bool sl_has_colliders(const sl_model *model);

// Allocates *impacts, if it is NULL and the model needs it.
sl_status sl_impacts_reserve(sl_impacts **impacts, const sl_model *model);
void sl_impacts_destroy(sl_impacts *impacts);

// Nothing is kept from one step to the next, so a run that is saved and resumed has the same bits.
// This and the next accept NULL.
void sl_impacts_begin_step(sl_impacts *impacts);

// For each node, whether the substep in progress has solved its contacts, surfaces included.
const bool *sl_impacts_solved(const sl_impacts *impacts);

// For an implicit solve, before it. Finds the parts that rest on each other, or are about to, from
// a substep in which every node coasts. Returns whether a spring or drag holds back any of them:
// free masses do as well without loads.
bool sl_find_rests(const struct sl_correction *step);

// Adds the pushes between those parts, in kg·m, that keep these moves from closing `scale` times
// their gaps.
void sl_add_loads(sl_impacts *impacts, const sl_vectors *moves, double scale, sl_vectors *loads);

// Whether an equilibrium that was found without collisions would be wrong with them: parts overlap
// in it, or a node has left a solid spring that it lay on.
bool sl_impacts_forbid(sl_impacts *impacts, const sl_model *model, const sl_state *now,
                       const sl_state *settled);

// The gap that a solid spring keeps from the surface of a node. Zero if none is solid.
double sl_solid_thickness(const sl_model *model);
