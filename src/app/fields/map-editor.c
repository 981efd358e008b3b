/* Rows of keys and values. With several records it lists the keys of all, and a change to one key
 * leaves each record's others alone. */
#include "app/fields/field-private.h"
#include "app/widgets/entry.h"
#include "app/widgets/refresh.h"
#include "editor/edits/classes.h"
#include "editor/edits/targets.h"

#include <glib/gi18n.h>

#define ROW_KEY "sc-key"

enum {
    ROWS_INPUT
};

/* And not an object's keys and values. */
static bool lists_choices(const ScField *field)
{
    return g_str_equal(field->property->key, "choices");
}

static GVariant *map_of(const ScField *field, const ScRecord *record)
{
    const ScProperty *property = sc_record_property(record->kind, field->property->key);
    return property != NULL ? *SC_FIELD(GVariant *const, record, property) : NULL;
}

/* `key` takes the name `new_key` (NULL removes it) or the `value`, in its place. */
static void change(ScField *field, const char *key, const char *new_key, const char *value)
{
    ScEdit *edit = sc_subject_edit(field->subject, _(field->property->label));
    const GPtrArray *records = sc_subject_records(field->subject);
    for (guint i = 0; i < records->len; i++) {
        const ScRecord *record = records->pdata[i];
        const ScProperty *property = sc_record_property(record->kind, field->property->key);
        if (property == NULL)
            continue;
        GVariant **map =
            SC_FIELD(GVariant *, sc_subject_change(field->subject, edit, record), property);
        if (new_key != NULL && value == NULL)
            sc_text_map_rename(map, key, new_key);
        else if (sc_is_classed(record))
            sc_edit_set_property(edit, record, key, value);
        else
            sc_text_map_set(map, key, value);
    }
    sc_subject_apply(field->subject, edit);
}

/* The keys of all records, in order of first use. They belong to the records. */
static GPtrArray *all_keys(const ScField *field)
{
    const GPtrArray *records = sc_subject_records(field->subject);
    GPtrArray *keys = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < records->len; i++) {
        GVariant *map = map_of(field, records->pdata[i]);
        for (gsize j = 0; map != NULL && j < g_variant_n_children(map); j++) {
            char *key = NULL;
            g_variant_get_child(map, j, "{&s&s}", &key, NULL);
            if (g_hash_table_add(seen, key))
                g_ptr_array_add(keys, key);
        }
    }
    return keys;
}

static bool is_taken(const ScField *field, const char *key)
{
    g_autoptr(GPtrArray) keys = all_keys(field);
    return g_ptr_array_find_with_equal_func(keys, key, g_str_equal, NULL);
}

/* NULL when the records differ. */
static const char *shared_value(const ScField *field, const char *key)
{
    const GPtrArray *records = sc_subject_records(field->subject);
    const char *value = sc_text_map_get(map_of(field, records->pdata[0]), key);
    for (guint i = 1; i < records->len && value != NULL; i++) {
        if (g_strcmp0(value, sc_text_map_get(map_of(field, records->pdata[i]), key)) != 0)
            value = NULL;
    }
    return value;
}

static const char *key_of(GtkWidget *control)
{
    return g_object_get_data(G_OBJECT(gtk_widget_get_parent(control)), ROW_KEY);
}

/* The row's value may be typed before the rows are shown again. */
static void rename_key(ScField *field, GtkWidget *entry, const char *new_key)
{
    change(field, key_of(entry), new_key, NULL);
    g_object_set_data_full(G_OBJECT(gtk_widget_get_parent(entry)), ROW_KEY, g_strdup(new_key),
                           g_free);
}

static void on_key_typed(ScField *field, const char *new_key, GtkWidget *entry)
{
    ScWorkspace *workspace = sc_subject_workspace(field->subject);
    if (new_key[0] == '\0')
        sc_workspace_notify(workspace, _("A property needs a key"));
    else if (is_taken(field, new_key))
        sc_workspace_notify(workspace, _("There already is a property “%s”"), new_key);
    else
        rename_key(field, entry, new_key);
    sc_refresh_queue(GTK_WIDGET(field));
}

static void on_value_typed(ScField *field, const char *value, GtkWidget *entry)
{
    change(field, key_of(entry), key_of(entry), value);
}

static void on_remove(ScField *field, GtkWidget *button)
{
    change(field, key_of(button), NULL, NULL);
}

static void append_entry(ScField *field, GtkWidget *row, const char *name, GCallback on_typed)
{
    GtkWidget *entry = sc_entry_new();
    gtk_widget_set_hexpand(entry, TRUE);
    sc_describe(entry, name, name);
    g_signal_connect_swapped(entry, "committed", on_typed, field);
    gtk_box_append(GTK_BOX(row), entry);
}

static GtkWidget *append_row(ScField *field)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SC_SPACING / 2);
    append_entry(field, row, lists_choices(field) ? _("Value") : _("Key"),
                 G_CALLBACK(on_key_typed));
    append_entry(field, row, lists_choices(field) ? _("Label") : _("Value"),
                 G_CALLBACK(on_value_typed));
    GtkWidget *remove =
        sc_icon_button_new("list-remove-symbolic",
                           lists_choices(field) ? _("Remove Value") : _("Remove Property"), NULL);
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), field);
    gtk_box_append(GTK_BOX(row), remove);
    gtk_box_append(GTK_BOX(field->inputs[ROWS_INPUT]), row);
    return row;
}

/* Rows are used again, so that the focus survives a change. */
static void show(ScField *field)
{
    g_autoptr(GPtrArray) keys = all_keys(field);
    /* A class's properties have controls of their own. */
    g_autoptr(GPtrArray) typed =
        sc_shared_class_properties(sc_workspace_level(sc_subject_workspace(field->subject)),
                                   sc_subject_records(field->subject));
    for (guint i = keys->len; i-- > 0;) {
        if (sc_record_list_find(typed, keys->pdata[i]) != NULL)
            g_ptr_array_remove_index(keys, i);
    }
    GtkWidget *row = gtk_widget_get_first_child(field->inputs[ROWS_INPUT]);
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        row = row != NULL ? row : append_row(field);
        g_object_set_data_full(G_OBJECT(row), ROW_KEY, g_strdup(key), g_free);
        GtkWidget *key_entry = gtk_widget_get_first_child(row);
        sc_entry_show(SC_ENTRY(key_entry), key);
        sc_entry_show(SC_ENTRY(gtk_widget_get_next_sibling(key_entry)), shared_value(field, key));
        row = gtk_widget_get_next_sibling(row);
    }
    while (row != NULL) {
        GtkWidget *next = gtk_widget_get_next_sibling(row);
        gtk_box_remove(GTK_BOX(field->inputs[ROWS_INPUT]), row);
        row = next;
    }
}

/* The choices of a class's property count up from 0, and its flags are bits. */
static char *proposed_key(const ScField *field, guint number)
{
    const GPtrArray *records = sc_subject_records(field->subject);
    const ScClassProperty *owner =
        records->len > 0 ? sc_class_property_cast(records->pdata[0]) : NULL;
    if (owner != NULL)
        return g_strdup_printf("%.0f",
                               owner->type == SC_CLASS_FLAGS ? ldexp(1, (int)number) : number);
    return number > 0 ? g_strdup_printf("key%u", number + 1) : g_strdup("key");
}

static void on_add(ScField *field)
{
    g_autofree char *key = proposed_key(field, 0);
    for (guint number = 1; is_taken(field, key) && number < DBL_MAX_EXP; number++) {
        g_free(key);
        key = proposed_key(field, number);
    }
    change(field, key, key, "");
    show(field);
    GtkWidget *row = gtk_widget_get_last_child(field->inputs[ROWS_INPUT]);
    if (row != NULL)
        gtk_widget_grab_focus(lists_choices(field)
                                  ? gtk_widget_get_next_sibling(gtk_widget_get_first_child(row))
                                  : gtk_widget_get_first_child(row));
}

static void build(ScField *field)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(field), GTK_ORIENTATION_VERTICAL);
    sc_field_add_input(field, ROWS_INPUT, gtk_box_new(GTK_ORIENTATION_VERTICAL, SC_SPACING / 2));
    GtkWidget *add =
        gtk_button_new_with_label(lists_choices(field) ? _("Add Value") : _("Add Property"));
    gtk_widget_set_name(add, "add-property");
    g_signal_connect_swapped(add, "clicked", G_CALLBACK(on_add), field);
    gtk_box_append(GTK_BOX(field), add);
}

const ScFieldEditor sc_map_editor = {build, show};
