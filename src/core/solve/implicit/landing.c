#include "core/solve/implicit/landing.h"

#include <math.h>

// Friction goes with an impulse from the surface. It can stop a slide, but never reverse it.
static sl_point braked(const sl_support *support, const sl_reaction *reaction) {
  sl_point velocity = sl_plus(reaction->fixed, 1, reaction->free);
  if (support->friction_limit == 0) {
    return velocity;
  }
  bool slides = support->slip > 0 && sl_dot3(velocity.at, support->heading.at) > reaction->grip;
  sl_point along = velocity;
  sl_support_flatten(support, along.at);
  return slides ? sl_plus(velocity, -reaction->grip, support->heading)
                : sl_plus(velocity, -1, along);
}

// For a velocity that neither enters nor leaves any of the set.
static void find_limits(const sl_minimiser *minimiser, sl_surfaces set, int node,
                        sl_limits *limits) {
  sl_limits_clear(limits);
  sl_limits_to_leave(limits, minimiser->objective.model, set, node,
                     sl_point_of(&minimiser->now.position, node).at);
  limits->exact = limits->count;
}

// Makes a pressed node move with its surfaces. Midway, a move into one is left for the next solve
// to stop, as a node that follows a sphere always has one.
static void follow_surfaces(sl_minimiser *minimiser, int node, bool midway,
                            sl_vectors *velocities) {
  const sl_support *support = &minimiser->supports[node];
  sl_stages *stages = &minimiser->stages;
  sl_point thrown = sl_point_of(velocities, node);
  sl_limits limits;
  find_limits(minimiser, support->pressed, node, &limits);
  bool leaves = !midway;
  for (int i = 0; i < limits.count; i++) {
    leaves |= sl_dot3(thrown.at, limits.at[i].normal.at) > limits.at[i].least;
  }
  sl_reaction reaction = leaves ? sl_react(&limits, thrown) : (sl_reaction){.free = thrown};
  sl_point velocity = braked(support, &reaction);
  sl_point_store(velocities, node, velocity);
  sl_point_store(&stages->reaction, node,
                 sl_plus(sl_point_of(&stages->reaction, node),
                         stages->h * minimiser->objective.model->mass[node],
                         sl_plus(velocity, -1, thrown)));
}

void sl_land_midway(sl_minimiser *minimiser) {
  for (int i = 0; i < minimiser->supported; i++) {
    follow_surfaces(minimiser, minimiser->pressed_nodes[i], true,
                    &minimiser->stages.start.velocity);
  }
}

// The velocities of one node's substep.
typedef struct passage {
  sl_point initial, mean, final;
  sl_point gained; // from all forces but contact
} passage;

// Gives back the part of each impact that restitution keeps. Returns whether the node met a surface
// or came to rest, rather than sliding on.
static bool bounce(const sl_minimiser *minimiser, int node, sl_point start, passage *went) {
  const sl_model *model = minimiser->objective.model;
  const sl_support *support = &minimiser->supports[node];
  double h = minimiser->stages.h;
  bool jolted = support->friction_limit > 0 && sl_dot3(went->final.at, support->heading.at) <= 0;
  bool hops = false;
  sl_limits limits;
  sl_limits_clear(&limits);
  for (sl_surfaces left = minimiser->stages.met[node]; left; left = sl_other_surfaces(left)) {
    int surface = sl_first_surface(left);
    sl_gap gap = sl_surface_gap(model, surface, node, start.at);
    // A press has moved on since the start.
    bool lands = gap.distance + h * gap.speed > gap.slack ||
                 h * (gap.speed - sl_dot3(went->initial.at, gap.normal)) > gap.slack;
    gap = sl_surface_gap(model, surface, node, sl_point_of(&minimiser->now.position, node).at);
    // The speed on arrival, by v² = u² + 2as.
    double initial = gap.speed - sl_dot3(went->initial.at, gap.normal);
    double approach = gap.speed - sl_dot3(went->mean.at, gap.normal);
    double squared = initial * initial - 2 * sl_dot3(went->gained.at, gap.normal) * approach;
    double leaving = gap.restitution * sqrt(sl_max(squared, 0));
    // A hop that gravity would end within a step counts as rest.
    bool leaves = lands && leaving > sl_max(-h * sl_dot3(model->gravity, gap.normal), 0);
    sl_limits_add(&limits, surface, &gap, gap.speed + (leaves ? leaving : 0));
    jolted |= lands;
    hops |= leaves;
  }
  if (hops) {
    sl_reaction reaction = sl_react(&limits, went->final);
    went->final = support->pressed ? braked(support, &reaction) : sl_with_friction(&reaction);
  }
  return jolted;
}

// What a jolt takes from each kilogram: whatever work has not become motion.
static double jolt_loss(const sl_minimiser *minimiser, const passage *went, sl_point kick) {
  sl_point ends = sl_plus(went->final, 1, went->initial);
  double lost = sl_dot3(went->gained.at, went->mean.at) -
                sl_dot3(ends.at, sl_plus(went->final, -1, went->initial).at) / 2;
  if (minimiser->stages.scheme == SL_MIDPOINT) {
    return lost;
  }
  // Under the other schemes that is too much where a stiff body stops as one. An impulse takes no
  // more than itself times the mean of the velocities before and after it.
  // A fall within the substep adds to that, but takes nothing off it under a ceiling.
  double fall = -minimiser->stages.h * sl_dot3(kick.at, minimiser->objective.model->gravity);
  return sl_min(lost, (sl_max(fall, 0) - sl_dot3(kick.at, ends.at)) / 2);
}

// A solve pushes along the normal where it ends, which on a sphere speeds a slide up. This turns
// the push back to the normal halfway through the substep.
static sl_point turned_back(const sl_minimiser *minimiser, int node, sl_point start,
                            const sl_limits *limits, sl_point kick) {
  // TR-BDF2's two pushes come, on average, at 1/√2 of the substep.
  double late = minimiser->stages.scheme == SL_TR_BDF2 ? 0.20710678118654752 : 0.5;
  sl_point turn = {0};
  for (const sl_limit *limit = limits->at; limit < limits->at + limits->count; limit++) {
    double push = late * sl_max(sl_dot3(kick.at, limit->normal.at), 0);
    sl_add3(turn.at, push,
            sl_surface_gap(minimiser->objective.model, limit->surface, node, start.at).normal);
    sl_add3(turn.at, -push, limit->normal.at);
  }
  sl_support_flatten(&minimiser->supports[node], turn.at);
  return turn;
}

static void land_node(sl_minimiser *minimiser, sl_state *state, const sl_state *before, int node) {
  const sl_stages *stages = &minimiser->stages;
  double mass = minimiser->objective.model->mass[node];
  if (minimiser->supports[node].pressed) {
    follow_surfaces(minimiser, node, false, &state->velocity);
  }
  sl_point start = sl_point_of(&before->position, node);
  passage went = {
      .initial = sl_point_of(&before->velocity, node),
      .mean = sl_times(1 / stages->h, sl_plus(sl_point_of(&state->position, node), -1, start)),
      .final = sl_point_of(&state->velocity, node),
  };
  went.gained = sl_plus(sl_plus(went.final, -1, went.initial), -1 / (stages->h * mass),
                        sl_point_of(&stages->reaction, node));
  bool jolted = bounce(minimiser, node, start, &went);
  sl_point kick = sl_plus(sl_plus(went.final, -1, went.initial), -1, went.gained); // from contact
  sl_limits limits;
  find_limits(minimiser, stages->met[node], node, &limits);
  if (!jolted) {
    sl_point turn = turned_back(minimiser, node, start, &limits, kick);
    double squared = sl_dot3(turn.at, turn.at);
    // A light node that bears a heavy load is stopped, at most.
    double part = squared > 0 ? sl_clamp(-sl_dot3(went.final.at, turn.at) / squared, 0, 1) : 0;
    went.final = sl_plus(went.final, part, turn);
    kick = sl_plus(kick, part, turn);
  }
  sl_point_store(&state->velocity, node, went.final);
  for (int i = 0; i < limits.count; i++) {
    limits.at[i].least = 0;
  }
  double pressed = sl_react(&limits, sl_times(-1, kick)).power;
  // In a slide, a jolt's loss would take in the scheme's own error too.
  double lost = jolted ? jolt_loss(minimiser, &went, kick) : -sl_dot3(kick.at, went.mean.at);
  // A press's friction may seem to give a little, which is the scheme's error and no heat.
  if (stages->scheme == SL_TR_BDF2 && pressed != 0 &&
      minimiser->supports[node].friction_limit > 0) {
    lost = sl_max(lost, -pressed);
  }
  state->driver_work += mass * pressed;
  state->dissipated += mass * (lost + pressed);
}

void sl_land(sl_minimiser *minimiser, sl_state *state, const sl_state *before) {
  for (int node = 0; node < minimiser->objective.model->node_count; node++) {
    if (minimiser->stages.met[node]) {
      land_node(minimiser, state, before, node);
    }
  }
}
