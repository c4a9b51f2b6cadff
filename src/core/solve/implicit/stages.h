// The two schemes of second order. Each of their solves is a step of implicit Euler, of length τ,
// from a start (x̂, v̂) of its own: x = x̂ + τv, and Mv = Mv̂ + τf(x, v).
//   midpoint  τ = h/2. One solve from (x₀, v₀) gives the middle of the substep.
//   tr-bdf2   τ = (1 − 1/√2)h. The trapezoidal rule goes as far as 2τ, from (x₀ + τv₀, v₀ + τa₀).
//             BDF2 then ends the substep, from a start on the line through those two states.
// With that τ both solves have the same matrix. A substep that they fail to solve is taken again
// as one stage of backward Euler, with τ = h.
#pragma once

#include "core/constraints/surfaces.h"
#include "core/solve/workspace.h"

typedef struct sl_stages {
  const sl_state *from; // (x₀, v₀), which must stay as it is until the substep is finished
  double h, tau;
  int scheme;        // sl_scheme
  bool closing;      // the solve in progress is BDF2's, or backward Euler's
  bool provisional;  // its velocity forces are still those of the first guess
  sl_state start;    // (x̂, v̂)
  sl_state expected; // where the solve is thought to end
  sl_vectors guess;
  sl_vectors held, push; // the velocity forces that the objective lacks; those and the drivers
  double held_loss;      // in watts

  // Sums over the substep, by the scheme's weights.
  sl_vectors mean_held;
  double mean_held_loss;
  sl_vectors reaction; // h × the impulse from pins, the hand and surfaces
  sl_surfaces *met;    // that each node has been pressed on
} sl_stages;

// Sets the sum of the velocity forces that are not built in. Returns the watts that they dissipate.
double sl_hold_forces(const sl_model *model, const sl_state *state, const sl_workspace *work,
                      double h, sl_vectors *force);

// Poses the first solve of a substep.
void sl_stages_begin(struct sl_minimiser *minimiser, const sl_state *state,
                     const sl_workspace *work, double h, int scheme);

// Reads the velocity forces again where the solve has got to. Without that they are first order.
void sl_stages_correct(struct sl_minimiser *minimiser, const sl_workspace *work);

// Takes in a finished solve. Returns whether it has posed another.
bool sl_stages_next(struct sl_minimiser *minimiser, const sl_workspace *work);

// From a state at the end of the substep that has its mean velocities. Books what contact took,
// and leaves the final velocities.
void sl_stages_finish(struct sl_minimiser *minimiser, sl_state *state, const sl_state *before);
