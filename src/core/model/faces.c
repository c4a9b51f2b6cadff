#include "core/model/faces.h"

bool sl_faces_create(sl_model *model, const int *corners, int count) {
  if (!sl_model_resize_faces(model, count)) {
    return false;
  }
  for (int i = 0; i < 3 * count; i++) {
    model->faces[i] = corners[i];
    model->first_face[corners[i]]++;
    model->damage.face[i / 3] = SL_WHOLE_SO_FAR;
  }
  for (int node = 0; node < model->node_count; node++) {
    model->first_face[node + 1] += model->first_face[node];
  }
  for (int i = 0; i < 3 * count; i++) {
    model->faces_by_node[--model->first_face[corners[i]]] = i / 3;
  }
  return true;
}

sl_face_search sl_faces_between(const sl_model *model, int a, int b) {
  const int *first = model->first_face;
  int own = first[a + 1] - first[a] <= first[b + 1] - first[b] ? a : b;
  return (sl_face_search){model->faces_by_node + first[own], model->faces_by_node + first[own + 1],
                          a + b - own};
}

void sl_faces_tear(sl_model *model, int spring, int stamp) {
  for (sl_face_search at = sl_faces_between(model, model->from[spring], model->to[spring]);
       at.face < at.end; at.face++) {
    if (model->damage.face[*at.face] < stamp || !sl_face_has_corner(model, *at.face, at.other)) {
      continue;
    }
    model->damage.face[*at.face] = stamp;
    for (int i = 0; i < 3; i++) {
      model->damage.node[model->faces[3 * *at.face + i]] = stamp;
    }
  }
}

// These two count the faces that were whole when so many springs had `broken`.
static bool share_face(const sl_model *model, int a, int b, int broken) {
  for (sl_face_search at = sl_faces_between(model, a, b); at.face < at.end; at.face++) {
    if (model->damage.face[*at.face] >= broken && sl_face_has_corner(model, *at.face, at.other)) {
      return true;
    }
  }
  return false;
}

static bool within_two_edges(const sl_model *model, int a, int b, int broken) {
  for (sl_face_search at = sl_faces_between(model, a, b); at.face < at.end; at.face++) {
    for (int i = 0; model->damage.face[*at.face] >= broken && i < 3; i++) {
      if (share_face(model, model->faces[3 * *at.face + i], at.other, broken)) {
        return true;
      }
    }
  }
  return false;
}

bool sl_faces_left_bare(const sl_model *model, int spring, int stamp) {
  int from = model->from[spring];
  int to = model->to[spring];
  return (model->damage.node[from] >= stamp || model->damage.node[to] >= stamp) &&
         !within_two_edges(model, from, to, stamp + 1) && within_two_edges(model, from, to, stamp);
}
