// How many substeps one time step takes.
#pragma once

#include "core/model.h"

#define SL_MAX_SUBSTEPS 20000

// Bounds on the model that stay true under edits at a constant cost each.
typedef struct sl_extremes {
  double stiffness, damping, mass; // greatest, greatest, least
  double degree;                   // most springs on one node
} sl_extremes;

typedef struct sl_pace {
  double substeps;    // may pass SL_MAX_SUBSTEPS, which the caller must then refuse
  double stable_step; // a substep no longer than this is stable; infinite if any is
  sl_extremes extremes;
} sl_pace;

// `scratch` holds one number for each node.
sl_pace sl_pace_plan(const sl_model *model, double *scratch);

// True if the extremes alone show that the plan is within the cap. This spares a loop that edits
// every spring from planning once for each.
bool sl_pace_surely_fits(const sl_model *model, const sl_extremes *extremes);
