// The kernels in single precision. They work on a rounded copy of the state, which itself stays in
// double precision, so that a move too small for a float still adds up.
#define SL_SINGLE_LANES
#include "core/kernels/faces.h"
#include "core/kernels/fused.h"
#include "core/kernels/node_moves.h"
#include "core/kernels/springs.h"
#include "core/kernels/substitute.h"

void sl_round_off(float *rounded, const double *exact, size_t length) {
  size_t i = 0;
  for (; i + LANES <= length; i += LANES) {
    lanes_store(rounded + i,
                lanes_narrow((pairs){{pair_load(exact + i), pair_load(exact + i + 2)}}));
  }
  for (; i < length; i++) {
    rounded[i] = (float)exact[i];
  }
}

static pass begin_pass(const sl_springs *springs, const sl_model *model) {
  float *pulls = sl_rounded_pulls(springs, model);
  memset(pulls, 0, (size_t)(pulls - springs->rounded) * sizeof *pulls);
  return plan_pass(springs, model, springs->rounded, pulls);
}

bool sl_rounded_pull(const sl_springs *springs, const sl_model *model, bool watched) {
  pass job = begin_pass(springs, model);
  // A 1D spring's length has a sign, so it is left to the caller.
  if (!watched || model->dimensions == 1) {
    pull_elastic(&job, &springs->layout, model->dimensions);
    return watched;
  }
  lane_bits past = pull_all(job, &springs->layout, WATCHED, model->dimensions).past_limit;
  return past[0] | past[1] | past[2] | past[3];
}

void sl_rounded_total(const sl_springs *springs, const sl_model *model, sl_vectors *force) {
  int nodes = model->node_count;
  for (int axis = 0; axis < model->dimensions; axis++) {
    const float *pull = sl_rounded_pulls(springs, model) + axis * nodes;
    const double *mass = model->mass;
    double *restrict total = force->axis[axis];
    double gravity = model->gravity[axis];
    for (int node = 0; node < nodes; node++) {
      total[node] = mass[node] * gravity + pull[node];
    }
  }
}

double sl_rounded_add_dampers(const sl_springs *springs, const sl_model *model,
                              const float *velocity, float *force) {
  pass job = plan_pass(springs, model, springs->rounded, force);
  job.velocity = velocity;
  job.strength = springs->damping;
  return lanes_sum(pull_all(job, &springs->layout, DAMPING, model->dimensions).work);
}

double sl_rounded_add_wind(const sl_springs *springs, const sl_model *model,
                           const sl_face_layout *faces, const float *velocity, double h,
                           float *force) {
  return push_faces(faces, model, springs->rounded, velocity, h, force);
}

static void find_force(const sl_springs *springs, const sl_model *model, const sl_vectors *position,
                       sl_vectors *force) {
  sl_round_off(springs->rounded, position->axis[0], position->length);
  pass job = begin_pass(springs, model);
  pull_elastic(&job, &springs->layout, model->dimensions);
  sl_rounded_total(springs, model, force);
}

static double add_dampers(const sl_springs *springs, const sl_model *model, const sl_state *state,
                          sl_vectors *force) {
  size_t length = force->length;
  float *velocity = springs->rounded + 2 * length;
  float *added = velocity + length;
  sl_round_off(springs->rounded, state->position.axis[0], length);
  sl_round_off(velocity, state->velocity.axis[0], length);
  memset(added, 0, length * sizeof *added);
  double power = sl_rounded_add_dampers(springs, model, velocity, added);
  double *total = force->axis[0];
  for (size_t i = 0; i < length; i++) {
    total[i] += added[i];
  }
  return power;
}

static void fused_substeps(const sl_springs *springs, const sl_model *model, sl_state *state,
                           const double *inverse_mass, __attribute__((unused)) sl_vectors *force,
                           double h, int count) {
  sl_round_off(springs->rounded, state->position.axis[0], state->position.length);
  pass job = begin_pass(springs, model);
  for (int i = 0; i < count; i++) {
    pull_elastic(&job, &springs->layout, model->dimensions);
    kick_and_drift_nodes(&job, springs->rounded, model, state, inverse_mass, h);
  }
}

const sl_spring_kernels sl_single_spring_kernels = {find_force, add_dampers, fused_substeps,
                                                    move_nodes, recur};

void sl_factor_solve_single(sl_factor *factor, sl_vectors *vectors, int dimensions) {
  solve(factor, vectors, dimensions);
}
