#include "view/skin.h"

#include "view/camera.h"

#include <math.h>
#include <stdlib.h>

static const float crease_cosine = 0.55F;

// One side of a node, and the next side of the same node.
typedef struct side {
  float normal[3];
  int next;
} side;

static side side_of_face(const sl_vectors *position, const int *face) {
  double edge[2][3];
  for (int axis = 0; axis < 3; axis++) {
    for (int i = 0; i < 2; i++) {
      edge[i][axis] = position->axis[axis][face[i + 1]] - position->axis[axis][face[0]];
    }
  }
  sl_point cross = sl_cross(edge[0], edge[1]);
  const double *normal = cross.at;
  double length = sl_max(sqrt(sl_dot3(normal, normal)), 1e-300);
  return (side){
      {(float)(normal[0] / length), (float)(normal[1] / length), (float)(normal[2] / length)}, 0};
}

static bool is_smooth(const side *a, const side *b) {
  return a->normal[0] * b->normal[0] + a->normal[1] * b->normal[1] + a->normal[2] * b->normal[2] >
         crease_cosine;
}

// `first` and `next` hold a vertex plus one, so that zero means none.
static void split_at_creases(const sl_model *model, const sl_vectors *position, sl_skin *skin,
                             side *sides, int *first) {
  enum { MOST_SIDES = 8 };
  for (int face = 0; face < model->face_count; face++) {
    side own = side_of_face(position, &model->faces[3 * face]);
    for (int corner = 3 * face; corner < 3 * face + 3; corner++) {
      int node = model->faces[corner];
      int *link = &first[node];
      for (int tried = 1; *link && tried < MOST_SIDES && !is_smooth(&sides[*link - 1], &own);
           tried++) {
        link = &sides[*link - 1].next;
      }
      if (!*link) {
        sides[skin->vertex_count] = own;
        skin->node_of[skin->vertex_count++] = node;
        *link = skin->vertex_count;
      }
      skin->corners[corner] = *link - 1;
    }
  }
}

static void find_covered(const sl_model *model, const sl_vectors *position, sl_skin *skin) {
  sl_region bounds = {{SL_HUGE, SL_HUGE, SL_HUGE}, {-SL_HUGE, -SL_HUGE, -SL_HUGE}};
  for (int vertex = 0; vertex < skin->vertex_count; vertex++) {
    for (int axis = 0; axis < 3; axis++) {
      double coordinate = position->axis[axis][skin->node_of[vertex]];
      sl_region_include(&bounds, axis, coordinate, coordinate);
    }
  }
  for (int node = 0; node < model->node_count; node++) {
    bool inside = true;
    for (int axis = 0; axis < 3; axis++) {
      inside &= position->axis[axis][node] >= bounds.min[axis] &&
                position->axis[axis][node] <= bounds.max[axis];
    }
    skin->covered[node] = inside;
    skin->partial |= !inside;
  }
}

sl_skin sl_skin_create(const sl_model *model, const sl_vectors *position) {
  sl_skin skin = {0};
  if (model->dimensions < 3 || model->face_count == 0) {
    return skin;
  }
  size_t corners = 3 * (size_t)model->face_count;
  bool ok = true;
  skin.node_of = sl_allocate(corners, sizeof(int), &ok);
  skin.corners = sl_allocate(corners, sizeof(int), &ok);
  skin.covered = sl_allocate((size_t)model->node_count, sizeof(bool), &ok);
  skin.weave = sl_allocate((size_t)model->node_count, sizeof *skin.weave, &ok);
  side *sides = sl_allocate(corners, sizeof *sides, &ok);
  int *first = sl_allocate((size_t)model->node_count, sizeof *first, &ok);
  if (ok) {
    split_at_creases(model, position, &skin, sides, first);
    find_covered(model, position, &skin);
    skin.cut_open = sl_weave_cloth(model, position, skin.weave);
  }
  free(sides);
  free(first);
  return skin;
}

void sl_skin_destroy(sl_skin *skin) {
  free(skin->node_of);
  free(skin->corners);
  free(skin->covered);
  free(skin->weave);
  *skin = (sl_skin){0};
}
