#pragma once

#include "view/draw_list.h"

// A picture is drawn and shown at once, so every lab shares this list.
extern sl_draw_list sl_picture;
