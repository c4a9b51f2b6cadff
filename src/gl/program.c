#include "gl/program.h"

#include <stddef.h>

static void attach_shader(GLuint program, GLenum stage, const char *source) {
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

GLuint sl_make_program(const char *vertex, const char *fragment) {
  GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, vertex);
  attach_shader(program, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  return linked ? program : 0;
}
