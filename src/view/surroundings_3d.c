#include "view/surroundings_3d.h"

#include "view/figure.h"
#include "view/solids.h"
#include "view/ticks.h"

#include <math.h>
#include <string.h>

enum { MOST_FLAT_SHADOWS = 200 };

static double dot(const double *a, const double *b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// The part of a plane that is nearest the middle of the scene.
static sl_patch patch_of(const sl_view *view, const double *point, const double *normal) {
  sl_patch patch = {.radius = 0.62 * sl_region_size(&view->region)};
  double offset[3];
  for (int axis = 0; axis < 3; axis++) {
    patch.normal[axis] = normal[axis];
    patch.centre[axis] = (view->region.min[axis] + view->region.max[axis]) / 2;
    offset[axis] = patch.centre[axis] - point[axis];
  }
  int seed = fabs(normal[0]) < 0.9 ? 0 : 2;
  for (int axis = 0; axis < 3; axis++) {
    patch.centre[axis] -= dot(offset, normal) * normal[axis];
    patch.across[axis] =
        ((axis == seed) - normal[seed] * normal[axis]) / sqrt(1 - normal[seed] * normal[seed]);
  }
  for (int i = 0; i < 3; i++) {
    patch.along[i] = normal[(i + 1) % 3] * patch.across[(i + 2) % 3] -
                     normal[(i + 2) % 3] * patch.across[(i + 1) % 3];
  }
  return patch;
}

static double grid_spacing(const sl_view *view) {
  return sl_round_up(sl_region_size(&view->region) / 12);
}

static sl_pixel on_patch(const sl_view *view, const sl_patch *patch, double across, double along) {
  double point[3];
  for (int axis = 0; axis < 3; axis++) {
    point[axis] = patch->centre[axis] + across * patch->across[axis] + along * patch->along[axis];
  }
  return sl_camera_project(&view->camera, point);
}

static void draw_ground(const sl_view *view, const sl_patch *patch, sl_draw_list *list) {
  if (view->meshes) {
    sl_mesh_add_patch(view, patch, false, &list->mesh);
  }
  double spacing = grid_spacing(view);
  int cells = (int)(patch->radius / spacing) + 1;
  // The lines stay with the ground when the picture travels over it.
  sl_point home = sl_region_middle(&view->home);
  sl_add3(home.at, -1, patch->centre);
  double shift[] = {remainder(dot(home.at, patch->across), spacing),
                    remainder(dot(home.at, patch->along), spacing)};
  sl_patch grid = *patch;
  sl_add3(grid.centre, shift[0], patch->across);
  sl_add3(grid.centre, shift[1], patch->along);
  for (int line = -cells; line <= cells; line++) {
    for (int piece = -2 * cells; piece < 2 * cells; piece++) {
      double at = line * spacing;
      double from = piece * spacing / 2;
      double to = from + spacing / 2;
      float strength = (float)(1 - pow(hypot(at, (from + to) / 2) / patch->radius, 2));
      if (strength <= 0) {
        continue;
      }
      sl_colour colour = sl_fade(view->inks[SL_INK_WALL], 0.55F * strength);
      sl_draw_mark(list, on_patch(view, &grid, at, from), on_patch(view, &grid, at, to),
                   view->weight / 2, 0, 0, colour);
      sl_draw_mark(list, on_patch(view, &grid, from, at), on_patch(view, &grid, to, at),
                   view->weight / 2, 0, 0, colour);
    }
  }
}

static sl_pixel shadow_of(const sl_view *view, const sl_lab *lab, const sl_patch *ground,
                          int node) {
  double point[3];
  sl_view_position(view, lab, node, point);
  for (int axis = 0; axis < 3; axis++) {
    point[axis] -= ground->centre[axis];
  }
  return on_patch(view, ground, dot(point, ground->across), dot(point, ground->along));
}

// Straight down, which shows where a few nodes are in depth.
static void draw_flat_shadows(const sl_view *view, const sl_lab *lab, const sl_patch *ground,
                              sl_draw_list *list) {
  const sl_model *model = &lab->model;
  if (model->face_count > 0 || model->node_count + model->spring_count > MOST_FLAT_SHADOWS) {
    return;
  }
  sl_colour colour = sl_mix(view->inks[SL_INK_BACKGROUND], view->inks[SL_INK_WALL], 0.7F);
  for (int spring = 0; spring < model->spring_count; spring++) {
    if (!sl_spring_acts(model, spring)) {
      continue;
    }
    sl_draw_line(list, shadow_of(view, lab, ground, model->from[spring]),
                 shadow_of(view, lab, ground, model->to[spring]), 2.5F * view->weight, colour);
  }
  for (int node = 0; node < model->node_count; node++) {
    sl_figure figure = sl_node_figure(view, lab, node);
    sl_pixel at = shadow_of(view, lab, ground, node);
    float half = 0.5F * figure.half_size.x;
    sl_draw_line(list, figure.centre, at, 1, sl_fade(view->inks[SL_INK_WALL], 0.5F));
    sl_draw_line(list, (sl_pixel){at.x - half, at.y}, (sl_pixel){at.x + half, at.y}, 1.4F * half,
                 colour);
  }
}

static void column_of(const double rows[][SL_MAX_OBSTACLES], int index, double *vector) {
  for (int axis = 0; axis < 3; axis++) {
    vector[axis] = rows[axis][index];
  }
}

// A plane that faces down, as a press does, would hide what is under it. So it is a glass plate.
static bool is_plate(const sl_view *view, const sl_obstacles *obstacles, int index) {
  return view->meshes && obstacles->enabled[index] && obstacles->shape[index] == SL_PLANE &&
         obstacles->normal[1][index] < -0.5;
}

static void draw_plates(const sl_view *view, const sl_lab *lab, bool glass, sl_mesh *mesh) {
  static const double rim[4][2] = {{1, -0.035}, {1.03, -0.035}, {1.03, 0}, {1, 0}};
  static const double hub[4][2] = {{0, -0.05}, {0.16, -0.05}, {0.16, -0.01}, {0, -0.01}};
  static const double ram[4][2] = {{0, -9}, {0.06, -9}, {0.06, -0.02}, {0, -0.02}};
  for (int index = 0; index < lab->model.obstacles.count; index++) {
    if (!is_plate(view, &lab->model.obstacles, index)) {
      continue;
    }
    double normal[3];
    column_of(lab->model.obstacles.normal, index, normal);
    sl_patch plate = patch_of(view, sl_view_obstacle(view, lab, index).at, normal);
    plate.radius *= 0.55;
    if (glass) {
      // Just behind its face, on which a pressed surface lies.
      sl_add3(plate.centre, -0.01 * plate.radius, normal);
      sl_mesh_add_patch(view, &plate, true, mesh);
    } else {
      sl_mesh_add_turned(view, &plate, rim, mesh);
      sl_mesh_add_turned(view, &plate, hub, mesh);
      sl_mesh_add_turned(view, &plate, ram, mesh);
    }
  }
}

// A spring of no stiffness between two pins only stands there, as a flagpole does.
static void draw_posts(const sl_view *view, const sl_lab *lab, sl_mesh *mesh) {
  enum { MOST_POSTS = 32 };
  static const double post[4][2] = {{0, 0}, {0.014, 0}, {0.011, 1}, {0, 1.01}};
  const sl_model *model = &lab->model;
  for (int spring = 0, posts = 0; spring < model->spring_count && posts < MOST_POSTS; spring++) {
    if (model->stiffness[spring] > 0 || !model->pinned[model->from[spring]] ||
        !model->pinned[model->to[spring]] || !sl_spring_acts(model, spring)) {
      continue;
    }
    double foot[3];
    double up[3];
    sl_view_position(view, lab, model->from[spring], foot);
    sl_view_position(view, lab, model->to[spring], up);
    sl_add3(up, -1, foot);
    double length = sl_max(sqrt(dot(up, up)), 1e-100);
    sl_patch base =
        patch_of(view, foot, (double[]){up[0] / length, up[1] / length, up[2] / length});
    memcpy(base.centre, foot, sizeof foot);
    base.radius = length;
    sl_mesh_add_turned(view, &base, post, mesh);
    posts++;
  }
}

// A scene with no plane still gets a ground to judge height by. It stops nothing, so it gives
// way to the nodes, and is left behind by a picture that falls with them.
static void draw_planes(const sl_view *view, const sl_lab *lab, sl_draw_list *list) {
  const sl_obstacles *obstacles = &lab->model.obstacles;
  bool boxed = lab->model.walls.rule != SL_WALLS_NONE;
  double height = boxed ? lab->model.walls.min[1] : view->floor;
  sl_patch ground = patch_of(view, (double[]){0, height, 0}, (double[]){0, 1, 0});
  bool found = false;
  for (int index = obstacles->count - 1; index >= 0; index--) {
    if (!obstacles->enabled[index] || obstacles->shape[index] != SL_PLANE ||
        is_plate(view, obstacles, index)) {
      continue;
    }
    double normal[3];
    column_of(obstacles->normal, index, normal);
    ground = patch_of(view, sl_view_obstacle(view, lab, index).at, normal);
    draw_ground(view, &ground, list);
    found = true;
  }
  if (!found && !boxed && view->region.max[1] < view->home.max[1]) {
    return;
  }
  if (!found) {
    draw_ground(view, &ground, list);
  }
  draw_flat_shadows(view, lab, &ground, list);
}

static void draw_spheres(const sl_view *view, const sl_obstacles *obstacles, sl_draw_list *list) {
  for (int index = 0; index < obstacles->count; index++) {
    if (!obstacles->enabled[index] || obstacles->shape[index] != SL_SPHERE) {
      continue;
    }
    double centre[3];
    column_of(obstacles->position, index, centre);
    if (view->meshes) {
      sl_mesh_add_sphere(view, centre, obstacles->radius[index], &list->mesh);
      continue;
    }
    double depth = sl_camera_depth(&view->camera, centre);
    double radius = obstacles->radius[index] * view->camera.scale *
                    sl_camera_magnification(&view->camera, depth);
    list->depth = sl_camera_layer(&view->camera, depth);
    sl_draw_disc(list, sl_camera_project(&view->camera, centre), (float)sl_min(radius, 1e5), 0,
                 sl_view_tint(view, 0.2F));
  }
}

static void draw_box(const sl_view *view, const sl_walls *walls, sl_draw_list *list) {
  for (int edge = 0; walls->rule != SL_WALLS_NONE && edge < 12; edge++) {
    double ends[2][3];
    for (int i = 0; i < 3; i++) {
      int axis = (edge / 4 + i) % 3;
      for (int end = 0; end < 2; end++) {
        ends[end][axis] =
            (i == 0 ? end : edge >> (i - 1) & 1) ? walls->max[axis] : walls->min[axis];
      }
    }
    list->depth = sl_camera_layer(
        &view->camera,
        (sl_camera_depth(&view->camera, ends[0]) + sl_camera_depth(&view->camera, ends[1])) / 2);
    sl_draw_line(list, sl_camera_project(&view->camera, ends[0]),
                 sl_camera_project(&view->camera, ends[1]), 2 * view->weight,
                 view->inks[SL_INK_WALL]);
  }
}

static void draw_axes(const sl_view *view, sl_draw_list *list) {
  float em = view->text_size;
  sl_pixel origin = {3.2F * em, view->size.y - 4.2F * em};
  for (int axis = 0; axis < 3; axis++) {
    sl_pixel way = {em * (float)view->camera.right[axis], -em * (float)view->camera.up[axis]};
    sl_draw_arrow(list, origin, (sl_pixel){origin.x + 1.7F * way.x, origin.y + 1.7F * way.y},
                  1.5F * view->weight, sl_view_tint(view, 0.55F));
    float beyond = 1.7F + 0.7F * em / fmaxf(hypotf(way.x, way.y), 1e-3F);
    sl_draw_label(list, SL_LABEL_AXIS,
                  (sl_pixel){origin.x + beyond * way.x, origin.y + beyond * way.y}, axis);
  }
  sl_draw_label(list, SL_LABEL_GRID, (sl_pixel){origin.x, view->size.y - em}, grid_spacing(view));
}

void sl_draw_surroundings_3d(const sl_view *view, const sl_lab *lab, sl_draw_list *list) {
  sl_mesh *mesh = &list->mesh;
  sl_mesh_aim(view, mesh);
  list->depth = SL_BACK;
  draw_planes(view, lab, list);
  mesh->run_end[SL_RUN_GROUND] = mesh->index_count;

  draw_spheres(view, &lab->model.obstacles, list);
  sl_mesh_add_balls(view, lab, mesh);
  draw_plates(view, lab, false, mesh);
  if (view->meshes && view->skin.partial) {
    draw_posts(view, lab, mesh);
  }
  int fixtures_end = mesh->index_count;
  if (view->meshes) {
    sl_mesh_add_skin(view, lab, mesh);
    sl_mesh_add_inside(view, lab, mesh);
  }
  mesh->run_end[SL_RUN_SOLID] = sl_view_shows_surface(view) ? mesh->index_count : fixtures_end;
  mesh->run_end[SL_RUN_UNSEEN] = mesh->index_count;
  draw_plates(view, lab, true, mesh);
  mesh->run_end[SL_RUN_GLASS] = mesh->index_count;

  draw_box(view, &lab->model.walls, list);
  list->depth = SL_FRONT;
  draw_axes(view, list);
}
