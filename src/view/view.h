// How one lab is being looked at. It never changes the lab.
#pragma once

#include "core/lab.h"
#include "view/camera.h"

enum { SL_NODE_COLOURS = 6 };

// In the order of `inks` in web/engine/view.ts.
typedef enum sl_ink {
  SL_INK_BACKGROUND,
  SL_INK_TEXT,
  SL_INK_WALL,
  SL_INK_SPRING,
  SL_INK_TENSION,
  SL_INK_COMPRESSION,
  SL_INK_TRACE,
  SL_INK_NODE,
  SL_INK_COUNT = SL_INK_NODE + SL_NODE_COLOURS,
} sl_ink;

typedef struct sl_view {
  sl_colour inks[SL_INK_COUNT];
  float text_size; // in pixels; margins follow it
  float weight;    // multiplies line widths
  int hovered, chosen;

  sl_region home;   // what the scene asks to show
  sl_region region; // grows from there to keep the motion in sight
  double yaw, pitch;
  double typical_mass, typical_length, typical_width;
  double strain_range; // the strain that gets the full colour

  // The current frame.
  sl_point size;
  double blend; // from the previous step (0) to the current one (1)
  sl_camera camera;
} sl_view;

sl_view sl_view_create(void);

// Looks afresh at a lab. `region` may be NULL, to fit its nodes and walls.
void sl_view_attach(sl_view *view, const sl_lab *lab, const sl_region *region);

// Goes back to the first region and strain range, as after a reset.
void sl_view_rewind(sl_view *view);

// Widens the region to hold the nodes, up to a limit, so that a blow-up does not zoom to nothing.
void sl_view_follow(sl_view *view, const sl_lab *lab);

// Sets the camera. Drawing and picking then agree.
void sl_view_frame(sl_view *view, const sl_lab *lab, sl_point size, double blend);

// Where the node is shown, with zeros past the lab's dimensions.
void sl_view_position(const sl_view *view, const sl_lab *lab, int node, double *position);

// A faint line: `strength` of the way from the background to the text colour.
static inline sl_colour sl_view_tint(const sl_view *view, float strength) {
  return sl_mix(view->inks[SL_INK_BACKGROUND], view->inks[SL_INK_TEXT], strength);
}
