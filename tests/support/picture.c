#include "support/picture.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

ScRgba pixels[SIDE * SIDE];

static ScOffscreen *offscreen;
static ScRenderer *renderer;

static void stop_renderer(void)
{
    g_clear_pointer(&renderer, sc_renderer_free);
    g_clear_pointer(&offscreen, sc_offscreen_free);
}

void add_picture_tests(TCase *tests, const TTest *const *cases, size_t count)
{
    tcase_add_checked_fixture(tests, NULL, stop_renderer);
    for (size_t i = 0; i < count; i++)
        tcase_add_loop_test(tests, cases[i], SC_GL_DESKTOP, SC_GL_ES + 1);
}

void start_renderer(ScGlApi api)
{
    g_autoptr(GError) error = NULL;
    offscreen = sc_offscreen_new(api, &error);
    assert_no_error(error);
    ck_assert(epoxy_is_desktop_gl() == (api == SC_GL_DESKTOP));
    renderer = sc_renderer_new(&error);
    assert_no_error(error);
}

static int max_side;
static PFNGLGETINTEGERVPROC real_get;
static PFNGLTEXIMAGE2DPROC real_image;
static PFNGLRENDERBUFFERSTORAGEPROC real_storage;

static void limited_get(GLenum name, GLint *value)
{
    real_get(name, value);
    if (name == GL_MAX_TEXTURE_SIZE || name == GL_MAX_RENDERBUFFER_SIZE)
        *value = max_side;
}

static void limited_image(GLenum target, GLint level, GLint storage, GLsizei width, GLsizei height,
                          GLint border, GLenum format, GLenum type, const void *texels)
{
    ck_assert_int_le(MAX(width, height), max_side);
    real_image(target, level, storage, width, height, border, format, type, texels);
}

static void limited_storage(GLenum target, GLenum format, GLsizei width, GLsizei height)
{
    ck_assert_int_le(MAX(width, height), max_side);
    real_storage(target, format, width, height);
}

void limit_driver(int side)
{
    max_side = side;
    real_get = (PFNGLGETINTEGERVPROC)eglGetProcAddress("glGetIntegerv");
    real_image = (PFNGLTEXIMAGE2DPROC)eglGetProcAddress("glTexImage2D");
    real_storage = (PFNGLRENDERBUFFERSTORAGEPROC)eglGetProcAddress("glRenderbufferStorage");
    epoxy_glGetIntegerv = limited_get;
    epoxy_glTexImage2D = limited_image;
    epoxy_glRenderbufferStorage = limited_storage;
}

ScFrameStats draw_frame(const ScFrame *frame)
{
    ScFrameStats stats;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) picture = sc_renderer_capture(renderer, frame, &stats, &error);
    assert_no_error(error);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    memcpy(pixels, g_bytes_get_data(picture, NULL), sizeof pixels);
    return stats;
}

ScView view_on_square(float side)
{
    return (ScView){
        .eye = {{side / 2, 10, side / 2}},
        .right = {{1, 0, 0}},
        .up = {{0, 0, -1}},
        .forward = {{0, -1, 0}},
        .orthographic = true,
        .half_height = side / 2,
        .far = 20,
        .width = SIDE,
        .height = SIDE,
        .scale = 1,
    };
}

bool pixel_is_near(ScRgba pixel, ScColor wanted, int slack)
{
    return abs(pixel.r - wanted.r) <= slack && abs(pixel.g - wanted.g) <= slack &&
           abs(pixel.b - wanted.b) <= slack && pixel.a == UINT8_MAX;
}

void prepare_level(const ScLevel *level)
{
    sc_renderer_prepare(renderer, level, false);
    sc_renderer_prepare(renderer, level, true);
}
