#include "support.h"

void set(sl_lab *lab, sl_property property, int index, double value) {
  assert_ok(sl_lab_set(lab, (int)property, index, value));
}

void add_box(sl_lab *lab, double low, double high) {
  set(lab, SL_WALL_RULE, 0, SL_WALLS_BOUNCE);
  for (int axis = 0; axis < lab->model.dimensions; axis++) {
    set(lab, SL_WALL_MIN, axis, low);
    set(lab, SL_WALL_MAX, axis, high);
  }
}

sl_lab *new_lab(int dimensions, int nodes, int springs) {
  sl_lab *lab = NULL;
  assert_ok(sl_lab_create(dimensions, nodes, springs, &lab));
  return lab;
}

sl_lab *new_ball(const double *position, const double *velocity) {
  sl_lab *lab = new_lab(2, 1, 0);
  assert_ok(sl_lab_place(lab, 0, position, velocity));
  add_box(lab, 0, 10);
  set(lab, SL_GRAVITY, 1, -10);
  return lab;
}

sl_lab *new_random_network(int dimensions, uint64_t seed) {
  enum { NODES = 7, SPRINGS = 12 };
  sl_random random = {seed};
  sl_lab *lab = new_lab(dimensions, NODES, SPRINGS);
  for (int node = 0; node < NODES; node++) {
    double motion[2 * SL_MAX_DIMENSIONS];
    for (int i = 0; i < 2 * SL_MAX_DIMENSIONS; i++) {
      motion[i] = sl_random_between(&random, -1, 1);
    }
    assert_ok(sl_lab_place(lab, node, motion, motion + SL_MAX_DIMENSIONS));
    set(lab, SL_MASS, node, sl_random_between(&random, 0.5, 2));
  }
  for (int spring = 0; spring < SPRINGS; spring++) {
    assert_ok(sl_lab_connect(lab, spring, spring % NODES, (spring + 1 + spring / NODES) % NODES));
    set(lab, SL_STIFFNESS, spring, sl_random_between(&random, 5, 40));
    set(lab, SL_REST_LENGTH, spring, sl_random_between(&random, 0.3, 1.2));
    set(lab, SL_DAMPING, spring, sl_random_between(&random, 0, 0.3));
  }
  set(lab, SL_PINNED, 0, true);
  set(lab, SL_AIR_DRAG, 0, 0.05);
  set(lab, SL_GRAVITY, dimensions - 1, -3);
  return lab;
}

void assert_same_motion(const sl_state *actual, const sl_state *expected) {
  size_t bytes = expected->position.length * sizeof(double);
  assert_memory_equal(actual->position.axis[0], expected->position.axis[0], bytes);
  assert_memory_equal(actual->velocity.axis[0], expected->velocity.axis[0], bytes);
}

void assert_inside_walls(const sl_lab *lab) {
  for (int node = 0; node < lab->model.node_count; node++) {
    for (int axis = 0; !lab->model.pinned[node] && axis < lab->model.dimensions; axis++) {
      double position = lab->state.position.axis[axis][node];
      assert_true(position >= lab->model.walls.min[axis]);
      assert_true(position <= lab->model.walls.max[axis] - lab->model.width[node]);
    }
  }
}
