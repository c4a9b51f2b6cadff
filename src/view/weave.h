// Where each node of a cloth lies in its pattern. A cloth is a piece of surface that has a border.
#pragma once

#include "core/model/model.h"

typedef struct sl_weave {
  float at[3]; // in repeats of the pattern; the third is zero on cloth that can be laid flat
  bool is_cloth;
} sl_weave;

// Fills in one for each node, from zeros. Returns whether a solid of tetrahedra has been cut open.
bool sl_weave_cloth(const sl_model *model, const sl_vectors *position, sl_weave *weave);
