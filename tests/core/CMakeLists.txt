find_package(cmocka CONFIG REQUIRED)

add_library(test_support STATIC support.c)
target_link_libraries(test_support PUBLIC springlab_view cmocka::cmocka)

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
foreach(source ${tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# Runs a scene natively, for tests/engine to compare with the wasm bit for bit.
add_executable(replay replay.c)
target_link_libraries(replay PRIVATE springlab_core)
