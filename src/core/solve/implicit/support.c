#include "core/solve/implicit/support.h"

#include <math.h>

void sl_support_flatten(const sl_support *support, double *vector) {
  sl_flatten(&support->basis, vector);
}

static sl_point slip_of(const sl_objective *objective, const sl_basis *basis, int node,
                        sl_point position) {
  sl_add3(position.at, -1, sl_point_of(&objective->origin, node).at);
  sl_flatten(basis, position.at);
  return position;
}

// In a corner, the friction of one surface can press a node on another, which then holds it too.
// Returns the square of the slip across that corner, or zero.
static double wedge(const sl_limits *limits, sl_point force, sl_point slip, sl_reaction *reaction) {
  sl_reaction wedged = sl_react(limits, sl_plus(force, -reaction->grip / sl_norm(slip), slip));
  if (wedged.basis.count <= reaction->basis.count) {
    return 0;
  }
  *reaction = wedged;
  reaction->free = force;
  sl_flatten(&wedged.basis, reaction->free.at);
  sl_point along = slip;
  sl_flatten(&wedged.basis, along.at);
  sl_add3(slip.at, -1, along.at);
  return sl_dot3(slip.at, slip.at);
}

sl_support sl_support_find(const sl_objective *objective, sl_surfaces touched, int node,
                           sl_point position, double *gradient) {
  sl_limits limits;
  sl_limits_clear(&limits);
  double slack = 0;
  for (; touched; touched = sl_other_surfaces(touched)) {
    sl_gap gap = sl_surface_gap(objective->model, sl_first_surface(touched), node, position.at);
    sl_limits_add(&limits, sl_first_surface(touched), &gap, 0);
    slack = sl_max(slack, gap.slack);
  }
  sl_point force = {{-gradient[0], -gradient[1], -gradient[2]}};
  sl_reaction reaction = sl_react(&limits, force);
  double across = 0;
  if (reaction.grip > 0 && limits.count > reaction.basis.count) {
    sl_point slip = slip_of(objective, &reaction.basis, node, position);
    across = sl_norm(slip) > slack ? wedge(&limits, force, slip, &reaction) : 0;
  }
  sl_support support = {reaction.pressed, reaction.basis, reaction.grip, .power = reaction.power,
                        .across = across};
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    gradient[axis] = -reaction.free.at[axis];
  }
  if (support.friction_limit == 0) {
    return support;
  }

  sl_point slip = slip_of(objective, &support.basis, node, position);
  double distance = sqrt(sl_dot3(slip.at, slip.at) + across);
  double pull = sqrt(sl_dot3(gradient, gradient));
  if (distance > slack) {
    support.slip = distance;
    sl_add3(support.heading.at, 1 / distance, slip.at);
  } else if (pull > support.friction_limit) {
    sl_add3(support.heading.at, -1 / pull, gradient);
  }
  sl_add3(gradient, support.friction_limit, support.heading.at);
  sl_support_restrict(&support, gradient);
  return support;
}

void sl_support_restrict(const sl_support *support, double *move) {
  if (support->friction_limit == 0 || support->slip > 0) {
    sl_support_flatten(support, move);
    return;
  }
  // Friction has no slope at zero slip, except along one line.
  double along = sl_dot3(move, support->heading.at);
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    move[axis] = along * support->heading.at[axis];
  }
}

double sl_support_project(const sl_objective *objective, const sl_support *support, int node,
                          sl_point *position) {
  const sl_model *model = objective->model;
  if (support->friction_limit > 0 && support->across == 0) {
    // Friction can stop a slide, but never reverse it.
    sl_point slip = slip_of(objective, &support->basis, node, *position);
    if (sl_dot3(slip.at, support->heading.at) <= 0) {
      sl_point origin = sl_point_of(&objective->origin, node);
      sl_add3(position->at, -1, slip.at);
      if (sl_surfaces_touched(model, support->pressed, node, origin.at) == support->pressed) {
        *position = origin;
      }
    }
  }
  sl_surfaces_expel(model, objective->surfaces, support->pressed, node, position->at);
  if (support->friction_limit == 0) {
    return 0;
  }
  sl_point slip = slip_of(objective, &support->basis, node, *position);
  return support->friction_limit *
         (sqrt(sl_dot3(slip.at, slip.at) + support->across) - support->slip);
}
