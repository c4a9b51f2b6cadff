// Walls that mirror, as in Philip Mocz's tutorial.
#include "core/constraints/constraints.h"
#include "core/constraints/nearby.h"

#include <math.h>

static bool is_outside(const sl_correction *step, int node, int axis) {
  double position = step->state->position.axis[axis][node];
  return position < sl_lower_limit(step->model, node, axis) ||
         position > sl_upper_limit(step->model, node, axis);
}

// The first node from `node` on that has passed a wall, or the node count.
static int next_escaped(const sl_correction *step, int node) {
  const sl_model *model = step->model;
  const sl_surfaces any_wall = 1U << SL_MAX_OBSTACLES;
  for (; (node = sl_next_nearby(model, any_wall, &step->state->position, node)) < model->node_count;
       node++) {
    for (int axis = 0; axis < model->dimensions; axis++) {
      if (is_outside(step, node, axis) && sl_is_corrected(step, node)) {
        return node;
      }
    }
  }
  return node;
}

// Coulomb's law: the part of a sliding velocity that a normal impulse takes away.
static double braking(const sl_walls *walls, double normal_change, double sliding_speed_squared) {
  if (sliding_speed_squared == 0) {
    return 0;
  }
  return sl_min(1, walls->friction * normal_change / sqrt(sliding_speed_squared));
}

// Reflects the position and flips the velocity. The move does work that nothing pays for.
static void mirror_node(const sl_correction *step, int node) {
  const sl_model *model = step->model;
  double normal_change = 0;
  double sliding = 0;
  double loss = 0;
  bool hit[SL_MAX_DIMENSIONS] = {false};
  for (int axis = 0; axis < model->dimensions; axis++) {
    double *position = &step->state->position.axis[axis][node];
    double *velocity = &step->state->velocity.axis[axis][node];
    double incoming = *velocity;
    // Twice, since a fast node may be reflected past the opposite wall.
    for (int pass = 0; pass < 2 && is_outside(step, node, axis); pass++) {
      double wall = sl_confine(model, node, axis, *position);
      *position = wall + model->walls.restitution * (wall - *position);
      *velocity *= -model->walls.restitution;
      hit[axis] = true;
    }
    *position = sl_confine(model, node, axis, *position);
    normal_change += fabs(*velocity - incoming);
    loss += incoming * incoming - *velocity * *velocity;
    sliding += hit[axis] ? 0 : incoming * incoming;
  }
  double kept = 1 - braking(&model->walls, normal_change, sliding);
  for (int axis = 0; axis < model->dimensions; axis++) {
    step->state->velocity.axis[axis][node] *= hit[axis] ? 1 : kept;
  }
  sl_point place = sl_point_of(&step->state->position, node);
  sl_project_to_free_space(model, node, place.at);
  sl_point_store(&step->state->position, node, place);
  step->state->dissipated += model->mass[node] * (loss + sliding * (1 - kept * kept)) / 2;
}

static bool correct_positions(const sl_correction *step) {
  bool moved = false;
  for (int node = 0; (node = next_escaped(step, node)) < step->model->node_count; node++) {
    mirror_node(step, node);
    moved = true;
  }
  return moved;
}

static bool acts(const sl_model *model) {
  return model->walls.rule == SL_WALLS_MIRROR;
}

const sl_constraint sl_mirror_constraint = {
    .effect = {acts, SL_QUICK_SUBSTEP_CHECK},
    .within_leapfrog = true,
    .correct_positions = correct_positions,
};
