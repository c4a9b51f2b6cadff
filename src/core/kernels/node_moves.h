// The passes of nodes.h, in the precision of lanes.h. In double precision, with no drag and nothing
// carried, their arithmetic is that of the plain substep.
#pragma once

#include "core/base/lanes.h"
#include "core/kernels/nodes.h"

// One axis of the nodes of a pass.
typedef struct strip {
  const real *mass, *inverse_mass, *pull;
  real *rounded, *copy, *carried, *change;
  double *position, *velocity;
  lanes gravity, half_h, half_drag;
  pair h;
} strip;

typedef struct running_sums {
  lanes speeds, power, lead;
} running_sums;

// These take a vector of nodes, or if `alone` the first and zeros.
SL_KERNEL lanes take(const real *from, bool alone) {
  return alone ? (lanes){*from} : lanes_load(from);
}

SL_KERNEL pair take_pair(const double *from, bool alone) {
  return alone ? (pair){*from} : pair_load(from);
}

SL_KERNEL void put(real *to, lanes value, bool alone) {
  if (alone) {
    *to = value[0];
  } else {
    lanes_store(to, value);
  }
}

SL_KERNEL void put_pair(double *to, pair value, bool alone) {
  if (alone) {
    *to = value[0];
  } else {
    pair_store(to, value);
  }
}

// Returns the largest squares of the speeds, if they are wanted.
SL_KERNEL pair move_state(const strip *at, bool alone, unsigned moves, lanes kick) {
  pairs kicks = lanes_widen(kick);
  pairs places = {0};
  pair fastest = {0};
  for (int part = 0; part < (alone ? 1 : LANES / 2); part++) {
    pair speed = take_pair(at->velocity + 2 * part, alone) + kicks.at[part];
    if (moves & SL_END && moves & SL_BEGIN) {
      speed += kicks.at[part];
    }
    if (moves & SL_BEGIN) {
      places.at[part] = take_pair(at->position + 2 * part, alone) + at->h * speed;
      put_pair(at->position + 2 * part, places.at[part], alone);
    }
    put_pair(at->velocity + 2 * part, speed, alone);
    fastest = part ? pair_max(fastest, speed * speed) : speed * speed;
  }
  if (ROUNDED && moves & SL_BEGIN) {
    put(at->rounded, lanes_narrow(places), alone);
  }
  return fastest;
}

// Returns what the state is to be kicked by. Air drag goes by the trapezoid rule, which one
// division solves.
SL_KERNEL lanes find_kick(const strip *at, bool alone, unsigned moves, bool begins,
                          running_sums *sums) {
  lanes inverse_mass = take(at->inverse_mass, alone);
  lanes force = take(at->pull, alone);
  if (ROUNDED) {
    force += take(at->mass, alone) * at->gravity;
  }
  lanes carried = {0};
  lanes change = {0};
  if (moves & SL_WITH_CARRIED) {
    carried = take(at->carried, alone);
    if (moves & SL_PREDICT) {
      put(at->change, -carried, alone);
    } else if (moves & SL_AMEND) {
      change = take(at->change, alone);
      carried += change;
      put(at->carried, carried, alone);
    }
    force += carried;
  }
  lanes kick = at->half_h * (force * inverse_mass);
  lanes amendment = {0};
  if (moves & SL_WITH_COPY) {
    lanes slowing = at->half_drag * inverse_mass;
    lanes speed = take(at->copy, alone);
    if (moves & (SL_PREDICT | SL_AMEND)) {
      amendment = moves & SL_PREDICT ? speed + kick : at->half_h * (change * inverse_mass);
      if (moves & SL_WITH_DRAG) {
        amendment /= 1 + slowing;
      }
      speed = moves & SL_PREDICT ? amendment : speed + amendment;
    }
    // A pass that only predicts has no sums.
    if (!(moves & SL_PREDICT) || moves & SL_END) {
      if (moves & SL_WITH_DRAG) {
        kick -= slowing * speed;
        sums->speeds += speed * speed;
      }
      if (moves & SL_WITH_CARRIED) {
        sums->power += carried * speed;
        sums->lead += carried * kick;
      }
    }
    put(at->copy, begins ? speed + kick : speed, alone);
  }
  return moves & SL_END || begins ? kick : amendment;
}

SL_KERNEL strip find_strip(const sl_node_pass *job, int first, int axis, unsigned moves) {
  const sl_model *model = job->model;
  int start = axis * model->node_count + first;
  return (strip){(const real *)job->mass + first,
                 (const real *)job->inverse_mass + first,
                 (const real *)job->pull + start,
                 ROUNDED ? (real *)job->rounded + start : NULL,
                 moves & SL_WITH_COPY ? (real *)job->copy + start : NULL,
                 moves & SL_WITH_CARRIED ? (real *)job->carried + start : NULL,
                 moves & SL_WITH_CARRIED ? (real *)job->change + start : NULL,
                 job->state->position.axis[0] + start,
                 job->state->velocity.axis[0] + start,
                 lanes_all((real)model->gravity[axis]),
                 lanes_all((real)(job->h / 2)),
                 lanes_all((real)(job->h / 2 * model->air_drag)),
                 (pair){job->h, job->h}};
}

// These loops step pointers, which is quicker than finding each address. `count` is a multiple of
// LANES, or one if it is `alone`.
SL_KERNEL void find_kicks(strip at, int count, bool alone, unsigned moves, bool begins,
                          lanes *kicks, sl_node_sums *total) {
  running_sums sums = {0};
#pragma GCC unroll 1
  for (lanes *end = kicks + lanes_needed(count); kicks < end; kicks++) {
    *kicks = find_kick(&at, alone, moves, begins, &sums);
    at.mass += LANES;
    at.inverse_mass += LANES;
    at.pull += LANES;
    if (moves & SL_WITH_COPY) {
      at.copy += LANES;
    }
    if (moves & SL_WITH_CARRIED) {
      at.carried += LANES;
      at.change += LANES;
    }
  }
  if (moves & SL_WITH_DRAG) {
    total->speeds += lanes_sum(sums.speeds);
  }
  if (moves & SL_WITH_CARRIED) {
    total->power += lanes_sum(sums.power);
    total->lead += lanes_sum(sums.lead);
  }
}

SL_KERNEL double give_kicks(strip at, int count, bool alone, unsigned moves, const lanes *kicks) {
  pair fastest = {0};
#pragma GCC unroll 1
  for (const lanes *end = kicks + lanes_needed(count); kicks < end; kicks++) {
    pair squares = move_state(&at, alone, moves, *kicks);
    if (moves & SL_WITH_FASTEST) {
      fastest = pair_max(fastest, squares);
    }
    at.position += LANES;
    at.velocity += LANES;
    if (ROUNDED) {
      at.rounded += LANES;
    }
  }
  return sl_max(fastest[0], fastest[1]);
}

#define SL_COMPILE_FOR(constant)                                                                   \
  case constant:                                                                                   \
    find_kicks(at, count, false, constant, moves &SL_BEGIN, kicks, sums);                          \
    break

// Two short loops, as the processor would wait on one long one. One whose moves are not constants
// takes over twice as long, so the usual ones are compiled for themselves.
static void move_nodes(const sl_node_pass *job, int first, int count, unsigned moves,
                       sl_node_sums *sums) {
  enum { THROUGH = SL_END | SL_BEGIN };
  lanes kicks[SL_STRIP / LANES];
  bool alone = count == 1;
  for (int axis = 0; axis < job->model->dimensions; axis++) {
    strip at = find_strip(job, first, axis, moves);
    switch (alone                  ? 0
            : moves & SL_WITH_COPY ? moves & ~(unsigned)(SL_BEGIN | SL_WITH_FASTEST)
                                   : SL_END) {
      SL_COMPILE_FOR(SL_END);
      SL_COMPILE_FOR(SL_PREDICT | SL_END | SL_WITH_DRAG);
      SL_COMPILE_FOR(SL_PREDICT | SL_WITH_CARRIED);
      SL_COMPILE_FOR(SL_PREDICT | SL_WITH_CARRIED | SL_WITH_DRAG);
      SL_COMPILE_FOR(SL_AMEND | SL_END | SL_WITH_CARRIED);
      SL_COMPILE_FOR(SL_AMEND | SL_END | SL_WITH_CARRIED | SL_WITH_DRAG);
      SL_COMPILE_FOR(SL_WITH_CARRIED);
      SL_COMPILE_FOR(SL_WITH_CARRIED | SL_WITH_DRAG);
    default:
      find_kicks(at, count, alone, moves, moves & SL_BEGIN, kicks, sums);
    }
    if (!(moves & (SL_AMEND | THROUGH))) {
      continue;
    }
    double fastest = 0;
    if (alone) {
      fastest = give_kicks(at, 1, true, moves | SL_WITH_FASTEST, kicks);
    } else if (!(moves & SL_BEGIN)) {
      give_kicks(at, count, false, SL_END, kicks);
    } else if (!(moves & SL_END)) {
      fastest = give_kicks(at, count, false, SL_BEGIN | SL_WITH_FASTEST, kicks);
    } else if (moves & SL_WITH_FASTEST) {
      fastest = give_kicks(at, count, false, THROUGH | SL_WITH_FASTEST, kicks);
    } else {
      give_kicks(at, count, false, THROUGH, kicks);
    }
    sums->fastest[axis] = sl_max(sums->fastest[axis], fastest);
  }
}

static void recur(const sl_recurrence *turn, int nodes, int dimensions) {
  real h = (real)turn->h;
  real scale = (real)turn->scale;
  real of_latest = (real)turn->of_latest;
  real of_earlier = (real)turn->of_earlier;
  const real *restrict inverse_mass = turn->inverse_mass;
  for (int start = 0; start < dimensions * nodes; start += nodes) {
    const real *restrict source = (const real *)turn->source + start;
    real *restrict latest = (real *)turn->latest + start;
    real *restrict next = (real *)turn->next + start;
    real *restrict trial = (real *)turn->trial + start;
    for (int i = 0; i < nodes; i++) {
      real value = scale * next[i];
      next[i] = source[i] + of_latest * value + of_earlier * latest[i];
      latest[i] = value;
      trial[i] = h * (value * inverse_mass[i]);
    }
  }
}
