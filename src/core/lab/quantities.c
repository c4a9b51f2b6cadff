#include "core/lab/quantities.h"

#include "core/drive/drivers.h"
#include "core/drive/grips.h"
#include "core/model/spring.h"
#include "core/solve/readings.h"
#include "core/terms/membrane.h"

bool sl_has_channel(const sl_model *model, sl_channel channel) {
  int quantity = channel.quantity;
  bool of_grip = quantity == SL_QUANTITY_TRAVEL || quantity == SL_QUANTITY_PULL;
  int targets = sl_is_of_node(quantity)         ? model->node_count
                : sl_is_of_spring(quantity)     ? model->spring_count
                : of_grip                       ? model->grips.count
                : quantity == SL_QUANTITY_AREA  ? model->membranes.count
                : quantity == SL_QUANTITY_DRIVE ? model->drivers.count
                                                : 1;
  return quantity >= 0 && quantity < SL_QUANTITY_COUNT && channel.index >= 0 &&
         channel.index < targets && channel.axis >= 0 && channel.axis < model->dimensions &&
         (!sl_is_angular(quantity) || model->dimensions == 2);
}

sl_status sl_channel_prepare(sl_lab *lab, sl_channel channel) {
  if (!lab->begun) {
    return SL_WRONG_PHASE;
  }
  if (!sl_has_channel(&lab->model, channel)) {
    return SL_NO_SUCH_TARGET;
  }
  bool ok = true;
  if (!lab->accelerations.axis[0] &&
      (channel.quantity == SL_QUANTITY_ACCELERATION || channel.quantity == SL_QUANTITY_FORCE)) {
    lab->accelerations = sl_vectors_create(lab->model.node_count, lab->model.dimensions, &ok);
  }
  if (!ok) {
    return SL_OUT_OF_MEMORY;
  }
  return channel.quantity == SL_QUANTITY_DISPLACEMENT ? sl_equilibrium_find(lab) : SL_OK;
}

double sl_energy_part(const sl_energy *energy, int quantity) {
  const double parts[] = {energy->kinetic, energy->elastic,    energy->gravitational,
                          energy->total,   energy->dissipated, energy->fracture,
                          energy->hand,    energy->wind,       energy->drivers,
                          energy->edits,   energy->error};
  return parts[quantity - SL_QUANTITY_KINETIC];
}

static void find_accelerations(sl_lab *lab, const sl_state *state, sl_vectors *acceleration) {
  const sl_model *model = &lab->model;
  double time = sl_driver_clock(model, state);
  sl_vectors_zero(acceleration);
  sl_drivers_add_force(model, time, acceleration);
  for (int axis = 0; axis < model->dimensions; axis++) {
    for (int node = 0; node < model->node_count; node++) {
      acceleration->axis[axis][node] *= node == state->held ? 0 : sl_mobility(model, node);
    }
  }
  sl_drivers_set_motion(model, state, time, NULL, NULL, acceleration);
  sl_find_accelerations(model, state, &lab->work, acceleration);
}

// The workspace has only the springs and the hand of one state at a time.
static void note_difference(sl_lab *lab, const sl_state *state) {
  const sl_state *stepped = lab->pending.under_way ? &lab->pending.state : &lab->state;
  sl_workspace_note(&lab->work,
                    (state->broken != stepped->broken ? SL_CHANGED_PENDING_DAMAGE : 0U) |
                        (state->held != stepped->held ? SL_CHANGED_HAND : 0U));
}

static double read_from_forces(sl_lab *lab, const sl_state *state, sl_channel channel) {
  sl_vectors *acceleration = &lab->accelerations;
  note_difference(lab, state);
  find_accelerations(lab, state, acceleration);
  double value = channel.quantity == SL_QUANTITY_FORCE
                     ? sl_whole_tension(&lab->model, state, &lab->work, channel.index)
                     : acceleration->axis[channel.axis][channel.index];
  note_difference(lab, state);
  return value;
}

static double read_spin(const sl_model *model, const sl_state *state, int spring) {
  sl_span span = sl_spring_span(model, &state->position, spring, 2);
  sl_point relative = sl_point_of(&state->velocity, model->to[spring]);
  sl_add3(relative.at, -1, sl_point_of(&state->velocity, model->from[spring]).at);
  return span.length > 0 ? sl_cross(span.direction, relative.at).at[2] / span.length : 0;
}

// Between steps a state has its anchors and grips at rest, so they are set moving for the reading.
static double read_in_motion(sl_lab *lab, sl_state *state, sl_channel channel) {
  const sl_model *model = &lab->model;
  const sl_drivers *drivers = &model->drivers;
  sl_drivers_set_motion(model, state, sl_driver_clock(model, state), NULL, &state->velocity, NULL);
  sl_grips_set_moving(model, state, true);
  double value = channel.quantity == SL_QUANTITY_VELOCITY
                     ? state->velocity.axis[channel.axis][channel.index]
                 : channel.quantity == SL_QUANTITY_SPIN ? read_spin(model, state, channel.index)
                                                        : read_from_forces(lab, state, channel);
  sl_grips_set_moving(model, state, false);
  for (int i = 0; i < drivers->count; i++) {
    int node = drivers->list[i].node;
    bool moved = drivers->list[i].kind == SL_DRIVER_ANCHOR && sl_is_anchored(model, state, node);
    for (int axis = 0; moved && axis < model->dimensions; axis++) {
      state->velocity.axis[axis][node] = 0;
    }
  }
  return value;
}

static double read_spring(const sl_model *model, const sl_state *state, sl_channel channel) {
  int spring = channel.index;
  sl_span span = sl_spring_span(model, &state->position, spring, model->dimensions);
  double stretch = span.length - model->rest_length[spring];
  switch (channel.quantity) {
  case SL_QUANTITY_LENGTH:
    return span.length;
  case SL_QUANTITY_STRETCH:
    return stretch;
  case SL_QUANTITY_ANGLE:
    return atan2(span.direction[0], -span.direction[1]);
  default:
    return sl_spring_acts(model, spring)
               ? sl_hooke(model->stiffness[spring], model->rest_length[spring], span.length).tension
               : 0;
  }
}

static double sum_momenta(const sl_model *model, const double *velocity, int first, int end) {
  double sum = 0;
  for (int node = first; node < end; node++) {
    sum += model->pinned[node] ? 0 : model->mass[node] * velocity[node];
  }
  return sum;
}

static double read_state(sl_lab *lab, sl_state *state, sl_channel channel) {
  const sl_model *model = &lab->model;
  int index = channel.index;
  switch (channel.quantity) {
  case SL_QUANTITY_TIME:
    return sl_state_time(model, state);
  case SL_QUANTITY_POSITION:
    return state->position.axis[channel.axis][index];
  case SL_QUANTITY_DISPLACEMENT:
    return state->position.axis[channel.axis][index] -
           lab->equilibrium.state.position.axis[channel.axis][index];
  case SL_QUANTITY_VELOCITY:
  case SL_QUANTITY_ACCELERATION:
  case SL_QUANTITY_FORCE:
  case SL_QUANTITY_SPIN:
    return read_in_motion(lab, state, channel);
  case SL_QUANTITY_MOMENTUM:
    return sum_momenta(model, state->velocity.axis[channel.axis], index, index + 1);
  case SL_QUANTITY_MOMENTA:
    return sum_momenta(model, state->velocity.axis[channel.axis], 0, model->node_count);
  case SL_QUANTITY_BROKEN:
    return state->broken;
  case SL_QUANTITY_TRAVEL:
    return state->travel[index];
  case SL_QUANTITY_PULL:
    return state->pull[index];
  case SL_QUANTITY_AREA:
    return fabs(sl_signed_area(model, &state->position, index));
  case SL_QUANTITY_DRIVE:
    return sl_wave_value(&model->drivers, index, sl_driver_clock(model, state));
  default:
    return sl_is_of_spring(channel.quantity) ? read_spring(model, state, channel) : 0;
  }
}

double sl_channel_in(sl_lab *lab, sl_state *state, sl_channel channel) {
  lab->model.damage.count = state->broken;
  double value = read_state(lab, state, channel);
  lab->model.damage.count = lab->state.broken;
  return value + 0;
}

double sl_channel_now(sl_lab *lab, sl_channel channel) {
  if (sl_is_energy(channel.quantity)) {
    sl_energy energy = sl_lab_energy(lab);
    return sl_energy_part(&energy, channel.quantity);
  }
  return sl_channel_in(lab, &lab->state, channel);
}

double sl_taut_energy(const sl_model *model, const sl_state *state) {
  double energy = 0;
  for (int spring = 0; model->has_special_parts && spring < model->spring_count; spring++) {
    if (model->rest_length[spring] != 0 || !sl_spring_acts(model, spring) ||
        !sl_is_guided(model, model->from[spring]) || !sl_is_guided(model, model->to[spring])) {
      continue;
    }
    sl_point guide = sl_guide_of(model, model->to[spring]);
    sl_point offset = sl_point_of(&state->position, model->to[spring]);
    sl_add3(offset.at, -1, sl_point_of(&state->position, model->from[spring]).at);
    sl_point gap = sl_cross(offset.at, guide.at);
    energy += model->stiffness[spring] * sl_dot3(gap.at, gap.at) / sl_dot3(guide.at, guide.at) / 2;
  }
  return energy;
}
