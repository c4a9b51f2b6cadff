#include "core/constraints/nearby.h"

#include "core/base/lanes.h"

// Far more than the slack within which a node counts as touching.
static const double margin = 1e-9;

typedef struct range {
  double low, high;
} range;

static range range_of(const double *values, int first, int end) {
  lanes low = lanes_all(values[end - 1]);
  lanes high = low;
  for (int i = first; i + LANES <= end; i += LANES) {
    low = lanes_min(low, lanes_load(values + i));
    high = lanes_max(high, lanes_load(values + i));
  }
  return (range){sl_min(low[0], low[1]), sl_max(high[0], high[1])};
}

// From the point of the box that is deepest in the surface, or nearest to it.
static double distance_to(const sl_model *model, int surface, const range *box) {
  if (surface >= SL_MAX_OBSTACLES) {
    int axis = (surface - SL_MAX_OBSTACLES) / 2;
    double limit = surface % 2 ? model->walls.max[axis] : model->walls.min[axis];
    return (surface % 2 ? limit - box[axis].high : box[axis].low - limit) - margin * fabs(limit);
  }
  const sl_obstacles *obstacles = &model->obstacles;
  bool flat = obstacles->shape[surface] == SL_PLANE;
  double sum = 0;
  double spare = margin;
  for (int axis = 0; axis < model->dimensions; axis++) {
    double centre = obstacles->position[axis][surface];
    double normal = obstacles->normal[axis][surface];
    double offset = flat ? (normal > 0 ? box[axis].low : box[axis].high) - centre
                         : sl_clamp(centre, box[axis].low, box[axis].high) - centre;
    sum += offset * (flat ? normal : offset);
    spare += margin * (fabs(centre) + fabs(box[axis].low) + fabs(box[axis].high));
  }
  return (flat ? sum - obstacles->shift[surface] : sqrt(sum) - obstacles->radius[surface]) - spare;
}

sl_nearby sl_find_nearby(const sl_model *model, sl_surfaces set, const sl_vectors *start,
                         const sl_vectors *position, int first, int end) {
  bool blocks = model->dimensions == 1;
  double size = range_of(blocks ? model->width : model->radius, first, end).high * (1 + margin);
  sl_nearby nearby = {.clearance = (double)INFINITY};
  bool spheres = false;
  for (sl_surfaces left = start ? set : 0; left; left = sl_other_surfaces(left)) {
    spheres |= sl_is_sphere(model, sl_first_surface(left));
  }
  range box[SL_MAX_DIMENSIONS] = {0};
  for (int axis = 0; axis < model->dimensions; axis++) {
    box[axis] = range_of(position->axis[axis], first, end);
    if (spheres) {
      range was = range_of(start->axis[axis], first, end);
      box[axis] = (range){sl_min(box[axis].low, was.low), sl_max(box[axis].high, was.high)};
    }
  }
  // In 1D a position is a block's left edge.
  box[0].high += blocks ? size : 0;
  for (; set; set = sl_other_surfaces(set)) {
    double distance = distance_to(model, sl_first_surface(set), box) - (blocks ? 0 : size);
    if (distance > 0) {
      nearby.clearance = sl_min(nearby.clearance, distance);
    } else {
      nearby.surfaces |= 1U << sl_first_surface(set);
    }
  }
  return nearby;
}

int sl_skip_clear_blocks(const sl_model *model, sl_surfaces set, const sl_vectors *position,
                         int node) {
  while (node + SL_NEARBY_BLOCK <= model->node_count &&
         !sl_find_nearby(model, set, NULL, position, node, node + SL_NEARBY_BLOCK).surfaces) {
    node += SL_NEARBY_BLOCK;
  }
  return node;
}
