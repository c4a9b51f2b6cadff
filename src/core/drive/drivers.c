#include "core/drive/drivers.h"

#include "core/constraints/surfaces.h"
#include "core/model/spring.h"
#include "core/terms/terms.h"

static const double pieces_of_pulse = 128; // as many as `auto` gives to a period
static const double shortest_piece = 1e-7; // of a substep
// The angle that two samples of an anchor's table count as, and the most that a step counts as.
static const double angle_of_sample = 0.1;
static const double most_table_angle = 10;

// A time on the side of `time` that the substep under way is on.
static double inside(const sl_drivers *drivers, double time) {
  return drivers->h > 0 ? time + 1e-3 * (drivers->time + drivers->h / 2 - time) : time;
}

static bool moves_node(const sl_model *model, const sl_state *state, const sl_driver *driver) {
  return driver->kind == SL_DRIVER_ANCHOR && sl_is_anchored(model, state, driver->node);
}

static bool pushes(const sl_model *model, int driver) {
  return model->drivers.list[driver].kind != SL_DRIVER_ANCHOR && sl_driver_acts(model, driver);
}

static void set_along(const sl_model *model, sl_vectors *vectors, const sl_driver *driver,
                      double amount) {
  for (int axis = 0; vectors && axis < model->dimensions; axis++) {
    vectors->axis[axis][driver->node] = amount * driver->direction[axis];
  }
}

static void set_offset(const sl_model *model, sl_vectors *position, const sl_driver *driver,
                       double offset) {
  for (int axis = 0; position && axis < model->dimensions; axis++) {
    position->axis[axis][driver->node] = driver->centre[axis] + offset * driver->direction[axis];
  }
}

static void place_anchors(const sl_model *model, sl_state *state, double time) {
  const sl_drivers *drivers = &model->drivers;
  for (int i = 0; i < drivers->count; i++) {
    const sl_driver *driver = &drivers->list[i];
    if (!moves_node(model, state, driver)) {
      continue;
    }
    set_offset(model, &state->position, driver, sl_wave_value(drivers, i, time));
    for (int axis = 0; axis < model->dimensions; axis++) {
      state->velocity.axis[axis][driver->node] = 0;
    }
  }
}

void sl_drivers_place(const sl_model *model, sl_state *state) {
  place_anchors(model, state, sl_driver_clock(model, state));
}

void sl_drivers_set_motion(const sl_model *model, const sl_state *state, double time,
                           sl_vectors *position, sl_vectors *velocity, sl_vectors *acceleration) {
  const sl_drivers *drivers = &model->drivers;
  for (int i = 0; i < drivers->count; i++) {
    const sl_driver *driver = &drivers->list[i];
    if (moves_node(model, state, driver)) {
      sl_wave wave = sl_wave_at(drivers, i, time, inside(drivers, time));
      set_offset(model, position, driver, wave.value);
      set_along(model, velocity, driver, wave.slope);
      set_along(model, acceleration, driver, wave.curvature);
    }
  }
}

// Of a force or the ground whose value is this. Returns the watts that it gives, if there is a
// velocity.
static double add_force(const sl_model *model, const sl_driver *driver, double value,
                        sl_vectors *force, const sl_vectors *velocity) {
  bool is_ground = driver->kind == SL_DRIVER_GROUND;
  int end = is_ground ? model->node_count : driver->node + 1;
  double power = 0;
  for (int node = is_ground ? 0 : driver->node; node < end; node++) {
    double newtons = is_ground ? -model->mass[node] * value : value;
    for (int axis = 0; !model->pinned[node] && axis < model->dimensions; axis++) {
      force->axis[axis][node] += newtons * driver->direction[axis];
      power += velocity ? newtons * driver->direction[axis] * velocity->axis[axis][node] : 0;
    }
  }
  return power;
}

static double add_forces(const sl_model *model, double time, sl_vectors *force,
                         const sl_vectors *velocity) {
  const sl_drivers *drivers = &model->drivers;
  double power = 0;
  for (int i = 0; i < drivers->count; i++) {
    if (pushes(model, i)) {
      double value = drivers->waveform[i] == SL_WAVEFORM_SINE
                         ? sl_wave_value(drivers, i, time)
                         : sl_wave_at(drivers, i, time, inside(drivers, time)).value;
      power += add_force(model, &drivers->list[i], value, force, velocity);
    }
  }
  return power;
}

void sl_drivers_add_force(const sl_model *model, double time, sl_vectors *force) {
  add_forces(model, time, force, NULL);
}

void sl_drivers_add_kick_force(const sl_model *model, double when, sl_vectors *force) {
  const sl_drivers *drivers = &model->drivers;
  for (int i = 0; i < drivers->count; i++) {
    if (pushes(model, i)) {
      sl_halves halves = sl_wave_halves(drivers, i, drivers->time, drivers->h);
      double value = (1 - when) * halves.opening + when * halves.closing;
      add_force(model, &drivers->list[i], value, force, NULL);
    }
  }
}

// A kick between substeps would shake a stiff body that a solve could balance, and set a block
// sliding that friction could hold.
bool sl_drivers_push_within(const sl_model *model) {
  if (model->drivers.count == 0) {
    return false;
  }
  bool within = model->solver.method > SL_RK4 && model->solver.scheme != SL_BACKWARD_EULER;
  for (sl_surfaces left = sl_solid_surfaces(model); left; left = sl_other_surfaces(left)) {
    int surface = sl_first_surface(left);
    within |= (surface < SL_MAX_OBSTACLES ? model->obstacles.friction[surface]
                                          : model->walls.friction) > 0;
  }
  return within;
}

void sl_drivers_add_within(const sl_model *model, const sl_state *state, double when,
                           sl_vectors *force) {
  if (!sl_drivers_push_within(model)) {
    return;
  }
  sl_point on_held = state->held == SL_NO_NODE ? (sl_point){0} : sl_point_of(force, state->held);
  sl_drivers_add_kick_force(model, when, force);
  if (state->held != SL_NO_NODE) {
    sl_point_store(force, state->held, on_held);
  }
}

// As their mean force times the distance moved.
static void book_within(const sl_driven_substep *step) {
  sl_vectors *force = step->scratch;
  sl_vectors_zero(force);
  sl_drivers_add_within(step->model, step->state, 0.5, force);
  const double *start = step->start->axis[0];
  const double *end = step->state->position.axis[0];
  for (size_t i = 0; i < force->length; i++) {
    step->state->driver_work += force->axis[0][i] * (end[i] - start[i]);
  }
}

static double power_at(const sl_vectors *force, const sl_state *state, int node) {
  return sl_dot3(sl_point_of(force, node).at, sl_point_of(&state->velocity, node).at);
}

// The methods book air drag on whatever moves, and a pinned node feels none.
static double drag_power(const sl_model *model, const sl_state *state, int node) {
  return model->air_drag * power_at(&state->velocity, state, node);
}

void sl_drivers_act_at_stage(const sl_model *model, sl_state *state, double time, double weight,
                             sl_vectors *force) {
  double power = state->held == SL_NO_NODE ? 0 : power_at(force, state, state->held);
  power += add_forces(model, time, force, &state->velocity);
  // The held node does not answer to them, so they do no work on it.
  power -= state->held == SL_NO_NODE ? 0 : power_at(force, state, state->held);
  for (int i = 0; i < model->drivers.count; i++) {
    const sl_driver *driver = &model->drivers.list[i];
    if (moves_node(model, state, driver)) {
      double drag = drag_power(model, state, driver->node);
      state->dissipated -= weight * drag;
      power -= power_at(force, state, driver->node) + drag;
    }
  }
  state->driver_work += weight * power;
}

static void push_node(const sl_model *model, sl_state *state, const sl_driver *driver, int node,
                      double change) {
  if (node == state->held || model->pinned[node]) {
    return;
  }
  double before = sl_node_kinetic_energy(model, state, node);
  for (int axis = 0; axis < model->dimensions; axis++) {
    state->velocity.axis[axis][node] += change * driver->direction[axis];
  }
  state->driver_work += sl_node_kinetic_energy(model, state, node) - before;
}

static double impulse_of(const sl_driven_substep *step, int driver, bool late) {
  const sl_drivers *drivers = &step->model->drivers;
  const sl_impulse_split *split = step->split;
  double part = late ? 1 - split->early_part : split->early_part;
  if (drivers->waveform[driver] == SL_WAVEFORM_SINE) {
    double at = late ? split->late_at : split->early_at;
    return step->h * part * sl_wave_value(drivers, driver, step->time + step->h * at);
  }
  sl_halves halves = sl_wave_halves(drivers, driver, step->time, step->h);
  double mean = (halves.opening + halves.closing) / 2;
  return step->h * part * (part != 0.5 ? mean : late ? halves.closing : halves.opening);
}

static void push_all(const sl_driven_substep *step, bool late) {
  const sl_model *model = step->model;
  if (sl_drivers_push_within(model)) {
    if (late) {
      book_within(step);
    }
    return;
  }
  for (int i = 0; i < model->drivers.count; i++) {
    const sl_driver *driver = &model->drivers.list[i];
    if (!pushes(model, i)) {
      continue;
    }
    double impulse = impulse_of(step, i, late);
    if (driver->kind == SL_DRIVER_FORCE) {
      push_node(model, step->state, driver, driver->node, impulse / model->mass[driver->node]);
      continue;
    }
    for (int node = 0; node < model->node_count; node++) {
      push_node(model, step->state, driver, node, -impulse);
    }
  }
}

// The watts that the anchors at a spring's ends put into it.
static double spring_power(const sl_model *model, const sl_state *state, int spring) {
  int from = model->from[spring];
  int to = model->to[spring];
  sl_span span = sl_spring_span(model, &state->position, spring, model->dimensions);
  double stretch_rate = sl_spring_rate(model, &state->velocity, spring, &span, model->dimensions);
  double own_rate = 0;
  if (sl_is_anchored(model, state, to)) {
    own_rate += sl_dot3(span.direction, sl_point_of(&state->velocity, to).at);
  }
  if (sl_is_anchored(model, state, from)) {
    own_rate -= sl_dot3(span.direction, sl_point_of(&state->velocity, from).at);
  }
  double tension =
      sl_hooke(model->stiffness[spring], model->rest_length[spring], span.length).tension;
  return own_rate * (tension + model->damping[spring] * stretch_rate);
}

// Books the work of moving the anchors for half the substep. The built-in forces on them are found
// directly, which spares a pass over all nodes.
static void book_anchors(const sl_driven_substep *step) {
  const sl_model *model = step->model;
  const sl_drivers *drivers = &model->drivers;
  sl_state *state = step->state;
  double duration = step->h / 2;
  double power = 0;
  bool any = false;
  for (int i = 0; i < drivers->count; i++) {
    if (!moves_node(model, state, &drivers->list[i])) {
      continue;
    }
    int node = drivers->list[i].node;
    if (step->extra_terms && !any) {
      sl_vectors_zero(step->scratch);
      sl_terms_add_force(step->extra_terms, model, &state->position, 1, step->scratch);
    }
    any = true;
    power -= step->extra_terms ? power_at(step->scratch, state, node) : 0;
    for (int axis = 0; axis < model->dimensions; axis++) {
      double velocity = state->velocity.axis[axis][node];
      power -= model->mass[node] * model->gravity[axis] * velocity;
      state->dissipated -= duration * model->air_drag * velocity * velocity;
    }
  }
  for (int spring = 0; any && spring < model->spring_count; spring++) {
    if ((drivers->anchor_of[model->from[spring]] | drivers->anchor_of[model->to[spring]]) &&
        sl_is_plain_spring(model, spring)) {
      power += spring_power(model, state, spring);
    }
  }
  state->driver_work += duration * power;
}

static void move(sl_model *model, double time, double h) {
  model->drivers.time = time;
  model->drivers.h = h;
}

static bool has_stages(const sl_model *model) {
  return model->solver.method == SL_RK4;
}

static void before(const sl_driven_substep *step) {
  const sl_model *model = step->model;
  const sl_drivers *drivers = &model->drivers;
  if (has_stages(model)) {
    return;
  }
  push_all(step, false);
  for (int i = 0; i < drivers->count; i++) {
    // The method carries it along the chord, as it does a held node.
    if (moves_node(model, step->state, &drivers->list[i])) {
      double rise =
          sl_wave_value(drivers, i, step->time + step->h) - sl_wave_value(drivers, i, step->time);
      set_along(model, &step->state->velocity, &drivers->list[i], rise / step->h);
    }
  }
  book_anchors(step);
}

static void after(const sl_driven_substep *step) {
  if (!has_stages(step->model)) {
    book_anchors(step);
    push_all(step, true);
  }
  place_anchors(step->model, step->state, step->time + step->h);
}

// Where a piece that begins at `time` must end for a pulse's sake. What is left of the substep is
// shared equally.
static double pulse_limit(const sl_drivers *drivers, int driver, double time, double end) {
  double start = drivers->start[driver];
  double finish = start + drivers->duration[driver];
  double longest = drivers->duration[driver] / pieces_of_pulse;
  if (time >= finish || start >= end || end - time <= longest) {
    return end;
  }
  double span = sl_min(end, finish) - time;
  return time < start ? start : time + span / ceil(span / longest);
}

double sl_drivers_next_piece(const sl_model *model, double time, double h) {
  const sl_drivers *drivers = &model->drivers;
  bool is_auto = model->solver.substeps == SL_AUTO_SUBSTEPS && model->solver.method <= SL_RK4;
  double whole = time + h;
  double from = time + shortest_piece * h;
  double end = whole;
  for (int i = 0; i < drivers->count; i++) {
    if (drivers->waveform[i] == SL_WAVEFORM_SINE) {
      continue;
    }
    if (has_stages(model)) {
      end = sl_min(end, sl_wave_next_corner(drivers, i, from, whole));
    }
    if (is_auto && drivers->waveform[i] == SL_WAVEFORM_PULSE) {
      end = sl_min(end, pulse_limit(drivers, i, from, whole));
    }
  }
  return end > time && whole - end > shortest_piece * h ? end - time : h;
}

static bool acts(const sl_model *model) {
  return model->drivers.count > 0;
}

// A force's table needs no rate, as its impulse is exact. An anchor must not step over a bump.
static double rate_of(const sl_model *model, int driver) {
  const sl_drivers *drivers = &model->drivers;
  const sl_driver *own = &drivers->list[driver];
  if (drivers->waveform[driver] == SL_WAVEFORM_TABLE && own->kind == SL_DRIVER_ANCHOR) {
    return sl_min(angle_of_sample / own->shortest_interval,
                  most_table_angle / model->solver.time_step);
  }
  return sl_is_periodic(drivers->waveform[driver]) ? drivers->frequency[driver] : 0;
}

static double fastest_rate(const sl_model *model) {
  double fastest = 0;
  for (int driver = 0; driver < model->drivers.count; driver++) {
    fastest = sl_max(fastest, rate_of(model, driver));
  }
  return fastest;
}

// Only its sines have an exact solution, which analysis/exact.c checks.
const sl_drive sl_driver_drive = {
    .effect = {acts, SL_EXACT_SOLUTION | SL_QUICK_SUBSTEP_CHECK},
    .move = move,
    .before = before,
    .after = after,
    .place = sl_drivers_place,
    .fastest_rate = fastest_rate,
};
