/* Check boxes, colours, texts, and a summary of what cannot be typed. */
#include "app/fields/field-private.h"
#include "app/widgets/color-button.h"
#include "app/widgets/entry.h"
#include "app/widgets/refresh.h"
#include "model/file/record-writer.h"

#include <glib/gi18n.h>

#define COLORS_IN_A_ROW 8
#define PARAGRAPH_HEIGHT 56

static void on_toggled(ScField *field, GtkCheckButton *check)
{
    sc_field_set(field, 0, (ScValue){.number = gtk_check_button_get_active(check)});
}

static void build_bool(ScField *field)
{
    GtkWidget *check = gtk_check_button_new();
    g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_toggled), field);
    sc_field_add_input(field, 0, check);
}

static void show_bool(ScField *field)
{
    ScValue value;
    const bool same = sc_field_get(field, 0, &value);
    gtk_check_button_set_inconsistent(GTK_CHECK_BUTTON(field->inputs[0]), !same);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(field->inputs[0]), same && value.number != 0);
}

const ScFieldEditor sc_bool_editor = {build_bool, show_bool};

static void on_picked(ScField *field, ScColorButton *button)
{
    sc_field_set(field, sc_field_index_of(field, GTK_WIDGET(button)),
                 (ScValue){.color = sc_color_button_color(button)});
}

static void on_pick_ended(ScSubject *subject, gboolean keep)
{
    sc_subject_release(subject, keep);
}

GtkWidget *sc_color_picker_new(ScSubject *subject, const char *name, const char *tooltip)
{
    GtkWidget *button = sc_color_button_new(name, tooltip);
    g_signal_connect_swapped(button, "began", G_CALLBACK(sc_subject_hold), subject);
    g_signal_connect_swapped(button, "ended", G_CALLBACK(on_pick_ended), subject);
    return button;
}

static void build_color(ScField *field)
{
    const int count = sc_property_length(field->property);
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", SC_SPACING / 2, "column-spacing",
                                   SC_SPACING / 2, "hexpand", TRUE, NULL);
    gtk_box_append(GTK_BOX(field), grid);
    for (int i = 0; i < count; i++) {
        g_autofree char *slot = count > 1 ? g_strdup_printf(_("Slot %d"), i) : NULL;
        GtkWidget *button =
            sc_color_picker_new(field->subject, count > 1 ? slot : _(field->property->label), slot);
        g_signal_connect_swapped(button, "picked", G_CALLBACK(on_picked), field);
        gtk_grid_attach(GTK_GRID(grid), button, i % COLORS_IN_A_ROW, i / COLORS_IN_A_ROW, 1, 1);
        field->inputs[i] = button;
    }
}

static void show_color(ScField *field)
{
    for (int i = 0; i < sc_property_length(field->property); i++) {
        ScValue value;
        const bool same = sc_field_get(field, i, &value);
        sc_color_button_show(SC_COLOR_BUTTON(field->inputs[i]), value.color, !same);
    }
}

const ScFieldEditor sc_color_editor = {build_color, show_color};

static void on_committed(ScField *field, const char *text)
{
    sc_field_set(field, 0, (ScValue){.text = text});
}

static void build_text(ScField *field)
{
    GtkWidget *entry = sc_entry_new();
    g_signal_connect_swapped(entry, "committed", G_CALLBACK(on_committed), field);
    sc_field_add_input(field, 0, entry);
}

static void show_text(ScField *field)
{
    ScValue value;
    const bool same = sc_field_get(field, 0, &value);
    sc_entry_show(SC_ENTRY(field->inputs[0]), same ? value.text : NULL);
}

const ScFieldEditor sc_text_editor = {build_text, show_text};

static char *buffer_text(GtkTextBuffer *buffer)
{
    char *text = NULL;
    g_object_get(buffer, "text", &text, NULL);
    return text;
}

/* Each key goes into the level, and a spell of typing is one undo step. */
static void on_paragraph_changed(ScField *field, GtkTextBuffer *buffer)
{
    if (!sc_is_user_input(GTK_WIDGET(field)))
        return;
    g_autofree char *text = buffer_text(buffer);
    sc_subject_hold(field->subject);
    sc_field_set(field, 0, (ScValue){.text = text});
}

static void on_paragraph_left(ScField *field)
{
    sc_subject_release(field->subject, true);
}

static gboolean on_paragraph_key(ScField *field, guint key)
{
    if (key != GDK_KEY_Escape)
        return FALSE;
    sc_subject_release(field->subject, false);
    gtk_widget_activate_action(GTK_WIDGET(field), "win.focus-viewport", NULL);
    return TRUE;
}

static void build_paragraph(ScField *field)
{
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR,
                                   "accepts-tab", FALSE, "height-request", PARAGRAPH_HEIGHT, NULL);
    gtk_widget_add_css_class(view, "paragraph");
    g_signal_connect_object(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), "changed",
                            G_CALLBACK(on_paragraph_changed), field, G_CONNECT_SWAPPED);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_paragraph_left), field);
    gtk_widget_add_controller(view, focus);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_paragraph_key), field);
    gtk_widget_add_controller(view, keys);
    sc_field_add_input(field, 0, view);
}

static void show_paragraph(ScField *field)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(field->inputs[0]));
    g_autofree char *shown = buffer_text(buffer);
    ScValue value;
    sc_field_get(field, 0, &value);
    if (!g_str_equal(shown, value.text))
        gtk_text_buffer_set_text(buffer, value.text, -1);
}

const ScFieldEditor sc_paragraph_editor = {build_paragraph, show_paragraph};

static void build_summary(ScField *field)
{
    GtkWidget *label = sc_label_new(NULL);
    gtk_widget_add_css_class(label, "dim-label");
    gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
    sc_field_add_input(field, 0, label);
}

static char *summary(const ScField *field)
{
    const GPtrArray *records = sc_subject_records(field->subject);
    size_t bytes = 0;
    g_autoptr(GString) json = g_string_new(NULL);
    for (guint i = 0; i < records->len; i++) {
        const ScRecord *record = records->pdata[i];
        const ScProperty *property = sc_record_property(record->kind, field->property->key);
        if (property == NULL)
            continue;
        if (property->type == SC_VALUE_BYTES)
            bytes += sc_bytes_size(*SC_FIELD(GBytes *const, record, property));
        else if (property->type == SC_VALUE_PAGES)
            bytes += sc_property_is_empty(property, record)
                         ? 0
                         : (*SC_FIELD(ScPages *const, record, property))->size;
        else if (i == 0)
            sc_property_write(property, record, json);
        else if (!sc_property_equal(property, record, records->pdata[0]))
            return g_strdup(_("Mixed"));
    }
    if (field->property->type != SC_VALUE_BYTES && field->property->type != SC_VALUE_PAGES)
        return g_strdup(json->str);
    return bytes > 0 ? g_format_size(bytes) : g_strdup(_("None"));
}

static void show_summary(ScField *field)
{
    g_autofree char *text = summary(field);
    gtk_label_set_text(GTK_LABEL(field->inputs[0]), text);
}

const ScFieldEditor sc_summary_editor = {build_summary, show_summary};
