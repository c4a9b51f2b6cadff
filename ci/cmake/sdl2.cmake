# SDL2 as a plain target: its own CMake takes minutes to configure under Emscripten, and
# Emscripten's port needs a download that not every network allows.
include(${CMAKE_CURRENT_LIST_DIR}/source.cmake)
springlab_source(sdl2 SPRINGLAB_SDL2_SOURCE)

set(patterns . atomic cpuinfo events file filesystem/emscripten haptic haptic/dummy libm loadso/dlopen
  render stdlib thread thread/generic timer timer/unix video video/dummy video/emscripten
  video/yuv2rgb)
list(TRANSFORM patterns REPLACE "(.+)" "${SPRINGLAB_SDL2_SOURCE}/src/\\1/*.c")
file(GLOB sources ${patterns})
# Nothing calls these, but the linker would keep their inline JavaScript.
list(FILTER sources EXCLUDE REGEX "SDL_emscripten(framebuffer|mouse).c$")

set(omitted ${CMAKE_CURRENT_LIST_DIR}/sdl2_omitted.c)
add_library(sdl2 STATIC ${sources} ${omitted})
target_include_directories(sdl2 SYSTEM PUBLIC ${SPRINGLAB_SDL2_SOURCE}/include)
target_compile_definitions(sdl2 PRIVATE SDL_LEAN_AND_MEAN=1 SDL_RENDER_DISABLED=1
  SDL_AUDIO_DISABLED=1 SDL_JOYSTICK_DISABLED=1 SDL_SENSOR_DISABLED=1)
target_compile_options(sdl2 PRIVATE -Oz -flto -w)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${omitted})
file(STRINGS ${omitted} wraps REGEX "^[a-z].*__wrap_")
list(TRANSFORM wraps REPLACE ".*__wrap_([A-Za-z_]+).*" "-Wl,--wrap=\\1")
target_link_options(sdl2 INTERFACE ${wraps} --js-library=${CMAKE_CURRENT_LIST_DIR}/sdl2_omitted.js)
