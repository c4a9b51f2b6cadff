# SDL2 as a plain target: its own CMake takes minutes to configure under Emscripten, and
# Emscripten's port needs a download that not every network allows.
include(${CMAKE_CURRENT_LIST_DIR}/source.cmake)
springlab_source(sdl2 SPRINGLAB_SDL2_SOURCE)

set(patterns . atomic cpuinfo events file filesystem/emscripten haptic haptic/dummy libm loadso/dlopen
  render stdlib thread thread/generic timer timer/unix video video/dummy video/emscripten
  video/yuv2rgb)
list(TRANSFORM patterns REPLACE "(.+)" "${SPRINGLAB_SDL2_SOURCE}/src/\\1/*.c")
file(GLOB sources ${patterns})

add_library(sdl2 STATIC ${sources})
target_include_directories(sdl2 SYSTEM PUBLIC ${SPRINGLAB_SDL2_SOURCE}/include)
target_compile_definitions(sdl2 PRIVATE SDL_LEAN_AND_MEAN=1 SDL_RENDER_DISABLED=1
  SDL_AUDIO_DISABLED=1 SDL_JOYSTICK_DISABLED=1 SDL_SENSOR_DISABLED=1)
target_compile_options(sdl2 PRIVATE -Oz -flto -w)
