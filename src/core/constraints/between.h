// How walls and obstacles work between the passes of kernels/nodes.h, so that those need not know
// of them. A pass keeps nothing of where a substep began, so that is worked out backwards for the
// few nodes that touch. It also gives the closing kick together with the next opening one. So a
// velocity is corrected beforehand, and is left at what that kick will turn into the right one.
#pragma once

#include "core/constraints/constraints.h"

// These are for a node that does more than slide. The first sets it in step->before.
void sl_recall_start(const sl_correction *step, int node);
// Gives it the closing kick.
void sl_kick_ahead(const sl_correction *step, int node);
// Once it is corrected, takes back any such kick, and updates the pass's copies.
void sl_hand_back(const sl_correction *step, int node, bool kicked);
