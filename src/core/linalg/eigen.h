// The eigenproblem of a dense symmetric matrix, in O(size³).
#pragma once

#include "core/status.h"

// Destroys `matrix`. The values ascend. `vectors` may be NULL; otherwise its row i becomes the unit
// eigenvector of values[i].
sl_status sl_symmetric_eigen(int size, double *matrix, double *values, double *vectors);
