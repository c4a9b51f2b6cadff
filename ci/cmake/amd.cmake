# SuiteSparse's fill-reducing ordering, as a plain target over the few files that it needs.
include(${CMAKE_CURRENT_LIST_DIR}/source.cmake)
springlab_source(suitesparse SPRINGLAB_SUITESPARSE_SOURCE)
set(suitesparse ${SPRINGLAB_SUITESPARSE_SOURCE})

set(sources order 1 2 aat post_tree postorder preprocess valid)
list(TRANSFORM sources REPLACE "(.+)" "${suitesparse}/AMD/Source/amd_\\1.c")

add_library(amd STATIC ${sources} ${suitesparse}/SuiteSparse_config/SuiteSparse_config.c)
target_include_directories(amd SYSTEM PUBLIC ${suitesparse}/AMD/Include ${suitesparse}/SuiteSparse_config)
target_compile_definitions(amd PRIVATE NPRINT NTIMER)
target_compile_options(amd PRIVATE -Os -w)

string(APPEND core_notices "SuiteSparse AMD=${suitesparse}/AMD/Doc/License.txt\n")
