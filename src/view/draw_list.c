#include "view/draw_list.h"

#include <math.h>
#include <stdlib.h>

void sl_draw_begin(sl_draw_list *list, sl_colour background) {
  list->mark_count = 0;
  list->label_count = 0;
  list->background = background;
}

void sl_draw_destroy(sl_draw_list *list) {
  free(list->marks);
  list->marks = NULL;
  list->mark_count = list->capacity = 0;
}

void sl_draw_mark(sl_draw_list *list, sl_mark mark) {
  if (list->mark_count == list->capacity) {
    int capacity = list->capacity > 0 ? 2 * list->capacity : SL_MARKS_IN_A_ROW;
    sl_mark *marks = realloc(list->marks, (size_t)capacity * sizeof *marks);
    if (!marks) {
      return;
    }
    list->marks = marks;
    list->capacity = capacity;
  }
  list->marks[list->mark_count++] = mark;
}

void sl_draw_label(sl_draw_list *list, sl_label_kind kind, sl_point at, double value) {
  if (list->label_count < SL_MAX_LABELS) {
    list->labels[list->label_count++] = (sl_label){value, at, (int)kind};
  }
}

void sl_draw_box(sl_draw_list *list, sl_point low, sl_point high, float corner, float stroke,
                 sl_colour colour) {
  float radius = fminf(high.x - low.x, high.y - low.y) / 2;
  sl_point a = {low.x + radius, low.y + radius};
  sl_point b = {high.x - radius, high.y - radius};
  // A square's ends differ only by rounding, which would turn it at random.
  if (fabsf(b.x - a.x) < 0.01F) {
    b.x = a.x;
  }
  if (fabsf(b.y - a.y) < 0.01F) {
    b.y = a.y;
  }
  sl_draw_mark(list, (sl_mark){a, b, radius, fminf(corner, radius), stroke, colour});
}

sl_colour sl_mix(sl_colour a, sl_colour b, float part) {
  uint32_t weight = part >= 1 ? 256 : part > 0 ? (uint32_t)(256 * part) : 0;
  // Two channels at a time, each with a spare byte above it.
  const uint32_t mask = 0x00ff00ff;
  uint32_t even = ((a & mask) * (256 - weight) + (b & mask) * weight) >> 8;
  uint32_t odd = ((a >> 8) & mask) * (256 - weight) + ((b >> 8) & mask) * weight;
  return (even & mask) | (odd & ~mask);
}
