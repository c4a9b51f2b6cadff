// The row of sl_constraints. As in RATTLE, impulses first bend the nodes' moves so that each pair
// ends no nearer than its gap, and then take what closes a gap out of the final velocities.
#include "core/collisions/faces/work.h"
#include "core/constraints/surfaces.h"

#include <math.h>
#include <string.h>

enum { FEWEST_SWEEPS = 2, MOST_SWEEPS = 24, ROUNDS = 4 };

// How many times touches may be gone over, for each simulated second.
static const double visits_a_second = 4e6;

// A pair that is just within its gap gets back over this many seconds, or at least four substeps.
static const double recovery_time = 0.004;
static const double most_eased = 0.02; // of its gap, in a step

static sl_point relative(const sl_touch *touch, const sl_vectors *vectors) {
  sl_point sum = {0};
  for (int axis = 0; axis < 3; axis++) {
    for (int i = 0; i < 4; i++) {
      sum.at[axis] += touch->weight[i] * vectors->axis[axis][touch->nodes[i]];
    }
  }
  return sum;
}

static inline void give(sl_mover *movers, const sl_touch *touch, const double *impulse) {
  for (int i = 0; i < 4; i++) {
    sl_mover *mover = &movers[touch->nodes[i]];
    sl_add3(mover->velocity, touch->weight[i] * mover->mobility, impulse);
  }
}

static sl_point impulse_of(const sl_touch *touch) {
  sl_point impulse = {{touch->rub[0], touch->rub[1], touch->rub[2]}};
  sl_add3(impulse.at, touch->push, touch->normal);
  return impulse;
}

static void weigh(const sl_mover *movers, sl_touch *touch) {
  double mobility = 0;
  for (int i = 0; i < 4; i++) {
    mobility += touch->weight[i] * touch->weight[i] * movers[touch->nodes[i]].mobility;
  }
  touch->mass = mobility > 0 ? 1 / mobility : 0;
}

static int sweeps_for(const sl_correction *step) {
  double affordable = step->h * visits_a_second / (step->faces->touch_count + 1);
  return (int)sl_clamp(affordable, FEWEST_SWEEPS, MOST_SWEEPS);
}

// Projected Gauss–Seidel, with Coulomb's friction.
static void sweep(sl_face_collisions *faces, int sweeps) {
  sl_mover *movers = faces->movers;
  const sl_touch *end = faces->touches + faces->touch_count;
  for (; sweeps > 0; sweeps--) {
    for (sl_touch *touch = faces->touches; touch < end; touch++) {
      double velocity[3] = {0};
      for (int i = 0; i < 4; i++) {
        sl_add3(velocity, touch->weight[i], movers[touch->nodes[i]].velocity);
      }
      double parting = sl_dot3(velocity, touch->normal);
      double push = sl_max(touch->push + touch->mass * (touch->least - parting), 0);
      if (push == 0 && touch->push == 0) {
        continue;
      }
      double rub[3];
      for (int axis = 0; axis < 3; axis++) {
        rub[axis] =
            touch->rub[axis] - touch->mass * (velocity[axis] - parting * touch->normal[axis]);
      }
      double most = touch->friction * push;
      double squared = sl_dot3(rub, rub);
      double part = squared > most * most ? most / sqrt(squared) : 1;
      double change[3];
      for (int axis = 0; axis < 3; axis++) {
        change[axis] =
            (push - touch->push) * touch->normal[axis] + (part * rub[axis] - touch->rub[axis]);
        touch->rub[axis] = part * rub[axis];
      }
      touch->push = push;
      give(movers, touch, change);
    }
  }
}

static void add(const sl_correction *step, const sl_touch *touch) {
  sl_face_collisions *faces = step->faces;
  if (faces->touch_count == faces->most_touches) {
    *step->crowded = true;
    return;
  }
  for (int i = 0; i < 4; i++) {
    int node = touch->nodes[i];
    if (!faces->is_touched[node]) {
      faces->is_touched[node] = true;
      faces->touched[faces->touched_count++] = node;
      for (int axis = 0; axis < 3; axis++) {
        faces->movers[node].velocity[axis] =
            (faces->moves[node].to[axis] - faces->moves[node].from[axis]) / step->h;
      }
      faces->movers[node].mobility = step->inverse_mass[node];
    }
  }
  faces->touches[faces->touch_count] = *touch;
  weigh(faces->movers, &faces->touches[faces->touch_count++]);
}

// They meet at the speed of v² = u² + 2as. The state is still that of the free paths.
SL_COMPACT static double rebound(const sl_correction *step, const sl_touch *touch) {
  const sl_state *before = step->before;
  const double *gravity = step->model->gravity;
  double initial = -sl_dot3(relative(touch, &before->velocity).at, touch->normal);
  double gained = -sl_dot3(relative(touch, &step->state->velocity).at, touch->normal) - initial;
  gained *= step->finished ? 1 : 2;
  double closed = sl_dot3(relative(touch, &before->position).at, touch->normal) -
                  sl_dot3(relative(touch, &step->state->position).at, touch->normal);
  double fall = step->h * sqrt(sl_dot3(gravity, gravity));
  // A method of first order keeps its velocities half a substep from those of the path.
  double lag = sl_clamp(closed / step->h - initial - gained / 2, 0, fall / 2);
  double squared = (initial + lag) * (initial + lag) + 2 * gained * sl_max(-touch->least, 0);
  double leaving = step->model->collisions.restitution * sqrt(sl_max(squared, 0));
  // A hop that gravity would end within two substeps counts as rest.
  return initial > 0 && leaving > 2 * fall ? leaving + lag : 0;
}

// The pair is to end the substep at least `wanted` apart.
static void add_pair(const sl_correction *step, const sl_pair *pair, const sl_nearest *nearest,
                     double wanted) {
  const sl_collisions *collisions = &step->model->collisions;
  sl_touch touch = {.friction = collisions->friction};
  const sl_move *moves = step->faces->moves;
  double apart = 0;
  for (int i = 0; i < 4; i++) {
    touch.nodes[i] = pair->nodes[i];
    touch.weight[i] = nearest->weight[i];
    for (int axis = 0; axis < 3; axis++) {
      touch.normal[axis] = nearest->normal[axis];
      apart += touch.weight[i] * touch.normal[axis] *
               (moves[pair->nodes[i]].from[axis] - moves[pair->nodes[0]].from[axis]);
    }
  }
  touch.least = (wanted - apart) / step->h;
  if (collisions->restitution > 0) {
    touch.rebound = rebound(step, &touch);
  }
  // Euler's method shows in the velocity a load that it has not yet put into the move.
  if (step->finished && fabs(wanted - apart) < 1e-9 * pair->gap) {
    sl_quad quad = sl_quad_of(step->faces, pair);
    touch.rests = sl_quad_slab(&quad, touch.normal).end < (1 + 1e-9) * pair->gap;
  }
  add(step, &touch);
}

// How far a pair that is this deep within its gap is to open in the substep. It is slow, or the
// springs would be stretched, and launch what lies on them.
SL_COMPACT static double eased(const sl_correction *step, double gap, double depth) {
  const sl_model *model = step->model;
  double h = step->h;
  // A whole substep's fall may have to be made good after a method that has not felt the pair.
  double fall = step->finished ? h * h * sqrt(sl_dot3(model->gravity, model->gravity)) : 0;
  step->faces->overlapped |= depth > step->faces->thickness / 4;
  return sl_min(sl_min(h / recovery_time, 0.25) * depth,
                most_eased * gap * h / model->solver.time_step + fall);
}

// Returns whether any pair comes near.
static bool find_touches(const sl_correction *step) {
  sl_face_collisions *faces = step->faces;
  double margin = sl_touch_margin * faces->thickness;
  bool found = false;
  for (sl_pair *pair = faces->pairs, *end = pair + faces->pair_count; pair < end; pair++) {
    if (sl_pair_leeway(faces, pair) > 2.5 * margin) {
      continue;
    }
    sl_quad quad = sl_quad_of(faces, pair);
    double gap = pair->gap;
    double travelled = 0;
    for (int i = 0; i < 4; i++) {
      travelled += faces->courses[pair->nodes[i]].odometer;
    }
    // Parts that move together stay on their sides of the last normal.
    if (!pair->was_near) {
      sl_slab slab = sl_quad_slab(&quad, pair->normal);
      if (slab.start > gap + 2.5 * margin && slab.end > gap + 2.5 * margin) {
        pair->contact = travelled + slab.start - gap;
        continue;
      }
    }
    sl_nearest nearest = sl_quad_nearest(&quad);
    sl_slab slab = sl_quad_slab(&quad, nearest.normal);
    double depth = sl_max(gap - nearest.distance, 0);
    pair->contact = travelled + slab.start - gap;
    pair->was_near = slab.start <= gap + 2.5 * margin;
    memcpy(pair->normal, nearest.normal, sizeof pair->normal);
    bool stays_clear = slab.start > gap + margin && slab.end > gap + margin;
    bool is_near = slab.start <= gap + 2 * margin;
    if (stays_clear || nearest.distance <= sl_tangled * gap ||
        !(is_near || sl_quad_approach(&quad, gap + margin, gap + 2 * margin, &nearest))) {
      continue;
    }
    found = true;
    // Where the end of an edge is nearest, that node's own touch with the face does the work.
    const double *weight = nearest.weight;
    if (!quad.edges || weight[0] * weight[1] * weight[2] * weight[3] > 1e-9) {
      add_pair(step, pair, &nearest, gap - depth + (depth > 0 ? eased(step, gap, depth) : 0));
    }
  }
  return found;
}

// So that a pile rests on the floor, and rubs on it with its whole weight.
SL_COMPACT static void add_surfaces(const sl_correction *step, int first) {
  const sl_face_collisions *faces = step->faces;
  sl_surfaces surfaces = sl_all_surfaces(step->model);
  for (int i = first; i < faces->touched_count; i++) {
    int node = faces->touched[i];
    for (sl_surfaces left = step->inverse_mass[node] > 0 ? surfaces : 0; left;
         left = sl_other_surfaces(left)) {
      sl_gap gap = sl_surface_gap(step->model, sl_first_surface(left), node, faces->moves[node].to);
      if (gap.distance < faces->thickness / 2) {
        add(step, &(sl_touch){.nodes = {node, node, node, node},
                              .weight = {1},
                              .normal = {gap.normal[0], gap.normal[1], gap.normal[2]},
                              .least = sl_dot3(faces->movers[node].velocity, gap.normal) -
                                       gap.distance / step->h,
                              .friction = gap.friction,
                              .speed = gap.speed,
                              .rests = gap.distance <= gap.slack});
      }
    }
  }
}

SL_COMPACT static void bend_moves(const sl_correction *step) {
  sl_face_collisions *faces = step->faces;
  for (int i = 0; i < faces->touched_count; i++) {
    int node = faces->touched[i];
    sl_move *move = &faces->moves[node];
    for (int axis = 0; step->inverse_mass[node] > 0 && axis < 3; axis++) {
      move->to[axis] = move->from[axis] + step->h * faces->movers[node].velocity[axis];
    }
    if (step->inverse_mass[node] > 0) {
      sl_project_to_free_space(step->model, node, move->to);
    }
    for (int axis = 0; axis < 3; axis++) {
      step->state->position.axis[axis][node] = move->to[axis];
    }
    sl_take_moves(faces, &step->before->position, &step->state->position, step->h, node, node + 1);
  }
}

// Returns whether there are any.
static bool find_crossings(const sl_correction *step, bool adds_touches) {
  const sl_face_collisions *faces = step->faces;
  bool found = false;
  for (const sl_pair *pair = faces->pairs, *end = pair + faces->pair_count; pair < end; pair++) {
    sl_nearest nearest;
    if (sl_pair_is_close(faces, pair) && sl_pair_may_cross(faces, pair, &nearest)) {
      found = true;
      if (adds_touches) {
        add_pair(step, pair, &nearest, sl_min(pair->gap / 2, 3 * nearest.distance));
      }
    }
  }
  return found;
}

// Joints keep their nodes' positions to themselves, but their velocities do take impulses.
SL_COMPACT static void load_velocities(const sl_correction *step) {
  sl_face_collisions *faces = step->faces;
  for (int i = 0; i < faces->touched_count; i++) {
    int node = faces->touched[i];
    for (int axis = 0; axis < 3; axis++) {
      faces->movers[node].velocity[axis] = step->state->velocity.axis[axis][node];
    }
    faces->movers[node].mobility = node == step->state->held ? 0 : sl_mobility(step->model, node);
  }
}

// Impulses that bend the moves come at the start of the substep, and the others at its end. Each
// does its work at the mean of the velocities just before and after it.
SL_COMPACT static void store_velocities(const sl_correction *step, bool at_start) {
  sl_face_collisions *faces = step->faces;
  for (int i = 0; i < faces->touched_count; i++) {
    int node = faces->touched[i];
    for (int axis = 0; axis < 3; axis++) {
      double *velocity = &step->state->velocity.axis[axis][node];
      double change = faces->movers[node].velocity[axis] - *velocity;
      double initial = step->before->velocity.axis[axis][node];
      double from = at_start ? initial : *velocity;
      if (step->finished && step->inverse_mass[node] > 0) {
        // A method of first order keeps its velocities half a substep from those of the path.
        double *lag = &faces->lags[node][axis];
        *lag = at_start ? (faces->moves[node].to[axis] - faces->moves[node].from[axis]) / step->h -
                              change - (*velocity + initial) / 2
                        : *lag;
        from += *lag;
      }
      faces->gained += step->model->mass[node] * change * (from + change / 2);
      *velocity = faces->movers[node].velocity[axis];
    }
  }
}

// Also drops the touches that took no part.
static void give_impulses(const sl_correction *step) {
  sl_face_collisions *faces = step->faces;
  load_velocities(step);
  int kept = 0;
  for (int i = 0; i < faces->touch_count; i++) {
    sl_touch *touch = &faces->touches[i];
    if (touch->push > 0 || touch->rests) {
      give(faces->movers, touch, impulse_of(touch).at);
      weigh(faces->movers, touch);
      faces->touches[kept++] = *touch;
    }
  }
  faces->touch_count = kept;
  store_velocities(step, true);
}

static bool list_pairs(const sl_correction *step) {
  *step->crowded = *step->crowded || !sl_list_pairs(step->faces, step->model, step->h);
  return !*step->crowded;
}

static bool correct_positions(const sl_correction *step) {
  sl_face_collisions *faces = step->faces;
  for (; faces->touched_count > 0; faces->touched_count--) {
    faces->is_touched[faces->touched[faces->touched_count - 1]] = false;
  }
  faces->touch_count = 0;
  faces->overlapped = false;
  faces->gained = 0;
  sl_begin_moves(faces, step->model, &step->before->position, &step->state->position, step->h);
  if (!list_pairs(step) || !find_touches(step)) {
    return false;
  }
  sl_drop_seams(faces, step->model);
  bool crossing = true;
  for (int round = 0, supported = 0; crossing && round < ROUNDS; round++) {
    add_surfaces(step, supported);
    supported = faces->touched_count;
    sweep(faces, round == 0 ? sweeps_for(step) : MOST_SWEEPS / 2);
    bend_moves(step);
    crossing = list_pairs(step) && find_crossings(step, round + 1 < ROUNDS);
  }
  give_impulses(step);
  if (crossing && !sl_move_in_zones(step)) {
    *step->crowded = true;
  }
  return true;
}

// Books what the hand, a driver or a press gives through the touch.
SL_COMPACT static void book(const sl_correction *step, const sl_touch *touch) {
  step->state->driver_work += touch->push * touch->speed;
  step->faces->gained -= touch->push * touch->speed;
  for (int i = 0; i < 4; i++) {
    int node = touch->nodes[i];
    const sl_mover *mover = &step->faces->movers[node];
    if (mover->mobility == 0) {
      sl_book_mover(step, node, -touch->weight[i] * sl_dot3(impulse_of(touch).at, mover->velocity));
    }
  }
}

SL_COMPACT static void correct_velocities(const sl_correction *step) {
  sl_face_collisions *faces = step->faces;
  sl_touch *end = faces->touches + faces->touch_count;
  load_velocities(step);
  for (sl_touch *touch = faces->touches; touch < end; touch++) {
    touch->least = touch->speed + touch->rebound;
    // Leapfrog's closing kick needs as much again from a steady contact, so the sweeps start there.
    if (!step->finished) {
      give(faces->movers, touch, impulse_of(touch).at);
      touch->push *= 2;
      sl_add3(touch->rub, 1, touch->rub);
    }
  }
  sweep(faces, sweeps_for(step));
  store_velocities(step, false);
  for (const sl_touch *touch = faces->touches; touch < end; touch++) {
    book(step, touch);
  }
  // No physical force lifts parts out of an overlap. It is the doing of whoever put them there.
  if (faces->overlapped && faces->gained > 0) {
    step->state->hand_work += faces->gained;
  } else {
    step->state->dissipated -= faces->gained;
  }
}

const sl_constraint sl_face_constraint = {
    .effect = {sl_faces_collide, SL_QUICK_SUBSTEP_CHECK},
    .within_leapfrog = true,
    .correct_positions = correct_positions,
    .correct_velocities = correct_velocities,
};
