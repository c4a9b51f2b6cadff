// The order in which the wind's kernel visits the faces. As with springs, faces whose corners each
// go up by one node form a run, and the rest are scattered.
#pragma once

#include "core/model/model.h"

typedef struct sl_face_run {
  int corners[3]; // of its first slot
  int slots;      // whole batches
} sl_face_run;

typedef struct sl_face_layout {
  int run_count, scattered_count;
  sl_face_run *runs;
  int *corners; // three for each scattered slot
  int *slot;    // of each face: the runs' slots in turn, and then the scattered ones
  float *mass;  // by slot, that the face can count on; zero if it is empty or torn
} sl_face_layout;

// Allocates, in a zeroed or used struct. False if there is no memory.
bool sl_face_layout_reserve(sl_face_layout *layout, const sl_model *model);
void sl_face_layout_destroy(sl_face_layout *layout);

// `faces_at` is how many whole faces each node is a corner of.
void sl_face_layout_weigh(sl_face_layout *layout, const sl_model *model, const int *faces_at);
