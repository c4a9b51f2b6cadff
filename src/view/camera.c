#include "view/camera.h"

#include <math.h>

static const double eye_distance = 2.2; // in diagonals of the region
static const double far_pixels = 1e5;   // well off any screen, and safe as a float

void sl_region_include(sl_region *region, int axis, double low, double high) {
  region->min[axis] = sl_min(region->min[axis], low);
  region->max[axis] = sl_max(region->max[axis], high);
}

double sl_region_size(const sl_region *region) {
  double squared = 0;
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    squared += pow(region->max[axis] - region->min[axis], 2);
  }
  return sqrt(squared);
}

static double along(const sl_camera *camera, const double *direction, const double *point) {
  double sum = 0;
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    sum += direction[axis] * (point[axis] - camera->target[axis]);
  }
  return sum;
}

double sl_camera_depth(const sl_camera *camera, const double *point) {
  return along(camera, camera->back, point);
}

double sl_camera_magnification(const sl_camera *camera, double depth) {
  return 1 / sl_max(1 - depth * camera->nearness, 0.05);
}

sl_camera sl_camera_fit(const sl_region *region, int dimensions, double yaw, double pitch,
                        sl_point low, sl_point high) {
  if (dimensions < 3) {
    yaw = pitch = 0;
  }
  sl_camera camera = {
      .right = {cos(yaw), 0, -sin(yaw)},
      .up = {-sin(yaw) * sin(pitch), cos(pitch), -cos(yaw) * sin(pitch)},
      .back = {sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)},
      .centre = {(low.x + high.x) / 2, (low.y + high.y) / 2},
  };
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    camera.target[axis] = (region->min[axis] + region->max[axis]) / 2;
  }
  double wide = region->max[0] - region->min[0];
  double tall = region->max[1] - region->min[1];
  if (dimensions == 3) {
    // The same from every side, so that turning the camera does not zoom it.
    wide = sl_region_size(region);
    tall = sl_max(tall, 0.75 * wide);
    camera.nearness = 1 / (eye_distance * wide);
  }
  camera.scale = sl_max(high.x - low.x, 1) / wide;
  if (dimensions > 1) {
    camera.scale = sl_min(camera.scale, sl_max(high.y - low.y, 1) / tall);
  }
  return camera;
}

sl_point sl_camera_project(const sl_camera *camera, const double *point) {
  double scale = camera->scale * sl_camera_magnification(camera, sl_camera_depth(camera, point));
  return (sl_point){
      camera->centre.x +
          (float)sl_clamp(scale * along(camera, camera->right, point), -far_pixels, far_pixels),
      camera->centre.y -
          (float)sl_clamp(scale * along(camera, camera->up, point), -far_pixels, far_pixels),
  };
}

void sl_camera_unproject(const sl_camera *camera, sl_point pixel, double depth, double *point) {
  double scale = camera->scale * sl_camera_magnification(camera, depth);
  double right = (pixel.x - camera->centre.x) / scale;
  double up = (camera->centre.y - pixel.y) / scale;
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    point[axis] = camera->target[axis] + right * camera->right[axis] + up * camera->up[axis] +
                  depth * camera->back[axis];
  }
}
