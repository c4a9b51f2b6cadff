#include "core/solve/implicit/loads.h"

#include "core/solve/implicit/minimiser.h"
#include "core/solve/moves.h"

enum { MOST_ROUNDS = 10 };
static const double tolerance = 1e-16; // of the loads, squared
static const double most_scale = 1e4;

// The minimiser's trial iterate is free between its iterations.
static sl_vectors *moves_of(sl_minimiser *minimiser) {
  return &minimiser->trial.position;
}

void sl_loads_begin(const sl_model *model, const sl_state *state, sl_workspace *work, double h) {
  sl_minimiser *minimiser = work->minimiser;
  minimiser->bears = false;
  minimiser->load_work = minimiser->work_on_pins = 0;
  if (work->impacts && sl_has_colliders(model)) {
    sl_state coasted = *state;
    coasted.position = *moves_of(minimiser);
    sl_vectors_advance(&coasted.position, &work->before.position, h, &coasted.velocity);
    sl_workspace_find_force(model, state, work);
    sl_workspace_note(work, SL_CHANGED_POSITIONS);
    sl_correction step = sl_correction_of(model, &coasted, work, h, true);
    minimiser->bears = sl_find_rests(&step);
  }
}

// The loads under which nodes that are `scale` times as heavy would not close a gap. Leaves in the
// trial gradient how they differ from those that the moves include, and returns Σ difference²/m.
static double find_change(sl_workspace *work, double scale) {
  sl_minimiser *minimiser = work->minimiser;
  const sl_model *model = minimiser->objective.model;
  sl_vectors *change = &minimiser->trial.gradient;
  sl_vectors *tried = &minimiser->uphill;
  sl_vectors_zero(change);
  sl_vectors_advance(tried, change, scale, moves_of(minimiser));
  sl_kick(model, work, tried, &minimiser->load, -1);
  sl_add_loads(work->impacts, tried, scale, change);
  sl_vectors_advance(change, change, -1, &minimiser->load);
  sl_vectors_zero(tried);
  sl_kick(model, work, tried, change, 1);
  return sl_vectors_dot(tried, change);
}

static void find_moves(sl_workspace *work) {
  sl_minimiser *minimiser = work->minimiser;
  sl_vectors_advance(moves_of(minimiser), &minimiser->now.position, -1, &work->before.position);
}

// Adds a part of a change to the loads. It moves a free node's target, as any steady force does.
static void take_part(sl_minimiser *minimiser, const sl_vectors *change, double part) {
  sl_objective *objective = &minimiser->objective;
  for (size_t i = 0; i < change->length; i++) {
    size_t node = i % (size_t)objective->model->node_count;
    // The midpoint rule's gradient is doubled.
    double weight = (objective->middle ? 2 : 1) * objective->weight[node];
    objective->target.axis[0][i] += objective->fixed[node] ? 0 : part * change->axis[0][i] / weight;
  }
  sl_vectors_advance(moves_of(minimiser), moves_of(minimiser), part, &minimiser->uphill);
  sl_vectors_advance(&minimiser->load, &minimiser->load, part, change);
}

void sl_loads_guess(sl_workspace *work) {
  sl_minimiser *minimiser = work->minimiser;
  minimiser->uncorrected = minimiser->bears;
  if (!minimiser->bears) {
    return;
  }
  sl_vectors_zero(&minimiser->load);
  find_moves(work);
  sl_kick(minimiser->objective.model, work, moves_of(minimiser), &minimiser->now.gradient, -1);
  find_change(work, 1);
  take_part(minimiser, &minimiser->trial.gradient, 1);
  sl_minimiser_resume(minimiser);
}

// Leaves in `uphill` how far the nodes yield to a change of the loads. Returns the product of
// those.
static double yield_to(sl_minimiser *minimiser, const sl_vectors *change) {
  for (int node = 0; node < minimiser->objective.model->node_count; node++) {
    sl_point force = sl_times(!minimiser->objective.fixed[node], sl_point_of(change, node));
    if (minimiser->supports[node].pressed) {
      sl_support_restrict(&minimiser->supports[node], force.at);
    }
    sl_point_store(&minimiser->residual, node, force);
  }
  sl_minimiser_find_uphill(minimiser);
  return sl_vectors_dot(change, &minimiser->uphill);
}

// The spectral projected gradient method (Birgin, Martínez and Raydan, 2000), on the loads.
void sl_loads_correct(sl_workspace *work) {
  sl_minimiser *minimiser = work->minimiser;
  sl_vectors *moves = moves_of(minimiser);
  const sl_vectors *load = &minimiser->load;
  const sl_vectors *change = &minimiser->trial.gradient;
  find_moves(work);
  sl_minimiser_find_uphill(minimiser);
  sl_vectors_advance(moves, moves, -1, &minimiser->uphill);
  // Loads that would give the nodes energy are first cut until they give none.
  double size = yield_to(minimiser, load);
  if (size > 0) {
    take_part(minimiser, load, -sl_clamp(sl_vectors_dot(load, moves) / size, 0, 1));
  }
  double scale = 1;
  for (int round = 0; round < MOST_ROUNDS; round++) {
    double squared = find_change(work, scale);
    if (!(squared > tolerance * size)) {
      break;
    }
    double best = squared / sl_max(yield_to(minimiser, change), squared / most_scale);
    take_part(minimiser, change, sl_min(best / scale, 1));
    scale = best;
  }
  sl_minimiser_resume(minimiser);
}

void sl_loads_tally(sl_workspace *work, double length) {
  sl_minimiser *minimiser = work->minimiser;
  const sl_objective *objective = &minimiser->objective;
  double part = 1 / (length * objective->h * objective->h);
  for (size_t i = 0; i < minimiser->load.length; i++) {
    double done = part * minimiser->load.axis[0][i] *
                  (minimiser->now.position.axis[0][i] - objective->origin.axis[0][i]);
    minimiser->load_work += done;
    minimiser->work_on_pins +=
        objective->fixed[i % (size_t)objective->model->node_count] ? done : 0;
  }
}
