// Every row of sl_terms, against finite differences and eigenvalues. A new row is tested by being
// added. If it has a list of its own, new_ring must add one item, or the tests say that it is idle.
#include "core/analysis/derivatives.h"
#include "core/base/sine.h"
#include "core/linalg/eigen.h"
#include "core/terms/membrane.h"
#include "core/terms/tetrahedra.h"
#include "support.h"

enum { NODES = 7, MOST_ROWS = NODES * SL_MAX_DIMENSIONS, RUNS = 30 };

// Every number that a term may depend on gets a value, within a quarter of any that it has.
static void vary_properties(sl_lab *lab, sl_random *random) {
  for (int property = 0; property < SL_PROPERTY_COUNT; property++) {
    const sl_property_info *info = sl_property_describe(property);
    bool matters = info->changes & (SL_CHANGED_MASSES | SL_CHANGED_SPRINGS | SL_CHANGED_POTENTIAL);
    for (int i = 0; matters && info->kind == SL_REAL && !isnan(sl_lab_get(lab, property, i)); i++) {
      double old = sl_lab_get(lab, property, i);
      double value =
          old != 0 ? old * sl_random_between(random, 0.8, 1.25) : sl_random_between(random, 0.1, 1);
      sl_status status = sl_lab_set(lab, property, i, value);
      assert_true(status == SL_OK || status == SL_WIDTH_NEEDS_1D);
    }
  }
}

// A rough circle with chords, near enough to rest for every bound to hold.
static sl_lab *new_ring(int run) {
  sl_random random = {(uint64_t)run};
  sl_lab *lab = new_lab(run % 3 + 1, NODES, 2 * NODES);
  sl_link links[NODES];
  for (int node = 0; node < NODES; node++) {
    double angle = SL_TURN * (node + sl_random_between(&random, -0.2, 0.2)) / NODES;
    assert_ok(sl_lab_place(lab, node,
                           VECTOR(cos(angle), sin(angle), sl_random_between(&random, -0.3, 0.3)),
                           VECTOR(0)));
    links[node] = (sl_link){node, node};
  }
  for (int spring = 0; spring < 2 * NODES; spring++) {
    assert_ok(sl_lab_connect(lab, spring, spring % NODES, (spring + 1 + spring / NODES) % NODES));
  }
  if (lab->model.dimensions == 2) {
    assert_ok(sl_membranes_add(&lab->model, &lab->start.position, links, NODES));
  }
  set(lab, SL_PINNED, 0, run % 2);
  vary_properties(lab, &random);
  set(lab, SL_SLACK, 1, 1);
  if (lab->model.dimensions == 3) {
    // Two share a face, and one has a negative volume at rest.
    const int corners[] = {0, 1, 2, 3, 0, 2, 4, 6, 2, 0, 4, 5};
    assert_ok(sl_tetrahedra_set(&lab->model, corners, (double[]){0.02, 0.1, -0.08}, 3));
    set(lab, SL_GUIDE_X, 2, 1);
    set(lab, SL_GUIDE_Z, 2, -2);
    lab->model.rail_stiffness = 2;
    lab->model.rail_points = &lab->start.velocity;
  }
  assert_ok(sl_lab_begin(lab, 0));
  return lab;
}

typedef void term_check(sl_rows term, sl_lab *lab);

static const sl_vectors *force_of(sl_rows term, sl_lab *lab, double scale, int buffer) {
  sl_vectors *force = &lab->work.scratch[buffer];
  sl_vectors_zero(force);
  sl_terms_add_force(term, &lab->model, &lab->state.position, scale, force);
  return force;
}

static void check_every_term(term_check *check) {
  for (int row = 0; sl_terms[row]; row++) {
    bool pulled = false;
    for (int run = 0; run < RUNS; run++) {
      sl_lab *lab = new_ring(run);
      if (sl_terms[row]->acts(&lab->model)) {
        check(1U << row, lab);
        pulled |= sl_vectors_largest(force_of(1U << row, lab, 1, 0)) > 0.01;
      }
      sl_lab_destroy(lab);
    }
    if (!pulled) {
      fail_msg("%s is idle in every ring", sl_first_term(1U << row)->name);
    }
  }
}

// In the Hessian's order: node by node.
static double *coordinate(const sl_lab *lab, const sl_vectors *vectors, int row) {
  return &vectors->axis[row % lab->model.dimensions][row / lab->model.dimensions];
}

static const double nudge = 1e-6;

static void check_force(sl_rows term, sl_lab *lab) {
  const sl_vectors *position = &lab->state.position;
  const sl_vectors *force = force_of(term, lab, 3, 0);
  for (int i = 0; i < (int)position->length; i++) {
    sl_energy_sum fall = {0};
    *coordinate(lab, position, i) += nudge;
    sl_terms_add_energy(term, &lab->model, position, -3, &fall);
    *coordinate(lab, position, i) -= 2 * nudge;
    sl_terms_add_energy(term, &lab->model, position, 3, &fall);
    *coordinate(lab, position, i) += nudge;
    assert_near(*coordinate(lab, force, i), fall.energy / (2 * nudge), 1e-6);
  }
}

static void check_hessian(sl_rows term, sl_lab *lab) {
  const sl_vectors *position = &lab->state.position;
  int rows = (int)position->length;
  double hessian[MOST_ROWS * MOST_ROWS];
  sl_hessian_of(term, &lab->model, position, hessian);
  for (int i = 0; i < rows; i++) {
    *coordinate(lab, position, i) += nudge;
    const sl_vectors *above = force_of(term, lab, 1, 0);
    *coordinate(lab, position, i) -= 2 * nudge;
    const sl_vectors *below = force_of(term, lab, 1, 1);
    *coordinate(lab, position, i) += nudge;
    for (int j = 0; j < rows; j++) {
      double change = *coordinate(lab, below, j) - *coordinate(lab, above, j);
      assert_near(hessian[i * rows + j], change / (2 * nudge), 1e-6);
    }
  }
}

static double largest_eigenvalue(sl_rows terms, sl_lab *lab) {
  const sl_model *model = &lab->model;
  int rows = (int)lab->state.position.length;
  double matrix[MOST_ROWS * MOST_ROWS];
  sl_hessian_of(terms, model, &lab->state.position, matrix);
  for (int i = 0; i < rows * rows; i++) {
    matrix[i] *= sqrt(sl_mobility(model, i / rows / model->dimensions) *
                      sl_mobility(model, i % rows / model->dimensions));
  }
  double values[MOST_ROWS];
  assert_ok(sl_symmetric_eigen(rows, matrix, values, NULL));
  return values[rows - 1];
}

static void check_bound(sl_rows term, sl_lab *lab) {
  const sl_model *model = &lab->model;
  const sl_term *row = sl_first_term(term);
  double row_sums[NODES] = {0};
  if (row->add_bound) {
    row->add_bound(model, row_sums);
  }
  if (row->add_motion_bound) {
    row->add_motion_bound(model, &lab->state, row_sums);
  }
  double bound = sl_vectors_largest(&(sl_vectors){{row_sums}, NODES});
  assert_true(largest_eigenvalue(term, lab) <= bound * (1 + 1e-12));
  // A bound far too high would waste substeps. A motion bound is of the springs' whole law, while
  // its term is only what that law adds to Hooke's.
  sl_rows covered = row->add_motion_bound ? sl_acting_terms(model) : term;
  assert_true(bound <= 30 * largest_eigenvalue(covered, lab));
}

// Whatever fast path the workspace takes, it leaves no term out.
static void check_workspace(__attribute__((unused)) sl_rows term, sl_lab *lab) {
  sl_workspace_refresh(&lab->model, &lab->state, &lab->work,
                       SL_ALL_CACHES_BUT_FORCE | SL_CACHE_FORCE);
  const sl_vectors *expected = force_of(sl_acting_terms(&lab->model), lab, 1, 0);
  for (size_t i = 0; i < expected->length; i++) {
    assert_near(lab->work.force.axis[0][i], expected->axis[0][i], 1e-12);
  }
}

TEST(force_is_minus_the_gradient_of_energy) {
  check_every_term(check_force);
}

TEST(the_hessian_is_the_derivative_of_the_gradient) {
  check_every_term(check_hessian);
}

TEST(the_bound_is_above_the_largest_eigenvalue) {
  check_every_term(check_bound);
}

TEST(a_step_feels_every_term) {
  check_every_term(check_workspace);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(force_is_minus_the_gradient_of_energy),
      cmocka_unit_test(the_hessian_is_the_derivative_of_the_gradient),
      cmocka_unit_test(the_bound_is_above_the_largest_eigenvalue),
      cmocka_unit_test(a_step_feels_every_term),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
