// Between metres and CSS pixels. 1D and 2D are seen square on; 3D is seen in perspective.
#pragma once

#include "core/vectors.h"
#include "view/draw_list.h"

typedef struct sl_region {
  double min[SL_MAX_DIMENSIONS], max[SL_MAX_DIMENSIONS];
} sl_region;

typedef struct sl_camera {
  double target[SL_MAX_DIMENSIONS]; // the point that is drawn at `centre`
  double right[SL_MAX_DIMENSIONS], up[SL_MAX_DIMENSIONS], back[SL_MAX_DIMENSIONS];
  double scale;    // pixels a metre, at the target
  double nearness; // one over the eye's distance from the target; zero for no perspective
  sl_point centre;
} sl_camera;

void sl_region_include(sl_region *region, int axis, double low, double high);
double sl_region_size(const sl_region *region);

// Shows the region inside the rectangle from `low` to `high`. Angles are in radians.
sl_camera sl_camera_fit(const sl_region *region, int dimensions, double yaw, double pitch,
                        sl_point low, sl_point high);

// Metres from the target towards the eye.
double sl_camera_depth(const sl_camera *camera, const double *point);
// How much larger a thing looks at this depth than at the target.
double sl_camera_magnification(const sl_camera *camera, double depth);
sl_point sl_camera_project(const sl_camera *camera, const double *point);
// The point at `depth` that is drawn at `pixel`.
void sl_camera_unproject(const sl_camera *camera, sl_point pixel, double depth, double *point);
