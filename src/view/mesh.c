#include "view/mesh.h"

#include <stdlib.h>

bool sl_mesh_reserve(sl_mesh *mesh, int vertices, int triangles) {
  int vertex_total = mesh->vertex_count + vertices;
  int index_total = mesh->index_count + 3 * triangles;
  if (vertex_total > mesh->vertex_capacity) {
    sl_vertex *grown = realloc(mesh->vertices, (size_t)vertex_total * sizeof *grown);
    if (!grown) {
      return false;
    }
    mesh->vertices = grown;
    mesh->vertex_capacity = vertex_total;
  }
  if (index_total > mesh->index_capacity) {
    uint32_t *grown = realloc(mesh->indices, (size_t)index_total * sizeof *grown);
    if (!grown) {
      return false;
    }
    mesh->indices = grown;
    mesh->index_capacity = index_total;
  }
  return true;
}
