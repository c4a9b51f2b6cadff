// When pairs are found again. Each node is given a straight course up to a horizon, and only one
// that strays from its course has its pairs found again. A node at rest keeps them for good.
#include "core/collisions/faces/work.h"

#include "core/base/lanes.h"

static inline double squared_distance(const double *a, const double *b) {
  const double offset[] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
  return sl_dot3(offset, offset);
}

void sl_take_moves(sl_face_collisions *faces, const sl_vectors *from, const sl_vectors *to,
                   double h, int first, int end) {
  const sl_vectors ends[] = {*from, *to};
  const pair clocks = {faces->clock, faces->clock + h};
  double most_straying = faces->skin * faces->skin;
  bool strayed = false;
  // The odometers start again before they lose their digits, as they would in a blow-up.
  double most_travel = 1e7 * faces->skin;
  bool has_digits = true;
  for (int node = first; node < end; node++) {
    sl_move *move = &faces->moves[node];
    sl_course *course = &faces->courses[node];
    pair lengths = {0}; // squared, of the way from the last move's start, and of this move
    pair straying = {0};
    SL_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      pair at = {ends[0].axis[axis][node], ends[1].axis[axis][node]};
      pair way = at - (pair){move->from[axis], at[0]};
      pair off = at - (course->origin[axis] + clocks * course->drift[axis]);
      lengths += way * way;
      straying += off * off;
      move->from[axis] = at[0];
      move->to[axis] = at[1];
    }
    double odometer = course->odometer + sqrt(lengths[0]);
    double travel = odometer + sqrt(lengths[1]);
    course->odometer = odometer;
    faces->travel[node] = travel;
    course->straying = pair_max(straying, (pair){straying[1], straying[0]})[0];
    strayed |= course->straying > most_straying;
    has_digits &= travel < most_travel;
  }
  faces->measured &= has_digits;
  faces->strayed |= strayed;
}

void sl_begin_moves(sl_face_collisions *faces, const sl_model *model, const sl_vectors *from,
                    const sl_vectors *to, double h) {
  sl_measure_faces(faces, model, from);
  faces->clock += h;
  sl_take_moves(faces, from, to, h, 0, model->node_count);
}

// Soon enough that the nodes pass no more than a few of each other.
static void choose_horizon(sl_face_collisions *faces, const sl_model *model, double h) {
  sl_point mean = {0};
  double squares = 0;
  for (int node = 0; node < model->node_count; node++) {
    const sl_move *move = &faces->moves[node];
    squares += squared_distance(move->from, move->to) / model->node_count;
    SL_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      mean.at[axis] += (move->to[axis] - move->from[axis]) / model->node_count;
    }
  }
  double spread = sqrt(sl_max(squares - sl_dot3(mean.at, mean.at), 0));
  double longest = 2 * model->solver.time_step;
  faces->clock = 0;
  faces->horizon = spread > 0 ? sl_clamp(h * 1.7 * faces->skin / spread, h, longest) : longest;
  SL_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    faces->frame[axis] = mean.at[axis] / h;
  }
}

// A node that trembles is better foretold by its mean velocity than by this move's. So a course
// that has lasted a while is only mended, by how far it has gone wrong, as long as the move then
// keeps well within the skin. `was` is the clock of the old course.
static void set_course(sl_face_collisions *faces, int node, double h, double skin, double was) {
  const sl_move *move = &faces->moves[node];
  sl_course *course = &faces->courses[node];
  sl_point expected = sl_on_course(course, was + h);
  sl_outlook *outlook = &faces->outlooks[node];
  double age = was - outlook->since;
  double span = age + 48 * h;
  double mean[3];
  double own[3];
  SL_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    mean[axis] = course->drift[axis] + (move->to[axis] - expected.at[axis]) / span;
    own[axis] = (move->to[axis] - move->from[axis]) / h;
  }
  bool fits =
      faces->listed && age > 8 * h && squared_distance(mean, own) * h * h < skin * skin / 16;
  const double *drift = fits ? mean : own;
  bool rests = sqrt(sl_dot3(drift, drift)) * faces->horizon < skin / 4;
  SL_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    course->drift[axis] = rests ? 0 : drift[axis];
    course->origin[axis] = move->from[axis] - faces->clock * course->drift[axis];
  }
  outlook->since = faces->clock;
  course->straying = 0;
}

static void look_ahead(sl_face_collisions *faces, int node, double radius, double reach) {
  const sl_course *course = &faces->courses[node];
  sl_outlook *outlook = &faces->outlooks[node];
  // Seen from a frame that moves with the whole, a falling cloth's boxes stay small.
  sl_point from = sl_on_course(course, faces->clock);
  sl_point to = sl_on_course(course, faces->horizon);
  sl_add3(from.at, -faces->clock, faces->frame);
  sl_add3(to.at, -faces->horizon, faces->frame);
  outlook->box = sl_box_around(from, to, reach + radius);
  double size = 0;
  SL_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    outlook->bounds.low[axis] = (float)outlook->box.low[axis];
    outlook->bounds.high[axis] = (float)outlook->box.high[axis];
    outlook->origin[axis] = (float)course->origin[axis];
    outlook->drift[axis] = (float)course->drift[axis];
    size += fabs(course->origin[axis]) + faces->horizon * fabs(course->drift[axis]);
  }
  // Each of the sieve's two depths is rounded fewer than 16 times.
  outlook->origin[3] = (float)(radius + 0x1p-19 * (size + radius));
}

static bool find_pairs(sl_face_collisions *faces, const sl_model *model, double skin, bool anew) {
  double reach = skin + (0.5 + 2 * sl_touch_margin) * faces->thickness;
  for (int node = 0; node < model->node_count; node++) {
    if (anew || faces->changed[node]) {
      look_ahead(faces, node, model->radius[node], reach);
    }
  }
  return sl_find_pairs(faces, model, skin, anew);
}

bool sl_list_pairs(sl_face_collisions *faces, const sl_model *model, double h) {
  double skin = faces->skin;
  double was = faces->clock;
  bool expired = !faces->listed || was + h > faces->horizon;
  if (!expired && !faces->strayed) {
    return true;
  }
  faces->strayed = false;
  // Those that will soon stray go with those that have.
  for (int node = 0; node < model->node_count; node++) {
    const double *drift = faces->courses[node].drift;
    faces->changed[node] = !faces->listed || faces->courses[node].straying > skin * skin / 2 ||
                           (expired && sl_dot3(drift, drift) > 0);
  }
  if (expired) {
    choose_horizon(faces, model, h);
  }
  for (int node = 0; node < model->node_count; node++) {
    if (faces->changed[node]) {
      set_course(faces, node, h, skin, was);
    } else if (expired) {
      faces->outlooks[node].since -= was;
    }
  }
  faces->listed = find_pairs(faces, model, skin, expired);
  if (faces->listed) {
    return true;
  }
  // The shortest list, for this move alone, depends on nothing but the move.
  faces->clock = 0;
  faces->horizon = h;
  for (int node = 0; node < model->node_count; node++) {
    faces->changed[node] = true;
    set_course(faces, node, h, 0, was);
  }
  return find_pairs(faces, model, 0, true);
}
