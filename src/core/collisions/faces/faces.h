// Faces against faces, edges against edges, and balls and loose nodes against faces, in 3D.
// Impulses keep them a thickness apart (touches.c). Each substep's moves are then checked, and
// whatever could still cross is moved as one (zones.c), so a surface that is clear stays clear.
#pragma once

#include "core/constraints/constraints.h"

struct sl_face_collisions;

static inline bool sl_faces_collide(const sl_model *model) {
  return model->collisions.enabled && model->dimensions == 3 && model->face_count > 0;
}

// What they add to a substep in a pile, roughly, in spring updates.
static inline double sl_face_effort(const sl_model *model) {
  return sl_faces_collide(model) ? 40.0 * model->face_count : 0;
}

// Allocates *faces if it is NULL and the model needs it. False if there is no memory.
bool sl_face_collisions_reserve(struct sl_face_collisions **faces, const sl_model *model);
// These two take NULL too.
void sl_face_collisions_destroy(struct sl_face_collisions *faces);
// Call when the model has changed.
void sl_face_collisions_forget(struct sl_face_collisions *faces);

// Whether any faces cross or touch each other.
bool sl_faces_tangled(struct sl_face_collisions *faces, const sl_model *model,
                      const sl_vectors *position);

// Whether the nodes can go straight from one place to another with nothing crossing.
bool sl_faces_way_is_clear(struct sl_face_collisions *faces, const sl_model *model,
                           const sl_vectors *from, const sl_vectors *to);
