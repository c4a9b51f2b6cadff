// The table of methods. Each advances the state by one substep, and books the energy that
// damping took and the hand gave to its own order of accuracy.
#pragma once

#include "core/drive/drives.h"
#include "core/solve/workspace.h"

typedef void sl_substep(const sl_model *model, sl_state *state, sl_workspace *work, double h);

typedef struct sl_integrator {
  const char *name;
  sl_substep *substep; // NULL for an implicit method, which goes by solve/implicit.h
  bool implicit;
  sl_impulse_split split;
} sl_integrator;

extern const sl_integrator sl_integrators[SL_METHOD_COUNT];

// Whether the method is leapfrog, and nothing needs the state between two substeps.
bool sl_can_fuse_substeps(const sl_model *model, const sl_state *state, const sl_workspace *work);
// Takes up to `count` such substeps at once, with the same result. Returns how many, as it stops
// after one in which a spring may have broken.
int sl_fused_substeps(const sl_model *model, sl_state *state, sl_workspace *work, double h,
                      int count);

sl_substep sl_euler_substep, sl_symplectic_euler_substep, sl_leapfrog_substep, sl_rk4_substep;
