#include "gl/renderer.h"

#include "gl/meshes.h"
#include "gl/program.h"
#include "gl/shaders.h"

#include <stddef.h>

// Marks travel as a texture that the vertex shader reads. That is one plain draw call, where
// instancing six vertices at a time is slow on software and mobile GPUs.
enum { TEXELS_IN_A_MARK = 2, MOST_ROWS = 2048 };
_Static_assert(sizeof(sl_mark) == TEXELS_IN_A_MARK * 16, "mark.vert reads two texels a mark");

static struct {
  GLuint program;
  GLint size, ratio;
  int rows;
} marks;

sl_status sl_renderer_prepare(void) {
  marks.program = sl_make_program(mark_vert, mark_frag);
  if (!marks.program) {
    return SL_NO_GRAPHICS;
  }
  marks.size = glGetUniformLocation(marks.program, "size");
  marks.ratio = glGetUniformLocation(marks.program, "ratio");
  marks.rows = 0;
  sl_meshes_forget();

  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glEnable(GL_SCISSOR_TEST);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  return SL_OK;
}

static void draw_batch(const sl_mark *first, int count) {
  int rows = (count + SL_MARKS_IN_A_ROW - 1) / SL_MARKS_IN_A_ROW;
  int width = TEXELS_IN_A_MARK * SL_MARKS_IN_A_ROW;
  if (rows > marks.rows) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, width, rows, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                 NULL);
    marks.rows = rows;
  }
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT, first);
  glDrawArrays(GL_TRIANGLES, 0, 6 * count);
}

static float channel(sl_colour colour, int index) {
  return (float)(colour >> 8 * index & 0xff) / 255;
}

void sl_renderer_draw(const sl_draw_list *list, int width, int height, float ratio) {
  if (!marks.program) {
    return;
  }
  bool solid = list->mesh.index_count > 0 && sl_meshes_begin(&list->mesh, width, height);
  glViewport(0, 0, width, height);
  glScissor(0, 0, width, height);
  glClearColor(channel(list->background, 0), channel(list->background, 1),
               channel(list->background, 2), 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  if (solid) {
    sl_meshes_draw(&list->mesh);
  }

  glUseProgram(marks.program);
  glUniform2f(marks.size, (float)width, (float)height);
  glUniform1f(marks.ratio, ratio);
  const int batch = MOST_ROWS * SL_MARKS_IN_A_ROW;
  for (int first = 0; first < list->mark_count; first += batch) {
    int left = list->mark_count - first;
    draw_batch(list->marks + first, left < batch ? left : batch);
  }
  if (solid) {
    sl_meshes_end(width, height);
  }
}
