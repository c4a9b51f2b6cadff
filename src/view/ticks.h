// Round numbers for axes and legends.
#pragma once

typedef struct sl_ticks {
  double first; // in steps from zero
  double step;
  int count;
} sl_ticks;

// The least 1, 2 or 5 times a power of ten that is at least `value`, which must be positive.
double sl_round_up(double value);

// Ticks within low..high, which is drawn `pixels` long, at least `spacing` pixels apart.
sl_ticks sl_ticks_within(double low, double high, double pixels, double spacing);

// The same, but the first and last tick enclose the range.
sl_ticks sl_ticks_around(double low, double high, double pixels, double spacing);

static inline double sl_tick(sl_ticks ticks, int index) {
  return (ticks.first + index) * ticks.step;
}
