#include "core/pace.h"

#include "core/integrators/integrators.h"
#include "core/membrane.h"

#include <math.h>
#include <string.h>

static const double accurate_phase = 0.05; // ω·h that `auto` aims at
static const double stable_phase = 1.5;    // leapfrog's limit is 2
static const double work_budget = 400000;  // spring updates in one time step

static double largest(const double *values, int count) {
  double result = 0;
  for (int i = 0; i < count; i++) {
    result = sl_max(result, values[i]);
  }
  return result;
}

// The largest row sum is Gershgorin's bound on the eigenvalues of M^-½ (Λ + diagonal·I) M^-½, where
// Λ is the Laplacian with these weights. A spring is never stiffer in any direction than along
// itself, so the bound holds in every configuration and the plan need not follow the state.
static void sum_rows(const sl_model *model, const double *weight, double diagonal,
                     double *row_sum) {
  for (int node = 0; node < model->node_count; node++) {
    row_sum[node] = diagonal * sl_mobility(model, node);
  }
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (!sl_spring_acts(model, spring) || weight[spring] == 0) {
      continue;
    }
    double from = sl_mobility(model, model->from[spring]);
    double to = sl_mobility(model, model->to[spring]);
    double coupling = sqrt(from * to);
    row_sum[model->from[spring]] += weight[spring] * (from + coupling);
    row_sum[model->to[spring]] += weight[spring] * (to + coupling);
  }
}

static sl_extremes find_extremes(const sl_model *model, double *degree) {
  sl_extremes extremes = {
      .stiffness = largest(model->stiffness, model->spring_count),
      .damping = largest(model->damping, model->spring_count),
      .mass = SL_HUGE,
  };
  memset(degree, 0, (size_t)model->node_count * sizeof *degree);
  for (int spring = 0; spring < model->spring_count; spring++) {
    degree[model->from[spring]]++;
    degree[model->to[spring]]++;
  }
  for (int node = 0; node < model->node_count; node++) {
    extremes.mass = sl_min(extremes.mass, model->mass[node]);
  }
  extremes.degree = largest(degree, model->node_count);
  return extremes;
}

static double count_substeps(const sl_model *model, double frequency, double decay_rate) {
  if (model->solver.substeps != SL_AUTO_SUBSTEPS) {
    return model->solver.substeps;
  }
  if (sl_integrators[model->solver.method].implicit) {
    return 1;
  }
  double h = model->solver.time_step;
  double accurate =
      ceil(h * sl_max(sl_max(frequency, decay_rate), sl_fastest_driver(&model->drivers)) /
           accurate_phase);
  double affordable = floor(work_budget / sl_max(model->spring_count - model->damage.count, 1));
  double stable = ceil(h * (frequency + decay_rate) / stable_phase);
  return sl_max(sl_max(sl_min(accurate, affordable), stable), 1);
}

sl_pace sl_pace_plan(const sl_model *model, double *scratch) {
  sum_rows(model, model->stiffness, 0, scratch);
  sl_add_membrane_bounds(model, scratch);
  double frequency = sqrt(largest(scratch, model->node_count));
  sum_rows(model, model->damping, model->air_drag, scratch);
  double decay_rate = largest(scratch, model->node_count);
  double rate = frequency + decay_rate;
  return (sl_pace){
      .substeps = count_substeps(model, frequency, decay_rate),
      .stable_step = rate > 0 ? stable_phase / rate : (double)INFINITY,
      .extremes = find_extremes(model, scratch),
  };
}

bool sl_pace_surely_fits(const sl_model *model, const sl_extremes *extremes) {
  double reach = 2 * extremes->degree / extremes->mass;
  double frequency = sqrt(reach * extremes->stiffness);
  double decay_rate = reach * extremes->damping + model->air_drag / extremes->mass;
  // Strictly below the cap, which leaves a substep for rounding.
  return model->membranes.count == 0 &&
         count_substeps(model, frequency, decay_rate) < SL_MAX_SUBSTEPS;
}
