#include "app/classes/value-control.h"

#include "app/fields/field.h"
#include "app/widgets/color-button.h"
#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "model/game/class-values.h"

#include <glib/gi18n.h>

#define BIT_KEY "sc-bit"
#define MAX_FLAGS 32
#define MAX_NUMBER 2147483647.0
#define FINE_STEP 0.1

struct _ScValueControl {
    GtkBox parent;
    ScClassProperty *property;
    bool showing;
    /* What the user did last. */
    char *text;
    guint32 bit;
    bool bit_is_on;
};

G_DEFINE_FINAL_TYPE(ScValueControl, sc_value_control, GTK_TYPE_BOX)

static void finalize(GObject *object)
{
    sc_class_property_unref(SC_VALUE_CONTROL(object)->property);
    g_free(SC_VALUE_CONTROL(object)->text);
    G_OBJECT_CLASS(sc_value_control_parent_class)->finalize(object);
}

static void sc_value_control_class_init(ScValueControlClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("edited", SC_TYPE_VALUE_CONTROL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void sc_value_control_init(ScValueControl *control)
{
    g_object_set(control, "orientation", GTK_ORIENTATION_VERTICAL, "valign", GTK_ALIGN_CENTER,
                 NULL);
}

static void on_text(ScValueControl *control, const char *text)
{
    if (control->showing || gtk_widget_get_root(GTK_WIDGET(control)) == NULL)
        return;
    g_free(control->text);
    control->text = g_strdup(text);
    g_signal_emit_by_name(control, "edited");
}

static void set_value(ScValueControl *control, ScClassValue value)
{
    g_autofree char *text = sc_class_value_format(control->property->type, value);
    on_text(control, text);
}

static void on_number(ScValueControl *control, double number)
{
    set_value(control,
              (ScClassValue){control->property->type == SC_CLASS_NUMBER ? number : round(number)});
}

static void on_switched(ScValueControl *control, GtkCheckButton *check)
{
    set_value(control, (ScClassValue){gtk_check_button_get_active(check)});
}

static void on_picked(ScValueControl *control, ScColorButton *button)
{
    set_value(control, (ScClassValue){.color = sc_color_button_color(button)});
}

static void on_chosen(ScValueControl *control, GParamSpec *spec, GtkDropDown *drop_down)
{
    const char *value = NULL;
    const guint index = gtk_drop_down_get_selected(drop_down);
    if (index >= sc_text_map_size(control->property->choices))
        return;
    sc_text_map_at(control->property->choices, index, &value, NULL);
    on_text(control, value);
}

static guint32 bit_of(GtkWidget *check)
{
    return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(check), BIT_KEY));
}

static void on_flag(ScValueControl *control, GtkCheckButton *check)
{
    control->bit = bit_of(GTK_WIDGET(check));
    control->bit_is_on = gtk_check_button_get_active(check);
    on_text(control, NULL);
}

static guint32 bits_of(const char *text)
{
    ScClassValue value;
    sc_class_value_parse(SC_CLASS_FLAGS, text, &value);
    return (guint32)value.number;
}

char *sc_value_control_result(const ScValueControl *control, const char *old)
{
    if (control->text != NULL)
        return g_strdup(control->text);
    return g_strdup_printf("%u", control->bit_is_on ? bits_of(old) | control->bit
                                                    : bits_of(old) & ~control->bit);
}

static void add_flags(ScValueControl *control)
{
    GVariant *choices = control->property->choices;
    for (gsize i = 0; i < MIN(sc_text_map_size(choices), MAX_FLAGS); i++) {
        const char *value = NULL;
        const char *label = NULL;
        sc_text_map_at(choices, i, &value, &label);
        const char *text = label[0] != '\0' ? label : value;
        GtkWidget *check = gtk_check_button_new_with_label(text);
        GtkWidget *inner = gtk_widget_get_last_child(check);
        if (GTK_IS_LABEL(inner))
            gtk_label_set_ellipsize(GTK_LABEL(inner), PANGO_ELLIPSIZE_END);
        g_autofree char *tooltip = g_strdup_printf(_("%s (%s)"), text, value);
        sc_describe(check, text, tooltip);
        gtk_widget_set_sensitive(check, bits_of(value) != 0);
        g_object_set_data(G_OBJECT(check), BIT_KEY, GUINT_TO_POINTER(bits_of(value)));
        g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_flag), control);
        gtk_box_append(GTK_BOX(control), check);
    }
}

/* Without anything to choose from, a choice and flags are typed. */
static ScClassValueType shown_type(const ScClassProperty *property)
{
    if (property->choices == NULL && property->type == SC_CLASS_CHOICE)
        return SC_CLASS_TEXT;
    if (property->choices == NULL && property->type == SC_CLASS_FLAGS)
        return SC_CLASS_INTEGER;
    return sc_class_type_is_color(property->type) ? SC_CLASS_COLOR : property->type;
}

static GtkWidget *new_number_entry(const ScClassProperty *property)
{
    const double step = property->type == SC_CLASS_NUMBER ? FINE_STEP : 1;
    if (property->type == SC_CLASS_FLAGS)
        return sc_number_entry_new(0, UINT32_MAX, step);
    if (property->min >= property->max)
        return sc_number_entry_new(-MAX_NUMBER, MAX_NUMBER, step);
    /* As they were typed, and not as floats hold them. */
    char limits[2][G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(limits[0], sizeof limits[0], "%.7g", property->min);
    g_ascii_formatd(limits[1], sizeof limits[1], "%.7g", property->max);
    return sc_number_entry_new(g_ascii_strtod(limits[0], NULL), g_ascii_strtod(limits[1], NULL),
                               step);
}

static GtkWidget *new_input(ScValueControl *control, ScSubject *subject)
{
    GtkWidget *input = NULL;
    switch (shown_type(control->property)) {
    case SC_CLASS_NUMBER:
    case SC_CLASS_INTEGER:
        input = new_number_entry(control->property);
        g_signal_connect_swapped(input, "number", G_CALLBACK(on_number), control);
        return input;
    case SC_CLASS_SWITCH:
        input = gtk_check_button_new();
        g_signal_connect_swapped(input, "toggled", G_CALLBACK(on_switched), control);
        return input;
    case SC_CLASS_CHOICE:
        input = gtk_drop_down_new(NULL, NULL);
        sc_drop_down_prepare(GTK_DROP_DOWN(input));
        g_signal_connect_swapped(input, "notify::selected", G_CALLBACK(on_chosen), control);
        return input;
    case SC_CLASS_COLOR:
        input = sc_color_picker_new(subject, sc_class_property_title(control->property), NULL);
        gtk_widget_set_halign(input, GTK_ALIGN_START);
        g_signal_connect_swapped(input, "picked", G_CALLBACK(on_picked), control);
        return input;
    default:
        input = sc_entry_new();
        g_signal_connect_swapped(input, "committed", G_CALLBACK(on_text), control);
        return input;
    }
}

GtkWidget *sc_value_control_new(ScSubject *subject, const ScClassProperty *property)
{
    ScValueControl *control = g_object_new(SC_TYPE_VALUE_CONTROL, NULL);
    control->property = (ScClassProperty *)sc_record_ref(&property->record);
    if (shown_type(property) == SC_CLASS_FLAGS) {
        add_flags(control);
        return GTK_WIDGET(control);
    }
    GtkWidget *input = new_input(control, subject);
    gtk_accessible_update_property(GTK_ACCESSIBLE(input), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   sc_class_property_title(property), -1);
    gtk_box_append(GTK_BOX(control), input);
    return GTK_WIDGET(control);
}

static void show_check(GtkWidget *check, bool any, bool all)
{
    gtk_check_button_set_inconsistent(GTK_CHECK_BUTTON(check), any && !all);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(check), all);
}

static void show_flags(GtkWidget *first, const GPtrArray *texts)
{
    guint32 any = 0;
    guint32 all = UINT32_MAX;
    for (guint i = 0; i < texts->len; i++) {
        any |= bits_of(texts->pdata[i]);
        all &= bits_of(texts->pdata[i]);
    }
    for (GtkWidget *check = first; check != NULL; check = gtk_widget_get_next_sibling(check))
        show_check(check, (any & bit_of(check)) != 0, (all & bit_of(check)) != 0);
}

/* A value that is not on offer comes last. `text` is NULL for values that differ. */
static void show_choice(GtkDropDown *drop_down, GVariant *choices, const char *text)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    guint selected = sc_text_map_size(choices);
    for (guint i = 0; i < sc_text_map_size(choices); i++) {
        const char *value = NULL;
        const char *label = NULL;
        sc_text_map_at(choices, i, &value, &label);
        g_ptr_array_add(labels, (gpointer)(label[0] != '\0' ? label : value));
        selected = g_strcmp0(value, text) == 0 ? i : selected;
    }
    if (selected == labels->len)
        g_ptr_array_add(labels, text == NULL      ? _("Mixed")
                                : text[0] == '\0' ? _("Not set")
                                                  : (gpointer)text);
    sc_drop_down_show(drop_down, labels, selected);
}

static void show(const ScValueControl *control, GtkWidget *input, const GPtrArray *texts)
{
    const ScClassProperty *property = control->property;
    const char *text = texts->pdata[0];
    for (guint i = 1; text != NULL && i < texts->len; i++)
        text = g_str_equal(text, texts->pdata[i]) ? text : NULL;
    const ScClassValueType type = shown_type(property);
    ScClassValue value;
    const bool valid = sc_class_value_parse(
        type == SC_CLASS_INTEGER ? SC_CLASS_NUMBER : property->type, texts->pdata[0], &value);
    if (type == SC_CLASS_FLAGS)
        show_flags(input, texts);
    else if (type == SC_CLASS_SWITCH)
        show_check(input, text == NULL, text != NULL && value.number != 0);
    else if (type == SC_CLASS_CHOICE)
        show_choice(GTK_DROP_DOWN(input), property->choices, text);
    else if (type == SC_CLASS_COLOR)
        sc_color_button_show(SC_COLOR_BUTTON(input), value.color, text == NULL);
    else if ((type == SC_CLASS_NUMBER || type == SC_CLASS_INTEGER) && valid &&
             sc_text(text)[0] != '\0')
        sc_entry_show_number(SC_ENTRY(input), value.number);
    else
        sc_entry_show(SC_ENTRY(input), text);
    sc_set_css_class(input, "error", !valid);
}

void sc_value_control_show(ScValueControl *control, const GPtrArray *texts)
{
    control->showing = true;
    if (texts->len > 0)
        show(control, gtk_widget_get_first_child(GTK_WIDGET(control)), texts);
    control->showing = false;
}
