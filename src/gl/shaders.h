// The files in shaders/, which the build turns into strings.
#pragma once

extern const char mark_vert[], mark_frag[], mesh_vert[], mesh_frag[], shadow_vert[], shadow_frag[];
