#include "core/solve/workspace.h"

#include "core/collisions/faces/faces.h"
#include "core/collisions/impacts.h"
#include "core/constraints/contact.h"
#include "core/solve/adaptive.h"
#include "core/solve/implicit/minimiser.h"
#include "core/solve/integrators.h"
#include "core/solve/large_leapfrog.h"
#include "core/solve/shortcuts.h"

#include <stdlib.h>

sl_workspace sl_workspace_create(const sl_model *model, bool *ok) {
  sl_workspace work = {.stale = sl_caches_depending_on(SL_CHANGED_EVERYTHING)};
  work.force = sl_vectors_create(model->node_count, model->dimensions, ok);
  work.inverse_mass = sl_allocate((size_t)model->node_count, sizeof(double), ok);
  work.breaking_lengths = sl_allocate((size_t)model->spring_count, sizeof(double), ok);
  work.before = sl_state_create(model, ok);
  for (size_t i = 0; i < sizeof work.scratch / sizeof *work.scratch; i++) {
    work.scratch[i] = sl_vectors_create(model->node_count, model->dimensions, ok);
  }
  return work;
}

void sl_workspace_destroy(sl_workspace *work) {
  sl_vectors_destroy(&work->force);
  free(work->inverse_mass);
  free(work->breaking_lengths);
  sl_wind_faces_destroy(&work->wind_faces);
  sl_face_collisions_destroy(work->faces);
  sl_carried_destroy(&work->carried);
  sl_joints_destroy(&work->joints);
  sl_impacts_destroy(work->impacts);
  sl_springs_destroy(&work->springs);
  sl_minimiser_destroy(work->minimiser);
  sl_state_destroy(&work->before);
  sl_contacts_destroy(&work->contacts);
  for (size_t i = 0; i < sizeof work->scratch / sizeof *work->scratch; i++) {
    sl_vectors_destroy(&work->scratch[i]);
  }
}

static bool uses_kernels(const sl_model *model) {
  return !sl_integrators[model->solver.method].implicit &&
         (model->solver.precision == SL_SINGLE || model->spring_count >= SL_FEWEST_BATCHED);
}

sl_status sl_workspace_reserve(const sl_model *model, sl_workspace *work) {
  bool ok = sl_contacts_reserve(&work->contacts, model);
  ok = ok && sl_impacts_reserve(&work->impacts, model) == SL_OK;
  if (ok && sl_has_air(model)) {
    ok = sl_wind_faces_reserve(&work->wind_faces, model);
  }
  if (ok && uses_kernels(model)) {
    ok = sl_springs_reserve(&work->springs, model, model->solver.precision,
                            work->substep_range.extremes.damping > 0);
  }
  if (!ok || !sl_face_collisions_reserve(&work->faces, model) || !sl_large_reserve(model, work)) {
    return SL_OUT_OF_MEMORY;
  }
  // Even if none acts now, as a reset mends what has been cut.
  sl_status status = model->has_special_parts ? sl_joints_reserve(&work->joints, model) : SL_OK;
  work->stale |= SL_CACHE_JOINTS;
  if (status != SL_OK) {
    return status;
  }
  int method = model->solver.method;
  return sl_integrators[method].implicit ? sl_minimiser_reserve(&work->minimiser, model, method)
                                         : SL_OK;
}

// The jointed methods apply the drivers themselves.
static sl_rows driver_row(void) {
  extern const sl_drive sl_driver_drive;
  int row = 0;
  while (sl_drives[row] != &sl_driver_drive.effect) {
    row++;
  }
  return 1U << row;
}

static sl_acting_rows find_acting(const sl_model *model) {
  sl_acting_rows acting = {
      .extra_terms = sl_acting(sl_terms, model, SL_BUILT_IN),
      .velocity_forces = sl_acting(sl_velocity_forces, model, SL_NO_SHORTCUT),
      .drives = sl_acting(sl_drives, model, SL_NO_SHORTCUT),
      .allow_fusing = sl_all_allow(model, SL_FUSED_SUBSTEPS),
      .effort = 50 + model->spring_count + 2.0 * model->node_count +
                (sl_has_air(model) ? 10.0 * model->face_count : 0) + sl_face_effort(model),
      .jointed = sl_has_joints(model),
      .adaptive = sl_substeps_adapt(model),
  };
  acting.around_substep = acting.drives & ~(acting.jointed ? driver_row() : 0);
  for (sl_rows left = acting.extra_terms; left; left = sl_other_rows(left)) {
    acting.effort += sl_first_term(left)->effort ? sl_first_term(left)->effort(model) : 0;
  }
  bool implicit = sl_integrators[model->solver.method].implicit;
  for (sl_rows left = sl_acting(sl_constraints, model, SL_NO_SHORTCUT); left;
       left = sl_other_rows(left)) {
    const sl_constraint *constraint = sl_first_constraint(left);
    if (!constraint->correct_positions) {
      continue;
    }
    if (model->solver.method == SL_LEAPFROG && constraint->within_leapfrog) {
      acting.within_leapfrog |= 1U << sl_first_row(left);
    } else if (!(implicit && constraint->in_implicit_solve &&
                 constraint->in_implicit_solve(model))) {
      acting.after_substep |= 1U << sl_first_row(left);
    }
  }
  return acting;
}

void sl_workspace_refresh(const sl_model *model, const sl_state *state, sl_workspace *work,
                          unsigned wanted) {
  unsigned due = work->stale & wanted;
  if (due & SL_CACHE_SPRINGS) {
    work->breakable = sl_find_breaking_lengths(model, work->breaking_lengths);
    // The kernels' order of sums depends on which springs there are. Taken one at a time, a torn
    // scene gives the same bits when it is saved without its broken springs.
    bool one_at_a_time =
        (work->breakable && model->solver.precision == SL_DOUBLE) || work->plan.avoids_floats;
    work->kernels = uses_kernels(model) && !one_at_a_time ? sl_kernels_of(&work->springs) : NULL;
    if (work->kernels) {
      sl_springs_pack(&work->springs, model, model->stiffness, model->rest_length);
      sl_springs_pack_limits(&work->springs, work->breaking_lengths);
    }
  }
  if (due & SL_CACHE_ACTING) {
    work->acting = find_acting(model);
    sl_face_collisions_forget(work->faces);
    if (sl_has_air(model)) {
      sl_wind_faces_list(&work->wind_faces, model);
    }
  }
  if (due & SL_CACHE_JOINTS && work->joints.order) {
    sl_joints_list(&work->joints, model, state->held);
  }
  if (due & SL_CACHE_FORCE) {
    sl_workspace_find_force(model, state, work);
  }
  if (due & SL_CACHE_MOBILITY) {
    for (int node = 0; node < model->node_count; node++) {
      bool moved_by_forces = !model->pinned[node] && node != state->held;
      work->inverse_mass[node] = moved_by_forces ? 1 / model->mass[node] : 0;
    }
  }
  if (due & SL_CACHE_SUBSTEP_RANGE) {
    work->substep_range = sl_find_substep_range(model, work->scratch[0].axis[0]);
  }
  work->stale &= ~due;
}
