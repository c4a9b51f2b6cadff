#include "core/joints/equilibrium.h"

#include "core/joints/assembly.h"
#include "core/terms/terms.h"

#include <math.h>

enum { MOST_ROUNDS = 40, MOST_STIFFENINGS = 8 };
static const double first_strain = 0.01;
static const double exact = 1e-11; // of the scene's size
static const double near_enough =
    1e-4; // for a chain pulled straight, which no finite load holds up

typedef struct search {
  const sl_model *model;
  sl_model elastic; // its stand-in
  sl_vectors origin, rail_points, force;
  double size;
} search;

static void stiffen(search *own, double stiffness) {
  own->elastic.rail_stiffness = stiffness;
  for (int spring = 0; spring < own->model->spring_count; spring++) {
    if (own->model->rigid[spring]) {
      own->elastic.stiffness[spring] = stiffness;
    }
  }
}

static void pose(search *own) {
  const sl_model *model = own->model;
  double load = 0;
  double stiffest = 0;
  double shortest = own->size;
  for (int node = 0; node < model->node_count; node++) {
    load +=
        model->pinned[node] ? 0 : model->mass[node] * sqrt(sl_dot3(model->gravity, model->gravity));
  }
  for (int spring = 0; spring < model->spring_count; spring++) {
    sl_strain strain = sl_spring_strain(model, &own->origin, spring);
    load += fabs(strain.tension);
    stiffest = sl_max(stiffest, sl_spring_law(model, spring, 0).linear);
    if (model->rigid[spring]) {
      own->elastic.rigid[spring] = false;
      // Even the shared array takes a zero.
      ((double *)own->elastic.quadratic)[spring] = ((double *)own->elastic.cubic)[spring] = 0;
      shortest = model->dimensions > 1 ? sl_min(shortest, model->rest_length[spring]) : shortest;
    }
  }
  double stiffness = (stiffest + load / shortest) / first_strain;
  stiffen(own, stiffness > 0 && shortest > 0 ? stiffness : 1);
  sl_vectors_copy(&own->rail_points, &own->origin);
  own->elastic.rail_points = &own->rail_points;
}

static sl_point off_guide(const search *own, const sl_vectors *position, int node) {
  sl_point across = sl_point_of(position, node);
  sl_add3(across.at, -1, sl_point_of(&own->origin, node).at);
  sl_add3(across.at, -1, sl_along(sl_rail_of(own->model, node), across).at);
  return across;
}

static bool is_fixed(const search *own, const sl_state *state, int node) {
  return own->elastic.pinned[node] || node == state->held;
}

// Sets each stand-in to bear its present load with no give, once it is `stiffer` times as stiff.
// Returns the greatest give that there was.
static double take_up_give(search *own, const sl_state *state, double stiffer) {
  const sl_model *model = own->model;
  double most = 0;
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (sl_is_rod(model, spring) &&
        !(is_fixed(own, state, model->from[spring]) && is_fixed(own, state, model->to[spring]))) {
      double length = sl_spring_span(model, &state->position, spring, model->dimensions).length;
      double *stand_in = &own->elastic.rest_length[spring];
      *stand_in = model->rest_length[spring] - (length - *stand_in) / stiffer;
      most = sl_max(most, fabs(length - model->rest_length[spring]));
    }
  }
  for (int node = 0; node < model->node_count; node++) {
    sl_point give = off_guide(own, &state->position, node);
    sl_point point = sl_point_of(&own->origin, node);
    sl_add3(point.at, 1 / stiffer, off_guide(own, &own->rail_points, node).at);
    sl_add3(point.at, -1 / stiffer, give.at);
    sl_point_store(&own->rail_points, node, point);
    most = sl_max(most, sl_norm(give));
  }
  stiffen(own, stiffer * own->elastic.rail_stiffness);
  return most;
}

static sl_status converge(search *own, sl_state *state, sl_minimise *minimise, double *scratch) {
  double give = (double)INFINITY;
  bool slow = false;
  for (int round = 0, stiffenings = 0; round < MOST_ROUNDS && give > exact * own->size; round++) {
    sl_status status = minimise(&own->elastic, state, scratch);
    if (status != SL_OK) {
      return status;
    }
    double before = give;
    give = take_up_give(own, state, slow && stiffenings++ < MOST_STIFFENINGS ? 4 : 1);
    slow = give > before / 8;
  }
  return give <= near_enough * own->size ? SL_OK : SL_NO_EQUILIBRIUM;
}

static bool friction_holds(search *own, const sl_state *state) {
  const sl_model *model = own->model;
  sl_potential_force(&own->elastic, &state->position, &own->force);
  bool holds = true;
  for (int node = 0; node < model->node_count; node++) {
    double load = sl_norm(sl_along(sl_rail_of(model, node), sl_point_of(&own->force, node)));
    holds &= own->elastic.pinned[node] == model->pinned[node] || load <= model->dry_friction[node];
  }
  return holds;
}

static sl_status find(search *own, sl_state *state, sl_minimise *minimise, double *scratch) {
  const sl_model *model = own->model;
  pose(own);
  sl_status status = converge(own, state, minimise, scratch);
  bool rubs = false;
  for (int node = 0; node < model->node_count; node++) {
    rubs |= !model->pinned[node] && model->dry_friction[node] > 0;
    own->elastic.pinned[node] |= model->dry_friction[node] > 0;
  }
  if (status == SL_OK || !rubs) {
    return status;
  }
  sl_vectors_copy(&state->position, &own->origin);
  return converge(own, state, minimise, scratch) == SL_OK && friction_holds(own, state) ? SL_OK
                                                                                        : status;
}

// Takes away the last of the give.
static sl_status finish(const search *own, sl_state *state) {
  const sl_model *model = own->model;
  for (int node = 0; node < model->node_count; node++) {
    sl_point moved = sl_point_of(&state->position, node);
    sl_point point = sl_point_of(&own->origin, node);
    sl_add3(moved.at, -1, point.at);
    sl_add3(point.at, 1, sl_along(sl_rail_of(model, node), moved).at);
    if (sl_is_guided(model, node)) {
      sl_point_store(&state->position, node, point);
    }
  }
  sl_joints joints = {0};
  sl_status status = sl_joints_reserve(&joints, model);
  if (status == SL_OK) {
    sl_joints_list(&joints, model, state->held);
    status =
        sl_assemble(&joints, model, &state->position) == SL_NO_SPRING ? SL_OK : SL_NO_EQUILIBRIUM;
  }
  sl_joints_destroy(&joints);
  return status;
}

sl_status sl_find_jointed_equilibrium(const sl_model *model, sl_state *state, sl_minimise *minimise,
                                      double *scratch) {
  bool ok = true;
  search own = {.model = model,
                .elastic = sl_model_clone(model, &ok),
                .size = sl_vectors_largest(&state->position)};
  own.size = own.size > 0 ? own.size : 1;
  own.origin = sl_vectors_create(model->node_count, model->dimensions, &ok);
  own.rail_points = sl_vectors_create(model->node_count, model->dimensions, &ok);
  own.force = sl_vectors_create(model->node_count, model->dimensions, &ok);
  sl_status status = SL_OUT_OF_MEMORY;
  if (ok) {
    sl_vectors_copy(&own.origin, &state->position);
    status = find(&own, state, minimise, scratch);
  }
  if (status == SL_OK) {
    status = finish(&own, state);
  }
  sl_model_destroy(&own.elastic);
  sl_vectors_destroy(&own.origin);
  sl_vectors_destroy(&own.rail_points);
  sl_vectors_destroy(&own.force);
  return status;
}
