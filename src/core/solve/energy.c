#include "core/solve/energy.h"

#include "core/drive/wind.h"
#include "core/terms/terms.h"

#include <math.h>

static const double divergence_ratio = 1e6;
// A relaxed scene at rest has no energy. Its scale is that of this strain, far above rounding.
static const double noise_strain = 1e-9;
static const double single_noise_strain = 1e-7;
static const double sum_rounding = 1e-12;

static sl_energy measure(const sl_model *model, const sl_state *state) {
  sl_potential potential = sl_potential_energy(model, &state->position);
  sl_energy energy = {.elastic = potential.elastic, .gravitational = potential.gravitational};
  for (int node = 0; node < model->node_count; node++) {
    energy.kinetic += sl_node_kinetic_energy(model, state, node);
  }
  energy.total = energy.kinetic + energy.elastic + energy.gravitational;
  return energy;
}

static double scene_extent(const sl_model *model, const sl_state *state) {
  double extent = sl_vectors_largest(&state->position);
  // A lone mass at the origin has no size of its own.
  return model->node_count > 1 && extent > 0 ? extent : sl_max(extent, 1);
}

void sl_account_open(sl_account *account, const sl_model *model, const sl_state *state) {
  sl_energy energy = measure(model, state);
  *account = (sl_account){
      .initial = energy.total,
      .supplied = energy.kinetic + energy.elastic,
      .extent = scene_extent(model, state),
  };
}

void sl_account_set_agent(sl_account *account, const sl_model *model, sl_state *state,
                          sl_agent agent) {
  if (agent == account->agent) {
    return;
  }
  double total = measure(model, state).total;
  if (account->agent != SL_NOBODY) {
    double change = total - account->before_changes;
    *(account->agent == SL_BY_HAND ? &state->hand_work : &account->edits) += change;
    account->supplied += fabs(change);
  }
  account->agent = agent;
  account->before_changes = total;
}

sl_energy sl_account_report(const sl_account *account, const sl_model *model,
                            const sl_state *state) {
  sl_energy energy = measure(model, state);
  energy.dissipated = state->dissipated;
  energy.fracture = state->fracture;
  energy.hand = state->hand_work;
  energy.wind = state->wind_work;
  energy.drivers = state->driver_work;
  energy.edits = account->edits;
  energy.error = energy.total - (account->initial + energy.hand + energy.wind + energy.drivers +
                                 energy.edits - energy.dissipated - energy.fracture);
  return energy;
}

// What a fall through the scene would release, what the wind could give, and what rounding could.
static double latent_energy(const sl_account *account, const sl_model *model) {
  double gravity = fabs(model->gravity[0]) + fabs(model->gravity[1]) + fabs(model->gravity[2]);
  double fall = gravity * model->solver.time_step * model->solver.time_step;
  double noise = noise_strain * account->extent;
  double blown = sl_has_air(model) ? sl_dot3(model->wind, model->wind) / 2 : 0;
  // Contacts that are solved together leave traces of speed, even in a scene with no energy.
  double jostled = model->collisions.enabled ? 1e3 * noise / model->solver.time_step : 0;
  blown += jostled * jostled;
  double energy = 0;
  for (int node = 0; node < model->node_count; node++) {
    energy += model->pinned[node]
                  ? 0
                  : model->mass[node] * (gravity * sl_max(account->extent, fall) + blown);
  }
  for (int spring = 0; spring < model->spring_count; spring++) {
    energy += model->stiffness[spring] * noise * noise;
  }
  return energy;
}

double sl_account_noise(const sl_account *account, const sl_model *model, const sl_state *state) {
  double strain = model->solver.precision == SL_SINGLE ? single_noise_strain : noise_strain;
  double stretch = strain * account->extent;
  double noise = 0;
  for (int spring = 0; spring < model->spring_count; spring++) {
    noise += model->stiffness[spring] * stretch * stretch;
  }
  for (int node = 0; node < model->node_count; node++) {
    double height = sl_dot3(model->gravity, sl_point_of(&state->position, node).at);
    noise += sum_rounding * model->mass[node] * fabs(height);
  }
  return noise;
}

double sl_pinned_energy(const sl_model *model, const sl_state *state) {
  double energy = 0;
  for (int node = 0; node < model->node_count; node++) {
    if (model->pinned[node]) {
      energy -= model->mass[node] * sl_dot3(model->gravity, sl_point_of(&state->position, node).at);
    }
  }
  return energy;
}

static double exchanged(const sl_account *account, const sl_state *state) {
  return account->supplied + fabs(state->hand_work) + fabs(state->wind_work) +
         fabs(state->driver_work);
}

double sl_account_error_ratio(const sl_account *account, const sl_model *model,
                              const sl_state *state) {
  double error = sl_account_report(account, model, state).error;
  return error == 0 ? 0 : error / (exchanged(account, state) + latent_energy(account, model));
}

bool sl_account_diverged(const sl_account *account, const sl_model *model, const sl_state *state) {
  // This passes over NaN, which the energy does not.
  if (sl_max(sl_vectors_largest(&state->position), sl_vectors_largest(&state->velocity)) >
      SL_HUGE) {
    return true;
  }
  double error = fabs(sl_account_report(account, model, state).error);
  double scale = exchanged(account, state);
  if (error <= divergence_ratio * scale) {
    return false;
  }
  return !(error <= divergence_ratio * (scale + latent_energy(account, model)));
}
