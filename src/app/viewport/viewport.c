#include "app/viewport/viewport-private.h"
#include "app/widgets/parts.h"
#include "editor/spatial/pick.h"
#include "editor/tools/aim.h"
#include "model/level/level-query.h"
#include "render/driver.h"

#include <glib/gi18n.h>

/* Where a frame takes longer than a step, any higher one would keep idle work from ever running. */
#define ANIMATION_PRIORITY G_PRIORITY_DEFAULT_IDLE

#define TEXTURE_FRAME_MS 25
#define LARGE_CHANGE_RECORDS 500
/* After the panels' refreshes, and ahead of the frame. */
#define PREPARE_PRIORITY (GDK_PRIORITY_REDRAW - 1)
#define MIN_SIDE 160
/* A GPU takes a moment to come back from a reset. */
#define RESTART_MS 250
#define MAX_RESTARTS 40

typedef enum {
    PROP_SHOW = 1,                               /* add an ScShowOption */
    PROP_VIEW_ALONG = PROP_SHOW + SC_SHOW_COUNT, /* add an axis */
    PROP_PAINT = PROP_VIEW_ALONG + 3,
    PROP_SIZES,
    PROP_HEIGHT_CUT,
    PROP_REDUCTION,
    PROP_COLLISION,
    PROP_PANES,
} Property;

const char *const sc_show_option_names[SC_SHOW_COUNT] = {"colors-only", "wireframe", "x-ray",
                                                         "grid", "clipped"};

G_DEFINE_FINAL_TYPE(ScViewport, sc_viewport, ADW_TYPE_BIN)

void sc_viewport_redraw(ScViewport *viewport)
{
    if (viewport->area != NULL)
        gtk_gl_area_queue_render(GTK_GL_AREA(viewport->area));
}

static guint animation_step(const ScViewport *viewport)
{
    return viewport->has_animated_textures ? TEXTURE_FRAME_MS : SC_LIGHT_FRAME_MS;
}

static gboolean animate(gpointer data)
{
    ScViewport *viewport = data;
    const gint64 elapsed = (g_get_monotonic_time() - viewport->animated_from) / 1000;
    viewport->animation_ms +=
        viewport->has_animated_textures ? MIN(elapsed, SC_LIGHT_FRAME_MS) : SC_LIGHT_FRAME_MS;
    viewport->animated_from = g_get_monotonic_time();
    viewport->animation_timer = 0;
    sc_viewport_redraw(viewport);
    return G_SOURCE_REMOVE;
}

static bool is_animated(const ScMaterial *material)
{
    return material->flip_book != SC_NO_ID || material->scroll[0] != 0 || material->scroll[1] != 0;
}

/* A kit may bring such a material that nothing in the level uses. */
static bool shows_animated_texture(const ScLevel *level)
{
    bool any = false;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MATERIAL)); sc_walk_next(&walk);)
        any |= is_animated(sc_material_cast(walk.record));
    const ScKinds kinds = any ? SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_ZONE) : 0;
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        const ScMesh *mesh =
            zone != NULL ? sc_level_mesh(level, zone->sky) : sc_level_mesh_of(level, walk.record);
        for (ScMeshRun run = {0}; mesh != NULL && sc_mesh_next_run(mesh, &run);) {
            if (is_animated(sc_level_material(level, run.material)))
                return true;
        }
    }
    return false;
}

void sc_viewport_update_level_info(ScViewport *viewport)
{
    if (viewport->level_info_known)
        return;
    const ScLevel *level = sc_workspace_level(viewport->workspace);
    viewport->level_info_known = true;
    viewport->scene = sc_bounds_union(sc_level_bounds(level), sc_grid_bounds(sc_level_grid(level)));
    viewport->has_light_frames = false;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);)
        viewport->has_light_frames |= sc_tile_has_light_frames(sc_tile_or_brush(walk.record));
    viewport->has_animated_textures = shows_animated_texture(level);
}

ScView sc_viewport_view(ScViewport *viewport)
{
    return sc_pane_view(viewport, viewport->pane);
}

GdkRectangle sc_viewport_pane_rectangle(ScViewport *viewport)
{
    return sc_pane_rectangle(viewport, viewport->pane);
}

vec2s sc_viewport_pixel(ScViewport *viewport)
{
    const GdkRectangle area = sc_viewport_pane_rectangle(viewport);
    return glms_vec2_scale(glms_vec2_sub(viewport->pointer, (vec2s){{area.x, area.y}}),
                           gtk_widget_get_scale_factor(GTK_WIDGET(viewport)));
}

guint sc_viewport_frames_drawn(const ScViewport *viewport)
{
    return viewport->frames_drawn;
}

static gboolean on_render(ScViewport *viewport)
{
    if (viewport->renderer == NULL)
        return FALSE;
    sc_viewport_update_level_info(viewport);
    sc_viewport_draw(viewport);
    viewport->frames_drawn++;
    if ((viewport->has_light_frames || viewport->has_animated_textures) &&
        viewport->animation_timer == 0 &&
        !sc_preview_is_paused(sc_workspace_preview(viewport->workspace)))
        viewport->animation_timer = g_timeout_add_full(ANIMATION_PRIORITY, animation_step(viewport),
                                                       animate, viewport, NULL);
    return TRUE;
}

/* A GL area gets a new context only by being realized again. */
static gboolean restart(gpointer data)
{
    ScViewport *viewport = data;
    viewport->restart_timer = 0;
    g_autoptr(GtkWidget) area = g_object_ref(viewport->area);
    GtkOverlay *overlay = GTK_OVERLAY(gtk_widget_get_parent(area));
    gtk_overlay_set_child(overlay, NULL);
    gtk_overlay_set_child(overlay, area);
    return G_SOURCE_REMOVE;
}

static void restart_soon(ScViewport *viewport)
{
    if (viewport->restart_timer == 0)
        viewport->restart_timer = g_timeout_add(RESTART_MS, restart, viewport);
}

/* After any of the window's frames, since a reset also spoils a picture that is only shown again.
 */
static void check_for_reset(ScViewport *viewport)
{
    if (viewport->renderer == NULL)
        return;
    gtk_gl_area_make_current(GTK_GL_AREA(viewport->area));
    if (!sc_driver_lost_context())
        return;
    g_clear_pointer(&viewport->renderer, sc_renderer_free);
    viewport->restarts_left = MAX_RESTARTS;
    restart_soon(viewport);
}

static void show_trouble(ScViewport *viewport, const GError *error)
{
    g_autofree char *text = g_markup_printf_escaped(
        "%s\n\n%s", error->message,
        _("The panels still work, and levels can be baked, saved and exported."));
    adw_status_page_set_description(ADW_STATUS_PAGE(viewport->error_page), text);
}

static void on_realize(ScViewport *viewport, GtkGLArea *area)
{
    g_signal_connect_object(gtk_widget_get_frame_clock(GTK_WIDGET(area)), "after-paint",
                            G_CALLBACK(check_for_reset), viewport, G_CONNECT_SWAPPED);
    gtk_gl_area_make_current(area);
    g_autoptr(GError) error = NULL;
    if (gtk_gl_area_get_error(area) != NULL)
        error = g_error_copy(gtk_gl_area_get_error(area));
    else
        viewport->renderer = sc_renderer_new(&error);
    gtk_widget_set_visible(viewport->error_page, error != NULL);
    if (error == NULL) {
        gtk_gl_area_queue_render(area);
        return;
    }
    show_trouble(viewport, error);
    if (viewport->restarts_left > 0) {
        viewport->restarts_left--;
        restart_soon(viewport);
    }
}

static void on_unrealize(ScViewport *viewport, GtkGLArea *area)
{
    g_signal_handlers_disconnect_by_func(gtk_widget_get_frame_clock(GTK_WIDGET(area)),
                                         G_CALLBACK(check_for_reset), viewport);
    g_clear_handle_id(&viewport->restart_timer, g_source_remove);
    gtk_gl_area_make_current(area);
    g_clear_pointer(&viewport->renderer, sc_renderer_free);
}

/* GtkGLArea in GTK 4.8 asks for desktop GL even where the display has only GLES. A context that
 * states no wish takes whichever the display uses. */
static GdkGLContext *create_context(GtkGLArea *area)
{
    g_autoptr(GError) error = NULL;
    GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(area)));
    g_autoptr(GdkGLContext) context = gdk_surface_create_gl_context(surface, &error);
    if (context != NULL && gdk_gl_context_realize(context, &error))
        return g_steal_pointer(&context);
    gtk_gl_area_set_error(area, error);
    return NULL;
}

void sc_viewport_moved(ScViewport *viewport)
{
    viewport->frame_when_sized = false;
    sc_panes_refresh(viewport);
    sc_viewport_point(viewport);
    sc_viewport_redraw(viewport);
}

bool sc_viewport_pointed_place(ScViewport *viewport, vec3s *place)
{
    if (!viewport->pointer_inside)
        return false;
    ScToolContext context = {sc_workspace_document(viewport->workspace),
                             sc_toolbox_options(sc_workspace_toolbox(viewport->workspace)),
                             sc_viewport_tool_pointer(viewport), .pointer_inside = true};
    const ScView *view = &context.pointer.view;
    const ScHit hit = sc_tool_hit(&context, SC_PICK_SURFACE);
    *place = hit.point;
    return hit.found || (sc_aim_at_working_plane(&context, place) &&
                         (view->orthographic || glms_vec3_distance(*place, view->eye) < view->far));
}

static void on_resize(ScViewport *viewport)
{
    if (viewport->frame_when_sized)
        sc_viewport_keep_framed(viewport);
}

/* After a large change, each pass over the level gets a turn of the main loop to itself. */
static gboolean prepare(gpointer data)
{
    ScViewport *viewport = data;
    const ScLevel *level = sc_workspace_level(viewport->workspace);
    const ScPreparation stage = viewport->next_preparation++;
    if (stage == SC_PREPARE_PICKS) {
        sc_pick_prepare(level);
    } else if (stage == SC_PREPARE_BOUNDS) {
        sc_viewport_update_level_info(viewport);
        sc_toolbox_selection_bounds(sc_workspace_toolbox(viewport->workspace));
    } else if (viewport->renderer != NULL) {
        gtk_gl_area_make_current(GTK_GL_AREA(viewport->area));
        sc_renderer_prepare(viewport->renderer, level, stage == SC_PREPARE_UPLOADS);
    }
    if (stage != SC_PREPARE_UPLOADS)
        return G_SOURCE_CONTINUE;
    viewport->prepare_idle = 0;
    return G_SOURCE_REMOVE;
}

static void on_selection_changed(ScViewport *viewport)
{
    g_clear_pointer(&viewport->outlined, g_array_unref);
    sc_viewport_redraw(viewport);
}

static void on_level_changed(ScViewport *viewport, const ScChange *change)
{
    if (change->cause != SC_CAUSE_LIGHT) {
        g_clear_pointer(&viewport->outlined, g_array_unref);
        g_clear_pointer(&viewport->cut.section, g_array_unref);
    }
    const bool large = change->key_count == 0 || change->key_count > LARGE_CHANGE_RECORDS;
    if (large)
        viewport->next_preparation = SC_PREPARE_PICKS;
    if (large && viewport->prepare_idle == 0)
        viewport->prepare_idle = g_idle_add_full(PREPARE_PRIORITY, prepare, viewport, NULL);
    /* A relight moves nothing, but may bring frames of light or take them away. */
    if (change->cause != SC_CAUSE_LIGHT || (change->kinds & SC_KIND_BIT(SC_KIND_SCENARIO)) ||
        sc_level_bake(sc_workspace_level(viewport->workspace))->flicker_frames)
        viewport->level_info_known = false;
    viewport->frame_when_sized = false;
    if (change->key_count == 0)
        sc_viewport_show_new_level(viewport);
    sc_viewport_redraw(viewport);
}

static bool is_on(const ScViewport *viewport, Property id)
{
    if (id < PROP_VIEW_ALONG)
        return viewport->pane->shows[id - PROP_SHOW];
    if (id < PROP_PAINT)
        return sc_pane_axis(viewport->pane) == (int)(id - PROP_VIEW_ALONG);
    if (id == PROP_HEIGHT_CUT)
        return viewport->cut.on;
    if (id == PROP_REDUCTION)
        return gtk_widget_get_visible(GTK_WIDGET(viewport->reduce_bar));
    if (id == PROP_COLLISION)
        return gtk_widget_get_visible(GTK_WIDGET(viewport->collision));
    return id == PROP_PAINT ? viewport->shows_paint : viewport->shows_sizes;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id == PROP_PANES)
        g_value_set_int(value, SC_VIEWPORT(object)->pane_count);
    else
        g_value_set_boolean(value, is_on(SC_VIEWPORT(object), id));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    ScViewport *viewport = SC_VIEWPORT(object);
    if (id == PROP_PANES) {
        sc_panes_set_count(viewport, g_value_get_int(value));
        return;
    }
    const bool on = g_value_get_boolean(value);
    if (on == is_on(viewport, id))
        return;
    if (id < PROP_VIEW_ALONG)
        viewport->pane->shows[id - PROP_SHOW] = on;
    else if (id < PROP_PAINT)
        sc_viewport_look_along(viewport, on ? (int)(id - PROP_VIEW_ALONG) : SC_NO_AXIS);
    else if (id == PROP_PAINT)
        viewport->shows_paint = on;
    else if (id == PROP_SIZES)
        viewport->shows_sizes = on;
    else if (id == PROP_REDUCTION)
        gtk_widget_set_visible(GTK_WIDGET(viewport->reduce_bar), on);
    else if (id == PROP_COLLISION)
        gtk_widget_set_visible(GTK_WIDGET(viewport->collision), on);
    else
        sc_height_cut_switch(viewport, on);
    sc_viewport_redraw(viewport);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *picture)
{
    GTK_WIDGET_CLASS(sc_viewport_parent_class)->snapshot(widget, picture);
    if (SC_VIEWPORT(widget)->renderer != NULL)
        sc_sizes_draw_labels(SC_VIEWPORT(widget), picture);
}

static void dispose(GObject *object)
{
    ScViewport *viewport = SC_VIEWPORT(object);
    g_clear_handle_id(&viewport->animation_timer, g_source_remove);
    g_clear_handle_id(&viewport->prepare_idle, g_source_remove);
    g_clear_pointer(&viewport->play.walker, sc_walker_free);
    g_clear_pointer(&viewport->outlined, g_array_unref);
    g_clear_pointer(&viewport->cut.section, g_array_unref);
    g_clear_pointer(&viewport->context_menu, gtk_widget_unparent);
    sc_pick_release();
    G_OBJECT_CLASS(sc_viewport_parent_class)->dispose(object);
    viewport->area = NULL;
}

static void sc_viewport_class_init(ScViewportClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->dispose = dispose;
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot;
    static const char *const others[] = {"side-view", "top-view",   "front-view", "paint",
                                         "sizes",     "height-cut", "reduction",  "collision"};
    const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
    for (Property id = PROP_SHOW; id < PROP_PANES; id++) {
        const char *name = id < PROP_VIEW_ALONG ? sc_show_option_names[id - PROP_SHOW]
                                                : others[id - PROP_VIEW_ALONG];
        g_object_class_install_property(object_class, id,
                                        g_param_spec_boolean(name, NULL, NULL, FALSE, flags));
    }
    g_object_class_install_property(
        object_class, PROP_PANES, g_param_spec_int("panes", NULL, NULL, 1, SC_MAX_PANES, 1, flags));
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "levelview");
}

static void sc_viewport_init(ScViewport *viewport)
{
    viewport->shows_paint = true;
    viewport->shows_sizes = true;
    viewport->scene = sc_bounds_empty();
    viewport->frame_when_sized = true;
    viewport->area = g_object_new(GTK_TYPE_GL_AREA, "has-depth-buffer", TRUE, "auto-render", FALSE,
                                  "width-request", MIN_SIDE, "height-request", MIN_SIDE, NULL);
    g_signal_connect(viewport->area, "create-context", G_CALLBACK(create_context), NULL);
    g_signal_connect_swapped(viewport->area, "realize", G_CALLBACK(on_realize), viewport);
    g_signal_connect_swapped(viewport->area, "unrealize", G_CALLBACK(on_unrealize), viewport);
    g_signal_connect_swapped(viewport->area, "resize", G_CALLBACK(on_resize), viewport);
    g_signal_connect_swapped(viewport->area, "render", G_CALLBACK(on_render), viewport);

    viewport->error_page =
        sc_empty_page_new("dialog-warning-symbolic", _("The Level Cannot Be Shown"), "");
    gtk_widget_add_css_class(viewport->error_page, "background");
    gtk_widget_set_name(viewport->error_page, "no-gl");
    gtk_widget_set_visible(viewport->error_page, FALSE);

    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", viewport->area, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), viewport->error_page);
    sc_panes_build(viewport, GTK_OVERLAY(overlay));
    sc_height_cut_build(viewport, GTK_OVERLAY(overlay));
    adw_bin_set_child(ADW_BIN(viewport), overlay);
}

ScViewport *sc_viewport_new(ScWorkspace *workspace)
{
    ScViewport *viewport = g_object_new(SC_TYPE_VIEWPORT, "focusable", TRUE, "hexpand", TRUE,
                                        "vexpand", TRUE, "name", "viewport", NULL);
    viewport->workspace = workspace;
    sc_describe(GTK_WIDGET(viewport), _("Viewport"), NULL);
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), viewport, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_selection(workspace), "changed",
                            G_CALLBACK(on_selection_changed), viewport, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_toolbox(workspace), "changed",
                            G_CALLBACK(sc_viewport_redraw), viewport, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_toolbox(workspace), "options-changed",
                            G_CALLBACK(sc_viewport_redraw), viewport, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_preview(workspace), "changed",
                            G_CALLBACK(sc_viewport_redraw), viewport, G_CONNECT_SWAPPED);
    viewport->reduce_bar = sc_reduce_bar_new(workspace);
    gtk_overlay_add_overlay(GTK_OVERLAY(adw_bin_get_child(ADW_BIN(viewport))),
                            GTK_WIDGET(viewport->reduce_bar));
    g_signal_connect_object(viewport->reduce_bar, "changed", G_CALLBACK(sc_viewport_redraw),
                            viewport, G_CONNECT_SWAPPED);
    viewport->collision = sc_collision_view_new(workspace);
    gtk_overlay_add_overlay(GTK_OVERLAY(adw_bin_get_child(ADW_BIN(viewport))),
                            GTK_WIDGET(viewport->collision));
    g_signal_connect_object(viewport->collision, "changed", G_CALLBACK(sc_viewport_redraw),
                            viewport, G_CONNECT_SWAPPED);
    sc_play_connect(viewport);
    g_signal_connect_object(workspace, "region-view-changed", G_CALLBACK(sc_viewport_redraw),
                            viewport, G_CONNECT_SWAPPED);
    g_signal_connect_object(workspace, "console-changed", G_CALLBACK(sc_viewport_redraw), viewport,
                            G_CONNECT_SWAPPED);
    sc_viewport_connect_input(viewport);
    sc_viewport_accept_drops(viewport);
    return viewport;
}
