#include "core/kernels/springs.h"

#include <math.h>
#include <stdlib.h>

static void free_numbers(sl_springs *springs) {
  free(springs->stiffness);
  free(springs->length);
  free(springs->damping);
  free(springs->limit);
  free(springs->rounded);
  free(springs->gathered);
}

bool sl_springs_reserve(sl_springs *springs, const sl_model *model, int precision, bool damped) {
  if (springs->stiffness && springs->precision == precision && (springs->damping || !damped)) {
    return true;
  }
  bool ok = true;
  if (!springs->layout.spring) {
    springs->layout = sl_layout_create(model, &ok);
  }
  if (!ok) {
    sl_layout_destroy(&springs->layout);
    return false;
  }
  size_t slots = (size_t)springs->layout.slot_count;
  size_t size = precision == SL_SINGLE ? sizeof(float) : sizeof(double);
  size_t coordinates = (size_t)model->node_count * (size_t)model->dimensions;
  sl_springs made = {.layout = springs->layout, .precision = precision};
  made.stiffness = sl_allocate(slots, size, &ok);
  made.length = sl_allocate(slots, size, &ok);
  made.damping = damped ? sl_allocate(slots, size, &ok) : NULL;
  size_t quantities = damped ? 3 : 2;
  made.gathered =
      sl_allocate_aligned(quantities * (size_t)springs->layout.scattered_node_count, 4 * size, &ok);
  if (precision == SL_SINGLE) {
    made.rounded = sl_allocate((damped ? 4 : 2) * coordinates, sizeof(float), &ok);
  }
  if (!ok) {
    free_numbers(&made);
    return false;
  }
  free_numbers(springs);
  *springs = made;
  return true;
}

bool sl_springs_reserve_limits(sl_springs *springs) {
  bool ok = true;
  if (springs->precision == SL_SINGLE && !springs->limit) {
    springs->limit = sl_allocate((size_t)springs->layout.slot_count, sizeof(float), &ok);
  }
  return ok;
}

void sl_springs_destroy(sl_springs *springs) {
  sl_layout_destroy(&springs->layout);
  free_numbers(springs);
}

static void store(const sl_springs *springs, void *numbers, int slot, double value) {
  if (springs->precision == SL_SINGLE) {
    ((float *)numbers)[slot] = (float)value;
  } else {
    ((double *)numbers)[slot] = value;
  }
}

// A 1D spring's signed length starts at its block's right edge, and a slot runs from the lower
// node to the upper one whichever is on the left.
static double slot_length(const sl_model *model, int spring, double length) {
  if (model->dimensions > 1) {
    return length;
  }
  length += model->width[model->from[spring]];
  return model->from[spring] < model->to[spring] ? length : -length;
}

void sl_springs_pack(sl_springs *springs, const sl_model *model, const double *stiffness,
                     const double *length) {
  for (int slot = 0; slot < springs->layout.slot_count; slot++) {
    int spring = springs->layout.spring[slot];
    bool acts = spring != SL_EMPTY_SLOT && sl_is_plain_spring(model, spring);
    store(springs, springs->stiffness, slot, acts ? stiffness[spring] : 0);
    store(springs, springs->length, slot, acts ? slot_length(model, spring, length[spring]) : 0);
    if (springs->damping) {
      store(springs, springs->damping, slot, acts ? model->damping[spring] : 0);
    }
  }
}

void sl_springs_pack_limits(sl_springs *springs, const double *squared) {
  for (int slot = 0; springs->limit && slot < springs->layout.slot_count; slot++) {
    int spring = springs->layout.spring[slot];
    double limit = spring == SL_EMPTY_SLOT ? SL_HUGE : sqrt(squared[spring]);
    store(springs, springs->limit, slot, sl_min(limit, SL_HUGE));
  }
}
