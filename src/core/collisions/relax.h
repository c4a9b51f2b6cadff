// Finds the impulses of some pairs together, by projected Gauss-Seidel with the conjugate gradient
// step of Silcowitz-Hansen, Niebe and Erleben (2010), which lets a weight reach the foot of a
// stack.
#pragma once

#include "core/collisions/paths.h"

// Makes the pair a row, along its `touch`.
void sl_row_aim(const sl_impacts *impacts, sl_pair *pair);

// Changes the `trial` velocities of its nodes.
void sl_row_push(const sl_impacts *impacts, const sl_pair *pair, sl_point impulse);

// Σ weight × `trial`
sl_point sl_row_velocity(const sl_impacts *impacts, const sl_pair *pair);

static inline sl_point sl_row_impulse(const sl_pair *pair) {
  return sl_plus(pair->impulse.friction, pair->impulse.normal, pair->touch.normal);
}

// Books what the hand, a driver or a press does in giving the pair this impulse.
void sl_row_book(const sl_impacts *impacts, const sl_pair *pair, sl_point impulse);

// Changes these rows' impulses, and the `trial` velocities with them, until each gap opens at its
// target or has no impulse, and friction obeys Coulomb's law. `tolerance` is a part of the
// impulses.
// It gives up after about `budget` visits to rows.
void sl_relax(const sl_impacts *impacts, const int *rows, int count, double tolerance,
              double budget);
