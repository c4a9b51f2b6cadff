// How near a node is to a triangle, or an edge to an edge, as all four ends move in straight lines.
#pragma once

#include "core/base/vectors.h"

// A node and then a triangle's corners, or the ends of one edge and then of another.
typedef struct sl_quad {
  const double *from[4], *to[4];
  bool edges;
} sl_quad;

// The sum of weight × position runs from the nearest point of the second part to that of the first,
// and is distance × normal.
typedef struct sl_nearest {
  double weight[4], normal[3], distance;
} sl_nearest;

// At the start of the move.
sl_nearest sl_quad_nearest(const sl_quad *quad);

// The width of the empty slab between the parts, across some normal, at the start of the move and
// at its end. It is never more than their distance, nor on the way less than at both ends.
typedef struct sl_slab {
  double start, end;
} sl_slab;

sl_slab sl_quad_slab(const sl_quad *quad, const double *normal);

// False if the parts surely keep `clear` apart for the whole move. Otherwise it takes `nearest`
// from the start on to a moment when they are within `near`, which is more than `clear`.
bool sl_quad_approach(const sl_quad *quad, double clear, double near, sl_nearest *nearest);

// Whether the segment from a to b goes from one side of the triangle to the other, through it or
// its rim. Ends that are within `slack` of its plane are on neither side.
bool sl_pierces(const double *a, const double *b, const double *const *corners, double slack);
