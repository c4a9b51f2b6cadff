// In a large scene, most nodes that touch anything only lie or slide on one still surface. RATTLE
// holds those there, for a small part of the cost of a flight.
#pragma once

#include "core/constraints/met.h"

typedef struct sl_half_kick {
  sl_point gain;  // before the air's drag
  double slowing; // the part of a velocity that the air takes
} sl_half_kick;

// What the next pass gives a node, or the last one gave it, for a correction between passes.
sl_half_kick sl_half_kick_of(const sl_correction *step, int node);

// One or both of two neighbouring nodes, on one surface.
typedef struct sl_touch {
  int node;       // the first of the two
  uint8_t chosen; // a bit for each
  uint8_t surface;
  double clearance; // a slide that changes a move by less than this meets no other surface
} sl_touch;

// These are for 2D and 3D, with two nodes or more. A node that a correction cannot deal with is
// moved from the contacts' touches to their others.

// Lists those of a block's nodes that have met one still surface alone. Returns the rest.
sl_block_nodes sl_list_touches(const sl_correction *step, const sl_outlines *outlines, int first,
                               const sl_met *met);
// Within leapfrog, corrects the positions of those that only slide.
void sl_slide_positions(const sl_correction *step, sl_outlines *outlines);
void sl_slide_velocities(const sl_correction *step, sl_outlines *outlines);
