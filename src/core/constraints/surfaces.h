// Everything that a node cannot pass, under one numbering: the obstacles, then two walls an axis.
#pragma once

#include "core/model/state.h"

enum { SL_MAX_SURFACES = SL_MAX_OBSTACLES + 2 * SL_MAX_DIMENSIONS };

typedef struct sl_gap {
  double distance;                  // from the node's own surface; negative inside
  double slack;                     // a distance within this is rounding, and counts as touching
  double normal[SL_MAX_DIMENSIONS]; // a unit vector, out of the surface
  double friction, restitution;
  double curvature;           // one over the distance to a sphere's centre
  double speed, acceleration; // of the surface, along the normal
} sl_gap;

// A time within a substep. The model has the presses where the substep ends, at their mean speeds.
typedef struct sl_moment {
  double h, until_end;
} sl_moment;

// A set of surfaces, one bit each.
typedef unsigned sl_surfaces;

sl_surfaces sl_enabled_obstacles(const sl_model *model);
sl_surfaces sl_wall_surfaces(const sl_model *model);

static inline sl_surfaces sl_all_surfaces(const sl_model *model) {
  return sl_enabled_obstacles(model) | sl_wall_surfaces(model);
}

// Mirror walls have a rule of their own.
static inline sl_surfaces sl_solid_surfaces(const sl_model *model) {
  return model->walls.rule == SL_WALLS_MIRROR ? sl_enabled_obstacles(model)
                                              : sl_all_surfaces(model);
}

static inline bool sl_is_sphere(const sl_model *model, int surface) {
  return surface < SL_MAX_OBSTACLES && model->obstacles.shape[surface] == SL_SPHERE;
}

// For looping: the first surface of a set that is not empty, and the set without it.
static inline int sl_first_surface(sl_surfaces set) {
  return __builtin_ctz(set);
}
static inline sl_surfaces sl_other_surfaces(sl_surfaces set) {
  return set & (set - 1);
}

// A point has all three coordinates, with zeros past the scene's dimensions.
sl_gap sl_surface_gap(const sl_model *model, int surface, int node, const double *point);
sl_gap sl_surface_gap_at(const sl_model *model, int surface, int node, const double *point,
                         sl_moment moment);

// Those of `set` that the point is on or inside.
sl_surfaces sl_surfaces_touched(const sl_model *model, sl_surfaces set, int node,
                                const double *point);

// Moves the point to the nearest place that is out of each of `set`, and on each of `clung_to`. A
// point that is already within rounding of that keeps its bits.
void sl_surfaces_expel(const sl_model *model, sl_surfaces set, sl_surfaces clung_to, int node,
                       double *point);
void sl_surfaces_expel_at(const sl_model *model, sl_surfaces set, sl_surfaces clung_to, int node,
                          double *point, sl_moment moment);

// Moves the point out of the obstacles and inside the walls. Where they conflict, the walls win.
// A guided node goes along its guide if it can.
void sl_project_to_free_space(const sl_model *model, int node, double *point);

// Makes one node obey the model: at rest if it is pinned, otherwise inside the walls and out of
// the obstacles.
void sl_state_constrain(const sl_model *model, sl_state *state, int node);
