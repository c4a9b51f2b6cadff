#pragma once

#include <GLES3/gl3.h>

// Zero if it does not link.
GLuint sl_make_program(const char *vertex, const char *fragment);
