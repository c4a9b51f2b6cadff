#include "core/collisions/resting.h"

#include "core/collisions/bounces.h"
#include "core/collisions/pairs.h"
#include "core/collisions/relax.h"

#include <math.h>

enum { MOST_PASSES = 4 };
static const double tolerance = 1e-8;
static const double touching = 1e-6;      // of the reach
static const double deep = 0.01;          // likewise, an overlap that no pile's weight explains
static const double hand_strength = 1000; // m/s² for the whole scene's mass

// Of one solve. A few rows can afford to converge, and for many the cost stays linear. What is left
// over shrinks with the square of the substep, so short ones need less.
static double budget_of(const sl_impacts *impacts) {
  return (1e4 + 60.0 * impacts->row_count) * impacts->step->h /
         impacts->step->model->solver.time_step;
}

// An impulse that is more than enough to push the whole scene along at this speed.
static double strength_at(const sl_impacts *impacts, double speed) {
  return impacts->total_mass * (2 * speed + hand_strength * impacts->step->h);
}

static void add_row(sl_impacts *impacts, sl_pair *pair) {
  pair->solving = true;
  pair->impulse = (sl_impulse){0};
  sl_row_aim(impacts, pair);
  impacts->rows[impacts->row_count++] = (int)(pair - impacts->pairs);
}

// Makes a row of the pair if it may touch at the end of the substep.
static void consider_contact(sl_impacts *impacts, sl_pair *pair) {
  double h = impacts->step->h;
  sl_touch touch = sl_pair_measure(impacts, pair, (double)INFINITY);
  double near = 0.01 * pair->reach;
  for (int i = 0; i < pair->count; i++) {
    near += h * h * sl_norm(sl_path_of(impacts, pair->node[i])->acceleration);
  }
  if (touch.gap > near) {
    return;
  }
  // A push along the normal that it started with does no work on a node that slides.
  if (isinf(pair->rests_from)) {
    pair->touch = touch;
  }
  sl_point velocity = sl_pair_velocity(impacts, pair, &pair->touch, h);
  double closing = -sl_dot3(velocity.at, pair->touch.normal.at);
  // A support can bring on an impact that the free paths missed. It keeps its bounce if it waits.
  pair->incoming = isinf(pair->rests_from) && closing > 0 && pair->restitution > 0 &&
                   pair->kind != SL_PAIR_SURFACE && sl_can_bounce(pair);
  pair->least_gap -= pair->incoming ? sl_min(pair->reach / 4, 2 * closing * h) : 0;
  // The hand sinks into what it cannot push away.
  pair->strength =
      sl_pair_is_held(impacts, pair) ? strength_at(impacts, sl_norm(velocity)) : (double)INFINITY;
  add_row(impacts, pair);
  for (int i = 0; i < pair->count; i++) {
    sl_path_of(impacts, impacts->movers[pair->node[i]].linkage)->wants_joints = true;
  }
}

static void consider_joint(sl_impacts *impacts, sl_pair *joint) {
  const sl_model *model = impacts->step->model;
  int node = joint->node[impacts->movers[joint->node[0]].mobility == 0];
  if (!sl_path_of(impacts, impacts->movers[node].linkage)->wants_joints) {
    return;
  }
  const sl_path *path = sl_path_of(impacts, node);
  if (joint->kind == SL_PAIR_ROD && sl_is_rod(model, joint->part)) {
    joint->touch = sl_pair_measure(impacts, joint, -1);
    add_row(impacts, joint);
  } else if (joint->kind == SL_PAIR_FRICTION && sl_is_zero(path->velocity)) {
    // Dry friction holds the node, and what the other forces leave of it can resist a contact.
    double duration = impacts->step->h / 2;
    joint->friction = duration * model->dry_friction[node];
    add_row(impacts, joint);
    joint->impulse.friction =
        sl_times(-duration, sl_along(impacts->movers[node].rail, path->force));
  }
}

// Sets the row's target from its gap. Returns whether that is not yet what it should be.
static bool retarget(const sl_impacts *impacts, sl_pair *pair) {
  if (pair->kind == SL_PAIR_FRICTION) {
    return false;
  }
  double gap = sl_pair_measure(impacts, pair, (double)INFINITY).gap - pair->least_gap;
  pair->target =
      sl_dot3(sl_row_velocity(impacts, pair).at, pair->touch.normal.at) - gap / impacts->step->h;
  if (pair->kind == SL_PAIR_ROD) {
    return fabs(gap) > 1e-10 * fabs(impacts->step->model->rest_length[pair->part]);
  }
  return pair->impulse.normal > 0 ? fabs(gap) > touching * pair->reach + 1e-15 : gap < -1e-15;
}

static void move_ends(sl_impacts *impacts) {
  double h = impacts->step->h;
  for (int i = 0; i < impacts->active_count; i++) {
    int node = impacts->active[i];
    sl_path *path = sl_path_of(impacts, node);
    sl_point moved = sl_plus(path->shift, h, sl_plus(path->trial, -1, path->earlier));
    path->end = sl_plus(sl_point_of(&impacts->step->state->position, node), 1, moved);
    path->range += sl_norm(moved);
  }
}

// The next step reads the order of two blocks from their centres. Points have no width to take up
// what a solve leaves over, so any that it has left crossed are put back.
static bool uncross(sl_impacts *impacts) {
  bool any = false;
  for (int i = impacts->joint_count; i < impacts->pair_count; i++) {
    sl_pair *pair = &impacts->pairs[i];
    if (pair->kind != SL_PAIR_NODES || pair->reach > 1e-6 || sl_pair_is_held(impacts, pair)) {
      continue;
    }
    double gap = sl_pair_measure(impacts, pair, (double)INFINITY).gap;
    if (gap < -pair->reach / 2) {
      int side = impacts->movers[pair->node[0]].mobility == 0;
      sl_path_of(impacts, pair->node[side])->end.at[0] += side ? gap : -gap;
      sl_join_groups(impacts, pair);
      any = true;
    }
  }
  return any;
}

static bool is_crushed(const sl_impacts *impacts, const sl_pair *pair) {
  if (pair->kind >= SL_PAIR_ROD || pair->incoming) {
    return false;
  }
  double speed = fabs(pair->speed);
  for (int i = 0; i < pair->count; i++) {
    const sl_mover *mover = &impacts->movers[pair->node[i]];
    speed += mover->mobility > 0 ? 0 : sl_norm(mover->path.velocity);
  }
  double most = speed > 0 ? strength_at(impacts, speed) : (double)INFINITY;
  return pair->impulse.normal >= sl_min(most, pair->strength) ||
         (pair->kind != SL_PAIR_SURFACE && pair->touch.gap < -deep * pair->reach);
}

void sl_resting_positions(sl_impacts *impacts) {
  double h = impacts->step->h;
  impacts->row_count = 0;
  for (int i = 0; i < impacts->active_count; i++) {
    // The mean velocity, or what it would be had the impacts come at the start.
    sl_path *path = sl_path_of(impacts, impacts->active[i]);
    path->trial = path->earlier = sl_path_velocity(path, h / 2);
  }
  for (int pass = 0; pass < MOST_PASSES; pass++) {
    for (int i = impacts->pair_count; i-- > 0;) {
      sl_pair *pair = &impacts->pairs[i];
      if (!pair->solving && i < impacts->joint_count) {
        consider_joint(impacts, pair);
      } else if (!pair->solving && !sl_pair_is_far(impacts, pair)) {
        consider_contact(impacts, pair);
      }
    }
    bool unmet = false;
    for (int i = 0; i < impacts->row_count; i++) {
      unmet |= retarget(impacts, &impacts->pairs[impacts->rows[i]]);
    }
    if (!unmet) {
      break;
    }
    for (int i = 0; pass == 0 && i < impacts->row_count; i++) {
      sl_pair *pair = &impacts->pairs[impacts->rows[i]];
      if (pair->kind < SL_PAIR_ROD) {
        pair->impulse = pair->last;
        sl_row_push(impacts, pair, sl_row_impulse(pair));
      }
    }
    sl_relax(impacts, impacts->rows, impacts->row_count, tolerance,
             budget_of(impacts) / (1 + pass * pass));
    move_ends(impacts);
  }
  for (int pass = 0; impacts->step->model->dimensions == 1 && pass < 64 && uncross(impacts);) {
    pass++;
  }

  // The velocities need only the contacts that have closed.
  int kept = 0;
  for (int i = 0; i < impacts->row_count; i++) {
    sl_pair *pair = &impacts->pairs[impacts->rows[i]];
    bool counts = true;
    pair->last = pair->impulse;
    if (pair->kind == SL_PAIR_FRICTION) {
      counts = sl_norm(pair->impulse.friction) < 0.999 * pair->friction;
      pair->friction *= 2;
    } else {
      sl_row_book(impacts, pair, sl_row_impulse(pair));
      sl_touch touch = sl_pair_measure(impacts, pair, (double)INFINITY);
      counts = pair->kind == SL_PAIR_ROD || pair->impulse.normal > 0 || pair->borne.normal > 0 ||
               (!isinf(pair->rests_from) && touch.gap <= touching * pair->reach);
      pair->touch = touch;
    }
    if (counts) {
      impacts->rows[kept++] = impacts->rows[i];
      sl_path *group = sl_join_groups(impacts, pair);
      group->overlapped |= !pair->incoming && pair->least_gap < 0;
      group->crushed |= is_crushed(impacts, pair);
    }
  }
  impacts->row_count = kept;
}

bool sl_resting_rows(sl_impacts *impacts) {
  const sl_model *model = impacts->step->model;
  double h = impacts->step->h;
  bool any = false;
  for (int i = 0; i < impacts->pair_count; i++) {
    sl_pair *pair = &impacts->pairs[i];
    pair->borne = (sl_impulse){0};
    sl_pair_begin(impacts, pair);
    double gap = sl_pair_measure(impacts, pair, -1).gap;
    // A steady push along the normal of halfway does no work on a node that slides.
    pair->touch = sl_pair_measure(impacts, pair, h / 2);
    const double *normal = pair->touch.normal.at;
    double opened = h * sl_dot3(sl_pair_velocity(impacts, pair, &pair->touch, h).at, normal);
    double closing = 0; // acceleration
    bool is_held_back = false;
    for (int j = 0; j < pair->count; j++) {
      int node = pair->node[j];
      const sl_mover *mover = &impacts->movers[node];
      closing -= mover->mobility * pair->touch.weight[j] * sl_dot3(mover->path.force.at, normal);
      is_held_back |=
          mover->mobility > 0 && (mover->first_end >= 0 || model->air_drag + model->drag[node] > 0);
    }
    double fall = h * h * (sl_max(closing, 0) + sqrt(sl_dot3(model->gravity, model->gravity)));
    double near = fall + 0.01 * pair->reach;
    // Impacts, overlaps and the hand are left until after the solve.
    if (gap <= near && -opened <= (pair->restitution > 0 ? fall + touching * pair->reach : near) &&
        pair->least_gap == 0 && !isinf(pair->clear) && !sl_pair_is_held(impacts, pair)) {
      // How far it may close along that normal, with what a curve adds.
      pair->least_gap = opened + h * pair->speed + sl_min(gap, 0) -
                        sl_pair_measure(impacts, pair, (double)INFINITY).gap;
      pair->strength = (double)INFINITY;
      add_row(impacts, pair);
      any |= is_held_back && pair->kind != SL_PAIR_SURFACE;
    }
  }
  return any;
}

void sl_add_loads(sl_impacts *impacts, const sl_vectors *moves, double scale, sl_vectors *loads) {
  for (int i = 0; i < impacts->active_count; i++) {
    sl_path_of(impacts, impacts->active[i])->trial = sl_point_of(moves, impacts->active[i]);
  }
  for (int i = 0; i < impacts->row_count; i++) {
    sl_pair *pair = &impacts->pairs[impacts->rows[i]];
    pair->target = scale * pair->least_gap;
    sl_row_push(impacts, pair, sl_row_impulse(pair));
  }
  sl_relax(impacts, impacts->rows, impacts->row_count, tolerance, 600 + 60.0 * impacts->row_count);
  for (int i = 0; i < impacts->row_count; i++) {
    sl_pair *pair = &impacts->pairs[impacts->rows[i]];
    // The solve meets the surfaces itself.
    for (int j = 0; pair->kind != SL_PAIR_SURFACE && j < pair->count; j++) {
      pair->borne = pair->impulse;
      sl_point_store(
          loads, pair->node[j],
          sl_plus(sl_point_of(loads, pair->node[j]), pair->touch.weight[j], sl_row_impulse(pair)));
    }
  }
}

// Moves the joints to the front of the rows, and returns how many they are.
static int put_joints_first(sl_impacts *impacts) {
  int *rows = impacts->rows;
  int joints = 0;
  for (int i = 0; i < impacts->row_count; i++) {
    int row = rows[i];
    if (row < impacts->joint_count) {
      rows[i] = rows[joints];
      rows[joints++] = row;
    }
  }
  return joints;
}

void sl_resting_velocities(sl_impacts *impacts) {
  const sl_correction *step = impacts->step;
  int kept = 0;
  for (int i = 0; i < impacts->row_count; i++) {
    sl_pair *pair = &impacts->pairs[impacts->rows[i]];
    if (sl_join_groups(impacts, pair)->met) {
      impacts->rows[kept++] = impacts->rows[i];
      pair->target = pair->speed;
      pair->strength *= 2;
      sl_row_aim(impacts, pair);
    }
  }
  impacts->row_count = kept;
  for (int i = 0; i < impacts->active_count; i++) {
    int node = impacts->active[i];
    sl_mover *mover = &impacts->movers[node];
    mover->path.trial = mover->mobility > 0
                            ? sl_along(mover->rail, sl_point_of(&step->state->velocity, node))
                            : mover->path.velocity;
  }
  // The method has yet to apply its joints. What they do anyway is neither kept nor booked here.
  sl_relax(impacts, impacts->rows, put_joints_first(impacts), 1e-11, SL_HUGE);
  for (int i = 0; i < impacts->active_count; i++) {
    sl_path *path = sl_path_of(impacts, impacts->active[i]);
    path->earlier = path->trial;
  }
  // Under a method of second order, a steady force gives the same impulse at both ends.
  bool repeats = !step->finished || step->model->solver.method == SL_RK4;
  for (int i = 0; i < kept; i++) {
    sl_pair *pair = &impacts->pairs[impacts->rows[i]];
    // The schemes of second order throw parts back, so a load may have to be taken back too.
    pair->impulse.normal += pair->borne.normal / step->h;
    sl_add3(pair->impulse.friction.at, 1 / step->h, pair->borne.friction.at);
    sl_point impulse = sl_row_impulse(pair);
    sl_row_book(impacts, pair, sl_times(-1, impulse));
    if (repeats && pair->kind < SL_PAIR_ROD) {
      sl_row_push(impacts, pair, impulse);
      pair->impulse.normal *= 2;
      pair->impulse.friction = sl_times(2, pair->impulse.friction);
    }
  }
  sl_relax(impacts, impacts->rows, kept, tolerance, budget_of(impacts));
  for (int i = 0; i < kept; i++) {
    sl_pair *pair = &impacts->pairs[impacts->rows[i]];
    sl_row_book(impacts, pair, sl_row_impulse(pair));
    if (pair->kind < SL_PAIR_ROD && pair->impulse.normal > 0) {
      sl_path *group = sl_join_groups(impacts, pair);
      group->pressed = true;
      group->crushed |= is_crushed(impacts, pair);
    }
  }
}
