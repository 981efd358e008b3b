#include "render/driver.h"

#include <epoxy/gl.h>
#include <glib.h>

/* The versions in which robustness is no longer an extension. */
#define ROBUST_GL 45
#define ROBUST_GLES 32

/* A context that is lost leaves the answer as it was. */
static int limit_of(GLenum name)
{
    GLint limits[2] = {G_MAXINT, G_MAXINT};
    glGetIntegerv(name, limits);
    return MIN(limits[0], limits[1]);
}

int sc_driver_max_texture_side(void)
{
    return limit_of(GL_MAX_TEXTURE_SIZE);
}

int sc_driver_max_framebuffer_side(void)
{
    const int storage = limit_of(GL_MAX_RENDERBUFFER_SIZE);
    const int viewport = limit_of(GL_MAX_VIEWPORT_DIMS);
    return MIN(storage, viewport);
}

bool sc_driver_lost_context(void)
{
    /* Once it is lost, it answers no other query. */
    if (glGetString(GL_VERSION) == NULL)
        return true;
    const bool can_tell = epoxy_gl_version() >= (epoxy_is_desktop_gl() ? ROBUST_GL : ROBUST_GLES) ||
                          epoxy_has_gl_extension("GL_KHR_robustness");
    return can_tell && glGetGraphicsResetStatus() != GL_NO_ERROR;
}
