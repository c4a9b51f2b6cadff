#include "view/plot.h"

#include "view/ticks.h"

#include <math.h>

// So that the first samples, or a motion that has died away, are not blown up to fill the plot.
static const double least_span = 0.04; // in sizes of the scene
static const float shortest_segment = 1.5F;

typedef struct axis {
  int probe;
  sl_ticks ticks;
  float start, end; // pixels of the first and last tick
} axis;

static axis fit_axis(const sl_view *view, const sl_lab *lab, int probe, float start, float end) {
  const sl_trace *trace = &lab->trace;
  double low = sl_probe_read(&trace->probes[probe], &lab->state);
  double high = low;
  for (int64_t i = trace->oldest; i < trace->head.written; i++) {
    low = sl_min(low, sl_trace_sample(trace, i)->value[probe]);
    high = sl_max(high, sl_trace_sample(trace, i)->value[probe]);
  }
  double margin =
      sl_max((least_span * sl_region_size(&view->home) - (high - low)) / 2, 0.02 * (high - low));
  // A grip's readings start from zero, and so should their axes.
  if (trace->probes[probe].reading != SL_READS_NODE && low >= 0) {
    low = sl_max(low, margin);
  }
  double length = fabsf(end - start) / view->text_size;
  bool across = start < end;
  return (axis){
      probe,
      sl_ticks_around(low - margin, high + margin, length, across ? 1.8 : 2.6, across ? 0.6 : 0),
      start, end};
}

// In pixels, of the axis's longest number.
static float label_width(const sl_view *view, sl_ticks ticks) {
  double letters = sl_tick_letters(sl_tick(ticks, 0), sl_tick(ticks, ticks.count - 1), ticks.step);
  return 0.55F * view->text_size * (float)sl_max(letters, 4);
}

static float place(const axis *along, double value) {
  double part =
      (value / along->ticks.step - along->ticks.first) / sl_max(along->ticks.count - 1, 1);
  return along->start + (along->end - along->start) * (float)sl_clamp(part, 0, 1);
}

static void draw_grid(const sl_view *view, const axis *x, const axis *y, sl_draw_list *list) {
  float gap = 0.45F * view->text_size;
  for (int i = 0; i < x->ticks.count; i++) {
    double value = sl_tick(x->ticks, i);
    float at = place(x, value);
    sl_draw_line(list, (sl_pixel){at, y->start + gap / 2}, (sl_pixel){at, y->end}, 1,
                 sl_view_tint(view, i == 0 ? 0.4F : 0.09F));
    sl_draw_label(list, SL_LABEL_X_TICK, (sl_pixel){at, y->start + gap}, value);
  }
  for (int i = 0; i < y->ticks.count; i++) {
    double value = sl_tick(y->ticks, i);
    float at = place(y, value);
    sl_draw_line(list, (sl_pixel){x->start - gap / 2, at}, (sl_pixel){x->end, at}, 1,
                 sl_view_tint(view, i == 0 ? 0.4F : 0.09F));
    sl_draw_label(list, SL_LABEL_Y_TICK, (sl_pixel){x->start - gap, at}, value);
  }
}

static void draw_curve(const sl_view *view, const sl_trace *trace, const axis *x, const axis *y,
                       sl_draw_list *list) {
  sl_pixel pen = {0};
  for (int64_t i = trace->oldest; i < trace->head.written; i++) {
    const sl_sample *sample = sl_trace_sample(trace, i);
    sl_pixel point = {place(x, sample->value[x->probe]), place(y, sample->value[y->probe])};
    if (sample->joined && i > trace->oldest) {
      if (fabsf(point.x - pen.x) + fabsf(point.y - pen.y) < shortest_segment) {
        continue;
      }
      // Opaque, since see-through segments would show a bead at every joint.
      float youth = (float)(1 - (trace->head.clock - sample->time) / trace->duration);
      sl_colour colour = sl_mix(view->inks[SL_INK_BACKGROUND], view->inks[SL_INK_TRACE],
                                youth * (0.35F + 0.65F * youth * youth));
      sl_draw_line(list, pen, point, view->weight * (1.2F + 1.2F * youth * youth), colour);
    }
    pen = point;
  }
}

void sl_draw_plot(const sl_view *view, const sl_lab *lab, sl_pixel size, int x, int y,
                  sl_draw_list *list) {
  const sl_trace *trace = &lab->trace;
  sl_draw_begin(list, view->inks[SL_INK_BACKGROUND]);
  if (x < 0 || y < 0 || x >= trace->probe_count || y >= trace->probe_count) {
    return;
  }
  float em = view->text_size;
  axis upward = fit_axis(view, lab, y, size.y - 1.9F * em, 0.8F * em);
  axis across = fit_axis(view, lab, x, label_width(view, upward.ticks) + em, size.x - 1.4F * em);
  across.end = size.x - label_width(view, across.ticks) / 2 - 0.3F * em;
  draw_grid(view, &across, &upward, list);
  draw_curve(view, trace, &across, &upward, list);

  sl_pixel now = {place(&across, sl_probe_read(&trace->probes[x], &lab->state)),
                  place(&upward, sl_probe_read(&trace->probes[y], &lab->state))};
  sl_draw_disc(list, now, 10 * view->weight, 0, sl_fade(view->inks[SL_INK_TRACE], 0.2F));
  sl_draw_disc(list, now, 4.5F * view->weight, 0, view->inks[SL_INK_TRACE]);
}

double sl_plot_slope(const sl_trace *trace, int x, int y) {
  enum { FEWEST_SAMPLES = 60 };
  const double straightness = 1 - 1e-4; // the least r²
  if (x < 0 || y < 0 || x >= trace->probe_count || y >= trace->probe_count || x == y) {
    return (double)NAN;
  }
  double count = 0;
  double mean[2] = {0};
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (int64_t i = trace->head.written - 1; i >= trace->oldest; i--) {
    const sl_sample *sample = sl_trace_sample(trace, i);
    double dx = sample->value[x] - mean[0];
    double dy = sample->value[y] - mean[1];
    count++;
    mean[0] += dx / count;
    mean[1] += dy / count;
    xx += dx * (sample->value[x] - mean[0]);
    xy += dx * (sample->value[y] - mean[1]);
    yy += dy * (sample->value[y] - mean[1]);
    if (!sample->joined) {
      break;
    }
  }
  return count >= FEWEST_SAMPLES && xy * xy > straightness * xx * yy ? xy / xx : (double)NAN;
}
