#include "core/constraints/constraints.h"

extern const sl_constraint sl_surface_constraint, sl_mirror_constraint, sl_joint_constraint;
extern const sl_constraint sl_face_constraint;
extern const sl_constraint sl_impact_constraint;

// They correct in this order.
const sl_effect *const sl_constraints[] = {
    &sl_impact_constraint.effect, // first, since it starts from the free moves
    &sl_surface_constraint.effect,
    &sl_mirror_constraint.effect,
    &sl_joint_constraint.effect,
    &sl_face_constraint.effect, // last, since it vouches for the moves as they end up
    NULL,
};
