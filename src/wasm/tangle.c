// Whether faces that should collide are already through each other.
#include "core/collisions/faces/faces.h"
#include "wasm/handles.h"

SL_EXPORT bool sl_is_tangled(int handle) {
  sl_lab *lab = sl_find_lab(handle);
  if (!lab || !lab->begun || !sl_faces_collide(&lab->model)) {
    return false;
  }
  sl_workspace_refresh(&lab->model, &lab->state, &lab->work, SL_CACHE_ACTING);
  return sl_faces_tangled(lab->work.faces, &lab->model, &lab->state.position);
}
