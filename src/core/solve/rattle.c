#include "core/drive/drivers.h"
#include "core/joints/impulses.h"
#include "core/joints/rods.h"
#include "core/solve/jointed.h"
#include "core/solve/moves.h"

// A substep is cut short of an impact, in pieces, until the surface is this part of it away.
static const double imminent = 0.02;
static const double approach = 0.8;
enum { MOST_BOUNCES = 4 };

// The part of a substep that is being taken.
typedef struct piece {
  const sl_model *model;
  sl_state *state;
  sl_workspace *work;
  sl_joints *joints;
  double time, h;
  double left; // of the substep, after it
  bool whole;
  sl_state start;
  sl_vectors *halfway, *unsolved, *driven, *damping, *total;
} piece;

static double power(const sl_vectors *force, const sl_vectors *velocity, int node) {
  return sl_dot3(sl_point_of(force, node).at, sl_point_of(velocity, node).at);
}

static double jointed_kinetic_energy(const sl_model *model, const sl_state *state,
                                     const sl_joints *joints) {
  double energy = 0;
  for (int i = 0; i < joints->node_count; i++) {
    energy += sl_node_kinetic_energy(model, state, joints->nodes[i]);
  }
  return energy;
}

void sl_jointed_take_up(const sl_model *model, sl_state *state, sl_workspace *work, double time) {
  sl_joints *joints = &work->joints;
  sl_drivers_set_motion(model, state, time, NULL, &state->velocity, NULL);
  sl_rods_aim(joints, model, &state->position);
  sl_rods_factor(joints);
  if (joints->rod_count > 0 && (model->drivers.count > 0 || model->grips.count > 0)) {
    double before = jointed_kinetic_energy(model, state, joints);
    sl_solve_impulses(joints, model, &state->position, &(sl_resistance){0}, &state->velocity);
    state->driver_work += jointed_kinetic_energy(model, state, joints) - before;
  }
}

// Makes the bounces that are imminent. Returns the seconds until the next impact.
static double bounce(const piece *own, double h) {
  sl_state *state = own->state;
  sl_joints *joints = own->joints;
  sl_resistance resistance = {.surfaces = sl_all_surfaces(own->model),
                              .h = h,
                              .until_end = own->left,
                              .imminent = imminent * h};
  sl_impact_times times = sl_time_impacts(joints, own->model, state, &resistance);
  // Through its rods, one bounce may start another.
  for (int i = 0; times.bounce <= resistance.imminent && i < MOST_BOUNCES; i++) {
    double before = jointed_kinetic_energy(own->model, state, joints);
    sl_solve_impulses(joints, own->model, &state->position, &resistance, &state->velocity);
    state->dissipated +=
        before + joints->press_work - jointed_kinetic_energy(own->model, state, joints);
    state->driver_work += joints->press_work;
    times = sl_time_impacts(joints, own->model, state, &resistance);
  }
  return times.any;
}

// Each anchor goes along its chord, as under plain leapfrog.
static void set_anchors_on_chords(const piece *own) {
  const sl_model *model = own->model;
  sl_state *state = own->state;
  sl_drivers_set_motion(model, state, own->time + own->h, own->total, NULL, NULL);
  for (int i = 0; i < model->drivers.count; i++) {
    int node = model->drivers.list[i].node;
    bool moved =
        model->drivers.list[i].kind == SL_DRIVER_ANCHOR && sl_is_anchored(model, state, node);
    for (int axis = 0; moved && axis < model->dimensions; axis++) {
      state->velocity.axis[axis][node] =
          (own->total->axis[axis][node] - own->start.position.axis[axis][node]) / own->h;
    }
  }
}

static void kick(const piece *own, const sl_vectors *force) {
  sl_kick(own->model, own->work, &own->state->velocity, force, own->h / 2);
  int led = own->joints->led;
  for (int axis = 0; led != SL_NO_NODE && axis < own->model->dimensions; axis++) {
    own->state->velocity.axis[axis][led] +=
        own->h / 2 * force->axis[axis][led] * own->joints->mobility[led];
  }
}

static void find_damping(const piece *own) {
  sl_vectors_zero(own->damping);
  sl_add_velocity_forces(own->model, own->state, own->work, own->damping, own->h / 2);
}

// Sets own->total, with the damping as it was last found.
static void sum_forces(const piece *own, bool closing) {
  const sl_model *model = own->model;
  sl_vectors_advance(own->total, &own->work->force, 1, own->damping);
  if (model->drivers.count == 0) {
    return;
  }
  sl_vectors_zero(own->driven);
  if (own->whole) {
    sl_drivers_add_kick_force(model, closing, own->driven);
  } else {
    sl_drivers_add_force(model, own->time + (closing ? own->h : 0), own->driven);
  }
  if (own->state->held != SL_NO_NODE) {
    sl_point_store(own->driven, own->state->held, (sl_point){0});
  }
  sl_vectors_advance(own->total, own->total, 1, own->driven);
}

// The work of one half kick, in which the velocities went between own->halfway and `outer`. An
// impulse does its work at the mean of the two.
static void book(const piece *own, const sl_vectors *outer) {
  const sl_model *model = own->model;
  const sl_joints *joints = own->joints;
  const sl_vectors *halfway = own->halfway;
  sl_state *state = own->state;
  double duration = own->h / 2;
  bool resisted = joints->rubs || joints->led != SL_NO_NODE || sl_all_surfaces(model);
  for (int i = 0; resisted && i < joints->node_count; i++) {
    int node = joints->nodes[i];
    double work = (power(&joints->rub, halfway, node) + power(&joints->rub, outer, node)) / 2;
    state->hand_work += node == joints->led ? work : 0;
    state->dissipated -= node == joints->led ? 0 : work;
  }
  state->driver_work += joints->press_work;
  state->dissipated += joints->press_work;
  if (state->held != SL_NO_NODE && joints->led == SL_NO_NODE) {
    state->hand_work -= duration * power(own->total, halfway, state->held);
  }
  sl_grips_book_reaction(model, state, own->total, duration);
  sl_grips_book_reaction(model, state, &joints->pull, 1);
  if (model->drivers.count > 0) {
    state->driver_work += duration * sl_vectors_dot(own->driven, halfway);
  }
  for (int i = 0; i < model->drivers.count; i++) {
    int node = model->drivers.list[i].node;
    if (model->drivers.list[i].kind == SL_DRIVER_ANCHOR && sl_is_anchored(model, state, node)) {
      // Air drag has been booked on whatever moves, and a pinned node feels none.
      double drag = duration * model->air_drag * power(halfway, halfway, node);
      state->dissipated -= drag;
      state->driver_work -=
          drag + duration * power(own->total, halfway, node) +
          (power(&joints->pull, halfway, node) + power(&joints->pull, outer, node)) / 2;
    }
  }
}

static void correct_others(const piece *own, bool positions) {
  sl_correction step = sl_correction_of(own->model, own->state, own->work, own->h, false);
  step.before = &own->start;
  step.later = own->left;
  for (sl_rows left = own->work->acting.within_leapfrog; left; left = sl_other_rows(left)) {
    const sl_constraint *constraint = sl_first_constraint(left);
    if (positions) {
      constraint->correct_positions(&step);
    } else if (constraint->correct_velocities) {
      constraint->correct_velocities(&step);
    }
  }
}

static void open_piece(const piece *own, sl_resistance resistance) {
  const sl_model *model = own->model;
  sl_state *state = own->state;
  set_anchors_on_chords(own);
  find_damping(own);
  sum_forces(own, false);
  kick(own, own->total);
  resistance.drift = own->h;
  sl_solve_impulses(own->joints, model, &state->position, &resistance, &state->velocity);
  sl_vectors_copy(own->halfway, &state->velocity);
  book(own, &own->start.velocity);
  sl_drift(state, own->h);
  sl_drivers_set_motion(model, state, own->time + own->h, &state->position, NULL, NULL);
  // Rounding may have left a node just past a wall.
  for (int i = 0; model->walls.rule != SL_WALLS_NONE && i < own->joints->node_count; i++) {
    int node = own->joints->nodes[i];
    for (int axis = 0; !model->pinned[node] && axis < model->dimensions; axis++) {
      double *coordinate = &state->position.axis[axis][node];
      *coordinate = sl_confine(model, node, axis, *coordinate);
    }
  }
  correct_others(own, true);
}

// As in plain leapfrog, the damping is found at the velocity that the old damping predicts.
static void close_piece(const piece *own, sl_resistance resistance) {
  const sl_model *model = own->model;
  sl_state *state = own->state;
  sl_joints *joints = own->joints;
  sl_workspace_find_force(model, state, own->work);
  sl_rods_aim(joints, model, &state->position);
  sl_rods_factor(joints);
  sum_forces(own, true);
  kick(own, own->total);
  correct_others(own, false);
  if (own->work->acting.velocity_forces) {
    sl_vectors_copy(own->unsolved, &state->velocity);
    sl_solve_impulses(joints, model, &state->position, &resistance, &state->velocity);
    sl_vectors_copy(own->total, own->damping);
    find_damping(own);
    sl_vectors_advance(own->total, own->damping, -1, own->total);
    sl_vectors_copy(&state->velocity, own->unsolved);
    kick(own, own->total);
    sum_forces(own, true);
  }
  sl_drivers_set_motion(model, state, own->time + own->h, NULL, &state->velocity, NULL);
  sl_solve_impulses(joints, model, &state->position, &resistance, &state->velocity);
  book(own, &state->velocity);
}

void sl_rattle_substep(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  sl_joints *joints = &work->joints;
  piece own = {model,
               state,
               work,
               joints,
               .time = model->drivers.time,
               .left = h,
               .start = {.position = joints->spare[0], .velocity = joints->spare[1]},
               .halfway = &joints->spare[2],
               .driven = &joints->spare[3],
               .unsolved = &joints->spare[4],
               .damping = &work->scratch[0],
               .total = &work->scratch[1]};
  sl_workspace_refresh(model, state, work, SL_CACHE_FORCE);
  sl_jointed_take_up(model, state, work, own.time);
  if (work->acting.after_substep) {
    sl_state_copy_motion(&work->before, state);
  }
  while (own.left > 0) {
    double clear = approach * sl_max(bounce(&own, h), imminent * h);
    // Two pieces are made equal, as a very short one would turn rounding into speed.
    own.h = clear >= own.left ? own.left : sl_min(clear, own.left / 2);
    own.left -= own.h;
    own.whole = own.h == h;
    sl_state_copy_motion(&own.start, state);
    sl_resistance resistance = {.duration = own.h / 2,
                                .lead = sl_find_lead(joints, model, &state->position, &work->force),
                                .surfaces = sl_all_surfaces(model),
                                .h = h,
                                .until_end = own.left};
    open_piece(&own, resistance);
    close_piece(&own, resistance);
    own.time += own.h;
  }
}
