#include "app/fields/sun-dial.h"

#include "app/widgets/colors.h"
#include "app/widgets/parts.h"

#include <glib/gi18n.h>

/* In pixels. */
#define SIDE 116
#define MARGIN 14
#define SUN_RADIUS 7
/* In degrees. */
#define ZENITH 90
#define RING_STEP 30
#define FULL_TURN 360

G_DECLARE_FINAL_TYPE(ScSunDial, sc_sun_dial, SC, SUN_DIAL, GtkDrawingArea)

struct _ScSunDial {
    GtkDrawingArea parent;
    ScSubject *subject;
    GtkGesture *drag;
};

G_DEFINE_FINAL_TYPE(ScSunDial, sc_sun_dial, GTK_TYPE_DRAWING_AREA)

static void finalize(GObject *object)
{
    g_object_unref(SC_SUN_DIAL(object)->subject);
    G_OBJECT_CLASS(sc_sun_dial_parent_class)->finalize(object);
}

static void sc_sun_dial_class_init(ScSunDialClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void sc_sun_dial_init(ScSunDial *dial)
{
}

static ScValue value_of(const ScSunDial *dial, const char *key)
{
    ScValue value;
    sc_subject_get(dial->subject, key, 0, &value);
    return value;
}

static double radius_of(ScSunDial *dial)
{
    return gtk_widget_get_height(GTK_WIDGET(dial)) / 2.0 - MARGIN;
}

static void add_circle(cairo_t *cairo, double x, double y, double radius)
{
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, x, y, radius, 0, 2 * G_PI);
}

static void draw_compass(GtkWidget *widget, cairo_t *cairo, double radius)
{
    /* Translators: north, east, south and west. */
    const char *const letters[] = {C_("compass", "N"), C_("compass", "E"), C_("compass", "S"),
                                   C_("compass", "W")};
    const GdkRGBA ink = sc_widget_text_color(widget, 0.6F);
    gdk_cairo_set_source_rgba(cairo, &ink);
    for (int i = 0; i < 4; i++) {
        g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, letters[i]);
        int width;
        int height;
        pango_layout_get_pixel_size(layout, &width, &height);
        const vec3s way = sc_direction_from_angles(i * FULL_TURN / 4.0F, 0);
        const double out = radius + MARGIN / 2.0 + 1;
        cairo_move_to(cairo, way.x * out - width / 2.0, way.z * out - height / 2.0);
        pango_cairo_show_layout(cairo, layout);
    }
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    ScSunDial *dial = SC_SUN_DIAL(area);
    const double radius = radius_of(dial);
    cairo_translate(cairo, width / 2.0, height / 2.0);
    cairo_set_line_width(cairo, 1);
    sc_use_color(cairo, value_of(dial, "sky_color").color);
    add_circle(cairo, 0, 0, radius);
    cairo_fill(cairo);
    draw_compass(GTK_WIDGET(area), cairo, radius);

    const double elevation = value_of(dial, "sun_elevation").number;
    const vec3s way = sc_direction_from_angles(value_of(dial, "sun_azimuth").number, 0);
    const double out = radius * (1 - MAX(elevation, 0) / ZENITH);
    for (int ring = 0; ring < ZENITH; ring += RING_STEP)
        add_circle(cairo, 0, 0, radius * (ZENITH - ring) / ZENITH);
    cairo_move_to(cairo, 0, 0);
    cairo_line_to(cairo, way.x * out, way.z * out);
    cairo_set_source_rgba(cairo, 0, 0, 0, 0.3);
    cairo_stroke(cairo);

    /* One that has set is only an outline. */
    add_circle(cairo, way.x * out, way.z * out, SUN_RADIUS);
    sc_use_color(cairo, value_of(dial, "sun_color").color);
    if (elevation >= 0) {
        cairo_fill_preserve(cairo);
        cairo_set_source_rgba(cairo, 0, 0, 0, 0.7);
    }
    cairo_stroke(cairo);
}

static void on_dragged(ScSunDial *dial, double right, double down)
{
    double x = 0;
    double y = 0;
    gtk_gesture_drag_get_start_point(GTK_GESTURE_DRAG(dial->drag), &x, &y);
    x += right - gtk_widget_get_width(GTK_WIDGET(dial)) / 2.0;
    y += down - gtk_widget_get_height(GTK_WIDGET(dial)) / 2.0;
    float azimuth;
    float level;
    sc_direction_to_angles(sc_vec3(x, 0, y), &azimuth, &level);
    const double elevation = ZENITH * MAX(1 - hypot(x, y) / radius_of(dial), 0);
    g_autoptr(ScBakeSettings) bake =
        (ScBakeSettings *)sc_record_copy(sc_subject_records(dial->subject)->pdata[0]);
    bake->sun_azimuth = fmodf(roundf(azimuth), FULL_TURN);
    bake->sun_elevation = (float)round(elevation);
    sc_subject_replace(dial->subject, _("Sun Direction"), &bake->record);
}

static void on_drag_begun(ScSunDial *dial, double x, double y)
{
    const double apart = hypot(x - gtk_widget_get_width(GTK_WIDGET(dial)) / 2.0,
                               y - gtk_widget_get_height(GTK_WIDGET(dial)) / 2.0);
    const bool on_it = apart <= radius_of(dial) + MARGIN;
    gtk_gesture_set_state(dial->drag,
                          on_it ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
    if (!on_it)
        return;
    gtk_widget_grab_focus(GTK_WIDGET(dial));
    sc_subject_hold(dial->subject);
    on_dragged(dial, 0, 0);
}

static void on_drag_ended(ScSunDial *dial)
{
    sc_subject_release(dial->subject, true);
}

static gboolean on_key(ScSunDial *dial, guint key)
{
    if (key != GDK_KEY_Escape || !gtk_gesture_is_active(dial->drag))
        return FALSE;
    sc_subject_release(dial->subject, false);
    gtk_event_controller_reset(GTK_EVENT_CONTROLLER(dial->drag));
    return TRUE;
}

GtkWidget *sc_sun_dial_new(ScSubject *subject)
{
    ScSunDial *dial =
        g_object_new(sc_sun_dial_get_type(), "content-height", SIDE, "content-width", SIDE,
                     "valign", GTK_ALIGN_START, "focusable", TRUE, "name", "sun-dial", NULL);
    GtkWidget *widget = GTK_WIDGET(dial);
    dial->subject = g_object_ref(subject);
    sc_describe(widget, _("Sun dial"),
                _("Drag the sun: the middle is overhead, and the rim the horizon"));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(dial), draw, NULL, NULL);
    g_signal_connect_object(subject, "changed", G_CALLBACK(gtk_widget_queue_draw), dial,
                            G_CONNECT_SWAPPED);

    dial->drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(dial->drag, "drag-begin", G_CALLBACK(on_drag_begun), dial);
    g_signal_connect_swapped(dial->drag, "drag-update", G_CALLBACK(on_dragged), dial);
    g_signal_connect_swapped(dial->drag, "drag-end", G_CALLBACK(on_drag_ended), dial);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(dial->drag));
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), dial);
    gtk_widget_add_controller(widget, keys);
    return widget;
}
