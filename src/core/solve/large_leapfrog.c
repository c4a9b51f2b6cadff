#include "core/solve/large_leapfrog.h"

#include "core/constraints/contact.h"
#include "core/solve/moves.h"

#include <math.h>

typedef struct stepper {
  const sl_model *model;
  sl_state *state;
  sl_workspace *work;
  const sl_spring_kernels *kernels; // of the precision that forces are kept in
  sl_node_pass pass;
  sl_carrying carrying;
  unsigned with; // SL_WITH_DRAG and SL_WITH_CARRIED, as they are needed
  sl_correction correction;
  // Unless they work between the passes, constraints need each substep to begin and end apart.
  sl_rows constraints;
  bool apart;
} stepper;

// In strips, whose masses stay in the cache.
static sl_node_sums pass_over_nodes(const stepper *run, unsigned moves) {
  sl_node_sums sums = {0};
  for (int first = 0, count; first < run->model->node_count; first += count) {
    int left = run->model->node_count - first;
    count = left < 4 ? 1 : left < SL_STRIP ? left / 4 * 4 : SL_STRIP;
    run->kernels->move_nodes(&run->pass, first, count, run->with | moves, &sums);
  }
  return sums;
}

static void copy_velocities(const stepper *run) {
  if (run->with) {
    sl_carried_copy_velocities(&run->carrying);
  }
}

// Each half kick does the work of its impulse at the mean of the velocities before and after it.
// `side` is −1 for the one that ends a substep, and 1 for the one that begins the next.
static void book_half_kick(const stepper *run, const sl_node_sums *sums, double side) {
  double half = run->pass.h / 2;
  sl_state *state = run->state;
  state->dissipated += half * run->model->air_drag * sums->speeds;
  if (run->with & SL_WITH_CARRIED) {
    double all = half * (sums->power + side * sums->lead / 2);
    double by_wind = run->carrying.dampers ? half * run->work->carried.wind_power : all;
    state->wind_work += by_wind;
    state->dissipated += by_wind - all;
  }
}

static void total_force_on(const stepper *run, int node, sl_vectors *total) {
  const sl_model *model = run->model;
  const sl_carrying *job = &run->carrying;
  for (int axis = 0; axis < model->dimensions; axis++) {
    size_t i = (size_t)axis * (size_t)model->node_count + (size_t)node;
    double force = sl_carried_read(job, run->pass.pull, i) +
                   (job->rounded ? model->mass[node] * model->gravity[axis] : 0);
    if (run->with & SL_WITH_CARRIED) {
      force += sl_carried_read(job, run->pass.carried, i);
    }
    total->axis[axis][node] = force - model->air_drag * run->state->velocity.axis[axis][node];
  }
}

// For one half kick.
static void book_reactions(const stepper *run) {
  const sl_grips *grips = &run->model->grips;
  sl_vectors *total = &run->work->scratch[1];
  for (int i = 0; i < grips->first[grips->count]; i++) {
    total_force_on(run, grips->nodes[i], total);
  }
  if (run->state->held != SL_NO_NODE) {
    total_force_on(run, run->state->held, total);
  }
  sl_book_reactions(run->model, run->state, total, run->pass.h / 2);
}

// In one pass over the nodes, what is left to end a substep, and then the start of the next.
static void move_on(stepper *run, bool ending, bool beginning) {
  unsigned left = run->with & SL_WITH_CARRIED ? SL_AMEND | (run->apart ? 0 : SL_END)
                  : run->apart                ? 0
                                              : SL_PREDICT | SL_END;
  unsigned begin = SL_BEGIN | (run->constraints ? SL_WITH_FASTEST : 0);
  sl_node_sums sums = pass_over_nodes(run, (ending ? left : 0) | (beginning ? begin : 0));
  run->correction.travel = run->pass.h * sqrt(sums.fastest[0] + sums.fastest[1] + sums.fastest[2]);
  if (ending) {
    book_half_kick(run, &sums, -1);
    book_reactions(run);
  }
  if (beginning) {
    book_half_kick(run, &sums, 1);
    book_reactions(run);
  }
}

static void correct_positions(const stepper *run) {
  sl_correct_positions(&run->correction, run->constraints);
  if (run->apart) {
    const sl_vectors *position = &run->state->position;
    if (run->pass.rounded) {
      sl_round_off(run->pass.rounded, position->axis[0], position->length);
    }
    copy_velocities(run);
  }
}

// Also notes whether a spring may have broken. Whatever is outside reads work->force.
static void find_force(const stepper *run, bool last) {
  sl_workspace *work = run->work;
  if (!run->carrying.rounded) {
    sl_workspace_find_force(run->model, run->state, work);
    work->overstrained = work->breakable;
    return;
  }
  work->overstrained = sl_rounded_pull(&work->springs, run->model, work->breakable);
  if (last || work->overstrained || run->apart) {
    sl_rounded_total(&work->springs, run->model, &work->force);
  }
}

// As much of the closing kick as constraints, dampers and wind need to see.
static void predict(stepper *run) {
  bool carries = run->with & SL_WITH_CARRIED;
  if (run->apart) {
    pass_over_nodes(run, SL_PREDICT | SL_END);
  }
  sl_correct_velocities(&run->correction, run->constraints);
  if (run->apart) {
    copy_velocities(run);
  } else if (carries) {
    pass_over_nodes(run, SL_PREDICT);
  }
  if (carries) {
    sl_carried_find_change(&run->carrying);
    run->pass.change = run->work->carried.change;
  }
}

static stepper describe(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  const sl_acting_rows *acting = &work->acting;
  bool rounded = work->kernels == &sl_single_spring_kernels && !acting->extra_terms;
  // Walls and obstacles are the only constraints that allow fusing. Under heavier drag, a velocity
  // cannot be found again from what a kick made of it.
  bool between = acting->allow_fusing && model->dimensions > 1 &&
                 h * model->air_drag <= work->substep_range.extremes.mass;
  stepper run = {
      model,
      state,
      work,
      rounded ? &sl_single_spring_kernels : &sl_double_spring_kernels,
      .carrying = {&work->carried,
                   {model, state, &work->springs, work->kernels, &work->wind_faces, h},
                   &work->plan,
                   work->inverse_mass,
                   .rounded = rounded},
      .with = model->air_drag > 0 ? SL_WITH_DRAG : 0,
      .correction = sl_correction_of(model, state, work, h, false),
      .constraints = acting->within_leapfrog,
      .apart = acting->within_leapfrog && !between,
  };
  for (sl_rows left = acting->velocity_forces; left; left = sl_other_rows(left)) {
    run.carrying.dampers |= sl_first_velocity_force(left) == &sl_damper_force;
    run.carrying.wind |= sl_first_velocity_force(left) == &sl_wind_force;
  }
  run.with |= run.carrying.dampers || run.carrying.wind ? SL_WITH_CARRIED : 0;
  return run;
}

static sl_node_pass plan_pass(const stepper *run, double h) {
  const sl_model *model = run->model;
  const sl_workspace *work = run->work;
  const sl_carried *carried = &work->carried;
  sl_node_pass pass = {model,       run->state,         h,
                       model->mass, work->inverse_mass, .pull = work->force.axis[0]};
  if (run->carrying.rounded) {
    pass.pull = sl_rounded_pulls(&work->springs, model);
    pass.mass = carried->masses;
    pass.inverse_mass = carried->masses + model->node_count;
    pass.rounded = work->springs.rounded;
  }
  pass.copy = run->with ? carried->velocity : NULL;
  pass.carried = run->with & SL_WITH_CARRIED ? carried->force : NULL;
  pass.change = carried->change;
  return pass;
}

bool sl_large_reserve(const sl_model *model, sl_workspace *work) {
  if (model->solver.method != SL_LEAPFROG || model->node_count < SL_FEWEST_NODES_OF_LARGE) {
    return true;
  }
  const sl_extremes *extremes = &work->substep_range.extremes;
  bool damped = extremes->damping > 0 || model->air_drag > 0 || sl_has_air(model);
  return sl_carried_reserve(&work->carried, model, damped) &&
         sl_contacts_reserve_watch(&work->contacts, model) &&
         (extremes->break_strain == 0 || sl_springs_reserve_limits(&work->springs));
}

int sl_large_substeps(const sl_model *model, sl_state *state, sl_workspace *work, double h,
                      int count) {
  sl_workspace_refresh(model, state, work, SL_CACHE_FORCE);
  stepper run = describe(model, state, work, h);
  // Where substeps cannot be fused, something may have moved the nodes or the surfaces since.
  if (!work->carried.valid || !work->acting.allow_fusing) {
    work->contacts.watch.valid = false;
    copy_velocities(&run);
  }
  if (!work->carried.valid) {
    sl_carried_begin(&run.carrying, &work->force);
  }
  run.pass = plan_pass(&run, h);
  run.correction.pass = run.apart ? NULL : &run.pass;
  if (run.apart || work->acting.after_substep) {
    sl_state_copy_motion(&work->before, state);
    count = 1;
  }
  int taken = 0;
  do {
    move_on(&run, taken > 0, true);
    correct_positions(&run);
    find_force(&run, ++taken == count);
    predict(&run);
  } while (taken < count && !work->overstrained);
  move_on(&run, true, false);
  return taken;
}
