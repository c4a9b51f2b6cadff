// The files in shaders/, which the build turns into strings.
#pragma once

extern const char mark_vert[], mark_frag[];
