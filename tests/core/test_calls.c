// Seeded sequences of legal and illegal calls, under the sanitizers.
#include "core/constraints/obstacles.h"
#include "support.h"

static int pick(sl_random *random, int low, int high) {
  return (int)floor(sl_random_between(random, low, high + 1));
}

static double any_number(sl_random *random) {
  static const double awkward[] = {
      0, 1, 2, -1, 1e-300, 1e29, -1e29, 1e300, (double)INFINITY, (double)NAN};
  return pick(random, 0, 2) == 0 ? awkward[pick(random, 0, 9)] : sl_random_between(random, -0.5, 3);
}

static sl_status any_call(sl_lab *lab, sl_random *random) {
  double vector[SL_MAX_DIMENSIONS];
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    vector[axis] = any_number(random);
  }
  int index = pick(random, 0, 1) ? 0 : pick(random, -1, 13);
  switch (pick(random, 0, 11)) {
  case 0:
    return sl_lab_grab(lab, index);
  case 1:
    return sl_lab_move_to(lab, vector);
  case 2:
    return sl_lab_carry_to(lab, vector, SL_HUGE);
  case 3:
    return sl_lab_release(lab, vector);
  case 4:
    return index ? sl_lab_reset(lab) : sl_lab_keep_as_start(lab);
  case 5:
  case 6:
    if (index == 1) {
      return sl_lab_settle(lab);
    }
    return index == 2 ? sl_lab_advance(lab, 1, 100) : sl_lab_step(lab, pick(random, -1, 1));
  default:
    return sl_lab_set(lab, pick(random, -1, SL_PROPERTY_COUNT), index, vector[0]);
  }
}

enum { INDICES = 12 };

static void read_properties(const sl_lab *lab, double values[SL_PROPERTY_COUNT][INDICES]) {
  for (int property = 0; property < SL_PROPERTY_COUNT; property++) {
    for (int index = 0; index < INDICES; index++) {
      values[property][index] = sl_lab_get(lab, property, index);
    }
  }
}

TEST(a_failed_call_changes_nothing_and_no_call_lets_a_node_out) {
  int failures = 0;
  for (uint64_t seed = 0; seed < 90; seed++) {
    sl_random random = {seed};
    sl_lab *lab = new_random_network((int)(seed % 3) + 1, seed);
    add_box(lab, -1.5, 1.5);
    set(lab, SL_METHOD, 0, (double)(seed / 3 % SL_METHOD_COUNT));
    set(lab, SL_PRECISION, 0, seed % 5 < 2);
    if (seed % 2) {
      assert_ok(
          sl_obstacles_add(&lab->model, seed % 4 == 1 ? SL_SPHERE : SL_PLANE, VECTOR(1, 2, 3)));
      assert_ok(sl_lab_set_faces(lab, (int[]){0, 1, 2, 2, 3, 4}, 2));
    }
    assert_ok(sl_lab_add_probe(lab, (sl_probe){.node = 1}, 0.5));
    assert_ok(sl_lab_begin(lab, 0));
    bool ok = true;
    sl_state before = sl_state_create(&lab->model, &ok);
    for (int call = 0; call < 200; call++) {
      double values[2][SL_PROPERTY_COUNT][INDICES];
      sl_state_copy(&before, &lab->state);
      read_properties(lab, values[0]);
      if (any_call(lab, &random) != SL_OK) {
        failures++;
        read_properties(lab, values[1]);
        assert_memory_equal(values[0], values[1], sizeof values[0]);
        assert_same_motion(&lab->state, &before);
        assert_int_equal(lab->state.held, before.held);
      }
      assert_true(isfinite(sl_lab_energy(lab).total));
      assert_true(sl_lab_substep_range(lab)->substeps <= SL_MAX_SUBSTEPS);
      if (lab->model.walls.rule != SL_WALLS_NONE) {
        assert_inside_walls(lab);
      }
    }
    sl_state_destroy(&before);
    sl_lab_destroy(lab);
  }
  assert_true(failures > 1000);
}

TEST(calls_out_of_phase_or_past_the_limits_are_refused) {
  sl_lab *lab = NULL;
  assert_int_equal(sl_lab_create(4, 1, 0, &lab), SL_OUT_OF_RANGE);
  assert_int_equal(sl_lab_create(2, SL_MAX_NODES + 1, 0, &lab), SL_TOO_LARGE);
  assert_int_equal(sl_lab_create(2, 1, SL_MAX_SPRINGS + 1, &lab), SL_TOO_LARGE);
  lab = new_lab(2, 2, 1);
  assert_int_equal(sl_lab_step(lab, 1), SL_WRONG_PHASE);
  assert_int_equal(sl_lab_begin(lab, 0), SL_SPRING_TO_ITSELF);
  assert_int_equal(sl_lab_connect(lab, 0, 0, 2), SL_NO_SUCH_TARGET);
  assert_ok(sl_lab_connect(lab, 0, 0, 1));
  assert_ok(sl_lab_begin(lab, 0));
  assert_int_equal(sl_lab_connect(lab, 0, 1, 0), SL_WRONG_PHASE);
  assert_int_equal(sl_lab_set(lab, SL_WIDTH, 0, 1), SL_WIDTH_NEEDS_1D);
  assert_int_equal(sl_lab_set_many(lab, SL_MASS, (int[]){0, 2}, 2, 5), SL_NO_SUCH_TARGET);
  assert_near(sl_lab_get(lab, SL_MASS, 0), 1, 0);
  sl_lab_destroy(lab);
}

TEST(an_optional_array_is_shared_until_it_is_set_and_a_copy_has_its_own) {
  sl_lab *lab = new_lab(2, 3, 2);
  set(lab, SL_RADIUS, 1, -0.0);
  assert_ptr_equal(lab->model.radius, lab->model.zeros);
  assert_false(signbit(sl_lab_get(lab, SL_DRAG, 1)));
  set(lab, SL_DAMPING, 1, 3);
  bool ok = true;
  sl_model copy = sl_model_clone(&lab->model, &ok);
  set(lab, SL_DAMPING, 1, 4);
  set(lab, SL_RADIUS, 1, 5);
  assert_near(sl_lab_get(lab, SL_DAMPING, 0), 0, 0);
  assert_near(sl_lab_get(lab, SL_DRAG, 1), 0, 0);
  sl_lab_destroy(lab);
  assert_near(copy.damping[1], 3, 0);
  assert_near(copy.radius[1], 0, 0);
  sl_model_destroy(&copy);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_failed_call_changes_nothing_and_no_call_lets_a_node_out),
      cmocka_unit_test(calls_out_of_phase_or_past_the_limits_are_refused),
      cmocka_unit_test(an_optional_array_is_shared_until_it_is_set_and_a_copy_has_its_own),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
