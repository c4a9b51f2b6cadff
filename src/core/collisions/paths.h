// What the files of collisions/impacts.h share: each node's path through the substep, and the
// pairs.
#pragma once

#include "core/collisions/broad_phase.h"
#include "core/collisions/impacts.h"
#include "core/constraints/constraints.h"
#include "core/constraints/flight.h"
#include "core/model/rail.h"

enum { SL_NO_PAIR = -1 };

// Joules, of one node or of a group.
typedef struct sl_impact_books {
  double hand, drivers; // put in through a contact
  double lost;          // in impacts
  double gained;        // by the node, from all of its contacts
  double excess;        // that came of taking the force as constant
  double leverage;      // how much the kinetic energy grows with the kicks
} sl_impact_books;

// What starts afresh in each substep.
typedef struct sl_path {
  double since; // the moment of `position` and `velocity`, which each impact moves on
  sl_point position, velocity, acceleration;
  sl_point kick, shift; // what impacts add to the last velocity and position
  sl_point end;         // where it is at the end of the substep, as far as is known
  sl_point trial;       // the velocity that sl_relax works on
  sl_point earlier;     // the velocity before that
  sl_point force;       // as the substep began
  double range;         // its odometer will not pass this
  sl_impact_books books;
  int group; // leads to one node of all those that have pushed each other
  int visit;
  bool wants_joints; // of the node that stands for a linkage
  // Of the node that stands for a group.
  bool met, pressed, overlapped;
  bool crushed; // forced into an overlap that it cannot escape
} sl_path;

// What lasts for a step.
typedef struct sl_mover {
  sl_box box;     // the pairs are complete while it stays in here
  int first_pair; // of those that it is in
  int substep;    // that its path is of
  int first_end;  // of the springs' ends that are on it: twice the spring, and one more for `to`
  int linkage, first_joint; // one node stands for all that rods join, and lists their joints
  bool has_joint, guided;
  double mobility, odometer;
  sl_point rail, start;
  sl_path path;
} sl_mover;

typedef enum sl_pair_kind {
  SL_PAIR_NODES,
  SL_PAIR_SOLID,   // a node and the two ends of a solid spring
  SL_PAIR_SURFACE, // a node and a wall or an obstacle
  SL_PAIR_ROD,     // the joints, which only pass a push on
  SL_PAIR_FRICTION,
} sl_pair_kind;

// The speed at which a gap opens is normal · Σ weight × velocity.
typedef struct sl_touch {
  double gap;
  sl_point normal;
  double weight[3];
} sl_touch;

typedef struct sl_impulse {
  double normal;
  sl_point friction;
} sl_impulse;

typedef struct sl_pair {
  sl_pair_kind kind;
  int count, node[3], next[3];         // `next` is each node's next pair
  int part;                            // the spring or the surface
  int wear;                            // grows with each impact of the substep, to a limit
  bool solving;                        // it is one of the rows
  bool incoming;                       // it will bounce as the next substep begins
  double reach;                        // the distance of their centres when they touch
  double friction, restitution, speed; // the last is a surface's own
  double clear;                        // they are apart until their odometers add up to this
  double due;                          // the time of its next impact
  double rests_from;                   // the time at which it came to rest, as in `touch`
  double least_gap;
  sl_touch touch;
  // As a row of sl_relax: the least speed of opening, and the most impulse.
  double target, strength;
  double normal_mass, sliding_mass;
  sl_impulse impulse, change, search;
  sl_impulse borne; // in kg·m, from sl_add_loads
  sl_impulse last;  // that kept its gap open in the last substep, as a first guess
} sl_pair;

struct sl_impacts {
  const sl_correction *step; // only during a call
  bool prepared, listed, crowded;
  int substep, visit;
  double thickness, point_size, total_mass;
  double margin;  // a part of the usual one, which is less when pairs are many
  double horizon; // the time at which a node first leaves its box

  sl_mover *movers;
  bool *solved;
  int *members, member_count; // the nodes that can collide, or are joined to one that can
  int *active, active_count;  // those that have a path in this substep
  int *changed;               // by one impact
  int *next_end;
  int *items; // of each box: a node, or the complement of a solid spring
  sl_broad_phase phase;
  sl_vectors forces[2];

  sl_pair *pairs; // the joints come first
  int joint_count, pair_count, pair_room;
  int *queue;
  int *rows, row_count;
};

static inline sl_path *sl_path_of(const sl_impacts *impacts, int node) {
  return &impacts->movers[node].path;
}

static inline sl_point sl_path_velocity(const sl_path *path, double time) {
  return sl_plus(path->velocity, time - path->since, path->acceleration);
}

static inline sl_point sl_path_position(const sl_path *path, double time) {
  return sl_plus(path->position, time - path->since,
                 sl_path_velocity(path, (time + path->since) / 2));
}

// Gives the node its path for this substep, unless it has one.
void sl_path_begin(sl_impacts *impacts, int node);

// Brings the horizon forward to when the node leaves its box, if it does after `time`.
void sl_path_watch_box(sl_impacts *impacts, int node, double time);

// The path of the node that stands for this one's group.
sl_path *sl_group_of(const sl_impacts *impacts, int node);

// Makes one group of the pair's nodes that can move, and returns it.
sl_path *sl_join_groups(sl_impacts *impacts, const sl_pair *pair);
