#include "core/drive/drives.h"

#include <math.h>

extern const sl_drive sl_press_drive, sl_grip_drive, sl_driver_drive, sl_gust_drive;

const sl_effect *const sl_drives[] = {
    &sl_press_drive.effect,
    &sl_grip_drive.effect,
    &sl_driver_drive.effect,
    &sl_gust_drive.effect,
    NULL,
};

enum { DRIVES = sizeof sl_drives / sizeof *sl_drives - 1 };

static const sl_drive *drive_at(int row) {
  return (const sl_drive *)sl_drives[row];
}

double sl_driver_clock(const sl_model *model, const sl_state *state) {
  double step = model->solver.time_step;
  return floor(sl_state_time(model, state) / step * 0x1p24 + 0.5) / 0x1p24 * step;
}

void sl_drives_move(sl_rows drives, sl_model *model, double time, double h) {
  for (int row = 0; row < DRIVES; row++) {
    if (drives >> row & 1 && drive_at(row)->move) {
      drive_at(row)->move(model, time, h);
    }
  }
}

void sl_drives_before(sl_rows drives, const sl_driven_substep *step) {
  for (int row = 0; row < DRIVES; row++) {
    if (drives >> row & 1 && drive_at(row)->before) {
      drive_at(row)->before(step);
    }
  }
}

void sl_drives_after(sl_rows drives, const sl_driven_substep *step) {
  for (int row = DRIVES - 1; row >= 0; row--) {
    if (drives >> row & 1 && drive_at(row)->after) {
      drive_at(row)->after(step);
    }
  }
}

bool sl_drives_place(sl_rows drives, const sl_model *model, sl_state *state) {
  bool placed = false;
  for (int row = 0; row < DRIVES; row++) {
    if (drives >> row & 1 && drive_at(row)->place) {
      drive_at(row)->place(model, state);
      placed = true;
    }
  }
  return placed;
}

void sl_drives_follow(sl_model *model, const sl_state *state) {
  for (int row = 0; row < DRIVES; row++) {
    if (drive_at(row)->move && sl_drives[row]->acts(model)) {
      drive_at(row)->move(model, sl_driver_clock(model, state), 0);
    }
  }
}

double sl_fastest_drive(const sl_model *model) {
  double fastest = 0;
  for (int row = 0; row < DRIVES; row++) {
    if (drive_at(row)->fastest_rate) {
      fastest = sl_max(fastest, drive_at(row)->fastest_rate(model));
    }
  }
  return fastest;
}
