#include "core/constraints/flight.h"

#include <math.h>

// A hop shorter than this part of the substep counts as rest, which ends the endless series of
// ever smaller bounces.
static const double shortest_hop = 1.0 / 16;
static const double rounding = 1e-12;
enum { MOST_EVENTS = 96, NO_SURFACE = -1 };

typedef struct course {
  const sl_model *model;
  sl_surfaces set;
  int node;
  sl_flight *flight;
  sl_moment moment;
  double left;  // of the flight
  double still; // a speed within this is rounding
  sl_gap gaps[SL_MAX_SURFACES];
} course;

// In forms that do not cancel.
double sl_time_to_close(double gap, double velocity, double acceleration) {
  double discriminant = velocity * velocity - 2 * acceleration * gap;
  if (discriminant >= 0 && velocity < 0) {
    return 2 * gap / (sqrt(discriminant) - velocity);
  }
  if (discriminant >= 0 && acceleration < 0) {
    return (velocity + sqrt(discriminant)) / -acceleration;
  }
  return (double)INFINITY;
}

// Finds the gaps. Returns whether the node is inside a surface, or off one that holds it.
static bool survey(course *own) {
  bool misplaced = false;
  for (sl_surfaces left = own->set; left; left = sl_other_surfaces(left)) {
    int surface = sl_first_surface(left);
    sl_gap *gap = &own->gaps[surface];
    *gap = sl_surface_gap_at(own->model, surface, own->node, own->flight->position.at, own->moment);
    misplaced |= gap->distance < -gap->slack ||
                 (own->flight->hold.pressed >> surface & 1 && gap->distance > gap->slack);
  }
  return misplaced;
}

static void put_right(course *own) {
  sl_surfaces_expel_at(own->model, own->set, own->flight->hold.pressed, own->node,
                       own->flight->position.at, own->moment);
}

// Only a press can speed the node up, so without one the far surfaces are out of reach.
static void drop_far_surfaces(course *own, double reach) {
  sl_surfaces near = 0;
  for (sl_surfaces left = own->set; left; left = sl_other_surfaces(left)) {
    const sl_gap *gap = &own->gaps[sl_first_surface(left)];
    near |= gap->speed != 0
                ? own->set
                : (sl_surfaces)(gap->distance <= 2 * reach + gap->slack) << sl_first_surface(left);
    own->still += rounding * fabs(gap->speed);
  }
  own->set = near;
}

static double opening_speed(const course *own, const sl_gap *gap) {
  return sl_dot3(own->flight->velocity.at, gap->normal) - gap->speed;
}

static bool stays_on(const course *own, const sl_gap *gap) {
  return gap->distance <= gap->slack && opening_speed(own, gap) <= own->still;
}

// The acceleration along the normal that would keep the node on the surface.
static double following(const course *own, const sl_gap *gap) {
  const double *velocity = own->flight->velocity.at;
  return gap->acceleration - gap->curvature * sl_dot3(velocity, velocity);
}

// Newton's law of restitution, on all the surfaces that the node is not leaving. Returns whether
// its velocity changed.
static bool strike(course *own) {
  sl_flight *flight = own->flight;
  sl_limits limits;
  sl_limits_clear(&limits);
  bool closes = false;
  bool bounces = false;
  for (sl_surfaces left = own->set; left; left = sl_other_surfaces(left)) {
    const sl_gap *gap = &own->gaps[sl_first_surface(left)];
    if (stays_on(own, gap)) {
      double closing = -opening_speed(own, gap);
      double leaving = gap->restitution * closing;
      double pressing = following(own, gap) - sl_dot3(flight->acceleration.at, gap->normal);
      bool hops = leaving > own->still && 2 * leaving > pressing * own->moment.h * shortest_hop;
      sl_limits_add(&limits, sl_first_surface(left), gap, gap->speed + (hops ? leaving : 0));
      closes |= closing > own->still;
      bounces |= hops;
    }
  }
  if (!closes) {
    return false;
  }
  sl_reaction reaction = sl_react(&limits, flight->velocity);
  sl_point impulse = reaction.fixed;
  sl_add3(impulse.at, 1, reaction.free.at);
  sl_add3(impulse.at, -1, flight->velocity.at);
  if (sl_norm(impulse) <= own->still) {
    return false;
  }
  flight->velocity = sl_with_friction(&reaction);
  flight->work += reaction.power;
  flight->rebound = bounces ? impulse : flight->rebound;
  flight->hold = (sl_reaction){0};
  flight->reaction = (sl_point){0};
  flight->stuck = false;
  sl_add3(flight->lever.at, own->moment.until_end - own->moment.h, impulse.at);
  return true;
}

// Adds friction to `along`, the acceleration along the surfaces. Returns when it ends the slide.
static double rub(const course *own, sl_point *along) {
  sl_flight *flight = own->flight;
  double grip = flight->hold.grip;
  sl_point slide = flight->velocity;
  sl_flatten(&flight->hold.basis, slide.at);
  double squared = sl_dot3(slide.at, slide.at);
  if (squared <= own->still * own->still) {
    *along = sl_shrink(*along, grip);
    flight->stuck = sl_is_zero(*along);
    return (double)INFINITY;
  }
  // It stops when ‖v + a·t‖ = grip × t.
  double stop = sl_time_to_close(squared / 2, sl_dot3(slide.at, along->at),
                                 sl_dot3(along->at, along->at) - grip * grip);
  sl_add3(slide.at, stop < own->left ? stop : own->left / 2, along->at);
  sl_add3(along->at, -grip / sl_norm(slide), slide.at);
  return stop;
}

// For a sphere this follows the square of the distance to its centre, which is exact in a straight
// line at any speed. On a curve it is early, and the next try is closer.
static double time_to_meet(const course *own, const sl_gap *gap, sl_point acceleration) {
  double distance = sl_max(gap->distance, 0);
  double slowing = sl_min(sl_dot3(own->flight->velocity.at, acceleration.at), 0);
  return sl_time_to_close(distance * (1 - distance * gap->curvature / 2), opening_speed(own, gap),
                          sl_dot3(acceleration.at, gap->normal) - following(own, gap) +
                              gap->curvature * slowing * own->left);
}

// Goes on to the next event, held by whichever surfaces the forces press it on.
static void glide(course *own) {
  sl_flight *flight = own->flight;
  if (sl_dot3(flight->velocity.at, flight->velocity.at) <= own->still * own->still) {
    flight->velocity = (sl_point){0};
  }
  sl_limits limits;
  sl_limits_clear(&limits);
  sl_surfaces ahead = 0;
  for (sl_surfaces left = own->set; left; left = sl_other_surfaces(left)) {
    const sl_gap *gap = &own->gaps[sl_first_surface(left)];
    if (stays_on(own, gap)) {
      sl_limits_add(&limits, sl_first_surface(left), gap, following(own, gap));
      limits.at[limits.count - 1].speed += gap->acceleration * own->left / 2; // its mean
    } else {
      ahead |= 1U << sl_first_surface(left);
    }
  }
  flight->hold = sl_react(&limits, flight->acceleration);
  flight->stuck = false;
  sl_point acceleration = flight->hold.free;
  double wait = flight->hold.grip > 0 ? sl_min(own->left, rub(own, &acceleration)) : own->left;
  sl_add3(acceleration.at, 1, flight->hold.fixed.at);
  flight->reaction = acceleration;
  sl_add3(flight->reaction.at, -1, flight->acceleration.at);

  int met = NO_SURFACE;
  for (; ahead; ahead = sl_other_surfaces(ahead)) {
    double time = time_to_meet(own, &own->gaps[sl_first_surface(ahead)], acceleration);
    met = time < wait ? sl_first_surface(ahead) : met;
    wait = sl_min(wait, time);
  }
  sl_point mean = flight->velocity;
  sl_add3(mean.at, wait / 2, acceleration.at);
  sl_add3(flight->position.at, wait, mean.at);
  sl_add3(flight->velocity.at, wait, acceleration.at);
  flight->work += wait * flight->hold.power;
  own->left -= wait;
  own->moment.until_end -= wait;
  if (met != NO_SURFACE && own->gaps[met].curvature == 0) {
    sl_gap gap = sl_surface_gap_at(own->model, met, own->node, flight->position.at, own->moment);
    sl_add3(flight->position.at, -gap.distance, gap.normal);
  }
}

void sl_fly(const sl_model *model, sl_surfaces set, int node, double h, double duration,
            sl_flight *flight) {
  double fastest = sl_norm(flight->velocity) + duration * sl_norm(flight->acceleration);
  course own;
  own.model = model;
  own.set = set;
  own.node = node;
  own.flight = flight;
  own.moment = (sl_moment){h, h};
  own.left = duration;
  own.still = rounding * fastest;
  bool moved = true;
  for (int event = 0; own.left > 0 && event < MOST_EVENTS; event++) {
    if (moved && survey(&own)) {
      put_right(&own);
      survey(&own);
    }
    if (event == 0) {
      drop_far_surfaces(&own, duration * fastest);
    }
    moved = !strike(&own);
    if (moved) {
      glide(&own);
    }
  }
  own.moment.until_end = h - duration;
  put_right(&own);
}

double sl_flight_loss(const sl_flight *start, const sl_flight *end) {
  sl_point move = end->position;
  sl_add3(move.at, -1, start->position.at);
  double slowed =
      sl_dot3(start->velocity.at, start->velocity.at) - sl_dot3(end->velocity.at, end->velocity.at);
  return slowed / 2 + sl_dot3(start->acceleration.at, move.at) + end->work;
}
