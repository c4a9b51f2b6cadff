// The wind on faces, in single precision: the law of drive/wind.c, four faces at a time.
#pragma once

#include "core/kernels/face_layout.h"
#include "core/kernels/runs.h"

typedef struct wind_pass {
  const real *position, *velocity;
  real *force;
  int nodes;
  arrows flow; // three times the wind, to meet the sum of the corners' velocities
  lanes drag;
  lanes rate; // 1 / the time in which a push may just stop the flow
} wind_pass;

// What each corner gets. With N twice the face's area along its normal, and u the air's velocity
// past it, the whole is min(drag/2 × |N·u|, its mass × rate) × (N·u)N/N².
SL_KERNEL arrows find_push(const wind_pass *job, arrows along, arrows across, arrows motion,
                           lanes mass, lanes *power) {
  arrows normal;
  for (int axis = 0; axis < 3; axis++) {
    int next = (axis + 1) % 3;
    int last = (axis + 2) % 3;
    normal.axis[axis] = along.axis[next] * across.axis[last] - along.axis[last] * across.axis[next];
  }
  lanes advance = dot(&normal, &motion, 3);
  lanes flow = dot(&normal, &job->flow, 3) - advance;
  // A face with no area has no normal either, so any divisor leaves it alone.
  lanes squared = lanes_max(lanes_all(0x1p-120F), dot(&normal, &normal, 3));
  lanes share = lanes_min(job->drag * lanes_abs(flow), mass * job->rate) * (flow / squared);
  *power += share * advance;
  for (int axis = 0; axis < 3; axis++) {
    normal.axis[axis] *= share;
  }
  return normal;
}

SL_KERNEL arrows sum_of(arrows a, arrows b, arrows c) {
  for (int axis = 0; axis < 3; axis++) {
    a.axis[axis] += b.axis[axis] + c.axis[axis];
  }
  return a;
}

SL_KERNEL arrows run_corner(const real *values, int nodes, int ahead) {
  arrows corner;
  for (int axis = 0; axis < 3; axis++, values += nodes) {
    corner.axis[axis] = lanes_load(values + ahead);
  }
  return corner;
}

// Neighbours share corners, so each corner has a loop of its own.
SL_KERNEL void push_run(const wind_pass *job, const int *corners, int first, int count,
                        const real *mass, lanes *power) {
  arrows found[STRETCH / LANES];
  int nodes = job->nodes;
  const real *position = job->position + corners[0] + first;
  const real *velocity = job->velocity + corners[0] + first;
  int second = corners[1] - corners[0];
  int third = corners[2] - corners[0];
  for (int i = 0; i < count; i += LANES) {
    arrows motion = sum_of(run_corner(velocity, nodes, i), run_corner(velocity + second, nodes, i),
                           run_corner(velocity + third, nodes, i));
    found[i / LANES] = find_push(job, run_difference(position, position + second, nodes, i, 3),
                                 run_difference(position, position + third, nodes, i, 3), motion,
                                 lanes_load(mass + i), power);
  }
#pragma GCC unroll 1
  for (int corner = 0; corner < 3; corner++) {
    real *force = job->force + corners[corner] + first;
    const arrows *push = found;
    for (const real *end = force + count; force < end; force += SL_BATCH) {
      SL_UNROLL
      for (int ahead = 0; ahead < SL_BATCH; ahead += LANES, push++) {
        push_nodes(force, nodes, ahead, 1, push, 3);
      }
    }
  }
}

SL_KERNEL void push_scattered_faces(const wind_pass *job, const int *corners, lanes mass,
                                    lanes *power) {
  arrows along;
  arrows across;
  arrows motion;
#pragma GCC unroll 1
  for (int axis = 0; axis < 3; axis++) {
    const real *position = job->position + axis * job->nodes;
    const real *velocity = job->velocity + axis * job->nodes;
    lanes at[3];
    lanes sum = {0};
    for (int i = 0; i < 3; i++) {
      const int *node = corners + i;
      at[i] = (lanes){position[node[0]], position[node[3]], position[node[6]], position[node[9]]};
      sum += (lanes){velocity[node[0]], velocity[node[3]], velocity[node[6]], velocity[node[9]]};
    }
    along.axis[axis] = at[1] - at[0];
    across.axis[axis] = at[2] - at[0];
    motion.axis[axis] = sum;
  }
  arrows push = find_push(job, along, across, motion, mass, power);
#pragma GCC unroll 1
  for (int lane = 0; lane < LANES; lane++) {
    for (int i = 0; i < 9; i++) {
      job->force[i % 3 * job->nodes + corners[3 * lane + i / 3]] += push.axis[i % 3][lane];
    }
  }
}

// Returns the watts given.
static double push_faces(const sl_face_layout *layout, const sl_model *model, const real *position,
                         const real *velocity, double h, real *force) {
  // The thirds of the mean velocity, and of each corner's share, are folded into these.
  wind_pass job = {position,
                   velocity,
                   force,
                   model->node_count,
                   .drag = lanes_all((real)(model->wind_drag / 54)),
                   .rate = lanes_all((real)(1 / (9 * h)))};
  for (int axis = 0; axis < 3; axis++) {
    job.flow.axis[axis] = lanes_all((real)(3 * sl_wind_now(model, axis)));
  }
  lanes power = {0};
  const real *mass = layout->mass;
  for (const sl_face_run *run = layout->runs; run < layout->runs + layout->run_count; run++) {
    for (int done = 0; done < run->slots; done += STRETCH) {
      int left = run->slots - done;
      push_run(&job, run->corners, done, left < STRETCH ? left : STRETCH, mass + done, &power);
    }
    mass += run->slots;
  }
  for (int i = 0; i < layout->scattered_count; i += LANES) {
    push_scattered_faces(&job, layout->corners + 3 * i, lanes_load(mass + i), &power);
  }
  return lanes_sum(power);
}
