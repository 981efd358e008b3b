#include "app/regions/region-view.h"
#include "app/viewport/viewport-private.h"
#include "app/widgets/parts.h"
#include "editor/spatial/pick.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "render/driver.h"

#include <glib/gi18n.h>

#define LIGHT_FRAME_MS 100
#define LARGE_CHANGE_RECORDS 500
/* After the panels' refreshes, and ahead of the frame. */
#define PREPARE_PRIORITY (GDK_PRIORITY_REDRAW - 1)
#define MIN_SIDE 160
/* A GPU takes a moment to come back from a reset. */
#define RESTART_MS 250
#define MAX_RESTARTS 40

G_DEFINE_FINAL_TYPE(ScViewport, sc_viewport, ADW_TYPE_BIN)

static void redraw(ScViewport *viewport)
{
    if (viewport->area != NULL)
        gtk_gl_area_queue_render(GTK_GL_AREA(viewport->area));
}

static gboolean next_light_frame(gpointer data)
{
    ScViewport *viewport = data;
    viewport->light_frame++;
    viewport->light_timer = 0;
    redraw(viewport);
    return G_SOURCE_REMOVE;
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
        viewport->has_light_frames |= sc_tile_or_brush(walk.record)->light_frames != NULL;
}

ScView sc_viewport_view(ScViewport *viewport)
{
    GtkWidget *widget = GTK_WIDGET(viewport);
    const int scale = gtk_widget_get_scale_factor(widget);
    /* The clipping planes can do with the scene as it was last drawn. */
    ScView view =
        sc_camera_view(&viewport->camera, viewport->scene, gtk_widget_get_width(widget) * scale,
                       gtk_widget_get_height(widget) * scale);
    view.scale = scale;
    return view;
}

vec2s sc_viewport_pixel(ScViewport *viewport)
{
    return glms_vec2_scale(viewport->pointer, gtk_widget_get_scale_factor(GTK_WIDGET(viewport)));
}

guint sc_viewport_frames_drawn(const ScViewport *viewport)
{
    return viewport->frames_drawn;
}

static ScShading shading_of(const ScViewport *viewport)
{
    if (viewport->shows[SC_SHOW_CLIPPED])
        return SC_SHADING_CLIPPED;
    return viewport->shows[SC_SHOW_COLORS_ONLY] ? SC_SHADING_COLORS : SC_SHADING_TEXTURED;
}

/* Given a group, the renderer would look for its members on every frame. */
static GArray *list_outlined(const ScLevel *level, const ScSelection *selection)
{
    g_autoptr(GArray) all =
        sc_level_with_members(level, sc_selection_keys(selection), sc_selection_count(selection));
    GArray *keys = g_array_sized_new(FALSE, FALSE, sizeof(ScKey), all->len);
    for (guint i = 0; i < all->len; i++) {
        if (g_array_index(all, ScKey, i).kind != SC_KIND_GROUP)
            g_array_append_val(keys, g_array_index(all, ScKey, i));
    }
    return keys;
}

static gboolean on_render(ScViewport *viewport)
{
    if (viewport->renderer == NULL)
        return FALSE;
    sc_viewport_update_level_info(viewport);
    const ScWorkspace *workspace = viewport->workspace;
    const ScLevel *level = sc_workspace_level(workspace);
    const ScSelection *selection = sc_workspace_selection(workspace);
    if (viewport->outlined == NULL)
        viewport->outlined = list_outlined(level, selection);
    g_autoptr(ScOverlay) overlay = sc_overlay_new();
    ScFrame frame = {
        .level = level,
        .view = sc_viewport_view(viewport),
        .shading = shading_of(viewport),
        .wireframe = viewport->shows[SC_SHOW_WIREFRAME],
        .grid = viewport->shows[SC_SHOW_GRID],
        .grid_height = sc_toolbox_options(sc_workspace_toolbox(workspace)).working_height,
        .light_frame = viewport->has_light_frames ? viewport->light_frame : 0,
        .hide_paint = !viewport->shows[SC_SHOW_PAINT],
        .editing = true,
        .selected = (const ScKey *)viewport->outlined->data,
        .selected_count = viewport->outlined->len,
        .overlay = overlay,
    };
    if (viewport->play.walker != NULL) {
        sc_walk_mode_draw(viewport, &frame);
    } else {
        sc_preview_fill_frame(sc_workspace_preview(workspace), &viewport->camera, &frame);
        sc_play_fill_frame(viewport, &frame, overlay);
        sc_region_view_apply(viewport->workspace, &frame);
        sc_toolbox_draw(sc_workspace_toolbox(workspace), &frame.view, overlay);
        sc_renderer_draw(viewport->renderer, &frame);
    }
    viewport->frames_drawn++;
    if (viewport->has_light_frames && viewport->light_timer == 0 &&
        !sc_preview_is_paused(sc_workspace_preview(workspace)))
        viewport->light_timer = g_timeout_add(LIGHT_FRAME_MS, next_light_frame, viewport);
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
    sc_viewport_point(viewport);
    redraw(viewport);
}

bool sc_viewport_pointed_place(ScViewport *viewport, vec3s *place)
{
    if (!viewport->pointer_inside)
        return false;
    const ScView view = sc_viewport_view(viewport);
    const ScRay ray = sc_view_ray(&view, sc_viewport_pixel(viewport));
    const ScFog fog = sc_preview_fog(sc_workspace_preview(viewport->workspace));
    const ScHit hit =
        sc_pick_in_view(sc_workspace_level(viewport->workspace), &view, sc_viewport_pixel(viewport),
                        SC_PICK_SURFACE, &fog, sc_culled_regions(viewport->workspace));
    *place = hit.point;
    const float height =
        sc_toolbox_options(sc_workspace_toolbox(viewport->workspace)).working_height;
    return hit.found || (sc_ray_meet_plane(ray, sc_vec3(0, height, 0), sc_vec3(0, 1, 0), place) &&
                         glms_vec3_distance(*place, view.eye) < view.far);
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
    redraw(viewport);
}

static void on_level_changed(ScViewport *viewport, const ScChange *change)
{
    if (change->cause != SC_CAUSE_LIGHT)
        g_clear_pointer(&viewport->outlined, g_array_unref);
    const bool large = change->key_count == 0 || change->key_count > LARGE_CHANGE_RECORDS;
    if (large)
        viewport->next_preparation = SC_PREPARE_PICKS;
    if (large && viewport->prepare_idle == 0)
        viewport->prepare_idle = g_idle_add_full(PREPARE_PRIORITY, prepare, viewport, NULL);
    /* A relight moves nothing, but may bring frames of light or take them away. */
    if (change->cause != SC_CAUSE_LIGHT ||
        sc_level_bake(sc_workspace_level(viewport->workspace))->flicker_frames)
        viewport->level_info_known = false;
    viewport->frame_when_sized = false;
    if (change->key_count == 0)
        sc_viewport_show_new_level(viewport);
    redraw(viewport);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_boolean(value, SC_VIEWPORT(object)->shows[id]);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    SC_VIEWPORT(object)->shows[id] = g_value_get_boolean(value);
    redraw(SC_VIEWPORT(object));
}

static void dispose(GObject *object)
{
    ScViewport *viewport = SC_VIEWPORT(object);
    g_clear_handle_id(&viewport->light_timer, g_source_remove);
    g_clear_handle_id(&viewport->prepare_idle, g_source_remove);
    g_clear_pointer(&viewport->play.walker, sc_walker_free);
    g_clear_pointer(&viewport->outlined, g_array_unref);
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
    const char *const names[SC_SHOW_END] = {NULL,   "colors-only", "wireframe",
                                            "grid", "paint",       "clipped"};
    for (guint id = SC_SHOW_COLORS_ONLY; id < SC_SHOW_END; id++)
        g_object_class_install_property(
            object_class, id,
            g_param_spec_boolean(names[id], NULL, NULL, id == SC_SHOW_GRID || id == SC_SHOW_PAINT,
                                 G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS));
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "levelview");
}

static void sc_viewport_init(ScViewport *viewport)
{
    viewport->camera = sc_camera_default();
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
    g_signal_connect_object(sc_workspace_toolbox(workspace), "changed", G_CALLBACK(redraw),
                            viewport, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_toolbox(workspace), "options-changed", G_CALLBACK(redraw),
                            viewport, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_preview(workspace), "changed", G_CALLBACK(redraw),
                            viewport, G_CONNECT_SWAPPED);
    sc_play_connect(viewport);
    g_signal_connect_object(workspace, "region-view-changed", G_CALLBACK(redraw), viewport,
                            G_CONNECT_SWAPPED);
    sc_viewport_connect_input(viewport);
    return viewport;
}
