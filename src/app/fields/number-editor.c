/* An entry for each number, and a slider for a single one with a handy range. */
#include "app/fields/field-private.h"
#include "app/widgets/entry.h"

#include <glib/gi18n.h>

#define WIDEST_SLIDER_RANGE 720
#define FULL_TURN 360
/* Ranges up to these get two decimals and one. */
#define FINE_RANGE 4
#define MIDDLE_RANGE 32

static const char *const axis_classes[] = {"axis-x", "axis-y", "axis-z"};

static bool is_whole(const ScProperty *property)
{
    return property->type != SC_VALUE_FLOAT;
}

static double upper_limit(const ScProperty *property)
{
    if (property->type == SC_VALUE_BITS)
        return UINT32_MAX;
    return property->type == SC_VALUE_REFERENCE ? SC_MAX_ID : property->max;
}

static double slider_end(const ScProperty *property)
{
    return property->soft_max > 0 ? property->soft_max : upper_limit(property);
}

/* An angle that may go a turn either way needs only one turn of slider. */
static bool wraps(const ScProperty *property)
{
    return property->min == -FULL_TURN && property->max == FULL_TURN;
}

static int decimals(const ScProperty *property)
{
    const double range = slider_end(property) - property->min;
    if (is_whole(property) || range > MIDDLE_RANGE)
        return 0;
    return range > FINE_RANGE ? 1 : 2;
}

static void on_number(ScField *field, double number, GtkWidget *entry)
{
    sc_field_set(field, sc_field_index_of(field, entry),
                 (ScValue){.number = is_whole(field->property) ? round(number) : number});
}

static void on_slid(ScField *field, GtkRange *slider)
{
    sc_field_set(field, 0, (ScValue){.number = gtk_range_get_value(slider)});
}

static gboolean release_subject(gpointer subject)
{
    sc_subject_release(subject, true);
    return G_SOURCE_REMOVE;
}

/* GtkRange tells nothing of where a drag begins and ends. */
static gboolean on_slider_event(ScSubject *subject, GdkEvent *event)
{
    const GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN) {
        /* The focus leaves an entry only after this, when its text would join the drag. */
        sc_entry_commit_focused(sc_workspace_window(sc_subject_workspace(subject)));
        sc_subject_hold(subject);
    }
    /* The slider sees this event next, and may move once more. */
    if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL ||
        type == GDK_GRAB_BROKEN)
        g_idle_add_full(G_PRIORITY_HIGH, release_subject, g_object_ref(subject), g_object_unref);
    return FALSE;
}

GtkWidget *sc_slider_new(ScSubject *subject, const char *name, double start, double end, int digits)
{
    GtkWidget *slider =
        gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, start, end, pow(10, -digits));
    gtk_range_set_round_digits(GTK_RANGE(slider), digits);
    gtk_widget_set_hexpand(slider, TRUE);
    sc_describe(slider, name, NULL);
    sc_ignore_wheel(slider);

    GtkEventController *events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(events, "event", G_CALLBACK(on_slider_event), subject);
    gtk_widget_add_controller(slider, events);
    return slider;
}

static void add_slider(ScField *field)
{
    const ScProperty *property = field->property;
    const double start = wraps(property) ? 0 : property->min;
    field->slider = sc_slider_new(field->subject, _(property->label), start, slider_end(property),
                                  decimals(property));
    g_signal_connect_swapped(field->slider, "value-changed", G_CALLBACK(on_slid), field);
    gtk_box_prepend(GTK_BOX(field), field->slider);
    gtk_widget_set_hexpand(field->inputs[0], FALSE);
    GtkEditable *entry = GTK_EDITABLE(field->inputs[0]);
    const int digits = (int)log10(MAX(slider_end(property), 1)) + 1;
    if (digits > gtk_editable_get_width_chars(entry)) {
        gtk_editable_set_max_width_chars(entry, digits);
        gtk_editable_set_width_chars(entry, digits);
    }
}

static void build(ScField *field)
{
    const ScProperty *property = field->property;
    const int count = sc_property_length(property);
    const double step = pow(10, -decimals(property));
    for (int i = 0; i < count; i++) {
        GtkWidget *entry = sc_number_entry_new(property->min, upper_limit(property), step);
        if (count == G_N_ELEMENTS(axis_classes))
            gtk_widget_add_css_class(entry, axis_classes[i]);
        g_signal_connect_swapped(entry, "number", G_CALLBACK(on_number), field);
        sc_field_add_input(field, i, entry);
    }
    if (count == 1 && !field->raw &&
        (property->soft_max > 0 || slider_end(property) - property->min <= WIDEST_SLIDER_RANGE))
        add_slider(field);
}

static void show(ScField *field)
{
    ScValue value = {0};
    for (int i = 0; i < sc_property_length(field->property); i++) {
        const bool same = sc_field_get(field, i, &value);
        sc_entry_show_number(SC_ENTRY(field->inputs[i]), same ? value.number : NAN);
    }
    if (field->slider == NULL)
        return;
    const bool behind = wraps(field->property) && value.number < 0;
    gtk_range_set_value(GTK_RANGE(field->slider), behind ? value.number + FULL_TURN : value.number);
}

const ScFieldEditor sc_number_editor = {build, show};
