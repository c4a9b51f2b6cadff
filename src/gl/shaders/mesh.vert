#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 reverse;
layout(location = 4) in vec3 weave;
uniform mat4 toClip;

out vec3 place;
out vec3 outward;
out vec4 paint;
out vec4 lining;
out vec3 pattern;

void main() {
  place = position;
  outward = normal / max(length(normal), 1e-18);
  paint = colour;
  lining = reverse;
  pattern = weave;
  gl_Position = vec4(position, 1) * toClip;
}
