#include "core/constraints/flight.h"
#include "support.h"

static sl_flight fly_in_box(sl_flight flight, double duration, double size, double restitution) {
  sl_lab *lab = new_lab(1, 1, 0);
  add_box(lab, 0, size);
  set(lab, SL_RESTITUTION, 0, restitution);
  sl_fly(&lab->model, sl_all_surfaces(&lab->model), 0, duration, duration, &flight);
  sl_lab_destroy(lab);
  return flight;
}

TEST(a_flight_bounces_at_the_exact_moment) {
  // From 5 m it lands after 1 s at 10 m/s, and leaves at 6 m/s.
  sl_flight start = {.position = {{5}}, .acceleration = {{-10}}};
  sl_flight end = fly_in_box(start, 1.5, 100, 0.6);
  assert_near(end.position.at[0], 6 * 0.5 - 5 * 0.25, 1e-13);
  assert_near(end.velocity.at[0], 1, 1e-13);
  assert_near(sl_flight_loss(&start, &end), (100 - 36) / 2.0, 1e-12);
}

TEST(a_fast_flight_crosses_the_box_several_times) {
  sl_flight end = fly_in_box((sl_flight){.position = {{0.5}}, .velocity = {{2.75}}}, 1, 1, 1);
  assert_near(end.position.at[0], 0.75, 1e-14);
  assert_near(end.velocity.at[0], -2.75, 0);
}

TEST(a_soft_ball_rises_to_e_squared_of_its_height_and_comes_to_rest) {
  static const sl_method exact_in_free_fall[] = {SL_LEAPFROG, SL_RK4};
  for (int i = 0; i < 2; i++) {
    sl_lab *lab = new_ball(VECTOR(5, 5), VECTOR(0));
    set(lab, SL_METHOD, 0, exact_in_free_fall[i]);
    set(lab, SL_RESTITUTION, 0, 0.5);
    set(lab, SL_TIME_STEP, 0, 1.5 / 37);
    assert_ok(sl_lab_begin(lab, 0));
    assert_ok(sl_lab_step(lab, 37));
    assert_near(lab->state.position.axis[1][0], 1.25, 1e-11);
    assert_ok(sl_lab_step(lab, 200));
    assert_near(lab->state.position.axis[1][0], 0, 0);
    assert_near(lab->state.velocity.axis[1][0], 0, 0);
    assert_near(sl_lab_energy(lab).dissipated, 50, 1e-10);
    sl_lab_destroy(lab);
  }
}

TEST(a_block_slides_as_far_as_coulomb_says) {
  sl_lab *lab = new_ball(VECTOR(1, 0), VECTOR(4, 0));
  set(lab, SL_FRICTION, 0, 0.25);
  assert_ok(sl_lab_begin(lab, 0));
  assert_ok(sl_lab_step(lab, 200));
  assert_near(lab->state.position.axis[0][0], 1 + 16 / (2 * 0.25 * 10), 1e-9);
  assert_near(sl_lab_energy(lab).kinetic, 0, 1e-20);
  assert_near(sl_lab_energy(lab).dissipated, 8, 1e-9);
  sl_lab_destroy(lab);
}

TEST(friction_holds_a_block_below_its_limit_and_not_above) {
  for (int slips = 0; slips < 2; slips++) {
    sl_lab *lab = new_ball(VECTOR(1, 0), VECTOR(0));
    set(lab, SL_FRICTION, 0, 0.5);
    set(lab, SL_GRAVITY, 0, slips ? 5.1 : 4.9);
    assert_ok(sl_lab_begin(lab, 0));
    assert_ok(sl_lab_step(lab, 600));
    assert_near(lab->state.position.axis[0][0], slips ? 1 + 0.1 * 100 / 2 : 1, 1e-9);
    sl_lab_destroy(lab);
  }
}

TEST(a_glancing_bounce_loses_mu_times_the_normal_impulse) {
  for (int rule = SL_WALLS_BOUNCE; rule <= SL_WALLS_MIRROR; rule++) {
    sl_lab *lab = new_ball(VECTOR(1, 0.11), VECTOR(3, -2));
    set(lab, SL_WALL_RULE, 0, rule);
    set(lab, SL_GRAVITY, 1, 0);
    set(lab, SL_RESTITUTION, 0, 0.5);
    set(lab, SL_FRICTION, 0, 0.2);
    assert_ok(sl_lab_begin(lab, 0));
    assert_ok(sl_lab_step(lab, 30));
    assert_near(lab->state.velocity.axis[0][0], 3 - 0.2 * 3, 1e-12);
    assert_near(lab->state.velocity.axis[1][0], 1, 1e-12);
    assert_near(lab->state.position.axis[1][0], 0.5 - 0.055, 1e-12);
    assert_near(sl_lab_energy(lab).error, 0, 1e-12);
    sl_lab_destroy(lab);
  }
}

TEST(a_wide_block_bounces_on_its_right_edge) {
  sl_lab *lab = new_lab(1, 1, 0);
  assert_ok(sl_lab_place(lab, 0, VECTOR(0.51), VECTOR(2)));
  set(lab, SL_WIDTH, 0, 1);
  add_box(lab, 0, 3);
  assert_ok(sl_lab_begin(lab, 0));
  assert_ok(sl_lab_step(lab, 60));
  assert_near(lab->state.position.axis[0][0], 2 - 0.51, 1e-12);
  assert_int_equal(sl_lab_set(lab, SL_WIDTH, 0, 3), SL_NO_ROOM);
  sl_lab_destroy(lab);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_flight_bounces_at_the_exact_moment),
      cmocka_unit_test(a_fast_flight_crosses_the_box_several_times),
      cmocka_unit_test(a_soft_ball_rises_to_e_squared_of_its_height_and_comes_to_rest),
      cmocka_unit_test(a_block_slides_as_far_as_coulomb_says),
      cmocka_unit_test(friction_holds_a_block_below_its_limit_and_not_above),
      cmocka_unit_test(a_glancing_bounce_loses_mu_times_the_normal_impulse),
      cmocka_unit_test(a_wide_block_bounces_on_its_right_edge),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
