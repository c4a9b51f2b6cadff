// Leapfrog between one pass over the springs and the next, where nothing else acts: the closing
// kick, the next opening kick and the drift, in one pass over the nodes. The arithmetic is that of
// the separate moves, so the bits are too.
#pragma once

#include "core/kernels/pull.h"
#include "core/model/state.h"

// One axis of the nodes, from some node on.
typedef struct cursor {
  const double *mass, *inverse_mass;
  double *position, *velocity;
  real *pull, *rounded; // the second is the first again in double precision
} cursor;

SL_KERNEL cursor skip(cursor at, int nodes) {
  return (cursor){at.mass + nodes,     at.inverse_mass + nodes, at.position + nodes,
                  at.velocity + nodes, at.pull + nodes,         at.rounded + nodes};
}

SL_KERNEL void kick_and_drift_vector(cursor at, double gravity, double h) {
  pairs next;
  for (int i = 0; i < LANES; i += 2) {
    pair weight = pair_load(at.mass + i) * gravity;
    pair force = ROUNDED ? weight + pair_widen(at.pull + i) : pair_widen(at.pull + i);
    pair kick = h / 2 * (force * pair_load(at.inverse_mass + i));
    pair speed = pair_load(at.velocity + i) + kick + kick;
    pair place = pair_load(at.position + i) + h * speed;
    pair_store(at.velocity + i, speed);
    pair_store(at.position + i, place);
    next.at[i / 2] = ROUNDED ? place : weight;
  }
  if (ROUNDED) {
    lanes_store(at.pull, lanes_all(0));
  }
  lanes_store(ROUNDED ? at.rounded : at.pull, lanes_narrow(next));
}

SL_KERNEL void kick_and_drift_one(cursor at, double gravity, double h) {
  double weight = *at.mass * gravity;
  double kick = h / 2 * ((ROUNDED ? weight + *at.pull : *at.pull) * *at.inverse_mass);
  *at.velocity = *at.velocity + kick + kick;
  *at.position += h * *at.velocity;
  *at.pull = 0;
  *at.rounded = (real)(ROUNDED ? *at.position : weight);
}

// Also readies `job` for the next pass: its forces, and its positions if they are `rounded`.
SL_KERNEL void kick_and_drift_nodes(const pass *job, real *rounded, const sl_model *model,
                                    sl_state *state, const double *inverse_mass, double h) {
  for (int axis = 0; axis < model->dimensions; axis++) {
    cursor at = {model->mass,
                 inverse_mass,
                 state->position.axis[axis],
                 state->velocity.axis[axis],
                 job->force + axis * job->nodes,
                 (ROUNDED ? rounded : job->force) + axis * job->nodes};
    double gravity = model->gravity[axis];
    int left = job->nodes;
    for (; left >= LANES; left -= LANES, at = skip(at, LANES)) {
      kick_and_drift_vector(at, gravity, h);
    }
    for (; left > 0; left--, at = skip(at, 1)) {
      kick_and_drift_one(at, gravity, h);
    }
  }
}
