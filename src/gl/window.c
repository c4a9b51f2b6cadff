#include "gl/window.h"

#include <SDL.h>
#include <emscripten/html5.h>

static SDL_Window *window;

sl_status sl_window_open(void) {
  if (window) {
    return SL_OK;
  }
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
  if (SDL_VideoInit("emscripten") != 0) {
    return SL_NO_GRAPHICS;
  }
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

  // A title would replace the host page's.
  SDL_Window *opened = SDL_CreateWindow(NULL, 0, 0, 1, 1, SDL_WINDOW_OPENGL);
  // SDL listens on the whole document and cancels what it hears. Each lab takes its own input.
  emscripten_html5_remove_all_event_listeners();
  // SDL reports a context even when the browser gave none.
  if (!opened || !SDL_GL_CreateContext(opened) || !emscripten_webgl_get_current_context()) {
    return SL_NO_GRAPHICS;
  }
  window = opened;
  return SL_OK;
}

void sl_window_resize(int width, int height) {
  if (window) {
    SDL_SetWindowSize(window, width, height);
  }
}
