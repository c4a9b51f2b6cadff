#include "core/constraints/sliding.h"

#include "core/kernels/two_nodes.h"

// Of the size of a surface's coordinates, and a node's.
static const double touching = 1e-12;
static const double rounding = 1e-14;
// Of the speed that half a substep's force gives: the fastest landing that is left to RATTLE, and
// on a surface that bounces, the fastest that counts as rest.
static const double gentle_landing = 16;
static const double resting = 1.0 / 16;
static const double longest_slide = 1e-4; // on a sphere, as the square of a part of its radius

// Two neighbours. They go through several short loops, which the processor can overlap, where one
// long one would leave it waiting on each root and division.
typedef struct couple {
  two_points position, velocity;
  two_kicks kicks; // only the masses, unless it is between passes
  pair radius;
  lane_bits chosen; // to be corrected
  int node;
  two_points incoming; // the velocity before the half kick
  two_points normal, along;
  pair gap, opening, push;
  pair squared, turned; // the squares of the speed along the surface, and of the angle round it
  pair left, lift;      // what a slide leaves of the velocity, and then adds along the normal
} couple;

// Touches of one surface.
enum { MOST_IN_BATCH = 16 };
typedef struct batch {
  couple at[MOST_IN_BATCH], *end;
  sl_touch *touches;
} batch;

sl_block_nodes sl_list_touches(const sl_correction *step, const sl_outlines *outlines, int first,
                               const sl_met *met) {
  sl_contacts *contacts = step->contacts;
  sl_touch *touch = contacts->touches + contacts->touch_count;
  sl_block_nodes rest = met->several;
  // A node that has a block to itself goes with the one before.
  int last = sl_count_in_block(step->model, first) - 2;
  for (sl_surfaces left = met->surfaces; left; left = sl_other_surfaces(left)) {
    int surface = sl_first_surface(left);
    if (!outlines->at[surface].still) {
      rest |= met->nodes[surface];
      continue;
    }
    for (sl_block_nodes nodes = met->nodes[surface] & ~met->several; nodes;
         nodes = sl_after_two(nodes)) {
      int at = sl_next_two(nodes, last);
      uint8_t chosen = (uint64_t)nodes << 1 >> (at + 1) & 3;
      bool doubtful = met->doubtful & (nodes ^ sl_after_two(nodes));
      *touch++ =
          (sl_touch){first + at, chosen, (uint8_t)surface, doubtful ? met->clearance : SL_HUGE};
    }
  }
  contacts->touch_count = (int)(touch - contacts->touches);
  return rest;
}

// Takes as many of the touches as are on the first one's surface, and fit.
static void gather(const sl_correction *step, sl_touch *touch, int count, batch *restrict into) {
  static const lane_bits lanes_of[] = {{0, 0}, {-1, 0}, {0, -1}, {-1, -1}};
  const sl_model *model = step->model;
  const sl_vectors position = step->state->position;
  const sl_vectors velocity = step->state->velocity;
  bool between = step->pass;
  const double *radius = between && step->contacts->watch.points ? NULL : model->radius;
  const kicker job = between ? kicker_of(step->pass) : (kicker){0};
  const sl_touch *end = touch + (count < MOST_IN_BATCH ? count : MOST_IN_BATCH);
  into->touches = touch;
  couple *two = into->at;
  for (int surface = touch->surface; touch < end && touch->surface == surface; touch++, two++) {
    int node = two->node = touch->node;
    two->chosen = lanes_of[touch->chosen];
    two->position = two_load(&position, node);
    two->velocity = two_load(&velocity, node);
    two->radius = radius ? pair_load(radius + node) : (pair){0};
    two->kicks = between ? find_two_kicks(&job, node)
                         : (two_kicks){.mass = pair_load(model->mass + node),
                                       .inverse_mass = pair_load(step->inverse_mass + node)};
  }
  into->end = two;
}

sl_half_kick sl_half_kick_of(const sl_correction *step, int node) {
  int lane = node > 0;
  batch one;
  gather(step, &(sl_touch){.node = node - lane}, 1, &one);
  const pair *gain = one.at->kicks.gain.at;
  return (sl_half_kick){{{gain[0][lane], gain[1][lane], gain[2][lane]}},
                        one.at->kicks.slowing[lane]};
}

// Leaves a touch with only the nodes that are `kept`.
SL_KERNEL void keep_only(sl_contacts *contacts, sl_touch *touch, lane_bits kept) {
  for (unsigned left = touch->chosen & ~bits_of(kept); left; left &= left - 1) {
    int node = touch->node + __builtin_ctz(left);
    touch->chosen ^= (uint8_t)(left & -left);
    contacts->others[contacts->other_count++] = node;
    contacts->pending[node] = 1U << touch->surface;
  }
}

// Coulomb's law: the part of a sliding velocity that is left.
SL_KERNEL pair left_by_friction(pair squared, pair grip) {
  return lanes_max((pair){0}, 1 - grip / lanes_sqrt(squared));
}

// r − √(r² − s²), from s²/r².
SL_KERNEL pair fall_of_sphere(pair radius, pair squared) {
  return radius * squared * (0.5 + squared * (0.125 + squared * 0.0625));
}

// Takes them back to where they began, and finds how hard the surface must push.
SL_KERNEL void approach(const sl_correction *step, const sl_outline *outline, double rate,
                        couple *restrict two) {
  if (step->pass) {
    two->position = two_minus(two->position, two_times(lanes_all(step->h), two->velocity));
    two->incoming =
        two_times(1 / (1 - two->kicks.slowing), two_minus(two->velocity, two->kicks.gain));
  } else {
    two->position = two_load(&step->before->position, two->node);
    two->incoming = two_load(&step->before->velocity, two->node);
  }
  two_points offset = two_minus(two->position, two_of(outline->centre));
  pair level = outline->level + two->radius;
  pair slack = rounding * (outline->scale + two_size(two->position));
  pair gap;
  pair turn = {0}; // times a speed, the angle that it goes through
  if (outline->flat) {
    two->normal = two_of(outline->normal);
    gap = two_dot(offset, two->normal) - level;
  } else {
    pair curvature = 1 / level;
    turn = step->h * curvature;
    gap = (two_dot(offset, offset) * curvature - level) / 2;
    if (bits_of(two->chosen & (gap > slack))) {
      pair height = lanes_sqrt(two_dot(offset, offset));
      gap = height - level;
      curvature = 1 / height;
    }
    two->normal = two_times(curvature, offset);
  }
  two->gap = (pair)((lane_bits)gap & ~(lane_bits)(pair_abs(gap) <= slack));
  two->opening = two_dot(two->velocity, two->normal);
  two_points along = two_minus(two->velocity, two_times(two->opening, two->normal));
  two->squared = two_dot(along, along);
  two->turned = turn * turn * two->squared;
  two->push = -(two->gap + fall_of_sphere(level, two->turned)) * rate - two->opening;
}

// Leaves chosen only those that need no flight.
SL_KERNEL void find_slide(const sl_outline *outline, double rate, couple *restrict two) {
  pair was_opening = two_dot(two->incoming, two->normal);
  bool bounces = outline->restitution != 0;
  double widest_gap = bounces ? 0 : SL_HUGE;
  two->chosen &= (two->push > 0) & (two->gap >= 0) & (two->gap <= widest_gap) &
                 (two->turned <= longest_slide) & (two->kicks.inverse_mass > 0) &
                 (pair_abs(was_opening) <=
                  (bounces ? resting : gentle_landing) * pair_abs(two->opening - was_opening));
  pair left = left_by_friction(two->squared, outline->friction * two->push);
  pair drop = two->gap + fall_of_sphere(outline->level + two->radius, two->turned * left * left);
  two->left = left;
  two->lift = -(left * two->opening + drop * rate);
}

// Nor may they slide into another surface.
static void check_others(const sl_correction *step, sl_surfaces others, couple *two) {
  for (int lane = 0; lane < 2; lane++) {
    const pair *at = two->position.at;
    double point[] = {at[0][lane], at[1][lane], at[2][lane]};
    if (two->chosen[lane] && sl_surfaces_touched(step->model, others, two->node + lane, point)) {
      two->chosen[lane] = 0;
    }
  }
}

// Stores the velocities of those that are chosen, and their positions too if they have `moved`.
static void scatter(const sl_correction *step, const batch *from, bool moved) {
  const sl_node_pass *pass = step->pass;
  const sl_vectors position = step->state->position;
  const sl_vectors velocity = step->state->velocity;
  float *rounded = pass ? pass->rounded : NULL;
  void *copy = pass ? pass->copy : NULL;
  for (const couple *two = from->at, *end = from->end; two < end; two++) {
    int node = two->node;
    lane_bits chosen = two->chosen;
    if (moved) {
      two_store(&position, node, chosen, two->position, rounded, true);
    }
    two_store(&velocity, node, chosen, two->velocity, copy, rounded);
  }
}

static void slide(const sl_correction *step, sl_outlines *outlines, batch *all) {
  sl_touch *touch = all->touches;
  int surface = touch->surface;
  const sl_outline *outline = sl_outline_of(outlines, surface);
  double rate = 1 / step->h;
  for (couple *two = all->at; two < all->end; two++) {
    approach(step, outline, rate, two);
  }
  for (couple *two = all->at; two < all->end; two++) {
    find_slide(outline, rate, two);
  }
  pair loss = {0};
  for (couple *two = all->at; two < all->end; two++, touch++) {
    two_points velocity =
        two_plus(two_times(two->left, two->velocity), two_times(two->lift, two->normal));
    two_points impulse = two_minus(velocity, two->velocity);
    two->velocity = velocity;
    two->position = two_plus(two->position, two_times(lanes_all(step->h), velocity));
    // An impulse works at the mean of the velocities before and after its half kick.
    pair work = two->kicks.mass * two_dot(impulse, two_plus(two->incoming, velocity));
    if (touch->clearance < SL_HUGE && bits_of(step->h * two_size(impulse) >= touch->clearance)) {
      check_others(step, outlines->set & ~(1U << surface), two);
    }
    if (surface >= SL_MAX_OBSTACLES) {
      int axis = (surface - SL_MAX_OBSTACLES) / 2;
      two->position.at[axis] = outline->centre.at[axis] + outline->normal.at[axis] * two->radius;
    }
    loss -= (pair)((lane_bits)work & two->chosen);
    keep_only(step->contacts, touch, two->chosen);
  }
  scatter(step, all, true);
  for (const couple *two = all->at; !step->pass && two < all->end; two++) {
    for (unsigned left = bits_of(two->chosen); left; left &= left - 1) {
      int node = two->node + __builtin_ctz(left);
      step->contacts->halfway[node] = sl_point_of(&step->state->velocity, node);
    }
  }
  step->contacts->loss += lanes_sum(loss) / 2;
}

static void hold(const sl_correction *step, sl_outlines *outlines, batch *all) {
  const sl_outline *outline = sl_outline_of(outlines, all->touches->surface);
  for (couple *two = all->at; two < all->end; two++) {
    two_points offset = two_minus(two->position, two_of(outline->centre));
    pair level = outline->level + two->radius;
    two_points normal = outline->flat ? two_of(outline->normal) : two_times(1 / level, offset);
    if (step->pass) {
      two->incoming = two->velocity;
      two->velocity = two_plus(two->velocity, two->kicks.gain);
    } else {
      // Another constraint may have lifted it off.
      two->chosen &= pair_abs(two_dot(offset, normal) - level) <=
                     touching * (outline->scale + two_size(two->position));
      keep_only(step->contacts, all->touches + (two - all->at), two->chosen);
      const sl_point *both = step->contacts->halfway + two->node;
      for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
        two->incoming.at[axis] = (pair){both[0].at[axis], both[1].at[axis]};
      }
    }
    two->push = -two_dot(two->velocity, normal);
    two->along = two_plus(two->velocity, two_times(two->push, normal));
    two->squared = two_dot(two->along, two->along);
  }
  pair loss = {0};
  for (couple *two = all->at; two < all->end; two++) {
    // The law does not depend on the scale of the velocity, so the air's share is left in for now.
    two_points velocity =
        two_times(left_by_friction(two->squared, outline->friction * two->push), two->along);
    pair kept = 1 / (1 + two->kicks.slowing);
    pair work = two->kicks.mass * kept *
                two_dot(two_minus(velocity, two->velocity),
                        two_plus(two_times(kept, velocity), two->incoming));
    two->velocity = two_minus(velocity, two->kicks.gain);
    two->chosen &= two->push > 0;
    loss -= (pair)((lane_bits)work & two->chosen);
  }
  scatter(step, all, false);
  step->contacts->loss += lanes_sum(loss) / 2;
}

static void in_batches(const sl_correction *step, sl_outlines *outlines,
                       void (*correct)(const sl_correction *, sl_outlines *, batch *)) {
  const sl_contacts *contacts = step->contacts;
  batch all;
  for (int done = 0; done < contacts->touch_count; done += (int)(all.end - all.at)) {
    gather(step, contacts->touches + done, contacts->touch_count - done, &all);
    correct(step, outlines, &all);
  }
}

void sl_slide_positions(const sl_correction *step, sl_outlines *outlines) {
  in_batches(step, outlines, slide);
}

void sl_slide_velocities(const sl_correction *step, sl_outlines *outlines) {
  in_batches(step, outlines, hold);
}
