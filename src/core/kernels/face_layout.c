#include "core/kernels/face_layout.h"

#include "core/kernels/layout.h"

#include <stdlib.h>

// A sheet lists the two triangles of each cell in turn, so a run takes every other face. It skips
// the node at the end of each row.
enum { FACES_A_CELL = 2, LONGEST_STEP = 2, SCATTERED = -1 };

// How many nodes on from `face` the other is, or zero if its corners have not moved alike.
static int shift_between(const sl_model *model, int face, int other) {
  const int *from = model->faces + 3 * face;
  const int *to = model->faces + 3 * other;
  int shift = to[0] - from[0];
  return to[1] - from[1] == shift && to[2] - from[2] == shift ? shift : 0;
}

// The slots of the run that starts at this face: whole batches, which name only nodes that exist.
static int run_slots(const sl_model *model, int face) {
  int span = 1;
  for (int next = face + FACES_A_CELL; next < model->face_count; next += FACES_A_CELL) {
    int shift = shift_between(model, face, next);
    if (shift < span || shift >= span + LONGEST_STEP) {
      break;
    }
    span = shift + 1;
  }
  return span / SL_BATCH * SL_BATCH;
}

// Counts the runs, and records them too once their array exists. Returns their slots.
static int find_runs(const sl_model *model, sl_face_layout *layout) {
  int total = 0;
  layout->run_count = layout->scattered_count = 0;
  for (int kind = 0; kind < FACES_A_CELL; kind++) {
    for (int face = kind; face < model->face_count;) {
      int slots = run_slots(model, face);
      if (slots == 0) {
        layout->slot[face] = SCATTERED;
        layout->scattered_count++;
        face += FACES_A_CELL;
        continue;
      }
      const int *corners = model->faces + 3 * face;
      if (layout->runs) {
        layout->runs[layout->run_count] =
            (sl_face_run){{corners[0], corners[1], corners[2]}, slots};
      }
      layout->run_count++;
      for (int shift = -1; shift < slots - 1 && model->faces[3 * face] - corners[0] < slots;
           face += FACES_A_CELL) {
        shift = model->faces[3 * face] - corners[0];
        layout->slot[face] = total + shift;
      }
      total += slots;
    }
  }
  layout->scattered_count = (layout->scattered_count + SL_BATCH - 1) / SL_BATCH * SL_BATCH;
  return total;
}

bool sl_face_layout_reserve(sl_face_layout *layout, const sl_model *model) {
  if (layout->slot) {
    return true;
  }
  bool ok = true;
  layout->slot = sl_allocate((size_t)model->face_count, sizeof(int), &ok);
  if (ok) {
    size_t slots = (size_t)find_runs(model, layout) + (size_t)layout->scattered_count;
    layout->mass = sl_allocate(slots, sizeof(float), &ok);
    layout->runs = sl_allocate((size_t)layout->run_count, sizeof(sl_face_run), &ok);
    layout->corners = sl_allocate(3 * (size_t)layout->scattered_count, sizeof(int), &ok);
  }
  if (!ok) {
    sl_face_layout_destroy(layout);
    return false;
  }
  int in_runs = find_runs(model, layout);
  for (int face = 0, listed = 0; face < model->face_count; face++) {
    if (layout->slot[face] == SCATTERED) {
      for (int i = 0; i < 3; i++) {
        layout->corners[3 * listed + i] = model->faces[3 * face + i];
      }
      layout->slot[face] = in_runs + listed++;
    }
  }
  return true;
}

void sl_face_layout_destroy(sl_face_layout *layout) {
  free(layout->runs);
  free(layout->corners);
  free(layout->slot);
  free(layout->mass);
  *layout = (sl_face_layout){0};
}

void sl_face_layout_weigh(sl_face_layout *layout, const sl_model *model, const int *faces_at) {
  for (int face = 0; face < model->face_count; face++) {
    double least = sl_face_torn(model, face) ? 0 : SL_HUGE;
    for (int i = 0; least > 0 && i < 3; i++) {
      int node = model->faces[3 * face + i];
      least = sl_min(least, 3 * model->mass[node] / faces_at[node]);
    }
    layout->mass[layout->slot[face]] = (float)least;
  }
}
