#include "core/solve/adaptive.h"

#include "core/joints/response.h"
#include "core/joints/rods.h"
#include "core/solve/integrators.h"
#include "core/solve/readings.h"
#include "core/terms/tetrahedra.h"

#include <math.h>
#include <string.h>

// The ω·h to aim at.
static const double smooth_phase = 0.05;
static const double kinked_phase =
    0.02; // for a slack spring, which gains or loses a little at each jerk
static const double rod_phase = 0.015; // near the top, a pendulum's period hangs on its energy
static const double safe_phase = 0.6;

static const double spare = 1.5;
static const double fewest_with_friction = 8; // to find where a node stops
static const double swing = 8; // ω²L/g of a pendulum, such that one from the top is within `spare`

bool sl_substeps_adapt(const sl_model *model) {
  return (model->has_special_parts || model->quadratic_drag > 0 || sl_holds_volume(model)) &&
         model->solver.substeps == SL_AUTO_SUBSTEPS &&
         !sl_integrators[model->solver.method].implicit;
}

static double take_largest(double *row_sums, int count) {
  double largest = sl_vectors_largest(&(sl_vectors){{row_sums}, (size_t)count});
  memset(row_sums, 0, (size_t)count * sizeof *row_sums);
  return largest;
}

// A rod turns at its own rate, and is as stiff sideways as its tension over its length.
static double rod_rate(const sl_model *model, const sl_state *state, sl_workspace *work) {
  sl_joints *joints = &work->joints;
  if (!work->acting.jointed || joints->rod_count == 0 || model->dimensions == 1) {
    return 0;
  }
  sl_vectors_zero(&work->scratch[1]);
  sl_find_accelerations(model, state, work, &work->scratch[1]);
  double gravity = sqrt(sl_dot3(model->gravity, model->gravity));
  double by_hand = sl_find_lead(joints, model, &state->position, NULL).strength;
  double squared = 0;
  for (int i = 0; i < joints->rod_count; i++) {
    const sl_rigid_rod *rod = &joints->rods[i];
    double turning = sl_norm(sl_rod_difference(rod, &state->velocity)) / rod->length;
    double sideways = 2 * (fabs(joints->tension[i]) + by_hand) * sl_rod_mobility(joints, rod);
    squared = sl_max(
        squared, sl_max(turning * turning + sideways / rod->length, swing * gravity / rod->length));
  }
  return sqrt(squared);
}

static bool has_slack(const sl_model *model) {
  bool any = false;
  for (int spring = 0; !any && spring < model->spring_count; spring++) {
    any = model->slack[spring] && sl_spring_acts(model, spring);
  }
  return any;
}

int sl_choose_substeps(const sl_model *model, const sl_state *state, sl_workspace *work) {
  double turning = rod_rate(model, state, work);
  double *row_sums = work->scratch[0].axis[0];
  take_largest(row_sums, model->node_count);
  for (sl_rows left = work->acting.extra_terms; left; left = sl_other_rows(left)) {
    if (sl_first_term(left)->add_motion_bound) {
      sl_first_term(left)->add_motion_bound(model, state, row_sums);
    }
  }
  double frequency = sqrt(take_largest(row_sums, model->node_count));
  for (sl_rows left = work->acting.velocity_forces; left; left = sl_other_rows(left)) {
    if (sl_first_velocity_force(left)->add_motion_bound) {
      sl_first_velocity_force(left)->add_motion_bound(model, state, row_sums);
    }
  }
  double decay_rate = take_largest(row_sums, model->node_count);

  double h = model->solver.time_step;
  double accurate = h * sl_max(sl_max(frequency / (has_slack(model) ? kinked_phase : smooth_phase),
                                      decay_rate / smooth_phase),
                               turning / rod_phase);
  double effort = model->spring_count - model->damage.count;
  effort += sl_holds_volume(model) ? SL_TETRAHEDRON_EFFORT * model->tetrahedron_count : 0;
  if (work->acting.jointed) {
    accurate = sl_max(accurate, work->joints.rubs ? fewest_with_friction : 0);
    effort += 3 * work->joints.effort;
  }
  double affordable = SL_WORK_BUDGET / sl_max(effort, 1) / spare;
  double needed =
      sl_max(sl_min(accurate, affordable), h * (frequency + decay_rate + turning) / safe_phase);
  if (!(needed > sl_max(state->chosen_substeps, work->substep_range.substeps / spare))) {
    return state->chosen_substeps;
  }
  return (int)sl_min(ceil(spare * needed), SL_MAX_SUBSTEPS);
}
