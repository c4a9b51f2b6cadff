// Contact inside a solve. A node that is pressed on a surface may only move along it, and one that
// friction holds may not move at all, so a body's weight reaches the ground within the step.
#pragma once

#include "core/constraints/cone.h"
#include "core/solve/implicit/objective.h"

typedef struct sl_support {
  sl_surfaces pressed; // none for a node in the open, whose other fields are zero
  sl_basis basis;
  double friction_limit; // Coulomb's limit, μ × the normal force, in the gradient's units
  double slip;           // how far it has slid in this step
  sl_point heading;      // the unit vector along which it slides or is about to; zero if it sticks
  double power;          // of the presses, with their forces in the gradient's units
  // Where friction wedges it in a corner: the square of the part of its slip that lies across the
  // corner. The heading lacks that part, and so is shorter than a unit vector.
  double across;
} sl_support;

// Finds which of the surfaces that it touches hold the node, and turns its gradient into the part
// that nothing balances.
sl_support sl_support_find(const sl_objective *objective, sl_surfaces touched, int node,
                           sl_point position, double *gradient);

// Leaves the part of a vector that lies along the surfaces.
void sl_support_flatten(const sl_support *support, double *vector);

// Leaves the part of a move that the support allows.
void sl_support_restrict(const sl_support *support, double *move);

// Corrects a trial position. Returns the friction's share of the change in the objective.
double sl_support_project(const sl_objective *objective, const sl_support *support, int node,
                          sl_point *position);
