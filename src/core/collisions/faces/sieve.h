// A quick look at four pairs at once, in single precision and with no branch on their shape. Most
// that share a box are a mesh's own neighbours, which this shows to stay apart.
#pragma once

#include "core/collisions/faces/work.h"
#include "core/collisions/rounded_box.h"

// x, y, z and a fourth row, as in sl_outlook.
typedef struct sl_points {
  lanes at[4];
} sl_points;

typedef struct sl_sieved {
  lanes distance; // at the start, roughly
  lanes least;    // that they surely keep all the way
} sl_sieved;

SL_KERNEL sl_points sl_points_plus(sl_points a, lanes times, sl_points b) {
  return (sl_points){
      {a.at[0] + times * b.at[0], a.at[1] + times * b.at[1], a.at[2] + times * b.at[2]}};
}

SL_KERNEL sl_points sl_points_between(sl_points from, sl_points to) {
  return (sl_points){{to.at[0] - from.at[0], to.at[1] - from.at[1], to.at[2] - from.at[2]}};
}

SL_KERNEL lanes sl_points_dot(sl_points a, sl_points b) {
  return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

SL_KERNEL lanes sl_lanes_part(lanes top, lanes bottom) {
  return lanes_min(lanes_max(lanes_all(0), top / bottom), lanes_all(1));
}

// From the nearest point of the second part to that of the first, given the ways from a quad's
// other three nodes to its first.
SL_KERNEL sl_points sl_points_offset(const sl_points *ways, bool edges) {
  // A triangle is first taken as the parallelogram of its two sides from its middle corner.
  sl_points offset = ways[1];
  sl_points one =
      edges ? sl_points_between(ways[0], (sl_points){0}) : sl_points_between(offset, ways[0]);
  sl_points other = sl_points_between(offset, ways[2]);
  lanes one_one = sl_points_dot(one, one);
  lanes one_other = sl_points_dot(one, other);
  lanes other_other = sl_points_dot(other, other);
  lanes on_one = -sl_points_dot(one, offset);
  lanes on_other = -sl_points_dot(other, offset);
  lanes s = sl_lanes_part(other_other * on_one - one_other * on_other,
                          one_one * other_other - one_other * one_other);
  lanes t = sl_lanes_part(on_other - one_other * s, other_other);
  s = sl_lanes_part(on_one - one_other * t, one_one);
  if (!edges) {
    lanes far = sl_lanes_part(on_other - on_one + one_one - one_other,
                              one_one - 2 * one_other + other_other);
    t += (lanes)((s + t > 1) & (lane_bits)(far - t));
    s = lanes_min(sl_lanes_part(on_one - one_other * t, one_one), 1 - t);
  }
  return sl_points_plus(sl_points_plus(offset, s, one), t, other);
}

// Of four quads of nodes, on their courses from now to the horizon. As in sl_quad_slab, any normal
// gives a bound, so it does not matter how good this one is.
SL_KERNEL sl_sieved sl_sieve(const sl_face_collisions *faces, int (*nodes)[4], bool edges) {
  sl_points ways[2][3];
  lanes room = lanes_all(0);
  for (int i = 0; i < 3; i++) {
    sl_points origin;
    sl_points drift;
    for (int lane = 0; lane < LANES; lane++) {
      const sl_outlook *first = &faces->outlooks[nodes[lane][0]];
      const sl_outlook *other = &faces->outlooks[nodes[lane][i + 1]];
      // The two nodes' rooms add up.
      origin.at[lane] =
          lanes_load(first->origin) - (lanes){1, 1, 1, -1} * lanes_load(other->origin);
      drift.at[lane] = lanes_load(first->drift) - lanes_load(other->drift);
    }
    lanes_transpose(origin.at);
    lanes_transpose(drift.at);
    ways[0][i] = sl_points_plus(origin, lanes_all((float)faces->clock), drift);
    ways[1][i] = sl_points_plus(origin, lanes_all((float)faces->horizon), drift);
    room = lanes_max(room, origin.at[3]);
  }
  sl_points offset = sl_points_offset(ways[0], edges);
  lanes distance = lanes_sqrt(sl_points_dot(offset, offset)) + 1e-15F;
  lanes widths[2];
  for (int end = 0; end < 2; end++) {
    lanes next = sl_points_dot(offset, ways[end][0]);
    lanes last =
        lanes_min(sl_points_dot(offset, ways[end][1]), sl_points_dot(offset, ways[end][2]));
    widths[end] = edges ? last - lanes_max(lanes_all(0), next) : lanes_min(next, last);
  }
  return (sl_sieved){distance, lanes_min(widths[0], widths[1]) / distance - room};
}
