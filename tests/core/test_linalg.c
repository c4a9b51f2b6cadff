#include "core/linalg/eigen.h"
#include "core/linalg/factor.h"
#include "support.h"

#include <string.h>

enum { NODES = 24, EDGES = 50, MOST_ROWS = NODES * SL_MAX_DIMENSIONS };

// Gaussian elimination of a diagonally dominant system, whose last column is the right-hand side.
static void solve_densely(double system[MOST_ROWS][MOST_ROWS + 1], int rows) {
  for (int pivot = 0; pivot < rows; pivot++) {
    for (int i = 0; i < rows; i++) {
      double multiple = i == pivot ? 0 : system[i][pivot] / system[pivot][pivot];
      for (int j = 0; j <= MOST_ROWS; j++) {
        system[i][j] -= multiple * system[pivot][j];
      }
    }
  }
}

static void check_random_system(uint64_t seed, int dimensions, int block, bool single) {
  sl_random random = {seed};
  int from[EDGES];
  int to[EDGES];
  for (int edge = 0; edge < EDGES; edge++) {
    from[edge] = (int)sl_random_between(&random, 0, NODES);
    to[edge] = (from[edge] + (int)sl_random_between(&random, 1, NODES)) % NODES;
  }
  sl_pattern pattern;
  sl_factor factor;
  assert_ok(sl_pattern_create(&(sl_graph){NODES, EDGES, from, to}, block, &pattern));
  assert_ok(sl_factor_create(&pattern, block, &factor));
  sl_factor_clear(&factor);

  static double system[MOST_ROWS][MOST_ROWS + 1];
  memset(system, 0, sizeof system);
  for (int edge = 0; edge < EDGES; edge++) {
    int later = pattern.rank[from[edge]] > pattern.rank[to[edge]] ? from[edge] : to[edge];
    int earlier = from[edge] + to[edge] - later;
    for (int i = 0; i < block * block; i++) {
      double value = sl_random_between(&random, -1, 1);
      sl_factor_entry(&factor, pattern.slot[edge])[i] += value;
      for (int lane = 0; lane < dimensions / block; lane++) {
        int row = later * dimensions + i / block + lane;
        int column = earlier * dimensions + i % block + lane;
        system[row][column] += value;
        system[column][row] += value;
      }
    }
  }
  bool ok = true;
  sl_vectors x = sl_vectors_create(NODES, dimensions, &ok);
  int rows = NODES * dimensions;
  for (int i = 0; i < rows; i++) {
    int node = i / dimensions;
    int axis = i % dimensions;
    system[i][i] = sl_factor_diagonal(&factor, node)[axis % block * (block + 1)] = 15 + node;
    system[i][MOST_ROWS] = x.axis[axis][node] = sl_random_between(&random, -9, 9);
  }

  int slices = 1;
  while (!sl_factor_eliminate(&factor, 20)) {
    slices++;
  }
  assert_true(slices > 1 && !factor.indefinite);
  (single ? sl_factor_solve_single : sl_factor_solve_double)(&factor, &x, dimensions);
  solve_densely(system, rows);
  for (int i = 0; i < rows; i++) {
    assert_near(x.axis[i % dimensions][i / dimensions], system[i][MOST_ROWS] / system[i][i],
                single ? 1e-6 : 1e-14);
  }

  sl_factor_clear(&factor);
  *sl_factor_diagonal(&factor, pattern.order[0]) = -1;
  assert_false(sl_factor_eliminate(&factor, 1e9));
  assert_true(factor.indefinite);
  sl_vectors_destroy(&x);
  sl_factor_destroy(&factor);
  sl_pattern_destroy(&pattern);
}

TEST(the_factor_agrees_with_a_dense_solve) {
  for (int run = 0; run < 120; run++) {
    int dimensions = run % 3 + 1;
    check_random_system((uint64_t)run, dimensions, run % 2 ? dimensions : 1, run >= 60);
  }
}

TEST(the_ordering_leaves_a_star_without_fill) {
  int hub[NODES - 1] = {0};
  int tips[NODES - 1];
  for (int i = 0; i < NODES - 1; i++) {
    tips[i] = i + 1;
  }
  sl_pattern pattern;
  assert_ok(sl_pattern_create(&(sl_graph){NODES, NODES - 1, hub, tips}, 1, &pattern));
  assert_int_equal(pattern.start[NODES], 2 * NODES - 1);
  sl_pattern_destroy(&pattern);
}

TEST(eigenvectors_are_orthonormal_and_satisfy_their_equation) {
  static double matrix[MOST_ROWS * MOST_ROWS];
  static double copy[MOST_ROWS * MOST_ROWS];
  static double vectors[MOST_ROWS * MOST_ROWS];
  double values[MOST_ROWS];
  for (int size = 0; size <= MOST_ROWS; size += 1 + size / 4) {
    sl_random random = {(uint64_t)size};
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        // Every other size has rank one, and so a repeated eigenvalue.
        matrix[i * size + j] = matrix[j * size + i] =
            size % 2 ? sl_random_between(&random, -5, 5) : 2;
      }
    }
    memcpy(copy, matrix, sizeof copy);
    assert_ok(sl_symmetric_eigen(size, copy, values, vectors));
    for (int i = 0; i < size; i++) {
      const double *vector = vectors + i * size;
      assert_true(i == 0 || values[i - 1] <= values[i]);
      for (int j = 0; j < size; j++) {
        assert_near(sl_dot(matrix + j * size, vector, size), values[i] * vector[j], 1e-12);
        assert_near(sl_dot(vectors + j * size, vector, size), i == j, 1e-13);
      }
    }
  }
}

TEST(a_chain_of_600_has_its_known_eigenvalues) {
  enum { SIZE = 600 };
  static double matrix[SIZE * SIZE];
  double values[SIZE];
  // Shuffled, so that it is not tridiagonal to begin with.
  for (int i = 0; i < SIZE; i++) {
    int here = i * 7 % SIZE;
    int next = (i + 1) * 7 % SIZE;
    matrix[here * SIZE + here] = 2;
    matrix[here * SIZE + next] = matrix[next * SIZE + here] = i + 1 < SIZE ? -1 : 0;
  }
  assert_ok(sl_symmetric_eigen(SIZE, matrix, values, NULL));
  for (int i = 0; i < SIZE; i++) {
    assert_near(values[i], 2 - 2 * cos(acos(-1) * (i + 1) / (SIZE + 1)), 1e-13);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_factor_agrees_with_a_dense_solve),
      cmocka_unit_test(the_ordering_leaves_a_star_without_fill),
      cmocka_unit_test(eigenvectors_are_orthonormal_and_satisfy_their_equation),
      cmocka_unit_test(a_chain_of_600_has_its_known_eigenvalues),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
