// Normal modes of the free nodes about a lab's positions: the eigenvectors of M^-½ H M^-½.
// They keep their own copy of what they need, and are found a slice at a time.
#pragma once

#include "core/lab.h"
#include "core/linalg/eigen.h"

#define SL_MAX_MODES 1200

typedef struct sl_modes {
  int count, dimensions;
  int *nodes;     // the free ones; row i is axis i % dimensions of nodes[i / dimensions]
  double *mass;   // for each row
  double *rest;   // the position of each row
  double *values; // λ = ω², ascending
  double *shapes; // row by row, with φᵀMφ = 1 and the largest entry positive
  double *matrix;
  sl_eigen eigen;
  bool done;
} sl_modes;

sl_status sl_modes_create(const sl_lab *lab, sl_modes **modes);
void sl_modes_destroy(sl_modes *modes);

// Works for about `effort` multiplications, or until done.
sl_status sl_modes_advance(sl_modes *modes, double effort);

// sign(λ)√|λ|
double sl_mode_frequency(const sl_modes *modes, int mode);

// The calls below take any lab with the same nodes and springs.
bool sl_modes_fit(const sl_modes *modes, const sl_lab *lab);

// ½(q̇² + λq²) for each mode, where q = φᵀM(x − rest).
void sl_modes_energies(const sl_modes *modes, const sl_lab *lab, double *energies);

// φᵀCφ/2ω: the mode's share of air drag and dampers, as a part of critical damping.
double sl_mode_damping_ratio(const sl_modes *modes, const sl_lab *lab, int mode);

// Makes the lab's start this mode, at rest, with its widest swing `reach` metres.
void sl_mode_start(const sl_modes *modes, sl_lab *lab, int mode, double reach);
