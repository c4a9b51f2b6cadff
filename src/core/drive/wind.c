#include "core/drive/wind.h"

#include "core/base/lanes.h"
#include "core/drive/velocity_forces.h"

#include <stdlib.h>
#include <string.h>

bool sl_wind_faces_reserve(sl_wind_faces *wind_faces, const sl_model *model) {
  bool ok = true;
  if (!wind_faces->faces) {
    wind_faces->faces = sl_allocate(3 * (size_t)model->face_count, sizeof(int), &ok);
  }
  if (!wind_faces->faces_at) {
    wind_faces->faces_at = sl_allocate((size_t)model->node_count, sizeof(int), &ok);
  }
  return ok && (model->solver.precision == SL_DOUBLE ||
                sl_face_layout_reserve(&wind_faces->layout, model));
}

void sl_wind_faces_destroy(sl_wind_faces *wind_faces) {
  free(wind_faces->faces);
  free(wind_faces->faces_at);
  sl_face_layout_destroy(&wind_faces->layout);
}

void sl_wind_faces_list(sl_wind_faces *wind_faces, const sl_model *model) {
  memset(wind_faces->faces_at, 0, (size_t)model->node_count * sizeof(int));
  int listed = 0;
  for (int i = 0; i < 3 * model->face_count; i++) {
    if (!sl_face_torn(model, i / 3)) {
      wind_faces->faces[listed++] = model->faces[i];
      wind_faces->faces_at[model->faces[i]]++;
    }
  }
  wind_faces->face_count = listed / 3;
  if (wind_faces->layout.slot) {
    sl_face_layout_weigh(&wind_faces->layout, model, wind_faces->faces_at);
  }
}

// The same corner of two faces.
typedef struct corner {
  int first, second;
} corner;

SL_KERNEL lanes gather(const double *values, corner at) {
  return (lanes){values[at.first], values[at.second]};
}

// Pushes two faces, or only the first. Returns the watts that each is given.
SL_KERNEL lanes push_faces(const sl_model *model, const sl_wind_faces *wind_faces,
                           const sl_state *state, const int *first, const int *second, double h,
                           sl_vectors *force) {
  corner corners[3];
  lanes mobility = {0}; // 1 / the mass that a face can count on, as its corners serve others too
  for (int i = 0; i < 3; i++) {
    corners[i] = (corner){first[i], second[i]};
    lanes faces = {wind_faces->faces_at[first[i]], wind_faces->faces_at[second[i]]};
    mobility = lanes_max(mobility, faces / (3 * gather(model->mass, corners[i])));
  }
  lanes along[3];
  lanes across[3];
  for (int axis = 0; axis < 3; axis++) {
    const double *position = state->position.axis[axis];
    along[axis] = gather(position, corners[1]) - gather(position, corners[0]);
    across[axis] = gather(position, corners[2]) - gather(position, corners[0]);
  }
  lanes normal[3];
  lanes squared = {0};
  lanes advance = {0};
  lanes flow = {0};
  for (int axis = 0; axis < 3; axis++) {
    const double *velocity = state->velocity.axis[axis];
    int next = (axis + 1) % 3;
    int last = (axis + 2) % 3;
    normal[axis] = along[next] * across[last] - along[last] * across[next];
    squared += normal[axis] * normal[axis];
    advance += normal[axis] * (gather(velocity, corners[0]) + gather(velocity, corners[1]) +
                               gather(velocity, corners[2]));
    flow += normal[axis] * sl_wind_now(model, axis);
  }
  // A face with no area has no normal either, so any divisor leaves it alone.
  lanes twice_area = lanes_sqrt(lanes_max(squared, lanes_all(0x1p-1000)));
  lanes inverse = 1 / twice_area;
  advance *= inverse * (1.0 / 3);
  flow = flow * inverse - advance;
  lanes push =
      lanes_min(model->wind_drag / 2 * twice_area * lanes_abs(flow), 1 / (h * mobility)) * flow;
  lanes share = push * inverse * (1.0 / 3);
  for (int axis = 0; axis < 3; axis++) {
    lanes part = share * normal[axis];
    for (int i = 0; i < 3; i++) {
      force->axis[axis][corners[i].first] += part[0];
      force->axis[axis][corners[i].second] += first == second ? 0 : part[1];
    }
  }
  return push * advance;
}

// Adds drag × area × |u·n|(u·n)n to each face, a third to each corner, where u is the air's
// velocity past it. No push is so hard that it reverses u·n within h seconds. Returns the watts
// given.
static double add_force(const sl_motion *motion, sl_vectors *force) {
  const sl_model *model = motion->model;
  const sl_state *state = motion->state;
  const sl_wind_faces *wind_faces = motion->wind_faces;
  double h = motion->h;
  // From opposite halves of the list, since neighbours would wait on each other's corners.
  int half = wind_faces->face_count / 2;
  const int *faces = wind_faces->faces;
  lanes power = {0};
  for (int face = 0; face < half; face++) {
    power +=
        push_faces(model, wind_faces, state, faces + 3 * face, faces + 3 * (half + face), h, force);
  }
  if (wind_faces->face_count % 2) {
    power[0] +=
        push_faces(model, wind_faces, state, faces + 6 * half, faces + 6 * half, h, force)[0];
  }
  return lanes_sum(power);
}

const sl_velocity_force sl_wind_force = {
    .effect = {sl_has_air, SL_FUSED_SUBSTEPS | SL_QUICK_SUBSTEP_CHECK},
    .from_wind = true,
    .add_force = add_force,
};
