#include "core/collisions/faces/proximity.h"

#include "core/base/lanes.h"

enum { MOST_ADVANCES = 200 };

static inline sl_point between(const double *from, const double *to) {
  return (sl_point){{to[0] - from[0], to[1] - from[1], to[2] - from[2]}};
}

// top / bottom, within 0 to 1, where bottom may be zero. Lanes take no branch, which here would be
// a guess.
static inline double part_of(double top, double bottom) {
  double part = top / bottom;
  return lanes_min(lanes_max((lanes){0, 0}, (lanes){part, part}), (lanes){1, 1})[0];
}

static inline sl_point weigh_edges(const double *const *points, double *weight) {
  sl_point one = between(points[0], points[1]);
  sl_point other = between(points[2], points[3]);
  sl_point offset = between(points[2], points[0]);
  double one_one = sl_dot3(one.at, one.at);
  double one_other = sl_dot3(one.at, other.at);
  double other_other = sl_dot3(other.at, other.at);
  double on_one = sl_dot3(one.at, offset.at);
  double on_other = sl_dot3(other.at, offset.at);
  double s = part_of(one_other * on_other - other_other * on_one,
                     one_one * other_other - one_other * one_other);
  double t = part_of(one_other * s + on_other, other_other);
  s = part_of(one_other * t - on_one, one_one);
  weight[0] = 1 - s;
  weight[1] = s;
  weight[2] = t - 1;
  weight[3] = -t;
  sl_add3(offset.at, s, one.at);
  sl_add3(offset.at, -t, other.at);
  return offset;
}

static inline sl_point weigh_corners(const double *const *points, double *weight) {
  sl_point one = between(points[1], points[2]);
  sl_point other = between(points[1], points[3]);
  sl_point offset = between(points[1], points[0]);
  double one_one = sl_dot3(one.at, one.at);
  double one_other = sl_dot3(one.at, other.at);
  double other_other = sl_dot3(other.at, other.at);
  double on_one = sl_dot3(one.at, offset.at);
  double on_other = sl_dot3(other.at, offset.at);
  // The node's barycentric coordinates are these over `whole`.
  double whole = one_one * other_other - one_other * one_other;
  double s = other_other * on_one - one_other * on_other;
  double t = one_one * on_other - one_other * on_one;
  if (s > 0 && t > 0 && s + t < whole) {
    s /= whole;
    t /= whole;
  } else {
    // The nearest point of each side, and the square of its distance less that of the first corner.
    double far_far = one_one - 2 * one_other + other_other;
    double on_far = on_other - on_one + one_one - one_other;
    double along_other = part_of(on_other, other_other);
    double along_far = part_of(on_far, far_far);
    s = part_of(on_one, one_one);
    t = 0;
    double to_one = s * (s * one_one - 2 * on_one);
    double to_other = along_other * (along_other * other_other - 2 * on_other);
    double to_far = one_one - 2 * on_one + along_far * (along_far * far_far - 2 * on_far);
    if (to_far < sl_min(to_one, to_other)) {
      s = 1 - along_far;
      t = along_far;
    } else if (to_other < to_one) {
      s = 0;
      t = along_other;
    }
  }
  weight[0] = 1;
  weight[1] = s + t - 1;
  weight[2] = -s;
  weight[3] = -t;
  sl_add3(offset.at, -s, one.at);
  sl_add3(offset.at, -t, other.at);
  return offset;
}

sl_nearest sl_quad_nearest(const sl_quad *quad) {
  sl_nearest nearest;
  sl_point offset = quad->edges ? weigh_edges(quad->from, nearest.weight)
                                : weigh_corners(quad->from, nearest.weight);
  nearest.distance = sqrt(sl_dot3(offset.at, offset.at));
  double scale = nearest.distance > 0 ? 1 / nearest.distance : 0;
  for (int axis = 0; axis < 3; axis++) {
    nearest.normal[axis] = scale * offset.at[axis];
  }
  return nearest;
}

// At the start of the move and at its end.
static inline lanes slab_widths(const sl_quad *quad, const double *normal) {
  lanes depth[4] = {0};
  for (int axis = 0; axis < 3; axis++) {
    // From one of the points, so that a scene far from the origin loses no digits.
    lanes first = {quad->from[0][axis], quad->to[0][axis]};
    for (int i = 1; i < 4; i++) {
      depth[i] += normal[axis] * (first - (lanes){quad->from[i][axis], quad->to[i][axis]});
    }
  }
  lanes last = lanes_min(depth[2], depth[3]);
  return quad->edges ? last - lanes_max(depth[0], depth[1]) : lanes_min(depth[1], last);
}

sl_slab sl_quad_slab(const sl_quad *quad, const double *normal) {
  lanes widths = slab_widths(quad, normal);
  return (sl_slab){widths[0], widths[1]};
}

// Conservative advancement: the slab of the present normal shows how long they surely stay clear.
bool sl_quad_approach(const sl_quad *quad, double clear, double near, sl_nearest *nearest) {
  double points[4][3];
  sl_quad rest = *quad;
  for (int advance = 0; advance < MOST_ADVANCES; advance++) {
    lanes widths = slab_widths(&rest, nearest->normal);
    double now = widths[0];
    double last = widths[1];
    if (now > clear && last > clear) {
      return false;
    }
    if (!(now > near)) {
      return true;
    }
    double part = (now - (clear + near) / 2) / (now - last);
    for (int i = 0; i < 4; i++) {
      for (int axis = 0; axis < 3; axis++) {
        points[i][axis] = rest.from[i][axis] + part * (rest.to[i][axis] - rest.from[i][axis]);
      }
      rest.from[i] = points[i];
    }
    *nearest = sl_quad_nearest(&rest);
  }
  return true;
}

bool sl_pierces(const double *a, const double *b, const double *const *corners, double slack) {
  sl_point normal =
      sl_cross(between(corners[0], corners[1]).at, between(corners[0], corners[2]).at);
  double least = slack * sqrt(sl_dot3(normal.at, normal.at));
  double height_a = sl_dot3(between(corners[0], a).at, normal.at);
  double height_b = sl_dot3(between(corners[0], b).at, normal.at);
  if (!(sl_min(height_a, height_b) < -least && sl_max(height_a, height_b) > least)) {
    return false;
  }
  for (int i = 0; i < 3; i++) {
    sl_point wall = sl_cross(between(a, corners[i]).at, between(a, corners[(i + 1) % 3]).at);
    if (sl_dot3(wall.at, between(a, b).at) * (height_b - height_a) < 0) {
      return false;
    }
  }
  return true;
}
