#include "view/weave.h"

#include "core/model/faces.h"
#include "core/terms/spring_table.h"

#include <math.h>
#include <stdlib.h>

static const double repeats = 7; // along a square of the cloth's area

typedef struct flat_face {
  double x[3], y[3];
  bool laid;
} flat_face;

// A cloth is laid flat by the rest lengths of its springs, so that one which was saved crumpled
// keeps its pattern.
typedef struct layout {
  const sl_model *model;
  const sl_vectors *position;
  sl_spring_table springs; // empty if all are at their rest lengths, which saves much time
  flat_face *faces;
  int *queue; // of faces, in the order that they were laid
  int queued;
} layout;

static int corner_of(const layout *own, int face, int corner) {
  return own->model->faces[3 * face + corner % 3];
}

static double distance(const sl_vectors *position, int a, int b) {
  double x = position->axis[0][a] - position->axis[0][b];
  double y = position->axis[1][a] - position->axis[1][b];
  double z = position->axis[2][a] - position->axis[2][b];
  return sqrt(x * x + y * y + z * z);
}

static bool is_strained(const sl_model *model, const sl_vectors *position) {
  for (int spring = 0; spring < model->spring_count; spring++) {
    double rest = model->rest_length[spring];
    if (fabs(distance(position, model->from[spring], model->to[spring]) - rest) > 1e-9 * rest) {
      return true;
    }
  }
  return false;
}

// Of the side that starts at this corner.
static double side_length(const layout *own, int face, int corner) {
  int a = corner_of(own, face, corner);
  int b = corner_of(own, face, corner + 1);
  int spring = own->springs.slots ? sl_spring_between(own->model, &own->springs, a, b) : -1;
  double rest = spring < 0 ? 0 : own->model->rest_length[spring];
  return rest > 0 ? rest : distance(own->position, a, b);
}

// Puts that side at (x, y), along (dx, dy), and the rest on its left or its right. Returns the
// area.
static double lay(layout *own, int face, int corner, const double side[4], double left) {
  double base = side_length(own, face, corner);
  double far = side_length(own, face, corner + 1);
  double near = side_length(own, face, corner + 2);
  double along = (base * base + near * near - far * far) / sl_max(2 * base, 1e-100);
  double height = sqrt(sl_max(near * near - along * along, 0));
  double length = sl_max(sqrt(side[2] * side[2] + side[3] * side[3]), 1e-100);
  flat_face *flat = &own->faces[face];
  for (int i = 0; i < 3; i++) {
    double u = (i == 2 ? along : i * base) / length;
    double v = (i == 2 ? left * height : 0) / length;
    flat->x[(corner + i) % 3] = side[0] + u * side[2] - v * side[3];
    flat->y[(corner + i) % 3] = side[1] + u * side[3] + v * side[2];
  }
  flat->laid = true;
  own->queue[own->queued++] = face;
  return base * height / 2;
}

// Lays the faces across one side, and adds their area. Returns whether there are any.
static bool lay_neighbours(layout *own, int face, int corner, double *area) {
  enum { MOST_TRIED = 64 }; // or a side between two hubs would take quadratic time
  int ends[] = {corner, (corner + 1) % 3};
  int a = corner_of(own, face, ends[0]);
  int b = corner_of(own, face, ends[1]);
  sl_face_search search = sl_faces_between(own->model, b, a);
  bool any = search.end - search.face > MOST_TRIED;
  for (const int *at = search.face; at < search.end && at - search.face < MOST_TRIED; at++) {
    int other = *at;
    if (other == face || !sl_face_has_corner(own->model, other, search.other)) {
      continue;
    }
    any = true;
    for (int i = 0; i < 3 && !own->faces[other].laid; i++) {
      int from = corner_of(own, other, i);
      int to = corner_of(own, other, i + 1);
      if (!(from == a && to == b) && !(from == b && to == a)) {
        continue;
      }
      const flat_face *flat = &own->faces[face];
      double x = flat->x[ends[from == b]];
      double y = flat->y[ends[from == b]];
      const double side[] = {x, y, flat->x[ends[from == a]] - x, flat->y[ends[from == a]] - y};
      const double *xs = flat->x;
      const double *ys = flat->y;
      bool turns_left = (xs[1] - xs[0]) * (ys[2] - ys[0]) > (ys[1] - ys[0]) * (xs[2] - xs[0]);
      *area += lay(own, other, i, side, turns_left == (from == b) ? 1 : -1);
    }
  }
  return any;
}

// Gives each node its place in the flat, in metres. False if two faces differ on one.
static bool place_flat(const layout *own, int begin, double slack, sl_weave *weave) {
  for (int i = 3 * begin; i < 3 * own->queued; i++) {
    const flat_face *flat = &own->faces[own->queue[i / 3]];
    sl_weave *node = &weave[corner_of(own, own->queue[i / 3], i)];
    if (!node->is_cloth) {
      *node = (sl_weave){{(float)flat->x[i % 3], (float)flat->y[i % 3]}, true};
    }
    if (!(fabs(node->at[0] - flat->x[i % 3]) + fabs(node->at[1] - flat->y[i % 3]) <= slack)) {
      return false;
    }
  }
  return true;
}

// A curved cloth is cut from a block of the pattern instead.
static void place_in_space(const layout *own, int begin, sl_weave *weave) {
  int origin = corner_of(own, own->queue[begin], 0);
  for (int i = 3 * begin; i < 3 * own->queued; i++) {
    int node = corner_of(own, own->queue[i / 3], i);
    weave[node].is_cloth = true;
    for (int axis = 0; axis < 3; axis++) {
      weave[node].at[axis] =
          (float)(own->position->axis[axis][node] - own->position->axis[axis][origin]);
    }
  }
}

// The piece that has this face. Returns its area, or zero if it is closed.
static double weave_piece(layout *own, int face, sl_weave *weave) {
  int begin = own->queued;
  // In a grid, the shortest side is no diagonal.
  int corner = 0;
  for (int i = 1; i < 3; i++) {
    corner = side_length(own, face, i) < 0.99 * side_length(own, face, corner) ? i : corner;
  }
  double area = lay(own, face, corner, (double[]){0, 0, 1, 0}, 1);
  bool closed = true;
  for (int i = 3 * begin; i < 3 * own->queued; i++) {
    closed &= lay_neighbours(own, own->queue[i / 3], i % 3, &area);
  }
  if (!closed && !place_flat(own, begin, 0.01 * sqrt(area), weave)) {
    place_in_space(own, begin, weave);
  }
  return closed ? 0 : area;
}

bool sl_weave_cloth(const sl_model *model, const sl_vectors *position, sl_weave *weave) {
  bool ok = true;
  layout own = {.model = model, .position = position};
  if (is_strained(model, position)) {
    own.springs = sl_spring_table_create(model, &ok);
  }
  own.faces = sl_allocate((size_t)model->face_count, sizeof *own.faces, &ok);
  own.queue = sl_allocate((size_t)model->face_count, sizeof(int), &ok);
  double area = 0;
  for (int face = 0; ok && face < model->face_count; face++) {
    area += own.faces[face].laid ? 0 : weave_piece(&own, face, weave);
  }
  free(own.springs.slots);
  free(own.faces);
  free(own.queue);
  for (int i = 0; area > 0 && i < 3 * model->node_count; i++) {
    weave[i / 3].at[i % 3] *= (float)(repeats / sqrt(area));
  }
  bool cut_open = false;
  for (int i = 0; i < 4 * model->tetrahedron_count; i++) {
    sl_weave *node = &weave[model->tetrahedra[i / 4].node[i % 4]];
    cut_open |= node->is_cloth;
    node->is_cloth = false;
  }
  return cut_open;
}
