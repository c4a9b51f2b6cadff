#include "core/collisions/broad_phase.h"
#include "support.h"

#include <string.h>

enum { BOXES = 300 };

static int visits[BOXES][BOXES];

static bool note(__attribute__((unused)) void *context, int a, int b) {
  visits[a][b]++;
  return true;
}

static bool refuse(void *context, __attribute__((unused)) int a, __attribute__((unused)) int b) {
  ++*(int *)context;
  return false;
}

// Sizes range over a factor of a thousand.
static sl_box random_box(sl_random *random, int dimensions) {
  sl_box box = {0};
  double size = 10 * pow(1e-3, sl_random_between(random, 0, 1));
  for (int axis = 0; axis < dimensions; axis++) {
    box.low[axis] = sl_random_between(random, -5, 5);
    box.high[axis] = box.low[axis] + size * sl_random_between(random, 0, 1);
  }
  return box;
}

static bool overlap(const sl_box *a, const sl_box *b) {
  for (int axis = 0; axis < 3; axis++) {
    if (!(fmax(a->low[axis], b->low[axis]) <= fmin(a->high[axis], b->high[axis]))) {
      return false;
    }
  }
  return true;
}

static void check_pairs(const sl_broad_phase *phase, const bool *changed) {
  memset(visits, 0, sizeof visits);
  assert_true(sl_broad_phase_pairs(phase, note, NULL));
  for (int a = 0; a < phase->count; a++) {
    for (int b = 0; b < phase->count; b++) {
      bool wanted = a < b && (!changed || changed[a] || changed[b]);
      assert_int_equal(visits[a][b], wanted && overlap(&phase->boxes[a], &phase->boxes[b]));
    }
  }
}

TEST(it_finds_what_trying_every_pair_finds) {
  sl_broad_phase phase = {0};
  assert_true(sl_broad_phase_reserve(&phase, BOXES));
  const int counts[] = {0, 1, 2, 3, 30, BOXES, BOXES, BOXES, BOXES};
  for (int trial = 0; trial < 9; trial++) {
    sl_random random = {(uint64_t)trial + 1};
    int dimensions = 1 + trial % 3;
    for (int i = 0; i < BOXES; i++) {
      phase.boxes[i] = i % 10 == 9 ? phase.boxes[0] : random_box(&random, dimensions);
    }
    phase.boxes[1].low[0] = phase.boxes[1].high[0] = trial % 2 ? 1e25 : 0;
    sl_broad_phase_build(&phase, counts[trial]);
    check_pairs(&phase, NULL);

    bool changed[BOXES];
    for (int i = 0; i < BOXES; i++) {
      changed[i] = i % 7 == 0;
      phase.boxes[i] = changed[i] ? random_box(&random, dimensions) : phase.boxes[i];
    }
    sl_broad_phase_refit(&phase, changed);
    check_pairs(&phase, changed);

    memset(visits, 0, sizeof visits);
    assert_true(sl_broad_phase_query(&phase, &phase.boxes[0], 0, note, NULL));
    for (int b = 0; b < phase.count; b++) {
      assert_int_equal(visits[0][b], overlap(&phase.boxes[0], &phase.boxes[b]));
    }
  }
  sl_broad_phase_destroy(&phase);
}

TEST(a_visitor_can_stop_it_and_boxes_need_not_be_finite) {
  sl_broad_phase phase = {0};
  assert_true(sl_broad_phase_reserve(&phase, BOXES));
  phase.boxes[5].low[0] = (double)NAN;
  phase.boxes[6].high[1] = (double)INFINITY;
  sl_broad_phase_build(&phase, BOXES);
  int calls = 0;
  assert_false(sl_broad_phase_pairs(&phase, refuse, &calls));
  assert_int_equal(calls, 1);
  sl_broad_phase_destroy(&phase);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_finds_what_trying_every_pair_finds),
      cmocka_unit_test(a_visitor_can_stop_it_and_boxes_need_not_be_finite),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
