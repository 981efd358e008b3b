/* Shader programs, and the vertex attributes that they share. */
#pragma once

#include "model/base/error.h"

#include <epoxy/gl.h>

/* The `location`s in data/shaders. */
typedef enum {
    SC_ATTRIBUTE_POSITION,
    SC_ATTRIBUTE_UV,
    SC_ATTRIBUTE_COLOR,
    SC_ATTRIBUTE_OTHER,
} ScAttribute;

/* Builds as GLSL 330 or 300 es, whichever the current context takes. `defines` goes in front of
 * both stages. Returns 0 on failure. */
GLuint sc_program_new(const char *vertex, const char *fragment, const char *defines,
                      GError **error);

/* Feeds an attribute of the bound vertex array from the bound buffer. */
void sc_attribute_enable(ScAttribute attribute, size_t stride, size_t offset);
/* A byte offset into a bound buffer, in the form that GL takes. */
const GLvoid *sc_buffer_offset(size_t bytes);

/* A vertex array with one buffer that is filled anew for each drawing. */
typedef struct {
    GLuint array, buffer;
} ScStream;

/* Leaves both bound, for setting up attributes. */
ScStream sc_stream_new(void);
void sc_stream_clear(ScStream *stream);
/* Binds the stream, and fills it with the elements of `vertices`. */
void sc_stream_fill(const ScStream *stream, GArray *vertices);
