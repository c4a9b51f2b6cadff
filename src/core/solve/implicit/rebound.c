#include "core/solve/implicit/rebound.h"

static void rebound(const sl_model *model, sl_state *state, const sl_state *before,
                    const sl_minimiser *minimiser, int node, double h) {
  const sl_support *support = &minimiser->supports[node];
  sl_point position = sl_point_of(&state->position, node);
  sl_point incoming = sl_point_of(&before->velocity, node);
  sl_limits limits;
  sl_limits_clear(&limits);
  for (sl_surfaces left = support->pressed; left; left = sl_other_surfaces(left)) {
    sl_gap gap = sl_surface_gap(model, sl_first_surface(left), node, position.at);
    double leaving = gap.restitution * sl_max(gap.speed - sl_dot3(incoming.at, gap.normal), 0);
    // A hop that gravity would end within a step counts as rest.
    bool hops = leaving > -h * sl_dot3(model->gravity, gap.normal);
    sl_limits_add(&limits, sl_first_surface(left), &gap, gap.speed + (hops ? leaving : 0));
  }
  limits.exact = support->across > 0 ? limits.count : 0;
  sl_reaction impact = sl_react(&limits, incoming);
  sl_point struck = sl_plus(impact.fixed, 1, impact.free);
  double loss =
      sl_dot3(incoming.at, incoming.at) - sl_dot3(struck.at, struck.at) + 2 * impact.power;
  // A node that follows a curved surface already points a little away from it, and stays so.
  sl_reaction change = sl_react(&limits, sl_point_of(&state->velocity, node));
  sl_point velocity = sl_plus(change.fixed, 1, change.free);
  double most_braking = change.grip;
  state->driver_work += support->power / h + model->mass[node] * change.power;
  // Friction's work at the final speed misses what the jolt of a landing or a dead stop takes.
  if (most_braking > 0 || support->slip == 0) {
    sl_point jolt = velocity;
    sl_add3(jolt.at, -1, incoming.at);
    sl_support_flatten(support, jolt.at);
    double most = support->friction_limit / (h * model->mass[node]);
    loss += sl_min(sl_dot3(jolt.at, jolt.at), most * most);
  }
  double sliding = sl_max(sl_dot3(velocity.at, support->heading.at), 0);
  double braked = sl_min(sliding, most_braking);
  sl_add3(velocity.at, -braked, support->heading.at);
  loss += braked * (2 * sliding - braked);
  sl_point_store(&state->velocity, node, velocity);
  // A solve that stopped early may not have applied all of the friction.
  double applied = -sl_dot3(sl_point_of(&minimiser->now.gradient, node).at, support->heading.at);
  state->dissipated += model->mass[node] * loss / 2 +
                       sl_clamp(applied, 0, support->friction_limit) * support->slip / (h * h);
}

void sl_rebound(const sl_model *model, sl_state *state, const sl_state *before,
                const sl_minimiser *minimiser, double h) {
  for (int i = 0; i < minimiser->supported; i++) {
    rebound(model, state, before, minimiser, minimiser->pressed_nodes[i], h);
  }
}
