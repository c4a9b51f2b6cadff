// What the files of this folder share. The mesh's measures and the list of pairs are caches: they
// only leave out pairs that surely do not meet, and keep the rest in order, so they change no bits.
#pragma once

#include "core/collisions/broad_phase.h"
#include "core/collisions/faces/faces.h"
#include "core/collisions/faces/proximity.h"

// A node's straight move through the substep.
typedef struct sl_move {
  double from[3], to[3];
} sl_move;

// A node's pairs stay listed while it keeps within the skin of origin + clock × drift.
typedef struct sl_course {
  double origin[3], drift[3];
  double straying; // the square of how far its move is off the course
  double odometer; // the length of its path, up to where its move begins
} sl_course;

// A course as the search for pairs sees it, mostly in single precision.
typedef struct sl_outlook {
  double since; // the clock when it was set
  sl_box box;   // around the rest of the course
  sl_rounded_box bounds;
  float origin[4]; // and then the room that rounding and a ball's radius need
  float drift[4];
} sl_outlook;

// A node, an edge or a face.
typedef struct sl_part {
  sl_rounded_box bounds;
  int nodes[4]; // a node four times, an edge twice, or a face from its last corner, which is twice
  int index;    // of the node, or of the first corner in model->faces; SL_NO_PART if there is none
} sl_part;

enum { SL_NO_PART = -1, SL_FIRST_EDGE = 1, SL_FIRST_FACE = 4, SL_PARTS = 6 };

// What has a box in the tree: a node, three edges and two faces, as one cell of a cloth has. Each
// part is in just one item, and any may be missing.
typedef sl_part sl_item[SL_PARTS];

// The nodes of an sl_quad that may come near.
typedef struct sl_pair {
  int nodes[4];
  double gap;       // that they keep
  double contact;   // the sum of the nodes' travel at which they could first be within the gap
  double normal[3]; // when they were last measured
  uint64_t key;     // the list is in this order
  bool was_near;
} sl_pair;

// Of a pair, or of one node with a wall or an obstacle.
typedef struct sl_touch {
  int nodes[4];
  double weight[4], normal[3];
  double mass;         // that an impulse meets
  double least;        // speed along the normal
  double push, rub[3]; // the impulses so far, along the normal and across it
  double friction;
  double rebound; // the speed at which restitution parts them
  double speed;   // of the wall or obstacle
  bool rests;     // so it limits the final velocities even if it did not bend the moves
} sl_touch;

// A node as the impulses see it.
typedef struct sl_mover {
  double velocity[3], mobility;
} sl_mover;

// Nodes that are moved as one.
typedef struct sl_zone {
  int parent;
  int leader; // a node that no impulse moves, or SL_NO_NODE
  bool joined, blocked;
  double mass, move[3], velocity[3];
} sl_zone;

typedef struct sl_face_collisions {
  bool measured, listed, has_lengths;
  bool strayed; // whether a node is off its course
  int broken;   // springs, when it was measured

  double thickness;
  double *lengths; // of each face's sides at rest
  double *room;    // the widest gap that each node may keep from its own body
  int *body;       // the same for nodes that faces or springs join
  bool *loose;     // whether a node is in no item of faces
  sl_item *items;
  int (*corners)[4]; // the nodes of each item's parts
  int item_count;

  sl_move *moves;
  sl_course *courses;
  sl_outlook *outlooks;
  bool *changed;  // whether each node has a new course
  double *travel; // each node's odometer at the end of its move
  double skin, clock, horizon, frame[3];
  sl_broad_phase broad;
  bool *changed_items;
  sl_pair *pairs;
  uint64_t *keys, *spare_keys; // of the pairs that are being found
  int pair_count, key_count, most_pairs;

  sl_touch *touches;
  int touch_count, most_touches;
  sl_mover *movers;
  int *touched, touched_count; // the nodes of the touches
  bool *is_touched;
  bool overlapped;   // some pair is being eased out from deep within its gap
  double gained;     // joules, from this substep's impulses, beyond what was put in
  double (*lags)[3]; // of each touched node's velocity behind that of its path
  sl_zone *zones;
} sl_face_collisions;

// A pair touches within its gap plus this part of the thickness. Up to twice that, it may.
static const double sl_touch_margin = 0.05;

// A pair that is within this part of its gap has no sides to keep, and is left alone.
static const double sl_tangled = 1e-6;

enum { SL_KEY_SHIFT = 24, SL_EDGES_BIT = 48 };

// Brings the mesh's measures up to date. Sides that are no springs are measured only once.
void sl_measure_faces(sl_face_collisions *faces, const sl_model *model, const sl_vectors *position);
double sl_pair_gap(const sl_face_collisions *faces, const sl_model *model, const int *nodes,
                   bool edges);

// Takes the moves of a new substep of h seconds. Then sl_list_pairs must follow.
void sl_begin_moves(sl_face_collisions *faces, const sl_model *model, const sl_vectors *from,
                    const sl_vectors *to, double h);
// Takes the moves of these nodes again, after their ends have changed.
void sl_take_moves(sl_face_collisions *faces, const sl_vectors *from, const sl_vectors *to,
                   double h, int first, int end);
// Makes the list hold every pair that the moves, as they are now, bring near. False if they do not
// fit.
bool sl_list_pairs(sl_face_collisions *faces, const sl_model *model, double h);
// Replaces the pairs of the nodes whose courses have changed, and if `anew`, makes a new tree.
bool sl_find_pairs(sl_face_collisions *faces, const sl_model *model, double skin, bool anew);
// Boxes the items by their nodes' outlooks. Then visits each that has changed, with itself and with
// each that it overlaps. False if the visitor stopped it.
bool sl_visit_items(sl_face_collisions *faces, bool anew, sl_overlap_visitor *visit, void *context);

// Whether the move may bring a pair dangerously near, and if so, how they then lie.
bool sl_pair_may_cross(const sl_face_collisions *faces, const sl_pair *pair, sl_nearest *nearest);

// A ball or a loose node that slides over a flat or convex mesh would trip on the rims of the faces
// ahead. This drops its touches with faces that the plane of another of its touches hides.
void sl_drop_seams(sl_face_collisions *faces, const sl_model *model);

// The last resort, after which no pair may cross. False if the pairs do not fit.
bool sl_move_in_zones(const sl_correction *step);

static inline sl_point sl_on_course(const sl_course *course, double clock) {
  sl_point point = {{course->origin[0], course->origin[1], course->origin[2]}};
  sl_add3(point.at, clock, course->drift);
  return point;
}

static inline int sl_next_corner(int corner) {
  return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline sl_quad sl_quad_of(const sl_face_collisions *faces, const sl_pair *pair) {
  sl_quad quad;
  quad.edges = pair->key >> SL_EDGES_BIT;
  for (int i = 0; i < 4; i++) {
    quad.from[i] = faces->moves[pair->nodes[i]].from;
    quad.to[i] = faces->moves[pair->nodes[i]].to;
  }
  return quad;
}

// The least by which the pair is beyond its gap, at any time in the move.
static inline double sl_pair_leeway(const sl_face_collisions *faces, const sl_pair *pair) {
  const double *travel = faces->travel;
  const int *nodes = pair->nodes;
  return pair->contact -
         ((travel[nodes[0]] + travel[nodes[1]]) + (travel[nodes[2]] + travel[nodes[3]]));
}

// One that is not cannot cross.
static inline bool sl_pair_is_close(const sl_face_collisions *faces, const sl_pair *pair) {
  return sl_pair_leeway(faces, pair) < -0.75 * pair->gap;
}

// Books work that a node which no impulse moves has done on others.
static inline void sl_book_mover(const sl_correction *step, int node, double work) {
  sl_state *state = step->state;
  *(node == state->held ? &state->hand_work : &state->driver_work) += work;
  step->faces->gained -= work;
}
