// Backward Euler minimises the objective once, and then v = (x − x₀)/h. The other schemes are in
// implicit/stages.h. All book work as a mean force times the distance moved.
#include "core/solve/implicit.h"

#include "core/drive/drivers.h"
#include "core/drive/grips.h"
#include "core/drive/node_drag.h"
#include "core/model/spring.h"
#include "core/solve/implicit/loads.h"
#include "core/solve/implicit/minimiser.h"
#include "core/solve/implicit/rebound.h"
#include "core/solve/implicit/sweep.h"
#include "core/solve/integrators.h"

// A solve without a tolerance of its own counts as unconverged beyond this.
static const double usual_tolerance = 0.1;
// Beyond this, a scheme of second order would amplify what its solve has left undone, and blow up.
// So that substep is taken again by backward Euler, which damps it.
static const double safe_tolerance = 1;
// A move below this part of the scene's size leaves only rounding to be balanced.
static const double least_move = 1e-12;
// The iterations after which a stage reads its velocity forces again.
enum { PROVISIONAL_ITERATIONS = 2 };

static void book_damping(const sl_model *model, sl_state *state, const sl_vectors *origin,
                         double h) {
  state->dissipated += h * model->air_drag * sl_vectors_dot(&state->velocity, &state->velocity);
  state->dissipated += h * sl_add_node_drag(model, state, NULL);
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (sl_spring_acts(model, spring) && model->damping[spring] > 0) {
      double stretched = sl_spring_span(model, &state->position, spring, model->dimensions).length -
                         sl_spring_span(model, origin, spring, model->dimensions).length;
      state->dissipated += model->damping[spring] * stretched * stretched / h;
    }
  }
}

// Under backward Euler, the sum of the velocity forces that the objective lacks.
static sl_vectors *held_force(sl_workspace *work) {
  return &work->scratch[1];
}

double sl_implicit_pose(sl_minimiser *minimiser, const sl_state *state, const sl_workspace *work,
                        double h, sl_vectors *held) {
  const sl_model *model = minimiser->objective.model;
  if (model->solver.scheme != SL_BACKWARD_EULER) {
    sl_stages_begin(minimiser, state, work, h, model->solver.scheme);
    return 0;
  }
  double loss = sl_hold_forces(model, state, work, h, held);
  sl_vectors *push = &minimiser->uphill; // free until the solve starts
  sl_vectors_copy(push, held);
  sl_drivers_add_within(model, state, 0.5, push);
  sl_objective_pose(&minimiser->objective, state, push, h);
  return loss;
}

static void start_solve(const sl_model *model, sl_workspace *work) {
  sl_minimiser *minimiser = work->minimiser;
  sl_objective *objective = &minimiser->objective;
  // Parts at rest are then at their minimum from the start.
  objective->guess = minimiser->bears ? &objective->inertial : objective->guess;
  sl_minimiser_start(minimiser, model->solver.method, false);
  work->iterations = 0;
  sl_loads_guess(work);
}

void sl_implicit_begin(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  sl_sweep_begin(model, state, work, h);
  sl_state_copy_motion(&work->before, state);
  sl_loads_begin(model, state, work, h);
  work->held_loss = sl_implicit_pose(work->minimiser, state, work, h, held_force(work));
  start_solve(model, work);
}

typedef enum outcome { GOES_ON, OVER, FAR_FROM_SOLVED } outcome;

static outcome iterate(const sl_model *model, sl_workspace *work, bool provisional) {
  sl_minimiser *minimiser = work->minimiser;
  double tolerance = model->solver.tolerance;
  if (!sl_minimiser_iterate(minimiser)) {
    return OVER;
  }
  bool spent = ++work->iterations >= model->solver.iterations;
  if (tolerance > 0 && sl_minimiser_balanced(minimiser, tolerance)) {
    return OVER;
  }
  if (provisional || !spent) {
    return provisional && (spent || work->iterations == PROVISIONAL_ITERATIONS) ? OVER : GOES_ON;
  }
  if ((tolerance == 0 && sl_minimiser_balanced(minimiser, usual_tolerance)) ||
      (minimiser->taken > 0 &&
       minimiser->moved <= least_move * sl_vectors_largest(&minimiser->now.position))) {
    return OVER;
  }
  minimiser->unconverged++;
  return sl_minimiser_balanced(minimiser, safe_tolerance) ? OVER : FAR_FROM_SOLVED;
}

bool sl_implicit_solve(const sl_model *model, sl_workspace *work, double *effort) {
  sl_minimiser *minimiser = work->minimiser;
  const sl_pattern *pattern = &minimiser->pattern;
  const sl_stages *stages = &minimiser->stages;
  bool staged = model->solver.scheme != SL_BACKWARD_EULER;
  double entries = pattern->start[pattern->size];
  // Newton's factoring is charged at its least: an entry takes part in many multiplications.
  double cost =
      50 + 2.0 * model->spring_count + (model->solver.method == SL_NEWTON ? 50 : 1) * entries;
  while (*effort > 0) {
    bool provisional = staged && stages->provisional;
    outcome result = OVER;
    if (sl_vectors_largest(&minimiser->residual) != 0) {
      // A multiplication of the factoring takes about as long as a spring update.
      if (!sl_minimiser_prepare(minimiser, *effort)) {
        *effort = isinf(*effort) ? *effort : 0;
        continue;
      }
      *effort -= cost;
      if (minimiser->uncorrected) {
        minimiser->uncorrected = false;
        sl_loads_correct(work);
        continue;
      }
      result = iterate(model, work, provisional);
    }
    if (result == GOES_ON) {
      minimiser->uncorrected = minimiser->bears;
      continue;
    }
    if (minimiser->bears && !provisional) {
      sl_loads_tally(work, staged && !stages->closing ? 2 : 1);
    }
    if (provisional) {
      sl_stages_correct(minimiser, work);
      sl_minimiser_resume(minimiser);
      sl_loads_guess(work);
    } else if (staged && result == FAR_FROM_SOLVED && stages->scheme != SL_BACKWARD_EULER) {
      sl_stages_begin(minimiser, stages->from, work, stages->h, SL_BACKWARD_EULER);
      minimiser->load_work = minimiser->work_on_pins = 0;
      start_solve(model, work);
    } else if (staged && sl_stages_next(minimiser, work)) {
      start_solve(model, work);
    } else {
      return true;
    }
    *effort -= 3 * work->acting.effort;
  }
  return false;
}

double sl_implicit_progress(const sl_model *model, const sl_workspace *work) {
  // Half of the current one, so that a solve which is still factoring has made some.
  int most = model->solver.iterations;
  double part = (sl_min(work->iterations, most - 1) + 0.5) / most;
  return model->solver.scheme == SL_TR_BDF2 ? (work->minimiser->stages.closing + part) / 2 : part;
}

void sl_implicit_finish(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  sl_minimiser *minimiser = work->minimiser;
  const sl_stages *stages = &minimiser->stages;
  bool staged = model->solver.scheme != SL_BACKWARD_EULER;
  const sl_vectors *origin = &work->before.position;
  const sl_vectors *reaction = staged ? &stages->reaction : &minimiser->now.gradient;
  sl_vectors_copy(&state->position, &minimiser->now.position);
  for (int axis = 0; axis < model->dimensions; axis++) {
    for (int node = 0; node < model->node_count; node++) {
      double *velocity = &state->velocity.axis[axis][node];
      if (!minimiser->objective.fixed[node]) {
        *velocity = (state->position.axis[axis][node] - origin->axis[axis][node]) / h;
      } else if (node == state->held) {
        state->hand_work += reaction->axis[axis][node] * *velocity / h;
      }
    }
  }
  sl_grips_book_reaction(model, state, reaction, -1 / h);
  const sl_vectors *held = staged ? &stages->mean_held : held_force(work);
  double given = h * sl_vectors_dot(held, &state->velocity);
  double lost =
      sl_has_air(model) ? h * (staged ? stages->mean_held_loss : work->held_loss) : -given;
  state->dissipated += lost - minimiser->load_work;
  state->driver_work -= minimiser->work_on_pins;
  state->wind_work += given + lost;
  book_damping(model, state, origin, h);
  if (staged) {
    sl_stages_finish(minimiser, state, &work->before);
  } else {
    sl_rebound(model, state, &work->before, minimiser, h);
  }
  sl_sweep_finish(model, state, work, h);
  sl_workspace_note(work, SL_CHANGED_POSITIONS);
}
