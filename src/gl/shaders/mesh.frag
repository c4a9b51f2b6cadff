#version 300 es
precision highp float;

uniform highp sampler2DShadow shadows;
uniform mat3x4 toLight;
uniform vec3 eye;
uniform vec3 light;
uniform bool ground;

in vec3 place;
in vec3 outward;
in vec4 paint;
in vec4 lining;
in vec3 pattern;
out vec4 result;

// From 0 in shadow to 1 in the light.
float sunlight(vec3 point) {
  vec3 at = 0.5 + 0.5 * (vec4(point, 1) * toLight);
  float near = 0.0004;
  float far = 0.0012;
  float sum = texture(shadows, at + vec3(near, far, 0)) + texture(shadows, at + vec3(far, -near, 0)) +
              texture(shadows, at - vec3(near, far, 0)) + texture(shadows, at - vec3(far, -near, 0));
  return max(abs(at.x - 0.5), abs(at.y - 0.5)) > 0.498 ? 1.0 : sum / 4.0;
}

// From 0 to 1 and back in each repeat, averaged over the pixel so that it never shimmers.
vec3 stripes(vec3 at) {
  vec3 pixel = fwidth(at) + 1e-4;
  return 0.5 + 0.5 * (abs(fract(at + pixel / 2.0) - 0.5) - abs(fract(at - pixel / 2.0) - 0.5)) / pixel;
}

// Gingham: pale bands in the warp and the weft, over a twill that shows from close by.
vec3 woven(vec3 dye) {
  vec3 bands = stripes(pattern + vec3(0, 0, 0.25));
  vec3 threads = stripes(28.0 * vec3(pattern.x + pattern.y + pattern.z));
  return mix(dye, vec3(1, 0.98, 0.94), 0.24 * (bands.x + bands.y + bands.z)) * (0.95 + 0.08 * threads.x);
}

void main() {
  if (ground) {
    result = vec4(paint.rgb * mix(vec3(0.74, 0.76, 0.84), vec3(1), sunlight(place)), 1) * paint.a;
    return;
  }
  vec3 normal = normalize(outward + 1e-9) * (gl_FrontFacing ? 1.0 : -1.0);
  vec3 toEye = normalize(eye - place);
  // The two sides differ, so that folds and twists can be followed.
  vec3 plain = gl_FrontFacing ? paint.rgb : mix(paint.rgb, vec3(1, 0.86, 0.92), 0.42);
  vec3 base = mix(plain, woven(gl_FrontFacing ? paint.rgb : lining.rgb), lining.a);

  // Looked up a little off the surface, or it would shadow itself.
  float sun = smoothstep(0.0, 0.25, dot(normal, light)) * sunlight(place + 0.006 * normal + 0.004 * light);
  float facing = abs(dot(normal, toEye));
  float brightness = 0.36 + 0.14 * normal.y + 0.3 * facing * facing + 0.7 * sun * max(dot(normal, light), 0.0);
  float gloss = sun * (0.07 * pow(max(dot(normal, normalize(light + toEye)), 0.0), 24.0) + 0.05 * normal.y * normal.y);
  // Light adds in linear units, for which a square is near enough.
  result = vec4(sqrt(base * base * brightness + gloss), 1);
}
