// A body's faces, prepared for smooth shading. A node on a crease has a vertex for each side.
#pragma once

#include "view/weave.h"

typedef struct sl_skin {
  int vertex_count; // zero if there are no faces to draw
  int *node_of;     // for each vertex
  int *corners;     // three vertices for each face
  bool *covered;    // for each node: it is on a face, or inside the bounds of them all
  bool partial;     // some node is not covered
  sl_weave *weave;  // for each node
  bool cut_open;    // a solid's tetrahedra show through it from the start
} sl_skin;

// Creases are the edges that are sharp at `position`. Without memory there is no skin.
sl_skin sl_skin_create(const sl_model *model, const sl_vectors *position);
void sl_skin_destroy(sl_skin *skin);
