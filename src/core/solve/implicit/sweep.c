#include "core/solve/implicit/sweep.h"

#include "core/constraints/flight.h"
#include "core/solve/implicit/minimiser.h"

// As parts of a sphere's radius: the longest move that a solve follows well, and how deep a move
// must cut to count as going through, rather than along.
static const double short_move = 0.5;
static const double cut = 0.1;

static sl_surfaces find_spheres(const sl_model *model) {
  sl_surfaces spheres = 0;
  for (int i = 0; i < model->obstacles.count; i++) {
    spheres |= (sl_surfaces)(model->obstacles.enabled[i] && sl_is_sphere(model, i)) << i;
  }
  return spheres;
}

// Whether a straight flight is long, and goes deeper than `depth` into one of the spheres.
static bool plunges(const sl_model *model, sl_surfaces spheres, int node, const sl_flight *flight,
                    double h, double depth) {
  sl_point move = sl_times(h, flight->velocity);
  double squared = sl_dot3(move.at, move.at);
  for (; spheres; spheres = sl_other_surfaces(spheres)) {
    int sphere = sl_first_surface(spheres);
    double radius = model->obstacles.radius[sphere] + model->radius[node] + model->width[node] / 2;
    if (squared <= short_move * short_move * radius * radius) {
      continue;
    }
    sl_gap gap = sl_surface_gap(model, sphere, node, flight->position.at);
    double part = -(gap.distance + radius) * sl_dot3(move.at, gap.normal) / squared;
    sl_point nearest = sl_plus(flight->position, sl_clamp(part, 0, 1), move);
    if (part > 0 && sl_surface_gap(model, sphere, node, nearest.at).distance < -depth * radius) {
      return true;
    }
  }
  return false;
}

static sl_flight flown(const sl_model *model, int node, sl_flight flight, double h) {
  sl_fly(model, sl_solid_surfaces(model), node, h, h, &flight);
  return flight;
}

void sl_sweep_begin(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  sl_surfaces spheres = find_spheres(model);
  for (int node = 0; spheres && node < model->node_count; node++) {
    sl_flight start = {.position = sl_point_of(&state->position, node),
                       .velocity = sl_point_of(&state->velocity, node)};
    work->contacts.halfway[node] = start.velocity;
    if (work->inverse_mass[node] > 0 && plunges(model, spheres, node, &start, h, 0)) {
      sl_point move = sl_plus(flown(model, node, start, h).position, -1, start.position);
      sl_point_store(&state->velocity, node, sl_times(1 / h, move));
    }
  }
}

void sl_sweep_finish(const sl_model *model, sl_state *state, sl_workspace *work, double h) {
  sl_surfaces spheres = find_spheres(model);
  for (int node = 0; spheres && node < model->node_count; node++) {
    double mass = model->mass[node];
    sl_point aimed = sl_point_of(&work->before.velocity, node);
    sl_flight start = {.position = sl_point_of(&work->before.position, node),
                       .velocity = work->contacts.halfway[node]};
    bool was_aimed = !sl_is_zero(sl_plus(aimed, -1, start.velocity));
    if (was_aimed && work->minimiser->supports[node].pressed) {
      // The solve has stopped it, and booked what it was left with.
      state->dissipated +=
          mass * (sl_dot3(start.velocity.at, start.velocity.at) - sl_dot3(aimed.at, aimed.at)) / 2;
      continue;
    }
    if (!was_aimed) {
      sl_point move = sl_plus(sl_point_of(&state->position, node), -1, start.position);
      aimed = start.velocity = sl_times(1 / h, move);
      if (work->inverse_mass[node] == 0 || !plunges(model, spheres, node, &start, h, cut)) {
        continue;
      }
    }
    sl_flight end = flown(model, node, start, h);
    if (!was_aimed) {
      sl_point_store(&state->position, node, end.position);
    }
    sl_point gained = sl_plus(sl_point_of(&state->velocity, node), -1, aimed);
    sl_point_store(&state->velocity, node, sl_plus(end.velocity, 1, gained));
    state->dissipated += mass * sl_flight_loss(&start, &end);
    state->driver_work += mass * end.work;
  }
}
