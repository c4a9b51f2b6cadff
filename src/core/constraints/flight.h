// The motion of one node among surfaces, under a constant acceleration. It goes from event to
// event: an impact, or the end of a slide. On planes it is exact.
#pragma once

#include "core/constraints/cone.h"

typedef struct sl_flight {
  sl_point position, velocity;
  sl_point acceleration; // that the forces give, without the surfaces

  // How it ended.
  sl_reaction hold;  // on the acceleration
  sl_point reaction; // the acceleration that the surfaces were adding, with their friction
  bool stuck;        // by that friction
  double work;       // that presses did, for each kilogram
  sl_point rebound;  // the normal impulse of the last impact that it bounced from, or zeros
  sl_point lever;    // minus the sum of each impact's normal impulse × its time
} sl_flight;

// Flies for `duration` from the start of a substep of length h.
void sl_fly(const sl_model *model, sl_surfaces set, int node, double h, double duration,
            sl_flight *flight);

// The energy for each kilogram that the surfaces took between two points of a flight.
double sl_flight_loss(const sl_flight *start, const sl_flight *end);

// The first time at which gap + v·t + ½a·t² falls through zero, or infinity.
double sl_time_to_close(double gap, double velocity, double acceleration);
