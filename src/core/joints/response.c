#include "core/joints/response.h"

#include "core/constraints/cone.h"

#include <math.h>

static const double touching = 1e-12;      // metres
static const double slowest_bounce = 1e-9; // m/s
static const double hand_agility = 200;    // its acceleration in m/s², for each metre of rod
enum { MOST_PASSES = 8 };

// Here a press keeps its mean speed through a substep of length h.
static sl_gap gap_of(const sl_model *model, int surface, int node, sl_point point, double h) {
  sl_gap gap = sl_surface_gap_at(model, surface, node, point.at, (sl_moment){h, 0});
  gap.speed -= gap.acceleration * h / 2;
  return gap;
}

// What a press gains from one substep to the next is no impact.
static double slowest_impact(const sl_gap *gap, double h) {
  return slowest_bounce + 2 * h * fabs(gap->acceleration);
}

static double distance_now(const sl_resistance *resistance, const sl_gap *gap) {
  return gap->distance + gap->speed * resistance->until_end;
}

// The least speed out of a surface that the node may have, if it moves at about `velocity`.
static double least_speed(const sl_resistance *resistance, const sl_gap *gap, sl_point incoming,
                          sl_point velocity) {
  double distance = distance_now(resistance, gap);
  if (resistance->drift > 0) {
    // A sphere falls away from under it.
    double out = sl_dot3(velocity.at, gap->normal);
    double across = resistance->drift * resistance->drift *
                    sl_max(sl_dot3(velocity.at, velocity.at) - out * out, 0);
    double radius = gap->curvature > 0 ? 1 / gap->curvature - distance : 0;
    double fall =
        across < radius * radius ? across / (radius + sqrt(radius * radius - across)) : radius;
    return -((fabs(distance) <= gap->slack ? 0 : distance) + fall) / resistance->drift;
  }
  double closing = gap->speed - sl_dot3(incoming.at, gap->normal);
  if (resistance->imminent > 0 && gap->restitution > 0 &&
      closing > slowest_impact(gap, resistance->h) && distance <= closing * resistance->imminent) {
    return gap->speed + gap->restitution * closing;
  }
  return distance <= gap->slack + touching ? gap->speed : -(double)INFINITY;
}

static void keep_clear(sl_joints *joints, const sl_model *model, const sl_vectors *position,
                       const sl_resistance *resistance, int node, sl_point *velocity) {
  sl_point point = sl_point_of(position, node);
  sl_point incoming = sl_point_of(&joints->unjointed, node);
  sl_point wanted = *velocity;
  double power = 0;
  bool curved = true;
  for (int pass = 0; curved && pass < MOST_PASSES; pass++) {
    sl_limits limits;
    sl_limits_clear(&limits);
    bool lacks = pass > 0;
    for (sl_surfaces left = resistance->surfaces; left; left = sl_other_surfaces(left)) {
      sl_gap gap = gap_of(model, sl_first_surface(left), node, point, resistance->h);
      double least = least_speed(resistance, &gap, incoming, *velocity);
      lacks |= sl_dot3(wanted.at, gap.normal) < least;
      sl_limits_add(&limits, sl_first_surface(left), &gap, least);
      // A rail along the surface bears the load itself, and one across it leaves no way to slide.
      sl_limit *limit = &limits.at[limits.count - 1];
      limit->normal = sl_along(joints->rail[node], limit->normal);
    }
    if (!lacks) {
      return;
    }
    sl_reaction reaction = sl_react(&limits, wanted);
    sl_point found = sl_with_friction(&reaction);
    curved = false;
    for (int i = 0; i < reaction.basis.count; i++) {
      curved |= sl_is_sphere(model, limits.at[reaction.limit[i]].surface);
    }
    curved &=
        resistance->drift > 0 && sl_norm(sl_plus(found, -1, *velocity)) > 1e-14 * sl_norm(found);
    *velocity = found;
    power = reaction.power;
  }
  joints->press_work += model->mass[node] * power;
}

static sl_point rub(const sl_resistance *resistance, int node, sl_point velocity, double most) {
  sl_point sliding = resistance->sliding ? sl_point_of(resistance->sliding, node) : (sl_point){0};
  double speed = sl_norm(sliding);
  if (speed == 0) {
    return sl_shrink(velocity, most);
  }
  sl_add3(velocity.at, -most / speed, sliding.at);
  return velocity;
}

sl_point sl_respond(sl_joints *joints, const sl_model *model, const sl_vectors *position,
                    const sl_resistance *resistance, int node, sl_point pushed) {
  double per_newton = resistance->duration * joints->mobility[node];
  sl_point velocity = pushed;
  if (node == joints->led && per_newton > 0) {
    sl_point wanted = sl_along(joints->rail[node], resistance->lead.velocity);
    sl_add3(velocity.at, -1, wanted.at);
    velocity = sl_shrink(velocity, per_newton * resistance->lead.strength);
    sl_add3(velocity.at, 1, wanted.at);
  }
  if (resistance->surfaces) {
    keep_clear(joints, model, position, resistance, node, &velocity);
  }
  if (node != joints->led && per_newton * model->dry_friction[node] > 0) {
    velocity = rub(resistance, node, velocity, per_newton * model->dry_friction[node]);
    // Friction cannot hold a node against a press.
    if (resistance->surfaces) {
      keep_clear(joints, model, position, resistance, node, &velocity);
    }
  }
  return velocity;
}

sl_lead sl_find_lead(const sl_joints *joints, const sl_model *model, const sl_vectors *position,
                     const sl_vectors *force) {
  sl_lead lead = {0};
  if (joints->led == SL_NO_NODE) {
    return lead;
  }
  sl_point way = joints->goal;
  sl_add3(way.at, -1, sl_point_of(position, joints->led).at);
  double distance = sl_norm(way);
  // In 1D nothing turns, and a rod may have no length.
  double reach = model->dimensions == 1 ? 10 : 0;
  for (int i = 0; i < joints->rod_count; i++) {
    reach += fabs(model->rest_length[joints->rods[i].spring]);
  }
  double acceleration = hand_agility * reach;
  for (const int *node = joints->nodes; node < joints->nodes + joints->node_count; node++) {
    double load = force ? sl_norm(sl_point_of(force, *node)) : 0;
    lead.strength += model->mass[*node] * acceleration + 3 * (load + model->dry_friction[*node]);
  }
  // No faster than it could stop from, nor than would overshoot in a substep.
  double speed =
      sl_min(sqrt(acceleration * sl_min(distance, reach) / 2), distance / model->solver.time_step);
  if (distance > 0) {
    sl_add3(lead.velocity.at, sl_min(speed, joints->top_speed) / distance, way.at);
  }
  return lead;
}

sl_impact_times sl_time_impacts(const sl_joints *joints, const sl_model *model,
                                const sl_state *state, const sl_resistance *resistance) {
  sl_impact_times soonest = {(double)INFINITY, (double)INFINITY};
  for (int i = 0; i < joints->node_count; i++) {
    int node = joints->nodes[i];
    sl_point point = sl_point_of(&state->position, node);
    for (sl_surfaces left = node == joints->led ? 0 : resistance->surfaces; left;
         left = sl_other_surfaces(left)) {
      sl_gap gap = gap_of(model, sl_first_surface(left), node, point, resistance->h);
      double closing = gap.speed - sl_dot3(sl_point_of(&state->velocity, node).at, gap.normal);
      if (closing > slowest_impact(&gap, resistance->h)) {
        double time = distance_now(resistance, &gap) / closing;
        soonest.any = sl_min(soonest.any, time);
        soonest.bounce = gap.restitution > 0 ? sl_min(soonest.bounce, time) : soonest.bounce;
      }
    }
  }
  return soonest;
}
