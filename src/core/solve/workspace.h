// Caches and scratch space. All of it can be rebuilt from the model and the state.
#pragma once

#include "core/base/status.h"
#include "core/constraints/constraints.h"
#include "core/drive/velocity_forces.h"
#include "core/joints/joints.h"
#include "core/kernels/springs.h"
#include "core/model/state.h"
#include "core/solve/carried.h"
#include "core/solve/changes.h"
#include "core/solve/substeps.h"
#include "core/terms/springs.h"

// The rows of each table that act.
typedef struct sl_acting_rows {
  sl_rows extra_terms;                    // beyond those that are built in
  sl_rows within_leapfrog, after_substep; // constraints, by when the method needs them
  sl_rows velocity_forces, drives;
  sl_rows around_substep; // the drives that act before and after it
  bool allow_fusing;
  bool jointed;  // solve/jointed.h takes the substeps
  bool adaptive; // solve/adaptive.h has a say in their number
  double effort; // of a substep, roughly, in spring updates
} sl_acting_rows;

typedef struct sl_workspace {
  unsigned stale;       // sl_cache bits
  sl_vectors force;     // minus the gradient at the current positions; never depends on velocity
  double *inverse_mass; // zero for a node that is pinned or held
  sl_substep_range substep_range;
  sl_step_plan plan; // of the step under way, or the last
  sl_acting_rows acting;
  bool breakable;
  bool overstrained;        // under a plan that is `large`: a spring may have just passed its limit
  double *breaking_lengths; // as sl_find_breaking_lengths gives them
  sl_wind_faces wind_faces; // is not allocated until there is air
  sl_joints joints;         // nor these until there are special parts
  struct sl_impacts *impacts; // nor this until parts collide
  sl_springs springs;
  const sl_spring_kernels *kernels; // NULL if the springs are taken one at a time

  sl_state before;       // the motion as the substep in progress began, if anything will ask
  sl_carried carried;    // is not allocated unless the scene is large
  sl_contacts contacts;  // is not allocated until there are walls
  sl_vectors scratch[2]; // a reading may overwrite the first while a step is under way
  int iterations;        // that the implicit substep in progress has had
  double held_loss;      // the watts that its steady velocity forces dissipate
  struct sl_minimiser *minimiser; // NULL until an implicit method is chosen

  struct sl_face_collisions *faces; // NULL until faces collide
  bool crowded;                     // the contacts of the step under way have outgrown their memory
} sl_workspace;

sl_workspace sl_workspace_create(const sl_model *model, bool *ok);
void sl_workspace_destroy(sl_workspace *work);

// Allocates what the model's settings need, so that no step has to.
sl_status sl_workspace_reserve(const sl_model *model, sl_workspace *work);

// Sets work->force from the positions.
static inline void sl_workspace_find_force(const sl_model *model, const sl_state *state,
                                           sl_workspace *work) {
  if (work->kernels) {
    work->kernels->find_force(&work->springs, model, &state->position, &work->force);
  } else {
    sl_find_built_in_force(model, &state->position, &work->force);
  }
  if (work->acting.extra_terms) {
    sl_terms_add_force(work->acting.extra_terms, model, &state->position, 1, &work->force);
  }
}

// Adds these velocity forces, for a substep of length h.
static inline sl_power sl_workspace_add_velocity_forces(const sl_model *model,
                                                        const sl_state *state,
                                                        const sl_workspace *work, sl_rows rows,
                                                        double h, sl_vectors *force) {
  sl_motion motion = {model, state, &work->springs, work->kernels, &work->wind_faces, h};
  return sl_sum_velocity_forces(rows, &motion, force);
}

// `changes` is sl_change bits.
static inline void sl_workspace_note(sl_workspace *work, unsigned changes) {
  work->stale |= sl_caches_depending_on(changes);
}

// Rebuilds those of the `wanted` caches that are stale.
void sl_workspace_refresh(const sl_model *model, const sl_state *state, sl_workspace *work,
                          unsigned wanted);
