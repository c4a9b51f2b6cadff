#include "core/solve/implicit/objective.h"

#include "core/base/lanes.h"
#include "core/model/spring.h"

#include <stdlib.h>

static const double summing_error = 1e-13;

static void list_entry(sl_sink *sink, int row, int column, double factor, const sl_block *block) {
  sl_entry_list *list = (sl_entry_list *)sink;
  if (list->items) {
    double value = factor * block->at[0][0];
    list->changed |= value != list->items[list->count].value;
    list->items[list->count] = (sl_entry){row, column, value};
  }
  list->count++;
}

sl_entry_list sl_entry_list_over(sl_entry *items, double scale) {
  return (sl_entry_list){.sink = {list_entry, scale, scale}, .items = items};
}

// Whether or not they act now, so that the list keeps its length through edits.
static sl_entry_list list_laplacians(const sl_model *model, sl_entry *items, double scale) {
  sl_entry_list list = sl_entry_list_over(items, scale);
  for (sl_rows left = sl_acting(sl_terms, NULL, SL_BUILT_IN); left; left = sl_other_rows(left)) {
    if (sl_first_term(left)->add_laplacian) {
      sl_first_term(left)->add_laplacian(model, &list.sink);
    }
  }
  return list;
}

sl_objective sl_objective_create(const sl_model *model, bool *ok) {
  sl_objective objective = {.model = model, .matrix_changed = true};
  objective.origin = sl_vectors_create(model->node_count, model->dimensions, ok);
  objective.inertial = sl_vectors_create(model->node_count, model->dimensions, ok);
  objective.target = sl_vectors_create(model->node_count, model->dimensions, ok);
  objective.weight = sl_allocate((size_t)model->node_count, sizeof(double), ok);
  objective.fixed = sl_allocate((size_t)model->node_count, sizeof(bool), ok);
  objective.fixed_nodes = sl_allocate((size_t)model->node_count, sizeof(int), ok);
  objective.stiffness = sl_allocate((size_t)model->spring_count, sizeof(double), ok);
  objective.length = sl_allocate((size_t)model->spring_count, sizeof(double), ok);
  objective.laplacian.items =
      sl_allocate((size_t)list_laplacians(model, NULL, 1).count, sizeof(sl_entry), ok);
  if (*ok && model->spring_count >= SL_FEWEST_BATCHED) {
    *ok = sl_springs_reserve(&objective.springs, model, SL_DOUBLE, false);
  }
  return objective;
}

void sl_objective_destroy(sl_objective *objective) {
  sl_vectors_destroy(&objective->origin);
  sl_vectors_destroy(&objective->inertial);
  sl_vectors_destroy(&objective->target);
  free(objective->weight);
  free(objective->fixed);
  free(objective->fixed_nodes);
  free(objective->stiffness);
  free(objective->length);
  free(objective->laplacian.items);
  sl_springs_destroy(&objective->springs);
}

// The length from which a damper's stretching is counted. A spring that only turns is longer at a
// start that lies on its tangent, which would damp the turn at first order. So a stage counts only
// the part of that span which lies along the spring as it will be.
static double damper_length(const sl_model *model, int spring, const sl_vectors *start,
                            const sl_vectors *expected) {
  if (!expected || model->dimensions == 1) {
    return sl_spring_span(model, start, spring, model->dimensions).length;
  }
  sl_span span = sl_spring_span(model, expected, spring, model->dimensions);
  return sl_spring_rate(model, start, spring, &span, model->dimensions);
}

static void pose_springs(sl_objective *objective, const sl_vectors *start,
                         const sl_vectors *expected, double h) {
  const sl_model *model = objective->model;
  objective->damped = false;
  for (int spring = 0; spring < model->spring_count; spring++) {
    double damper = sl_is_plain_spring(model, spring) ? h * model->damping[spring] : 0;
    double stiffness =
        sl_is_plain_spring(model, spring) ? h * h * model->stiffness[spring] + damper : 0;
    double length = model->rest_length[spring];
    if (damper > 0) {
      length += damper / stiffness * (damper_length(model, spring, start, expected) - length);
      objective->damped = true;
    }
    objective->matrix_changed |= stiffness != objective->stiffness[spring];
    objective->stiffness[spring] = stiffness;
    objective->length[spring] = length;
  }
  sl_springs_pack(&objective->springs, model, objective->stiffness, objective->length);
}

static void pose_nodes(sl_objective *objective, const sl_state *state, const sl_vectors *push,
                       double h) {
  const sl_model *model = objective->model;
  // Mirror walls act after the step, as they do under every method.
  objective->surfaces =
      model->walls.rule == SL_WALLS_MIRROR ? sl_enabled_obstacles(model) : sl_all_surfaces(model);
  sl_vectors_advance(&objective->inertial, &state->position, h, &state->velocity);
  objective->fixed_count = 0;
  for (int node = 0; node < model->node_count; node++) {
    double mass = model->mass[node];
    double weight = mass + h * (model->air_drag + model->drag[node]);
    bool fixed = model->pinned[node] || node == state->held;
    objective->matrix_changed |=
        weight != objective->weight[node] || fixed != objective->fixed[node];
    objective->weight[node] = weight;
    objective->fixed[node] = fixed;
    if (fixed) {
      objective->fixed_nodes[objective->fixed_count++] = node;
    }
    for (int axis = 0; axis < model->dimensions; axis++) {
      double force = mass * model->gravity[axis] + (push ? push->axis[axis][node] : 0);
      double momentum = mass * state->velocity.axis[axis][node] + h * force;
      objective->target.axis[axis][node] = state->position.axis[axis][node] + h * momentum / weight;
    }
  }
}

void sl_objective_pose_stage(sl_objective *objective, const sl_state *start, const sl_vectors *push,
                             double h, const sl_vectors *expected, bool again) {
  const sl_model *model = objective->model;
  objective->guess = &objective->target;
  objective->middle = NULL;
  objective->h = h;
  pose_nodes(objective, start, push, h);
  if (!again || objective->damped) {
    pose_springs(objective, &start->position, expected, h);
  }
  if (!again) {
    objective->extra_terms = sl_acting(sl_terms, model, SL_BUILT_IN);
    objective->laplacian = list_laplacians(model, objective->laplacian.items, h * h);
    objective->matrix_changed |= objective->laplacian.changed;
  }
}

void sl_objective_pose(sl_objective *objective, const sl_state *state, const sl_vectors *push,
                       double h) {
  sl_vectors_copy(&objective->origin, &state->position);
  sl_objective_pose_stage(objective, state, push, h, NULL, false);
}

const sl_vectors *sl_objective_point(const sl_objective *objective, const sl_vectors *position) {
  sl_vectors *middle = objective->middle;
  if (!middle) {
    return position;
  }
  sl_vectors_advance(middle, position, -1, &objective->origin);
  sl_vectors_advance(middle, &objective->origin, 0.5, middle);
  return middle;
}

// Sets the gradient of the nodes' term from `node` up to `end`, and returns twice that term.
static double weigh_misses(const sl_objective *objective, const sl_vectors *position,
                           sl_vectors *gradient, int node, int end) {
  const double *weight = objective->weight;
  lanes sums = {0};
  double rest = 0;
  for (int axis = 0; axis < objective->model->dimensions; axis++) {
    const double *at = position->axis[axis];
    const double *target = objective->target.axis[axis];
    double *slope = gradient->axis[axis];
    int i = node;
    for (; i + LANES <= end; i += LANES) {
      lanes miss = lanes_load(at + i) - lanes_load(target + i);
      lanes weighted = lanes_load(weight + i) * miss;
      lanes_store(slope + i, weighted);
      sums += weighted * miss;
    }
    for (; i < end; i++) {
      slope[i] = weight[i] * (at[i] - target[i]);
      rest += slope[i] * (at[i] - target[i]);
    }
  }
  return lanes_sum(sums) + rest;
}

static sl_strain_sums add_few_springs(const sl_objective *objective, const sl_vectors *position,
                                      sl_vectors *gradient) {
  const sl_model *model = objective->model;
  sl_strain_sums sums = {0};
  for (int spring = 0; spring < model->spring_count; spring++) {
    sl_span span = sl_spring_span(model, position, spring, model->dimensions);
    sl_strain strain =
        sl_hooke(objective->stiffness[spring], objective->length[spring], span.length);
    sl_spring_pull(model, spring, &span, -strain.tension, gradient, model->dimensions);
    sums.twice_energy += 2 * strain.energy;
    sums.sensitivity += fabs(strain.tension * span.length);
  }
  return sums;
}

sl_value sl_objective_evaluate(const sl_objective *objective, const sl_vectors *position,
                               sl_vectors *gradient) {
  const sl_model *model = objective->model;
  position = sl_objective_point(objective, position);
  double twice = 0;
  int node = 0;
  // A fixed node has a gradient, but no share in the value.
  for (int i = 0; i < objective->fixed_count; i++) {
    int fixed = objective->fixed_nodes[i];
    twice += weigh_misses(objective, position, gradient, node, fixed);
    weigh_misses(objective, position, gradient, fixed, fixed + 1);
    node = fixed + 1;
  }
  twice += weigh_misses(objective, position, gradient, node, model->node_count);
  sl_strain_sums sums =
      objective->springs.stiffness
          ? sl_springs_add_gradient(&objective->springs, model, position, gradient)
          : add_few_springs(objective, position, gradient);
  sl_energy_sum sum = {sums.twice_energy / 2, sums.sensitivity};
  double squared = objective->h * objective->h;
  sl_terms_add_force(objective->extra_terms, model, position, -squared, gradient);
  sl_terms_add_energy(objective->extra_terms, model, position, squared, &sum);
  twice += 2 * sum.energy;
  if (objective->middle) {
    sl_vectors_advance(gradient, gradient, 1, gradient);
    twice *= 4;
    sum.sensitivity *= 4;
  }
  return (sl_value){twice / 2, summing_error * (twice + sum.sensitivity)};
}
