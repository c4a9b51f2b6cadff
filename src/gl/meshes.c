#include "gl/meshes.h"

#include "gl/program.h"
#include "gl/shaders.h"

#include <stddef.h>

enum { SHADOW_SIDE = 1024, SHADOW_UNIT = 1, SAMPLES = 4 };
enum { SHADOW, SAMPLED, RESOLVED, FRAMEBUFFERS };
enum { SAMPLED_COLOUR, SAMPLED_DEPTH, RESOLVED_COLOUR, RENDERBUFFERS };

typedef struct objects {
  bool made;
  GLuint lit, caster, vertex_array, buffers[2];
  GLuint framebuffers[FRAMEBUFFERS], renderbuffers[RENDERBUFFERS];
  int width, height;
} objects;

static objects gl;

void sl_meshes_forget(void) {
  gl = (objects){0};
}

// GL takes an offset into the bound buffer as a pointer.
static const void *offset(size_t bytes) {
  return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

static void make_shadow_map(void) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT16, SHADOW_SIDE, SHADOW_SIDE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glActiveTexture(GL_TEXTURE0);
  glBindFramebuffer(GL_FRAMEBUFFER, gl.framebuffers[SHADOW]);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
}

static void make_objects(void) {
  gl.made = true;
  gl.lit = sl_make_program(mesh_vert, mesh_frag);
  gl.caster = sl_make_program(shadow_vert, shadow_frag);
  glGenFramebuffers(FRAMEBUFFERS, gl.framebuffers);
  glGenRenderbuffers(RENDERBUFFERS, gl.renderbuffers);
  make_shadow_map();

  glGenVertexArrays(1, &gl.vertex_array);
  glGenBuffers(2, gl.buffers);
  glBindVertexArray(gl.vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, gl.buffers[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl.buffers[1]);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(sl_vertex),
                        offset(offsetof(sl_vertex, position)));
  glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(sl_vertex),
                        offset(offsetof(sl_vertex, normal)));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(sl_vertex),
                        offset(offsetof(sl_vertex, colour)));
  glVertexAttribPointer(3, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(sl_vertex),
                        offset(offsetof(sl_vertex, reverse)));
  glVertexAttribPointer(4, 3, GL_FLOAT, GL_FALSE, sizeof(sl_vertex),
                        offset(offsetof(sl_vertex, weave)));
  for (GLuint attribute = 0; attribute < 5; attribute++) {
    glEnableVertexAttribArray(attribute);
  }
}

static void attach_storage(int framebuffer, int renderbuffer, GLenum attachment, GLenum format) {
  glBindFramebuffer(GL_FRAMEBUFFER, gl.framebuffers[framebuffer]);
  glBindRenderbuffer(GL_RENDERBUFFER, gl.renderbuffers[renderbuffer]);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, framebuffer == SAMPLED ? SAMPLES : 0, format,
                                   gl.width, gl.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER,
                            gl.renderbuffers[renderbuffer]);
}

// It grows to the largest picture, and is made again only once that is far too large.
static void fit_target(int width, int height) {
  bool roomy = gl.width > 2 * width + 1000;
  if (width <= gl.width && height <= gl.height && !roomy) {
    return;
  }
  gl.width = roomy || width > gl.width ? width : gl.width;
  gl.height = roomy || height > gl.height ? height : gl.height;
  attach_storage(SAMPLED, SAMPLED_COLOUR, GL_COLOR_ATTACHMENT0, GL_RGBA8);
  attach_storage(SAMPLED, SAMPLED_DEPTH, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
  attach_storage(RESOLVED, RESOLVED_COLOUR, GL_COLOR_ATTACHMENT0, GL_RGBA8);
}

static void draw_triangles(int first, int end) {
  glDrawElements(GL_TRIANGLES, end - first, GL_UNSIGNED_INT,
                 offset((size_t)first * sizeof(uint32_t)));
}

static void use_program(GLuint program, const sl_mesh *mesh) {
  glUseProgram(program);
  glUniformMatrix3x4fv(glGetUniformLocation(program, "toLight"), 1, GL_FALSE, mesh->to_light[0]);
}

bool sl_meshes_begin(const sl_mesh *mesh, int width, int height) {
  if (!gl.made) {
    make_objects();
  }
  if (!gl.lit || !gl.caster) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBindVertexArray(0);
    return false;
  }
  fit_target(width, height);
  glBindVertexArray(gl.vertex_array);
  glBufferData(GL_ARRAY_BUFFER, mesh->vertex_count * (GLsizeiptr)sizeof(sl_vertex), mesh->vertices,
               GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, mesh->index_count * (GLsizeiptr)sizeof(uint32_t),
               mesh->indices, GL_STREAM_DRAW);

  glBindFramebuffer(GL_FRAMEBUFFER, gl.framebuffers[SHADOW]);
  glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
  glScissor(0, 0, SHADOW_SIDE, SHADOW_SIDE);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
  use_program(gl.caster, mesh);
  draw_triangles(mesh->run_end[SL_RUN_GROUND], mesh->run_end[SL_RUN_UNSEEN]);
  glBindFramebuffer(GL_FRAMEBUFFER, gl.framebuffers[SAMPLED]);
  return true;
}

void sl_meshes_draw(const sl_mesh *mesh) {
  use_program(gl.lit, mesh);
  glUniformMatrix4fv(glGetUniformLocation(gl.lit, "toClip"), 1, GL_FALSE, mesh->to_clip[0]);
  glUniform3fv(glGetUniformLocation(gl.lit, "eye"), 1, mesh->eye);
  glUniform3fv(glGetUniformLocation(gl.lit, "light"), 1, mesh->light);
  glUniform1i(glGetUniformLocation(gl.lit, "shadows"), SHADOW_UNIT);
  for (int run = SL_RUN_GROUND; run < SL_RUN_COUNT; run++) {
    if (run == SL_RUN_UNSEEN) {
      continue;
    }
    glUniform1i(glGetUniformLocation(gl.lit, "ground"), run != SL_RUN_SOLID);
    glDepthMask(run == SL_RUN_SOLID);
    draw_triangles(run == SL_RUN_GROUND ? 0 : mesh->run_end[run - 1], mesh->run_end[run]);
  }
  glDepthMask(GL_FALSE);
  glBindVertexArray(0);
}

static void copy(GLuint from, GLuint to, int width, int height) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void sl_meshes_end(int width, int height) {
  // Samples can only be resolved into the same format, and the canvas's is the browser's choice.
  copy(gl.framebuffers[SAMPLED], gl.framebuffers[RESOLVED], width, height);
  copy(gl.framebuffers[RESOLVED], 0, width, height);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDisable(GL_DEPTH_TEST);
}
