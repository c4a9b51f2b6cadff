// The meshes of a 3D picture.
#pragma once

#include "view/view.h"

// A round patch of a plane. The two directions lie in it, and across × along points out of it.
typedef struct sl_patch {
  double centre[3], across[3], along[3], normal[3];
  double radius;
} sl_patch;

void sl_mesh_aim(const sl_view *view, sl_mesh *mesh);
void sl_mesh_add_ground(const sl_view *view, const sl_patch *patch, sl_mesh *mesh);
void sl_mesh_add_sphere(const sl_view *view, const double *centre, double radius, sl_mesh *mesh);
void sl_mesh_add_skin(const sl_view *view, const sl_lab *lab, sl_mesh *mesh);
