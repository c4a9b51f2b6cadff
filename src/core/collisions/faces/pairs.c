// Finds the pairs that may meet while the nodes keep to their courses. Each test is dearer than the
// last: the boxes of items, the boxes of their parts, the sieve, and conservative advancement.
#include "core/collisions/faces/sieve.h"

// A key holds a node and a face, or two sides, each as the index of its first corner.
static void nodes_of(const sl_model *model, uint64_t key, int *nodes) {
  const int mask = (1 << SL_KEY_SHIFT) - 1;
  int first = (int)(key >> SL_KEY_SHIFT) & mask;
  int second = (int)(key & (uint64_t)mask);
  bool edges = key >> SL_EDGES_BIT;
  nodes[0] = edges ? model->faces[first] : first;
  nodes[1] = model->faces[edges ? sl_next_corner(first) : second + 2];
  nodes[2] = model->faces[second];
  nodes[3] = model->faces[sl_next_corner(second)];
}

static uint64_t key_of(const sl_part *const *two, bool edges) {
  return (uint64_t)edges << SL_EDGES_BIT | (uint64_t)two[0]->index << SL_KEY_SHIFT |
         (uint64_t)two[1]->index;
}

// Two items have at most nine pairs of a kind.
enum { BATCH = 64, MOST_WAITING = BATCH + 9 };

// Parts whose boxes overlap, which wait for the sieve.
typedef struct queue {
  const sl_part *parts[MOST_WAITING][2];
  int count;
} queue;

typedef struct search {
  sl_face_collisions *faces;
  const sl_model *model;
  double margin;   // beyond its gap, within which a pair is listed
  queue queues[2]; // of nodes with faces, and of edges
} search;

static bool any_changed(const sl_face_collisions *faces, const int *nodes) {
  const bool *changed = faces->changed;
  return changed[nodes[0]] | changed[nodes[1]] | changed[nodes[2]] | changed[nodes[3]];
}

SL_COMPACT static bool may_come_within(const sl_face_collisions *faces, const int *nodes,
                                       bool edges, double clear) {
  sl_point ends[2][4];
  sl_quad quad;
  quad.edges = edges;
  for (int i = 0; i < 4; i++) {
    ends[0][i] = sl_on_course(&faces->courses[nodes[i]], faces->clock);
    ends[1][i] = sl_on_course(&faces->courses[nodes[i]], faces->horizon);
    quad.from[i] = ends[0][i].at;
    quad.to[i] = ends[1][i].at;
  }
  sl_nearest nearest = sl_quad_nearest(&quad);
  return sl_quad_approach(&quad, clear, 1.2 * clear, &nearest);
}

// Empties a queue, and keeps the keys of the pairs that may meet. False if they do not fit.
static bool sift(search *with, bool edges) {
  sl_face_collisions *faces = with->faces;
  queue *waiting = &with->queues[edges];
  for (int first = 0; first < waiting->count; first += LANES) {
    int count = waiting->count - first < LANES ? waiting->count - first : LANES;
    int nodes[LANES][4];
    for (int lane = 0; lane < LANES; lane++) {
      const sl_part **two = waiting->parts[first + (lane < count ? lane : 0)];
      memcpy(nodes[lane], two[1]->nodes, sizeof nodes[lane]);
      nodes[lane][0] = two[0]->nodes[0];
      nodes[lane][1] = two[!edges]->nodes[1];
    }
    sl_sieved sieved = sl_sieve(faces, nodes, edges);
    // No gap is wider than the thickness, but for a radius, which the sieve allows for.
    lane_bits doubtful = ~(sieved.least > (float)(1.001 * (faces->thickness + with->margin)));
    for (int lane = 0; sl_lanes_any(doubtful) && lane < count; lane++) {
      const sl_part **two = waiting->parts[first + lane];
      // An item's own edges are queued both ways round.
      if (!doubtful[lane] || (edges && two[0] > two[1])) {
        continue;
      }
      double clear = sl_pair_gap(faces, with->model, nodes[lane], edges) + with->margin;
      bool is_near = sieved.distance[lane] < clear;
      if (is_near || may_come_within(faces, nodes[lane], edges, clear)) {
        if (faces->key_count == faces->most_pairs) {
          return false;
        }
        faces->keys[faces->key_count++] = key_of(two, edges);
      }
    }
  }
  waiting->count = 0;
  return true;
}

// Queues one part with each of these that it overlaps and shares no node with.
static inline void queue_parts(queue *waiting, const sl_part *one, const sl_part *others,
                               int count) {
  const sl_rounded_box bounds = one->bounds;
  lane_bits nodes;
  memcpy(&nodes, one->nodes, sizeof nodes);
  // In this order, each of an edge's ends is compared with each of another's.
  nodes = __builtin_shufflevector(nodes, nodes, 1, 0, 0, 1);
  int end = waiting->count;
  for (int i = 0; i < count; i++) {
    lane_bits theirs;
    memcpy(&theirs, others[i].nodes, sizeof theirs);
    waiting->parts[end][0] = one;
    waiting->parts[end][1] = &others[i];
    end += !sl_lanes_any(sl_boxes_apart(&bounds, &others[i].bounds) | (nodes == theirs));
  }
  waiting->count = end;
}

static bool queue_items(void *context, int a, int b) {
  search *with = context;
  const sl_part *ours = with->faces->items[a];
  const sl_part *theirs = with->faces->items[b];
  queue_parts(&with->queues[false], ours, theirs + SL_FIRST_FACE, 2);
  if (a != b) {
    queue_parts(&with->queues[false], theirs, ours + SL_FIRST_FACE, 2);
  }
  for (int edge = SL_FIRST_EDGE; edge < SL_FIRST_FACE; edge++) {
    queue_parts(&with->queues[true], ours + edge, theirs + SL_FIRST_EDGE, 3);
  }
  return (with->queues[false].count < BATCH || sift(with, false)) &&
         (with->queues[true].count < BATCH || sift(with, true));
}

// One that is missing overlaps none.
static void mark(sl_part *part, bool changed) {
  sl_mark_box(&part->bounds, changed);
  part->bounds.low[3] = part->index == SL_NO_PART ? 2 : part->bounds.low[3];
}

static void box_item(sl_face_collisions *faces, int item) {
  const sl_outlook *outlooks = faces->outlooks;
  sl_box *box = &faces->broad.boxes[item];
  *box = outlooks[faces->corners[item][0]].box;
  for (int i = 1; i < 4; i++) {
    sl_box_include(box, &outlooks[faces->corners[item][i]].box);
  }
  for (sl_part *part = faces->items[item], *end = part + SL_PARTS; part < end; part++) {
    sl_join_boxes(&part->bounds, &outlooks[part->nodes[1]].bounds,
                  &outlooks[part->nodes[2]].bounds);
    sl_join_boxes(&part->bounds, &part->bounds, &outlooks[part->nodes[3]].bounds);
    mark(part, any_changed(faces, part->nodes));
  }
}

bool sl_visit_items(sl_face_collisions *faces, bool anew, sl_overlap_visitor *visit,
                    void *context) {
  bool goes_on = true;
  for (int i = 0; i < faces->item_count; i++) {
    // One that changed last time has parts that are still marked.
    for (int part = 0; faces->changed_items[i] && part < SL_PARTS; part++) {
      mark(&faces->items[i][part], false);
    }
    faces->changed_items[i] = any_changed(faces, faces->corners[i]);
    if (anew || faces->changed_items[i]) {
      box_item(faces, i);
    }
    goes_on = goes_on && (!faces->changed_items[i] || visit(context, i, i));
  }
  if (anew) {
    sl_broad_phase_build(&faces->broad, faces->item_count);
  }
  sl_broad_phase_refit(&faces->broad, faces->changed_items);
  return goes_on && sl_broad_phase_pairs(&faces->broad, visit, context);
}

// Puts the sorted keys in the place of the changed nodes' pairs. False if they do not fit.
static bool merge_keys(sl_face_collisions *faces, const sl_model *model) {
  // A pair that is found again keeps what is known of it. The other keys go to `spare_keys`.
  sl_pair *list = faces->pairs;
  const uint64_t *key = faces->keys;
  const uint64_t *end = key + faces->key_count;
  int kept = 0;
  int fresh = 0;
  for (int i = 0; i < faces->pair_count || key < end;) {
    if (i == faces->pair_count || (key < end && *key < list[i].key)) {
      faces->spare_keys[fresh++] = *key++;
      continue;
    }
    bool is_found = key < end && *key == list[i].key;
    key += is_found;
    if (is_found || !any_changed(faces, list[i].nodes)) {
      list[kept++] = list[i];
    }
    i++;
  }
  bool fits = kept + fresh <= faces->most_pairs;
  faces->pair_count = fits ? kept + fresh : 0;
  while (fits && fresh > 0) {
    sl_pair *place = &list[kept + fresh - 1];
    if (kept > 0 && list[kept - 1].key > faces->spare_keys[fresh - 1]) {
      *place = list[--kept];
      continue;
    }
    *place = (sl_pair){.key = faces->spare_keys[--fresh], .contact = -HUGE_VAL, .was_near = true};
    nodes_of(model, place->key, place->nodes);
    place->gap = sl_pair_gap(faces, model, place->nodes, place->key >> SL_EDGES_BIT);
  }
  return fits;
}

bool sl_find_pairs(sl_face_collisions *faces, const sl_model *model, double skin, bool anew) {
  faces->key_count = 0;
  search with = {faces, model, .margin = 3 * sl_touch_margin * faces->thickness + 2 * skin};
  if (!sl_visit_items(faces, anew, queue_items, &with) || !sift(&with, false) ||
      !sift(&with, true)) {
    return false;
  }
  sl_sort_keys(faces->keys, faces->spare_keys, faces->key_count, 0);
  return merge_keys(faces, model);
}
