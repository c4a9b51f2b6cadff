#include "core/collisions/pairs.h"

#include "core/constraints/surfaces.h"

#include <math.h>

static sl_touch touch_surface(const sl_impacts *impacts, sl_pair *pair, sl_point point,
                              double time) {
  const sl_correction *step = impacts->step;
  sl_gap gap = sl_surface_gap(step->model, pair->part, pair->node[0], point.at);
  pair->friction = gap.friction;
  pair->restitution = gap.restitution;
  pair->speed = gap.speed;
  // The model has a press where it will be at the end of the substep.
  return (sl_touch){gap.distance + gap.speed * (step->later + step->h - sl_clamp(time, 0, step->h)),
                    {{gap.normal[0], gap.normal[1], gap.normal[2]}},
                    {1}};
}

sl_touch sl_pair_measure(const sl_impacts *impacts, sl_pair *pair, double time) {
  const sl_model *model = impacts->step->model;
  sl_point point = sl_place_of(impacts, pair->node[0], time);
  if (pair->kind == SL_PAIR_SURFACE) {
    return touch_surface(impacts, pair, point, time);
  }
  double reach = pair->kind == SL_PAIR_ROD ? model->rest_length[pair->part] : pair->reach;
  sl_point other = sl_place_of(impacts, pair->node[1], time);
  sl_point offset = sl_plus(point, -1, other);
  // In 1D the second node is on the left.
  sl_touch touch = {.normal = {{1}}, .weight = {1, -1}};
  if (model->dimensions == 1) {
    touch.gap = offset.at[0] - (pair->kind == SL_PAIR_ROD
                                    ? reach + model->width[pair->node[1]]
                                    : sl_max(model->width[pair->node[1]], sl_least_reach));
    return touch;
  }
  if (pair->kind == SL_PAIR_SOLID) {
    sl_point span = sl_plus(sl_place_of(impacts, pair->node[2], time), -1, other);
    double squared = sl_dot3(span.at, span.at);
    double part = squared > 0 ? sl_clamp(sl_dot3(offset.at, span.at) / squared, 0, 1) : 0;
    sl_add3(offset.at, -part, span.at);
    touch.weight[1] = part - 1;
    touch.weight[2] = -part;
  }
  double distance = sl_norm(offset);
  // The free path of a node at rest on a thin part may end beyond it.
  if (pair->rests_from < time && sl_dot3(offset.at, pair->touch.normal.at) < -distance / 2) {
    distance = -distance;
  }
  if (distance != 0) {
    touch.normal = sl_times(1 / distance, offset);
  }
  touch.gap = distance - reach;
  return touch;
}

sl_point sl_pair_velocity(const sl_impacts *impacts, const sl_pair *pair, const sl_touch *touch,
                          double time) {
  sl_point velocity = sl_times(-pair->speed, touch->normal);
  for (int i = 0; i < pair->count; i++) {
    velocity = sl_plus(velocity, touch->weight[i],
                       sl_path_velocity(sl_path_of(impacts, pair->node[i]), time));
  }
  return velocity;
}

// Whether the pair's other part, from this node's side, is nowhere above what the node rests on.
static bool is_level_with(const sl_impacts *impacts, const sl_pair *pair, int node,
                          const sl_pair *support, double time) {
  const double *normal = support->touch.normal.at;
  double level = 0;
  for (int i = 1; i < 3; i++) {
    level -=
        support->touch.weight[i] * sl_dot3(sl_place_of(impacts, support->node[i], time).at, normal);
  }
  bool is_level = true;
  for (int i = 0; i < pair->count; i++) {
    int other = pair->node[i];
    double top = sl_dot3(sl_place_of(impacts, other, time).at, normal) +
                 (pair->kind == SL_PAIR_NODES ? impacts->step->model->radius[other] : 0);
    is_level &= other == node || top <= level + 1e-4 * support->reach;
  }
  return is_level;
}

bool sl_pair_smooth_seam(const sl_impacts *impacts, const sl_pair *pair, double time,
                         sl_touch *touch) {
  int sides = pair->kind == SL_PAIR_NODES ? 2 : pair->kind == SL_PAIR_SOLID;
  for (int side = 0; side < sides; side++) {
    int node = pair->node[side];
    for (int at = impacts->movers[node].first_pair; at != SL_NO_PAIR;) {
      const sl_pair *support = &impacts->pairs[at];
      if (support != pair && support->kind == SL_PAIR_SOLID && support->node[0] == node &&
          support->rests_from < time && is_level_with(impacts, pair, node, support, time)) {
        touch->normal = sl_times(side ? -1 : 1, support->touch.normal);
        return true;
      }
      at = sl_next_pair(support, node);
    }
  }
  return false;
}

bool sl_pair_is_held(const sl_impacts *impacts, const sl_pair *pair) {
  bool held = false;
  for (int i = 0; i < pair->count; i++) {
    held |= pair->node[i] == impacts->step->state->held;
  }
  return held;
}

void sl_pair_begin(const sl_impacts *impacts, sl_pair *pair) {
  pair->wear = 0;
  pair->last = pair->solving ? pair->last : (sl_impulse){0};
  pair->solving = false;
  pair->due = pair->rests_from = (double)INFINITY;
  pair->least_gap = 0;
  if (pair->kind == SL_PAIR_SOLID && !sl_spring_acts(impacts->step->model, pair->part)) {
    pair->clear = (double)INFINITY;
  }
  if (pair->kind >= SL_PAIR_ROD || sl_pair_is_far(impacts, pair)) {
    return;
  }
  pair->touch = sl_pair_measure(impacts, pair, -1);
  bool presses = pair->kind == SL_PAIR_SURFACE && pair->part < SL_MAX_OBSTACLES &&
                 impacts->step->model->obstacles.stroke[pair->part] != 0;
  pair->clear = presses ? -SL_HUGE : pair->touch.gap - 0.01 * pair->reach;
  bool struck = false;
  for (int i = 0; i < pair->count; i++) {
    pair->clear += impacts->movers[pair->node[i]].odometer;
    struck |= sl_path_of(impacts, pair->node[i])->since > 0;
  }
  if ((pair->touch.gap < 1e-5 * pair->reach || pair->borne.normal > 0) && !struck) {
    pair->rests_from = -0.5;
  }
  // Parts that overlap are eased apart, over some ten steps for the whole of their size.
  if (pair->kind != SL_PAIR_SURFACE) {
    double eased = 0.1 * pair->reach * impacts->step->h / impacts->step->model->solver.time_step;
    pair->least_gap = sl_min(pair->touch.gap + eased, 0);
  }
}
