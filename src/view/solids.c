#include "view/solids.h"

#include "core/base/sine.h"
#include "core/terms/tetrahedra.h"
#include "view/figure.h"

#include <math.h>
#include <string.h>

enum { REVERSE_INK = SL_INK_NODE + 2, MOST_TETRAHEDRA_SHOWN = 20000 };

// Three unit vectors: across the light, up it, and towards it.
static const float light_frame[3][3] = {
    {0.8F, 0, 0.6F},
    {0.54F, 0.4359F, -0.72F},
    {-0.2615F, 0.9F, 0.3487F},
};

static double middle(const sl_view *view, int axis) {
  return (view->region.min[axis] + view->region.max[axis]) / 2;
}

// Floats would lose a small scene that is far from the origin, so meshes have their own frame.
typedef struct frame {
  double origin[3], scale;
} frame;

static frame frame_of(const sl_view *view) {
  return (frame){{middle(view, 0), middle(view, 1), middle(view, 2)},
                 1 / sl_region_size(&view->region)};
}

static void add_vertex(const frame *own, const double *point, const double *normal,
                       sl_colour colour, sl_mesh *mesh) {
  sl_vertex *vertex = &mesh->vertices[mesh->vertex_count++];
  *vertex = (sl_vertex){.colour = colour};
  for (int axis = 0; axis < 3; axis++) {
    vertex->position[axis] =
        (float)sl_clamp((point[axis] - own->origin[axis]) * own->scale, -1e6, 1e6);
    vertex->normal[axis] = (float)normal[axis];
  }
}

// The same projection as sl_camera_project and sl_camera_layer, as a matrix.
void sl_mesh_aim(const sl_view *view, sl_mesh *mesh) {
  const sl_camera *camera = &view->camera;
  frame own = frame_of(view);
  for (int column = 0; column < 4; column++) {
    bool constant = column == 3;
    double right = constant ? sl_camera_along(camera, camera->right, own.origin)
                            : camera->right[column] / own.scale;
    double up =
        constant ? sl_camera_along(camera, camera->up, own.origin) : camera->up[column] / own.scale;
    double back = constant ? sl_camera_depth(camera, own.origin) : camera->back[column] / own.scale;
    double w = constant - camera->nearness * back;
    mesh->to_clip[0][column] =
        (float)(2 * (camera->scale * right + camera->centre.x * w) / view->size.x - w);
    mesh->to_clip[1][column] =
        (float)(2 * (camera->scale * up - camera->centre.y * w) / view->size.y + w);
    mesh->to_clip[2][column] = (float)(w - constant * 2 / SL_MOST_MAGNIFICATION);
    mesh->to_clip[3][column] = (float)w;
  }
  for (int axis = 0; axis < 3; axis++) {
    mesh->eye[axis] =
        (float)((camera->target[axis] + camera->back[axis] / camera->nearness - own.origin[axis]) *
                own.scale);
    mesh->light[axis] = light_frame[2][axis];
    for (int row = 0; row < 3; row++) {
      mesh->to_light[row][axis] = light_frame[row][axis] * (row < 2 ? 1.25F : -0.5F);
    }
  }
}

// Joins `lines` runs of `length` vertices, from `first` on, each to the next and the last to the
// first.
static void join_round(sl_mesh *mesh, int first, int lines, int length) {
  for (int line = 0; line < lines; line++) {
    for (int along = 1; along < length; along++) {
      int here = first + line * length + along;
      int next = first + (line + 1) % lines * length + along;
      sl_mesh_triangle(mesh, here - 1, here, next);
      sl_mesh_triangle(mesh, here - 1, next, next - 1);
    }
  }
}

void sl_mesh_add_patch(const sl_view *view, const sl_patch *patch, bool glass, sl_mesh *mesh) {
  enum { SPOKES = 48, RINGS = 4 };
  static const float reach[RINGS] = {0, 0.55F, 0.8F, 1};
  static const float opacity[2][RINGS] = {{1, 0.95F, 0.45F, 0}, {0.15F, 0.2F, 0.3F, 0.5F}};
  if (!sl_mesh_reserve(mesh, SPOKES * RINGS, 2 * SPOKES * (RINGS - 1))) {
    return;
  }
  frame own = frame_of(view);
  sl_colour colour =
      sl_mix(view->inks[SL_INK_BACKGROUND], view->inks[SL_INK_WALL], glass ? 0.7F : 0.3F);
  int first = mesh->vertex_count;
  for (int spoke = 0; spoke < SPOKES; spoke++) {
    double angle = SL_TURN * spoke / SPOKES;
    for (int ring = 0; ring < RINGS; ring++) {
      double point[3];
      for (int axis = 0; axis < 3; axis++) {
        point[axis] = patch->centre[axis] +
                      patch->radius * reach[ring] *
                          (cos(angle) * patch->across[axis] + sin(angle) * patch->along[axis]);
      }
      add_vertex(&own, point, patch->normal, sl_fade(colour, opacity[glass][ring]), mesh);
    }
  }
  join_round(mesh, first, SPOKES, RINGS);
}

void sl_mesh_add_turned(const sl_view *view, const sl_patch *patch, const double outline[4][2],
                        sl_mesh *mesh) {
  // Each side of the outline has its own two vertices, for sharp edges.
  enum { SPOKES = 48, ENDS = 8 };
  if (!sl_mesh_reserve(mesh, SPOKES * ENDS, 2 * SPOKES * (ENDS - 1))) {
    return;
  }
  frame own = frame_of(view);
  int first = mesh->vertex_count;
  for (int i = 0; i < SPOKES * ENDS; i++) {
    int spoke = i / ENDS;
    double angle = -SL_TURN * spoke / SPOKES;
    const double *from = outline[i % ENDS / 2];
    const double *to = outline[(i % ENDS / 2 + 1) % 4];
    const double *at = i % 2 ? to : from;
    double point[3];
    double normal[3];
    for (int axis = 0; axis < 3; axis++) {
      double out = cos(angle) * patch->across[axis] + sin(angle) * patch->along[axis];
      point[axis] =
          patch->centre[axis] + patch->radius * (at[0] * out + at[1] * patch->normal[axis]);
      normal[axis] = (to[1] - from[1]) * out - (to[0] - from[0]) * patch->normal[axis];
    }
    add_vertex(&own, point, normal, view->inks[SL_INK_WALL], mesh);
  }
  join_round(mesh, first, SPOKES, ENDS);
}

static void add_sphere(const sl_view *view, const double *centre, double radius, sl_colour colour,
                       sl_mesh *mesh) {
  // Small ones may be many.
  int meridians = 2 * (int)sl_clamp(radius * view->camera.scale / 2, 5, 24);
  int parallels = meridians / 2 + 1;
  if (!sl_mesh_reserve(mesh, meridians * parallels, 2 * meridians * (parallels - 1))) {
    return;
  }
  frame own = frame_of(view);
  int first = mesh->vertex_count;
  for (int meridian = 0; meridian < meridians; meridian++) {
    for (int parallel = 0; parallel < parallels; parallel++) {
      double round = SL_TURN * meridian / meridians;
      double down = SL_TURN / 2 * parallel / (parallels - 1);
      double normal[3] = {sin(down) * sin(round), cos(down), sin(down) * cos(round)};
      double point[3] = {centre[0] + radius * normal[0], centre[1] + radius * normal[1],
                         centre[2] + radius * normal[2]};
      add_vertex(&own, point, normal, colour, mesh);
    }
  }
  join_round(mesh, first, meridians, parallels);
}

void sl_mesh_add_sphere(const sl_view *view, const double *centre, double radius, sl_mesh *mesh) {
  // Only nodes touch it, so the faces between them dip inside by the sag of a chord.
  double sag = view->skin.vertex_count > 0 ? pow(view->typical_length, 2) / (4 * radius) : 0;
  add_sphere(view, centre, sl_max(0.995 * radius - sag, 0.8 * radius), view->inks[SL_INK_WALL],
             mesh);
}

void sl_mesh_add_balls(const sl_view *view, const sl_lab *lab, sl_mesh *mesh) {
  for (int node = 0; node < lab->model.node_count; node++) {
    if (sl_is_lit_ball(view, &lab->model, node)) {
      double centre[3];
      sl_view_position(view, lab, node, centre);
      add_sphere(view, centre, lab->model.radius[node], sl_node_ink(view, lab, node), mesh);
    }
  }
}

void sl_mesh_add_skin(const sl_view *view, const sl_lab *lab, sl_mesh *mesh) {
  const sl_skin *skin = &view->skin;
  if (skin->vertex_count == 0 ||
      !sl_mesh_reserve(mesh, skin->vertex_count, lab->model.face_count)) {
    return;
  }
  frame own = frame_of(view);
  int first = mesh->vertex_count;
  for (int vertex = 0; vertex < skin->vertex_count; vertex++) {
    double point[3];
    sl_view_position(view, lab, skin->node_of[vertex], point);
    add_vertex(&own, point, (double[3]){0}, view->inks[SL_INK_NODE], mesh);
    const sl_weave *weave = &skin->weave[skin->node_of[vertex]];
    sl_vertex *added = &mesh->vertices[first + vertex];
    added->reverse = weave->is_cloth ? view->inks[REVERSE_INK] : 0;
    memcpy(added->weave, weave->at, sizeof added->weave);
  }

  // Each vertex's normal is the sum of its faces', weighted by area.
  sl_vertex *vertices = mesh->vertices + first;
  for (int index = 0; index < lab->model.face_count; index++) {
    if (sl_face_torn(&lab->model, index)) {
      continue;
    }
    const int *face = &skin->corners[3 * index];
    const float *a = vertices[face[0]].position;
    const float *b = vertices[face[1]].position;
    const float *c = vertices[face[2]].position;
    const float u[] = {b[0] - a[0], b[1] - a[1], b[2] - a[2]};
    const float v[] = {c[0] - a[0], c[1] - a[1], c[2] - a[2]};
    const float normal[] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                            u[0] * v[1] - u[1] * v[0]};
    for (int corner = 0; corner < 3; corner++) {
      for (int axis = 0; axis < 3; axis++) {
        vertices[face[corner]].normal[axis] += normal[axis];
      }
    }
    sl_mesh_triangle(mesh, first + face[0], first + face[1], first + face[2]);
  }
}

void sl_mesh_add_inside(const sl_view *view, const sl_lab *lab, sl_mesh *mesh) {
  const sl_model *model = &lab->model;
  int count = model->tetrahedron_count;
  if (view->skin.vertex_count == 0 || (model->damage.count == 0 && !view->skin.cut_open) ||
      count > MOST_TETRAHEDRA_SHOWN || !sl_mesh_reserve(mesh, 12 * count, 4 * count)) {
    return;
  }
  frame own = frame_of(view);
  for (int i = 0; i < 4 * count; i++) {
    const sl_tetrahedron *tetrahedron = &model->tetrahedra[i / 4];
    if (sl_tetrahedron_broken(model, tetrahedron)) {
      continue;
    }
    // The face opposite one corner, shrunk a little to keep it under the skin.
    double corners[4][3];
    for (int corner = 0; corner < 4; corner++) {
      sl_view_position(view, lab, tetrahedron->node[corner ^ i % 4], corners[corner]);
    }
    double edges[2][3];
    for (int axis = 0; axis < 3; axis++) {
      double middle =
          (corners[0][axis] + corners[1][axis] + corners[2][axis] + corners[3][axis]) / 4;
      for (int corner = 1; corner < 4; corner++) {
        corners[corner][axis] += 0.06 * (middle - corners[corner][axis]);
      }
      edges[0][axis] = (corners[2][axis] - corners[1][axis]) * own.scale;
      edges[1][axis] = (corners[3][axis] - corners[1][axis]) * own.scale;
    }
    int turn = tetrahedron->rest_volume < 0;
    int first = mesh->vertex_count;
    for (int corner = 1; corner < 4; corner++) {
      add_vertex(&own, corners[corner], sl_cross(edges[turn], edges[!turn]).at,
                 view->inks[REVERSE_INK], mesh);
    }
    sl_mesh_triangle(mesh, first, first + 1 + turn, first + 2 - turn);
  }
}
