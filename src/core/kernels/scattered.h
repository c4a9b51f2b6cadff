// The springs that are in no run. Their nodes are first gathered with each one's axes side by side,
// so that an end is one or two vectors to read and write, wherever it is.
#pragma once

#include "core/kernels/law.h"

SL_KERNEL void gather_nodes(const pass *job, const sl_layout *layout, const real *values,
                            lanes *gathered, int dimensions) {
  int parts = lanes_needed(dimensions);
  for (int i = 0; i < layout->scattered_node_count; i++, gathered += parts) {
    lanes node[2] = {0};
    for (int axis = 0; axis < dimensions; axis++) {
      node[axis / LANES][axis % LANES] = values[axis * job->nodes + layout->scattered_nodes[i]];
    }
    for (int part = 0; part < parts; part++) {
      gathered[part] = node[part];
    }
  }
}

SL_KERNEL void return_forces(const pass *job, const sl_layout *layout, const lanes *gathered,
                             int dimensions) {
  for (int i = 0; i < layout->scattered_node_count; i++, gathered += lanes_needed(dimensions)) {
    real *force = job->force + layout->scattered_nodes[i];
    for (int axis = 0; axis < dimensions; axis++, force += job->nodes) {
      *force += ((const real *)gathered)[axis];
    }
  }
}

SL_KERNEL arrows scattered_difference(const lanes *gathered, const int *ends, int dimensions) {
  int parts = lanes_needed(dimensions);
  lanes square[4] = {0};
  for (int part = 0; part < parts; part++) {
    for (int lane = 0; lane < LANES; lane++) {
      square[part * LANES + lane] =
          gathered[ends[2 * lane + 1] * parts + part] - gathered[ends[2 * lane] * parts + part];
    }
    lanes_transpose(square + part * LANES);
  }
  return (arrows){{square[0], square[1], square[2]}};
}

// Two lanes may share a node, so the pulls are added one spring at a time.
SL_KERNEL void push_scattered(lanes *force, const int *ends, const arrows *pull, int dimensions) {
  int parts = lanes_needed(dimensions);
  lanes square[4] = {0};
  for (int axis = 0; axis < dimensions; axis++) {
    square[axis] = pull->axis[axis];
  }
  for (int part = 0; part < parts; part++) {
    lanes_transpose(square + part * LANES);
  }
  for (int lane = 0; lane < LANES; lane++) {
    lanes *lower = force + ends[2 * lane] * parts;
    lanes *upper = force + ends[2 * lane + 1] * parts;
    for (int part = 0; part < parts; part++) {
      lower[part] += square[part * LANES + lane];
      upper[part] -= square[part * LANES + lane];
    }
  }
}

SL_KERNEL void pull_scattered(const pass *job, const sl_layout *layout, totals *sums,
                              pass_kind kind, int dimensions) {
  int size = layout->scattered_node_count * lanes_needed(dimensions);
  lanes *position = job->gathered;
  lanes *force = position + size;
  lanes *velocity = force + size;
  gather_nodes(job, layout, job->position, position, dimensions);
  if (kind == DAMPING) {
    gather_nodes(job, layout, job->velocity, velocity, dimensions);
  }
  memset(force, 0, (size_t)size * sizeof *force);

  int slot = layout->slot_count - layout->scattered_count;
  const int *ends = layout->ends;
  const real *limits = kind == WATCHED ? job->limit : job->length;
  while (slot < layout->slot_count) {
    spans found[STRETCH / LANES];
    int left = layout->slot_count - slot;
    int count = (left < STRETCH ? left : STRETCH) / LANES;
    for (int i = 0; i < count; i++) {
      arrows arrow = scattered_difference(position, ends + 2 * LANES * i, dimensions);
      spans span = measure(job, arrow, job->strength + slot + LANES * i, kind, dimensions);
      keep_span(&found[i], &span, dimensions);
    }
    for (int i = 0; i < count; i++, slot += LANES, ends += 2 * LANES) {
      arrows motion = scattered_difference(velocity, ends, kind == DAMPING ? dimensions : 0);
      spans span = {0};
      keep_span(&span, &found[i], dimensions);
      arrows pull = find_pull(job->strength + slot, job->length + slot, limits + slot, span, motion,
                              sums, kind, dimensions);
      push_scattered(force, ends, &pull, dimensions);
    }
  }
  return_forces(job, layout, force, dimensions);
}
