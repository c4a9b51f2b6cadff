// The memory of face collisions, and what they need to know of the mesh.
#include "core/collisions/faces/work.h"
#include "core/model/faces.h"

#include <math.h>
#include <stdlib.h>

// For each node and face. A flat pile needs about a fifth of this.
enum { PAIRS_EACH = 48, TOUCHES_EACH = 8, LEAST_PARTS = 1000, MOST_PARTS = 50000 };

// The thickness that a mesh gives is the lesser of these parts of its mean side and of its size.
static const double of_side = 0.15, of_size = 0.005;
// Nor does it hold a ball further off than this part of its radius.
static const double of_radius = 0.05;

#define ARRAYS(X)                                                                                  \
  X(lengths, 3 * model->face_count)                                                                \
  X(room, model->node_count)                                                                       \
  X(body, model->node_count)                                                                       \
  X(corners, parts)                                                                                \
  X(loose, model->node_count)                                                                      \
  X(items, parts)                                                                                  \
  X(moves, model->node_count)                                                                      \
  X(courses, model->node_count)                                                                    \
  X(outlooks, model->node_count)                                                                   \
  X(changed, model->node_count)                                                                    \
  X(travel, model->node_count)                                                                     \
  X(changed_items, parts)                                                                          \
  X(pairs, faces->most_pairs)                                                                      \
  X(keys, faces->most_pairs)                                                                       \
  X(spare_keys, faces->most_pairs)                                                                 \
  X(touches, faces->most_touches)                                                                  \
  X(movers, model->node_count)                                                                     \
  X(lags, model->node_count)                                                                       \
  X(touched, model->node_count)                                                                    \
  X(is_touched, model->node_count)                                                                 \
  X(zones, model->node_count)

bool sl_face_collisions_reserve(sl_face_collisions **reserved, const sl_model *model) {
  if (*reserved || !sl_faces_collide(model)) {
    return true;
  }
  bool ok = true;
  sl_face_collisions *faces = sl_allocate(1, sizeof *faces, &ok);
  if (!faces) {
    return false;
  }
  int parts = model->node_count + model->face_count;
  int counted = (int)sl_min(parts + LEAST_PARTS, MOST_PARTS);
  faces->most_pairs = PAIRS_EACH * counted;
  faces->most_touches = TOUCHES_EACH * counted;
#define ALLOCATE(name, count) faces->name = sl_allocate((size_t)(count), sizeof *faces->name, &ok);
  ARRAYS(ALLOCATE)
  if (!ok || !sl_broad_phase_reserve(&faces->broad, parts)) {
    sl_face_collisions_destroy(faces);
    return false;
  }
  *reserved = faces;
  return true;
}

void sl_face_collisions_destroy(sl_face_collisions *faces) {
  if (faces) {
#define FREE(name, count) free(faces->name);
    ARRAYS(FREE)
    sl_broad_phase_destroy(&faces->broad);
    free(faces);
  }
}

void sl_face_collisions_forget(sl_face_collisions *faces) {
  if (faces) {
    faces->measured = false;
  }
}

static int body_of(int *body, int node) {
  while (body[node] != node) {
    node = body[node] = body[body[node]];
  }
  return node;
}

static void join(int *body, int a, int b) {
  int root = body_of(body, a);
  body[root] = body_of(body, b);
}

static void measure_sides(sl_face_collisions *faces, const sl_model *model,
                          const sl_vectors *position) {
  const int *corners = model->faces;
  for (int side = 0; !faces->has_lengths && side < 3 * model->face_count; side++) {
    sl_point span = sl_point_of(position, corners[side]);
    sl_add3(span.at, -1, sl_point_of(position, corners[sl_next_corner(side)]).at);
    faces->lengths[side] = sqrt(sl_dot3(span.at, span.at));
  }
  faces->has_lengths = true;
  for (int spring = 0; spring < model->spring_count; spring++) {
    int a = model->from[spring];
    int b = model->to[spring];
    double length = model->rest_length[spring];
    join(faces->body, a, b);
    if (length == 0) {
      continue;
    }
    faces->room[a] = sl_min(faces->room[a], length / 2);
    faces->room[b] = sl_min(faces->room[b], length / 2);
    for (sl_face_search at = sl_faces_between(model, a, b); at.face < at.end; at.face++) {
      for (int side = 3 * *at.face; side < 3 * *at.face + 3; side++) {
        int end = corners[sl_next_corner(side)];
        if ((corners[side] == a && end == b) || (corners[side] == b && end == a)) {
          faces->lengths[side] = length;
        }
      }
    }
  }
}

// In a flat mesh, parts that share no node are at least the height of some face apart.
static void measure_heights(sl_face_collisions *faces, const sl_model *model) {
  double sum = 0;
  double area = 0;
  double heights = 0;
  for (int face = 0; face < model->face_count; face++) {
    const double *side = &faces->lengths[3 * face];
    double half = (side[0] + side[1] + side[2]) / 2;
    double longest = sl_max(side[0], sl_max(side[1], side[2]));
    double own = sqrt(sl_max(half * (half - side[0]) * (half - side[1]) * (half - side[2]), 0));
    // Rest lengths need not make a triangle.
    own = sl_max(own, 1e-3 * longest * longest);
    sum += half;
    area += own;
    heights += longest > 0 ? 2 * own / longest : 0;
    for (int i = 0; i < 3; i++) {
      int node = model->faces[3 * face + i];
      join(faces->body, node, model->faces[3 * face]);
      faces->room[node] = sl_min(faces->room[node], longest > 0 ? own / longest : HUGE_VAL);
    }
  }
  double side = 2 * sum / (3 * model->face_count);
  double given = model->collisions.thickness;
  faces->thickness = given > 0 ? given : sl_min(of_side * side, of_size * sqrt(area));
  // As much as keeps a flat mesh's own neighbours off the list of pairs.
  faces->skin = sl_max(0.36 * (heights / model->face_count - faces->thickness), 0.08 * side);
}

// Whether no earlier whole face has the side that starts at this corner.
static bool is_first_side(const sl_model *model, int corner) {
  bool first = true;
  sl_face_search at =
      sl_faces_between(model, model->faces[corner], model->faces[sl_next_corner(corner)]);
  for (; at.face < at.end; at.face++) {
    first &= *at.face >= corner / 3 || sl_face_torn(model, *at.face) ||
             !sl_face_has_corner(model, *at.face, at.other);
  }
  return first;
}

static sl_part node_part(int node) {
  return (sl_part){.nodes = {node, node, node, node}, .index = node};
}

static sl_part *add_item(sl_face_collisions *faces, int node) {
  sl_part *parts = faces->items[faces->item_count];
  for (int i = 0; i < SL_PARTS; i++) {
    faces->corners[faces->item_count][i % 4] = node;
    parts[i] = node_part(node);
    parts[i].index = SL_NO_PART;
  }
  faces->item_count++;
  return parts;
}

// A face joins the last item if that has room for it, and they have only four corners.
static void add_face(sl_face_collisions *faces, const sl_model *model, int face) {
  const int *nodes = &model->faces[3 * face];
  int last = faces->item_count - 1;
  sl_part *parts = faces->items[last < 0 ? 0 : last];
  bool joins = last >= 0 && parts[SL_PARTS - 1].index == SL_NO_PART;
  int edges = 0;
  int others = 0;
  int other = 0;
  for (int i = 0; joins && i < 3; i++) {
    edges += is_first_side(model, 3 * face + i) + (parts[SL_FIRST_EDGE + i].index != SL_NO_PART);
    if (!sl_face_has_corner(model, parts[SL_FIRST_FACE].index / 3, nodes[i])) {
      other = nodes[i];
      others++;
    }
  }
  joins = others == 1 && edges <= 3;
  if (joins) {
    faces->corners[last][3] = other;
  } else {
    parts = add_item(faces, nodes[0]);
    faces->corners[last + 1][1] = nodes[1];
    faces->corners[last + 1][2] = nodes[2];
  }
  parts[SL_FIRST_FACE + joins] =
      (sl_part){.nodes = {nodes[2], nodes[2], nodes[0], nodes[1]}, .index = 3 * face};
  sl_part *edge = &parts[SL_FIRST_EDGE];
  for (int i = 0; i < 3; i++) {
    int a = nodes[i];
    int b = nodes[(i + 1) % 3];
    if (is_first_side(model, 3 * face + i)) {
      while (edge->index != SL_NO_PART) {
        edge++;
      }
      *edge = (sl_part){.nodes = {a, b, a, b}, .index = 3 * face + i};
    }
    if (parts->index == SL_NO_PART && faces->loose[a] && model->radius[a] == 0) {
      *parts = node_part(a);
      faces->loose[a] = false;
    }
  }
}

void sl_measure_faces(sl_face_collisions *faces, const sl_model *model,
                      const sl_vectors *position) {
  if (faces->measured && faces->broken == model->damage.count) {
    return;
  }
  for (int node = 0; node < model->node_count; node++) {
    faces->body[node] = node;
    faces->room[node] = HUGE_VAL;
    faces->loose[node] = true;
    faces->courses[node] = (sl_course){0};
    for (int axis = 0; axis < 3; axis++) {
      faces->moves[node].from[axis] = position->axis[axis][node];
    }
  }
  measure_sides(faces, model, position);
  measure_heights(faces, model);
  faces->item_count = 0;
  for (int face = 0; face < model->face_count; face++) {
    if (!sl_face_torn(model, face)) {
      add_face(faces, model, face);
    }
  }
  for (int node = 0; node < model->node_count; node++) {
    faces->body[node] = body_of(faces->body, node);
    if (faces->loose[node]) {
      add_item(faces, node)->index = node;
    }
  }
  faces->measured = true;
  faces->broken = model->damage.count;
  faces->listed = false;
  faces->pair_count = 0;
}

double sl_pair_gap(const sl_face_collisions *faces, const sl_model *model, const int *nodes,
                   bool edges) {
  bool same_body = faces->body[nodes[0]] == faces->body[nodes[3]];
  double gap = faces->thickness;
  for (int i = 0; same_body && i < 4; i++) {
    gap = sl_min(gap, faces->room[nodes[i]]);
  }
  // A corner's ball would always be inside the faces around it.
  bool is_corner = model->first_face[nodes[0] + 1] > model->first_face[nodes[0]];
  double radius = edges || (same_body && is_corner) ? 0 : model->radius[nodes[0]];
  if (radius > 0 && model->collisions.thickness == 0) {
    gap = sl_min(gap, of_radius * radius);
  }
  return radius + gap;
}
