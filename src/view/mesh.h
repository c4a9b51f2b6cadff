// Lit triangles, for the solid things in a 3D picture. Only WebGL draws them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Red in the lowest byte, alpha in the highest; not premultiplied.
typedef uint32_t sl_colour;

typedef struct sl_vertex {
  float position[3]; // in sizes of the scene, from its middle
  float normal[3];   // of any length
  sl_colour colour;
  sl_colour reverse; // of the other side of a cloth, and otherwise zero
  float weave[3];    // where it is in a cloth's pattern
} sl_vertex;

// The triangles come in four runs, in this order.
typedef enum sl_run {
  SL_RUN_GROUND, // takes shadows, and hides nothing
  SL_RUN_SOLID,
  SL_RUN_UNSEEN, // only casts a shadow
  SL_RUN_GLASS,  // is like the ground, but drawn over the solids
  SL_RUN_COUNT,
} sl_run;

typedef struct sl_mesh {
  sl_vertex *vertices;
  uint32_t *indices;
  int vertex_count, index_count;
  int vertex_capacity, index_capacity;
  int run_end[SL_RUN_COUNT]; // in indices
  // Rows that take a position to clip coordinates, and to the light's.
  float to_clip[4][4], to_light[3][4];
  float eye[3], light[3]; // a position, and a unit vector towards the light
} sl_mesh;

// Makes room for so many more. False if there is not enough memory.
bool sl_mesh_reserve(sl_mesh *mesh, int vertices, int triangles);

static inline void sl_mesh_triangle(sl_mesh *mesh, int a, int b, int c) {
  mesh->indices[mesh->index_count++] = (uint32_t)a;
  mesh->indices[mesh->index_count++] = (uint32_t)b;
  mesh->indices[mesh->index_count++] = (uint32_t)c;
}
