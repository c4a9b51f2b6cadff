#include "view/rest.h"

#include "core/solve/settle.h"
#include "view/drives.h"

#include <stdlib.h>

// It is found again at each move of a slider, within the frame.
enum { MOST_NODES = 400, MOST_SPRINGS = 2000 };

static bool find(sl_state *state, const sl_lab *lab) {
  sl_model model = lab->model;
  sl_state_copy(state, &lab->start);
  state->broken = lab->state.broken;
  for (int node = 0; node < model.node_count; node++) {
    sl_point_store(&state->position, node, sl_home_of(lab, node));
  }
  bool ok = true;
  double *scratch = sl_allocate((size_t)model.node_count, sizeof(double), &ok);
  model.dry_friction = model.zeros;
  ok = ok && sl_check_settling(&model, state) == SL_OK &&
       sl_find_equilibrium(&model, state, scratch) == SL_OK;
  free(scratch);
  return ok;
}

const sl_vectors *sl_rest_positions(sl_rest *rest, const sl_lab *lab) {
  const sl_model *model = &lab->model;
  if (model->node_count == 0 || model->node_count > MOST_NODES ||
      model->spring_count > MOST_SPRINGS) {
    return NULL;
  }
  if (!rest->current || rest->state.broken != lab->state.broken) {
    bool ok = true;
    sl_state_destroy(&rest->state);
    rest->state = sl_state_create(model, &ok);
    rest->found = ok && find(&rest->state, lab);
    rest->current = true;
  }
  return rest->found ? &rest->state.position : NULL;
}

void sl_rest_destroy(sl_rest *rest) {
  sl_state_destroy(&rest->state);
  *rest = (sl_rest){0};
}
