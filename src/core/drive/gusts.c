// Gusts: a wind that wanders in speed and direction by the clock, the same at every point.
#include "core/base/sine.h"
#include "core/drive/drives.h"
#include "core/drive/wind.h"

enum { WAVES = 3 };

// In cycles for each period. No two are in a simple ratio, so the wind does not seem to repeat.
static const double frequencies[SL_MAX_DIMENSIONS][WAVES] = {
    {0.43, 1.13, 2.41},
    {0.61, 1.37, 2.93},
    {0.53, 1, 2.17},
};

// Each axis has a mean of zero, and a root mean square of the wind's speed.
static void move(sl_model *model, double time, double h) {
  sl_gusts *gusts = &model->gusts;
  double amplitude = sqrt(sl_dot3(model->wind, model->wind) * 2 / WAVES);
  double angle = SL_TURN * (time + h / 2) / gusts->period;
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    gusts->full[axis] = 0;
    for (int wave = 0; wave < WAVES; wave++) {
      gusts->full[axis] += amplitude * sl_sine(frequencies[axis][wave] * angle);
    }
  }
}

static bool acts(const sl_model *model) {
  return model->gusts.strength > 0 && sl_has_air(model);
}

const sl_drive sl_gust_drive = {
    .effect = {acts, SL_QUICK_SUBSTEP_CHECK},
    .move = move,
};
