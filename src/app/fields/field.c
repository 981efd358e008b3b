#include "app/fields/field-private.h"
#include "app/widgets/form-row.h"
#include "app/widgets/refresh.h"

#include <glib/gi18n.h>

#define CONDITION_KEY "sc-condition"

/* A field that means something only while a choice has certain values. */
typedef struct {
    const char *key;
    const char *choice;
    unsigned values; /* a bit for each */
} Condition;

static const Condition conditions[] = {
    {"steps", "shape", 1U << SC_SHAPE_STAIRS | 1U << SC_SHAPE_SPIRAL},
    {"sides", "shape", 1U << SC_SHAPE_CYLINDER | 1U << SC_SHAPE_CONE | 1U << SC_SHAPE_ARCH},
    {"thickness", "shape", 1U << SC_SHAPE_ARCH},
    {"turn", "shape", 1U << SC_SHAPE_SPIRAL},
    {"smooth", "operation", 1U << SC_BRUSH_ADD},
    {"keeps_hidden_faces", "operation", 1U << SC_BRUSH_ADD},
    {"ambient_indoors", "quality", 1U << SC_QUALITY_FINAL},
    {"alpha_cutoff", "alpha_mode", 1U << SC_ALPHA_CUTOUT},
    {"ps1_blend", "alpha_mode", 1U << SC_ALPHA_BLEND},
};

G_DEFINE_FINAL_TYPE(ScField, sc_field, GTK_TYPE_BOX)

static void finalize(GObject *object)
{
    g_object_unref(SC_FIELD_WIDGET(object)->subject);
    G_OBJECT_CLASS(sc_field_parent_class)->finalize(object);
}

static void sc_field_class_init(ScFieldClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void sc_field_init(ScField *field)
{
    gtk_box_set_spacing(GTK_BOX(field), SC_SPACING / 2);
}

static char *help_text(const ScProperty *property)
{
    if (property->unit == NULL)
        return g_strdup(_(property->help));
    /* Translators: what a field is for, and its unit. */
    return g_strdup_printf(_("%s (%s)"), _(property->help), _(property->unit));
}

void sc_field_add_input(ScField *field, int index, GtkWidget *input)
{
    field->inputs[index] = input;
    gtk_widget_set_hexpand(input, TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(input), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(field->property->label), -1);
    gtk_box_append(GTK_BOX(field), input);
}

int sc_field_index_of(const ScField *field, const GtkWidget *input)
{
    int index = 0;
    while (index < SC_MAX_INPUTS - 1 && field->inputs[index] != input)
        index++;
    return index;
}

bool sc_field_get(const ScField *field, int index, ScValue *value)
{
    return sc_subject_get(field->subject, field->property->key, index, value);
}

void sc_field_set(const ScField *field, int index, ScValue value)
{
    if (sc_is_user_input(GTK_WIDGET(field)))
        sc_subject_set(field->subject, field->property->key, index, value);
}

static const ScFieldEditor *editor_for(const ScProperty *property, bool raw)
{
    switch (property->type) {
    case SC_VALUE_BOOL:
        return &sc_bool_editor;
    case SC_VALUE_INT:
    case SC_VALUE_BITS:
    case SC_VALUE_FLOAT:
        return &sc_number_editor;
    case SC_VALUE_COLOR:
        return &sc_color_editor;
    case SC_VALUE_CHOICE:
        return &sc_choice_editor;
    case SC_VALUE_REFERENCE:
        return raw ? &sc_number_editor : &sc_choice_editor;
    case SC_VALUE_TEXT:
        if ((property->flags & SC_PROPERTY_MULTILINE) != 0)
            return &sc_paragraph_editor;
        return !raw && sc_field_has_names(property) ? &sc_choice_editor : &sc_text_editor;
    case SC_VALUE_MAP:
        return raw ? &sc_summary_editor : &sc_map_editor;
    default:
        return &sc_summary_editor;
    }
}

static void refresh(GtkWidget *widget)
{
    ScField *field = SC_FIELD_WIDGET(widget);
    field->editor->show(field);
}

static GtkWidget *new_row(ScSubject *subject, const char *key, bool raw)
{
    const ScProperty *property = sc_subject_property(subject, key);
    if (property == NULL || (property->flags & SC_PROPERTY_DERIVED) != 0)
        return NULL;
    ScField *field = g_object_new(SC_TYPE_FIELD, "name", key, NULL);
    field->subject = g_object_ref(subject);
    field->property = property;
    field->raw = raw;
    field->editor = editor_for(property, raw);
    field->editor->build(field);
    sc_refresh_with(GTK_WIDGET(field), refresh);
    sc_refresh_on(GTK_WIDGET(field), G_OBJECT(subject), "changed");

    const bool full_width = field->editor == &sc_map_editor || property->count == SC_PALETTE_SIZE;
    GtkWidget *row = full_width
                         ? GTK_WIDGET(field)
                         : sc_form_row_new(raw ? key : _(property->label), GTK_WIDGET(field));
    g_autofree char *help = help_text(property);
    gtk_widget_set_tooltip_text(row, help);
    return row;
}

static void show_if_meant(GtkWidget *row, ScSubject *subject)
{
    const Condition *condition = g_object_get_data(G_OBJECT(row), CONDITION_KEY);
    ScValue value;
    const bool same = sc_subject_get(subject, condition->choice, 0, &value);
    gtk_widget_set_visible(row, !same || (condition->values >> (unsigned)value.number & 1U));
}

GtkWidget *sc_field_new(ScSubject *subject, const char *key)
{
    GtkWidget *row = new_row(subject, key, false);
    for (size_t i = 0; row != NULL && i < G_N_ELEMENTS(conditions); i++) {
        if (!g_str_equal(conditions[i].key, key))
            continue;
        g_object_set_data(G_OBJECT(row), CONDITION_KEY, (gpointer)&conditions[i]);
        g_signal_connect_object(subject, "changed", G_CALLBACK(show_if_meant), row,
                                G_CONNECT_SWAPPED);
        show_if_meant(row, subject);
    }
    return row;
}

GtkWidget *sc_raw_field_new(ScSubject *subject, const char *key)
{
    return new_row(subject, key, true);
}

void sc_fields_append(GtkBox *box, ScSubject *subject, const char *heading, const char *const *keys)
{
    int count = 0;
    for (size_t i = 0; keys[i] != NULL; i++) {
        GtkWidget *row = sc_field_new(subject, keys[i]);
        if (row == NULL)
            continue;
        if (count++ == 0 && heading != NULL)
            gtk_box_append(box, sc_heading_new(heading));
        gtk_box_append(box, row);
    }
}
