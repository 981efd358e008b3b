/* Frames as the viewport draws them, with its grid and fog, but without a window. */
#include "model/game/zones.h"
#include "model/level/level-query.h"
#include "parts.h"
#include "render/camera.h"
#include "render/offscreen.h"
#include "render/renderer.h"

#include <epoxy/gl.h>

#define WIDTH 1280
#define HEIGHT 720
#define FIRST_FRAMES 3
#define ORBIT_FRAMES 12
#define DEGREES_PER_FRAME 2
#define CLOSE_DISTANCE 12
#define FEW_SELECTED 100
#define SELECTED_FRAMES 4

ScView view_of(const ScLevel *level, float degrees)
{
    ScCamera camera = sc_camera_default();
    sc_camera_frame_level(&camera, level, (float)WIDTH / HEIGHT);
    sc_camera_orbit(&camera, degrees, 0);
    return sc_camera_view(&camera, sc_level_bounds(level), WIDTH, HEIGHT);
}

/* The middle of the level, which fills the picture. */
static ScView close_view_of(const ScLevel *level, float degrees)
{
    const ScBounds bounds = sc_level_bounds(level);
    ScCamera camera = sc_camera_default();
    camera.pivot = sc_bounds_center(bounds);
    camera.distance = CLOSE_DISTANCE;
    sc_camera_orbit(&camera, degrees, 0);
    return sc_camera_view(&camera, bounds, WIDTH, HEIGHT);
}

static void bind_picture(void)
{
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    GLuint framebuffer = 0;
    GLuint storage[G_N_ELEMENTS(formats)];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(G_N_ELEMENTS(storage), storage);
    for (size_t i = 0; i < G_N_ELEMENTS(storage); i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, storage[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, formats[i], WIDTH, HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, storage[i]);
    }
}

/* The fog reaches past the level, so that it costs what it can and spares no triangle. */
static ScFog fog_of(const ScLevel *level)
{
    const ScBounds bounds = sc_level_bounds(level);
    const float across = glms_vec3_norm(sc_bounds_size(bounds));
    g_autoptr(ScZone) zone = sc_zone_new();
    zone->fog_mode = SC_FOG_PIXEL;
    zone->fog_max[0] = across / 4;
    zone->fog_max[1] = across;
    return sc_zone_fog(zone, SC_DETAIL_MAX, sc_bounds_center(bounds));
}

static void time_frame(ScRenderer *renderer, const ScFrame *frame, Figures *figures, Task task)
{
    const Time start = now();
    const ScFrameStats stats = sc_renderer_draw(renderer, frame);
    glFinish();
    keep_best(&figures->times[task], start);
    figures->triangles_sent[task] = MAX(figures->triangles_sent[task], stats.triangles_sent);
    g_assert_cmpuint(stats.triangles, ==, figures->triangles);
}

static void time_culling(ScRenderer *renderer, ScFrame frame, Figures *figures, Task culled,
                         Task unculled)
{
    time_frame(renderer, &frame, figures, culled);
    frame.no_frustum_culling = true;
    time_frame(renderer, &frame, figures, unculled);
}

/* The selected tiles are spread over the whole level. */
static void time_selection(ScRenderer *renderer, ScFrame frame, guint count, Figures *figures,
                           Task task)
{
    const guint step = sc_level_count(frame.level, SC_KIND_TILE) / count;
    g_autofree ScKey *keys = g_new(ScKey, count);
    for (guint i = 0; i < count; i++)
        keys[i] = sc_record_key(sc_level_at(frame.level, SC_KIND_TILE, i * step));
    frame.selected = keys;
    frame.selected_count = count;
    for (int i = 0; i < SELECTED_FRAMES; i++)
        time_frame(renderer, &frame, figures, task);
}

void time_frames(const ScLevel *level, Figures *figures)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScOffscreen) offscreen = sc_offscreen_new(SC_GL_ANY, &error);
    g_assert_no_error(error);
    bind_picture();
    ScFrame frame = {level,           view_of(level, 0), .grid = true,
                     .editing = true, .markers = true,   .fog = fog_of(level)};
    sc_frame_enter_zone(&frame, sc_level_zone_or_start(level, SC_NO_ID));
    g_autoptr(ScRenderer) renderer = NULL;
    for (int i = 0; i < FIRST_FRAMES; i++) {
        g_clear_pointer(&renderer, sc_renderer_free);
        renderer = sc_renderer_new(&error);
        g_assert_no_error(error);
        time_frame(renderer, &frame, figures, FIRST_FRAME);
    }
    figures->peak_megabytes = peak_megabytes();

    /* By turns, so that both meet the same machine. */
    Bare *bare = bare_new(level);
    for (int i = 0; i < ORBIT_FRAMES; i++) {
        frame.view = close_view_of(level, (float)i * DEGREES_PER_FRAME);
        time_culling(renderer, frame, figures, CLOSE_FRAME, UNCULLED_CLOSE_FRAME);
        frame.view = view_of(level, (float)i * DEGREES_PER_FRAME);
        time_culling(renderer, frame, figures, ORBIT_FRAME, UNCULLED_FRAME);
        const Time start = now();
        bare_draw(bare, &frame.view);
        glFinish();
        keep_best(&figures->times[BARE_FRAME], start);
    }
    time_selection(renderer, frame, FEW_SELECTED, figures, FEW_SELECTED_FRAME);
    time_selection(renderer, frame, sc_level_count(level, SC_KIND_TILE), figures,
                   ALL_SELECTED_FRAME);
    g_assert_cmpuint(glGetError(), ==, GL_NO_ERROR);
    bare_free(bare);
}
