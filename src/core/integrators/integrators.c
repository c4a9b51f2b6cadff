#include "core/integrators/integrators.h"

const sl_integrator sl_integrators[SL_METHOD_COUNT] = {
    [SL_EULER] = {"euler", sl_euler_substep},
    [SL_SYMPLECTIC_EULER] = {"symplectic-euler", sl_symplectic_euler_substep},
    [SL_LEAPFROG] = {"leapfrog", sl_leapfrog_substep},
    [SL_RK4] = {"rk4", sl_rk4_substep},
};
