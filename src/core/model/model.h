// What the system is: masses, springs, walls and solver settings. Stepping changes only the parts
// that say they follow the state.
#pragma once

#include "core/base/vectors.h"
#include "core/model/driver_table.h"

#include <limits.h>
#include <stdint.h>

#define SL_MAX_NODES 300000
#define SL_MAX_SPRINGS 2000000
#define SL_MAX_FACES 2000000
#define SL_MAX_TETRAHEDRA 2000000
#define SL_MAX_OBSTACLES 16
#define SL_MAX_GRIPS 4
#define SL_MAX_MEMBRANES 32
#define SL_AUTO_SUBSTEPS 0

// No input may be larger, which keeps every product in an energy finite.
#define SL_HUGE 1e30

typedef enum sl_wall_rule { SL_WALLS_NONE, SL_WALLS_BOUNCE, SL_WALLS_MIRROR } sl_wall_rule;

typedef struct sl_walls {
  int rule; // sl_wall_rule
  double min[SL_MAX_DIMENSIONS], max[SL_MAX_DIMENSIONS];
  double restitution, friction;
} sl_walls;

typedef enum sl_obstacle_shape { SL_SPHERE, SL_PLANE } sl_obstacle_shape;

typedef struct sl_obstacles {
  int count;
  int shape[SL_MAX_OBSTACLES];                          // sl_obstacle_shape
  double position[SL_MAX_DIMENSIONS][SL_MAX_OBSTACLES]; // a sphere's centre, or a point of a plane
  // A unit vector: out of a plane, or the way in which a node leaves a sphere's very centre.
  double normal[SL_MAX_DIMENSIONS][SL_MAX_OBSTACLES];
  double radius[SL_MAX_OBSTACLES], friction[SL_MAX_OBSTACLES], restitution[SL_MAX_OBSTACLES];
  bool enabled[SL_MAX_OBSTACLES];
  // A plane presses along its normal by stroke × sin²(πt/period + phase). The phases are as a
  // driver's.
  double stroke[SL_MAX_OBSTACLES], period[SL_MAX_OBSTACLES];
  double own_phase[SL_MAX_OBSTACLES], phase[SL_MAX_OBSTACLES];
  // How far that has got, which follows the state, and how fast it goes in the current substep.
  double shift[SL_MAX_OBSTACLES], speed[SL_MAX_OBSTACLES];
} sl_obstacles;

// Between the scene's own parts.
typedef struct sl_collisions {
  bool enabled;
  double restitution, friction;
  double thickness; // the gap that faces and solid springs keep; zero to take it from the mesh
} sl_collisions;

// Each moves those of its nodes that are pinned, until its travel either way is its reach.
typedef struct sl_grips {
  int count;
  int *nodes;                  // of each grip in turn
  int first[SL_MAX_GRIPS + 1]; // where each grip's begin; then how many there are
  double direction[SL_MAX_GRIPS][SL_MAX_DIMENSIONS]; // a unit vector
  double speed[SL_MAX_GRIPS], reach[SL_MAX_GRIPS];
} sl_grips;

// A node of a membrane's loop, and the spring from it to the next.
typedef struct sl_link {
  int node, spring;
} sl_link;

typedef struct sl_membranes {
  int count;
  sl_link *links;                  // of each loop in turn
  int first[SL_MAX_MEMBRANES + 1]; // where each loop's begin; then how many there are
  double bending[SL_MAX_MEMBRANES], area_stiffness[SL_MAX_MEMBRANES], rest_area[SL_MAX_MEMBRANES];
} sl_membranes;

typedef struct sl_tetrahedron {
  int node[4];
  int spring[6];      // along each edge, or −1
  double rest_volume; // signed
} sl_tetrahedron;

typedef struct sl_gusts {
  double strength; // as a part of the wind's speed
  double period;
  double full[SL_MAX_DIMENSIONS]; // in the current substep, in m/s at a strength of 1
} sl_gusts;

typedef enum sl_method {
  SL_EULER,
  SL_SYMPLECTIC_EULER,
  SL_LEAPFROG,
  SL_RK4,
  SL_NEWTON,
  SL_LOCAL_GLOBAL,
  SL_L_BFGS,
  SL_METHOD_COUNT
} sl_method;

// Of the spring forces of an explicit method, and the linear solves of an implicit one.
typedef enum sl_precision { SL_DOUBLE, SL_SINGLE } sl_precision;

// The equations that an implicit method solves.
typedef enum sl_scheme { SL_BACKWARD_EULER, SL_MIDPOINT, SL_TR_BDF2 } sl_scheme;

typedef struct sl_solver {
  int method;    // sl_method
  int scheme;    // sl_scheme
  int precision; // sl_precision
  double time_step;
  int substeps;
  int iterations;
  double tolerance; // the part of the forces that a solve may leave unbalanced
} sl_solver;

#define SL_WHOLE_SO_FAR INT_MAX

// Whatever has broken is stamped with the number of springs that had broken before it. So one
// count says what is whole in any state of a run, and going back to a state mends what broke since.
typedef struct sl_damage {
  int count;          // it follows the state that is being read or stepped
  int stamped;        // no stamp is as high as this
  int *spring, *face; // stamps, or SL_WHOLE_SO_FAR
  int membrane[SL_MAX_MEMBRANES];
  int *node; // the stamp of the last of its faces to go, or a later one
} sl_damage;

// Its lists of stamps, and their lengths.
#define SL_DAMAGE_STAMPS(X)                                                                        \
  X(spring, model->spring_count)                                                                   \
  X(face, model->face_count)                                                                       \
  X(membrane, model->membranes.count)

typedef enum sl_breakable {
  SL_BREAKABLE_SPRINGS,
  SL_BREAKABLE_FACES,
  SL_BREAKABLE_MEMBRANES
} sl_breakable;

typedef struct sl_model {
  int dimensions, node_count, spring_count;

  // Stands for each of SL_OPTIONAL_ARRAYS, until sl_model_make_writable gives that one its own.
  double *zeros;

  double *mass;
  const double *width, *radius; // in 1D, and in 2D and 3D
  bool *pinned;
  const double *guide[SL_MAX_DIMENSIONS]; // a direction of any length, or zeros for none
  const double *dry_friction;
  const double *drag; // a dashpot to the ground
  // Only while an equilibrium is sought: each guide is then a stiff rail through this point.
  double rail_stiffness;
  const sl_vectors *rail_points;

  int *from, *to;
  double *stiffness, *rest_length;
  const double *damping, *quadratic, *cubic;
  bool *enabled, *rigid, *slack, *solid;
  const double *break_strain; // zero for never
  // Whether any node or spring has ever been rigid, slack, nonlinear, guided or rubbed. Until then
  // nothing needs to look for one.
  bool has_special_parts;
  double disorder;
  uint32_t disorder_seed;
  sl_damage damage;

  int face_count;
  int *faces;                      // three nodes each, anticlockwise from outside
  int *faces_by_node, *first_face; // each node's faces in turn, and where each node's begin

  int tetrahedron_count;
  sl_tetrahedron *tetrahedra;
  double volume_stiffness;

  double gravity[SL_MAX_DIMENSIONS];
  double air_drag, quadratic_drag;
  double wind[SL_MAX_DIMENSIONS];
  double wind_drag; // ½ × air density × drag coefficient; zero if there is no air
  sl_gusts gusts;
  sl_walls walls;
  sl_obstacles obstacles;
  sl_collisions collisions;
  sl_drivers drivers;
  sl_grips grips;
  sl_membranes membranes;
  sl_solver solver;
} sl_model;

// Every array that a model owns, and its length. The rows allocate, copy and free them.
#define SL_FACE_ARRAYS(X)                                                                          \
  X(faces, 3 * model->face_count)                                                                  \
  X(faces_by_node, 3 * model->face_count)                                                          \
  X(first_face, model->node_count + 1)                                                             \
  X(damage.face, model->face_count)                                                                \
  X(damage.node, model->node_count)
#define SL_MODEL_ARRAYS(X)                                                                         \
  X(zeros, model->node_count > model->spring_count ? model->node_count : model->spring_count)      \
  X(mass, model->node_count)                                                                       \
  X(pinned, model->node_count)                                                                     \
  X(from, model->spring_count)                                                                     \
  X(to, model->spring_count)                                                                       \
  X(stiffness, model->spring_count)                                                                \
  X(rest_length, model->spring_count)                                                              \
  X(rigid, model->spring_count)                                                                    \
  X(slack, model->spring_count)                                                                    \
  X(solid, model->spring_count)                                                                    \
  X(enabled, model->spring_count)                                                                  \
  X(damage.spring, model->spring_count)                                                            \
  X(grips.nodes, model->grips.first[model->grips.count])                                           \
  X(membranes.links, sl_link_count(model))                                                         \
  X(tetrahedra, model->tetrahedron_count)                                                          \
  SL_DRIVER_ARRAYS(X)                                                                              \
  SL_FACE_ARRAYS(X)
// Those that most scenes leave at zero, and that take no memory until then.
#define SL_OPTIONAL_ARRAYS(X)                                                                      \
  X(width, node_count)                                                                             \
  X(radius, node_count)                                                                            \
  X(drag, node_count)                                                                              \
  X(guide[0], node_count)                                                                          \
  X(guide[1], node_count)                                                                          \
  X(guide[2], node_count)                                                                          \
  X(dry_friction, node_count)                                                                      \
  X(damping, spring_count)                                                                         \
  X(quadratic, spring_count)                                                                       \
  X(cubic, spring_count)                                                                           \
  X(break_strain, spring_count)

sl_model sl_model_create(int dimensions, int nodes, int springs, bool *ok);
// A copy that shares nothing.
sl_model sl_model_clone(const sl_model *model, bool *ok);
void sl_model_destroy(sl_model *model);
// Gives `array` memory of its own, if it is one of the model's optional ones and has none yet.
// False, with nothing changed, if there is no memory.
bool sl_model_make_writable(sl_model *model, const double **array);
// Replaces the faces' arrays with zeroed ones. False, with the old ones kept, if there is no
// memory.
bool sl_model_resize_faces(sl_model *model, int count);

// Makes whole again whatever is stamped as breaking after damage.count.
void sl_model_erase_later_stamps(sl_model *model);

// True if each of the model's dimensions of `vector` is a legal coordinate.
bool sl_is_legal_vector(const sl_model *model, const double *vector);

static inline bool sl_has_node(const sl_model *model, int node) {
  return node >= 0 && node < model->node_count;
}

static inline double sl_mobility(const sl_model *model, int node) {
  return model->pinned[node] ? 0 : 1 / model->mass[node];
}

// With zeros past the scene's dimensions. It need not be a unit vector.
static inline sl_point sl_guide_of(const sl_model *model, int node) {
  sl_point guide = {0};
  for (int axis = 0; axis < model->dimensions; axis++) {
    guide.at[axis] = model->guide[axis][node];
  }
  return guide;
}

static inline bool sl_is_guided(const sl_model *model, int node) {
  sl_point guide = sl_guide_of(model, node);
  return sl_dot3(guide.at, guide.at) > 0;
}

static inline bool sl_spring_broken(const sl_model *model, int spring) {
  return model->damage.count > 0 && model->damage.spring[spring] < model->damage.count;
}

static inline bool sl_spring_acts(const sl_model *model, int spring) {
  return model->enabled[spring] && !sl_spring_broken(model, spring);
}

static inline bool sl_is_rod(const sl_model *model, int spring) {
  return model->rigid[spring] && sl_spring_acts(model, spring);
}

// Whether the built-in spring and damper forces serve it. A rod is a constraint, and a slack
// spring has rows of its own.
static inline bool sl_is_plain_spring(const sl_model *model, int spring) {
  return sl_spring_acts(model, spring) &&
         !(model->has_special_parts && (model->rigid[spring] || model->slack[spring]));
}

static inline bool sl_membrane_burst(const sl_model *model, int membrane) {
  return model->damage.membrane[membrane] < model->damage.count;
}

static inline int sl_link_count(const sl_model *model) {
  return model->membranes.first[model->membranes.count];
}

static inline bool sl_holds_volume(const sl_model *model) {
  return model->tetrahedron_count > 0 && model->volume_stiffness > 0;
}

// With its gust.
static inline double sl_wind_now(const sl_model *model, int axis) {
  return model->wind[axis] + model->gusts.strength * model->gusts.full[axis];
}

static inline bool sl_face_torn(const sl_model *model, int face) {
  return model->damage.face[face] < model->damage.count;
}

// The least position that the walls allow, and the greatest. In 1D a position is a block's left
// edge.
static inline double sl_lower_limit(const sl_model *model, int node, int axis) {
  return model->walls.min[axis] + model->radius[node];
}

static inline double sl_upper_limit(const sl_model *model, int node, int axis) {
  return model->walls.max[axis] - model->width[node] - model->radius[node];
}

// The nearest coordinate that the walls allow.
static inline double sl_confine(const sl_model *model, int node, int axis, double coordinate) {
  if (model->walls.rule == SL_WALLS_NONE) {
    return coordinate;
  }
  return sl_clamp(coordinate, sl_lower_limit(model, node, axis), sl_upper_limit(model, node, axis));
}
