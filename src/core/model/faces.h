// Faces, and how they tear.
#pragma once

#include "core/model/model.h"

// Replaces the model's faces. False, with the old ones kept, if there is no memory.
bool sl_faces_create(sl_model *model, const int *corners, int count);

// The faces of whichever of two nodes has fewer, and the other node.
typedef struct sl_face_search {
  const int *face, *end;
  int other;
} sl_face_search;

sl_face_search sl_faces_between(const sl_model *model, int a, int b);

static inline bool sl_face_has_corner(const sl_model *model, int face, int node) {
  const int *corners = &model->faces[3 * face];
  return corners[0] == node || corners[1] == node || corners[2] == node;
}

static inline bool sl_is_on_a_face(const sl_model *model, int node) {
  return model->face_count > 0 && model->first_face[node + 1] > model->first_face[node];
}

// Stamps the whole faces that have the spring as an edge.
void sl_faces_tear(sl_model *model, int spring, int stamp);

// Whether faces joined the spring's ends, by one edge or two, until the tears that have this stamp.
// Such a spring, like a cloth's bend spring, would be left to hold the sides of a tear unseen.
bool sl_faces_left_bare(const sl_model *model, int spring, int stamp);
