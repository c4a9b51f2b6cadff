// Generators. Each leaves its result in one place, to be read and then freed.
#include "core/shapes/grid.h"
#include "wasm/handles.h"

static sl_shape made;

SL_EXPORT void sl_free_shape(void) {
  sl_shape_destroy(&made);
}
SL_EXPORT const sl_shape *sl_made_shape(void) {
  return &made;
}

SL_EXPORT sl_status sl_make_grid(int size, double left, double bottom, double right, double top,
                                 double jitter, uint32_t seed) {
  sl_free_shape();
  return sl_grid_generate(&(sl_grid){size, {left, bottom}, {right, top}, jitter, seed}, &made);
}
