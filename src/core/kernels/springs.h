// A model's springs as the kernels want them: by slot, and in one precision.
#pragma once

#include "core/kernels/face_layout.h"
#include "core/kernels/layout.h"
#include "core/kernels/nodes.h"
#include "core/model/state.h"

// Fewer springs than this are quicker one at a time.
enum { SL_FEWEST_BATCHED = 16 };

typedef struct sl_springs {
  sl_layout layout;
  int precision; // sl_precision
  // An empty slot or a spring that is switched off has zeros. `damping` is NULL until it is needed.
  void *stiffness, *length, *damping;
  void *limit; // the lengths at which they break, in single precision; NULL until it is needed
  // In single precision, space for the nodes' positions, the springs' pulls, and the velocities and
  // dampers' forces. The pulls stay as find_force last left them.
  float *rounded;
  void *gathered; // space for the same of the scattered springs' nodes, in vectors
} sl_springs;

// Allocates, in a zeroed or used struct. False, with the old arrays kept, if there is no memory.
bool sl_springs_reserve(sl_springs *springs, const sl_model *model, int precision, bool damped);
void sl_springs_destroy(sl_springs *springs);

// Copies in each spring's numbers, and the model's damping if there is space for it.
void sl_springs_pack(sl_springs *springs, const sl_model *model, const double *stiffness,
                     const double *length);

bool sl_springs_reserve_limits(sl_springs *springs);
// From the squared lengths of sl_find_breaking_lengths, if there is space for them.
void sl_springs_pack_limits(sl_springs *springs, const double *squared);

// Sets m·g on each node, which is where a sum of forces starts.
static inline void sl_weigh(const sl_model *model, sl_vectors *force, int dimensions) {
  for (int axis = 0; axis < dimensions; axis++) {
    double gravity = model->gravity[axis];
    for (int node = 0; node < model->node_count; node++) {
      force->axis[axis][node] = model->mass[node] * gravity;
    }
  }
}

// The kernels of one precision.
typedef struct sl_spring_kernels {
  // The weight, and the springs' pull.
  void (*find_force)(const sl_springs *springs, const sl_model *model, const sl_vectors *position,
                     sl_vectors *force);
  // As sl_add_dampers.
  double (*add_dampers)(const sl_springs *springs, const sl_model *model, const sl_state *state,
                        sl_vectors *force);
  // Takes leapfrog from the end of one drift to the end of the drift `count` substeps later, under
  // springs and gravity alone. It spoils `force`.
  void (*fused_substeps)(const sl_springs *springs, const sl_model *model, sl_state *state,
                         const double *inverse_mass, sl_vectors *force, double h, int count);
  // `moves` is sl_node_moves bits. It adds to the sums.
  void (*move_nodes)(const sl_node_pass *pass, int first, int count, unsigned moves,
                     sl_node_sums *sums);
  void (*recur)(const sl_recurrence *turn, int nodes, int dimensions);
} sl_spring_kernels;

extern const sl_spring_kernels sl_double_spring_kernels, sl_single_spring_kernels;

static inline const sl_spring_kernels *sl_kernels_of(const sl_springs *springs) {
  return springs->precision == SL_SINGLE ? &sl_single_spring_kernels : &sl_double_spring_kernels;
}

// The parts of the single-precision kernels, for a caller that keeps its forces in floats, and the
// positions in springs->rounded.
void sl_round_off(float *rounded, const double *exact, size_t length);

static inline float *sl_rounded_pulls(const sl_springs *springs, const sl_model *model) {
  return springs->rounded + model->dimensions * model->node_count;
}

// Sets the pulls. If they are `watched`, returns whether any spring may be past its limit.
bool sl_rounded_pull(const sl_springs *springs, const sl_model *model, bool watched);
// Sets `force` to the weight and the pulls.
void sl_rounded_total(const sl_springs *springs, const sl_model *model, sl_vectors *force);
// These return the watts that the dampers take, and that the wind gives.
double sl_rounded_add_dampers(const sl_springs *springs, const sl_model *model,
                              const float *velocity, float *force);
double sl_rounded_add_wind(const sl_springs *springs, const sl_model *model,
                           const sl_face_layout *faces, const float *velocity, double h,
                           float *force);

typedef struct sl_strain_sums {
  double twice_energy; // Σ k(l − L)²
  double sensitivity;  // Σ |k(l − L)l|
} sl_strain_sums;

// Adds the gradient of the springs' energy. They must be in double precision.
sl_strain_sums sl_springs_add_gradient(const sl_springs *springs, const sl_model *model,
                                       const sl_vectors *position, sl_vectors *gradient);
