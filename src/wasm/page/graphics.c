// Showing the latest picture.
#include "gl/renderer.h"
#include "gl/window.h"
#include "wasm/handles.h"
#include "wasm/page/picture.h"

sl_draw_list sl_picture;

SL_EXPORT const sl_draw_list *sl_latest_picture(void) {
  return &sl_picture;
}

// Also after a lost context is restored.
SL_EXPORT sl_status sl_graphics_open(void) {
  sl_status status = sl_window_open();
  return status == SL_OK ? sl_renderer_prepare() : status;
}

SL_EXPORT void sl_graphics_resize(int width, int height) {
  sl_window_resize(width, height);
}

SL_EXPORT void sl_graphics_draw(int width, int height, float ratio) {
  sl_renderer_draw(&sl_picture, width, height, ratio);
}
