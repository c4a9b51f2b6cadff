// Everything that can be read as one number: now, from a recording, or in a sweep or a fit.
#pragma once

#include "core/lab/lab.h"

typedef enum sl_quantity {
  SL_QUANTITY_TIME,
  // Of a node, along an axis.
  SL_QUANTITY_POSITION,
  SL_QUANTITY_DISPLACEMENT, // from equilibrium
  SL_QUANTITY_VELOCITY,
  SL_QUANTITY_MOMENTUM,
  SL_QUANTITY_ACCELERATION,
  // Of a spring.
  SL_QUANTITY_LENGTH,
  SL_QUANTITY_STRETCH,
  SL_QUANTITY_TENSION, // stiffness × stretch
  SL_QUANTITY_FORCE,   // the whole tension
  SL_QUANTITY_ANGLE,
  SL_QUANTITY_SPIN, // how fast its angle grows
  // Of the energy account.
  SL_QUANTITY_KINETIC,
  SL_QUANTITY_ELASTIC,
  SL_QUANTITY_GRAVITATIONAL,
  SL_QUANTITY_TOTAL,
  SL_QUANTITY_DISSIPATED,
  SL_QUANTITY_FRACTURE,
  SL_QUANTITY_HAND,
  SL_QUANTITY_WIND,
  SL_QUANTITY_DRIVERS,
  SL_QUANTITY_EDITS,
  SL_QUANTITY_ERROR,

  SL_QUANTITY_MOMENTA, // of all the free nodes, along an axis
  SL_QUANTITY_BROKEN,
  SL_QUANTITY_TRAVEL,
  SL_QUANTITY_PULL,
  SL_QUANTITY_AREA,
  SL_QUANTITY_DRIVE, // a driver's value
  SL_QUANTITY_RUN,   // which only a recording knows
  SL_QUANTITY_COUNT,
} sl_quantity;

typedef struct sl_channel {
  int quantity; // sl_quantity
  int index;    // of the node, spring or other part
  int axis;
} sl_channel;

static inline bool sl_is_of_node(int quantity) {
  return quantity >= SL_QUANTITY_POSITION && quantity <= SL_QUANTITY_ACCELERATION;
}

static inline bool sl_is_of_spring(int quantity) {
  return quantity >= SL_QUANTITY_LENGTH && quantity <= SL_QUANTITY_SPIN;
}

static inline bool sl_is_angular(int quantity) {
  return quantity == SL_QUANTITY_ANGLE || quantity == SL_QUANTITY_SPIN;
}

static inline bool sl_is_energy(int quantity) {
  return quantity >= SL_QUANTITY_KINETIC && quantity <= SL_QUANTITY_ERROR;
}

bool sl_has_channel(const sl_model *model, sl_channel channel);

// Call before reading. It refuses a channel that the lab lacks, and finds the equilibrium or
// the memory that it needs.
sl_status sl_channel_prepare(sl_lab *lab, sl_channel channel);

double sl_energy_part(const sl_energy *energy, int quantity);

// Of any state of the lab's model, which it leaves as it was. Not for an energy.
double sl_channel_in(sl_lab *lab, sl_state *state, sl_channel channel);

double sl_channel_now(sl_lab *lab, sl_channel channel);

// The elastic energy of strings that lie straight, which their guides keep from being released.
double sl_taut_energy(const sl_model *model, const sl_state *state);
