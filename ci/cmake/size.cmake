# Code is compiled for size, unless it is named here as a hot loop. The bits are the same either way.
set(hot_patterns
  core/base/vectors core/linalg/factor core/linalg/eigen core/model/state
  core/terms/springs core/terms/nonlinear
  core/constraints/met core/constraints/nearby core/constraints/sliding
  core/collisions/broad_phase core/collisions/relax
  core/collisions/faces/pairs core/collisions/faces/proximity core/collisions/faces/touches
  core/drive/damping core/drive/wind core/joints/joints core/joints/response
  core/solve/leapfrog core/solve/moves core/solve/rattle
  core/solve/implicit/minimiser core/solve/implicit/objective view/solids)
# These run once, or for a few marks a frame.
set(coldest_patterns
  core/shapes/* core/lab/build core/lab/lab core/model/model core/model/faces core/kernels/*layout
  view/annotations view/arrangement view/connectors view/drives view/grips view/knife view/lanes
  view/rest view/supports view/surroundings* view/symbols view/ticks view/track gl/*
  wasm/* wasm/page/* core/lab/aliasing core/lab/equilibrium core/lab/mechanics core/lab/properties
  core/analysis/derivatives core/analysis/study core/solve/implicit/reserve
  core/collisions/train core/lab/hand core/solve/settle core/joints/assembly
  view/camera view/trails view/plot view/scene
  view/arrows view/cells view/figure view/picking view/slinky view/strings view/view)

file(GLOB_RECURSE all CONFIGURE_DEPENDS src/*.c)
set_source_files_properties(${all} PROPERTIES COMPILE_OPTIONS "-Os;-flto")

function(compile_with options)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1.c" OUTPUT_VARIABLE patterns)
  file(GLOB files ${patterns})
  set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS "${options}")
endfunction()
compile_with(-O3 ${hot_patterns})
# These are specialised by hand, so -O3 would only add copies.
compile_with(-O2 core/kernels/single core/kernels/double)
compile_with("-Oz;-flto" ${coldest_patterns})
