// The meshes of a 3D picture.
#pragma once

#include "view/view.h"

// A round patch of a plane. The two directions lie in it, and across × along points out of it.
typedef struct sl_patch {
  double centre[3], across[3], along[3], normal[3];
  double radius;
} sl_patch;

void sl_mesh_aim(const sl_view *view, sl_mesh *mesh);
// The ground fades at its rim. Glass is faint, and darker there.
void sl_mesh_add_patch(const sl_view *view, const sl_patch *patch, bool glass, sl_mesh *mesh);
// A solid of revolution about the patch's normal. Its outline is pairs of a radius and a height, in
// radii of the patch, and runs anticlockwise.
void sl_mesh_add_turned(const sl_view *view, const sl_patch *patch, const double outline[4][2],
                        sl_mesh *mesh);
void sl_mesh_add_sphere(const sl_view *view, const double *centre, double radius, sl_mesh *mesh);
void sl_mesh_add_balls(const sl_view *view, const sl_lab *lab, sl_mesh *mesh);
void sl_mesh_add_skin(const sl_view *view, const sl_lab *lab, sl_mesh *mesh);
// The whole tetrahedra of a solid that has been cut, which would otherwise look hollow.
void sl_mesh_add_inside(const sl_view *view, const sl_lab *lab, sl_mesh *mesh);
