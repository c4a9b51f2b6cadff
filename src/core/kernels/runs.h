// The springs of a run.
#pragma once

#include "core/kernels/law.h"

// A store that partly overlaps the next load stalls it, so ends this near get a loop each.
enum { NEAR_OFFSET = 16 };

// In a run, `lower` and `upper` point to x, and the vector wanted is `ahead` of them.
SL_KERNEL arrows run_difference(const real *lower, const real *upper, int nodes, int ahead,
                                int dimensions) {
  arrows difference = {0};
  for (int axis = 0; axis < dimensions; axis++, lower += nodes, upper += nodes) {
    difference.axis[axis] = lanes_load(upper + ahead) - lanes_load(lower + ahead);
  }
  return difference;
}

SL_KERNEL void push_nodes(real *force, int nodes, int ahead, real sign, const arrows *pull,
                          int dimensions) {
  for (int axis = 0; axis < dimensions; axis++, force += nodes) {
    lanes_store(force + ahead, lanes_load(force + ahead) + sign * pull->axis[axis]);
  }
}

// These loops step pointers, a batch at a time, as finding addresses would otherwise take as long
// as the physics.
SL_KERNEL void measure_stretch(const pass *job, sl_spring_run run, int slot, spans *found,
                               pass_kind kind, int dimensions) {
  const real *lower = job->position + run.first;
  const real *strengths = job->strength + slot;
  for (const real *end = lower + run.slots; lower < end; lower += SL_BATCH, strengths += SL_BATCH) {
    SL_UNROLL
    for (int ahead = 0; ahead < SL_BATCH; ahead += LANES, found++) {
      arrows arrow = run_difference(lower, lower + run.offset, job->nodes, ahead, dimensions);
      spans span = measure(job, arrow, strengths + ahead, kind, dimensions);
      keep_span(found, &span, dimensions);
    }
  }
}

// Leaves the upper ends' pulls in `found` if they are `near`.
SL_KERNEL void pull_stretch(const pass *job, sl_spring_run run, int slot, spans *found, bool near,
                            totals *sums, pass_kind kind, int dimensions) {
  const real *strengths = job->strength + slot;
  const real *lengths = job->length + slot;
  const real *limits = (kind == WATCHED ? job->limit : job->length) + slot;
  const real *velocity = (kind == DAMPING ? job->velocity : job->position) + run.first;
  real *lower = job->force + run.first;
  for (const real *end = lower + run.slots; lower < end; lower += SL_BATCH, velocity += SL_BATCH,
                  strengths += SL_BATCH, lengths += SL_BATCH, limits += SL_BATCH) {
    SL_UNROLL
    for (int ahead = 0; ahead < SL_BATCH; ahead += LANES, found++) {
      arrows motion = run_difference(velocity, velocity + run.offset, job->nodes, ahead,
                                     kind == DAMPING ? dimensions : 0);
      spans span = {0};
      keep_span(&span, found, dimensions);
      arrows pull = find_pull(strengths + ahead, lengths + ahead, limits + ahead, span, motion,
                              sums, kind, dimensions);
      push_nodes(lower, job->nodes, ahead, 1, &pull, dimensions);
      if (near) {
        keep(&found->arrow, &pull, dimensions);
      } else {
        push_nodes(lower + run.offset, job->nodes, ahead, -1, &pull, dimensions);
      }
    }
  }
}

SL_KERNEL void pull_upper_ends(const pass *job, sl_spring_run run, const spans *found,
                               int dimensions) {
  real *upper = job->force + run.first + run.offset;
  for (const real *end = upper + run.slots; upper < end; upper += SL_BATCH) {
    SL_UNROLL
    for (int ahead = 0; ahead < SL_BATCH; ahead += LANES, found++) {
      push_nodes(upper, job->nodes, ahead, -1, &found->arrow, dimensions);
    }
  }
}

SL_KERNEL void pull_run(const pass *job, sl_spring_run run, int slot, totals *sums, pass_kind kind,
                        int dimensions) {
  for (int done = 0; done < run.slots; done += STRETCH) {
    int left = run.slots - done;
    sl_spring_run stretch = {run.first + done, run.offset, left < STRETCH ? left : STRETCH};
    spans found[STRETCH / LANES];
    measure_stretch(job, stretch, slot + done, found, kind, dimensions);
    if (run.offset < NEAR_OFFSET) {
      pull_stretch(job, stretch, slot + done, found, true, sums, kind, dimensions);
      pull_upper_ends(job, stretch, found, dimensions);
    } else {
      pull_stretch(job, stretch, slot + done, found, false, sums, kind, dimensions);
    }
  }
}
