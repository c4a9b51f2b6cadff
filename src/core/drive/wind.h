// The push of the air on faces.
#pragma once

#include "core/kernels/face_layout.h"
#include "core/model/state.h"

static inline bool sl_has_air(const sl_model *model) {
  return model->dimensions == 3 && model->face_count > 0 && model->wind_drag > 0;
}

// The faces that are not torn.
typedef struct sl_wind_faces {
  int face_count;
  int *faces;            // three nodes each
  int *faces_at;         // how many of them each node is a corner of
  sl_face_layout layout; // for the kernel, in single precision
} sl_wind_faces;

// Allocates, in a zeroed or used struct. False if there is no memory.
bool sl_wind_faces_reserve(sl_wind_faces *wind_faces, const sl_model *model);
void sl_wind_faces_destroy(sl_wind_faces *wind_faces);
void sl_wind_faces_list(sl_wind_faces *wind_faces, const sl_model *model);
