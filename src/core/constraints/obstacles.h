// Adds spheres and planes to a model. Nodes meet them in contact.c.
#pragma once

#include "core/base/status.h"
#include "core/model/model.h"

// Its other values are properties. A sphere ignores `normal`, and a plane's may have any length.
sl_status sl_obstacles_add(sl_model *model, int shape, const double *normal);
