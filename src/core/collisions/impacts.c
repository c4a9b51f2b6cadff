#include "core/collisions/impacts.h"

#include "core/collisions/bounces.h"
#include "core/collisions/listing.h"
#include "core/collisions/pairs.h"
#include "core/collisions/resting.h"
#include "core/constraints/surfaces.h"
#include "core/terms/terms.h"

#include <math.h>
#include <stdlib.h>

// Equal balls that are packed as tightly as can be have six pairs a ball.
enum { PAIRS_A_NODE = 12, SPARE_PAIRS = 2048, MOST_PAIRS = 1 << 19 };

sl_status sl_impacts_reserve(sl_impacts **impacts, const sl_model *model) {
  // In 2D a later edit may mend or switch on a solid spring.
  if (*impacts || !model->collisions.enabled ||
      (model->dimensions == 3 && !sl_has_colliders(model))) {
    return SL_OK;
  }
  bool ok = true;
  sl_impacts *made = sl_allocate(1, sizeof *made, &ok);
  if (!made) {
    return SL_OUT_OF_MEMORY;
  }
  size_t nodes = (size_t)model->node_count;
  int boxes = model->node_count + (model->dimensions == 2 ? model->spring_count : 0);
  made->pair_room = (int)sl_min(PAIRS_A_NODE * model->node_count + SPARE_PAIRS, MOST_PAIRS);
  made->movers = sl_allocate(nodes, sizeof *made->movers, &ok);
  made->solved = sl_allocate(nodes, sizeof(bool), &ok);
  made->pairs = sl_allocate((size_t)made->pair_room, sizeof *made->pairs, &ok);
  size_t ends = 2 * (size_t)model->spring_count;
  made->members =
      sl_allocate(3 * nodes + ends + (size_t)(boxes + 3 * made->pair_room), sizeof(int), &ok);
  for (int i = 0; i < 2; i++) {
    made->forces[i] = sl_vectors_create(model->node_count, model->dimensions, &ok);
  }
  if (!ok || !sl_broad_phase_reserve(&made->phase, boxes)) {
    sl_impacts_destroy(made);
    return SL_OUT_OF_MEMORY;
  }
  made->active = made->members + nodes;
  made->changed = made->active + nodes;
  made->next_end = made->changed + nodes;
  made->items = made->next_end + ends;
  made->rows = made->items + boxes;
  made->queue = made->rows + made->pair_room;
  *impacts = made;
  return SL_OK;
}

void sl_impacts_destroy(sl_impacts *impacts) {
  if (impacts) {
    free(impacts->movers);
    free(impacts->solved);
    free(impacts->pairs);
    free(impacts->members);
    sl_vectors_destroy(&impacts->forces[0]);
    sl_vectors_destroy(&impacts->forces[1]);
    sl_broad_phase_destroy(&impacts->phase);
    free(impacts);
  }
}

static void forget_substep(sl_impacts *impacts) {
  for (int i = 0; i < impacts->active_count; i++) {
    impacts->solved[impacts->active[i]] = false;
  }
  impacts->active_count = impacts->row_count = 0;
}

void sl_impacts_begin_step(sl_impacts *impacts) {
  if (impacts) {
    forget_substep(impacts);
    impacts->prepared = impacts->listed = impacts->crowded = false;
  }
}

const bool *sl_impacts_solved(const sl_impacts *impacts) {
  return impacts ? impacts->solved : NULL;
}

static void begin_substep(sl_impacts *impacts, const sl_correction *step) {
  impacts->step = step;
  forget_substep(impacts);
  if (!impacts->prepared) {
    sl_pairs_prepare(impacts);
  }
  impacts->substep++;
}

bool sl_find_rests(const sl_correction *step) {
  sl_impacts *impacts = step->impacts;
  begin_substep(impacts, step);
  return !impacts->crowded && sl_begin_paths(impacts) && sl_resting_rows(impacts);
}

// Of a kilogram whose velocity is `after`, and has just changed by `change`.
static double kinetic_gain(sl_point after, sl_point change) {
  return sl_dot3(change.at, sl_plus(after, -0.5, change).at);
}

static bool correct_positions(const sl_correction *step) {
  sl_impacts *impacts = step->impacts;
  const sl_model *model = step->model;
  sl_state *state = step->state;
  if (!impacts) {
    return false;
  }
  begin_substep(impacts, step);
  if (!impacts->crowded) {
    sl_follow_bounces(impacts);
  }
  if (impacts->crowded) {
    *step->crowded = true;
    return false;
  }
  sl_resting_positions(impacts);
  bool moved = false;
  for (int i = 0; i < impacts->active_count; i++) {
    int node = impacts->active[i];
    sl_path *path = sl_path_of(impacts, node);
    if (impacts->movers[node].mobility == 0 || !sl_group_of(impacts, node)->met) {
      continue;
    }
    moved = impacts->solved[node] = true;
    sl_project_to_free_space(model, node, path->end.at);
    sl_point shift = sl_plus(path->end, -1, sl_point_of(&state->position, node));
    sl_point eased = sl_plus(path->trial, -1, path->earlier);
    sl_point change = sl_plus(path->kick, 1, eased);
    sl_add3(path->velocity.at, 1, eased.at);
    path->books.gained =
        model->mass[node] * (kinetic_gain(sl_path_velocity(path, step->h), change) -
                             sl_dot3(path->acceleration.at, shift.at));
    sl_point_store(&state->position, node, path->end);
    sl_point_store(&state->velocity, node, sl_plus(sl_point_of(&state->velocity, node), 1, change));
  }
  return moved;
}

// A path takes the force as constant. A spring's is not, so an impact on it would gain about
// (ωh)²/3 of its energy. This finds each node's share, which is exact for a linear force.
static void find_excess(sl_impacts *impacts) {
  const sl_correction *step = impacts->step;
  const sl_model *model = step->model;
  bool has_forces = false;
  for (int i = 0; i < impacts->active_count; i++) {
    int node = impacts->active[i];
    sl_path *path = sl_path_of(impacts, node);
    if (!impacts->solved[node] || sl_is_zero(path->kick)) {
      continue;
    }
    if (!step->finished) {
      sl_point change = sl_plus(sl_point_of(step->force, node), -1, path->force);
      path->books.excess = -sl_dot3(change.at, sl_plus(path->shift, -step->h, path->kick).at) / 2;
    } else if (model->solver.method == SL_RK4) {
      if (!has_forces) {
        sl_potential_force(model, &step->before->position, &impacts->forces[0]);
        sl_potential_force(model, &step->state->position, &impacts->forces[1]);
        has_forces = true;
      }
      sl_point change = sl_plus(sl_point_of(&impacts->forces[1], node), -1,
                                sl_point_of(&impacts->forces[0], node));
      sl_point ahead =
          sl_plus(sl_point_of(&step->state->velocity, node), -1, sl_path_velocity(path, step->h));
      path->books.excess = model->mass[node] * sl_dot3(path->kick.at, ahead.at) -
                           sl_dot3(change.at, path->shift.at) / 2;
    }
  }
}

static void add_books(sl_impact_books *sum, const sl_impact_books *books) {
  sum->hand += books->hand;
  sum->drivers += books->drivers;
  sum->lost += books->lost;
  sum->gained += books->gained;
  sum->excess += books->excess;
  sum->leverage += books->leverage;
}

// Books a group's work. Leaves in `excess` the part by which its kicks must shrink to lose that.
static void close_books(sl_state *state, sl_path *group) {
  sl_impact_books *books = &group->books;
  // The force on rigid parts that cannot give way is arbitrary, and so would its work be. What
  // crushes them is charged only with what they gain.
  if (group->crushed && (books->hand != 0 || books->drivers != 0)) {
    *(books->hand != 0 ? &state->hand_work : &state->driver_work) += books->gained + books->excess;
    books->excess = 0;
    return;
  }
  double loss = group->pressed ? books->hand + books->drivers - books->gained : books->lost;
  // No physical force lifts parts out of an overlap. It is the doing of whoever put them there.
  if (group->overlapped && loss < 0) {
    books->hand -= loss;
    loss = 0;
  }
  bool is_lossy = books->lost > fabs(books->excess);
  state->dissipated += loss - (is_lossy ? books->excess : 0);
  state->hand_work += books->hand;
  state->driver_work += books->drivers;
  bool shrinks = !is_lossy && fabs(books->excess) < 0.05 * books->leverage;
  books->excess = shrinks ? books->excess / books->leverage : 0;
}

static void correct_velocities(const sl_correction *step) {
  sl_impacts *impacts = step->impacts;
  sl_vectors *velocities = &step->state->velocity;
  if (!impacts || impacts->crowded) {
    return;
  }
  impacts->step = step;
  find_excess(impacts);
  sl_resting_velocities(impacts);
  int count = 0;
  for (int i = 0; i < impacts->active_count; i++) {
    int node = impacts->active[i];
    if (!impacts->solved[node]) {
      continue;
    }
    impacts->changed[count++] = node;
    sl_path *path = sl_path_of(impacts, node);
    sl_point change = sl_plus(path->trial, -1, path->earlier);
    sl_point_store(velocities, node, sl_plus(sl_point_of(velocities, node), 1, change));
    // A method of first order keeps its velocities half a substep from those of the path.
    sl_point after =
        step->finished ? sl_plus(sl_path_velocity(path, step->h), 1, change) : path->trial;
    double mass = step->model->mass[node];
    path->books.gained += mass * kinetic_gain(after, change);
    path->books.leverage += mass * sl_dot3(path->kick.at, path->trial.at);
    if (sl_group_of(impacts, node) != path) {
      add_books(&sl_group_of(impacts, node)->books, &path->books);
    }
  }
  for (int i = 0; i < count; i++) {
    sl_path *path = sl_path_of(impacts, impacts->changed[i]);
    if (sl_group_of(impacts, impacts->changed[i]) == path) {
      close_books(step->state, path);
    }
  }
  for (int i = 0; i < count; i++) {
    int node = impacts->changed[i];
    sl_point_store(velocities, node,
                   sl_plus(sl_point_of(velocities, node), -sl_group_of(impacts, node)->books.excess,
                           sl_path_of(impacts, node)->kick));
  }
}

// Whether any pair of this kind, or a later one, is closer than this part of its reach.
static bool any_within(sl_impacts *impacts, const sl_model *model, const sl_state *state,
                       sl_pair_kind kind, double part) {
  sl_state still = *state;
  sl_correction step = {
      .model = model, .state = &still, .before = state, .force = &impacts->forces[0], .h = 1e-30};
  sl_impacts_begin_step(impacts);
  begin_substep(impacts, &step);
  sl_pairs_list(impacts, 0);
  bool any = impacts->crowded;
  for (sl_pair *pair = impacts->pairs; !any && pair < impacts->pairs + impacts->pair_count;
       pair++) {
    any = pair->kind >= kind && pair->kind < SL_PAIR_SURFACE &&
          sl_pair_measure(impacts, pair, -1).gap < part * pair->reach;
  }
  impacts->step = NULL;
  return any;
}

bool sl_impacts_forbid(sl_impacts *impacts, const sl_model *model, const sl_state *now,
                       const sl_state *settled) {
  return impacts && sl_has_colliders(model) &&
         (any_within(impacts, model, settled, SL_PAIR_NODES, -1e-4) ||
          any_within(impacts, model, now, SL_PAIR_SOLID, 1e-4));
}

const sl_constraint sl_impact_constraint = {
    .effect = {sl_has_colliders, SL_QUICK_SUBSTEP_CHECK},
    .within_leapfrog = true,
    .correct_positions = correct_positions,
    .correct_velocities = correct_velocities,
};
