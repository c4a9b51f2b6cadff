// Free nodes against bouncing walls and obstacles, under the explicit methods. A node that a
// substep took to a surface is flown through it again, with all its surfaces at once: see flight.h.
#pragma once

#include "core/constraints/constraints.h"

// `contacts` is zeroed or used. False if there is no memory.
bool sl_contacts_reserve(sl_contacts *contacts, const sl_model *model);
void sl_contacts_destroy(sl_contacts *contacts);

// Then what a large scene needs besides.
bool sl_contacts_reserve_watch(sl_contacts *contacts, const sl_model *model);

// For a method with stages, whose state is `elapsed` seconds into the substep. It keeps the nodes
// that began on a surface there, so that springs and dampers do not see them sink or slip.
void sl_contact_hold_stage(const sl_correction *step, double elapsed);
