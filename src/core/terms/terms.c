#include "core/terms/terms.h"

extern const sl_term sl_gravity_term, sl_spring_term, sl_membrane_term, sl_nonlinear_term,
    sl_rail_term, sl_volume_term;

// The order is that of every sum, so a new row goes last.
const sl_effect *const sl_terms[] = {
    &sl_gravity_term.effect,
    &sl_spring_term.effect,
    &sl_membrane_term.effect,
    &sl_nonlinear_term.effect,
    &sl_rail_term.effect,
    &sl_volume_term.effect,
    NULL,
};

void sl_terms_add_energy(sl_rows terms, const sl_model *model, const sl_vectors *position,
                         double scale, sl_energy_sum *sum) {
  for (; terms; terms = sl_other_rows(terms)) {
    sl_first_term(terms)->add_energy(model, position, scale, sum);
  }
}

void sl_terms_add_force(sl_rows terms, const sl_model *model, const sl_vectors *position,
                        double scale, sl_vectors *force) {
  for (; terms; terms = sl_other_rows(terms)) {
    sl_first_term(terms)->add_force(model, position, scale, force);
  }
}

void sl_terms_add_hessian(sl_rows terms, const sl_model *model, const sl_vectors *position,
                          sl_sink *sink) {
  for (; terms; terms = sl_other_rows(terms)) {
    if (sl_first_term(terms)->add_hessian) {
      sl_first_term(terms)->add_hessian(model, position, sink);
    }
  }
}

sl_potential sl_potential_energy(const sl_model *model, const sl_vectors *position) {
  sl_energy_sum elastic = {0};
  sl_energy_sum gravitational = {0};
  for (size_t row = 0; row + 1 < sizeof sl_terms / sizeof *sl_terms; row++) {
    const sl_term *term = (const sl_term *)sl_terms[row];
    term->add_energy(model, position, 1, term->gravitational ? &gravitational : &elastic);
  }
  return (sl_potential){elastic.energy, gravitational.energy};
}

double sl_gravitational_energy(const sl_model *model, const sl_vectors *position) {
  sl_energy_sum sum = {0};
  sl_gravity_term.add_energy(model, position, 1, &sum);
  return sum.energy;
}

void sl_potential_force(const sl_model *model, const sl_vectors *position, sl_vectors *force) {
  sl_vectors_zero(force);
  sl_terms_add_force(sl_acting_terms(model), model, position, 1, force);
}
