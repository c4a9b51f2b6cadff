// Draws a mesh with light and shadow, into a target that has depth and smooth edges.
#pragma once

#include "view/mesh.h"

// Its GL objects are made when first needed, so that a 2D page never pays for them.
void sl_meshes_forget(void);

// Draws the shadow map, and binds the target. False if there is none.
bool sl_meshes_begin(const sl_mesh *mesh, int width, int height);
// Leaves the depth test on, so that marks go behind what is nearer.
void sl_meshes_draw(const sl_mesh *mesh);
// Copies the target to the canvas.
void sl_meshes_end(int width, int height);
