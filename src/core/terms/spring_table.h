// Finds the spring between two nodes, in constant time.
#pragma once

#include "core/model/model.h"

typedef struct sl_spring_table {
  int *slots; // a spring's index plus one, or zero; the caller frees them
  int bits;
} sl_spring_table;

sl_spring_table sl_spring_table_create(const sl_model *model, bool *ok);

// The first, if there are several, and −1 if there is none.
int sl_spring_between(const sl_model *model, const sl_spring_table *table, int a, int b);
