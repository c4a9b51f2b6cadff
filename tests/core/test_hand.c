// Dragging: its share of the energy account, and what it does to the trace.
#include "support.h"

TEST(the_account_balances_while_a_node_is_carried) {
  static const sl_method methods[] = {SL_LEAPFROG, SL_RK4};
  for (int run = 0; run < 6; run++) {
    sl_lab *lab = new_random_network(run % 3 + 1, 5);
    int method = (int)methods[run / 3];
    set(lab, SL_METHOD, 0, method);
    set(lab, SL_SUBSTEPS, 0, 40);
    assert_ok(sl_lab_begin(lab, 0));
    assert_ok(sl_lab_grab(lab, 3));
    for (int step = 1; step <= 60; step++) {
      assert_ok(sl_lab_carry_to(lab, VECTOR(step / 20.0, 0.5, -0.5), SL_HUGE));
      assert_ok(sl_lab_step(lab, 1));
      assert_near(lab->state.position.axis[0][3], step / 20.0, 0);
    }
    assert_ok(sl_lab_release(lab, VECTOR(1, 1, 1)));
    assert_ok(sl_lab_step(lab, 60));
    sl_energy energy = sl_lab_energy(lab);
    assert_true(energy.hand > 10 && energy.dissipated > 1);
    assert_near(energy.error, 0, 1e-4 * energy.hand);
    sl_lab_destroy(lab);
  }
}

TEST(a_carried_node_keeps_to_the_top_speed_and_still_arrives) {
  sl_lab *lab = new_ball(VECTOR(1, 1), VECTOR(0));
  assert_ok(sl_lab_begin(lab, 0));
  assert_ok(sl_lab_grab(lab, 0));
  assert_ok(sl_lab_carry_to(lab, VECTOR(4, 5), 10));
  assert_ok(sl_lab_step(lab, 15));
  assert_near(lab->state.position.axis[0][0], 2.5, 1e-12);
  assert_near(lab->state.velocity.axis[1][0], 8, 1e-12);
  assert_ok(sl_lab_step(lab, 20));
  assert_near(lab->state.position.axis[1][0], 5, 0);
  assert_near(sl_lab_energy(lab).error, 0, 1e-10);
  sl_lab_destroy(lab);
}

static sl_lab *new_traced_ball(void) {
  sl_lab *lab = new_ball(VECTOR(1, 5), VECTOR(1, 0));
  assert_ok(sl_lab_add_probe(lab, (sl_probe){.node = 0, .axis = 0}, 2));
  assert_ok(sl_lab_begin(lab, 0));
  return lab;
}

TEST(the_trace_breaks_at_a_drag_and_at_an_edit) {
  sl_lab *lab = new_traced_ball();
  assert_ok(sl_lab_step(lab, 10));
  assert_ok(sl_lab_grab(lab, 0));
  assert_ok(sl_lab_step(lab, 5));
  assert_ok(sl_lab_release(lab, VECTOR(0)));
  assert_ok(sl_lab_step(lab, 10));
  set(lab, SL_MASS, 0, 2);
  assert_ok(sl_lab_step(lab, 10));
  assert_int_equal(lab->trace.head.written, 30);
  for (int i = 0; i < 30; i++) {
    assert_int_equal(sl_trace_sample(&lab->trace, i)->joined, i % 10 != 0);
  }
  assert_near(sl_trace_sample(&lab->trace, 5)->value[0], 1.1, 1e-12);
  sl_lab_destroy(lab);
}

TEST(the_trace_keeps_its_duration_at_any_time_step) {
  sl_lab *lab = new_traced_ball();
  set(lab, SL_SUBSTEPS, 0, 100);
  assert_ok(sl_lab_step(lab, 300));
  assert_near(sl_trace_sample(&lab->trace, lab->trace.oldest)->time, 3, 1e-3);
  sl_lab_destroy(lab);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_account_balances_while_a_node_is_carried),
      cmocka_unit_test(a_carried_node_keeps_to_the_top_speed_and_still_arrives),
      cmocka_unit_test(the_trace_breaks_at_a_drag_and_at_an_edit),
      cmocka_unit_test(the_trace_keeps_its_duration_at_any_time_step),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
