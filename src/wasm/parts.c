// The lists of parts that a scene may have, beyond its nodes and springs.
#include "core/constraints/obstacles.h"
#include "core/drive/driver_list.h"
#include "core/drive/grips.h"
#include "core/terms/membrane.h"
#include "core/terms/tetrahedra.h"
#include "wasm/handles.h"

SL_EXPORT int sl_max_obstacles(void) {
  return SL_MAX_OBSTACLES;
}
SL_EXPORT int sl_max_grips(void) {
  return SL_MAX_GRIPS;
}
SL_EXPORT int sl_max_membranes(void) {
  return SL_MAX_MEMBRANES;
}
SL_EXPORT int sl_max_tetrahedra(void) {
  return SL_MAX_TETRAHEDRA;
}
SL_EXPORT int sl_max_samples(void) {
  return SL_MAX_SAMPLES;
}

static sl_status prepare(sl_lab *lab) {
  return lab ? sl_lab_prepare_addition(lab) : SL_BAD_HANDLE;
}

SL_EXPORT sl_status sl_add_obstacle(int handle, int shape, double x, double y, double z) {
  sl_lab *lab = sl_find_lab(handle);
  sl_status status = prepare(lab);
  return status == SL_OK ? sl_obstacles_add(&lab->model, shape, (double[]){x, y, z}) : status;
}

SL_EXPORT sl_status sl_add_grip(int handle, const int *nodes, int count, double x, double y,
                                double z, double travel) {
  sl_lab *lab = sl_find_lab(handle);
  sl_status status = prepare(lab);
  return status == SL_OK
             ? sl_grips_add(&lab->model, &lab->start, nodes, count, (double[]){x, y, z}, travel)
             : status;
}

SL_EXPORT sl_status sl_add_membrane(int handle, const sl_link *links, int count) {
  sl_lab *lab = sl_find_lab(handle);
  sl_status status = prepare(lab);
  return status == SL_OK ? sl_membranes_add(&lab->model, &lab->start.position, links, count)
                         : status;
}

SL_EXPORT sl_status sl_set_tetrahedra(int handle, const int *corners, const double *rest_volumes,
                                      int count) {
  sl_lab *lab = sl_find_lab(handle);
  sl_status status = prepare(lab);
  return status == SL_OK ? sl_tetrahedra_set(&lab->model, corners, rest_volumes, count) : status;
}

SL_EXPORT bool sl_is_tetrahedron_broken(int handle, int index) {
  const sl_lab *lab = sl_find_lab(handle);
  return lab && index >= 0 && index < lab->model.tetrahedron_count &&
         sl_tetrahedron_broken(&lab->model, &lab->model.tetrahedra[index]);
}

SL_EXPORT sl_status sl_add_driver(int handle, int node, int kind, double x, double y, double z,
                                  double cx, double cy, double cz) {
  sl_lab *lab = sl_find_lab(handle);
  sl_status status = prepare(lab);
  return status == SL_OK
             ? sl_drivers_add(&lab->model, node, kind, (double[]){x, y, z}, (double[]){cx, cy, cz})
             : status;
}

// For the driver that was added last.
SL_EXPORT sl_status sl_add_driver_table(int handle, const double *times, const double *values,
                                        int count) {
  sl_lab *lab = sl_find_lab(handle);
  sl_status status = prepare(lab);
  return status == SL_OK ? sl_drivers_add_table(&lab->model, times, values, count) : status;
}

// The stamps of sl_damage. `list` is an sl_breakable.
SL_EXPORT const int *sl_damage_stamps(int handle, int list) {
  const sl_lab *lab = sl_find_lab(handle);
  if (!lab) {
    return NULL;
  }
  const sl_damage *damage = &lab->model.damage;
  return list == SL_BREAKABLE_SPRINGS ? damage->spring
         : list == SL_BREAKABLE_FACES ? damage->face
                                      : damage->membrane;
}
