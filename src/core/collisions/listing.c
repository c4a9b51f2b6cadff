#include "core/collisions/listing.h"

#include "core/collisions/pairs.h"
#include "core/constraints/surfaces.h"
#include "core/model/faces.h"

#include <math.h>

static const double usual_thickness = 0.05; // of the solid springs' mean rest length
static const double least_margin = 1e-4;

static bool is_solid(const sl_model *model, int spring) {
  return model->solid[spring] && sl_spring_acts(model, spring);
}

// Of a node's surface from its centre.
static double extent_of(const sl_model *model, int node) {
  return model->radius[node] + model->width[node] / 2;
}

static bool is_point(const sl_model *model, int node) {
  return model->dimensions > 1 && model->radius[node] == 0;
}

double sl_solid_thickness(const sl_model *model) {
  double length = 0;
  int count = 0;
  for (int spring = 0; model->dimensions == 2 && spring < model->spring_count; spring++) {
    length += is_solid(model, spring) ? model->rest_length[spring] : 0;
    count += is_solid(model, spring);
  }
  if (count == 0) {
    return 0;
  }
  double thickness = usual_thickness * length / count;
  for (int node = 0; node < model->node_count; node++) {
    thickness = model->radius[node] > 0 ? sl_min(thickness, model->radius[node] / 10) : thickness;
  }
  return model->collisions.thickness > 0 ? model->collisions.thickness : sl_max(thickness, 1e-6);
}

bool sl_has_colliders(const sl_model *model) {
  if (!model->collisions.enabled || model->node_count < 2) {
    return false;
  }
  bool any = false;
  for (int node = 0; !any && node < model->node_count; node++) {
    any = !is_point(model, node);
  }
  return any || sl_solid_thickness(model) > 0;
}

static int find_linkage(sl_mover *movers, int node) {
  for (int *up; *(up = &movers[node].linkage) != node; node = *up) {
    *up = movers[*up].linkage;
  }
  return node;
}

static void list_joints(sl_impacts *impacts) {
  const sl_model *model = impacts->step->model;
  sl_mover *movers = impacts->movers;
  sl_pair *joint = impacts->pairs;
  const sl_pair *full = joint + impacts->pair_room;
  for (int spring = 0; spring < model->spring_count && joint < full; spring++) {
    int from = model->from[spring];
    int to = model->to[spring];
    if (sl_is_rod(model, spring) && movers[from].mobility + movers[to].mobility > 0) {
      *joint++ = (sl_pair){SL_PAIR_ROD, 2, {to, from}, .part = spring};
      movers[from].has_joint = movers[to].has_joint = true;
      if (movers[from].mobility > 0 && movers[to].mobility > 0) {
        movers[find_linkage(movers, from)].linkage = find_linkage(movers, to);
      }
    }
  }
  for (int node = 0; node < model->node_count; node++) {
    movers[node].linkage = find_linkage(movers, node);
    if (model->dry_friction[node] > 0 && movers[node].mobility > 0 && joint < full) {
      *joint++ = (sl_pair){SL_PAIR_FRICTION, 1, {node}, .touch.weight = {1}};
      movers[node].has_joint = true;
    }
  }
  impacts->joint_count = (int)(joint - impacts->pairs);
  while (joint-- > impacts->pairs) {
    int node = joint->node[movers[joint->node[0]].mobility == 0];
    int *first = &movers[movers[node].linkage].first_joint;
    joint->next[0] = *first;
    *first = (int)(joint - impacts->pairs);
  }
}

void sl_pairs_prepare(sl_impacts *impacts) {
  const sl_model *model = impacts->step->model;
  const sl_state *before = impacts->step->before;
  double smallest = SL_HUGE;
  double low = SL_HUGE;
  double high = -SL_HUGE;
  impacts->total_mass = 0;
  for (int node = 0; node < model->node_count; node++) {
    sl_mover *mover = &impacts->movers[node];
    mover->first_end = mover->first_joint = SL_NO_PAIR;
    mover->substep = 0;
    mover->linkage = node;
    mover->has_joint = false;
    mover->mobility = node == impacts->step->state->held ? 0 : sl_mobility(model, node);
    mover->guided = model->has_special_parts && sl_is_guided(model, node);
    mover->rail = mover->guided ? sl_rail_of(model, node) : (sl_point){0};
    mover->odometer = 0;
    mover->start = sl_point_of(&before->position, node);
    impacts->total_mass += mover->mobility > 0 ? model->mass[node] : 0;
    smallest = model->radius[node] > 0 ? sl_min(smallest, model->radius[node]) : smallest;
    low = sl_min(low, mover->start.at[0]);
    high = sl_max(high, mover->start.at[0]);
  }
  for (int end = 0; end < 2 * model->spring_count; end++) {
    int *first = &impacts->movers[(end % 2 ? model->to : model->from)[end / 2]].first_end;
    impacts->next_end[end] = *first;
    *first = end;
  }
  impacts->joint_count = 0;
  if (model->has_special_parts) {
    list_joints(impacts);
  }
  impacts->member_count = 0;
  for (int node = 0; node < model->node_count; node++) {
    // The faces have their own row.
    bool of_face = model->dimensions == 3 && sl_is_on_a_face(model, node);
    if (!(of_face && is_point(model, node)) || impacts->movers[node].has_joint) {
      impacts->members[impacts->member_count++] = node;
    }
  }
  impacts->thickness = sl_solid_thickness(model);
  impacts->point_size = model->dimensions == 1   ? sl_max((high - low) / model->node_count, 1e-6)
                        : impacts->thickness > 0 ? 6 * impacts->thickness
                                                 : smallest;
  impacts->margin = 1;
  impacts->substep = impacts->visit = 0;
  impacts->prepared = true;
}

// The shortest rest length of the springs that join two nodes.
static double tied_at(const sl_impacts *impacts, int node, int other) {
  const sl_model *model = impacts->step->model;
  double length = SL_HUGE;
  for (int end = impacts->movers[node].first_end; end >= 0; end = impacts->next_end[end]) {
    int spring = end / 2;
    if (model->from[spring] + model->to[spring] - node == other && sl_spring_acts(model, spring)) {
      length = sl_min(length, model->rest_length[spring]);
    }
  }
  return length;
}

// Parts that springs hold inside each other are meant to be so, and do not collide.
static bool is_meant_to_overlap(const sl_impacts *impacts, const sl_pair *pair) {
  const sl_model *model = impacts->step->model;
  if (pair->kind == SL_PAIR_SURFACE || model->dimensions == 1) {
    return false;
  }
  double reach = 0.999 * pair->reach;
  double near = tied_at(impacts, pair->node[0], pair->node[1]);
  if (pair->kind == SL_PAIR_NODES) {
    return near < reach;
  }
  double far = tied_at(impacts, pair->node[0], pair->node[2]);
  double length = model->rest_length[pair->part];
  return sl_min(near, far) < reach ||
         (near + far) * (near + far) < length * length + 4 * reach * reach;
}

typedef struct listing {
  sl_impacts *impacts;
  double time;
} listing;

// How far a node can get from where it is without leaving its box.
static double freedom_of(const listing *own, int node) {
  const sl_box *box = &own->impacts->movers[node].box;
  sl_point point = sl_place_of(own->impacts, node, own->time);
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    point.at[axis] = sl_max(point.at[axis] - box->low[axis], box->high[axis] - point.at[axis]);
  }
  return sl_norm(point);
}

// Keeps the pair if it can meet. False if there is no room.
static bool consider(const listing *own, sl_pair pair) {
  sl_impacts *impacts = own->impacts;
  const sl_model *model = impacts->step->model;
  double mobility = 0;
  double freedom[3] = {0};
  for (int i = 0; i < pair.count; i++) {
    mobility += impacts->movers[pair.node[i]].mobility;
    freedom[i] = freedom_of(own, pair.node[i]);
  }
  if (pair.kind == SL_PAIR_SURFACE && pair.part < SL_MAX_OBSTACLES) {
    freedom[1] = fabs(model->obstacles.stroke[pair.part]);
  }
  pair.friction = model->collisions.friction;
  pair.restitution = model->collisions.restitution;
  pair.rests_from = (double)INFINITY;
  pair.clear = -SL_HUGE;
  if (mobility == 0 ||
      sl_pair_measure(impacts, &pair, own->time).gap >
          freedom[0] + sl_max(freedom[1], freedom[2]) ||
      is_meant_to_overlap(impacts, &pair)) {
    return true;
  }
  if (impacts->pair_count == impacts->pair_room) {
    return false;
  }
  for (int i = 0; i < pair.count; i++) {
    pair.next[i] = impacts->movers[pair.node[i]].first_pair;
    impacts->movers[pair.node[i]].first_pair = impacts->pair_count;
  }
  impacts->pairs[impacts->pair_count++] = pair;
  return true;
}

// Of two blocks. Two that start in one place part as their velocities have it.
static bool is_left_of(const sl_impacts *impacts, int node, int other) {
  const double *width = impacts->step->model->width;
  const sl_mover *a = &impacts->movers[node];
  const sl_mover *b = &impacts->movers[other];
  double lead = (b->start.at[0] + width[other] / 2) - (a->start.at[0] + width[node] / 2);
  return lead != 0 ? lead > 0 : a->path.velocity.at[0] < b->path.velocity.at[0];
}

static bool meet_item(void *context, int node, int box) {
  const listing *own = context;
  const sl_impacts *impacts = own->impacts;
  const sl_model *model = impacts->step->model;
  int other = impacts->items[box];
  double reach = extent_of(model, node);
  if (other >= 0) {
    bool swaps = model->dimensions == 1 && is_left_of(impacts, node, other);
    return consider(own,
                    (sl_pair){SL_PAIR_NODES,
                              2,
                              {swaps ? other : node, swaps ? node : other},
                              .reach = sl_max(reach + extent_of(model, other), sl_least_reach)});
  }
  int from = model->from[~other];
  int to = model->to[~other];
  return node == from || node == to ||
         consider(own, (sl_pair){SL_PAIR_SOLID,
                                 3,
                                 {node, from, to},
                                 .part = ~other,
                                 .reach = reach + impacts->thickness});
}

// The nodes' boxes come before the springs', and two springs meet only by their ends.
static bool meet_boxes(void *context, int a, int b) {
  int item = ((const listing *)context)->impacts->items[a];
  return item < 0 || meet_item(context, item, b);
}

static sl_box grown(sl_box box, double below, double above) {
  for (int axis = 0; axis < SL_MAX_DIMENSIONS; axis++) {
    box.low[axis] -= below;
    box.high[axis] += above;
  }
  return box;
}

static void draw_boxes(sl_impacts *impacts, double time) {
  const sl_model *model = impacts->step->model;
  double ahead = impacts->margin * (impacts->step->h - time);
  int count = 0;
  for (int i = 0; i < impacts->member_count; i++) {
    int node = impacts->members[i];
    sl_path_begin(impacts, node);
    sl_mover *mover = &impacts->movers[node];
    double size =
        is_point(model, node) || model->dimensions == 1 ? impacts->point_size : model->radius[node];
    mover->first_pair = SL_NO_PAIR;
    mover->box = sl_box_around(
        sl_path_position(&mover->path, time), sl_path_position(&mover->path, time + ahead),
        impacts->margin * size / 2 + sl_norm(mover->path.acceleration) * ahead * ahead);
    for (int axis = model->dimensions; axis < SL_MAX_DIMENSIONS; axis++) {
      mover->box.low[axis] = mover->box.high[axis] = 0;
    }
    if (!is_point(model, node)) {
      impacts->items[count] = node;
      impacts->phase.boxes[count++] =
          grown(mover->box, model->radius[node], model->radius[node] + model->width[node]);
    }
  }
  for (int spring = 0; impacts->thickness > 0 && spring < model->spring_count; spring++) {
    if (is_solid(model, spring)) {
      sl_box box = impacts->movers[model->from[spring]].box;
      sl_box_include(&box, &impacts->movers[model->to[spring]].box);
      impacts->items[count] = ~spring;
      impacts->phase.boxes[count++] = grown(box, impacts->thickness, impacts->thickness);
    }
  }
  sl_broad_phase_build(&impacts->phase, count);
}

static bool try_listing(sl_impacts *impacts, double time) {
  const sl_model *model = impacts->step->model;
  listing own = {impacts, time};
  draw_boxes(impacts, time);
  impacts->pair_count = impacts->joint_count;
  bool fits = sl_broad_phase_pairs(&impacts->phase, meet_boxes, &own);
  sl_surfaces surfaces = sl_all_surfaces(model);
  for (int i = 0; fits && i < impacts->member_count; i++) {
    int node = impacts->members[i];
    // Points are not in the tree, as they pass through each other.
    if (is_point(model, node)) {
      fits =
          sl_broad_phase_query(&impacts->phase, &impacts->movers[node].box, node, meet_item, &own);
    }
    for (sl_surfaces left = surfaces; fits && left; left = sl_other_surfaces(left)) {
      fits = consider(&own, (sl_pair){SL_PAIR_SURFACE,
                                      1,
                                      {node},
                                      .part = sl_first_surface(left),
                                      .reach = extent_of(model, node) + impacts->thickness});
    }
  }
  return fits;
}

void sl_pairs_list(sl_impacts *impacts, double time) {
  while (!try_listing(impacts, time)) {
    impacts->margin /= 8;
    if (impacts->margin < least_margin) {
      impacts->crowded = true;
      return;
    }
  }
  impacts->listed = true;
  impacts->horizon = (double)INFINITY;
  for (int i = 0; i < impacts->member_count; i++) {
    sl_path_watch_box(impacts, impacts->members[i], time);
  }
}
