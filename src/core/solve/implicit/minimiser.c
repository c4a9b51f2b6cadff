#include "core/solve/implicit/minimiser.h"

#include "core/constraints/nearby.h"

#include <float.h>
#include <math.h>

static const double sufficient_decrease = 1e-4; // Armijo's condition
static const double rounding = 4 * DBL_EPSILON;
static const double least_gain = 1.0 / 32;
enum { MOST_TRIALS = 40 };

// The next free node that may be touching a surface, as sl_next_nearby counts them.
static int next_exposed(const sl_objective *objective, const sl_vectors *position, int node) {
  const sl_model *model = objective->model;
  node = sl_next_nearby(model, objective->surfaces, position, node);
  while (node < model->node_count && objective->fixed[node]) {
    node = sl_next_nearby(model, objective->surfaces, position, node + 1);
  }
  return node;
}

void sl_minimiser_drop_supports(sl_minimiser *minimiser) {
  while (minimiser->supported > 0) {
    minimiser->supports[minimiser->pressed_nodes[--minimiser->supported]] = (sl_support){0};
  }
}

static void find_residual(sl_minimiser *minimiser) {
  const sl_objective *objective = &minimiser->objective;
  const sl_vectors *position = &minimiser->now.position;
  sl_vectors_copy(&minimiser->residual, &minimiser->now.gradient);
  for (int i = 0; i < objective->fixed_count; i++) {
    sl_point_store(&minimiser->residual, objective->fixed_nodes[i], (sl_point){0});
  }
  sl_minimiser_drop_supports(minimiser);
  for (int node = next_exposed(objective, position, 0); node < objective->model->node_count;
       node = next_exposed(objective, position, node + 1)) {
    sl_point point = sl_point_of(position, node);
    sl_surfaces touched =
        sl_surfaces_touched(objective->model, objective->surfaces, node, point.at);
    if (!touched) {
      continue;
    }
    sl_point gradient = sl_point_of(&minimiser->residual, node);
    sl_support support = sl_support_find(objective, touched, node, point, gradient.at);
    if (support.pressed) {
      sl_point_store(&minimiser->residual, node, gradient);
      minimiser->supports[node] = support;
      minimiser->pressed_nodes[minimiser->supported++] = node;
    }
  }
}

// Evaluates the nearest legal point to `guess`. Returns whether a surface was in the way.
static bool try_guess(const sl_objective *objective, const sl_vectors *guess, sl_iterate *iterate) {
  bool blocked = false;
  sl_vectors_copy(&iterate->position, guess);
  for (int i = 0; i < objective->fixed_count; i++) {
    int node = objective->fixed_nodes[i];
    sl_point_store(&iterate->position, node, sl_point_of(&objective->inertial, node));
  }
  for (int node = next_exposed(objective, guess, 0); node < objective->model->node_count;
       node = next_exposed(objective, guess, node + 1)) {
    sl_point point = sl_point_of(guess, node);
    if (sl_surfaces_touched(objective->model, objective->surfaces, node, point.at)) {
      sl_surfaces_expel(objective->model, objective->surfaces, 0, node, point.at);
      sl_point_store(&iterate->position, node, point);
      blocked = true;
    }
  }
  iterate->g = sl_objective_evaluate(objective, &iterate->position, &iterate->gradient);
  return blocked;
}

static void accept_trial(sl_minimiser *minimiser) {
  sl_iterate left = minimiser->now;
  minimiser->now = minimiser->trial;
  minimiser->trial = left;
}

// Where a surface is in the way, pushing nodes out of it squashes a stiff body, and a few
// iterations would leave that energy in. So the better of y and x₀ is taken instead. A body at rest
// is then already at its minimum, and stays still however few the iterations.
static void choose_guess(sl_minimiser *minimiser, bool from_origin) {
  const sl_objective *objective = &minimiser->objective;
  if (!try_guess(objective, from_origin ? &objective->origin : objective->guess, &minimiser->now) ||
      from_origin) {
    return;
  }
  try_guess(objective, &objective->inertial, &minimiser->now);
  try_guess(objective, &objective->origin, &minimiser->trial);
  if (minimiser->trial.g.value < minimiser->now.g.value) {
    accept_trial(minimiser);
  }
}

void sl_minimiser_start(sl_minimiser *minimiser, int method, bool from_origin) {
  choose_guess(minimiser, from_origin);
  minimiser->method = method;
  minimiser->history.count = 0;
  minimiser->reach = (double)INFINITY;
  minimiser->assembled = false;
  minimiser->trust = 0;
  minimiser->gain = 1;
  minimiser->failures = 0;
  find_residual(minimiser);
}

void sl_minimiser_resume(sl_minimiser *minimiser) {
  sl_iterate *now = &minimiser->now;
  now->g = sl_objective_evaluate(&minimiser->objective, &now->position, &now->gradient);
  minimiser->assembled = false;
  find_residual(minimiser);
}

bool sl_minimiser_balanced(const sl_minimiser *minimiser, double tolerance) {
  const sl_objective *objective = &minimiser->objective;
  const sl_model *model = objective->model;
  double squared = objective->h * objective->h;
  double fall = squared * squared * sl_dot3(model->gravity, model->gravity);
  double unbalanced = 0;
  double scale = 0;
  for (int node = 0; node < model->node_count; node++) {
    double left = 0;
    double turned = fall;
    for (int axis = 0; axis < model->dimensions; axis++) {
      double residual = minimiser->residual.axis[axis][node];
      double bend = minimiser->now.position.axis[axis][node] - objective->inertial.axis[axis][node];
      left += residual * residual;
      turned += bend * bend;
    }
    unbalanced += left / objective->weight[node];
    scale += objective->fixed[node] ? 0 : turned * objective->weight[node];
  }
  return unbalanced <= tolerance * tolerance * scale;
}

static void raise_trust(sl_minimiser *minimiser) {
  minimiser->gain = sl_clamp(minimiser->gain * (minimiser->failures ? 0.5 : 1.5), least_gain, 1);
  minimiser->trust = sl_min(minimiser->trust + minimiser->gain, 1);
  minimiser->failures = 0;
}

// The exact Hessian converges fastest, so Newton keeps as much of it as proves positive definite.
static bool prepare_hessian(sl_minimiser *minimiser, double budget) {
  sl_factor *factor = &minimiser->hessian;
  if (!minimiser->assembled) {
    minimiser->assembled = true;
    minimiser->factorisations++;
    sl_assemble_hessian(&minimiser->objective, &minimiser->now.position, minimiser->supports,
                        minimiser->trust, factor);
  }
  bool complete = sl_factor_eliminate(factor, budget);
  if (minimiser->trust > 0 && factor->indefinite) {
    minimiser->assembled = false;
    double less = minimiser->trust - minimiser->gain * (1 << minimiser->failures++);
    minimiser->trust = sl_max(less, 0);
    return false;
  }
  return complete;
}

bool sl_minimiser_prepare(sl_minimiser *minimiser, double budget) {
  if (minimiser->method == SL_NEWTON) {
    return prepare_hessian(minimiser, budget);
  }
  if (minimiser->objective.matrix_changed) {
    minimiser->objective.matrix_changed = false;
    minimiser->factorisations++;
    sl_assemble_laplacian(&minimiser->objective, &minimiser->laplacian);
  }
  return sl_factor_eliminate(&minimiser->laplacian, budget);
}

static void solve(sl_minimiser *minimiser, sl_vectors *vectors) {
  const sl_model *model = minimiser->objective.model;
  sl_factor *factor = minimiser->method == SL_NEWTON ? &minimiser->hessian : &minimiser->laplacian;
  if (model->solver.precision == SL_SINGLE) {
    sl_factor_solve_single(factor, vectors, model->dimensions);
  } else {
    sl_factor_solve_double(factor, vectors, model->dimensions);
  }
}

void sl_minimiser_find_uphill(sl_minimiser *minimiser) {
  for (int i = 0; i < minimiser->rank_one_count; i++) {
    sl_rank_one *part = &minimiser->rank_ones[i];
    sl_rank_one_begin(part, &minimiser->objective, &minimiser->now.position, minimiser->supports);
    if (part->gain != 0) {
      solve(minimiser, &part->response);
      sl_rank_one_finish(minimiser->rank_ones, i);
    }
  }
  sl_vectors *uphill = &minimiser->uphill;
  sl_vectors_copy(uphill, &minimiser->residual);
  sl_history_unwind(&minimiser->history, uphill);
  solve(minimiser, uphill);
  sl_rank_ones_apply(minimiser->rank_ones, minimiser->rank_one_count, uphill);
  sl_history_rewind(&minimiser->history, uphill);
  for (int i = 0; i < minimiser->supported; i++) {
    int node = minimiser->pressed_nodes[i];
    sl_point move = sl_point_of(uphill, node);
    sl_support_restrict(&minimiser->supports[node], move.at);
    sl_point_store(uphill, node, move);
  }
}

// Returns friction's share of the change in the objective.
static double project_node(sl_minimiser *minimiser, int node) {
  sl_point position = sl_point_of(&minimiser->trial.position, node);
  double friction =
      sl_support_project(&minimiser->objective, &minimiser->supports[node], node, &position);
  sl_point_store(&minimiser->trial.position, node, position);
  return friction;
}

// Fills in the trial iterate and the step to it. Returns the change in the objective.
static double try_step(sl_minimiser *minimiser, double part, sl_vectors *step) {
  const sl_objective *objective = &minimiser->objective;
  const sl_iterate *now = &minimiser->now;
  sl_iterate *trial = &minimiser->trial;
  double friction = 0;
  sl_vectors_advance(&trial->position, &now->position, -part, &minimiser->uphill);
  for (int i = 0; i < minimiser->supported; i++) {
    friction += project_node(minimiser, minimiser->pressed_nodes[i]);
  }
  for (int node = next_exposed(objective, &trial->position, 0); node < objective->model->node_count;
       node = next_exposed(objective, &trial->position, node + 1)) {
    if (!minimiser->supports[node].pressed) {
      project_node(minimiser, node);
    }
  }
  sl_vectors_advance(step, &trial->position, -1, &now->position);
  trial->g = sl_objective_evaluate(objective, &trial->position, &trial->gradient);
  double change = trial->g.value - now->g.value;
  // Near the minimum the difference of two values is all rounding, but the slopes still tell.
  if (fabs(change) <= now->g.noise) {
    change = (sl_vectors_dot(&now->gradient, step) + sl_vectors_dot(&trial->gradient, step)) / 2;
  }
  return change + friction;
}

// Backtracks until the objective falls enough. Returns the part of the full step, or zero.
static double search_line(sl_minimiser *minimiser, sl_vectors *step) {
  double slope = -sl_vectors_dot(&minimiser->residual, &minimiser->uphill);
  double full = sl_vectors_largest(&minimiser->uphill);
  double least = rounding * sl_vectors_largest(&minimiser->now.position);
  double part = full > minimiser->reach ? minimiser->reach / full : 1;
  for (int trial = 0; slope < 0 && part * full > least && trial < MOST_TRIALS; trial++) {
    double change = try_step(minimiser, part, step);
    if (change <= sufficient_decrease * part * slope) {
      return part;
    }
    // The lowest point of the parabola through what is known.
    double lowest = -slope * part / (2 * (change - slope * part));
    part *= sl_min(0.5, sl_max(0.01, lowest));
  }
  return 0;
}

// The factor knows nothing of contacts, and a step that ignores them overshoots. So while there
// are any, local/global learns from its steps too.
static bool learns(const sl_minimiser *minimiser) {
  return minimiser->method == SL_L_BFGS ||
         (minimiser->method == SL_LOCAL_GLOBAL && minimiser->supported > 0);
}

bool sl_minimiser_iterate(sl_minimiser *minimiser) {
  sl_secant *secant = &minimiser->history.secants[SL_HISTORY];
  minimiser->moved = 0;
  minimiser->taken = 0;
  if (sl_vectors_largest(&minimiser->residual) == 0) {
    return false;
  }
  while (!sl_minimiser_prepare(minimiser, (double)INFINITY)) {
  }
  sl_minimiser_find_uphill(minimiser);
  minimiser->taken = search_line(minimiser, &secant->step);
  if (minimiser->taken == 0) {
    bool misled = minimiser->history.count > 0;
    minimiser->history.count = 0;
    return misled;
  }

  accept_trial(minimiser);
  minimiser->moved = sl_vectors_largest(&secant->step);
  minimiser->assembled = false;
  raise_trust(minimiser);
  // The old residual is not needed again, so the secant takes it without a copy.
  sl_vectors spare = secant->change;
  secant->change = minimiser->residual;
  minimiser->residual = spare;
  find_residual(minimiser);
  if (learns(minimiser)) {
    sl_vectors_advance(&secant->change, &minimiser->residual, -1, &secant->change);
    sl_history_push(&minimiser->history);
  } else {
    minimiser->history.count = 0;
  }
  return true;
}
