// How one jointed node answers a push: along its rail, against its friction, and clear of surfaces.
#pragma once

#include "core/constraints/surfaces.h"
#include "core/joints/joints.h"

// A hand that leads a node with rods. It gives the node this velocity, if it has the strength.
typedef struct sl_lead {
  sl_point velocity;
  double strength; // in newtons
} sl_lead;

// What the nodes are up against in one solve. All zeros leaves only the rails.
typedef struct sl_resistance {
  double duration; // for which friction and the hand act
  sl_lead lead;
  // If not NULL, the solve is for accelerations, and only a node at rest in these can stick.
  const sl_vectors *sliding;
  sl_surfaces surfaces;
  double h;         // the substep
  double until_end; // of it, which is when a press is where the model has it
  double drift;     // if not zero, nodes must stay clear for so long; else those that touch do
  double imminent;  // if not zero, nodes that would meet a surface this soon bounce instead
} sl_resistance;

// The velocity that the node ends with, where it would have `pushed` on its rail.
// It adds the work that presses do to joints->press_work.
sl_point sl_respond(sl_joints *joints, const sl_model *model, const sl_vectors *position,
                    const sl_resistance *resistance, int node, sl_point pushed);

// For the node that is led. `force` has the other forces on the nodes, or is NULL.
sl_lead sl_find_lead(const sl_joints *joints, const sl_model *model, const sl_vectors *position,
                     const sl_vectors *force);

typedef struct sl_impact_times {
  double any, bounce;
} sl_impact_times;

// Seconds until the first jointed node meets a surface, at these velocities. For a sphere it may be
// too soon.
sl_impact_times sl_time_impacts(const sl_joints *joints, const sl_model *model,
                                const sl_state *state, const sl_resistance *resistance);
