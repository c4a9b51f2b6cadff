#include "core/lab/hand.h"

#include "core/collisions/faces/faces.h"
#include "core/collisions/impacts.h"
#include "core/collisions/train.h"
#include "core/constraints/cone.h"
#include "core/joints/assembly.h"
#include "core/lab/mechanics.h"
#include "core/lab/recording.h"
#include "core/lab/step.h"

#include <math.h>
#include <string.h>

static const double at_rest[SL_MAX_DIMENSIONS] = {0};

static sl_status check_held(const sl_lab *lab, const double *vector) {
  if (lab->state.held == SL_NO_NODE) {
    return SL_NOTHING_HELD;
  }
  return sl_is_legal_vector(&lab->model, vector) ? SL_OK : SL_OUT_OF_RANGE;
}

static void begin_hand_edit(sl_lab *lab) {
  sl_lab_abandon_step(lab);
  sl_account_set_agent(&lab->account, &lab->model, &lab->state, SL_BY_HAND);
  lab->trace.head.interrupted = true;
  sl_recording_touch(lab);
}

static void set_held_velocity(sl_lab *lab, const double *velocity) {
  for (int axis = 0; axis < lab->model.dimensions; axis++) {
    lab->state.velocity.axis[axis][lab->state.held] = velocity[axis];
  }
}

static bool leads(sl_lab *lab) {
  if (!lab->model.has_special_parts) {
    return false;
  }
  sl_workspace_refresh(&lab->model, &lab->state, &lab->work, SL_CACHE_JOINTS);
  return lab->work.joints.led != SL_NO_NODE;
}

// Walls and obstacles are nothing to a pin.
static void keep_clear(const sl_model *model, int node, double *point) {
  if (!model->pinned[node]) {
    sl_project_to_free_space(model, node, point);
  }
}

// Brings the target to the nearest place where the held node may be.
static void limit_target(sl_lab *lab, const sl_state *state) {
  const sl_model *model = &lab->model;
  if (sl_is_guided(model, state->held)) {
    sl_point from = sl_point_of(&state->position, state->held);
    sl_point way = {{lab->hand_target[0], lab->hand_target[1], lab->hand_target[2]}};
    sl_add3(way.at, -1, from.at);
    sl_add3(from.at, 1, sl_along(sl_rail_of(model, state->held), way).at);
    memcpy(lab->hand_target, from.at, sizeof from.at);
  }
  keep_clear(model, state->held, lab->hand_target);
  if (model->dimensions == 1 && sl_has_colliders(model)) {
    // A jump that the next step will take back has not moved the others yet.
    sl_point from = lab->pin_jumped ? lab->pin_origin : sl_point_of(&state->position, state->held);
    lab->hand_target[0] = sl_train_reach(model, state, from.at[0], lab->hand_target[0]);
  }
}

static sl_point target_of(const sl_lab *lab) {
  return (sl_point){{lab->hand_target[0], lab->hand_target[1], lab->hand_target[2]}};
}

sl_status sl_lab_grab(sl_lab *lab, int node) {
  if (!lab->begun) {
    return SL_WRONG_PHASE;
  }
  if (!sl_has_node(&lab->model, node)) {
    return SL_NO_SUCH_TARGET;
  }
  if (lab->state.held != SL_NO_NODE) {
    sl_lab_release(lab, at_rest);
  }
  begin_hand_edit(lab);
  lab->state.held = node;
  lab->holds_pin = lab->model.pinned[node];
  lab->pin_jumped = false;
  lab->hand_speed = (double)INFINITY;
  set_held_velocity(lab, at_rest);
  for (int axis = 0; axis < lab->model.dimensions; axis++) {
    lab->hand_target[axis] = lab->state.position.axis[axis][node];
  }
  sl_workspace_note(&lab->work, SL_CHANGED_HAND);
  sl_lab_obey_joints(lab);
  return SL_OK;
}

sl_status sl_lab_carry_to(sl_lab *lab, const double *position, double top_speed) {
  sl_status status = top_speed > 0 ? check_held(lab, position) : SL_OUT_OF_RANGE;
  if (status == SL_OK) {
    lab->hand_speed = top_speed;
  }
  for (int axis = 0; status == SL_OK && axis < lab->model.dimensions; axis++) {
    lab->hand_target[axis] = position[axis];
  }
  if (status == SL_OK) {
    limit_target(lab, &lab->state);
  }
  return status;
}

// The held node does not jump if that would take anything through a face. The next step then
// carries it to its target, and pushes the face.
static sl_point end_of_jump(sl_lab *lab) {
  sl_point end = target_of(lab);
  if (!sl_faces_collide(&lab->model)) {
    return end;
  }
  const sl_vectors *position = &lab->state.position;
  sl_point start = sl_point_of(position, lab->state.held);
  sl_vectors *after = &lab->work.scratch[0];
  sl_workspace_refresh(&lab->model, &lab->state, &lab->work, SL_ALL_CACHES_BUT_FORCE);
  sl_vectors_copy(after, position);
  sl_point_store(after, lab->state.held, end);
  return sl_faces_way_is_clear(lab->work.faces, &lab->model, position, after) ? end : start;
}

sl_status sl_lab_move_to(sl_lab *lab, const double *position) {
  sl_status status = sl_lab_carry_to(lab, position, (double)INFINITY);
  if (status != SL_OK) {
    return status;
  }
  begin_hand_edit(lab);
  set_held_velocity(lab, at_rest);
  if (leads(lab)) {
    sl_assemble_towards(&lab->work.joints, &lab->model, &lab->state.position, target_of(lab));
    sl_point reached = sl_point_of(&lab->state.position, lab->state.held);
    memcpy(lab->hand_target, reached.at, sizeof reached.at);
    sl_lab_obey_joints(lab);
    sl_state_copy_motion(&lab->previous, &lab->state);
    return SL_OK;
  }
  // The next step makes the move again as a motion, which pushes what is in its way.
  if ((lab->holds_pin || sl_has_colliders(&lab->model)) && !lab->pin_jumped) {
    lab->pin_jumped = true;
    lab->pin_origin = sl_point_of(&lab->state.position, lab->state.held);
  }
  sl_point end = end_of_jump(lab);
  sl_point_store(&lab->state.position, lab->state.held, end);
  sl_point_store(&lab->previous.position, lab->state.held, end);
  sl_workspace_note(&lab->work, SL_CHANGED_POSITIONS);
  return SL_OK;
}

sl_status sl_lab_release(sl_lab *lab, const double *velocity) {
  sl_status status = check_held(lab, velocity);
  if (status != SL_OK) {
    return status;
  }
  begin_hand_edit(lab);
  set_held_velocity(lab, velocity);
  bool was_pin = lab->model.pinned[lab->state.held];
  lab->state.held = SL_NO_NODE;
  lab->state.chosen_substeps = 0;
  sl_workspace_note(&lab->work, SL_CHANGED_HAND);
  if (was_pin) {
    sl_lab_constrain(lab);
  } else {
    sl_lab_obey_joints(lab);
  }
  return SL_OK;
}

static double potential_energy(const sl_model *model, const sl_state *state) {
  sl_potential potential = sl_potential_energy(model, &state->position);
  return potential.elastic + potential.gravitational;
}

static void take_back_jump(sl_lab *lab, sl_state *state) {
  state->hand_work -= potential_energy(&lab->model, state);
  sl_point_store(&state->position, state->held, lab->pin_origin);
  state->hand_work += potential_energy(&lab->model, state);
  sl_workspace_note(&lab->work, SL_CHANGED_POSITIONS);
}

void sl_hand_begin_step(sl_lab *lab) {
  const sl_model *model = &lab->model;
  sl_state *state = &lab->pending.state;
  if (state->held == SL_NO_NODE) {
    return;
  }
  // The walls and obstacles may have been edited since the target was set.
  limit_target(lab, state);
  if (leads(lab)) {
    lab->work.joints.goal = target_of(lab);
    lab->work.joints.top_speed = lab->hand_speed;
    return;
  }
  if (lab->pin_jumped) {
    take_back_jump(lab, state);
  }
  double before = sl_node_kinetic_energy(model, state, state->held);
  sl_point start = sl_point_of(&state->position, state->held);
  sl_point end = target_of(lab);
  sl_point way = sl_plus(end, -1, start);
  double reach = lab->hand_speed * model->solver.time_step;
  if (sl_norm(way) > reach) {
    end = sl_plus(start, reach / sl_norm(way), way);
  }
  // It must be clear of the presses where the step leaves them.
  state->steps++;
  sl_lab_follow(lab, state);
  keep_clear(model, state->held, end.at);
  state->steps--;
  sl_lab_follow(lab, state);
  for (int axis = 0; axis < model->dimensions; axis++) {
    lab->pending.hand_target[axis] = end.at[axis];
    state->velocity.axis[axis][state->held] =
        (end.at[axis] - start.at[axis]) / model->solver.time_step;
  }
  double after = sl_node_kinetic_energy(model, state, state->held);
  state->hand_work += after - before;
  lab->pending.hand_supply = sl_max(after - before, 0);
}

void sl_hand_end_step(sl_lab *lab) {
  sl_state *state = &lab->pending.state;
  lab->pin_jumped = false;
  if (state->held == SL_NO_NODE || leads(lab)) {
    return;
  }
  // This takes away the substeps' rounding, unless a collision has stopped the node short.
  const double *target = lab->pending.hand_target;
  sl_point end = {{target[0], target[1], target[2]}};
  double miss = sl_norm(sl_plus(end, -1, sl_point_of(&state->position, state->held)));
  if (!lab->model.collisions.enabled || miss <= 1e-9 * (1 + sl_norm(end))) {
    sl_point_store(&state->position, state->held, end);
  }
  lab->account.supplied += lab->pending.hand_supply;
  sl_workspace_note(&lab->work, SL_CHANGED_POSITIONS);
}
