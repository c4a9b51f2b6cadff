// Reads calls from standard input, one to a line, and writes the final state as raw doubles.
#include "core/constraints/obstacles.h"
#include "core/drive/driver_list.h"
#include "core/drive/grips.h"
#include "core/lab/properties.h"
#include "core/lab/step.h"
#include "core/terms/membrane.h"
#include "core/terms/tetrahedra.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int find_property(const char *name) {
  int property = 0;
  while (property < SL_PROPERTY_COUNT && strcmp(sl_property_describe(property)->name, name) != 0) {
    property++;
  }
  return property;
}

enum { MOST_LISTED = 30000, MOST_SAMPLES = 1000 };

// What "list" has gathered, for the next call that takes many indices.
typedef struct index_list {
  union {
    int indices[MOST_LISTED];
    sl_link links[MOST_LISTED / 2];
  };
  int count;
  // And what "sample" has gathered, for the next "table".
  double times[MOST_SAMPLES], values[MOST_SAMPLES];
  double volumes[MOST_LISTED / 4]; // that "tetrahedron" has gathered, with its corners
} index_list;

static sl_status run(sl_lab **lab, index_list *list, char *line) {
  const char *call = strtok(line, " \n");
  double number[8] = {0};
  for (int i = 0; i < 8; i++) {
    const char *word = strtok(NULL, " \n");
    number[i] = word ? strtod(word, NULL) : 0;
  }
  int first = (int)number[0];
  if (!call) {
    return SL_OK;
  }
  if (!*lab) {
    return sl_lab_create(first, (int)number[1], (int)number[2], lab);
  }
  if (strcmp(call, "place") == 0) {
    return sl_lab_place(*lab, first, number + 1, number + 4);
  }
  if (strcmp(call, "connect") == 0) {
    return sl_lab_connect(*lab, first, (int)number[1], (int)number[2]);
  }
  if (strcmp(call, "list") == 0 && list->count < MOST_LISTED) {
    list->indices[list->count++] = first;
    return SL_OK;
  }
  if (strcmp(call, "sample") == 0 && list->count < MOST_SAMPLES) {
    list->times[list->count] = number[0];
    list->values[list->count++] = number[1];
    return SL_OK;
  }
  if (strcmp(call, "tetrahedron") == 0 && list->count + 4 <= MOST_LISTED) {
    list->volumes[list->count / 4] = number[4];
    for (int corner = 0; corner < 4; corner++) {
      list->indices[list->count++] = (int)number[corner];
    }
    return SL_OK;
  }
  int listed = list->count;
  list->count = 0;
  if (strcmp(call, "faces") == 0) {
    return sl_lab_set_faces(*lab, list->indices, listed / 3);
  }
  if (strcmp(call, "tetrahedra") == 0) {
    return sl_tetrahedra_set(&(*lab)->model, list->indices, list->volumes, listed / 4);
  }
  if (strcmp(call, "grip") == 0) {
    return sl_grips_add(&(*lab)->model, &(*lab)->start, list->indices, listed, number + 1,
                        number[0]);
  }
  if (strcmp(call, "membrane") == 0) {
    return sl_membranes_add(&(*lab)->model, &(*lab)->start.position, list->links, listed / 2);
  }
  if (strcmp(call, "seed") == 0) {
    return sl_lab_seed_disorder(*lab, (uint32_t)number[0]);
  }
  if (strcmp(call, "obstacle") == 0) {
    return sl_obstacles_add(&(*lab)->model, first, number + 1);
  }
  if (strcmp(call, "driver") == 0) {
    return sl_drivers_add(&(*lab)->model, first, (int)number[1], number + 2, number + 5);
  }
  if (strcmp(call, "table") == 0) {
    return sl_drivers_add_table(&(*lab)->model, list->times, list->values, listed);
  }
  if (strcmp(call, "begin") == 0) {
    return sl_lab_begin(*lab, 0);
  }
  if (strcmp(call, "step") == 0) {
    return sl_lab_step(*lab, first);
  }
  return sl_lab_set(*lab, find_property(call), first, number[1]);
}

int main(void) {
  sl_lab *lab = NULL;
  static index_list list;
  char line[512];
  sl_status status = SL_OK;
  while (status == SL_OK && fgets(line, sizeof line, stdin)) {
    status = run(&lab, &list, line);
  }
  if (!lab) {
    return EXIT_FAILURE;
  }
  const sl_vectors *vectors[] = {&lab->state.position, &lab->state.velocity};
  for (int i = 0; i < 2; i++) {
    for (int node = 0; node < lab->model.node_count; node++) {
      for (int axis = 0; axis < lab->model.dimensions; axis++) {
        fwrite(&vectors[i]->axis[axis][node], sizeof(double), 1, stdout);
      }
    }
  }
  sl_lab_destroy(lab);
  return (int)status;
}
