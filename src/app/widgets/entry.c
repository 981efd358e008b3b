#include "app/widgets/entry.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdbool.h>

#define NUMBER_CHARS 4
#define BIG_STEP 10
/* A float has no more digits, and a whole number needs all of its own. */
#define FRACTION_FORMAT "%.6g"
#define WHOLE_FORMAT "%.0f"

struct _ScEntry {
    GtkEntry parent;
    char *shown;
    bool numeric;
    double min, max, step;
};

G_DEFINE_FINAL_TYPE(ScEntry, sc_entry, GTK_TYPE_ENTRY)

static const char *typed(ScEntry *entry)
{
    return gtk_editable_get_text(GTK_EDITABLE(entry));
}

static bool is_edited(ScEntry *entry)
{
    return !g_str_equal(typed(entry), entry->shown);
}

static void set_text(ScEntry *entry, const char *text)
{
    g_autofree char *previous = entry->shown;
    entry->shown = g_strdup(text);
    if (is_edited(entry))
        gtk_editable_set_text(GTK_EDITABLE(entry), entry->shown);
}

static char *number_text(double number)
{
    /* Adding zero turns -0 into 0. */
    return g_strdup_printf(number == round(number) ? WHOLE_FORMAT : FRACTION_FORMAT, number + 0.0);
}

/* Takes a decimal point or a decimal comma, whatever the locale. */
static bool parse_number(const char *text, double *number)
{
    g_autofree char *plain = g_strstrip(g_strdelimit(g_strdup(text), ",", '.'));
    char *end = NULL;
    *number = g_ascii_strtod(plain, &end);
    return end != plain && *end == '\0' && isfinite(*number);
}

static void commit_number(ScEntry *entry, double number)
{
    number = CLAMP(number, entry->min, entry->max);
    g_autofree char *text = number_text(number);
    set_text(entry, text);
    g_signal_emit_by_name(entry, "number", number);
}

static void commit(ScEntry *entry)
{
    if (!is_edited(entry))
        return;
    g_autofree char *text = g_strdup(typed(entry));
    double number = 0;
    if (!entry->numeric) {
        set_text(entry, text);
        g_signal_emit_by_name(entry, "committed", text);
    } else if (parse_number(text, &number)) {
        commit_number(entry, number);
    } else {
        gtk_widget_error_bell(GTK_WIDGET(entry));
        set_text(entry, entry->shown);
    }
}

/* Enter and Escape end the typing, so that single keys are shortcuts again. */
static void give_up_focus(ScEntry *entry)
{
    /* In a list the arrow keys should go on choosing rows, and not nudge the selection. */
    for (GtkWidget *row = GTK_WIDGET(entry); row != NULL; row = gtk_widget_get_parent(row)) {
        if (GTK_IS_LIST_VIEW(gtk_widget_get_parent(row))) {
            gtk_root_set_focus(gtk_widget_get_root(row), row);
            return;
        }
    }
    gtk_widget_activate_action(GTK_WIDGET(entry), "win.focus-viewport", NULL);
}

static void on_activate(ScEntry *entry)
{
    g_autoptr(ScEntry) kept = g_object_ref(entry);
    commit(entry);
    give_up_focus(entry);
}

static bool is_in_dialog(ScEntry *entry)
{
    return gtk_window_get_modal(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(entry))));
}

static gboolean on_key(ScEntry *entry, guint key, guint code, GdkModifierType modifiers)
{
    if (key == GDK_KEY_Escape) {
        /* With nothing typed, it closes a dialog. */
        if (!is_edited(entry) && is_in_dialog(entry))
            return FALSE;
        set_text(entry, entry->shown);
        give_up_focus(entry);
        return TRUE;
    }
    /* With nothing typed, it is the level that has something to undo. */
    if (gdk_keyval_to_lower(key) == GDK_KEY_z && (modifiers & GDK_CONTROL_MASK) != 0 &&
        !is_edited(entry)) {
        const char *action = (modifiers & GDK_SHIFT_MASK) != 0 ? "win.redo" : "win.undo";
        gtk_widget_activate_action(GTK_WIDGET(entry), action, NULL);
        return TRUE;
    }
    double number = 0;
    if (!entry->numeric || (key != GDK_KEY_Up && key != GDK_KEY_Down))
        return FALSE;
    const double step = entry->step * ((modifiers & GDK_SHIFT_MASK) != 0 ? BIG_STEP : 1);
    if (parse_number(typed(entry), &number))
        commit_number(entry, key == GDK_KEY_Up ? number + step : number - step);
    return TRUE;
}

static void on_focus_left(ScEntry *entry)
{
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, 0);
    commit(entry);
}

/* A number is mostly replaced whole, so the click that starts the typing selects it. So does a
 * double click, of which the text would see only the second half. */
static void on_pressed(ScEntry *entry, int clicks, double x, double y, GtkGesture *gesture)
{
    const bool focused =
        (gtk_widget_get_state_flags(GTK_WIDGET(entry)) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
    if (!entry->numeric || (focused && clicks == 1))
        return;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(entry));
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, -1);
}

static void finalize(GObject *object)
{
    g_free(SC_ENTRY(object)->shown);
    G_OBJECT_CLASS(sc_entry_parent_class)->finalize(object);
}

static void sc_entry_class_init(ScEntryClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("committed", SC_TYPE_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
    g_signal_new("number", SC_TYPE_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_DOUBLE);
}

static void sc_entry_init(ScEntry *entry)
{
    entry->shown = g_strdup("");
    gtk_editable_set_width_chars(GTK_EDITABLE(entry), NUMBER_CHARS);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(entry), NUMBER_CHARS);
    gtk_widget_set_valign(GTK_WIDGET(entry), GTK_ALIGN_CENTER);
    g_signal_connect(entry, "activate", G_CALLBACK(on_activate), NULL);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_left), entry);
    gtk_widget_add_controller(GTK_WIDGET(entry), focus);

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), entry);
    gtk_widget_add_controller(GTK_WIDGET(entry), keys);

    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), entry);
    gtk_widget_add_controller(GTK_WIDGET(entry), click);
}

GtkWidget *sc_entry_new(void)
{
    return g_object_new(SC_TYPE_ENTRY, NULL);
}

void sc_entry_take_numbers(ScEntry *entry, double min, double max, double step)
{
    g_object_set(entry, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, "enable-undo", FALSE, NULL);
    entry->numeric = true;
    entry->min = min;
    entry->max = max;
    entry->step = step;
    gtk_widget_add_css_class(GTK_WIDGET(entry), "numeric");
}

GtkWidget *sc_number_entry_new(double min, double max, double step)
{
    GtkWidget *entry = sc_entry_new();
    sc_entry_take_numbers(SC_ENTRY(entry), min, max, step);
    return entry;
}

void sc_entry_show(ScEntry *entry, const char *text)
{
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), text == NULL ? _("Mixed") : NULL);
    if (!is_edited(entry)) {
        set_text(entry, text != NULL ? text : "");
        return;
    }
    g_free(entry->shown);
    entry->shown = g_strdup(text != NULL ? text : "");
}

void sc_entry_show_number(ScEntry *entry, double number)
{
    g_autofree char *text = isnan(number) ? NULL : number_text(number);
    sc_entry_show(entry, text);
}

void sc_entry_commit_focused(GtkWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    GtkWidget *entry = focus != NULL ? gtk_widget_get_ancestor(focus, SC_TYPE_ENTRY) : NULL;
    if (entry != NULL)
        commit(SC_ENTRY(entry));
}
