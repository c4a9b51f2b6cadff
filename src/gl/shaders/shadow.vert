#version 300 es
layout(location = 0) in vec3 position;
uniform mat3x4 toLight;

void main() {
  gl_Position = vec4(vec4(position, 1) * toLight, 1);
}
