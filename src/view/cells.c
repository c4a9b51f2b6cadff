#include "view/cells.h"

#include "core/terms/membrane.h"

#include <math.h>

enum { MOST_CROSSINGS = 32 };

typedef struct loop {
  const sl_link *links;
  int count;
  const sl_figure *figures;
} loop;

static sl_pixel corner(const loop *cell, int index) {
  return cell->figures[cell->links[index % cell->count].node].centre;
}

// Where the loop crosses the level y, from left to right. Returns how many times.
static int find_crossings(const loop *cell, float y, float *crossings) {
  int count = 0;
  for (int i = 0; i < cell->count && count < MOST_CROSSINGS; i++) {
    sl_pixel a = corner(cell, i);
    sl_pixel b = corner(cell, i + 1);
    if ((a.y > y) == (b.y > y)) {
      continue;
    }
    float x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
    int place = count++;
    for (; place > 0 && crossings[place - 1] > x; place--) {
      crossings[place] = crossings[place - 1];
    }
    crossings[place] = x;
  }
  return count;
}

// Marks have no polygon, so it is filled with strips. They overlap, or seams would show, and the
// rim covers their ends.
static void fill(const sl_view *view, const loop *cell, sl_colour ink, float strength,
                 sl_draw_list *list) {
  float top = INFINITY;
  float bottom = -INFINITY;
  for (int i = 0; i < cell->count; i++) {
    top = fminf(top, corner(cell, i).y);
    bottom = fmaxf(bottom, corner(cell, i).y);
  }
  float pitch = view->weight;
  float first = fmaxf(top, 0) + pitch / 2;
  for (int strip = 0; first + (float)strip * pitch < fminf(bottom, view->size.y); strip++) {
    float y = first + (float)strip * pitch;
    float crossings[MOST_CROSSINGS];
    int count = find_crossings(cell, y, crossings);
    sl_colour colour =
        sl_mix(view->inks[SL_INK_BACKGROUND], ink, strength + 0.15F * (y - top) / (bottom - top));
    for (int i = 0; i + 1 < count; i += 2) {
      sl_draw_line(list, (sl_pixel){crossings[i], y}, (sl_pixel){crossings[i + 1], y}, pitch + 1.5F,
                   colour);
    }
  }
}

void sl_draw_cells(const sl_view *view, const sl_lab *lab, const sl_figure *figures,
                   sl_draw_list *list) {
  const sl_model *model = &lab->model;
  const sl_membranes *membranes = &model->membranes;
  for (int membrane = 0; membrane < membranes->count; membrane++) {
    if (sl_membrane_burst(model, membrane)) {
      continue;
    }
    int first = membranes->first[membrane];
    loop cell = {membranes->links + first, membranes->first[membrane + 1] - first, figures};
    // Cells that press on each other are told apart by colour, and meet at their rims.
    bool collides = model->collisions.enabled;
    sl_colour ink = view->inks[SL_INK_NODE + (collides ? membrane % SL_NODE_COLOURS : 0)];
    fill(view, &cell, ink, collides ? 0.36F : 0.13F, list);
    sl_colour rim = sl_mix(view->inks[SL_INK_BACKGROUND], ink, collides ? 1 : 0.4F);
    float thickness = collides ? fmaxf(1.5F * sl_solid_half_width(view, model), 3 * view->weight)
                               : fminf(2.6F * sl_typical_radius(view, lab), view->text_size);
    for (int i = 0; i < cell.count; i++) {
      sl_draw_line(list, corner(&cell, i), corner(&cell, i + 1), thickness, rim);
    }

    double area = fabs(sl_signed_area(model, &lab->state.position, membrane));
    sl_pixel middle = {0};
    for (int i = 0; i < cell.count; i++) {
      middle.x += corner(&cell, i).x / (float)cell.count;
      middle.y += corner(&cell, i).y / (float)cell.count;
    }
    if (!collides && sqrt(area) * view->camera.scale > 6 * view->text_size) {
      sl_draw_label(list, SL_LABEL_AREA, middle, area / membranes->rest_area[membrane]);
    }
  }
}
