// Leapfrog in a large scene, with all that its loop takes.
#include "core/constraints/obstacles.h"
#include "core/drive/grips.h"
#include "core/drive/wind.h"
#include "core/solve/readings.h"
#include "support.h"

enum { SIDE = 17, NODES = SIDE * SIDE, CELLS = (SIDE - 1) * (SIDE - 1) };
enum { DRAG = 1, DAMPERS = 2, WIND = 4, SPHERE = 8, BREAKS = 16, GRIP = 32, SINGLE = 64 };

// A crumpled sheet. Some of its faces are listed from another corner, which breaks up their runs.
static sl_lab *new_sheet(unsigned has) {
  sl_random random = {7};
  sl_lab *lab = new_lab(3, NODES, 3 * CELLS);
  for (int node = 0; node < NODES; node++) {
    int row = node / SIDE;
    double height = sl_random_between(&random, 0, 0.01);
    assert_ok(sl_lab_place(lab, node, VECTOR(node % SIDE / 16.0, height, row / 16.0),
                           VECTOR(0, sl_random_between(&random, -1, 0), 0.1)));
    set(lab, SL_MASS, node, sl_random_between(&random, 0.003, 0.004));
  }
  static int faces[2 * CELLS][3];
  for (int cell = 0; cell < CELLS; cell++) {
    int node = cell + cell / (SIDE - 1);
    const int others[] = {node + 1, node + SIDE + 1, node + SIDE};
    for (int i = 0; i < 3; i++) {
      assert_ok(sl_lab_connect(lab, 3 * cell + i, node, others[i]));
      set(lab, SL_STIFFNESS, 3 * cell + i, 30);
      set(lab, SL_DAMPING, 3 * cell + i, has & DAMPERS ? 1 : 0);
      set(lab, SL_BREAK_STRAIN, 3 * cell + i, has & BREAKS ? 0.02 : 0);
    }
    for (int i = 0; i < 2; i++) {
      int turn = cell % 45 == 0;
      faces[2 * cell + i][turn] = node;
      faces[2 * cell + i][turn + 1] = others[i];
      faces[2 * cell + i][(turn + 2) % 3] = others[i + 1];
    }
  }
  assert_ok(sl_lab_set_faces(lab, faces[0], 2 * CELLS));
  set(lab, SL_PINNED, 0, true);
  set(lab, SL_GRAVITY, 1, -10);
  set(lab, SL_AIR_DRAG, 0, has & DRAG ? 0.01 : 0);
  set(lab, SL_WIND, 1, 2);
  set(lab, SL_WIND_DRAG, 0, has & WIND ? 0.6 : 0);
  set(lab, SL_PRECISION, 0, has & SINGLE ? SL_SINGLE : SL_DOUBLE);
  set(lab, SL_SUBSTEPS, 0, 8);
  if (has & SPHERE) {
    assert_ok(sl_obstacles_add(&lab->model, SL_SPHERE, VECTOR(0)));
    set(lab, SL_OBSTACLE_X, 0, 0.5);
    set(lab, SL_OBSTACLE_Y, 0, -1.005);
    set(lab, SL_OBSTACLE_Z, 0, 0.5);
    set(lab, SL_OBSTACLE_FRICTION, 0, 0.4);
  }
  if (has & GRIP) {
    assert_ok(sl_grips_add(&lab->model, &lab->start, (int[]){0}, 1, VECTOR(-1, 0, 0), 0));
    set(lab, SL_GRIP_SPEED, 0, 0.3);
  }
  return lab;
}

static sl_lab *begun(sl_lab *lab) {
  assert_ok(sl_lab_begin(lab, 0));
  return lab;
}

static void take_hold(sl_lab *lab) {
  assert_ok(sl_lab_grab(lab, NODES - 1));
  assert_ok(sl_lab_move_to(lab, VECTOR(1.01, 0, 1.01)));
}

// A reading between slices uses the same kernels and scratch space.
static void step_in_slices(sl_lab *lab) {
  static double block[3 * NODES];
  sl_vectors acceleration = sl_vectors_over(block, NODES, 3);
  for (int64_t steps = lab->state.steps; lab->state.steps == steps;) {
    assert_ok(sl_lab_advance(lab, 1, 2.5 * lab->work.acting.effort + 1));
    sl_find_accelerations(&lab->model, &lab->state, &lab->work, &acceleration);
  }
}

TEST(a_step_has_the_same_bits_whole_sliced_and_traced) {
  const unsigned all = DRAG | DAMPERS | WIND | SPHERE;
  const unsigned cases[] = {0, DRAG, SPHERE, DRAG | SPHERE, WIND, all, all | BREAKS, all | GRIP};
  for (size_t run = 0; run < 2 * sizeof cases / sizeof *cases; run++) {
    unsigned has = cases[run / 2] | (run % 2 ? SINGLE : 0);
    sl_lab *labs[] = {new_sheet(has), new_sheet(has), new_sheet(has)};
    assert_ok(sl_lab_add_probe(labs[2], (sl_probe){.node = 1}, 10));
    for (int i = 0; i < 3; i++) {
      begun(labs[i]);
      for (int step = 0; step < 4; step++) {
        if (step == 3) {
          take_hold(labs[i]);
        }
        if (i == 1) {
          step_in_slices(labs[i]);
        } else {
          assert_ok(sl_lab_step(labs[i], 1));
        }
      }
      const sl_state *state = &labs[i]->state;
      assert_true(labs[i]->work.plan.large);
      assert_int_equal(labs[i]->work.plan.stages > 1, (has & DAMPERS) != 0);
      assert_int_equal(state->broken > 0, (has & BREAKS) != 0);
      assert_same_motion(state, &labs[0]->state);
      assert_near(state->dissipated, labs[0]->state.dissipated, 0);
      assert_near(state->wind_work, labs[0]->state.wind_work, 0);
      assert_near(state->hand_work, labs[0]->state.hand_work, 0);
    }
    for (int i = 0; i < 3; i++) {
      sl_lab_destroy(labs[i]);
    }
  }
}

TEST(the_hand_and_a_grip_pay_for_what_the_damping_takes) {
  for (unsigned precision = 0; precision <= SINGLE; precision += SINGLE) {
    sl_lab *lab = new_sheet(DRAG | DAMPERS | WIND | GRIP | precision);
    set(lab, SL_SUBSTEPS, 0, 40);
    take_hold(begun(lab));
    assert_ok(sl_lab_step(lab, 4));
    assert_true(lab->state.hand_work > 1e-3 && lab->state.driver_work > 1e-3);
    assert_near(sl_lab_energy(lab).error, 0, 1e-4);
    sl_lab_destroy(lab);
  }
}

TEST(the_wind_kernel_agrees_with_the_plain_form) {
  // The longer substep limits the push.
  for (int run = 0; run < 2; run++) {
    sl_lab *lab = begun(new_sheet(WIND | BREAKS | SINGLE));
    assert_ok(sl_lab_step(lab, 3));
    const sl_model *model = &lab->model;
    sl_workspace *work = &lab->work;
    const sl_face_layout *layout = &work->wind_faces.layout;
    assert_true(layout->run_count > 2 && layout->scattered_count > 8);
    assert_true(work->wind_faces.face_count < model->face_count);

    double h = run ? 5 : 0.001;
    sl_motion motion = {model, &lab->state, &work->springs, work->kernels, &work->wind_faces, h};
    sl_vectors *expected = &work->scratch[0];
    sl_vectors_zero(expected);
    double power = sl_wind_force.add_force(&motion, expected);

    float velocity[3 * NODES];
    float force[3 * NODES] = {0};
    sl_round_off(work->springs.rounded, lab->state.position.axis[0], expected->length);
    sl_round_off(velocity, lab->state.velocity.axis[0], expected->length);
    assert_near(sl_rounded_add_wind(&work->springs, model, layout, velocity, h, force), power,
                1e-5 * fabs(power));
    for (size_t i = 0; i < expected->length; i++) {
      assert_near(force[i], expected->axis[0][i], 1e-5 * sl_vectors_largest(expected));
    }
    sl_lab_destroy(lab);
  }
}

TEST(single_precision_breaks_the_same_springs_in_the_same_substeps) {
  sl_lab *exact = begun(new_sheet(BREAKS));
  sl_lab *rounded = begun(new_sheet(BREAKS | SINGLE));
  assert_ok(sl_lab_step(exact, 3));
  assert_ok(sl_lab_step(rounded, 3));
  assert_true(exact->state.broken > 5);
  assert_memory_equal(rounded->model.damage.spring, exact->model.damage.spring,
                      sizeof(int) * 3 * CELLS);
  assert_near(rounded->state.fracture / exact->state.fracture, 1, 1e-4);
  sl_lab_destroy(exact);
  sl_lab_destroy(rounded);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_step_has_the_same_bits_whole_sliced_and_traced),
      cmocka_unit_test(the_hand_and_a_grip_pay_for_what_the_damping_takes),
      cmocka_unit_test(the_wind_kernel_agrees_with_the_plain_form),
      cmocka_unit_test(single_precision_breaks_the_same_springs_in_the_same_substeps),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
