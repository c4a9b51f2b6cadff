#include "core/solve/substeps.h"

#include "core/collisions/faces/faces.h"
#include "core/solve/integrators.h"
#include "core/solve/shortcuts.h"
#include "core/terms/tetrahedra.h"

#include <math.h>
#include <string.h>

static const double accurate_phase = 0.05; // ω·h that `auto` aims at
static const double stable_phase = 1.5;    // leapfrog's limit is 2

// What violent motion needs, where the budget has left ω·h near the limit of stability.
static const double bouncing_phase = 1;    // ω·h while nodes meet walls
static const double bouncing_travel = 0.1; // of a mean rest length, in one such substep
static const double crushed_phase = 0.16;  // ω·h if every spring were crushed
static const double most_wobble = 0.02;    // of the energy
static const double most_heating = 0.005;  // of the energy in a second, by rounding

// Of solve/carried.h. (1 + G)Φ is at most (T + 1)/(T − 1), where T = Tₛ(1 + 2/γh). So T = 3 is the
// limit of stability, and the wind needs some of what is left.
enum { MOST_STAGES = 16 };
static const double least_chebyshev = 3.125, least_chebyshev_in_wind = 5;
static const double reach_of_most_stages = 190;

static double largest(const double *values, int count) {
  double result = 0;
  for (int i = 0; i < count; i++) {
    result = sl_max(result, values[i]);
  }
  return result;
}

static double bound_frequency(const sl_model *model, double *row_sums) {
  memset(row_sums, 0, (size_t)model->node_count * sizeof *row_sums);
  for (sl_rows left = sl_acting_terms(model); left; left = sl_other_rows(left)) {
    if (sl_first_term(left)->add_bound) {
      sl_first_term(left)->add_bound(model, row_sums);
    }
  }
  return sqrt(largest(row_sums, model->node_count));
}

static double bound_decay_rate(const sl_model *model, double *row_sums) {
  memset(row_sums, 0, (size_t)model->node_count * sizeof *row_sums);
  for (sl_rows left = sl_acting(sl_velocity_forces, model, SL_NO_SHORTCUT); left;
       left = sl_other_rows(left)) {
    if (sl_first_velocity_force(left)->add_bound) {
      sl_first_velocity_force(left)->add_bound(model, row_sums);
    }
  }
  return largest(row_sums, model->node_count);
}

static sl_extremes find_extremes(const sl_model *model, double *degree) {
  sl_extremes extremes = {
      .stiffness = largest(model->stiffness, model->spring_count),
      .damping = largest(model->damping, model->spring_count),
      .drag = largest(model->drag, model->node_count),
      .break_strain = largest(model->break_strain, model->spring_count),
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

static bool chooses_substeps(const sl_model *model) {
  return model->solver.substeps == SL_AUTO_SUBSTEPS &&
         !sl_integrators[model->solver.method].implicit;
}

static double accurate_substeps(const sl_model *model, double frequency, double decay_rate) {
  double fastest = sl_max(sl_max(frequency, decay_rate), sl_fastest_drive(model));
  return ceil(model->solver.time_step * fastest / accurate_phase);
}

// Drivers push between substeps, where a force that is carried would miss it.
static bool is_large(const sl_model *model) {
  return model->solver.method == SL_LEAPFROG && model->node_count >= SL_FEWEST_NODES_OF_LARGE &&
         model->drivers.count == 0 && !sl_has_joints(model) &&
         !sl_acting(sl_velocity_forces, model, SL_FUSED_SUBSTEPS);
}

static double bound_drag_rate(const sl_model *model) {
  double mobility = 0;
  for (int node = 0; model->air_drag > 0 && node < model->node_count; node++) {
    mobility = sl_max(mobility, sl_mobility(model, node));
  }
  return model->air_drag * mobility;
}

static double bound_damper_rate(const sl_model *model, double *row_sums) {
  memset(row_sums, 0, (size_t)model->node_count * sizeof *row_sums);
  sl_damper_force.add_bound(model, row_sums);
  return largest(row_sums, model->node_count);
}

// A substep is stable if it is no longer than stable_phase / `rate`.
static double count_substeps(const sl_model *model, double frequency, double decay_rate,
                             double rate) {
  if (!chooses_substeps(model)) {
    return sl_max(model->solver.substeps, 1);
  }
  double h = model->solver.time_step;
  double accurate = accurate_substeps(model, frequency, decay_rate);
  double effort = model->spring_count - model->damage.count + sl_face_effort(model) +
                  (sl_holds_volume(model) ? SL_TETRAHEDRON_EFFORT * model->tetrahedron_count : 0);
  double affordable = floor(SL_WORK_BUDGET / sl_max(effort, 1));
  double stable = ceil(h * rate / stable_phase);
  return sl_max(sl_max(sl_min(accurate, affordable), stable), 1);
}

sl_substep_range sl_find_substep_range(const sl_model *model, double *scratch) {
  double frequency = bound_frequency(model, scratch);
  double decay_rate = bound_decay_rate(model, scratch);
  double rate = frequency + decay_rate;
  bool large = is_large(model);
  double damper_rate = large ? bound_damper_rate(model, scratch) : 0;
  if (large) {
    rate = sl_max(frequency + bound_drag_rate(model),
                  damper_rate * stable_phase / reach_of_most_stages);
  }
  double substeps = count_substeps(model, frequency, decay_rate, rate);
  double accurate = sl_min(accurate_substeps(model, frequency, decay_rate), SL_MAX_SUBSTEPS);
  return (sl_substep_range){
      .substeps = substeps,
      .most_substeps = chooses_substeps(model) ? sl_max(accurate, substeps) : substeps,
      .frequency = frequency,
      .stable_step = rate > 0 ? stable_phase / rate : (double)INFINITY,
      .large = large,
      .damper_rate = damper_rate,
      .extremes = find_extremes(model, scratch),
  };
}

typedef struct spring_survey {
  double crushed; // the part of them that are under half their rest length
  double mean_rest_length;
  double energy, stiffness; // of them all
  double shaking;           // Σ k(dl/dt)², which is on average Σ F²/m
} spring_survey;

SL_KERNEL spring_survey survey_in(const sl_model *model, const sl_state *state, int dimensions) {
  spring_survey found = {0};
  int acting = 0;
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (!sl_spring_acts(model, spring)) {
      continue;
    }
    sl_span span = sl_spring_span(model, &state->position, spring, dimensions);
    double rate = sl_spring_rate(model, &state->velocity, spring, &span, dimensions);
    double rest_length = model->rest_length[spring];
    acting++;
    // A 1D spring is linear at any length.
    found.crushed += dimensions > 1 && 2 * span.length < rest_length;
    found.mean_rest_length += dimensions > 1 ? rest_length : 0;
    found.energy += sl_hooke(model->stiffness[spring], rest_length, span.length).energy;
    found.stiffness += model->stiffness[spring];
    found.shaking += model->stiffness[spring] * rate * rate;
  }
  found.crushed /= sl_max(acting, 1);
  found.mean_rest_length /= sl_max(acting, 1);
  return found;
}

static spring_survey survey_springs(const sl_model *model, const sl_state *state) {
  return model->dimensions == 1   ? survey_in(model, state, 1)
         : model->dimensions == 2 ? survey_in(model, state, 2)
                                  : survey_in(model, state, 3);
}

static double energy_in_play(const sl_model *model, const sl_state *state, double elastic) {
  double energy = elastic + fabs(sl_gravitational_energy(model, &state->position));
  for (int node = 0; node < model->node_count; node++) {
    energy += sl_node_kinetic_energy(model, state, node);
  }
  return energy;
}

// Of the nodes that may meet a wall in this step, the greatest speed towards or away from it.
// Negative if there are none.
static double fastest_bounce(const sl_model *model, const sl_state *state) {
  double h = model->solver.time_step;
  double fastest = -1;
  for (int axis = 0; model->walls.rule != SL_WALLS_NONE && axis < model->dimensions; axis++) {
    for (int node = 0; node < model->node_count; node++) {
      double at = state->position.axis[axis][node];
      double speed = fabs(state->velocity.axis[axis][node]) + h * fabs(model->gravity[axis]);
      double gap = sl_min(at - model->walls.min[axis], sl_upper_limit(model, node, axis) - at);
      if (gap <= h * speed && !model->pinned[node]) {
        fastest = sl_max(fastest, speed);
      }
    }
  }
  return fastest;
}

// Leapfrog keeps energy near its limit only under smooth forces. A bounce is a kink, and so is a
// spring whose ends pass close by each other, and each adds a little. The heat then crushes more
// springs, and the run blows up.
static double rate_for_kinks(const sl_substep_range *range, const sl_model *model,
                             const sl_state *state, const spring_survey *springs) {
  // The heating goes as the part that is crushed × (ω·h)⁴.
  double rate = range->frequency * sqrt(sqrt(springs->crushed)) / crushed_phase;
  double speed = fastest_bounce(model, state);
  if (speed >= 0) {
    rate = sl_max(rate, range->frequency / bouncing_phase);
  }
  if (springs->mean_rest_length > 0) {
    rate = sl_max(rate, speed / (bouncing_travel * springs->mean_rest_length));
  }
  return rate;
}

// In watts. Positions that are rounded to floats give each node a random kick in every substep.
static double rounding_heat(const sl_substep_range *range, const sl_state *state,
                            const spring_survey *springs, double h) {
  double rounding = 0x1p-24 * sl_vectors_largest(&state->position);
  return springs->stiffness * rounding * rounding * range->frequency * range->frequency * h / 16;
}

static sl_step_plan plan_substeps(const sl_substep_range *range, const sl_model *model,
                                  const sl_state *state) {
  if (range->substeps >= range->most_substeps) {
    return (sl_step_plan){.substeps = (int)range->substeps};
  }
  spring_survey springs = survey_springs(model, state);
  double energy = energy_in_play(model, state, springs.energy);
  // Leapfrog's energy is out by h²ΣF²/8m. That matters where most of it is in the fastest modes.
  double rate = energy > 0 ? sqrt(springs.shaking / (8 * most_wobble * energy)) : 0;
  rate = sl_max(rate, rate_for_kinks(range, model, state, &springs));
  double time_step = model->solver.time_step;
  double substeps = sl_clamp(ceil(rate * time_step), range->substeps, range->most_substeps);
  return (sl_step_plan){
      .substeps = (int)substeps,
      .avoids_floats =
          model->solver.precision == SL_SINGLE &&
          rounding_heat(range, state, &springs, time_step / substeps) > most_heating * energy,
  };
}

static int count_stages(double reach, double least) {
  // Tₛ(σ) is at least σ, so light damping takes one.
  if (reach * (least - 1) <= 2) {
    return 1;
  }
  double sigma = 1 + 2 / reach;
  double chebyshev[] = {1, sigma};
  int stages = 1;
  for (; stages < MOST_STAGES && chebyshev[1] < least; stages++) {
    double following = 2 * sigma * chebyshev[1] - chebyshev[0];
    chebyshev[0] = chebyshev[1];
    chebyshev[1] = following;
  }
  return stages;
}

sl_step_plan sl_plan_step(const sl_substep_range *range, const sl_model *model,
                          const sl_state *state) {
  sl_step_plan plan = plan_substeps(range, model, state);
  plan.large = range->large;
  plan.stages = 1;
  if (range->damper_rate > 0) {
    plan.damping_reach = range->damper_rate * model->solver.time_step / plan.substeps;
    plan.stages = count_stages(plan.damping_reach,
                               sl_has_air(model) ? least_chebyshev_in_wind : least_chebyshev);
  }
  return plan;
}

bool sl_substeps_surely_fit(const sl_model *model, const sl_extremes *extremes) {
  double reach = 2 * extremes->degree / extremes->mass;
  double frequency = sqrt(reach * extremes->stiffness);
  double decay_rate =
      reach * extremes->damping + (model->air_drag + extremes->drag) / extremes->mass;
  // Strictly below the cap, which leaves a substep for rounding.
  return sl_all_allow(model, SL_QUICK_SUBSTEP_CHECK) &&
         count_substeps(model, frequency, decay_rate, frequency + decay_rate) < SL_MAX_SUBSTEPS;
}
