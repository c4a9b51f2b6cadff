#include "core/collisions/relax.h"

#include <math.h>

enum { FEWEST_SWEEPS = 12, MOST_SWEEPS = 500 };

void sl_row_aim(const sl_impacts *impacts, sl_pair *pair) {
  double along = 0;
  double any = 0;
  for (int i = 0; i < pair->count; i++) {
    const sl_mover *mover = &impacts->movers[pair->node[i]];
    double share = pair->touch.weight[i] * pair->touch.weight[i] * mover->mobility;
    double cosine = mover->guided ? sl_dot3(mover->rail.at, pair->touch.normal.at) : 1;
    along += share * cosine * cosine;
    any += share;
  }
  // A rail across the push bears it alone.
  pair->normal_mass = along > 1e-12 * any && pair->kind != SL_PAIR_FRICTION ? 1 / along : 0;
  pair->sliding_mass = any > 0 ? 1 / any : 0;
}

void sl_row_push(const sl_impacts *impacts, const sl_pair *pair, sl_point impulse) {
  for (int i = 0; i < pair->count; i++) {
    sl_mover *mover = &impacts->movers[pair->node[i]];
    sl_point felt = mover->guided ? sl_along(mover->rail, impulse) : impulse;
    sl_add3(mover->path.trial.at, pair->touch.weight[i] * mover->mobility, felt.at);
  }
}

sl_point sl_row_velocity(const sl_impacts *impacts, const sl_pair *pair) {
  sl_point velocity = {0};
  for (int i = 0; i < pair->count; i++) {
    sl_add3(velocity.at, pair->touch.weight[i], sl_path_of(impacts, pair->node[i])->trial.at);
  }
  return velocity;
}

void sl_row_book(const sl_impacts *impacts, const sl_pair *pair, sl_point impulse) {
  double hand = 0;
  double drivers = pair->speed * sl_dot3(impulse.at, pair->touch.normal.at);
  sl_impact_books *books = NULL;
  for (int i = 0; i < pair->count; i++) {
    sl_mover *mover = &impacts->movers[pair->node[i]];
    if (mover->mobility > 0) {
      books = &mover->path.books;
    } else {
      *(pair->node[i] == impacts->step->state->held ? &hand : &drivers) -=
          pair->touch.weight[i] * sl_dot3(impulse.at, mover->path.velocity.at);
    }
  }
  if (books) {
    books->hand += hand;
    books->drivers += drivers;
  }
}

// Sets the row's impulse to what it should be if the others are right, and keeps the change.
static void relax_row(const sl_impacts *impacts, sl_pair *pair) {
  const sl_point normal = pair->touch.normal;
  sl_impulse *impulse = &pair->impulse;
  sl_point velocity = sl_row_velocity(impacts, pair);
  double opening = sl_dot3(velocity.at, normal.at);
  double wanted = impulse->normal + (pair->target - opening) * pair->normal_mass;
  wanted = pair->kind == SL_PAIR_ROD ? wanted : sl_clamp(wanted, 0, pair->strength);
  sl_impulse change = {.normal = wanted - impulse->normal};
  impulse->normal = wanted;
  if (pair->friction > 0) {
    double most = pair->friction * (pair->kind == SL_PAIR_FRICTION ? 1 : wanted);
    sl_point friction =
        sl_plus(impulse->friction, -pair->sliding_mass, sl_plus(velocity, -opening, normal));
    double squared = sl_dot3(friction.at, friction.at);
    if (squared > most * most) {
      friction = sl_times(most / sqrt(squared), friction);
    }
    change.friction = sl_plus(friction, -1, impulse->friction);
    impulse->friction = friction;
  }
  pair->change = change;
  sl_row_push(impacts, pair, sl_plus(change.friction, change.normal, normal));
}

// Twice the energy that it would give the pair from rest.
static double weigh(const sl_pair *pair, const sl_impulse *impulse) {
  double squared =
      impulse->normal * impulse->normal + sl_dot3(impulse->friction.at, impulse->friction.at);
  return squared > 0 ? squared / pair->sliding_mass : 0;
}

// Carries on along the last search, by `kept` of it.
static void extend(const sl_impacts *impacts, sl_pair *pair, double kept) {
  sl_impulse more = {kept * pair->search.normal, sl_times(kept, pair->search.friction)};
  pair->impulse.normal += more.normal;
  sl_add3(pair->impulse.friction.at, 1, more.friction.at);
  sl_row_push(impacts, pair, sl_plus(more.friction, more.normal, pair->touch.normal));
  pair->search = (sl_impulse){more.normal + pair->change.normal,
                              sl_plus(more.friction, 1, pair->change.friction)};
}

void sl_relax(const sl_impacts *impacts, const int *rows, int count, double tolerance,
              double budget) {
  int sweeps = (int)sl_clamp(budget / (count + 1), FEWEST_SWEEPS, MOST_SWEEPS);
  double last = 0;
  for (;;) {
    double changed = 0;
    double size = 0;
    for (int i = 0; i < count; i++) {
      sl_pair *pair = &impacts->pairs[rows[i]];
      relax_row(impacts, pair);
      changed += weigh(pair, &pair->change);
      size += weigh(pair, &pair->impulse);
    }
    // A sweep comes last, as only it keeps the impulses within their limits.
    if (!(changed > tolerance * tolerance * size) || --sweeps == 0) {
      return;
    }
    for (int i = 0; i < count; i++) {
      sl_pair *pair = &impacts->pairs[rows[i]];
      if (changed < last) {
        extend(impacts, pair, changed / last);
      } else {
        pair->search = last > 0 ? (sl_impulse){0} : pair->change;
      }
    }
    last = changed;
  }
}
