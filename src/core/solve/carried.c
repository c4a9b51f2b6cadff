#include "core/solve/carried.h"

#include <stdlib.h>
#include <string.h>

// The wind may at most stop the flow in so many substeps, which leaves the dampers their stability.
static const double wind_substeps = 4;

bool sl_carried_reserve(sl_carried *carried, const sl_model *model, bool damped) {
  bool ok = true;
  if (!carried->masses && model->solver.precision == SL_SINGLE) {
    carried->masses = sl_allocate(2 * (size_t)model->node_count, sizeof(float), &ok);
  }
  if (ok && damped && !carried->force) {
    void **arrays[] = {&carried->force,  &carried->change, &carried->velocity,
                       &carried->latest, &carried->next,   &carried->trial};
    size_t count = sizeof arrays / sizeof *arrays;
    size_t length = (size_t)model->node_count * (size_t)model->dimensions;
    double *block = sl_allocate(count * length, sizeof(double), &ok);
    for (size_t i = 0; ok && i < count; i++) {
      *arrays[i] = block + i * length;
    }
  }
  return ok;
}

void sl_carried_destroy(sl_carried *carried) {
  free(carried->masses);
  free(carried->force);
}

static size_t bytes_of(const sl_carrying *job) {
  return job->motion.state->position.length * (job->rounded ? sizeof(float) : sizeof(double));
}

static void store(const sl_carrying *job, void *values, size_t i, double value) {
  if (job->rounded) {
    ((float *)values)[i] = (float)value;
  } else {
    ((double *)values)[i] = value;
  }
}

// Adds one row's force, in double precision. Returns the watts given.
static double add_row(const sl_carrying *job, const sl_velocity_force *row, double *velocity,
                      double *force) {
  const sl_model *model = job->motion.model;
  sl_state trial = {job->motion.state->position,
                    .velocity = sl_vectors_over(velocity, model->node_count, model->dimensions)};
  sl_vectors sum = sl_vectors_over(force, model->node_count, model->dimensions);
  sl_motion motion = job->motion;
  motion.state = &trial;
  motion.h *= wind_substeps;
  return row->add_force(&motion, &sum);
}

static void add_dampers(const sl_carrying *job, void *velocity, void *force) {
  if (job->rounded) {
    sl_rounded_add_dampers(job->motion.springs, job->motion.model, velocity, force);
  } else {
    add_row(job, &sl_damper_force, velocity, force);
  }
}

static void add_forces(const sl_carrying *job, void *force) {
  const sl_motion *motion = &job->motion;
  void *velocity = job->carried->velocity;
  if (job->dampers) {
    add_dampers(job, velocity, force);
  }
  job->carried->wind_power =
      !job->wind ? 0
      : job->rounded
          ? sl_rounded_add_wind(motion->springs, motion->model, &motion->wind_faces->layout,
                                velocity, wind_substeps * motion->h, force)
          : add_row(job, &sl_wind_force, velocity, force);
}

// Multiplies `change` by Φ(G). The iteration for (1 + G)y = change is y₀ = 0 and
// yₖ₊₁ = yₖ₋₁ + ωₖ₊₁((change − (1 + G)yₖ)/centre + yₖ − yₖ₋₁), where ωₖ₊₁ = 2σTₖ(σ)/Tₖ₊₁(σ).
static void temper_change(const sl_carrying *job) {
  sl_carried *carried = job->carried;
  const sl_model *model = job->motion.model;
  const sl_spring_kernels *kernels =
      job->rounded ? &sl_single_spring_kernels : &sl_double_spring_kernels;
  double centre = 1 + job->plan->damping_reach / 2;
  double sigma = 1 + 2 / job->plan->damping_reach;
  double chebyshev[] = {1, sigma};
  memset(carried->latest, 0, bytes_of(job));
  memcpy(carried->next, carried->change, bytes_of(job));
  const void *inverse_mass =
      job->rounded ? carried->masses + model->node_count : (const void *)job->inverse_mass;
  sl_recurrence turn = {carried->change, inverse_mass,  carried->latest,    carried->next,
                        carried->trial,  job->motion.h, .scale = 1 / centre};
  for (int stage = 1; stage < job->plan->stages; stage++) {
    double following = 2 * sigma * chebyshev[1] - chebyshev[0];
    double weight = 2 * sigma * chebyshev[1] / following;
    chebyshev[0] = chebyshev[1];
    chebyshev[1] = following;
    turn.of_latest = centre - 1;
    turn.of_earlier = centre * (1 - weight) / weight;
    kernels->recur(&turn, model->node_count, model->dimensions);
    add_dampers(job, carried->trial, carried->next);
    turn.scale = weight / centre;
  }
  // The iteration falls short of Φ(0) = 1 by 1/Tₛ(σ).
  turn.scale *= chebyshev[1] / (chebyshev[1] - 1);
  kernels->recur(&turn, model->node_count, model->dimensions);
  carried->latest = carried->change;
  carried->change = turn.latest;
}

void sl_carried_find_change(const sl_carrying *job) {
  add_forces(job, job->carried->change);
  if (job->dampers && job->plan->stages > 1) {
    temper_change(job);
  }
}

// A sudden jerk would overshoot as an amendment does, and is tempered likewise. The part of each
// node's force that only resists the other forces, as in a creep, is steady and is kept whole.
static void temper_force(const sl_carrying *job, const sl_vectors *others) {
  sl_carried *carried = job->carried;
  size_t nodes = (size_t)job->motion.model->node_count;
  for (size_t node = 0; node < nodes; node++) {
    double squared = 0;
    double resisted = 0;
    for (size_t i = node; i < others->length; i += nodes) {
      double force = sl_carried_read(job, carried->force, i);
      squared += force * force;
      resisted -= force * others->axis[0][i];
    }
    double sudden = resisted >= squared ? 0 : resisted <= 0 ? 1 : 1 - resisted / squared;
    for (size_t i = node; i < others->length; i += nodes) {
      double force = sl_carried_read(job, carried->force, i);
      store(job, carried->change, i, sudden * force);
      store(job, carried->force, i, force - sudden * force);
    }
  }
  temper_change(job);
  for (size_t i = 0; i < others->length; i++) {
    store(job, carried->force, i,
          sl_carried_read(job, carried->force, i) + sl_carried_read(job, carried->change, i));
  }
}

void sl_carried_copy_velocities(const sl_carrying *job) {
  const sl_vectors *velocity = &job->motion.state->velocity;
  if (job->rounded) {
    sl_round_off(job->carried->velocity, velocity->axis[0], velocity->length);
  } else {
    memcpy(job->carried->velocity, velocity->axis[0], bytes_of(job));
  }
}

void sl_carried_begin(const sl_carrying *job, const sl_vectors *others) {
  sl_carried *carried = job->carried;
  const sl_model *model = job->motion.model;
  size_t nodes = (size_t)model->node_count;
  carried->valid = true;
  if (job->rounded) {
    sl_round_off(carried->masses, model->mass, nodes);
    sl_round_off(carried->masses + nodes, job->inverse_mass, nodes);
    sl_round_off(job->motion.springs->rounded, job->motion.state->position.axis[0], others->length);
  }
  if (job->dampers || job->wind) {
    memset(carried->force, 0, bytes_of(job));
    add_forces(job, carried->force);
  }
  if (job->dampers && job->plan->stages > 1) {
    temper_force(job, others);
  }
}
