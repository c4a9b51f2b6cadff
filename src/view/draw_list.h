// A picture as plain data, in CSS pixels with y down. WebGL and Canvas 2D both draw from this.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Red in the lowest byte, alpha in the highest; not premultiplied.
typedef uint32_t sl_colour;

typedef struct sl_point {
  float x, y;
} sl_point;

// The one primitive: the line from a to b, grown by `radius` on every side. With corner = radius
// it is a round-capped line or a disc, and with less a rounded box.
typedef struct sl_mark {
  sl_point a, b;
  float radius, corner;
  float stroke; // if positive, only an outline this wide
  sl_colour colour;
} sl_mark;

typedef enum sl_label_kind {
  SL_LABEL_X_TICK,
  SL_LABEL_Y_TICK,
  SL_LABEL_NODE,        // inside the node
  SL_LABEL_BESIDE_NODE, // the node is too small to hold it
  SL_LABEL_SPRING,
} sl_label_kind;

// A place for text, which the page writes.
typedef struct sl_label {
  double value; // of a tick, or the index of a node or spring
  sl_point at;
  int kind; // sl_label_kind
} sl_label;

// Room for marks comes in whole rows, which is how the renderer uploads them.
enum { SL_MARKS_IN_A_ROW = 1024, SL_MAX_LABELS = 96 };

typedef struct sl_draw_list {
  sl_mark *marks; // back to front
  int mark_count, label_count;
  sl_colour background;
  sl_label labels[SL_MAX_LABELS];
  int capacity;
} sl_draw_list;

void sl_draw_begin(sl_draw_list *list, sl_colour background);
void sl_draw_destroy(sl_draw_list *list);

// If memory runs out, the mark is left out of the picture.
void sl_draw_mark(sl_draw_list *list, sl_mark mark);
void sl_draw_label(sl_draw_list *list, sl_label_kind kind, sl_point at, double value);
void sl_draw_box(sl_draw_list *list, sl_point low, sl_point high, float corner, float stroke,
                 sl_colour colour);

static inline void sl_draw_line(sl_draw_list *list, sl_point a, sl_point b, float width,
                                sl_colour colour) {
  sl_draw_mark(list, (sl_mark){a, b, width / 2, width / 2, 0, colour});
}

static inline void sl_draw_disc(sl_draw_list *list, sl_point at, float radius, float stroke,
                                sl_colour colour) {
  sl_draw_mark(list, (sl_mark){at, at, radius, radius, stroke, colour});
}

// From a to b as `part` runs from 0 to 1.
sl_colour sl_mix(sl_colour a, sl_colour b, float part);

static inline sl_colour sl_fade(sl_colour colour, float opacity) {
  return sl_mix(colour & 0xffffffU, colour, opacity);
}
