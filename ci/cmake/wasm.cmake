# The two wasm modules, and dist/ from them.
# The hot loops are compiled for speed already, so the link can go for size. Its own -Oz would
# bring a memcpy that copies byte by byte.
set(link_options -Os -sBINARYEN_EXTRA_PASSES=-Oz -sTEXTDECODER=2 -sINCOMING_MODULE_JS_API=instantiateWasm,canvas
  -sMODULARIZE -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sSTACK_SIZE=256KB -sEXPORTED_FUNCTIONS=_malloc,_free --no-entry)
file(GLOB engine_exports CONFIGURE_DEPENDS src/wasm/*.c)

# The engine alone, for Node and for pages that draw for themselves.
add_executable(engine ${engine_exports})
target_link_libraries(engine PRIVATE springlab_core)
target_link_options(engine PRIVATE ${link_options} -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)
set(notices "Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE
musl=${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT\n${core_notices}")
file(WRITE ${PROJECT_BINARY_DIR}/engine.notices "${notices}")

# The engine with drawing, for the element.
include(${CMAKE_CURRENT_LIST_DIR}/sdl2.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/shaders.cmake)
springlab_layer(gl springlab_view sdl2)
target_sources(springlab_gl PRIVATE ${PROJECT_BINARY_DIR}/shaders.c)
file(GLOB page_exports CONFIGURE_DEPENDS src/wasm/page/*.c)
add_executable(page ${engine_exports} ${page_exports})
target_link_libraries(page PRIVATE springlab_gl)
target_link_options(page PRIVATE ${link_options} -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sGL_TRACK_ERRORS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0
  -sGL_ENABLE_GET_PROC_ADDRESS=0 -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString,specialHTMLTargets)
file(WRITE ${PROJECT_BINARY_DIR}/page.notices "${notices}SDL2=${SPRINGLAB_SDL2_SOURCE}/LICENSE.txt\n")

foreach(module engine page)
  add_custom_command(TARGET ${module} POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -D file=${module}.wasm -P ${CMAKE_CURRENT_LIST_DIR}/xz.cmake)
endforeach()

find_program(SPRINGLAB_NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)

# The modules are linked again whenever a declaration may have changed, so they stand for the headers.
set(bindings ${PROJECT_SOURCE_DIR}/web/engine/bindings.generated.ts)
file(GLOB generator CONFIGURE_DEPENDS ci/bindings/*.mjs)
add_custom_command(OUTPUT ${bindings}
  COMMAND ${SPRINGLAB_NODE} ${PROJECT_SOURCE_DIR}/ci/bindings/main.mjs ${PROJECT_BINARY_DIR} ${bindings}
    ${CMAKE_C_COMPILER} -std=c17 -msimd128 "-I$<JOIN:$<TARGET_PROPERTY:page,INCLUDE_DIRECTORIES>,;-I>"
    -- ${engine_exports} ${page_exports}
  DEPENDS engine page ${generator}
  COMMENT "Generating bindings" COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(bindings DEPENDS ${bindings})

add_custom_target(dist ALL
  COMMAND ${PROJECT_SOURCE_DIR}/ci/bundle ${SPRINGLAB_NODE} ${PROJECT_BINARY_DIR}
  DEPENDS bindings
  COMMENT "Bundling dist/" USES_TERMINAL)
