// The kernels in double precision, which work on the state where it lies.
#include "core/kernels/fused.h"
#include "core/kernels/node_moves.h"
#include "core/kernels/springs.h"
#include "core/kernels/substitute.h"

static pass elastic_pass(const sl_springs *springs, const sl_model *model,
                         const sl_vectors *position, sl_vectors *force) {
  return plan_pass(springs, model, position->axis[0], force->axis[0]);
}

static void find_force(const sl_springs *springs, const sl_model *model, const sl_vectors *position,
                       sl_vectors *force) {
  sl_weigh(model, force, model->dimensions);
  pass job = elastic_pass(springs, model, position, force);
  pull_elastic(&job, &springs->layout, model->dimensions);
}

static double add_dampers(const sl_springs *springs, const sl_model *model, const sl_state *state,
                          sl_vectors *force) {
  pass job = elastic_pass(springs, model, &state->position, force);
  job.velocity = state->velocity.axis[0];
  job.strength = springs->damping;
  return lanes_sum(pull_all(job, &springs->layout, DAMPING, model->dimensions).work);
}

static void fused_substeps(const sl_springs *springs, const sl_model *model, sl_state *state,
                           const double *inverse_mass, sl_vectors *force, double h, int count) {
  pass job = elastic_pass(springs, model, &state->position, force);
  sl_weigh(model, force, model->dimensions);
  for (int i = 0; i < count; i++) {
    pull_elastic(&job, &springs->layout, model->dimensions);
    kick_and_drift_nodes(&job, NULL, model, state, inverse_mass, h);
  }
}

const sl_spring_kernels sl_double_spring_kernels = {find_force, add_dampers, fused_substeps,
                                                    move_nodes, recur};

sl_strain_sums sl_springs_add_gradient(const sl_springs *springs, const sl_model *model,
                                       const sl_vectors *position, sl_vectors *gradient) {
  totals sums = pull_all(elastic_pass(springs, model, position, gradient), &springs->layout,
                         GRADIENT, model->dimensions);
  return (sl_strain_sums){lanes_sum(sums.work), lanes_sum(sums.sensitivity)};
}

void sl_factor_solve_double(sl_factor *factor, sl_vectors *vectors, int dimensions) {
  solve(factor, vectors, dimensions);
}
