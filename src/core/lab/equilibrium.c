#include "core/lab/equilibrium.h"

#include "core/lab/lab.h"
#include "core/solve/settle.h"

#include <stdlib.h>

static void pose(const sl_lab *lab, sl_state *state) {
  const sl_model *model = &lab->model;
  sl_state_copy(state, &lab->start);
  state->broken = lab->state.broken;
  for (int i = 0; i < model->drivers.count; i++) {
    const sl_driver *driver = &model->drivers.list[i];
    bool is_anchor = driver->kind == SL_DRIVER_ANCHOR && model->pinned[driver->node];
    for (int axis = 0; is_anchor && axis < model->dimensions; axis++) {
      state->position.axis[axis][driver->node] = driver->centre[axis];
    }
  }
}

sl_status sl_equilibrium_find(sl_lab *lab) {
  sl_equilibrium *equilibrium = &lab->equilibrium;
  sl_state *state = &equilibrium->state;
  if (equilibrium->known && state->broken == lab->state.broken) {
    return equilibrium->status;
  }
  bool ok = true;
  sl_state_destroy(state);
  *state = sl_state_create(&lab->model, &ok);
  sl_model windless = lab->model;
  windless.wind_drag = 0;
  windless.dry_friction = windless.zeros;
  sl_status status = SL_OUT_OF_MEMORY;
  if (ok) {
    pose(lab, state);
    status = sl_check_settling(&windless, state);
  }
  if (status == SL_OK) {
    status = sl_find_equilibrium(&windless, state, lab->work.scratch[0].axis[0]);
  }
  equilibrium->known = ok;
  equilibrium->status = status;
  return status;
}
