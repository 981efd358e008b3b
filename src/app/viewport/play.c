/* The stage's actor in the viewport: its clock, its picture and its drags. Walk mode is in walk.c.
 */
#include "app/viewport/viewport-private.h"

static ScStage *stage_of(const ScViewport *viewport)
{
    return viewport->workspace->stage;
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    ScViewport *viewport = SC_VIEWPORT(widget);
    const gint64 now = gdk_frame_clock_get_frame_time(clock);
    const double elapsed =
        viewport->play.time != 0 ? (double)(now - viewport->play.time) / 1000 : 0;
    viewport->play.time = now;
    if (viewport->play.walker != NULL) {
        sc_walk_advance(viewport, elapsed);
    } else if (sc_stage_options(stage_of(viewport)).playing) {
        sc_stage_advance(stage_of(viewport), elapsed);
    } else {
        viewport->play.ticking = false;
        return G_SOURCE_REMOVE;
    }
    return G_SOURCE_CONTINUE;
}

static void on_stage_changed(ScViewport *viewport)
{
    const ScStageOptions options = sc_stage_options(stage_of(viewport));
    if (viewport->area == NULL)
        return;
    if (!options.walking)
        sc_walk_end(viewport);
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
    sc_walk_build(viewport);
}

void sc_play_dress(ScViewport *viewport, ScFrame *frame, ScOverlay *overlay)
{
    sc_stage_set_zone(stage_of(viewport), frame->zone->record.id);
    const ScTake *take = sc_stage_take(stage_of(viewport));
    frame->actor = take != NULL ? sc_take_actor(take) : NULL;
    sc_stage_draw(stage_of(viewport), overlay);
}

bool sc_play_press(ScViewport *viewport, guint button)
{
    if (viewport->play.walker != NULL) {
        sc_walk_press(viewport, button);
        return true;
    }
    if (button != GDK_BUTTON_PRIMARY || (viewport->modifiers & GDK_ALT_MASK) != 0)
        return false;
    ScStage *stage = stage_of(viewport);
    const ScView view = sc_viewport_view(viewport);
    vec3s place;
    if (!sc_stage_options(stage).placing) {
        viewport->play.drag = sc_stage_drag_marker(stage, &view, sc_viewport_pixel(viewport));
        return viewport->play.drag.kind != SC_STAGE_DRAG_NONE;
    }
    if (sc_viewport_pointed_place(viewport, &place))
        viewport->play.drag = sc_stage_drag_place(stage, &view, place);
    return true;
}

void sc_play_release(ScViewport *viewport)
{
    sc_stage_drag_end(stage_of(viewport), &viewport->play.drag);
}

bool sc_play_move(ScViewport *viewport, vec2s delta)
{
    if (viewport->play.walker != NULL) {
        sc_walk_move(viewport, delta);
        return true;
    }
    if ((viewport->modifiers & GDK_BUTTON1_MASK) == 0)
        sc_play_release(viewport);
    if (viewport->play.drag.kind == SC_STAGE_DRAG_NONE)
        return false;
    const ScView view = sc_viewport_view(viewport);
    sc_stage_drag_move(stage_of(viewport), viewport->play.drag, &view, sc_viewport_pixel(viewport));
    return true;
}

bool sc_viewport_stop_playing(ScViewport *viewport)
{
    if (viewport->play.drag.kind != SC_STAGE_DRAG_NONE) {
        sc_stage_drag_cancel(stage_of(viewport), &viewport->play.drag);
        return true;
    }
    ScStageOptions options = sc_stage_options(stage_of(viewport));
    if (!options.walking && !options.placing)
        return false;
    options.walking = false;
    options.placing = false;
    sc_stage_set_options(stage_of(viewport), options);
    return true;
}
