// The vector kernels against the plain forms, which take one spring at a time.
#include "core/constraints/nearby.h"
#include "core/constraints/obstacles.h"
#include "core/drive/damping.h"
#include "core/terms/terms.h"
#include "support.h"

enum { MOST_SPRINGS = 8000, RUNS = 108 };
static const int sizes[] = {2, 3, 7, 9, 17, 33, 130, 263, 1031};

// Bands of springs with holes in them, shuffled and turned either way, and some at random.
static int draw_ends(sl_random *random, int nodes, int ends[][2]) {
  static const int offsets[] = {1, 2, 3, 15, 16, 41};
  int count = 0;
  for (int i = 0; i < 6 * nodes; i++) {
    int lower = i / 6;
    if (lower + offsets[i % 6] < nodes && sl_random_between(random, 0, 1) < 0.9) {
      ends[count][0] = lower;
      ends[count++][1] = lower + offsets[i % 6];
    }
  }
  for (int i = 0; i <= nodes / 2; i++, count++) {
    ends[count][0] = (int)sl_random_between(random, 0, nodes);
    ends[count][1] = (ends[count][0] + (int)sl_random_between(random, 1, nodes)) % nodes;
  }
  for (int i = count - 1; i > 0; i--) {
    int other = (int)sl_random_between(random, 0, i);
    int turned = sl_random_between(random, 0, 1) < 0.5;
    int moved[] = {ends[other][turned], ends[other][!turned]};
    for (int end = 0; end < 2; end++) {
      ends[other][end] = ends[i][end];
      ends[i][end] = moved[end];
    }
  }
  return count;
}

// Runs cover each size in each number of dimensions, in both precisions.
static sl_lab *new_network(int run, bool damped) {
  static int ends[MOST_SPRINGS][2];
  sl_random random = {(uint64_t)run};
  int dimensions = run / 9 % 3 + 1;
  int nodes = sizes[run % 9];
  sl_lab *lab = new_lab(dimensions, nodes, draw_ends(&random, nodes, ends));
  for (int node = 0; node < nodes; node++) {
    double motion[2 * SL_MAX_DIMENSIONS];
    for (int i = 0; i < 2 * SL_MAX_DIMENSIONS; i++) {
      motion[i] = sl_random_between(&random, -1, 1);
    }
    assert_ok(sl_lab_place(lab, node, motion, motion + SL_MAX_DIMENSIONS));
    set(lab, SL_MASS, node, sl_random_between(&random, 0.5, 2));
    set(lab, SL_WIDTH, node, dimensions == 1 ? sl_random_between(&random, 0, 0.2) : 0);
  }
  for (int spring = 0; spring < lab->model.spring_count; spring++) {
    assert_ok(sl_lab_connect(lab, spring, ends[spring][0], ends[spring][1]));
    set(lab, SL_STIFFNESS, spring, sl_random_between(&random, 0, 2));
    set(lab, SL_REST_LENGTH, spring, sl_random_between(&random, 0, 1));
    set(lab, SL_DAMPING, spring, damped ? sl_random_between(&random, 0, 1) : 0);
    set(lab, SL_ENABLED, spring, spring % 11 != 5);
  }
  set(lab, SL_GRAVITY, dimensions - 1, -3);
  set(lab, SL_PINNED, 0, true);
  set(lab, SL_PRECISION, 0, run / 27 % 2);
  set(lab, SL_SUBSTEPS, 0, 5);
  return lab;
}

static void assert_all_near(const sl_vectors *actual, const sl_vectors *expected,
                            double tolerance) {
  for (size_t i = 0; i < expected->length; i++) {
    assert_near(actual->axis[0][i], expected->axis[0][i], tolerance);
  }
}

static void check_kernels(sl_lab *lab) {
  const sl_model *model = &lab->model;
  const sl_vectors *position = &lab->state.position;
  sl_vectors *actual = &lab->work.scratch[0];
  sl_vectors *expected = &lab->work.scratch[1];
  bool single = model->solver.precision == SL_SINGLE;
  double tolerance = single ? 5e-5 : 1e-13;
  sl_springs springs = {0};
  assert_true(sl_springs_reserve(&springs, model, model->solver.precision, true));
  sl_springs_pack(&springs, model, model->stiffness, model->rest_length);

  sl_kernels_of(&springs)->find_force(&springs, model, position, actual);
  sl_potential_force(model, position, expected);
  assert_all_near(actual, expected, tolerance);
  if (!single) {
    double energy = sl_springs_add_gradient(&springs, model, position, actual).twice_energy / 2;
    assert_near(energy, sl_potential_energy(model, position).elastic, tolerance * (1 + energy));
    sl_weigh(model, expected, model->dimensions);
    assert_all_near(actual, expected, tolerance);
  }
  double power = sl_kernels_of(&springs)->add_dampers(&springs, model, &lab->state, actual);
  assert_near(power, sl_add_dampers(model, &lab->state, expected), tolerance * (1 + power));
  assert_all_near(actual, expected, tolerance);
  sl_springs_destroy(&springs);
}

TEST(forces_energy_and_power_agree_with_the_plain_forms) {
  for (int run = 0; run < RUNS; run++) {
    sl_lab *lab = new_network(run, true);
    assert_ok(sl_lab_begin(lab, 0));
    check_kernels(lab);
    sl_lab_destroy(lab);
  }
}

TEST(coincident_ends_act_along_x_in_a_run_and_scattered) {
  enum { NODES = 40 };
  for (int run = 0; run < 6; run++) {
    sl_lab *lab = new_lab(run % 3 + 1, NODES, NODES - 1);
    for (int spring = 0; spring < NODES - 1; spring++) {
      assert_ok(sl_lab_place(lab, spring, VECTOR(0), VECTOR(spring % 3, 1, 2)));
      assert_ok(sl_lab_connect(lab, spring, spring, spring + 1));
      set(lab, SL_STIFFNESS, spring, 1 + spring % 4);
      set(lab, SL_REST_LENGTH, spring, 0.5);
      set(lab, SL_DAMPING, spring, 0.25);
    }
    set(lab, SL_PRECISION, 0, run % 2);
    assert_ok(sl_lab_begin(lab, 0));
    check_kernels(lab);
    sl_lab_destroy(lab);
  }
}

TEST(shuffled_bands_are_found_as_runs) {
  sl_lab *lab = new_network(8, false);
  assert_ok(sl_lab_begin(lab, 0));
  const sl_layout *layout = &lab->work.springs.layout;
  int springs = lab->model.spring_count;
  assert_true(layout->scattered_count < springs / 7 && layout->slot_count < springs * 5 / 4);
  sl_lab_destroy(lab);
}

// Walls that are never reached make leapfrog take its substeps one at a time, or in a large scene
// chunk by chunk.
TEST(fused_substeps_give_the_bits_of_separate_substeps) {
  for (int run = 0; run < RUNS / 2; run++) {
    sl_lab *labs[] = {new_network(run, false), new_network(run, false)};
    add_box(labs[1], -100, 100);
    for (int i = 0; i < 2; i++) {
      assert_ok(sl_lab_begin(labs[i], 0));
      assert_ok(sl_lab_step(labs[i], 3));
      assert_int_equal(sl_can_fuse_substeps(&labs[i]->model, &labs[i]->state, &labs[i]->work),
                       (i == 0 && labs[i]->work.kernels) || labs[i]->work.plan.large);
    }
    assert_same_motion(&labs[0]->state, &labs[1]->state);
    sl_lab_destroy(labs[0]);
    sl_lab_destroy(labs[1]);
  }
}

TEST(no_node_that_touches_a_surface_is_skipped) {
  enum { NODES = 500 };
  for (int run = 0; run < 30; run++) {
    sl_random random = {(uint64_t)run};
    sl_lab *lab = new_lab(run % 3 + 1, NODES, 0);
    const sl_model *model = &lab->model;
    for (int node = 0; node < NODES; node++) {
      double along = 2.0 * node / NODES - 1;
      assert_ok(sl_lab_place(lab, node, VECTOR(along, along * along, -along / 2), VECTOR(0)));
      set(lab, SL_WIDTH, node, model->dimensions == 1 && node == 400 ? 0.5 : 0);
    }
    add_box(lab, -1, 1);
    assert_ok(
        sl_obstacles_add(&lab->model, run % 2, VECTOR(1, sl_random_between(&random, -1, 1), 0.1)));
    set(lab, SL_OBSTACLE_X, 0, sl_random_between(&random, -0.6, -0.2));
    set(lab, SL_OBSTACLE_RADIUS, 0, 0.2);
    const sl_vectors *position = &lab->start.position;
    sl_surfaces all = sl_all_surfaces(model);
    int skipped = 0;
    for (int node = 0; node < NODES; node++) {
      for (int next = sl_next_nearby(model, all, position, node); node < next; node++, skipped++) {
        assert_int_equal(sl_surfaces_touched(model, all, node, sl_point_of(position, node).at), 0);
      }
    }
    assert_true(skipped > 0);
    sl_lab_destroy(lab);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(forces_energy_and_power_agree_with_the_plain_forms),
      cmocka_unit_test(coincident_ends_act_along_x_in_a_run_and_scattered),
      cmocka_unit_test(shuffled_bands_are_found_as_runs),
      cmocka_unit_test(fused_substeps_give_the_bits_of_separate_substeps),
      cmocka_unit_test(no_node_that_touches_a_surface_is_skipped),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
