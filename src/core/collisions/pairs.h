// How far apart the parts of a pair are, and how fast they pass.
#pragma once

#include "core/collisions/paths.h"

#include <math.h>

static const double sl_least_reach = 1e-9; // metres; it keeps two points in order on their line

// On its path at this time. An infinite time stands for its `end`, and a negative one for its
// start.
static inline sl_point sl_place_of(const sl_impacts *impacts, int node, double time) {
  const sl_mover *mover = &impacts->movers[node];
  return time < 0      ? mover->start
         : isinf(time) ? mover->path.end
                       : sl_path_position(&mover->path, time);
}

// Readies a pair for a new substep.
void sl_pair_begin(const sl_impacts *impacts, sl_pair *pair);

// With the time as in sl_place_of.
sl_touch sl_pair_measure(const sl_impacts *impacts, sl_pair *pair, double time);

// Whether it is sure to stay apart for the whole substep, without being measured.
static inline bool sl_pair_is_far(const sl_impacts *impacts, const sl_pair *pair) {
  double range = 0;
  for (int i = 0; i < pair->count; i++) {
    range += sl_path_of(impacts, pair->node[i])->range;
  }
  return range < pair->clear;
}

// How fast the first node goes past the other part.
sl_point sl_pair_velocity(const sl_impacts *impacts, const sl_pair *pair, const sl_touch *touch,
                          double time);

// The free path of a node that rests on a solid spring sags into it, and so meets the end of the
// next one from the side. This gives such a touch the normal of the spring that the node rests on,
// and returns whether it did.
bool sl_pair_smooth_seam(const sl_impacts *impacts, const sl_pair *pair, double time,
                         sl_touch *touch);

// Of those that this node of the pair is in.
static inline int sl_next_pair(const sl_pair *pair, int node) {
  return pair->next[pair->node[0] == node ? 0 : pair->node[1] == node ? 1 : 2];
}

bool sl_pair_is_held(const sl_impacts *impacts, const sl_pair *pair);
