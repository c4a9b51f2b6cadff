// A 128-bit vector of `real`, which is float if SL_SINGLE_LANES is defined and otherwise double.
// Each operation rounds as its scalar form does, so every machine gives the same bits.
#pragma once

#include "core/base/vectors.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#ifdef SL_SINGLE_LANES
typedef float real;
typedef int32_t real_bits;
#define SL_WASM_LANES(operation) __builtin_wasm_##operation##_f32x4
#else
typedef double real;
typedef int64_t real_bits;
#define SL_WASM_LANES(operation) __builtin_wasm_##operation##_f64x2
#endif

typedef real lanes __attribute__((vector_size(16)));
typedef real_bits lane_bits __attribute__((vector_size(16)));
enum { LANES = sizeof(lanes) / sizeof(real), ROUNDED = sizeof(real) < sizeof(double) };

SL_KERNEL lanes lanes_load(const real *from) {
  lanes loaded;
  memcpy(&loaded, from, sizeof loaded);
  return loaded;
}

SL_KERNEL void lanes_store(real *to, lanes value) {
  memcpy(to, &value, sizeof value);
}

SL_KERNEL lanes lanes_all(real value) {
  return value - (lanes){0};
}

SL_KERNEL lanes lanes_abs(lanes value) {
  return (lanes)((lane_bits)value & ~(lane_bits)lanes_all((real)-0.0));
}

SL_KERNEL double lanes_sum(lanes value) {
  double sum = 0;
  for (int lane = 0; lane < LANES; lane++) {
    sum += value[lane];
  }
  return sum;
}

// How many vectors hold so many numbers.
SL_KERNEL int lanes_needed(int numbers) {
  return (numbers + LANES - 1) / LANES;
}

// Of a square of LANES vectors.
SL_KERNEL void lanes_transpose(lanes *rows) {
#ifdef SL_SINGLE_LANES
  for (int round = 0; round < 2; round++) {
    lanes a = rows[0];
    lanes b = rows[1];
    rows[0] = __builtin_shufflevector(a, rows[2], 0, 4, 1, 5);
    rows[1] = __builtin_shufflevector(a, rows[2], 2, 6, 3, 7);
    rows[2] = __builtin_shufflevector(b, rows[3], 0, 4, 1, 5);
    rows[3] = __builtin_shufflevector(b, rows[3], 2, 6, 3, 7);
  }
#else
  lanes a = rows[0];
  rows[0] = __builtin_shufflevector(a, rows[1], 0, 2);
  rows[1] = __builtin_shufflevector(a, rows[1], 1, 3);
#endif
}

#ifdef __wasm_simd128__
#define lanes_sqrt SL_WASM_LANES(sqrt)
#define lanes_min SL_WASM_LANES(pmin)
#define lanes_max SL_WASM_LANES(pmax)
#else
SL_KERNEL lanes lanes_sqrt(lanes value) {
  for (int lane = 0; lane < LANES; lane++) {
    value[lane] = (real)sqrt(value[lane]);
  }
  return value;
}

SL_KERNEL lanes lanes_choose(lane_bits condition, lanes if_so, lanes if_not) {
  return (lanes)((condition & (lane_bits)if_so) | (~condition & (lane_bits)if_not));
}

SL_KERNEL lanes lanes_min(lanes a, lanes b) {
  return lanes_choose((lane_bits)(b < a), b, a);
}

SL_KERNEL lanes lanes_max(lanes a, lanes b) {
  return lanes_choose((lane_bits)(a < b), b, a);
}
#endif

// Two doubles, whatever `real` is.
typedef double pair __attribute__((vector_size(16)));

SL_KERNEL pair pair_load(const double *from) {
  pair loaded;
  memcpy(&loaded, from, sizeof loaded);
  return loaded;
}

SL_KERNEL void pair_store(double *to, pair value) {
  memcpy(to, &value, sizeof value);
}

#ifdef __wasm_simd128__
#define pair_abs __builtin_wasm_abs_f64x2
#define pair_max __builtin_wasm_pmax_f64x2
#else
SL_KERNEL pair pair_abs(pair value) {
  return (pair){fabs(value[0]), fabs(value[1])};
}

SL_KERNEL pair pair_max(pair a, pair b) {
  return (pair){sl_max(a[0], b[0]), sl_max(a[1], b[1])};
}
#endif

// As many doubles as a vector has lanes.
typedef struct pairs {
  pair at[LANES / 2];
} pairs;

// Left to itself, Clang converts one lane at a time.
#if defined(__wasm_simd128__) && defined(SL_SINGLE_LANES)
SL_KERNEL pair pair_widen(const real *from) {
  return (pair)wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(from));
}

SL_KERNEL lanes lanes_narrow(pairs wide) {
  return (lanes)wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero((v128_t)wide.at[0]),
                                   wasm_f32x4_demote_f64x2_zero((v128_t)wide.at[1]), 0, 2);
}

SL_KERNEL pairs lanes_widen(lanes narrow) {
  v128_t low = (v128_t)narrow;
  return (pairs){{(pair)wasm_f64x2_promote_low_f32x4(low),
                  (pair)wasm_f64x2_promote_low_f32x4(wasm_i32x4_shuffle(low, low, 2, 3, 0, 1))}};
}
#else
SL_KERNEL pair pair_widen(const real *from) {
  return (pair){from[0], from[1]};
}

SL_KERNEL lanes lanes_narrow(pairs wide) {
  lanes narrow = {0};
  for (int lane = 0; lane < LANES; lane++) {
    narrow[lane] = (real)wide.at[lane / 2][lane % 2];
  }
  return narrow;
}

SL_KERNEL pairs lanes_widen(lanes narrow) {
  pairs wide = {0};
  for (int lane = 0; lane < LANES; lane++) {
    wide.at[lane / 2][lane % 2] = narrow[lane];
  }
  return wide;
}
#endif
