#include "app/classes/class-section.h"

#include "app/classes/link-control.h"
#include "app/classes/value-control.h"
#include "app/fields/field.h"
#include "app/widgets/form-row.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "editor/edits/classes.h"
#include "editor/edits/targets.h"

#include <glib/gi18n.h>

#define HELP_LINES 3

typedef struct {
    GtkWidget *control, *reset;
} Row;

G_DECLARE_FINAL_TYPE(ScClassSection, sc_class_section, SC, CLASS_SECTION, GtkBox)

struct _ScClassSection {
    GtkBox parent;
    ScSubject *subject;
    GtkWidget *help, *form;
    GPtrArray *properties; /* ScClassProperty, that the rows were made for */
    GArray *rows;          /* Row, one for each */
};

G_DEFINE_FINAL_TYPE(ScClassSection, sc_class_section, GTK_TYPE_BOX)

static void finalize(GObject *object)
{
    ScClassSection *section = SC_CLASS_SECTION(object);
    g_object_unref(section->subject);
    g_ptr_array_unref(section->properties);
    g_array_unref(section->rows);
    G_OBJECT_CLASS(sc_class_section_parent_class)->finalize(object);
}

static void sc_class_section_class_init(ScClassSectionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void sc_class_section_init(ScClassSection *section)
{
    g_object_set(section, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", SC_SPACING / 2, NULL);
    section->properties = sc_record_list_new();
    section->rows = g_array_new(FALSE, FALSE, sizeof(Row));
}

static const ScLevel *level_of(const ScClassSection *section)
{
    return sc_workspace_level(sc_subject_workspace(section->subject));
}

static bool has_only_classed(ScSubject *subject)
{
    const GPtrArray *records = sc_subject_records(subject);
    for (guint i = 0; i < records->len; i++) {
        if (!sc_is_classed(records->pdata[i]))
            return false;
    }
    return records->len > 0;
}

static const char *value_of(const ScLevel *level, const ScRecord *node, const char *key)
{
    const char *own = sc_text_map_get(sc_properties_of(node), key);
    const ScClassProperty *property =
        own == NULL ? sc_object_class_property(sc_class_of(level, node), key) : NULL;
    return sc_text(property != NULL ? property->fallback : own);
}

/* `widget` is a row's control, or its button that brings the default back. */
static void on_edited(ScClassSection *section, GtkWidget *widget)
{
    guint index = 0;
    const Row *rows = (const Row *)section->rows->data;
    while (index < section->rows->len && rows[index].control != widget &&
           rows[index].reset != widget)
        index++;
    if (index == section->rows->len || !has_only_classed(section->subject))
        return;
    const ScClassProperty *property = section->properties->pdata[index];
    const char *key = property->record.name;
    ScEdit *edit = sc_subject_edit(section->subject, sc_class_property_title(property));
    const GPtrArray *records = sc_subject_records(section->subject);
    for (guint i = 0; i < records->len; i++) {
        const char *old = value_of(level_of(section), records->pdata[i], key);
        g_autofree char *value = widget == rows[index].control
                                     ? sc_value_control_result(SC_VALUE_CONTROL(widget), old)
                                     : NULL;
        sc_edit_set_property(edit, records->pdata[i], key, value);
    }
    sc_subject_apply(section->subject, edit);
}

static char *tooltip_of(const ScClassProperty *property)
{
    g_autofree char *key = g_strdup_printf(_("Key: %s"), property->record.name);
    return property->help != NULL ? g_strconcat(property->help, "\n\n", key, NULL)
                                  : g_steal_pointer(&key);
}

static void add_row(ScClassSection *section, const ScClassProperty *property)
{
    const bool link = property->type == SC_CLASS_LINK;
    const Row row = {
        (link ? sc_link_control_new : sc_value_control_new)(section->subject, property),
        sc_icon_button_new("edit-undo-symbolic", _("Use the Default"), NULL)};
    g_autofree char *name = g_strconcat("property-", property->record.name, NULL);
    gtk_widget_set_name(row.control, name);
    gtk_widget_set_name(row.reset, "use-default");
    gtk_widget_set_valign(row.reset, GTK_ALIGN_CENTER);
    if (!link)
        g_signal_connect_swapped(row.control, "edited", G_CALLBACK(on_edited), section);
    g_signal_connect_swapped(row.reset, "clicked", G_CALLBACK(on_edited), section);
    /* FGD files call it "Name", and the inspector has one of those already. */
    const bool is_target_name = g_str_equal(property->record.name, SC_TARGET_NAME_KEY);
    GtkWidget *line = sc_form_row_new(
        is_target_name ? _("Target name") : sc_class_property_title(property), row.control);
    gtk_box_append(GTK_BOX(line), row.reset);
    g_autofree char *tooltip = tooltip_of(property);
    gtk_widget_set_tooltip_text(line, tooltip);
    gtk_box_append(GTK_BOX(section->form), line);
    g_array_append_val(section->rows, row);
}

/* Rows stay while they can, so that the focus survives a change. */
static void build_rows(ScClassSection *section)
{
    g_autoptr(GPtrArray) wanted =
        sc_shared_class_properties(level_of(section), sc_subject_records(section->subject));
    bool same = wanted->len == section->properties->len;
    for (guint i = 0; same && i < wanted->len; i++)
        same = sc_record_equal(wanted->pdata[i], section->properties->pdata[i]);
    if (same)
        return;
    g_array_set_size(section->rows, 0);
    sc_box_clear(GTK_BOX(section->form));
    g_ptr_array_unref(section->properties);
    section->properties = g_steal_pointer(&wanted);
    for (guint i = 0; i < section->properties->len; i++)
        add_row(section, section->properties->pdata[i]);
}

/* `index` is made when it is first needed. */
static void show_row(const ScClassSection *section, const ScClassProperty *property, const Row *row,
                     ScLinkIndex **index)
{
    const GPtrArray *records = sc_subject_records(section->subject);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    bool any_set = false;
    for (guint i = 0; i < records->len; i++) {
        const char *key = property->record.name;
        g_ptr_array_add(texts, (gpointer)value_of(level_of(section), records->pdata[i], key));
        any_set = any_set || sc_text_map_get(sc_properties_of(records->pdata[i]), key) != NULL;
    }
    /* A link's list has None, and needs the room. */
    gtk_widget_set_visible(row->reset,
                           property->type != SC_CLASS_LINK || property->fallback != NULL);
    gtk_widget_set_sensitive(row->reset, any_set);
    gtk_widget_set_opacity(row->reset, any_set);
    if (property->type != SC_CLASS_LINK) {
        sc_value_control_show(SC_VALUE_CONTROL(row->control), texts);
        return;
    }
    *index = *index != NULL ? *index : sc_link_index_new(level_of(section));
    sc_link_control_show(SC_LINK_CONTROL(row->control), *index, texts);
}

static void refresh(GtkWidget *widget)
{
    ScClassSection *section = SC_CLASS_SECTION(widget);
    if (!has_only_classed(section->subject))
        return;
    ScValue name;
    const char *help = sc_subject_get(section->subject, "class", 0, &name)
                           ? sc_profile_class(sc_level_profile(level_of(section)), name.text)->help
                           : NULL;
    /* The limit on lines counts for each paragraph. */
    g_autofree char *flowed = g_strdelimit(g_strdup(sc_text(help)), "\n", ' ');
    gtk_label_set_text(GTK_LABEL(section->help), flowed);
    gtk_widget_set_tooltip_text(section->help, help);
    gtk_widget_set_visible(section->help, help != NULL);
    build_rows(section);
    g_autoptr(ScLinkIndex) index = NULL;
    for (guint i = 0; i < section->rows->len; i++)
        show_row(section, section->properties->pdata[i], &g_array_index(section->rows, Row, i),
                 &index);
}

static void show_if_meant(GtkWidget *section, ScSubject *subject)
{
    gtk_widget_set_visible(section, has_only_classed(subject));
}

GtkWidget *sc_class_section_new(ScSubject *subject)
{
    ScClassSection *section = g_object_new(sc_class_section_get_type(), NULL);
    GtkBox *box = GTK_BOX(section);
    section->subject = g_object_ref(subject);
    sc_fields_append(box, subject, _("In the Game"), (const char *[]){"class", NULL});
    GtkWidget *edit =
        sc_icon_button_new("document-edit-symbolic", _("Edit Classes…"), "win.edit-classes");
    gtk_widget_set_name(edit, "edit-classes");
    gtk_box_append(GTK_BOX(gtk_widget_get_last_child(GTK_WIDGET(box))), edit);
    section->help = sc_note_new("");
    g_object_set(section->help, "lines", HELP_LINES, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_box_append(box, section->help);
    section->form = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 SC_SPACING / 2, NULL);
    gtk_box_append(box, section->form);
    sc_fields_append(box, subject, NULL, (const char *[]){"properties", NULL});

    GtkWidget *widget = GTK_WIDGET(section);
    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(subject), "changed");
    sc_refresh_on_kinds(widget, sc_workspace_document(sc_subject_workspace(subject)),
                        SC_LINKABLE_KINDS);
    g_signal_connect_object(subject, "changed", G_CALLBACK(show_if_meant), section,
                            G_CONNECT_SWAPPED);
    show_if_meant(widget, subject);
    return widget;
}
