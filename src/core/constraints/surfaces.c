#include "core/constraints/surfaces.h"

#include "core/base/sine.h"
#include "core/constraints/cone.h"

#include <math.h>

static const double rounding = 1e-13;
static const double least_slack = 1e-16; // metres, for a contact at the very origin
// A sphere is taken for its tangent plane, which is nearer to the right one in each pass.
enum { MOST_PASSES = 64, CLINGING_PASSES = 4 };

sl_surfaces sl_enabled_obstacles(const sl_model *model) {
  sl_surfaces set = 0;
  for (int i = 0; i < model->obstacles.count; i++) {
    set |= (sl_surfaces)model->obstacles.enabled[i] << i;
  }
  return set;
}

sl_surfaces sl_wall_surfaces(const sl_model *model) {
  return model->walls.rule == SL_WALLS_NONE
             ? 0
             : ((1U << 2 * model->dimensions) - 1) << SL_MAX_OBSTACLES;
}

static double wall_limit(const sl_model *model, int wall, int node) {
  return wall % 2 ? sl_upper_limit(model, node, wall / 2) : sl_lower_limit(model, node, wall / 2);
}

SL_KERNEL sl_gap wall_gap(const sl_model *model, int wall, int node, const double *point) {
  int axis = wall / 2;
  double inward = wall % 2 ? -1 : 1;
  double limit = wall_limit(model, wall, node);
  sl_gap gap = {
      .distance = inward * (point[axis] - limit),
      .slack = rounding * fabs(limit),
      .friction = model->walls.friction,
      .restitution = model->walls.restitution,
  };
  SL_UNROLL
  for (int i = 0; i < SL_MAX_DIMENSIONS; i++) {
    gap.normal[i] = i == axis ? inward : 0;
  }
  return gap;
}

SL_KERNEL sl_gap find_gap(const sl_model *model, int surface, int node, const double *point) {
  if (surface >= SL_MAX_OBSTACLES) {
    return wall_gap(model, surface - SL_MAX_OBSTACLES, node, point);
  }
  const sl_obstacles *obstacles = &model->obstacles;
  // In 1D a position is a block's left edge.
  double half_width = model->width[node] / 2;
  double size = model->radius[node] + half_width;
  sl_gap gap = {.slack = least_slack + rounding * size,
                .friction = obstacles->friction[surface],
                .restitution = obstacles->restitution[surface]};
  double offset[SL_MAX_DIMENSIONS] = {0};
  // A constant bound keeps these in registers.
  SL_UNROLL
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    double centre = axis < model->dimensions ? obstacles->position[axis][surface] : 0;
    offset[axis] = point[axis] - centre;
    gap.normal[axis] = obstacles->normal[axis][surface];
    gap.slack += rounding * (fabs(point[axis]) + fabs(centre));
  }
  offset[0] += half_width;
  if (obstacles->shape[surface] == SL_PLANE) {
    gap.distance = sl_dot3(offset, gap.normal) - obstacles->shift[surface] - size;
    gap.speed = obstacles->speed[surface];
    return gap;
  }
  double reach = sqrt(sl_dot3(offset, offset));
  gap.distance = reach - (obstacles->radius[surface] + size);
  gap.curvature = reach > 0 ? 1 / reach : 0;
  SL_UNROLL
  for (int axis = 0; reach > 0 && axis < SL_MAX_DIMENSIONS; axis++) {
    gap.normal[axis] = offset[axis] / reach;
  }
  return gap;
}

sl_gap sl_surface_gap(const sl_model *model, int surface, int node, const double *point) {
  return sl_surface_gap_at(model, surface, node, point, (sl_moment){0});
}

// A press follows a parabola through the substep, so that what rides on it feels no jolts.
sl_gap sl_surface_gap_at(const sl_model *model, int surface, int node, const double *point,
                         sl_moment moment) {
  sl_gap gap = find_gap(model, surface, node, point);
  if (surface < SL_MAX_OBSTACLES && gap.speed != 0 && moment.h > 0) {
    const sl_obstacles *obstacles = &model->obstacles;
    double rate = sl_min(SL_TURN / obstacles->period[surface], 1 / moment.h);
    double midway = obstacles->shift[surface] - gap.speed * moment.h / 2;
    gap.acceleration = rate * rate * (obstacles->stroke[surface] / 2 - midway);
    gap.distance +=
        moment.until_end * (gap.speed + gap.acceleration * (moment.h - moment.until_end) / 2);
    gap.speed += gap.acceleration * (moment.h / 2 - moment.until_end);
  }
  return gap;
}

sl_surfaces sl_surfaces_touched(const sl_model *model, sl_surfaces set, int node,
                                const double *point) {
  sl_surfaces touched = 0;
  for (; set; set = sl_other_surfaces(set)) {
    int surface = sl_first_surface(set);
    sl_gap gap = find_gap(model, surface, node, point);
    touched |= (sl_surfaces)(gap.distance <= gap.slack) << surface;
  }
  return touched;
}

static void confine(const sl_model *model, int node, double *point) {
  for (int axis = 0; axis < model->dimensions && axis < SL_MAX_DIMENSIONS; axis++) {
    point[axis] = sl_confine(model, node, axis, point[axis]);
  }
}

// Those of `set` that the point is inside, and those of `clung_to` that it is off.
static sl_surfaces misplaced(const sl_model *model, sl_surfaces set, sl_surfaces clung_to, int node,
                             const double *point, sl_moment moment) {
  sl_surfaces wrong = 0;
  for (; set; set = sl_other_surfaces(set)) {
    int surface = sl_first_surface(set);
    sl_gap gap = sl_surface_gap_at(model, surface, node, point, moment);
    bool off = (clung_to >> surface & 1) && gap.distance > gap.slack;
    wrong |= (sl_surfaces)(off || gap.distance < -gap.slack) << surface;
  }
  return wrong;
}

void sl_surfaces_expel_at(const sl_model *model, sl_surfaces set, sl_surfaces clung_to, int node,
                          double *point, sl_moment moment) {
  const sl_point start = {{point[0], point[1], point[2]}};
  sl_surfaces met = clung_to;
  sl_surfaces pressed = clung_to;
  for (int pass = 0; pass < MOST_PASSES; pass++) {
    sl_surfaces wrong = misplaced(model, set, pressed, node, point, moment);
    if (!wrong) {
      break;
    }
    met |= wrong;
    sl_surfaces exact = pass < CLINGING_PASSES ? clung_to : 0;
    sl_limits limits;
    limits.count = 0;
    limits.exact = __builtin_popcount(exact);
    // Those to cling to come first.
    for (sl_surfaces left = met; left;) {
      int surface = sl_first_surface(left & exact ? left & exact : left);
      sl_gap gap = sl_surface_gap_at(model, surface, node, point, moment);
      sl_limits_add(&limits, surface, &gap, -gap.distance);
      left &= ~(1U << surface);
    }
    sl_point back = start;
    sl_add3(back.at, -1, point);
    sl_reaction move = sl_react(&limits, back);
    sl_add3(move.fixed.at, 1, move.free.at);
    sl_add3(point, 1, move.fixed.at);
    pressed = move.pressed;
    for (sl_surfaces left = pressed >> SL_MAX_OBSTACLES; left; left = sl_other_surfaces(left)) {
      point[sl_first_surface(left) / 2] = wall_limit(model, sl_first_surface(left), node);
    }
    // There is no room, as between a press and the floor.
    if (pass >= CLINGING_PASSES && !(wrong & pressed)) {
      break;
    }
  }
  if (set >> SL_MAX_OBSTACLES) {
    confine(model, node, point);
  }
}

void sl_surfaces_expel(const sl_model *model, sl_surfaces set, sl_surfaces clung_to, int node,
                       double *point) {
  sl_surfaces_expel_at(model, set, clung_to, node, point, (sl_moment){0});
}

static void slide_clear(const sl_model *model, int node, double *point) {
  sl_point guide = sl_guide_of(model, node);
  for (sl_surfaces left = sl_all_surfaces(model); left; left = sl_other_surfaces(left)) {
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      sl_gap gap = sl_surface_gap(model, sl_first_surface(left), node, point);
      double slope = sl_dot3(guide.at, gap.normal);
      if (gap.distance >= -gap.slack || slope * slope < 1e-12 * sl_dot3(guide.at, guide.at)) {
        break;
      }
      sl_add3(point, -gap.distance / slope, guide.at);
    }
  }
}

void sl_project_to_free_space(const sl_model *model, int node, double *point) {
  if (model->has_special_parts && sl_is_guided(model, node)) {
    slide_clear(model, node, point);
  }
  sl_surfaces_expel(model, sl_all_surfaces(model), 0, node, point);
}

void sl_state_constrain(const sl_model *model, sl_state *state, int node) {
  if (model->pinned[node]) {
    sl_point_store(&state->velocity, node, (sl_point){0});
    return;
  }
  sl_point position = sl_point_of(&state->position, node);
  sl_project_to_free_space(model, node, position.at);
  sl_point_store(&state->position, node, position);
}
