#include "core/collisions/paths.h"

#include "core/constraints/surfaces.h"

#include <math.h>

static double size_of(sl_point vector) {
  return fabs(vector.at[0]) + fabs(vector.at[1]) + fabs(vector.at[2]);
}

void sl_path_begin(sl_impacts *impacts, int node) {
  sl_mover *mover = &impacts->movers[node];
  if (mover->substep == impacts->substep) {
    return;
  }
  const sl_correction *step = impacts->step;
  const sl_model *model = step->model;
  double h = step->h;
  sl_point start = sl_point_of(&step->before->position, node);
  sl_point end = sl_point_of(&step->state->position, node);
  sl_point velocity = sl_point_of(&step->state->velocity, node);
  sl_point move = sl_plus(end, -1, start);
  mover->substep = impacts->substep;
  mover->odometer += size_of(sl_plus(start, -1, mover->start));
  mover->start = start;
  impacts->active[impacts->active_count++] = node;

  sl_path *path = &mover->path;
  *path = (sl_path){.position = start, .end = end, .group = mover->linkage};
  path->force = step->force ? sl_point_of(step->force, node) : (sl_point){0};
  sl_add3(path->velocity.at, 1 / h, move.at);
  if (mover->mobility > 0 && model->solver.method >= SL_NEWTON &&
      sl_surfaces_touched(model, sl_all_surfaces(model), node, end.at)) {
    // An implicit solve has bent this path already, so only its end can be trusted.
    path->velocity = velocity;
    path->position = sl_plus(end, -h, velocity);
    path->range = 3 * h * size_of(velocity);
  } else if (mover->mobility > 0) {
    sl_point gained = sl_plus(velocity, -1, sl_point_of(&step->before->velocity, node));
    sl_add3(path->acceleration.at, (step->finished ? 1 : 2) / h, gained.at);
    sl_add3(path->velocity.at, -h / 2, path->acceleration.at);
  }
  // With room for a support to take the acceleration away.
  path->range += mover->odometer + size_of(move) + h * h * size_of(path->acceleration);
}

void sl_path_watch_box(sl_impacts *impacts, int node, double time) {
  const sl_mover *mover = &impacts->movers[node];
  sl_point position = sl_path_position(&mover->path, time);
  sl_point velocity = sl_path_velocity(&mover->path, time);
  double left = impacts->step->h - time;
  for (int axis = 0; axis < impacts->step->model->dimensions; axis++) {
    double below = position.at[axis] - mover->box.low[axis];
    double above = mover->box.high[axis] - position.at[axis];
    double speed = velocity.at[axis];
    double acceleration = mover->path.acceleration.at[axis];
    if (left * (fabs(speed) + left * fabs(acceleration)) >= sl_min(below, above)) {
      double wait = sl_min(below, above) < 0
                        ? 0
                        : sl_min(sl_time_to_close(below, speed, acceleration),
                                 sl_time_to_close(above, -speed, -acceleration));
      impacts->horizon = sl_min(impacts->horizon, time + wait);
    }
  }
}

static int find_group(const sl_impacts *impacts, int node) {
  for (int *up; *(up = &sl_path_of(impacts, node)->group) != node; node = *up) {
    *up = sl_path_of(impacts, *up)->group;
  }
  return node;
}

sl_path *sl_group_of(const sl_impacts *impacts, int node) {
  return sl_path_of(impacts, find_group(impacts, node));
}

sl_path *sl_join_groups(sl_impacts *impacts, const sl_pair *pair) {
  sl_path *joined = NULL;
  for (int i = 0; i < pair->count; i++) {
    if (impacts->movers[pair->node[i]].mobility > 0) {
      sl_path *group = sl_group_of(impacts, pair->node[i]);
      joined = joined ? joined : group;
      joined->met |= group->met || pair->kind < SL_PAIR_SURFACE;
      joined->pressed |= group->pressed;
      joined->overlapped |= group->overlapped;
      joined->crushed |= group->crushed;
      group->group = joined->group;
    }
  }
  return joined;
}
