/* The previewed actor in the viewport: its clock, its picture and its drags. Walk mode is in
 * walk.c.
 */
#include "app/viewport/viewport-private.h"

static ScActorPreview *stage_of(const ScViewport *viewport)
{
    return sc_workspace_actor_preview(viewport->workspace);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    ScViewport *viewport = SC_VIEWPORT(widget);
    const gint64 now = gdk_frame_clock_get_frame_time(clock);
    const double elapsed =
        viewport->play.time != 0 ? (double)(now - viewport->play.time) / 1000 : 0;
    viewport->play.time = now;
    if (viewport->play.walker != NULL) {
        sc_walk_mode_advance(viewport, elapsed);
    } else if (sc_actor_preview_options(stage_of(viewport)).playing) {
        sc_actor_preview_advance(stage_of(viewport), elapsed);
    } else {
        viewport->play.ticking = false;
        return G_SOURCE_REMOVE;
    }
    return G_SOURCE_CONTINUE;
}

static void on_stage_changed(ScViewport *viewport)
{
    const ScActorPreviewOptions options = sc_actor_preview_options(stage_of(viewport));
    if (viewport->area == NULL)
        return;
    if (!options.walking)
        sc_walk_mode_end(viewport);
    gtk_widget_set_cursor_from_name(viewport->area, options.placing ? "crosshair" : NULL);
    /* What has just been asked for starts with its first frame. */
    viewport->play.time = 0;
    if ((options.playing || options.walking) && !viewport->play.ticking) {
        viewport->play.ticking = true;
        gtk_widget_add_tick_callback(GTK_WIDGET(viewport), on_tick, NULL, NULL);
    }
}

void sc_play_connect(ScViewport *viewport)
{
    g_signal_connect_object(stage_of(viewport), "changed", G_CALLBACK(on_stage_changed), viewport,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(stage_of(viewport), "moved", G_CALLBACK(gtk_gl_area_queue_render),
                            viewport->area, G_CONNECT_SWAPPED);
    sc_walk_mode_build(viewport);
}

void sc_play_fill_frame(ScViewport *viewport, ScFrame *frame, ScOverlay *overlay)
{
    sc_actor_preview_set_zone(stage_of(viewport), frame->zone->record.id);
    const ScPlayback *playback = sc_actor_preview_playback(stage_of(viewport));
    frame->actor = playback != NULL ? sc_playback_actor(playback) : NULL;
    sc_actor_preview_draw(stage_of(viewport), overlay);
}

bool sc_play_press(ScViewport *viewport, guint button)
{
    if (viewport->play.walker != NULL) {
        sc_walk_mode_press(viewport, button);
        return true;
    }
    if (button != GDK_BUTTON_PRIMARY || (viewport->modifiers & GDK_ALT_MASK) != 0)
        return false;
    ScActorPreview *actor_preview = stage_of(viewport);
    const ScView view = sc_viewport_view(viewport);
    vec3s place;
    if (!sc_actor_preview_options(actor_preview).placing) {
        viewport->play.drag =
            sc_actor_drag_marker(actor_preview, &view, sc_viewport_pixel(viewport));
        return viewport->play.drag.kind != SC_ACTOR_DRAG_NONE;
    }
    if (sc_viewport_pointed_place(viewport, &place))
        viewport->play.drag = sc_actor_drag_place(actor_preview, &view, place);
    return true;
}

void sc_play_release(ScViewport *viewport)
{
    sc_actor_drag_end(stage_of(viewport), &viewport->play.drag);
}

bool sc_play_move(ScViewport *viewport, vec2s delta)
{
    if (viewport->play.walker != NULL) {
        sc_walk_mode_move(viewport, delta);
        return true;
    }
    if ((viewport->modifiers & GDK_BUTTON1_MASK) == 0)
        sc_play_release(viewport);
    if (viewport->play.drag.kind == SC_ACTOR_DRAG_NONE)
        return false;
    const ScView view = sc_viewport_view(viewport);
    sc_actor_drag_move(stage_of(viewport), viewport->play.drag, &view, sc_viewport_pixel(viewport));
    return true;
}

bool sc_viewport_stop_playing(ScViewport *viewport)
{
    if (viewport->play.drag.kind != SC_ACTOR_DRAG_NONE) {
        sc_actor_drag_cancel(stage_of(viewport), &viewport->play.drag);
        return true;
    }
    ScActorPreviewOptions options = sc_actor_preview_options(stage_of(viewport));
    if (!options.walking && !options.placing)
        return false;
    options.walking = false;
    options.placing = false;
    sc_actor_preview_set_options(stage_of(viewport), options);
    return true;
}
