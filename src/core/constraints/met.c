#include "core/constraints/met.h"

#include "core/constraints/cone.h"
#include "core/kernels/two_nodes.h"

static const double touching = 1e-12; // of the size of the coordinates
static const double rounding = 1e-14;
static const double rounding_of_floats = 1e-6;
// With more surfaces than this, it pays to try the nodes' bounding box first.
enum { FEW_SURFACES = 2 };

void sl_find_outline(sl_outlines *outlines, int surface) {
  const sl_model *model = outlines->model;
  const sl_obstacles *obstacles = &model->obstacles;
  sl_outline own = {true, true, .friction = model->walls.friction,
                    .restitution = model->walls.restitution};
  bool wall = surface >= SL_MAX_OBSTACLES;
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    if (!wall && axis < model->dimensions) {
      own.centre.at[axis] = obstacles->position[axis][surface];
      own.normal.at[axis] = obstacles->normal[axis][surface];
    } else if (wall && axis == (surface - SL_MAX_OBSTACLES) / 2) {
      own.centre.at[axis] = surface % 2 ? model->walls.max[axis] : model->walls.min[axis];
      own.normal.at[axis] = surface % 2 ? -1 : 1;
    }
  }
  if (!wall) {
    own.flat = obstacles->shape[surface] == SL_PLANE;
    own.still = obstacles->speed[surface] == 0;
    own.level = own.flat ? obstacles->shift[surface] : obstacles->radius[surface];
    own.friction = obstacles->friction[surface];
    own.restitution = obstacles->restitution[surface];
  }
  own.scale = sl_size_of(own.centre) + fabs(own.level);
  outlines->at[surface] = own;
  outlines->known |= 1U << surface;
}

// The nodes as balls in space, whatever the scene's dimensions. There are at least two to read.
typedef struct block {
  int first, last; // the first node, and the last place at which two neighbours start
  const double *position[SL_MAX_DIMENSIONS], *radius;
  double scale;
  double middles[SL_MAX_DIMENSIONS][SL_NEARBY_BLOCK], halves[SL_NEARBY_BLOCK];
} block;

static void read_block(const sl_correction *step, int first, int count, block *nodes) {
  static const double zeros[SL_NEARBY_BLOCK];
  const sl_model *model = step->model;
  const sl_vectors *position = &step->state->position;
  nodes->first = first;
  nodes->last = count > 1 ? count - 2 : 0;
  nodes->radius = step->pass && step->contacts->watch.points ? zeros : model->radius + first;
  nodes->scale = sl_size_of(sl_point_of(position, first));
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    nodes->position[axis] = position->axis[axis] ? position->axis[axis] + first : zeros;
  }
  if (model->dimensions > 1 && count > 1) {
    return;
  }
  // In 1D a position is a block's left edge.
  for (int axis = 0; axis < model->dimensions; axis++) {
#pragma GCC unroll 1
    for (int i = 0; i < nodes->last + 2; i++) {
      int node = count > 1 ? first + i : first;
      double half = model->width[node] / 2;
      nodes->halves[i] = model->dimensions > 1 ? model->radius[node] : half;
      nodes->middles[axis][i] = position->axis[axis][node] + half;
    }
    nodes->position[axis] = nodes->middles[axis];
  }
  nodes->radius = nodes->halves;
}

static bool has_crossed(const sl_correction *step, const block *nodes, const sl_outline *sphere,
                        int i) {
  int node = nodes->first + i;
  double along = 0;
  double moved = 0;
  double squared = 0;
#pragma GCC unroll 1
  for (int axis = 0; axis < step->model->dimensions; axis++) {
    double offset = nodes->position[axis][i] - sphere->centre.at[axis];
    double move = step->pass ? step->h * step->state->velocity.axis[axis][node]
                             : step->state->position.axis[axis][node] -
                                   step->before->position.axis[axis][node];
    along += offset * move;
    moved += move * move;
    squared += offset * offset;
  }
  double radius = sphere->level + nodes->radius[i];
  return along > 0 && along < moved &&
         (squared - radius * radius) * moved <= along * along * (1 + rounding);
}

// At least the square of the longest move in a block.
static double bound_moves(const sl_correction *step, int first, int count) {
  pair longest = {0};
  const double *position = step->state->position.axis[0];
  const double *start = step->before->position.axis[0];
  for (size_t row = 0; row < step->state->position.length; row += (size_t)step->model->node_count) {
#pragma GCC unroll 1
    for (size_t i = row + (size_t)first, end = i + (size_t)count; i < end; i += 2) {
      pair move = i + 1 < end ? pair_load(position + i) - pair_load(start + i)
                              : lanes_all(position[i] - start[i]);
      longest = pair_max(longest, move * move);
    }
  }
  return SL_MAX_DIMENSIONS * sl_max(longest[0], longest[1]);
}

// Returns those of `tried` that have met the surface. Sets `due` to `travelled` plus each one's
// distance from it, and lowers met->clearance to the least of those if none has.
SL_KERNEL sl_block_nodes scan(const sl_correction *step, const block *nodes,
                              const sl_outline *surface, sl_block_nodes tried, double travelled,
                              float *due, sl_met *met) {
  const bool flat = surface->flat;
  const double *x = nodes->position[0];
  const double *y = nodes->position[1];
  const double *z = nodes->position[2];
  const double *radius = nodes->radius;
  int last = nodes->last;
  two_points centre = two_of(surface->centre);
  double level = surface->level + touching * (surface->scale + nodes->scale);
  double longest = flat || step->pass ? step->travel * step->travel
                                      : bound_moves(step, nodes->first, 32 - __builtin_clz(tried));
  pair least = lanes_all(met->clearance);
  sl_block_nodes inside = 0;
  // A line that has crossed a sphere ends within its length of a tangent point.
  sl_block_nodes close = 0;
  for (sl_block_nodes left = tried; left; left = sl_after_two(left)) {
    int at = sl_next_two(left, last);
    two_points offset =
        two_minus((two_points){{pair_load(x + at), pair_load(y + at), pair_load(z + at)}}, centre);
    pair outer = level + pair_load(radius + at);
    pair height = two_dot(offset, flat ? two_of(surface->normal) : offset);
    pair apart = height - outer;
    if (!flat) {
      apart = height - outer * outer;
      height = lanes_sqrt(height);
      close |= bits_of(apart <= longest) << at;
    }
    inside |= bits_of(apart <= 0) << at;
    least = lanes_min(least, height - outer);
    floats_store(due + at, (height - outer + travelled) * (1 - rounding_of_floats));
  }
  for (close &= tried & ~inside; close; close &= close - 1) {
    inside |= has_crossed(step, nodes, surface, __builtin_ctz(close)) ? close & -close : 0;
  }
  if (!inside || met->any) {
    met->clearance = inside ? 0 : sl_min(least[0], least[1]);
  }
  return inside & tried;
}

// Also sets `soonest` to the least.
SL_KERNEL sl_block_nodes find_due(const float *due, float travelled, float *soonest) {
  sl_block_nodes later = 0;
  floats least = {due[0], due[0], due[0], due[0]};
#pragma GCC unroll 8
  for (int i = 0; i < SL_NEARBY_BLOCK; i += 4) {
    floats four;
    memcpy(&four, due + i, sizeof four);
    least = floats_min(least, four);
    later |= floats_above(four, travelled) << i;
  }
  least = floats_min(least, __builtin_shufflevector(least, least, 2, 3, 0, 1));
  *soonest = least[0] < least[1] ? least[0] : least[1];
  return ~later;
}

// Leaves in met->nodes those that are to be tried against each surface, and returns the surfaces
// that have any.
static sl_surfaces consult_watch(const sl_watch *watch, int first, sl_surfaces set,
                                 sl_block_nodes all, sl_met *met) {
  float travelled = (float)watch->travelled;
  sl_surfaces near = 0;
  sl_block_nodes seen = 0;
  for (; set; set = sl_other_surfaces(set)) {
    int surface = sl_first_surface(set);
    int place = surface * watch->blocks + first / SL_NEARBY_BLOCK;
    sl_block_nodes nodes = all;
    if (!watch->valid) {
      watch->soonest[place] = 0;
    } else if (watch->soonest[place] > travelled) {
      continue;
    } else {
      nodes &= find_due(watch->due + place * SL_NEARBY_BLOCK, travelled, &watch->soonest[place]);
    }
    near |= (sl_surfaces)(nodes != 0) << surface;
    met->doubtful |= seen & nodes;
    seen |= nodes;
    met->nodes[surface] = nodes;
  }
  return near;
}

void sl_find_met(const sl_correction *step, sl_outlines *outlines, int first, sl_met *met) {
  const sl_model *model = step->model;
  const sl_watch *watch = &step->contacts->watch;
  bool watched = step->pass;
  int count = sl_count_in_block(model, first);
  sl_block_nodes all = UINT32_MAX >> (SL_NEARBY_BLOCK - count);
  sl_nearby nearby = {outlines->set, watched ? 0 : (double)INFINITY};
  met->surfaces = met->any = met->several = 0;
  met->doubtful = watched ? 0 : all;
  if (watched) {
    nearby.surfaces = consult_watch(watch, first, nearby.surfaces, all, met);
  } else if (__builtin_popcount(nearby.surfaces) > FEW_SURFACES) {
    nearby = sl_find_nearby(model, nearby.surfaces, &step->before->position, &step->state->position,
                            first, first + count);
  }
  if (!nearby.surfaces) {
    return;
  }
  met->clearance = nearby.clearance;
  block nodes;
  read_block(step, first, count, &nodes);
  // A slide on one surface changes a move by at most its length, which may be towards another.
  double travelled = watch->travelled - (sl_other_surfaces(nearby.surfaces) ? step->travel : 0);
  float unused[SL_NEARBY_BLOCK];
  for (sl_surfaces left = nearby.surfaces; left; left = sl_other_surfaces(left)) {
    int surface = sl_first_surface(left);
    sl_block_nodes found = scan(
        step, &nodes, sl_outline_of(outlines, surface), watched ? met->nodes[surface] : all,
        travelled,
        watched ? watch->due + surface * watch->blocks * SL_NEARBY_BLOCK + first : unused, met);
    met->surfaces |= (sl_surfaces)(found != 0) << surface;
    met->several |= met->any & found;
    met->any |= found;
    met->nodes[surface] = found;
  }
}
