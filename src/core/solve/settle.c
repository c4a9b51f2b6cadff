// Steps of implicit Euler from rest, each longer than the last. The masses keep a free body's
// matrix regular and its centre in place, and as they fade this becomes Newton's method on W.
#include "core/solve/settle.h"

#include "core/drive/wind.h"
#include "core/joints/equilibrium.h"
#include "core/solve/implicit/minimiser.h"
#include "core/solve/substeps.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { ITERATIONS_PER_ROUND = 4 };
static const double fewest_rounds = 2000; // before it gives up
static const double work_budget = 2e6;    // rounds × (nodes + springs), so a small scene gets more
static const double stiffest = 1e10;      // h²k/m, beyond which rounding would hide the masses
static const double balance = 1e-9;       // of the lightest weight, or of the scene's size
static const double escape = 1e3;         // times as far as an equilibrium could plausibly be

typedef struct scales {
  double size, longest_step, farthest, shortest;
  double stiffness; // the greatest that acts
} scales;

static scales measure(const sl_model *model, const sl_state *state, const sl_extremes *extremes) {
  scales found = {.size = sl_vectors_largest(&state->position), .shortest = (double)INFINITY};
  double gravity = sqrt(sl_dot3(model->gravity, model->gravity));
  double weight = 0;
  for (int node = 0; node < model->node_count; node++) {
    weight += model->mass[node] * gravity;
  }
  for (int spring = 0; spring < model->spring_count; spring++) {
    double length = fabs(model->rest_length[spring]);
    if (sl_spring_acts(model, spring) && model->stiffness[spring] > 0) {
      found.size = sl_max(found.size, length);
      found.stiffness = sl_max(found.stiffness, model->stiffness[spring]);
      found.farthest += length + weight / model->stiffness[spring];
      found.shortest = length > 0 ? sl_min(found.shortest, length) : found.shortest;
    }
  }
  for (sl_surfaces left = sl_all_surfaces(model); left; left = sl_other_surfaces(left)) {
    int surface = sl_first_surface(left);
    found.farthest += fabs(sl_surface_gap(model, surface, 0, (sl_point){0}.at).distance);
    if (surface < SL_MAX_OBSTACLES && model->obstacles.shape[surface] == SL_SPHERE) {
      found.shortest = sl_min(found.shortest, model->obstacles.radius[surface]);
    }
  }
  found.farthest = escape * (found.farthest + found.size + 1);
  found.longest_step =
      extremes->stiffness > 0 ? sqrt(stiffest * extremes->mass / extremes->stiffness) : 1e6;
  return found;
}

// How far a node may move without jumping through a sphere or turning a cell inside out.
static double safe_reach(const sl_objective *objective, double shortest) {
  double nearest = (double)INFINITY;
  for (int node = 0; node < objective->model->node_count; node++) {
    sl_point point = sl_point_of(&objective->origin, node);
    for (sl_surfaces left = objective->fixed[node] ? 0 : objective->surfaces; left;
         left = sl_other_surfaces(left)) {
      nearest =
          sl_min(nearest,
                 sl_surface_gap(objective->model, sl_first_surface(left), node, point.at).distance);
    }
  }
  return (sl_max(nearest, 0) + shortest) / 2;
}

// Whether a force this small counts as none. `weight` is that of the lightest node.
static bool balances(double force, double weight, double rounding) {
  // Springs that pull against each other cancel only to rounding. A free body would drift under
  // the remainder for ever. But rounding must not pass for something that holds a weight up.
  return force <= (weight > 0 ? sl_clamp(rounding, balance * weight, 1e-4 * weight) : rounding);
}

typedef struct round_result {
  double moved; // along the way, by the node that went farthest in each iteration
  bool easy;    // the last iteration took its whole step
} round_result;

static round_result iterate(sl_minimiser *minimiser, int count, const scales *scale, double size) {
  round_result result = {.easy = true};
  for (int i = 0; i < count; i++) {
    minimiser->reach = safe_reach(&minimiser->objective, scale->shortest) / ITERATIONS_PER_ROUND;
    if (!sl_minimiser_iterate(minimiser)) {
      break;
    }
    result.moved += minimiser->moved;
    result.easy = minimiser->taken == 1 || minimiser->moved <= balance * size;
  }
  return result;
}

static sl_status descend(sl_minimiser *minimiser, sl_state *state, const sl_extremes *extremes) {
  sl_objective *objective = &minimiser->objective;
  const sl_model *model = objective->model;
  scales scale = measure(model, state, extremes);
  double lightest = extremes->mass * sqrt(sl_dot3(model->gravity, model->gravity));
  double h = sl_min(model->solver.time_step, scale.longest_step);
  double rounds =
      sl_max(fewest_rounds, work_budget / (model->node_count + model->spring_count + 20));
  bool jammed = false;

  for (int round = 0; round < rounds; round++) {
    sl_objective_pose(objective, state, NULL, h);
    objective->surfaces = sl_all_surfaces(model);
    sl_minimiser_start(minimiser, SL_NEWTON, true);
    double force = sl_vectors_largest(&minimiser->residual) / (h * h);
    double size = sl_max(scale.size, sl_vectors_largest(&state->position));
    if (size > scale.farthest) {
      return lightest > 0 ? SL_FALLS_FOR_EVER : SL_NO_EQUILIBRIUM;
    }
    // A step too short to move anything would hide the weight.
    bool telling = h == scale.longest_step || lightest == 0 ||
                   h * h * lightest > balance * size * extremes->mass;
    double rounding =
        2 * DBL_EPSILON * (extremes->degree * scale.stiffness + model->rail_stiffness) * size;
    if (telling && balances(force, lightest, rounding)) {
      return SL_OK;
    }

    round_result result = iterate(minimiser, jammed ? 1 : ITERATIONS_PER_ROUND, &scale, size);
    // A node that slides into a wedge presses harder, and the greater friction then sends it back
    // to where the round began. A round of one iteration keeps the slide, and the wedge holds.
    sl_vectors_advance(&state->position, &state->position, -1, &minimiser->now.position);
    jammed = minimiser->supported > 0 && sl_vectors_largest(&state->position) < result.moved / 2;
    sl_vectors_copy(&state->position, &minimiser->now.position);
    if (h == scale.longest_step && result.moved <= balance * size) {
      return SL_OK;
    }
    h = result.easy && !jammed ? sl_min(3 * h, scale.longest_step) : h / 1.5;
  }
  // A slide is slow to follow, but by now it has gone beyond the reach of every spring.
  bool gone = sl_vectors_largest(&state->position) > scale.farthest / escape;
  return gone && lightest > 0 && model->walls.rule == SL_WALLS_NONE ? SL_FALLS_FOR_EVER
                                                                    : SL_NO_EQUILIBRIUM;
}

static bool falls_freely(const sl_model *model, const sl_state *state) {
  bool supported = sl_all_surfaces(model) || state->held != SL_NO_NODE;
  for (int node = 0; node < model->node_count; node++) {
    supported |= model->pinned[node] || model->dry_friction[node] > 0 || sl_is_guided(model, node);
  }
  return !supported && sl_dot3(model->gravity, model->gravity) > 0;
}

sl_status sl_check_settling(const sl_model *model, const sl_state *state) {
  if (sl_has_air(model) && sl_dot3(model->wind, model->wind) > 0) {
    return SL_WIND_BLOWS;
  }
  return model->node_count > 0 && falls_freely(model, state) ? SL_FALLS_FOR_EVER : SL_OK;
}

static sl_status minimise(const sl_model *model, sl_state *state, double *scratch) {
  // Damping does not move an equilibrium, so the search runs on a model without it.
  sl_model still = *model;
  still.air_drag = 0;
  still.solver.precision = SL_DOUBLE;
  still.damping = still.zeros;
  sl_vectors_zero(&state->velocity);
  sl_extremes extremes = sl_find_substep_range(model, scratch).extremes;
  extremes.stiffness = sl_max(extremes.stiffness, model->rail_stiffness);
  sl_minimiser *minimiser = NULL;
  sl_status status = sl_minimiser_reserve(&minimiser, &still, SL_NEWTON);
  if (status == SL_OK) {
    status = descend(minimiser, state, &extremes);
  }
  sl_minimiser_destroy(minimiser);
  return status;
}

sl_status sl_find_equilibrium(const sl_model *model, sl_state *state, double *scratch) {
  return sl_has_joints(model) ? sl_find_jointed_equilibrium(model, state, minimise, scratch)
                              : minimise(model, state, scratch);
}
