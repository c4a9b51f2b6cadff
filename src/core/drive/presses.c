#include "core/drive/presses.h"

#include "core/base/sine.h"
#include "core/drive/drives.h"

double sl_press_shift(const sl_obstacles *obstacles, int index, double time) {
  if (obstacles->stroke[index] == 0 || obstacles->shape[index] != SL_PLANE) {
    return 0;
  }
  double sine = sl_sine(SL_TURN / 2 * time / obstacles->period[index] + obstacles->phase[index]);
  return obstacles->stroke[index] * sine * sine;
}

void sl_presses_keep_phase(sl_obstacles *obstacles, const sl_obstacles *before, double time) {
  for (int i = 0; i < obstacles->count; i++) {
    if (obstacles->own_phase[i] != before->own_phase[i]) {
      obstacles->phase[i] = obstacles->own_phase[i] + (before->phase[i] - before->own_phase[i]);
    }
    double gained = SL_TURN / 2 * (time / before->period[i] - time / obstacles->period[i]);
    if (gained != 0) {
      obstacles->phase[i] = sl_wrap_angle(obstacles->phase[i] + gained);
    }
  }
}

static void move(sl_model *model, double time, double h) {
  sl_obstacles *obstacles = &model->obstacles;
  for (int index = 0; index < obstacles->count; index++) {
    double shift = sl_press_shift(obstacles, index, time + h);
    obstacles->shift[index] = shift;
    obstacles->speed[index] = h > 0 ? (shift - sl_press_shift(obstacles, index, time)) / h : 0;
  }
}

static bool acts(const sl_model *model) {
  const sl_obstacles *obstacles = &model->obstacles;
  bool any = false;
  for (int i = 0; i < obstacles->count; i++) {
    // One that has lost its stroke has yet to go back.
    any |= obstacles->stroke[i] != 0 || obstacles->shift[i] != 0 || obstacles->speed[i] != 0;
  }
  return any;
}

const sl_drive sl_press_drive = {
    .effect = {acts, SL_QUICK_SUBSTEP_CHECK},
    .move = move,
};
