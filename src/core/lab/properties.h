// Everything that can be set, declared once with its unit, its range and what it changes.
#pragma once

#include "core/lab/lab.h"

// What the index of a property counts, and how many of them a model has.
#define SL_OWNERS(X)                                                                               \
  X(WORLD, 1)                                                                                      \
  X(AXIS, model->dimensions)                                                                       \
  X(NODE, model->node_count)                                                                       \
  X(SPRING, model->spring_count)                                                                   \
  X(OBSTACLE, model->obstacles.count)                                                              \
  X(DRIVER, model->drivers.count)                                                                  \
  X(GRIP, model->grips.count)                                                                      \
  X(MEMBRANE, model->membranes.count)

#define SL_OWNER_ENUM(id, count) SL_OF_##id,
typedef enum sl_owner { SL_OWNERS(SL_OWNER_ENUM) } sl_owner;

// How it is stored: double, int, bool, and an int that stands for a name.
typedef enum sl_kind { SL_REAL, SL_WHOLE, SL_SWITCH, SL_CHOICE } sl_kind;

// clang-format off
#define SL_PROPERTIES(X) \
  /* id          name           owner   kind    field               unit     least     most                 up to three of sl_change */ \
  X(MASS,        "mass",        NODE,   REAL,   mass,               "kg",    1e-30,    SL_HUGE,             MASSES) \
  X(WIDTH,       "width",       NODE,   REAL,   width,              "m",     0,        SL_HUGE,             SPRINGS, CONSTRAINTS) \
  X(PINNED,      "pinned",      NODE,   SWITCH, pinned,             "",      0,        1,                   FREE_NODES, CONSTRAINTS) \
  X(STIFFNESS,   "stiffness",   SPRING, REAL,   stiffness,          "N/m",   0,        SL_HUGE,             SPRINGS) \
  X(REST_LENGTH, "restLength",  SPRING, REAL,   rest_length,        "m",     -SL_HUGE, SL_HUGE,             SPRINGS) \
  X(DAMPING,     "damping",     SPRING, REAL,   damping,            "N·s/m", 0,        SL_HUGE,             SPRINGS) \
  X(ENABLED,     "enabled",     SPRING, SWITCH, enabled,            "",      0,        1,                   SPRINGS) \
  X(BREAK_STRAIN, "breakStrain", SPRING, REAL,  break_strain,       "",      0,        SL_HUGE,             SPRINGS) \
  X(DISORDER,    "disorder",    WORLD,  REAL,   disorder,           "",      0,        1,                   SPRINGS) \
  X(GRAVITY,     "gravity",     AXIS,   REAL,   gravity,            "m/s²",  -SL_HUGE, SL_HUGE,             POTENTIAL) \
  X(AIR_DRAG,    "airDrag",     WORLD,  REAL,   air_drag,           "N·s/m", 0,        SL_HUGE,             AIR) \
  X(WALL_RULE,   "wallRule",    WORLD,  CHOICE, walls.rule,         "",      0,        SL_WALLS_MIRROR,     CONSTRAINTS) \
  X(WALL_MIN,    "wallMin",     AXIS,   REAL,   walls.min,          "m",     -SL_HUGE, SL_HUGE,             CONSTRAINTS) \
  X(WALL_MAX,    "wallMax",     AXIS,   REAL,   walls.max,          "m",     -SL_HUGE, SL_HUGE,             CONSTRAINTS) \
  X(RESTITUTION, "restitution", WORLD,  REAL,   walls.restitution,  "",      0,        1,                   CONTACT) \
  X(FRICTION,    "friction",    WORLD,  REAL,   walls.friction,     "",      0,        SL_HUGE,             CONTACT) \
  X(METHOD,      "method",      WORLD,  CHOICE, solver.method,      "",      0,        SL_METHOD_COUNT - 1, SOLVER) \
  X(PRECISION,   "precision",   WORLD,  CHOICE, solver.precision,   "",      0,        SL_SINGLE,           SOLVER) \
  X(TIME_STEP,   "timeStep",    WORLD,  REAL,   solver.time_step,   "s",     1e-30,    1e9,                 SOLVER) \
  X(SUBSTEPS,    "substeps",    WORLD,  WHOLE,  solver.substeps,    "",      0,        SL_MAX_SUBSTEPS,     SOLVER) \
  X(ITERATIONS,  "iterations",  WORLD,  WHOLE,  solver.iterations,  "",      1,        1000000,             SOLVER) \
  X(SCHEME,      "scheme",      WORLD,  CHOICE, solver.scheme,      "",      0,        SL_TR_BDF2,          SOLVER) \
  X(TOLERANCE,   "tolerance",   WORLD,  REAL,   solver.tolerance,   "",      0,        1,                   SOLVER) \
  X(WIND,        "wind",        AXIS,   REAL,   wind,               "m/s",   -SL_HUGE, SL_HUGE,             AIR) \
  X(WIND_DRAG,   "windDrag",    WORLD,  REAL,   wind_drag,          "kg/m³", 0,        SL_HUGE,             AIR) \
  X(GUST,        "gust",        WORLD,  REAL,   gusts.strength,     "",      0,        1,                   AIR) \
  X(GUST_PERIOD, "gustPeriod",  WORLD,  REAL,   gusts.period,       "s",     1e-30,    SL_HUGE,             AIR) \
  X(VOLUME_STIFFNESS,  "volumeStiffness",  WORLD,    REAL,   volume_stiffness,     "Pa", 0,        SL_HUGE, POTENTIAL) \
  X(OBSTACLE_X,        "obstacleX",        OBSTACLE, REAL,   obstacles.position[0], "m", -SL_HUGE, SL_HUGE, CONSTRAINTS) \
  X(OBSTACLE_Y,        "obstacleY",        OBSTACLE, REAL,   obstacles.position[1], "m", -SL_HUGE, SL_HUGE, CONSTRAINTS) \
  X(OBSTACLE_Z,        "obstacleZ",        OBSTACLE, REAL,   obstacles.position[2], "m", -SL_HUGE, SL_HUGE, CONSTRAINTS) \
  X(OBSTACLE_RADIUS,   "obstacleRadius",   OBSTACLE, REAL,   obstacles.radius,      "m", 1e-30,    SL_HUGE, CONSTRAINTS) \
  X(OBSTACLE_FRICTION, "obstacleFriction", OBSTACLE, REAL,   obstacles.friction,    "",  0,        SL_HUGE, CONTACT) \
  X(OBSTACLE_ENABLED,  "obstacleEnabled",  OBSTACLE, SWITCH, obstacles.enabled,     "",  0,        1,       CONSTRAINTS) \
  X(PRESS_STROKE,      "pressStroke",      OBSTACLE, REAL,   obstacles.stroke,      "m", 0,        SL_HUGE, DRIVES, CONSTRAINTS) \
  X(PRESS_PERIOD,      "pressPeriod",      OBSTACLE, REAL,   obstacles.period,      "s", 1e-30,    SL_HUGE, DRIVES, CONSTRAINTS) \
  X(PRESS_PHASE,       "pressPhase",       OBSTACLE, REAL,   obstacles.own_phase, "rad", -SL_HUGE, SL_HUGE, DRIVES, CONSTRAINTS) \
  X(GRIP_SPEED,        "gripSpeed",        GRIP,     REAL,   grips.speed,         "m/s", -SL_HUGE, SL_HUGE, DRIVES) \
  X(GRIP_REACH,        "gripReach",        GRIP,     REAL,   grips.reach,           "m", 0,        SL_HUGE, DRIVES) \
  X(BENDING_STIFFNESS, "bendingStiffness", MEMBRANE, REAL,   membranes.bending,  "N·m²", 0,        SL_HUGE, POTENTIAL) \
  X(AREA_STIFFNESS,    "areaStiffness",    MEMBRANE, REAL,   membranes.area_stiffness, "N/m", 0,   SL_HUGE, POTENTIAL) \
  X(REST_AREA,         "restArea",         MEMBRANE, REAL,   membranes.rest_area,  "m²", 1e-30,    SL_HUGE, POTENTIAL) \
  X(RIGID,             "rigid",            SPRING,   SWITCH, rigid,                  "", 0,        1,       SPRINGS, CONSTRAINTS, SPECIAL_PARTS) \
  X(SLACK,             "slack",            SPRING,   SWITCH, slack,                  "", 0,        1,       SPRINGS, SPECIAL_PARTS) \
  X(QUADRATIC,         "quadratic",        SPRING,   REAL,   quadratic,          "N/m²", -SL_HUGE, SL_HUGE, SPRINGS, SPECIAL_PARTS) \
  X(CUBIC,             "cubic",            SPRING,   REAL,   cubic,              "N/m³", -SL_HUGE, SL_HUGE, SPRINGS, SPECIAL_PARTS) \
  X(GUIDE_X,           "guideX",           NODE,     REAL,   guide[0],               "", -SL_HUGE, SL_HUGE, FREE_NODES, CONSTRAINTS, SPECIAL_PARTS) \
  X(GUIDE_Y,           "guideY",           NODE,     REAL,   guide[1],               "", -SL_HUGE, SL_HUGE, FREE_NODES, CONSTRAINTS, SPECIAL_PARTS) \
  X(GUIDE_Z,           "guideZ",           NODE,     REAL,   guide[2],               "", -SL_HUGE, SL_HUGE, FREE_NODES, CONSTRAINTS, SPECIAL_PARTS) \
  X(DRAG,              "drag",             NODE,     REAL,   drag,              "N·s/m", 0,        SL_HUGE, AIR, SPECIAL_PARTS) \
  X(DRY_FRICTION,      "dryFriction",      NODE,     REAL,   dry_friction,          "N", 0,        SL_HUGE, CONTACT, SPECIAL_PARTS) \
  X(QUADRATIC_DRAG,    "quadraticDrag",    WORLD,    REAL,   quadratic_drag,     "kg/m", 0,        SL_HUGE, AIR) \
  X(RADIUS,            "radius",           NODE,     REAL,   radius,                "m", 0,        SL_HUGE, CONSTRAINTS) \
  X(SOLID,             "solid",            SPRING,   SWITCH, solid,                  "", 0,        1,       CONSTRAINTS) \
  X(OBSTACLE_RESTITUTION,  "obstacleRestitution",  OBSTACLE, REAL, obstacles.restitution,  "", 0,  1,       CONTACT) \
  X(COLLISIONS,            "collisions",           WORLD,  SWITCH, collisions.enabled,     "", 0,  1,       CONSTRAINTS) \
  X(COLLISION_RESTITUTION, "collisionRestitution", WORLD,  REAL,   collisions.restitution, "", 0,  1,       CONTACT) \
  X(COLLISION_FRICTION,    "collisionFriction",    WORLD,  REAL,   collisions.friction,    "", 0,  SL_HUGE, CONTACT) \
  X(COLLISION_THICKNESS,   "collisionThickness",   WORLD,  REAL,   collisions.thickness,  "m", 0,  SL_HUGE, CONSTRAINTS) \
  SL_DRIVER_PROPERTIES(X)
// clang-format on

typedef enum sl_property {
#define SL_PROPERTY_ENUM(id, ...) SL_##id,
  SL_PROPERTIES(SL_PROPERTY_ENUM) SL_PROPERTY_COUNT
#undef SL_PROPERTY_ENUM
} sl_property;

typedef struct sl_property_info {
  const char *name, *unit;
  sl_owner owner;
  sl_kind kind;
  size_t offset; // in sl_model, of the value or of the pointer to the values
  double least, most;
  unsigned changes; // sl_change bits
} sl_property_info;

// NULL if there is no such property.
const sl_property_info *sl_property_describe(int property);

// The name that a value of an SL_CHOICE stands for, or "".
const char *sl_property_choice(int property, int value);

// The least legal value in a scene with so many dimensions.
double sl_property_least(int property, int dimensions);

// Gives one value to several nodes, springs or axes: to all of them, or to none.
sl_status sl_lab_set_many(sl_lab *lab, int property, const int *indices, int count, double value);
// The same with a value for each.
sl_status sl_lab_set_each(sl_lab *lab, int property, const int *indices, int count,
                          const double *values);
sl_status sl_lab_set(sl_lab *lab, int property, int index, double value);

// NaN if there is no such value.
double sl_lab_get(const sl_lab *lab, int property, int index);
