#include "core/constraints/contact.h"

#include "core/constraints/between.h"
#include "core/constraints/flight.h"
#include "core/constraints/nearby.h"
#include "core/constraints/sliding.h"

#include <math.h>
#include <stdlib.h>

// In a scene with fewer nodes, even those that only slide are flown exactly.
enum { FEWEST_FOR_SLIDING = 64, BOUNCED = 1 << SL_MAX_SURFACES };

// A bounce leaves at the speed that the work done on the node pays for, by the trapezoid rule,
// which is exact for a linear force. So the square of its speed along `normal` gains `base`, and
// the product of `lever` with what the force at its new place gives.
typedef struct sl_bounce {
  sl_point position, normal, lever;
  double base;
} sl_bounce;

bool sl_contacts_reserve(sl_contacts *contacts, const sl_model *model) {
  bool ok = true;
  if (!contacts->pending && (model->walls.rule != SL_WALLS_NONE || model->obstacles.count > 0)) {
    size_t count = (size_t)model->node_count;
    // A node can be in one touch that it fails to slide in, and in one more after its flight.
    contacts->touches = sl_allocate(2 * count, sizeof *contacts->touches, &ok);
    contacts->others = sl_allocate(count, sizeof *contacts->others, &ok);
    contacts->pending = sl_allocate(count, sizeof *contacts->pending, &ok);
    contacts->halfway = sl_allocate(count, sizeof *contacts->halfway, &ok);
    contacts->bounces = sl_allocate(count, sizeof *contacts->bounces, &ok);
  }
  if (!ok) {
    sl_contacts_destroy(contacts);
  }
  return ok;
}

bool sl_contacts_reserve_watch(sl_contacts *contacts, const sl_model *model) {
  bool ok = true;
  sl_watch *watch = &contacts->watch;
  if (contacts->pending && !watch->soonest) {
    watch->blocks = model->node_count / SL_NEARBY_BLOCK + 1;
    size_t count = SL_MAX_SURFACES * (size_t)watch->blocks;
    watch->soonest = sl_allocate(count * (1 + SL_NEARBY_BLOCK), sizeof(float), &ok);
    watch->due = ok ? watch->soonest + count : NULL;
  }
  return ok;
}

void sl_contacts_destroy(sl_contacts *contacts) {
  free(contacts->watch.soonest);
  free(contacts->touches);
  free(contacts->others);
  free(contacts->pending);
  free(contacts->halfway);
  free(contacts->bounces);
  *contacts = (sl_contacts){0};
}

// The parabola that a node set out on, if its velocity has been kicked for so long.
static sl_flight departure(const sl_correction *step, int node, double kicked_for) {
  sl_flight start = {.position = sl_point_of(&step->before->position, node),
                     .velocity = sl_point_of(&step->before->velocity, node)};
  sl_point gained = sl_plus(sl_point_of(&step->state->velocity, node), -1, start.velocity);
  sl_add3(start.acceleration.at, 1 / kicked_for, gained.at);
  return start;
}

// How far a method goes past the parabola, in substeps at the velocity that it gains.
static double overshoot(const sl_model *model) {
  int method = model->solver.method;
  return method == SL_EULER ? -0.5 : method == SL_SYMPLECTIC_EULER ? 0.5 : 0;
}

// Where the node is still free to move, it does so as the method would, and not as the parabola.
// The other nodes moved as if it had gone through the surface, so a bounce is measured from there.
static sl_point follow_method(const sl_correction *step, int node, const sl_flight *start,
                              const sl_flight *end, sl_bounce *bounce) {
  double h = step->h;
  sl_point unhindered = sl_point_of(&step->state->position, node);
  sl_point parabola =
      sl_plus(start->position, h, sl_plus(start->velocity, h / 2, start->acceleration));
  sl_point beyond =
      sl_plus(sl_plus(unhindered, -1, parabola), overshoot(step->model) * h * h, end->reaction);
  sl_flatten(&end->hold.basis, beyond.at);
  beyond = sl_plus(beyond, -sl_dot3(beyond.at, bounce->normal.at), bounce->normal);
  sl_point position = sl_plus(end->position, !end->stuck, beyond);
  sl_surfaces_expel(step->model, sl_solid_surfaces(step->model), end->hold.pressed, node,
                    position.at);
  if (step->force) {
    sl_point hindrance = sl_plus(end->position, -1, parabola);
    bounce->lever = sl_plus(position, -1, unhindered);
    sl_flatten(&end->hold.basis, hindrance.at);
    sl_flatten(&end->hold.basis, bounce->lever.at);
    bounce->lever = sl_times(step->inverse_mass[node], bounce->lever);
    bounce->base = sl_dot3(sl_point_of(step->force, node).at, bounce->lever.at) -
                   2 * sl_dot3(start->acceleration.at, hindrance.at);
  }
  return position;
}

// The direction in which a flight left a bounce, or zeros.
static sl_point heading_after_bounce(const sl_flight *end) {
  sl_point way = end->rebound;
  sl_flatten(&end->hold.basis, way.at);
  double size = sl_norm(way);
  if (end->stuck || !(size > 1e-3 * sl_norm(end->rebound))) {
    return (sl_point){0};
  }
  return sl_times((sl_dot3(way.at, end->velocity.at) < 0 ? -1 : 1) / size, way);
}

// The surfaces that hold the node at the end do their last half substep's work again, in
// correct_velocity, once its force and their normals are known there. So it is taken back here.
static void fly_node(const sl_correction *step, sl_surfaces set, int node) {
  const sl_model *model = step->model;
  sl_contacts *contacts = step->contacts;
  double h = step->h;
  sl_flight start = departure(step, node, step->finished ? h : h / 2);
  sl_flight end = start;
  sl_fly(model, set, node, h + step->later, h, &end);

  sl_bounce bounce = {.position = end.position, .normal = heading_after_bounce(&end)};
  if (step->finished) {
    bounce.position = follow_method(step, node, &start, &end, &bounce);
  } else {
    // Leapfrog conserves E − h²ΣF²/8m rather than E, and this carries that across the bounce.
    sl_add3(bounce.lever.at, 2 / h, end.lever.at);
    sl_flatten(&end.hold.basis, bounce.lever.at);
    bounce.base = -sl_dot3(bounce.lever.at, end.velocity.at);
  }
  sl_point released = sl_plus(end.velocity, -h / 2, end.reaction);
  sl_point halfway = sl_plus(released, -h / 2, start.acceleration);
  sl_point_store(&step->state->position, node, bounce.position);
  sl_point_store(&step->state->velocity, node, step->finished ? released : halfway);
  contacts->halfway[node] = halfway;
  contacts->pending[node] = end.hold.pressed;
  if (!sl_is_zero(bounce.normal) && (step->force || !step->finished)) {
    contacts->pending[node] |= BOUNCED;
    contacts->bounces[node] = bounce;
  }
  end.work -= h / 2 * end.hold.power;
  double taken_back = h / 4 * sl_dot3(end.reaction.at, sl_plus(halfway, 1, end.velocity).at);
  contacts->loss += model->mass[node] * (sl_flight_loss(&start, &end) + taken_back);
  contacts->work += model->mass[node] * end.work;
}

// Lists the nodes that have met a surface.
static void list_met(const sl_correction *step, sl_outlines *outlines) {
  const sl_model *model = step->model;
  sl_contacts *contacts = step->contacts;
  bool slides = !step->finished && model->dimensions > 1 && model->node_count >= FEWEST_FOR_SLIDING;
  contacts->touch_count = contacts->other_count = 0;
  for (int first = 0; first < model->node_count; first += SL_NEARBY_BLOCK) {
    sl_met met;
    sl_find_met(step, outlines, first, &met);
    for (sl_block_nodes left = step->collided ? met.any : 0; left; left &= left - 1) {
      met.several |= step->collided[first + __builtin_ctz(left)] ? left & -left : 0;
    }
    for (sl_block_nodes left = slides && met.any ? sl_list_touches(step, outlines, first, &met)
                                                 : met.any;
         left; left &= left - 1) {
      contacts->others[contacts->other_count++] = first + __builtin_ctz(left);
    }
  }
}

// Those that end on one still surface become touches, whose velocities are quicker to correct.
static void fly_others(const sl_correction *step, sl_outlines *outlines) {
  const sl_model *model = step->model;
  sl_contacts *contacts = step->contacts;
  int count = contacts->other_count;
  contacts->other_count = 0;
  for (int i = 0; i < count; i++) {
    int node = contacts->others[i];
    if (!sl_is_corrected(step, node)) {
      continue;
    }
    if (step->pass) {
      sl_recall_start(step, node);
      sl_watch_again(&contacts->watch, outlines->set, node);
    }
    fly_node(step, outlines->set, node);
    if (step->pass) {
      sl_hand_back(step, node, false);
    }
    sl_surfaces held = contacts->pending[node];
    if (model->dimensions > 1 && model->node_count > 1 && held && held < BOUNCED &&
        !sl_other_surfaces(held) && sl_outline_of(outlines, sl_first_surface(held))->still) {
      contacts->touches[contacts->touch_count++] = (sl_touch){
          node - (node > 0), node > 0 ? 2 : 1, .surface = (uint8_t)sl_first_surface(held)};
    } else {
      contacts->others[contacts->other_count++] = node;
    }
  }
}

static sl_point leave_bounce(const sl_correction *step, int node, sl_point velocity) {
  const sl_bounce *bounce = &step->contacts->bounces[node];
  // Another constraint has moved it since, and has the last word.
  if (!sl_is_zero(sl_plus(bounce->position, -1, sl_point_of(&step->state->position, node)))) {
    return velocity;
  }
  sl_point given = step->finished ? sl_point_of(step->force, node) : velocity;
  double speed = sl_dot3(velocity.at, bounce->normal.at);
  double squared = speed * speed + bounce->base + sl_dot3(bounce->lever.at, given.at);
  return sl_plus(sl_plus(velocity, -speed, bounce->normal), sqrt(sl_max(squared, 0)),
                 bounce->normal);
}

static void correct_velocity(const sl_correction *step, int node) {
  const sl_model *model = step->model;
  sl_contacts *contacts = step->contacts;
  sl_point position = sl_point_of(&step->state->position, node);
  sl_point released = sl_point_of(&step->state->velocity, node);
  sl_limits limits;
  sl_limits_clear(&limits);
  for (sl_surfaces left = contacts->pending[node] & (BOUNCED - 1); left;
       left = sl_other_surfaces(left)) {
    sl_gap gap = sl_surface_gap_at(model, sl_first_surface(left), node, position.at,
                                   (sl_moment){step->h + step->later, step->later});
    if (gap.distance <= gap.slack) {
      sl_limits_add(&limits, sl_first_surface(left), &gap, gap.speed);
      limits.at[limits.count - 1].speed -= gap.acceleration * step->h / 2; // its mean
    }
  }
  sl_reaction reaction = sl_react(&limits, released);
  sl_point velocity = sl_with_friction(&reaction);
  double given = sl_dot3(sl_plus(velocity, -1, released).at,
                         sl_plus(velocity, 1, contacts->halfway[node]).at) /
                 2;
  contacts->loss += model->mass[node] * (reaction.power - given);
  contacts->work += model->mass[node] * reaction.power;
  if (contacts->pending[node] & BOUNCED) {
    velocity = leave_bounce(step, node, velocity);
  }
  sl_point_store(&step->state->velocity, node, velocity);
}

static void book(const sl_correction *step) {
  sl_contacts *contacts = step->contacts;
  step->state->dissipated += contacts->loss;
  step->state->driver_work += contacts->work;
  contacts->loss = contacts->work = 0;
}

void sl_contact_hold_stage(const sl_correction *step, double elapsed) {
  const sl_model *model = step->model;
  const sl_vectors *start = &step->before->position;
  sl_surfaces set = sl_solid_surfaces(model);
  for (int node = 0; (node = sl_next_nearby(model, set, start, node)) < model->node_count; node++) {
    if (step->inverse_mass[node] == 0 ||
        !sl_surfaces_touched(model, set, node, sl_point_of(start, node).at)) {
      continue;
    }
    sl_flight flight = departure(step, node, elapsed);
    sl_fly(model, set, node, step->h, elapsed, &flight);
    if (flight.hold.pressed && sl_is_zero(flight.rebound)) {
      sl_point_store(&step->state->position, node, flight.position);
      sl_point_store(&step->state->velocity, node, flight.velocity);
    }
  }
}

static bool correct_positions(const sl_correction *step) {
  sl_outlines outlines;
  sl_outlines_begin(&outlines, step->model);
  sl_watch *watch = &step->contacts->watch;
  watch->travelled = watch->valid ? watch->travelled + step->travel : 0;
  if (step->pass && !watch->valid) {
    watch->points = sl_dot(step->model->radius, step->model->radius, step->model->node_count) == 0;
  }
  list_met(step, &outlines);
  bool moved = step->contacts->touch_count + step->contacts->other_count > 0;
  sl_slide_positions(step, &outlines);
  fly_others(step, &outlines);
  watch->valid = step->pass != NULL;
  book(step);
  return moved;
}

static void correct_velocities(const sl_correction *step) {
  const sl_contacts *contacts = step->contacts;
  if (contacts->touch_count > 0) {
    sl_outlines outlines;
    sl_outlines_begin(&outlines, step->model);
    sl_slide_velocities(step, &outlines);
  }
  for (int i = 0; i < contacts->other_count; i++) {
    int node = contacts->others[i];
    if (step->pass) {
      sl_kick_ahead(step, node);
    }
    correct_velocity(step, node);
    if (step->pass) {
      sl_hand_back(step, node, true);
    }
  }
  book(step);
}

static bool may_bounce(const sl_correction *step) {
  const sl_model *model = step->model;
  sl_surfaces set = sl_solid_surfaces(model);
  bool springy = set >> SL_MAX_OBSTACLES && model->walls.restitution > 0;
  for (int i = 0; i < model->obstacles.count; i++) {
    springy |= set >> i & 1 && model->obstacles.restitution[i] > 0;
  }
  return springy && model->node_count > 0 &&
         sl_find_nearby(model, set, &step->before->position, &step->state->position, 0,
                        model->node_count)
             .surfaces;
}

static bool acts(const sl_model *model) {
  return sl_solid_surfaces(model) != 0;
}

const sl_constraint sl_surface_constraint = {
    .effect = {acts, SL_FUSED_SUBSTEPS | SL_QUICK_SUBSTEP_CHECK},
    .within_leapfrog = true,
    .reads_force = may_bounce,
    .correct_positions = correct_positions,
    .correct_velocities = correct_velocities,
    .in_implicit_solve = acts,
};
