// Where impulses leave pairs that could cross, their nodes are joined into zones. All the nodes of
// a zone make the same move, so no distance within it changes. The zones grow until all is clear.
#include "core/collisions/faces/work.h"
#include "core/constraints/surfaces.h"

// After so many passes the whole scene is one zone, which bounds the cost.
enum { MOST_PASSES = 32 };

static int root_of(sl_zone *zones, int node) {
  while (zones[node].parent != node) {
    node = zones[node].parent = zones[zones[node].parent].parent;
  }
  return node;
}

// Returns whether they were apart.
static bool join(sl_zone *zones, int a, int b) {
  int first = root_of(zones, a);
  int second = root_of(zones, b);
  zones[first].parent = second;
  zones[a].joined = zones[b].joined = true;
  return first != second;
}

// The hand gives way, since it must not pull a node through a face. Pins and joints do not.
static bool yields(const sl_correction *step, int node) {
  return step->inverse_mass[node] > 0 || node == step->state->held;
}

static bool join_crossing_pairs(const sl_correction *step) {
  sl_face_collisions *faces = step->faces;
  bool grew = false;
  for (int i = 0; i < faces->pair_count; i++) {
    const sl_pair *pair = &faces->pairs[i];
    const int *nodes = pair->nodes;
    sl_nearest nearest;
    if (sl_pair_is_close(faces, pair) &&
        (yields(step, nodes[0]) || yields(step, nodes[1]) || yields(step, nodes[2]) ||
         yields(step, nodes[3])) &&
        sl_pair_may_cross(faces, pair, &nearest)) {
      for (int other = 1; other < 4; other++) {
        grew |= join(faces->zones, nodes[other], nodes[0]);
      }
    }
  }
  return grew;
}

static sl_point move_of(const sl_move *move) {
  return (sl_point){
      {move->to[0] - move->from[0], move->to[1] - move->from[1], move->to[2] - move->from[2]}};
}

// A zone goes with its leader, or else keeps its momentum.
static void add_to_zone(const sl_correction *step, sl_zone *zone, int node) {
  bool leads = step->inverse_mass[node] == 0 &&
               (zone->leader == SL_NO_NODE || zone->leader == step->state->held);
  if (!leads && zone->leader != SL_NO_NODE) {
    return;
  }
  zone->leader = leads ? node : SL_NO_NODE;
  zone->mass += step->model->mass[node];
  double share = leads ? 1 : step->model->mass[node] / zone->mass;
  sl_point move = move_of(&step->faces->moves[node]);
  for (int axis = 0; axis < 3; axis++) {
    zone->move[axis] = (1 - share) * zone->move[axis] + share * move.at[axis];
    zone->velocity[axis] =
        (1 - share) * zone->velocity[axis] + share * step->state->velocity.axis[axis][node];
  }
}

// Turns the zone's move aside if it takes this node into a wall or obstacle, or on a second try
// stops the zone.
static void keep_outside(const sl_correction *step, sl_zone *zone, int node, bool last_try) {
  const double *from = step->faces->moves[node].from;
  sl_point wanted = {{from[0], from[1], from[2]}};
  sl_add3(wanted.at, 1, zone->move);
  sl_point shift = wanted;
  sl_project_to_free_space(step->model, node, shift.at);
  sl_add3(shift.at, -1, wanted.at);
  double size = sl_dot3(shift.at, shift.at);
  if (size > 1e-18 * step->faces->thickness * step->faces->thickness) {
    zone->blocked |= last_try;
    sl_add3(zone->move, 1, shift.at);
    sl_add3(zone->velocity, sl_max(-sl_dot3(zone->velocity, shift.at), 0) / size, shift.at);
  }
}

static void move_with_zone(const sl_correction *step, const sl_zone *zone, int node) {
  sl_state *state = step->state;
  sl_move *move = &step->faces->moves[node];
  double before = sl_node_kinetic_energy(step->model, state, node);
  double work = 0;
  double kicked = 0; // leapfrog's first kick, whose work is no loss
  for (int axis = 0; axis < 3; axis++) {
    double *velocity = &state->velocity.axis[axis][node];
    double wanted = zone->blocked ? 0 : zone->velocity[axis];
    work += step->model->mass[node] * (wanted - *velocity) * wanted;
    kicked +=
        step->finished ? 0 : step->h / 2 * step->force->axis[axis][node] * (wanted - *velocity);
    *velocity = wanted;
    move->to[axis] = move->from[axis] + (zone->blocked ? 0 : zone->move[axis]);
    state->position.axis[axis][node] = move->to[axis];
  }
  sl_take_moves(step->faces, &step->before->position, &state->position, step->h, node, node + 1);
  double gain = sl_node_kinetic_energy(step->model, state, node) - before;
  if (node == state->held) {
    state->hand_work += gain;
    return;
  }
  step->faces->gained += gain - kicked;
  if (zone->leader != SL_NO_NODE) {
    sl_book_mover(step, zone->leader, work);
  }
}

static void move_zones(const sl_correction *step) {
  sl_zone *zones = step->faces->zones;
  enum { CLEAR, ADD, TURN, CHECK, MOVE };
  for (int stage = CLEAR; stage <= MOVE; stage++) {
    for (int node = 0; node < step->model->node_count; node++) {
      if (!zones[node].joined) {
        continue;
      }
      sl_zone *zone = &zones[root_of(zones, node)];
      bool goes_its_way = zone->leader != SL_NO_NODE && !yields(step, zone->leader);
      if (stage == CLEAR) {
        zones[node] = (sl_zone){.parent = zones[node].parent, .leader = SL_NO_NODE, .joined = true};
      } else if (stage == ADD) {
        add_to_zone(step, zone, node);
      } else if (stage == MOVE && yields(step, node)) {
        move_with_zone(step, zone, node);
      } else if (stage != MOVE && !goes_its_way && !step->model->pinned[node]) {
        keep_outside(step, zone, node, stage == CHECK);
      }
    }
  }
}

bool sl_move_in_zones(const sl_correction *step) {
  sl_face_collisions *faces = step->faces;
  int count = step->model->node_count;
  for (int node = 0; node < count; node++) {
    faces->zones[node] = (sl_zone){.parent = node};
  }
  for (int pass = 0; join_crossing_pairs(step); pass++) {
    for (int node = 0; pass == MOST_PASSES && node < count; node++) {
      join(faces->zones, node, 0);
    }
    move_zones(step);
    if (!sl_list_pairs(faces, step->model, step->h)) {
      return false;
    }
  }
  return true;
}
