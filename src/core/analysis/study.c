#include "core/analysis/study.h"

#include "core/solve/implicit.h"
#include "core/solve/integrators.h"

#include <stdlib.h>
#include <string.h>

static const double slice_multiplications = 4e6;

sl_status sl_study_create(const sl_model *original, const sl_state *state, sl_workspace *work,
                          sl_study **study) {
  sl_study *made = calloc(1, sizeof *made);
  if (!made) {
    return SL_OUT_OF_MEMORY;
  }
  bool ok = true;
  sl_model *model = &made->model;
  *model = sl_model_clone(original, &ok);
  model->walls.friction = 0;
  memset(model->obstacles.friction, 0, sizeof model->obstacles.friction);
  sl_status status =
      ok ? sl_minimiser_reserve(&made->minimiser, model, SL_NEWTON) : SL_OUT_OF_MEMORY;
  if (status == SL_OK) {
    status = sl_minimiser_reserve(&made->minimiser, model, SL_LOCAL_GLOBAL);
  }
  if (status != SL_OK) {
    sl_study_destroy(made);
    return status;
  }
  // The substep that an implicit method would take, whichever method the lab is running.
  double h = model->solver.time_step / sl_max(model->solver.substeps, 1);
  sl_workspace_refresh(original, state, work, SL_CACHE_ACTING);
  sl_implicit_pose(made->minimiser, state, work, h, &work->scratch[0]);
  *study = made;
  return sl_study_start(made, SL_NEWTON);
}

void sl_study_destroy(sl_study *study) {
  sl_minimiser_destroy(study->minimiser);
  sl_model_destroy(&study->model);
  free(study);
}

sl_status sl_study_start(sl_study *study, int method) {
  if (method < 0 || method >= SL_METHOD_COUNT || !sl_integrators[method].implicit) {
    return SL_OUT_OF_RANGE;
  }
  sl_minimiser_start(study->minimiser, method, false);
  return SL_OK;
}

sl_slice sl_study_advance(sl_study *study) {
  sl_minimiser *minimiser = study->minimiser;
  // The shared factor is finished in a slice of its own, so that no iteration is charged for it.
  bool shared_is_due =
      minimiser->method != SL_NEWTON && (minimiser->objective.matrix_changed ||
                                         minimiser->laplacian.eliminated < minimiser->pattern.size);
  if (!sl_minimiser_prepare(minimiser, slice_multiplications) || shared_is_due) {
    return SL_SLICE_FACTORED;
  }
  return sl_minimiser_iterate(minimiser) ? SL_SLICE_ITERATED : SL_SLICE_CONVERGED;
}
