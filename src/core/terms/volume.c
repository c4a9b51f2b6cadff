// Tetrahedra, each of which holds its signed volume V:
//   W = ½K(V − V₀)²/|V₀|
// A spring cannot tell a cell from its mirror image. This can, so a crushed solid comes back.
#include "core/terms/terms.h"
#include "core/terms/tetrahedra.h"

// The corners from the first, so that a solid far from the origin loses no digits.
typedef struct shape {
  double corner[4][3];
  double slope[4][3]; // 6∇V at each corner: twice the area of the opposite face
  double volume;
} shape;

// This file is compiled for size, so the loops of the force ask to be unrolled.
SL_KERNEL void cross(double *to, const double *a, const double *b) {
  to[0] = a[1] * b[2] - a[2] * b[1];
  to[1] = a[2] * b[0] - a[0] * b[2];
  to[2] = a[0] * b[1] - a[1] * b[0];
}

SL_KERNEL void find_slopes(shape *own) {
  cross(own->slope[1], own->corner[2], own->corner[3]);
  cross(own->slope[2], own->corner[3], own->corner[1]);
  cross(own->slope[3], own->corner[1], own->corner[2]);
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; axis++) {
    own->slope[0][axis] = -(own->slope[1][axis] + own->slope[2][axis] + own->slope[3][axis]);
  }
  own->volume = (own->slope[3][0] * own->corner[3][0] + own->slope[3][1] * own->corner[3][1] +
                 own->slope[3][2] * own->corner[3][2]) *
                (1.0 / 6);
}

SL_KERNEL shape shape_of(const sl_tetrahedron *tetrahedron, const sl_vectors *position) {
  shape own;
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; axis++) {
    const double *at = position->axis[axis];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
      own.corner[i][axis] = at[tetrahedron->node[i]] - at[tetrahedron->node[0]];
    }
  }
  find_slopes(&own);
  return own;
}

// The same, compiled once for all that need not be fast.
__attribute__((noinline)) static void find_shape(const sl_tetrahedron *tetrahedron,
                                                 const sl_vectors *position, shape *own) {
  *own = shape_of(tetrahedron, position);
}

// d²W/dV², which is zero once it has broken.
SL_KERNEL double curvature_of(const sl_model *model, const sl_tetrahedron *tetrahedron) {
  return sl_tetrahedron_broken(model, tetrahedron)
             ? 0
             : model->volume_stiffness / fabs(tetrahedron->rest_volume);
}

static void add_own_energy(const sl_model *model, const sl_tetrahedron *tetrahedron,
                           const sl_vectors *position, double scale, sl_energy_sum *sum) {
  double swelling = shape_of(tetrahedron, position).volume - tetrahedron->rest_volume;
  double tension = scale * curvature_of(model, tetrahedron) * swelling;
  sum->energy += tension * swelling / 2;
  sum->sensitivity += 3 * fabs(tension * tetrahedron->rest_volume);
}

static void add_energy(const sl_model *model, const sl_vectors *position, double scale,
                       sl_energy_sum *sum) {
  for (int i = 0; i < model->tetrahedron_count && model->volume_stiffness > 0; i++) {
    add_own_energy(model, &model->tetrahedra[i], position, scale, sum);
  }
}

static void add_force(const sl_model *model, const sl_vectors *position, double scale,
                      sl_vectors *force) {
  // Copies, which the compiler need not read again after each store.
  const sl_vectors from = *position;
  const sl_vectors to = *force;
  for (int i = 0; i < model->tetrahedron_count; i++) {
    const sl_tetrahedron *tetrahedron = &model->tetrahedra[i];
    const sl_tetrahedron ends = *tetrahedron;
    shape own = shape_of(&ends, &from);
    double push = scale * (1.0 / 6) * curvature_of(model, tetrahedron) *
                  (tetrahedron->rest_volume - own.volume);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
#pragma GCC unroll 4
      for (int corner = 0; corner < 4; corner++) {
        to.axis[axis][ends.node[corner]] += push * own.slope[corner][axis];
      }
    }
  }
}

// The ten pairs of corners: the edges, and then each with itself.
enum { PAIRS = 10 };

static int corner_of(int pair, int end) {
  return pair < 6 ? sl_tetrahedron_edges[pair][end] : pair - 6;
}

// W″∇V∇Vᵀ + W′∇²V. The second part joins the ends of an edge by a cross product with the edge
// opposite, and is never positive definite.
static void add_hessian(const sl_model *model, const sl_vectors *position, sl_sink *sink) {
  for (int i = 0; i < model->tetrahedron_count; i++) {
    const sl_tetrahedron *tetrahedron = &model->tetrahedra[i];
    shape own;
    find_shape(tetrahedron, position, &own);
    double curvature = curvature_of(model, tetrahedron);
    double twist = sink->indefinite_scale * (own.volume - tetrahedron->rest_volume) / 6;
    for (int pair = 0; pair < PAIRS; pair++) {
      int row = corner_of(pair, 0);
      int column = corner_of(pair, 1);
      sl_block block;
      for (int at = 0; at < 9; at++) {
        block.at[at / 3][at % 3] =
            sink->scale / 36 * own.slope[row][at / 3] * own.slope[column][at % 3];
      }
      for (int axis = 0; axis < 3; axis++) {
        double opposite =
            own.corner[corner_of(pair, 2)][axis] - own.corner[corner_of(pair, 3)][axis];
        block.at[(axis + 2) % 3][(axis + 1) % 3] += twist * opposite;
        block.at[(axis + 1) % 3][(axis + 2) % 3] -= twist * opposite;
      }
      sink->add(sink, tetrahedron->node[row], tetrahedron->node[column], curvature, &block);
    }
  }
}

// Its shape at rest, which the lengths of its springs give. If they give none, it is taken to be
// regular. The starting positions would not do, as a saved run starts elsewhere.
static void find_rest_shape(const sl_model *model, const sl_tetrahedron *tetrahedron, shape *own) {
  double squared[6];
  for (int edge = 0; edge < 6; edge++) {
    int spring = tetrahedron->spring[edge];
    double length = spring < 0 ? (double)NAN : model->rest_length[spring];
    squared[edge] = length * length;
  }
  for (int attempt = 0; attempt < 2; attempt++) {
    double x1 = sqrt(squared[0]);
    double x2 = (squared[0] + squared[1] - squared[3]) / (2 * x1);
    double x3 = (squared[0] + squared[2] - squared[4]) / (2 * x1);
    double y2 = sqrt(squared[1] - x2 * x2);
    double y3 = ((squared[1] + squared[2] - squared[5]) / 2 - x2 * x3) / y2;
    *own = (shape){.corner = {{0}, {x1}, {x2, y2}, {x3, y3, sqrt(squared[2] - x3 * x3 - y3 * y3)}}};
    find_slopes(own);
    if (own->volume > 0) {
      return;
    }
    // The side is the cube root of 6√2 V, by the series 1/3 = 1/4 + 1/16 + …
    double cube = 8.485281374238571 * fabs(tetrahedron->rest_volume);
    double side = 1;
    double root = cube;
    for (int term = 0; term < 8; term++) {
      root = sqrt(sqrt(root));
      side *= root;
    }
    for (int edge = 0; edge < 6; edge++) {
      squared[edge] = side * side;
    }
  }
}

// The finite elements' Laplacian, which is as stiff as the volume for a squeeze along one axis.
static void add_laplacian(const sl_model *model, sl_sink *sink) {
  static const sl_block identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (int i = 0; i < model->tetrahedron_count; i++) {
    const sl_tetrahedron *tetrahedron = &model->tetrahedra[i];
    shape rest;
    find_rest_shape(model, tetrahedron, &rest);
    double factor = sink->scale / 36 * curvature_of(model, tetrahedron);
    for (int pair = 0; pair < PAIRS; pair++) {
      int row = corner_of(pair, 0);
      int column = corner_of(pair, 1);
      sink->add(sink, tetrahedron->node[row], tetrahedron->node[column],
                factor * sl_dot3(rest.slope[row], rest.slope[column]), &identity);
    }
  }
}

// Gershgorin's theorem, for the norms of the Hessian's blocks in this shape.
static void add_own_bound(const sl_model *model, const sl_tetrahedron *tetrahedron,
                          const shape *own, double swelling, double *row_sums) {
  double curvature = curvature_of(model, tetrahedron);
  double root_mobility[4];
  double slope[4];
  for (int corner = 0; corner < 4; corner++) {
    root_mobility[corner] = sqrt(sl_mobility(model, tetrahedron->node[corner]));
    slope[corner] = sqrt(sl_dot3(own->slope[corner], own->slope[corner])) / 6;
  }
  for (int pair = 0; pair < PAIRS; pair++) {
    int row = corner_of(pair, 0);
    int column = corner_of(pair, 1);
    sl_point opposite = {0};
    sl_add3(opposite.at, swelling / 6, own->corner[corner_of(pair, 2)]);
    sl_add3(opposite.at, -swelling / 6, own->corner[corner_of(pair, 3)]);
    double norm = curvature * root_mobility[row] * root_mobility[column] *
                  (slope[row] * slope[column] + sqrt(sl_dot3(opposite.at, opposite.at)));
    row_sums[tetrahedron->node[row]] += norm;
    row_sums[tetrahedron->node[column]] += row == column ? 0 : norm;
  }
}

// For its shape at rest.
static void add_bound(const sl_model *model, double *row_sums) {
  for (int i = 0; i < model->tetrahedron_count; i++) {
    shape rest;
    find_rest_shape(model, &model->tetrahedra[i], &rest);
    add_own_bound(model, &model->tetrahedra[i], &rest, 0, row_sums);
  }
}

// It stiffens as its faces grow. The hand can take a node a long way within one step, so that node
// counts from where it is going.
static void add_motion_bound(const sl_model *model, const sl_state *state, double *row_sums) {
  for (int i = 0; i < model->tetrahedron_count; i++) {
    const sl_tetrahedron *tetrahedron = &model->tetrahedra[i];
    shape own;
    find_shape(tetrahedron, &state->position, &own);
    for (int corner = 0; corner < 4; corner++) {
      if (tetrahedron->node[corner] != state->held) {
        continue;
      }
      sl_add3(own.corner[corner], model->solver.time_step,
              sl_point_of(&state->velocity, state->held).at);
      for (int other = 3; other >= 0; other--) {
        sl_add3(own.corner[other], -1, own.corner[0]);
      }
      find_slopes(&own);
    }
    add_own_bound(model, tetrahedron, &own, own.volume - tetrahedron->rest_volume, row_sums);
  }
}

static void book_breaks(sl_model *model, sl_state *state) {
  sl_energy_sum held = {0};
  for (int i = 0; i < model->tetrahedron_count; i++) {
    if (sl_tetrahedron_stamp(model, &model->tetrahedra[i]) == model->damage.count) {
      add_own_energy(model, &model->tetrahedra[i], &state->position, 1, &held);
    }
  }
  state->fracture += held.energy;
}

static double effort(const sl_model *model) {
  return SL_TETRAHEDRON_EFFORT * model->tetrahedron_count;
}

const sl_term sl_volume_term = {
    .effect = {sl_holds_volume, SL_NO_SHORTCUT},
    .name = "volume",
    .add_energy = add_energy,
    .add_force = add_force,
    .add_hessian = add_hessian,
    .add_laplacian = add_laplacian,
    .add_bound = add_bound,
    .add_motion_bound = add_motion_bound,
    .follow_breaks = book_breaks,
    .effort = effort,
};
