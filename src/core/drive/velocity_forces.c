#include "core/drive/velocity_forces.h"

extern const sl_velocity_force sl_air_drag_force, sl_slack_damper_force, sl_quadratic_drag_force,
    sl_node_drag_force;

// The order is that of every sum, so a new row goes last.
const sl_effect *const sl_velocity_forces[] = {
    &sl_air_drag_force.effect,
    &sl_damper_force.effect,
    &sl_wind_force.effect,
    &sl_slack_damper_force.effect,
    &sl_quadratic_drag_force.effect,
    &sl_node_drag_force.effect,
    NULL,
};
