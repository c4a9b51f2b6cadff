// A substep of an implicit method, in three parts, so that a long solve can be spread over frames.
#pragma once

#include "core/solve/workspace.h"

// Poses the first solve of a substep under the minimiser's own model. Backward Euler leaves in
// `held` the velocity forces that are not built in, and returns the watts that they dissipate.
double sl_implicit_pose(struct sl_minimiser *minimiser, const sl_state *state,
                        const sl_workspace *work, double h, sl_vectors *held);

void sl_implicit_begin(const sl_model *model, sl_state *state, sl_workspace *work, double h);

// Goes on until *effort, in spring updates, is spent. True once its solves are over.
bool sl_implicit_solve(const sl_model *model, sl_workspace *work, double *effort);

// The part of its iterations that the substep has had.
double sl_implicit_progress(const sl_model *model, const sl_workspace *work);

void sl_implicit_finish(const sl_model *model, sl_state *state, sl_workspace *work, double h);
