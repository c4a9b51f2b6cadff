// Emscripten's EGL brings a main loop, full screen and a mouse with it, and uses only this of them.
addToLibrary({
  $Browser: { moduleContextCreatedCallbacks: [] },
  $Browser__deps: [],
  $Browser__postset: "",
  // The page draws when the browser asks it to.
  eglSwapInterval: () => 1,
  eglSwapInterval__deps: [],
});
