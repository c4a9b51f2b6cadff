// Derivatives and the convergence study. Calls return an sl_status unless they say otherwise, and
// write their results where the caller has made room.
#include "core/analysis/derivatives.h"
#include "core/analysis/study.h"
#include "core/solve/implicit/minimiser.h"
#include "wasm/handles.h"

#include <math.h>

SL_EXPORT int sl_max_hessian_rows(void) {
  return SL_MAX_HESSIAN_ROWS;
}

SL_EXPORT sl_status sl_read_spring_terms(int handle, double *terms) {
  const sl_lab *lab = sl_find_lab(handle);
  if (lab) {
    sl_spring_terms(&lab->model, &lab->state.position, terms);
  }
  return lab ? SL_OK : SL_BAD_HANDLE;
}

SL_EXPORT sl_status sl_read_gradient(int handle, double *gradient) {
  sl_lab *lab = sl_find_lab(handle);
  if (lab) {
    sl_gradient(&lab->model, &lab->state.position, &lab->work.scratch[0], gradient);
  }
  return lab ? SL_OK : SL_BAD_HANDLE;
}

SL_EXPORT sl_status sl_read_hessian(int handle, double *hessian) {
  const sl_lab *lab = sl_find_lab(handle);
  if (!lab || lab->state.position.length > SL_MAX_HESSIAN_ROWS) {
    return lab ? SL_TOO_LARGE : SL_BAD_HANDLE;
  }
  sl_hessian(&lab->model, &lab->state.position, hessian);
  return SL_OK;
}

// How many there are, or minus a status.
SL_EXPORT int sl_read_eigenvalues(int handle, bool free_only, double *values) {
  const sl_lab *lab = sl_find_lab(handle);
  int count = 0;
  sl_status status =
      lab ? sl_hessian_eigenvalues(&lab->model, &lab->state.position, free_only, values, &count)
          : SL_BAD_HANDLE;
  return status == SL_OK ? count : -(int)status;
}

SL_EXPORT sl_status sl_read_sparsity(int handle, int side, double *image) {
  sl_lab *lab = sl_find_lab(handle);
  if (!lab || side < 1 || side > lab->model.node_count || side > SL_MAX_HESSIAN_ROWS) {
    return lab ? SL_OUT_OF_RANGE : SL_BAD_HANDLE;
  }
  sl_hessian_sparsity(&lab->model, &lab->state.position, &lab->work.scratch[0], side, image);
  return SL_OK;
}

// How many implicit solves have run out of iterations. NaN for a bad handle.
SL_EXPORT double sl_unconverged(int handle) {
  const sl_lab *lab = sl_find_lab(handle);
  if (!lab) {
    return (double)NAN;
  }
  return lab->work.minimiser ? (double)lab->work.minimiser->unconverged : 0;
}

// A handle, or minus a status.
SL_EXPORT int sl_open_study(int lab_handle) {
  sl_lab *lab = sl_find_lab(lab_handle);
  sl_study *study = NULL;
  sl_status status = !lab          ? SL_BAD_HANDLE
                     : !lab->begun ? SL_WRONG_PHASE
                                   : sl_study_create(&lab->model, &lab->state, &lab->work, &study);
  if (status != SL_OK) {
    return -(int)status;
  }
  int handle = sl_handle_open(SL_STUDY_HANDLE, study);
  if (!handle) {
    sl_study_destroy(study);
  }
  return handle ? handle : -SL_OUT_OF_MEMORY;
}

SL_EXPORT void sl_close_study(int handle) {
  sl_study *study = sl_handle_close(SL_STUDY_HANDLE, handle);
  if (study) {
    sl_study_destroy(study);
  }
}

SL_EXPORT sl_status sl_start_study(int handle, int method) {
  sl_study *study = sl_handle_find(SL_STUDY_HANDLE, handle);
  return study ? sl_study_start(study, method) : SL_BAD_HANDLE;
}

// An sl_slice, or minus a status.
SL_EXPORT int sl_advance_study(int handle) {
  sl_study *study = sl_handle_find(SL_STUDY_HANDLE, handle);
  return study ? (int)sl_study_advance(study) : -SL_BAD_HANDLE;
}

// NaN for a bad handle.
SL_EXPORT double sl_read_study(int handle) {
  const sl_study *study = sl_handle_find(SL_STUDY_HANDLE, handle);
  return study ? sl_study_objective(study) : (double)NAN;
}
