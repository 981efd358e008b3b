#include "render/renderer.h"

#include "model/base/resize.h"
#include "model/game/baked-rig.h"
#include "model/level/hierarchy.h"
#include "render/actor-pass.h"
#include "render/blending.h"
#include "render/collision-pass.h"
#include "render/console-pass.h"
#include "render/driver.h"
#include "render/ghost-pass.h"
#include "render/outline-pass.h"
#include "render/plain-pass.h"
#include "render/region-map.h"
#include "render/sky-pass.h"
#include "render/sprite-pass.h"
#include "render/tile-pass.h"

#include <epoxy/gl.h>
#include <glib/gi18n.h>
#include <string.h>

#define NEEDED_GL 33
#define NEEDED_GLES 30

/* A framebuffer with colour and depth. */
typedef struct {
    GLuint framebuffer, storage[2];
    int width, height;
} Target;

struct ScRenderer {
    ScSurfaceShader *surfaces;
    ScPlainPass *plain;
    ScSpritePass *sprites;
    ScOutlinePass *outline;
    ScConsolePass *console;
    ScCollisionPass *collision;
    ScTilePass *tiles;
    ScSkyPass *sky;
    ScRegionMap *regions;
    ScLightIndex *lights;
    ScMeshStream loose; /* for the actor and the ghosts, which are sent anew in each frame */
    Target pane;
};

static GLuint attach_storage(GLenum attachment, GLenum format, const ScView *view)
{
    GLuint storage = 0;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorage(GL_RENDERBUFFER, format, view->width, view->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    return storage;
}

/* Leaves it bound. */
static Target target_new(const ScView *view)
{
    Target target = {.width = view->width, .height = view->height};
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    target.storage[0] = attach_storage(GL_COLOR_ATTACHMENT0, GL_RGBA8, view);
    target.storage[1] = attach_storage(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, view);
    return target;
}

static void target_clear(const Target *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(G_N_ELEMENTS(target->storage), target->storage);
}

ScRenderer *sc_renderer_new(GError **error)
{
    if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? NEEDED_GL : NEEDED_GLES)) {
        g_set_error(error, SC_ERROR, SC_ERROR_UNSUPPORTED,
                    _("OpenGL 3.3 or OpenGL ES 3.0 is needed, and the driver offers “%s”"),
                    (const char *)glGetString(GL_VERSION));
        return NULL;
    }
    g_autoptr(ScRenderer) renderer = g_new0(ScRenderer, 1);
    renderer->surfaces = sc_surface_shader_new(error);
    renderer->plain = renderer->surfaces != NULL ? sc_plain_pass_new(error) : NULL;
    renderer->sprites = renderer->plain != NULL ? sc_sprite_pass_new(error) : NULL;
    renderer->outline = renderer->sprites != NULL ? sc_outline_pass_new(error) : NULL;
    renderer->console = renderer->outline != NULL ? sc_console_pass_new(error) : NULL;
    renderer->collision = renderer->console != NULL ? sc_collision_pass_new(error) : NULL;
    if (renderer->collision == NULL)
        return NULL;
    renderer->tiles = sc_tile_pass_new();
    renderer->sky = sc_sky_pass_new();
    renderer->loose = sc_mesh_stream_new();
    renderer->regions = sc_region_map_new();
    renderer->lights = sc_light_index_new();
    return g_steal_pointer(&renderer);
}

void sc_renderer_free(ScRenderer *renderer)
{
    g_clear_pointer(&renderer->surfaces, sc_surface_shader_free);
    g_clear_pointer(&renderer->plain, sc_plain_pass_free);
    g_clear_pointer(&renderer->sprites, sc_sprite_pass_free);
    g_clear_pointer(&renderer->outline, sc_outline_pass_free);
    g_clear_pointer(&renderer->console, sc_console_pass_free);
    g_clear_pointer(&renderer->collision, sc_collision_pass_free);
    g_clear_pointer(&renderer->tiles, sc_tile_pass_free);
    g_clear_pointer(&renderer->sky, sc_sky_pass_free);
    sc_mesh_stream_clear(&renderer->loose);
    g_clear_pointer(&renderer->regions, sc_region_map_free);
    g_clear_pointer(&renderer->lights, sc_light_index_free);
    target_clear(&renderer->pane);
    g_free(renderer);
}

static void begin(const ScFrame *frame)
{
    const ScRgba back = frame->background;
    glViewport(0, 0, frame->view.width, frame->view.height);
    const float scale = (1 - sc_frame_darkness(frame)) / UINT8_MAX;
    glClearColor(back.r * scale, back.g * scale, back.b * scale, back.a / 255.0F);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
}

static void draw_region_labels(ScRenderer *renderer, const ScFrame *frame, ScFrameStats *stats)
{
    g_autoptr(ScOverlay) labels = sc_overlay_new();
    sc_region_map_add_labels(renderer->regions, frame, labels);
    sc_plain_pass_draw_overlay(renderer->plain, &(ScFrame){.view = frame->view, .overlay = labels},
                               stats);
}

static void draw_outline(ScRenderer *renderer, const ScFrame *frame, ScFrameStats *stats)
{
    ScBounds drawn = sc_bounds_empty();
    sc_blend_by_alpha();
    sc_outline_pass_begin(renderer->outline, &frame->view);
    for (ScMaskLayer layer = 0; layer < SC_MASK_LAYER_COUNT; layer++) {
        sc_outline_pass_use_layer(layer);
        drawn = sc_tile_pass_draw_mask(renderer->tiles, renderer->surfaces, frame, layer, stats);
        drawn = sc_bounds_union(drawn,
                                sc_sprite_pass_draw_mask(renderer->sprites, frame, layer, stats));
        drawn = sc_bounds_union(drawn, sc_plain_pass_draw_mask(renderer->plain, frame, stats));
    }
    sc_outline_pass_end(renderer->outline, &frame->view, drawn, stats);
}

void sc_renderer_prepare(ScRenderer *renderer, const ScLevel *level, bool sends)
{
    sc_tile_pass_prepare(renderer->tiles, level, sends);
    glBindVertexArray(0);
}

static void draw_solids(ScRenderer *renderer, const ScFrame *frame, ScSpriteKinds sprites,
                        ScFrameStats *stats)
{
    sc_tile_pass_draw(renderer->tiles, renderer->surfaces, frame, SC_PHASE_SOLID, stats);
    if (frame->actor != NULL) {
        sc_plain_pass_draw_blob_shadow(renderer->plain, frame, stats);
        sc_actor_pass_draw(&renderer->loose, renderer->surfaces, frame, stats);
    }
    sc_sprite_pass_draw(renderer->sprites, frame, sprites, stats);
}

static void draw_ghosts_and_grid(ScRenderer *renderer, const ScFrame *frame, ScFrameStats *stats)
{
    if (frame->overlay != NULL)
        sc_ghost_pass_draw(&renderer->loose, renderer->surfaces, frame, stats);
    if (frame->grid)
        sc_plain_pass_draw_grid(renderer->plain, frame, stats);
}

static void draw_see_through(ScRenderer *renderer, const ScFrame *frame, ScFrameStats *stats)
{
    sc_tile_pass_draw(renderer->tiles, renderer->surfaces, frame, SC_PHASE_SEE_THROUGH, stats);
    if (frame->actor != NULL)
        sc_plain_pass_draw_trails(renderer->plain, frame, stats);
}

static void draw_marks(ScRenderer *renderer, const ScFrame *frame, ScFrameStats *stats)
{
    if (frame->collision != NULL)
        sc_collision_pass_draw(renderer->collision, frame, stats);
    if (frame->wireframe || frame->x_ray)
        sc_tile_pass_draw_edges(renderer->tiles, renderer->surfaces, frame, stats);
    if (frame->selected_count > 0 && !frame->flash)
        draw_outline(renderer, frame, stats);
    if (frame->regions)
        draw_region_labels(renderer, frame, stats);
    if (frame->overlay != NULL)
        sc_plain_pass_draw_overlay(renderer->plain, frame, stats);
}

static void draw_in_own_look(ScRenderer *renderer, const ScFrame *frame, ScFrameStats *stats)
{
    begin(frame);
    sc_sky_pass_draw(renderer->sky, renderer->surfaces, frame, stats);
    draw_solids(renderer, frame, SC_SPRITES_OF_OBJECTS | SC_SPRITES_OF_MARKERS, stats);
    draw_ghosts_and_grid(renderer, frame, stats);
    draw_see_through(renderer, frame, stats);
    draw_marks(renderer, frame, stats);
}

static bool has_marks(const ScFrame *frame)
{
    const ScOverlay *overlay = frame->overlay;
    return frame->grid || frame->wireframe || frame->x_ray || frame->markers || frame->regions ||
           frame->selected_count > 0 || frame->collision != NULL ||
           (overlay != NULL &&
            overlay->lines->len + overlay->triangles->len + overlay->ghosts->len > 0);
}

/* What the editor adds stays sharp, and so needs depth at the picture's own size. */
static void draw_marks_over_console(ScRenderer *renderer, const ScFrame *frame, ScFrameStats *stats)
{
    ScFrame sharp = *frame;
    sharp.look.platform = SC_PLATFORM_NONE;
    sharp.look.traits &= SC_TRAIT_BIT(SC_TRAIT_TEXTURES);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_solids(renderer, &sharp, SC_SPRITES_OF_OBJECTS, &(ScFrameStats){0});
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    sc_sprite_pass_draw(renderer->sprites, &sharp, SC_SPRITES_OF_MARKERS, stats);
    draw_ghosts_and_grid(renderer, &sharp, stats);
    draw_marks(renderer, &sharp, stats);
}

static void draw_in_console_look(ScRenderer *renderer, const ScFrame *frame, ScFrameStats *stats)
{
    const ScFrame low = sc_console_pass_begin(renderer->console, frame);
    begin(&low);
    sc_sky_pass_draw(renderer->sky, renderer->surfaces, &low, stats);
    draw_solids(renderer, &low, SC_SPRITES_OF_OBJECTS, stats);
    draw_see_through(renderer, &low, stats);
    sc_console_pass_end(renderer->console, frame, stats);
    if (has_marks(frame))
        draw_marks_over_console(renderer, frame, stats);
}

static ScFrameStats draw_passes(ScRenderer *renderer, const ScFrame *frame)
{
    ScFrameStats stats = {0};
    sc_surface_shader_sync(renderer->surfaces, frame->level);
    sc_tile_pass_sync(renderer->tiles, frame, &stats);
    if (frame->regions)
        sc_region_map_sync(renderer->regions, frame->level, &stats);
    if (frame->look.platform == SC_PLATFORM_NONE)
        draw_in_own_look(renderer, frame, &stats);
    else
        draw_in_console_look(renderer, frame, &stats);
    glBindVertexArray(0);
    return stats;
}

static bool selects_group(const ScFrame *frame)
{
    for (guint i = 0; i < frame->selected_count; i++) {
        if (frame->selected[i].kind == SC_KIND_GROUP)
            return true;
    }
    return false;
}

ScFrameStats sc_renderer_draw(ScRenderer *renderer, const ScFrame *frame)
{
    ScFrame whole = *frame;
    g_autoptr(GArray) selected = NULL;
    if (selects_group(frame)) {
        selected = sc_level_with_members(frame->level, frame->selected, frame->selected_count);
        whole.selected = (const ScKey *)selected->data;
        whole.selected_count = selected->len;
    }
    if (frame->light_objects || frame->actor != NULL) {
        sc_light_index_update_for(renderer->lights, frame->level, frame->scenarios);
        whole.lights = renderer->lights;
    }
    return draw_passes(renderer, &whole);
}

/* The outline needs the whole of a framebuffer, so the picture is drawn aside and copied. */
ScFrameStats sc_renderer_draw_at(ScRenderer *renderer, const ScFrame *frame, int left, int bottom)
{
    const int width = frame->view.width;
    const int height = frame->view.height;
    GLint whole = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &whole);
    if (renderer->pane.width != width || renderer->pane.height != height) {
        target_clear(&renderer->pane);
        renderer->pane = target_new(&frame->view);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->pane.framebuffer);
    const ScFrameStats stats = sc_renderer_draw(renderer, frame);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, whole);
    glBlitFramebuffer(0, 0, width, height, left, bottom, left + width, bottom + height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, whole);
    return stats;
}

void sc_renderer_clear(ScColor color)
{
    const vec3s unit = sc_color_unit(color);
    glClearColor(unit.r, unit.g, unit.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static GBytes *read_pixels(const ScView *view)
{
    const size_t row = view->width * sizeof(ScRgba);
    g_autofree char *upwards = g_malloc_n(view->height, row);
    glReadPixels(0, 0, view->width, view->height, GL_RGBA, GL_UNSIGNED_BYTE, upwards);
    char *downwards = g_malloc_n(view->height, row);
    for (int y = 0; y < view->height; y++)
        memcpy(downwards + y * row, upwards + (view->height - 1 - y) * row, row);
    return g_bytes_new_take(downwards, view->height * row);
}

static GBytes *capture(ScRenderer *renderer, const ScFrame *frame, ScFrameStats *stats,
                       GError **error)
{
    GLint previous = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &previous);
    const Target target = target_new(&frame->view);
    GBytes *pixels = NULL;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {
        const ScFrameStats drawn = sc_renderer_draw(renderer, frame);
        if (stats != NULL)
            *stats = drawn;
        pixels = read_pixels(&frame->view);
    } else {
        g_set_error(error, SC_ERROR, SC_ERROR_FAILED,
                    _("the graphics driver cannot draw a picture of %d × %d pixels"),
                    frame->view.width, frame->view.height);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, previous);
    target_clear(&target);
    return pixels;
}

GBytes *sc_renderer_capture(ScRenderer *renderer, const ScFrame *frame, ScFrameStats *stats,
                            GError **error)
{
    const ScView *view = &frame->view;
    const double share = (double)sc_driver_max_framebuffer_side() / MAX(view->width, view->height);
    if (share >= 1)
        return capture(renderer, frame, stats, error);
    ScFrame reduced = *frame;
    reduced.view.width = MAX((int)lround(view->width * share), 1);
    reduced.view.height = MAX((int)lround(view->height * share), 1);
    reduced.view.scale *= (float)share;
    g_autoptr(GBytes) small = capture(renderer, &reduced, stats, error);
    if (small == NULL)
        return NULL;
    return g_bytes_new_take(sc_pixels_resize(g_bytes_get_data(small, NULL), reduced.view.width,
                                             reduced.view.height, view->width, view->height),
                            sizeof(ScRgba) * view->width * view->height);
}
