// Every way in which a call can fail.
#pragma once

// name, public error code, message
#define SL_STATUSES(X)                                                                             \
  X(OK, "", "")                                                                                    \
  X(BAD_HANDLE, "disposed", "this simulation has been disposed")                                   \
  X(WRONG_PHASE, "invalid-value", "a lab is built first, and runs only once it has begun")         \
  X(NO_SUCH_PROPERTY, "invalid-value", "there is no such property")                                \
  X(NO_SUCH_TARGET, "invalid-value", "there is no such node, spring or axis")                      \
  X(OUT_OF_RANGE, "invalid-value", "the value is outside its legal range")                         \
  X(SPRING_TO_ITSELF, "invalid-value", "a spring must join two different nodes")                   \
  X(WIDTH_NEEDS_1D, "invalid-value", "only nodes in a 1-dimensional scene have a width")           \
  X(RADIUS_NEEDS_SPACE, "invalid-value", "only nodes in 2 or 3 dimensions have a radius")          \
  X(SOLID_NEEDS_2D, "invalid-value", "only springs in a 2-dimensional scene can be solid")         \
  X(NO_ROOM, "invalid-value",                                                                      \
    "walls.max must exceed walls.min by more than any free node's width or diameter")              \
  X(OUTSIDE_WALLS, "invalid-value", "a free node must start between walls.min and walls.max")      \
  X(IMPOSSIBLE_ROD, "invalid-value",                                                               \
    "this rigid spring cannot have its restLength: either that is 0, or pins, guides, walls, "     \
    "obstacles or other rigid springs hold its ends at another distance")                          \
  X(SLACK_ROD, "unsupported",                                                                      \
    "a spring cannot be both rigid and slack; for a rope, use a stiff slack spring")               \
  X(JOINTS_NEED_METHOD, "unsupported",                                                             \
    "rigid springs, guides, strings and dry friction need the method leapfrog or rk4")             \
  X(TOO_MANY_RODS, "too-large",                                                                    \
    "too many rigid springs meet each other; use fewer, or number the nodes along the structure")  \
  X(NOTHING_HELD, "invalid-value", "no node is held; grab one first")                              \
  X(TOO_LARGE, "too-large", "the scene has more nodes or springs than the limit")                  \
  X(OUT_OF_MEMORY, "too-large", "there is not enough memory; use fewer nodes and springs")         \
  X(TOO_MANY_SUBSTEPS, "too-large",                                                                \
    "one time step would need more than 20000 substeps; shorten timeStep, lower the stiffness or " \
    "damping, or raise the mass")                                                                  \
  X(FACTOR_TOO_LARGE, "too-large",                                                                 \
    "the solver's matrix factor would pass the limit of 256 MB; use fewer nodes, or another "      \
    "method (newton and settle need the most, and the explicit methods none)")                     \
  X(EIGEN_TOO_LARGE, "too-large", "eigenvalues need nodes × dimensions to be at most 600")         \
  X(FALLS_FOR_EVER, "invalid-value",                                                               \
    "there is no equilibrium, as a body falls or slides for ever; under gravity, each needs a "    \
    "pin, a wall or an obstacle that holds it up")                                                 \
  X(NO_EQUILIBRIUM, "invalid-value",                                                               \
    "no equilibrium was found before the search gave up, though there may be one; run with "       \
    "damping until the scene is nearly at rest, or soften the stiffest springs")                   \
  X(PARTS_REST_ON_PARTS, "unsupported",                                                            \
    "an equilibrium in which parts rest on each other cannot be searched for; run the scene "      \
    "until it is at rest")                                                                         \
  X(WIND_BLOWS, "unsupported",                                                                     \
    "wind has no potential energy to minimise; set the wind to zero first")                        \
  X(DIVERGED, "diverged", "the run blew up, and has stopped")                                      \
  X(NOT_LINEAR, "unsupported",                                                                     \
    "only a small 1D scene without walls, grips or breakable springs has an exact solution")       \
  X(TOO_MANY_CONTACTS, "too-large",                                                                \
    "more parts touch at once than there is memory for; lower collisions.thickness, shorten "      \
    "timeStep, or use fewer nodes")                                                                \
  X(NO_GRAPHICS, "unsupported", "WebGL 2 is not available")

typedef enum sl_status {
#define SL_STATUS_ENUM(name, code, message) SL_##name,
  SL_STATUSES(SL_STATUS_ENUM) SL_STATUS_COUNT
#undef SL_STATUS_ENUM
} sl_status;

const char *sl_status_code(int status);
const char *sl_status_message(int status);
