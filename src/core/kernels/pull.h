// One pass over all springs.
#pragma once

#include "core/kernels/runs.h"
#include "core/kernels/scattered.h"
#include "core/kernels/springs.h"

static pass plan_pass(const sl_springs *springs, const sl_model *model, const real *position,
                      real *force) {
  return (pass){.position = position,
                .force = force,
                .nodes = model->node_count,
                .strength = springs->stiffness,
                .length = springs->length,
                .limit = springs->limit,
                .gathered = springs->gathered};
}

SL_KERNEL totals pull_in(pass job, sl_layout layout, pass_kind kind, int dimensions) {
  totals sums = {0};
  int slot = 0;
  for (int i = 0; i < layout.run_count; i++) {
    pull_run(&job, layout.runs[i], slot, &sums, kind, dimensions);
    slot += layout.runs[i].slots;
  }
  pull_scattered(&job, &layout, &sums, kind, dimensions);
  return sums;
}

SL_KERNEL totals pull_all(pass job, const sl_layout *layout, pass_kind kind, int dimensions) {
  // Small enough to be no length at all, and large enough that kL divided by it is finite.
  job.shortest = (real)(sizeof(real) == sizeof(float) ? 0x1p-50 : 0x1p-300);
  return dimensions == 1 && kind != WATCHED ? pull_in(job, *layout, kind, 1)
         : dimensions == 2                  ? pull_in(job, *layout, kind, 2)
                                            : pull_in(job, *layout, kind, 3);
}

static void pull_elastic(const pass *job, const sl_layout *layout, int dimensions) {
  pull_all(*job, layout, ELASTIC, dimensions);
}
