// Whether faces cross: in a move, or as they lie.
#include "core/collisions/faces/work.h"

#include "core/model/faces.h"

// As parts of a pair's gap. No move may bring it nearer than `safe`, or than 0.4 of where it began,
// and none at all nearer than `last`.
static const double safe = 0.1, last = 1e-3;

bool sl_pair_may_cross(const sl_face_collisions *faces, const sl_pair *pair, sl_nearest *nearest) {
  sl_quad quad = sl_quad_of(faces, pair);
  sl_slab slab = sl_quad_slab(&quad, pair->normal);
  if (slab.start > 2 * safe * pair->gap && slab.end > 2 * safe * pair->gap) {
    return false;
  }
  *nearest = sl_quad_nearest(&quad);
  double distance = nearest->distance;
  double clear = sl_max(sl_min(safe * pair->gap, 0.4 * distance),
                        sl_min(last * pair->gap, (1 - 1e-6) * distance));
  return distance > sl_tangled * pair->gap && sl_quad_approach(&quad, clear, 1.5 * clear, nearest);
}

bool sl_faces_way_is_clear(sl_face_collisions *faces, const sl_model *model, const sl_vectors *from,
                           const sl_vectors *to) {
  double h = model->solver.time_step;
  sl_begin_moves(faces, model, from, to, h);
  bool clear = sl_list_pairs(faces, model, h);
  for (int i = 0; clear && i < faces->pair_count; i++) {
    sl_nearest nearest;
    const sl_pair *pair = &faces->pairs[i];
    clear = !sl_pair_is_close(faces, pair) || !sl_pair_may_cross(faces, pair, &nearest);
  }
  return clear;
}

typedef struct search {
  const sl_face_collisions *faces;
  const sl_model *model;
} search;

// Whether the corners and sides of one face keep out of another.
static bool keeps_out(const search *with, const sl_part *one, const sl_part *other) {
  const sl_move *moves = with->faces->moves;
  double slack = sl_tangled * with->faces->thickness;
  sl_quad quad = {0};
  bool fixed = true;
  for (int i = 1; i < 4; i++) {
    quad.from[i] = moves[other->nodes[i]].from;
    fixed &= with->model->pinned[one->nodes[i]] && with->model->pinned[other->nodes[i]];
  }
  // Fixed scenery may be built of parts that run into each other.
  for (int i = 1; !fixed && i < 4; i++) {
    int a = one->nodes[i];
    int b = one->nodes[1 + i % 3];
    quad.from[0] = moves[a].from;
    if (!sl_face_has_corner(with->model, other->index / 3, a) &&
        (sl_quad_nearest(&quad).distance < slack ||
         sl_pierces(moves[a].from, moves[b].from, quad.from + 1, slack))) {
      return false;
    }
  }
  return true;
}

static bool are_apart(void *context, int a, int b) {
  const search *with = context;
  bool apart = true;
  for (int i = 0; i < 4; i++) {
    const sl_part *one = &with->faces->items[a][SL_FIRST_FACE + i / 2];
    const sl_part *other = &with->faces->items[b][SL_FIRST_FACE + i % 2];
    apart &= one->index == SL_NO_PART || other->index == SL_NO_PART ||
             (keeps_out(with, one, other) && keeps_out(with, other, one));
  }
  return apart;
}

bool sl_faces_tangled(sl_face_collisions *faces, const sl_model *model,
                      const sl_vectors *position) {
  sl_begin_moves(faces, model, position, position, 0);
  for (int node = 0; node < model->node_count; node++) {
    sl_point point = sl_point_of(position, node);
    faces->outlooks[node].box = sl_box_around(point, point, sl_tangled * faces->thickness);
    faces->changed[node] = true;
  }
  faces->listed = false;
  return !sl_visit_items(faces, true, are_apart, &(search){faces, model});
}
