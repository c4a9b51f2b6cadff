#include "core/terms/spring_table.h"

// The slot of the spring between two nodes, or else the empty one where it would go.
static int *slot_of(const sl_model *model, const sl_spring_table *table, int a, int b) {
  uint64_t ends = (uint64_t)(a < b ? a : b) * SL_MAX_NODES + (uint64_t)(a < b ? b : a);
  for (uint64_t at = ends * 0x9e3779b97f4a7c15U >> (64 - table->bits);; at++) {
    int *slot = &table->slots[at & ((1U << table->bits) - 1)];
    int spring = *slot - 1;
    if (spring < 0 || (model->from[spring] == a && model->to[spring] == b) ||
        (model->from[spring] == b && model->to[spring] == a)) {
      return slot;
    }
  }
}

sl_spring_table sl_spring_table_create(const sl_model *model, bool *ok) {
  sl_spring_table table = {.bits = 33 - __builtin_clz((unsigned)model->spring_count | 1)};
  table.slots = sl_allocate((size_t)1 << table.bits, sizeof(int), ok);
  for (int spring = model->spring_count; table.slots && spring > 0; spring--) {
    *slot_of(model, &table, model->from[spring - 1], model->to[spring - 1]) = spring;
  }
  return table;
}

int sl_spring_between(const sl_model *model, const sl_spring_table *table, int a, int b) {
  return *slot_of(model, table, a, b) - 1;
}
