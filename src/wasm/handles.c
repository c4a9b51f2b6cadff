#include "wasm/handles.h"

// A handle is generation × SLOTS + slot, so reusing a slot does not revive its old handles.
enum { SLOTS = 1 << 16, GENERATIONS = (1 << 15) - 1 };

typedef struct slot {
  void *object;
  uint16_t generation;
  uint8_t kind;
} slot;

static slot slots[SLOTS];

int sl_handle_open(sl_handle_kind kind, void *object) {
  for (int index = 0; index < SLOTS; index++) {
    if (slots[index].kind != SL_FREE_HANDLE) {
      continue;
    }
    slots[index] =
        (slot){object, (uint16_t)(slots[index].generation % GENERATIONS + 1), (uint8_t)kind};
    return slots[index].generation * SLOTS + index;
  }
  return 0;
}

void *sl_handle_find(sl_handle_kind kind, int handle) {
  if (handle <= 0) {
    return NULL;
  }
  const slot *entry = &slots[handle % SLOTS];
  return entry->kind == kind && entry->generation == handle / SLOTS ? entry->object : NULL;
}

void *sl_handle_close(sl_handle_kind kind, int handle) {
  void *object = sl_handle_find(kind, handle);
  if (object) {
    slots[handle % SLOTS].kind = SL_FREE_HANDLE;
  }
  return object;
}
