#include "core/wind.h"

#include <math.h>

double sl_add_wind(const sl_model *model, const sl_state *state, double h, sl_vectors *force) {
  double power = 0;
  for (int face = 0; sl_has_air(model) && face < model->face_count; face++) {
    const int *corners = &model->faces[3 * face];
    sl_point edges[3];
    double velocity[3] = {0};
    double mass = SL_HUGE; // that this face can count on, as its corners serve other faces too
    for (int i = 0; i < 3; i++) {
      edges[i] = sl_point_of(&state->position, corners[i]);
      sl_add3(velocity, 1.0 / 3, sl_point_of(&state->velocity, corners[i]).at);
      mass = sl_min(mass, 3 * model->mass[corners[i]] / model->faces_at[corners[i]]);
    }
    sl_add3(edges[1].at, -1, edges[0].at);
    sl_add3(edges[2].at, -1, edges[0].at);
    sl_point normal = sl_cross(edges[1].at, edges[2].at);
    double twice_area = sqrt(sl_dot3(normal.at, normal.at));
    if (twice_area == 0) {
      continue;
    }
    double advance = sl_dot3(velocity, normal.at) / twice_area;
    double flow = sl_dot3(model->wind, normal.at) / twice_area - advance;
    double push = sl_min(model->wind_drag * twice_area / 2 * fabs(flow), mass / h) * flow;
    double share = push / (3 * twice_area);
    for (int i = 0; i < 3; i++) {
      for (int axis = 0; axis < 3; axis++) {
        force->axis[axis][corners[i]] += share * normal.at[axis];
      }
    }
    power += push * advance;
  }
  return power;
}
