#version 300 es
// Coverage from the signed distance to a rounded box, so edges are smooth at any pixel ratio.
precision highp float;

in vec2 local;
in vec4 shape;
in vec4 colour;
out vec4 result;

void main() {
  vec2 past = abs(local) - shape.xy + shape.z;
  float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - shape.z;
  float cover = clamp(0.5 - outside, 0.0, min(2.0 * shape.y, 1.0));
  if (shape.w > 0.0) {
    cover -= clamp(0.5 - outside - shape.w, 0.0, cover);
  }
  result = colour * cover;
}
