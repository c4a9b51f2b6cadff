#include "core/constraints/cone.h"

#include <math.h>

// Normals closer than the root of this angle count as one.
static const double parallel = 1e-12;
static const double rounding = 1e-14;

void sl_limits_add(sl_limits *limits, int surface, const sl_gap *gap, double least) {
  sl_point normal = {{gap->normal[0], gap->normal[1], gap->normal[2]}};
  limits->at[limits->count++] = (sl_limit){normal, least, gap->friction, gap->speed, surface};
}

void sl_flatten(const sl_basis *basis, double *vector) {
  for (int i = 0; i < basis->count; i++) {
    sl_add3(vector, -sl_dot3(vector, basis->at[i].at), basis->at[i].at);
  }
}

sl_point sl_shrink(sl_point vector, double most) {
  double size = sl_norm(vector);
  sl_point left = {0};
  if (size > most) {
    sl_add3(left.at, (size - most) / size, vector.at);
  }
  return left;
}

// Meets one more limit exactly, unless those already met leave no way to.
static bool press(const sl_limits *limits, int index, sl_reaction *answer) {
  const sl_limit *limit = &limits->at[index];
  sl_point way = limit->normal;
  sl_flatten(&answer->basis, way.at);
  double squared = sl_dot3(way.at, way.at);
  if (answer->basis.count == SL_MAX_DIMENSIONS || !(squared > parallel)) {
    return false;
  }
  double inverse = 1 / sqrt(squared);
  sl_point unit = {0};
  sl_add3(unit.at, inverse, way.at);
  double lack = limit->least - sl_dot3(limit->normal.at, answer->fixed.at);
  sl_add3(answer->fixed.at, lack * inverse, unit.at);
  sl_add3(answer->free.at, -sl_dot3(answer->free.at, unit.at), unit.at);
  answer->limit[answer->basis.count] = index;
  answer->basis.at[answer->basis.count++] = unit;
  answer->pressed |= 1U << limit->surface;
  return true;
}

// Seidel's method: if the best answer so far breaks a limit, the true one meets that limit exactly.
// Each call has one direction less to choose in, so it goes at most three deep.
// NOLINTNEXTLINE(misc-no-recursion)
static sl_reaction obey(const sl_limits *limits, int end, const sl_reaction *given) {
  sl_reaction best = *given;
  for (int i = limits->exact; i < end; i++) {
    const sl_limit *limit = &limits->at[i];
    if (sl_dot3(limit->normal.at, best.fixed.at) + sl_dot3(limit->normal.at, best.free.at) <
        limit->least) {
      sl_reaction trial = *given;
      if (press(limits, i, &trial)) {
        best = i > limits->exact ? obey(limits, i, &trial) : trial;
      }
    }
  }
  return best;
}

sl_reaction sl_react(const sl_limits *limits, sl_point wanted) {
  sl_reaction given = {.free = wanted};
  for (int i = 0; i < limits->exact; i++) {
    press(limits, i, &given);
  }
  sl_reaction answer = obey(limits, limits->count, &given);
  // So that a node in a corner is exactly still.
  if (sl_dot3(answer.free.at, answer.free.at) <
      rounding * rounding * sl_dot3(wanted.at, wanted.at)) {
    answer.free = (sl_point){0};
  }
  sl_point change = answer.fixed;
  sl_add3(change.at, -1, wanted.at);
  for (int i = answer.basis.count; i-- > 0;) {
    const sl_limit *limit = &limits->at[answer.limit[i]];
    const double *unit = answer.basis.at[i].at;
    double push = sl_dot3(change.at, unit) / sl_dot3(limit->normal.at, unit);
    sl_add3(change.at, -push, limit->normal.at);
    answer.grip += limit->friction * sl_max(push, 0);
    answer.power += limit->speed * push;
  }
  return answer;
}

sl_point sl_with_friction(const sl_reaction *reaction) {
  sl_point answer = reaction->grip > 0 ? sl_shrink(reaction->free, reaction->grip) : reaction->free;
  sl_add3(answer.at, 1, reaction->fixed.at);
  return answer;
}

void sl_limits_to_leave(sl_limits *limits, const sl_model *model, sl_surfaces set, int node,
                        const double *point) {
  sl_limits_clear(limits);
  for (; set; set = sl_other_surfaces(set)) {
    sl_gap gap = sl_surface_gap(model, sl_first_surface(set), node, point);
    sl_limits_add(limits, sl_first_surface(set), &gap, gap.speed);
  }
}

sl_point sl_allowed_velocity(const sl_model *model, sl_surfaces touched, int node,
                             const double *point, sl_point velocity) {
  sl_limits limits;
  sl_limits_to_leave(&limits, model, touched, node, point);
  sl_reaction reaction = sl_react(&limits, velocity);
  return sl_with_friction(&reaction);
}
