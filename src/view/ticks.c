#include "view/ticks.h"

#include "core/vectors.h"

#include <math.h>

enum { MOST_TICKS = 30 };

double sl_round_up(double value) {
  double power = pow(10, floor(log10(value)));
  double digit = value / power - 1e-9;
  return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static double choose_step(double low, double high, double pixels, double spacing) {
  // Far from zero, ticks that are too close would round to the same number.
  double range = sl_max(high - low, 1e-12 * fabs(high) + 1e-100);
  return sl_round_up(range / sl_clamp(pixels / spacing, 1.5, MOST_TICKS - 3));
}

static sl_ticks between(double first, double last, double step) {
  return (sl_ticks){first, step, (int)sl_clamp(last - first + 1, 0, MOST_TICKS)};
}

sl_ticks sl_ticks_within(double low, double high, double pixels, double spacing) {
  double step = choose_step(low, high, pixels, spacing);
  return between(ceil(low / step - 1e-9), floor(high / step + 1e-9), step);
}

sl_ticks sl_ticks_around(double low, double high, double pixels, double spacing) {
  double step = choose_step(low, high, pixels, spacing);
  double first = floor(low / step);
  return between(first, sl_max(ceil(high / step), first + 1), step);
}
