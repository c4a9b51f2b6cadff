#version 300 es
// Six vertices make a rectangle round each sl_mark. All outputs are in device pixels.
uniform highp usampler2D marks;
uniform vec2 size;
uniform float ratio;

out vec2 local;
out vec4 shape; // half length, half width, corner, stroke
out vec4 colour;

const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

void main() {
  int mark = gl_VertexID / 6;
  ivec2 texel = ivec2((mark & 1023) * 2, mark >> 10);
  vec4 ends = ratio * uintBitsToFloat(texelFetch(marks, texel, 0));
  uvec4 rest = texelFetch(marks, texel + ivec2(1, 0), 0);
  vec3 widths = ratio * vec3(uintBitsToFloat(rest.xy), float(rest.z & 65535u) / 16.0);
  float depth = float(rest.z >> 16) / 32768.0 - 1.0;

  vec2 span = ends.zw - ends.xy;
  float len = length(span);
  vec2 along = len > 0.0 ? span / len : vec2(1, 0);
  shape = vec4(len / 2.0 + widths.x, widths);
  // Half a pixel more, for the soft edge.
  local = corners[gl_VertexID - 6 * mark] * (shape.xy + 0.5);
  vec2 pixel = ends.xy + span / 2.0 + local.x * along + local.y * vec2(-along.y, along.x);
  gl_Position = vec4((2.0 * pixel / size - 1.0) * vec2(1, -1), depth, 1);

  colour = vec4((uvec4(rest.w) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  colour.rgb *= colour.a;
}
