#include "render/program.h"

#include <glib/gi18n.h>

#define LOG_SIZE 1024

static bool attach(GLuint program, GLenum stage, const char *defines, const char *text,
                   GError **error)
{
    const char *version =
        epoxy_is_desktop_gl() ? "#version 330 core\n" : "#version 300 es\nprecision highp float;\n";
    const char *const parts[] = {version, defines, text};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, G_N_ELEMENTS(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    char log[LOG_SIZE] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || sc_fail(error, SC_ERROR_FAILED, _("a shader does not compile: %s"), log);
}

static bool link_stages(GLuint program, GError **error)
{
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    char log[LOG_SIZE] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || sc_fail(error, SC_ERROR_FAILED, _("a shader does not link: %s"), log);
}

GLuint sc_program_new(const char *vertex, const char *fragment, const char *defines, GError **error)
{
    const GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, defines, vertex, error) &&
        attach(program, GL_FRAGMENT_SHADER, defines, fragment, error) &&
        link_stages(program, error))
        return program;
    glDeleteProgram(program);
    return 0;
}

const GLvoid *sc_buffer_offset(size_t bytes)
{
    return GSIZE_TO_POINTER(bytes);
}

void sc_attribute_enable(ScAttribute attribute, size_t stride, size_t offset)
{
    static const GLint sizes[] = {
        [SC_ATTRIBUTE_POSITION] = 3,
        [SC_ATTRIBUTE_UV] = 2,
        [SC_ATTRIBUTE_COLOR] = 4,
        [SC_ATTRIBUTE_OTHER] = 4,
    };
    const bool bytes = attribute == SC_ATTRIBUTE_COLOR;
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, sizes[attribute], bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, bytes,
                          (GLsizei)stride, sc_buffer_offset(offset));
}

ScStream sc_stream_new(void)
{
    ScStream stream;
    glGenVertexArrays(1, &stream.array);
    glGenBuffers(1, &stream.buffer);
    glBindVertexArray(stream.array);
    glBindBuffer(GL_ARRAY_BUFFER, stream.buffer);
    return stream;
}

void sc_stream_clear(ScStream *stream)
{
    glDeleteVertexArrays(1, &stream->array);
    glDeleteBuffers(1, &stream->buffer);
}

void sc_stream_fill(const ScStream *stream, GArray *vertices)
{
    glBindVertexArray(stream->array);
    glBindBuffer(GL_ARRAY_BUFFER, stream->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)vertices->len * g_array_get_element_size(vertices),
                 vertices->data, GL_STREAM_DRAW);
}
