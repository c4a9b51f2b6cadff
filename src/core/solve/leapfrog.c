#include "core/base/lanes.h"
#include "core/drive/drivers.h"
#include "core/solve/integrators.h"
#include "core/solve/large_leapfrog.h"
#include "core/solve/moves.h"

static void measure_damping(const sl_model *model, sl_state *state, const sl_workspace *work,
                            sl_vectors *damping, double weight) {
  sl_vectors_zero(damping);
  sl_add_velocity_forces(model, state, work, damping, weight);
  sl_book_reactions(model, state, damping, weight);
}

// Constraints need the start of the substep. Rather than copy it, the state swaps its arrays with
// those of work->before. Returns whichever holds the start.
static const sl_state *swap_with_before(sl_state *state, sl_workspace *work) {
  if (!work->acting.within_leapfrog && !work->acting.after_substep) {
    return state;
  }
  sl_vectors spare[] = {work->before.position, work->before.velocity};
  work->before.position = state->position;
  work->before.velocity = state->velocity;
  state->position = spare[0];
  state->velocity = spare[1];
  return &work->before;
}

// Half a kick and the drift, in one pass over the nodes.
static void kick_and_drift(const sl_model *model, sl_state *state, sl_workspace *work,
                           const sl_vectors *force, double h) {
  const sl_state *start = swap_with_before(state, work);
  const double *inverse_mass = work->inverse_mass;
  int count = model->node_count;
  for (int axis = 0; axis < model->dimensions; axis++) {
    const double *push = force->axis[axis];
    const double *old_position = start->position.axis[axis];
    const double *old_velocity = start->velocity.axis[axis];
    double *position = state->position.axis[axis];
    double *velocity = state->velocity.axis[axis];
    int node = 0;
    for (; node + LANES <= count; node += LANES) {
      lanes speed = lanes_load(old_velocity + node) +
                    h / 2 * (lanes_load(push + node) * lanes_load(inverse_mass + node));
      lanes_store(velocity + node, speed);
      lanes_store(position + node, lanes_load(old_position + node) + h * speed);
    }
    for (; node < count; node++) {
      velocity[node] = old_velocity[node] + h / 2 * (push[node] * inverse_mass[node]);
      position[node] = old_position[node] + h * velocity[node];
    }
  }
}

// Kick-drift-kick. Symplectic without damping, so the energy error stays bounded.
// The closing kick needs the damping at the velocity that it is about to give. It first predicts
// that velocity with the old damping, then swaps in the new, which keeps it second order.
void sl_leapfrog_substep(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  if (work->plan.large) {
    sl_large_substeps(model, state, work, h, 1);
    return;
  }
  sl_vectors *old_damping = &work->scratch[0];
  sl_vectors *new_damping = &work->scratch[1];
  if (work->stale & SL_CACHE_FORCE) {
    sl_workspace_refresh(model, state, work, SL_CACHE_FORCE);
  }
  const sl_vectors *force = &work->force;
  if (work->acting.velocity_forces) {
    measure_damping(model, state, work, old_damping, h / 2);
    sl_vectors_advance(new_damping, force, 1, old_damping);
    force = new_damping;
  }
  bool pushed = work->acting.drives && sl_drivers_push_within(model);
  if (pushed) {
    if (force != new_damping) {
      sl_vectors_copy(new_damping, force);
    }
    sl_drivers_add_within(model, state, 0, new_damping);
    force = new_damping;
  }

  sl_book_reactions(model, state, &work->force, h / 2);
  kick_and_drift(model, state, work, force, h);
  if (work->acting.within_leapfrog) {
    sl_correction step = sl_correction_of(model, state, work, h, false);
    sl_correct_positions(&step, work->acting.within_leapfrog);
  }

  sl_workspace_find_force(model, state, work);
  sl_book_reactions(model, state, &work->force, h / 2);
  sl_kick(model, work, &state->velocity, &work->force, h / 2);
  if (work->acting.velocity_forces) {
    sl_kick(model, work, &state->velocity, old_damping, h / 2);
  }
  if (pushed) {
    sl_vectors_zero(new_damping);
    sl_drivers_add_within(model, state, 1, new_damping);
    sl_kick(model, work, &state->velocity, new_damping, h / 2);
  }
  if (work->acting.within_leapfrog) {
    sl_correction step = sl_correction_of(model, state, work, h, false);
    sl_correct_velocities(&step, work->acting.within_leapfrog);
  }

  if (work->acting.velocity_forces) {
    measure_damping(model, state, work, new_damping, h / 2);
    sl_vectors_advance(new_damping, new_damping, -1, old_damping);
    sl_kick(model, work, &state->velocity, new_damping, h / 2);
  }
}

// Whether springs and gravity are all that acts, given that every row allows fused substeps. In
// single precision, a large scene has a quicker way even then, with other bits.
static bool is_bare(const sl_state *state, const sl_workspace *work) {
  return work->kernels && !work->acting.velocity_forces && !work->acting.within_leapfrog &&
         !work->breakable && state->held == SL_NO_NODE &&
         !(work->plan.large && work->springs.precision == SL_SINGLE);
}

bool sl_can_fuse_substeps(const sl_model *model, const sl_state *state, const sl_workspace *work) {
  return model->solver.method == SL_LEAPFROG && work->acting.allow_fusing &&
         (work->plan.large || is_bare(state, work));
}

int sl_fused_substeps(const sl_model *model, sl_state *state, sl_workspace *work, double h,
                      int count) {
  if (!is_bare(state, work)) {
    return sl_large_substeps(model, state, work, h, count);
  }
  sl_workspace_refresh(model, state, work, SL_CACHE_FORCE);
  kick_and_drift(model, state, work, &work->force, h);
  work->kernels->fused_substeps(&work->springs, model, state, work->inverse_mass, &work->force, h,
                                count - 1);
  sl_workspace_find_force(model, state, work);
  sl_kick(model, work, &state->velocity, &work->force, h / 2);
  return count;
}
