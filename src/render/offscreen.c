#include "render/offscreen.h"

#include <epoxy/egl.h>
#include <glib/gi18n.h>

struct ScOffscreen {
    EGLDisplay display;
    EGLContext context;
};

static EGLDisplay started(EGLDisplay display)
{
    return display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL) ? display
                                                                           : EGL_NO_DISPLAY;
}

static EGLDisplay open_display(void)
{
    /* libepoxy aborts on any EGL call when the library is missing. */
    if (!epoxy_has_egl())
        return EGL_NO_DISPLAY;
    EGLDisplay display = EGL_NO_DISPLAY;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        display = started(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
    return display != EGL_NO_DISPLAY ? display : started(eglGetDisplay(EGL_DEFAULT_DISPLAY));
}

static EGLContext create_context(EGLDisplay display, bool es)
{
    /* clang-format off */
    const EGLint wanted_config[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
        EGL_RENDERABLE_TYPE, es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
        EGL_NONE,
    };
    static const EGLint desktop_context[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    /* clang-format on */
    static const EGLint es_context[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLConfig config = NULL;
    EGLint found = 0;
    if (!eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted_config, &config, 1, &found) || found == 0)
        return EGL_NO_CONTEXT;
    return eglCreateContext(display, config, EGL_NO_CONTEXT, es ? es_context : desktop_context);
}

ScOffscreen *sc_offscreen_new(ScGlApi api, GError **error)
{
    g_autoptr(ScOffscreen) offscreen = g_new(ScOffscreen, 1);
    *offscreen = (ScOffscreen){open_display(), EGL_NO_CONTEXT};
    if (offscreen->display != EGL_NO_DISPLAY && api != SC_GL_ES)
        offscreen->context = create_context(offscreen->display, false);
    if (offscreen->display != EGL_NO_DISPLAY && api != SC_GL_DESKTOP &&
        offscreen->context == EGL_NO_CONTEXT)
        offscreen->context = create_context(offscreen->display, true);
    if (offscreen->context != EGL_NO_CONTEXT &&
        eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context))
        return g_steal_pointer(&offscreen);
    g_set_error(
        error, SC_ERROR, SC_ERROR_FAILED,
        _("no EGL driver offers OpenGL 3.3 or OpenGL ES 3.0; installing Mesa provides one"));
    return NULL;
}

void sc_offscreen_free(ScOffscreen *offscreen)
{
    if (offscreen->context != EGL_NO_CONTEXT) {
        eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(offscreen->display, offscreen->context);
    }
    g_free(offscreen);
}
