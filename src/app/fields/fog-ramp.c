#include "app/fields/fog-ramp.h"

#include "app/widgets/parts.h"
#include "editor/edits/motion.h"

#include <glib/gi18n.h>

/* In pixels. */
#define HEIGHT 26
#define MARGIN 6
#define TRACK_INSET 4
#define HANDLE_WIDTH 6
#define TICK_LENGTH 4
/* In cells. */
#define STEP 0.5F
#define SPAN_STEP 8.0F
#define MIN_SPAN 32.0F
#define TICKS 8
/* What stands for a surface without fog. */
#define CLEAR_COLOR ((ScColor){190, 200, 170})

typedef enum {
    START,
    END,
} Handle;

G_DECLARE_FINAL_TYPE(ScFogRamp, sc_fog_ramp, SC, FOG_RAMP, GtkDrawingArea)

struct _ScFogRamp {
    GtkDrawingArea parent;
    ScSubject *subject;
    ScDetail detail;
    float span; /* the distance at the right edge; it stays put during a drag */
    bool dragging;
    Handle held;
};

G_DEFINE_FINAL_TYPE(ScFogRamp, sc_fog_ramp, GTK_TYPE_DRAWING_AREA)

static void finalize(GObject *object)
{
    g_object_unref(SC_FOG_RAMP(object)->subject);
    G_OBJECT_CLASS(sc_fog_ramp_parent_class)->finalize(object);
}

static void sc_fog_ramp_class_init(ScFogRampClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "fogramp");
}

static void sc_fog_ramp_init(ScFogRamp *ramp)
{
    ramp->span = MIN_SPAN;
}

/* The first of the subject's. */
static const ScZone *zone_of(const ScFogRamp *ramp)
{
    const GPtrArray *records = sc_subject_records(ramp->subject);
    const ScZone *zone = records->len > 0 ? sc_zone_cast(records->pdata[0]) : NULL;
    return zone != NULL ? zone : sc_zone_cast(sc_record_defaults(SC_KIND_ZONE));
}

static ScFog fog_of(const ScFogRamp *ramp)
{
    return sc_zone_fog(zone_of(ramp), ramp->detail, glms_vec3_zero());
}

static double pixels_per_cell(ScFogRamp *ramp)
{
    return MAX(gtk_widget_get_width(GTK_WIDGET(ramp)) - 2 * MARGIN, 1) / ramp->span;
}

static double x_of(ScFogRamp *ramp, float distance)
{
    return MARGIN + fminf(distance, ramp->span) * pixels_per_cell(ramp);
}

static void add_stop(cairo_pattern_t *gradient, double offset, ScColor color)
{
    const vec3s unit = sc_color_unit(color);
    cairo_pattern_add_color_stop_rgb(gradient, offset, unit.x, unit.y, unit.z);
}

static void draw_track(ScFogRamp *ramp, cairo_t *cairo, const ScFog *fog, int height)
{
    const double left = x_of(ramp, 0);
    const double right = x_of(ramp, ramp->span);
    cairo_pattern_t *gradient = cairo_pattern_create_linear(left, 0, right, 0);
    add_stop(gradient, fminf(fog->start, fog->end) / ramp->span, CLEAR_COLOR);
    add_stop(gradient, fog->end / ramp->span, fog->color);
    cairo_set_source(cairo, gradient);
    cairo_pattern_destroy(gradient);
    cairo_rectangle(cairo, left, TRACK_INSET, right - left, height - 2 * TRACK_INSET);
    cairo_fill_preserve(cairo);
    for (int i = 1; i < TICKS; i++) {
        cairo_move_to(cairo, round(x_of(ramp, ramp->span * i / TICKS)) + 0.5, height - TRACK_INSET);
        cairo_rel_line_to(cairo, 0, -TICK_LENGTH);
    }
    cairo_set_source_rgb(cairo, 0.5, 0.5, 0.5);
    cairo_stroke(cairo);
}

static void draw_handle(cairo_t *cairo, double x, int height)
{
    cairo_rectangle(cairo, round(x - HANDLE_WIDTH / 2.0) + 0.5, 0.5, HANDLE_WIDTH, height - 1);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_stroke(cairo);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    ScFogRamp *ramp = SC_FOG_RAMP(area);
    const ScZone *zone = zone_of(ramp);
    /* Both of a zone's bars have one scale. */
    const float furthest = fmaxf(zone->fog_min[END], zone->fog_max[END]);
    if (!ramp->dragging)
        ramp->span = fmaxf(MIN_SPAN, (floorf(furthest / SPAN_STEP) + 1) * SPAN_STEP);
    const ScFog fog = fog_of(ramp);
    cairo_set_line_width(cairo, 1);
    draw_track(ramp, cairo, &fog, height);
    draw_handle(cairo, x_of(ramp, fog.start), height);
    draw_handle(cairo, x_of(ramp, fog.end), height);
}

/* Neither end passes the other. The viewport turns to the detail that is being changed. */
static void move_handle(const ScFogRamp *ramp, Handle handle, float distance)
{
    const ScFog fog = fog_of(ramp);
    distance =
        handle == START ? fminf(distance, fog.end - STEP) : fmaxf(distance, fog.start + STEP);
    g_object_set(sc_workspace_preview(sc_subject_workspace(ramp->subject)), "detail", ramp->detail,
                 NULL);
    sc_subject_set(ramp->subject, ramp->detail == SC_DETAIL_MIN ? "fog_min" : "fog_max", handle,
                   (ScValue){.number = CLAMP(distance, 0, SC_MAX_COORDINATE)});
}

static void on_drag_update(ScFogRamp *ramp, double dx, double dy, GtkGestureDrag *gesture)
{
    double x = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, NULL);
    if (ramp->dragging)
        move_handle(ramp, ramp->held, sc_snap((x + dx - MARGIN) / pixels_per_cell(ramp), STEP));
}

static void on_drag_begin(ScFogRamp *ramp, double x, double y, GtkGestureDrag *gesture)
{
    const ScFog fog = fog_of(ramp);
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(ramp));
    ramp->held = x < (x_of(ramp, fog.start) + x_of(ramp, fog.end)) / 2 ? START : END;
    ramp->dragging = true;
    sc_subject_hold(ramp->subject);
    on_drag_update(ramp, 0, 0, gesture);
}

static void end_drag(ScFogRamp *ramp, bool keep)
{
    ramp->dragging = false;
    sc_subject_release(ramp->subject, keep);
    gtk_widget_queue_draw(GTK_WIDGET(ramp));
}

static void on_drag_end(ScFogRamp *ramp)
{
    end_drag(ramp, true);
}

static gboolean on_key(ScFogRamp *ramp, guint key, guint code, GdkModifierType state)
{
    if (key == GDK_KEY_Escape && ramp->dragging) {
        end_drag(ramp, false);
        return TRUE;
    }
    if (key != GDK_KEY_Left && key != GDK_KEY_Right)
        return FALSE;
    const ScFog fog = fog_of(ramp);
    const Handle handle = (state & GDK_SHIFT_MASK) != 0 ? START : END;
    const float step = key == GDK_KEY_Right ? STEP : -STEP;
    move_handle(ramp, handle, (handle == START ? fog.start : fog.end) + step);
    return TRUE;
}

GtkWidget *sc_fog_ramp_new(ScSubject *subject, ScDetail detail)
{
    const bool minimum = detail == SC_DETAIL_MIN;
    ScFogRamp *ramp = g_object_new(sc_fog_ramp_get_type(), "content-height", HEIGHT, "focusable",
                                   TRUE, "name", minimum ? "ramp-min" : "ramp-max", NULL);
    GtkWidget *widget = GTK_WIDGET(ramp);
    ramp->subject = g_object_ref(subject);
    ramp->detail = detail;
    sc_describe(widget, minimum ? _("Fog at Min") : _("Fog at Max"),
                _("Drag where the fog starts and ends. The arrow keys move the end, and with Shift "
                  "the start."));
    gtk_widget_set_cursor_from_name(widget, "ew-resize");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(ramp), draw, NULL, NULL);
    g_signal_connect_object(subject, "changed", G_CALLBACK(gtk_widget_queue_draw), ramp,
                            G_CONNECT_SWAPPED);

    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), ramp);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), ramp);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), ramp);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), ramp);
    gtk_widget_add_controller(widget, keys);
    return widget;
}
