#include "core/collisions/bounces.h"

#include "core/collisions/listing.h"
#include "core/collisions/pairs.h"
#include "core/collisions/relax.h"

#include <math.h>

// In one substep a pair may have 4096 impacts, or 8 slow and lossy ones, or one with the hand.
enum { MOST_WEAR = 4096, LOSSY_WEAR = 512 };
enum { MOST_ADVANCES = 24 };
static const double rounding = 1e-13;

bool sl_can_bounce(const sl_pair *pair) {
  return pair->wear < MOST_WEAR;
}

// The speed of approach that is an impact rather than a rest.
static double slowest_impact(const sl_pair *pair, double acceleration, double h) {
  // Without a bounce, the moment matters only if the parts move some way.
  double part = pair->restitution > 0 ? 1e-9 : 0.01;
  return sl_max(-acceleration, 0) * h + sl_max(part * pair->reach / h, 1e-9);
}

typedef struct approach {
  sl_touch touch;
  double speed, acceleration; // of the gap
  bool touches, strikes, rests;
} approach;

static approach find_approach(const sl_impacts *impacts, sl_pair *pair, double time) {
  approach found = {.touch = sl_pair_measure(impacts, pair, time)};
  bool at_seam = impacts->thickness > 0 && time > 0 && found.touch.gap < 1e-9 * pair->reach &&
                 sl_pair_smooth_seam(impacts, pair, time, &found.touch);
  const double *normal = found.touch.normal.at;
  found.speed = sl_dot3(sl_pair_velocity(impacts, pair, &found.touch, time).at, normal);
  for (int i = 0; i < pair->count; i++) {
    found.acceleration += found.touch.weight[i] *
                          sl_dot3(sl_path_of(impacts, pair->node[i])->acceleration.at, normal);
  }
  const double *place = sl_path_of(impacts, pair->node[0])->position.at;
  double h = impacts->step->h;
  double size = fabs(place[0]) + fabs(place[1]) + fabs(place[2]) + fabs(found.speed) * h;
  // At a seam it has been falling since the substep began, or under Euler's method for longer.
  double slowest = slowest_impact(pair, (at_seam ? 2 : 1) * found.acceleration, h);
  found.touches = found.touch.gap <= rounding * (size + pair->reach);
  found.strikes = found.touches && found.speed < -slowest;
  found.rests = found.touches && fabs(found.speed) <= slowest;
  return found;
}

// A time for which they cannot meet. A plane lies between two convex parts, and each must reach it.
// Taking such times in turn is Newton's method, from the safe side.
static double safe_time(const sl_impacts *impacts, const sl_pair *pair, const approach *now,
                        double time) {
  double gap = sl_max(now->touch.gap, 0);
  double wait = sl_time_to_close(gap, now->speed, now->acceleration);
  // The far end of a spring that turns may pass the plane a little, or sliding would stall this.
  const sl_path *node = sl_path_of(impacts, pair->node[0]);
  const double *normal = now->touch.normal.at;
  for (int i = 1; pair->kind == SL_PAIR_SOLID && i < 3; i++) {
    const sl_path *end = sl_path_of(impacts, pair->node[i]);
    sl_point offset = sl_plus(sl_path_position(node, time), -1, sl_path_position(end, time));
    sl_point velocity = sl_plus(sl_path_velocity(node, time), -1, sl_path_velocity(end, time));
    sl_point acceleration = sl_plus(node->acceleration, -1, end->acceleration);
    double room = sl_max(sl_dot3(offset.at, normal) - pair->reach, 0) + 0.1 * pair->reach;
    wait = sl_min(wait, sl_time_to_close(room, sl_dot3(velocity.at, normal),
                                         sl_dot3(acceleration.at, normal)));
  }
  return wait;
}

// Sets pair->due: to its next impact, or to when it must be looked at again.
static void predict(const sl_impacts *impacts, sl_pair *pair, double time) {
  pair->due = (double)INFINITY;
  if (pair->kind >= SL_PAIR_ROD || !sl_can_bounce(pair) || sl_pair_is_far(impacts, pair) ||
      (time == 0 && pair->borne.normal > 0)) {
    return;
  }
  pair->rests_from = pair->rests_from > time ? (double)INFINITY : pair->rests_from;
  for (int advance = 0; time <= impacts->step->h; advance++) {
    approach now = find_approach(impacts, pair, time);
    if (now.strikes || advance == MOST_ADVANCES) {
      pair->due = time;
      return;
    }
    if (now.rests) {
      pair->rests_from = time;
      pair->touch = now.touch;
      return;
    }
    if (now.touch.gap > -pair->reach / 2) {
      pair->rests_from = (double)INFINITY;
    }
    time += safe_time(impacts, pair, &now, time);
  }
}

// The queue is a tournament, with the pairs as its leaves and the soonest at 1.
static void replay_match(const sl_impacts *impacts, int at) {
  int a = impacts->queue[2 * at];
  int b = impacts->queue[2 * at + 1];
  impacts->queue[at] = impacts->pairs[b].due < impacts->pairs[a].due ? b : a;
}

static double soonest(const sl_impacts *impacts) {
  return impacts->pairs[impacts->queue[1]].due;
}

// Returns the time of the first impact.
static double predict_all(sl_impacts *impacts, double time) {
  bool any = false;
  for (int i = 0; i < impacts->pair_count; i++) {
    sl_pair_begin(impacts, &impacts->pairs[i]);
  }
  for (int i = 0; i < impacts->pair_count; i++) {
    sl_pair *pair = &impacts->pairs[i];
    predict(impacts, pair, time);
    any |= !isinf(pair->due);
    impacts->queue[impacts->pair_count + i] = i;
  }
  for (int at = impacts->pair_count - 1; any && at > 0; at--) {
    replay_match(impacts, at);
  }
  return any ? soonest(impacts) : (double)INFINITY;
}

static void predict_again(const sl_impacts *impacts, int index, double time) {
  predict(impacts, &impacts->pairs[index], time);
  for (int at = (impacts->pair_count + index) / 2; at > 0; at /= 2) {
    replay_match(impacts, at);
  }
}

// One impact.
typedef struct blow {
  sl_impacts *impacts;
  sl_pair *pair;
  double time;
  int count; // of impacts->changed
} blow;

static void gather_nodes(blow *own, const sl_pair *pair) {
  for (int i = 0; i < pair->count; i++) {
    sl_path *path = sl_path_of(own->impacts, pair->node[i]);
    if (path->visit != own->impacts->visit) {
      path->visit = own->impacts->visit;
      own->impacts->changed[own->count++] = pair->node[i];
    }
  }
}

// Lists the nodes that the blow can reach, and makes rows of the rods that it passes along.
static void gather(blow *own) {
  sl_impacts *impacts = own->impacts;
  impacts->visit++;
  impacts->row_count = 0;
  gather_nodes(own, own->pair);
  int linkages[3];
  for (int i = 0; i < own->pair->count; i++) {
    linkages[i] = impacts->movers[own->pair->node[i]].linkage;
    sl_mover *linkage = &impacts->movers[linkages[i]];
    if (i > 0 && (linkages[i] == linkages[0] || linkages[i] == linkages[i - 1])) {
      continue;
    }
    linkage->path.wants_joints = true;
    for (int at = linkage->first_joint; at != SL_NO_PAIR; at = impacts->pairs[at].next[0]) {
      sl_pair *rod = &impacts->pairs[at];
      if (rod->kind == SL_PAIR_ROD && sl_is_rod(impacts->step->model, rod->part)) {
        rod->touch = sl_pair_measure(impacts, rod, own->time);
        rod->target = 0;
        sl_row_aim(impacts, rod);
        gather_nodes(own, rod);
        impacts->rows[impacts->row_count++] = at;
      }
    }
  }
}

// Changes the pair's speed along `way` by `wanted`, with an impulse of at most `most`, and returns
// the impulse.
static double push(const blow *own, sl_point way, double wanted, double most) {
  sl_impacts *impacts = own->impacts;
  const sl_pair *pair = own->pair;
  double mobility = 0;
  for (int i = 0; i < own->count; i++) {
    sl_path_of(impacts, impacts->changed[i])->trial = (sl_point){0};
    mobility += i < pair->count ? impacts->movers[impacts->changed[i]].mobility : 0;
  }
  for (int i = 0; i < impacts->row_count; i++) {
    impacts->pairs[impacts->rows[i]].impulse = (sl_impulse){0};
  }
  sl_row_push(impacts, pair, way);
  sl_relax(impacts, impacts->rows, impacts->row_count, 1e-13, SL_HUGE);
  double yield = sl_dot3(sl_row_velocity(impacts, pair).at, way.at);
  // The hand can ask for what no impulse would give.
  if (!(yield > (sl_pair_is_held(impacts, pair) ? 1e-3 : 1e-12) * mobility)) {
    return 0;
  }
  double impulse = sl_min(wanted / yield, most);
  sl_row_book(impacts, pair, sl_times(impulse, way));
  for (int i = 0; i < impacts->row_count; i++) {
    const sl_pair *rod = &impacts->pairs[impacts->rows[i]];
    sl_row_book(impacts, rod, sl_times(impulse, sl_row_impulse(rod)));
  }
  double loss =
      impulse * -(sl_dot3(sl_pair_velocity(impacts, pair, &pair->touch, own->time).at, way.at) +
                  impulse * yield / 2);
  sl_join_groups(impacts, pair)->books.lost += loss;
  for (int i = 0; i < own->count; i++) {
    sl_path *path = sl_path_of(impacts, impacts->changed[i]);
    if (!sl_is_zero(path->trial)) {
      path->position = sl_path_position(path, own->time);
      path->velocity = sl_plus(sl_path_velocity(path, own->time), impulse, path->trial);
      path->since = own->time;
      path->range = SL_HUGE;
      sl_add3(path->kick.at, impulse, path->trial.at);
      sl_add3(path->shift.at, impulse * (impacts->step->h - own->time), path->trial.at);
    }
  }
  return impulse;
}

// Newton's law of restitution, and then Coulomb's of friction. Neither can add energy.
static void strike(blow *own, const approach *now) {
  sl_pair *pair = own->pair;
  pair->touch = now->touch;
  pair->rests_from = own->time;
  gather(own);
  sl_point normal = now->touch.normal;
  double impulse = push(own, normal, -(1 + pair->restitution) * now->speed, (double)INFINITY);
  sl_point slip = sl_pair_velocity(own->impacts, pair, &now->touch, own->time);
  slip = sl_plus(slip, -sl_dot3(slip.at, normal.at), normal);
  double speed = sl_norm(slip);
  if (pair->friction > 0 && speed > 1e-9 * -now->speed) {
    push(own, sl_times(-1 / speed, slip), speed, pair->friction * impulse);
  }
  bool is_slow = -now->speed * own->impacts->step->h < pair->reach;
  if (impulse == 0 || sl_pair_is_held(own->impacts, pair)) {
    pair->wear = MOST_WEAR;
  } else if (is_slow && (pair->restitution < 1 || pair->friction > 0)) {
    pair->wear += LOSSY_WEAR;
  }
}

static void take_next(sl_impacts *impacts) {
  int index = impacts->queue[1];
  blow own = {impacts, &impacts->pairs[index], .time = soonest(impacts)};
  approach now = find_approach(impacts, own.pair, own.time);
  own.pair->wear++;
  if (!now.strikes) {
    predict_again(impacts, index, own.time);
    return;
  }
  strike(&own, &now);
  for (int i = 0; i < own.count; i++) {
    int node = impacts->changed[i];
    if (impacts->movers[node].mobility == 0) {
      continue;
    }
    sl_path_watch_box(impacts, node, own.time);
    for (int at = impacts->movers[node].first_pair; at != SL_NO_PAIR;) {
      predict_again(impacts, at, own.time);
      at = sl_next_pair(&impacts->pairs[at], node);
    }
  }
}

// At speeds that would take too long to follow, the nodes wait out the substep where they are.
// That keeps their momentum and energy, and nothing passes through anything.
static void wait_from(sl_impacts *impacts, double time) {
  for (int i = 0; i < impacts->active_count; i++) {
    sl_mover *mover = &impacts->movers[impacts->active[i]];
    if (mover->mobility > 0) {
      mover->path.shift = sl_plus(sl_path_position(&mover->path, time), -1, mover->path.end);
      mover->path.range = SL_HUGE;
      mover->path.met = mover->path.wants_joints = true;
    }
  }
}

bool sl_begin_paths(sl_impacts *impacts) {
  impacts->horizon = impacts->listed ? (double)INFINITY : 0;
  for (int i = 0; impacts->listed && i < impacts->member_count; i++) {
    int node = impacts->members[i];
    const sl_mover *mover = &impacts->movers[node];
    sl_point end = sl_point_of(&impacts->step->state->position, node);
    sl_box place = sl_box_around(end, end, 0);
    if (mover->first_pair != SL_NO_PAIR || mover->has_joint ||
        !sl_boxes_overlap(&place, &mover->box)) {
      sl_path_begin(impacts, node);
      sl_path_watch_box(impacts, node, 0);
    }
  }
  if (impacts->horizon <= impacts->step->h) {
    sl_pairs_list(impacts, 0);
  }
  return !impacts->crowded;
}

void sl_follow_bounces(sl_impacts *impacts) {
  double h = impacts->step->h;
  if (!sl_begin_paths(impacts)) {
    return;
  }
  double next = predict_all(impacts, 0);
  // In impacts. A new list costs about one for each member.
  double budget = 1e5 + 200.0 * impacts->member_count;
  for (double time; (time = sl_min(next, impacts->horizon)) <= h;) {
    if (budget < 0) {
      wait_from(impacts, time);
      break;
    }
    if (time < next) {
      sl_pairs_list(impacts, time);
      if (impacts->crowded) {
        return;
      }
      next = predict_all(impacts, time);
      budget -= impacts->member_count;
    } else {
      take_next(impacts);
      next = soonest(impacts);
      budget--;
    }
  }
  for (int i = 0; i < impacts->active_count; i++) {
    sl_path *path = sl_path_of(impacts, impacts->active[i]);
    sl_add3(path->end.at, 1, path->shift.at);
  }
}
