# The two wasm modules, and dist/ from them.
set(link_options -sMODULARIZE -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sSTACK_SIZE=256KB -sEXPORTED_FUNCTIONS=_malloc,_free --no-entry)
file(GLOB engine_exports CONFIGURE_DEPENDS src/wasm/*.c)

# The engine alone, for Node and for pages that draw for themselves.
add_executable(engine ${engine_exports})
target_link_libraries(engine PRIVATE springlab_core)
target_link_options(engine PRIVATE ${link_options} -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)
set(notices "Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE
musl=${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT\n${core_notices}")
file(WRITE ${PROJECT_BINARY_DIR}/engine.notices "${notices}")

find_program(SPRINGLAB_NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_custom_target(dist ALL
  COMMAND ${PROJECT_SOURCE_DIR}/ci/bundle ${SPRINGLAB_NODE} ${PROJECT_BINARY_DIR}
  DEPENDS engine
  COMMENT "Bundling dist/" USES_TERMINAL)
