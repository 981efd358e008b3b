/* Rows of keys and values. With several records it lists the keys of all, and a change to one key
 * leaves each record's others alone. */
#include "app/fields/field-private.h"
#include "app/widgets/entry.h"
#include "app/widgets/refresh.h"

#include <glib/gi18n.h>

#define ROW_KEY "sc-key"

enum {
    ROWS_INPUT
};

static GVariant *map_of(const ScField *field, const ScRecord *record)
{
    const ScProperty *property = sc_record_property(record->kind, field->property->key);
    return property != NULL ? *SC_FIELD(GVariant *const, record, property) : NULL;
}

/* NULL when the map lacks the key. */
static const char *look_up(GVariant *map, const char *key)
{
    const char *value = NULL;
    if (map != NULL)
        g_variant_lookup(map, key, "&s", &value);
    return value;
}

/* `key` takes the name `new_key` (NULL removes it) and the `value` (NULL keeps it), in its place.
 */
static GVariant *changed_map(GVariant *map, const char *key, const char *new_key, const char *value)
{
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE("a{ss}"));
    for (gsize i = 0; map != NULL && i < g_variant_n_children(map); i++) {
        const char *each = NULL;
        const char *old = NULL;
        g_variant_get_child(map, i, "{&s&s}", &each, &old);
        if (!g_str_equal(each, key))
            g_variant_builder_add(&builder, "{ss}", each, old);
        else if (new_key != NULL)
            g_variant_builder_add(&builder, "{ss}", new_key, value != NULL ? value : old);
    }
    if (value != NULL && look_up(map, key) == NULL)
        g_variant_builder_add(&builder, "{ss}", new_key, value);
    g_autoptr(GVariant) changed = g_variant_ref_sink(g_variant_builder_end(&builder));
    return g_variant_n_children(changed) > 0 ? g_steal_pointer(&changed) : NULL;
}

static void change(ScField *field, const char *key, const char *new_key, const char *value)
{
    ScWorkspace *workspace = sc_subject_workspace(field->subject);
    ScEdit *edit = sc_workspace_edit(workspace, _("Change Properties"));
    const GPtrArray *records = sc_subject_records(field->subject);
    for (guint i = 0; i < records->len; i++) {
        ScRecord *copy = sc_edit_change(edit, records->pdata[i]);
        const ScProperty *property = sc_record_property(copy->kind, field->property->key);
        g_autoptr(GVariant) old = map_of(field, copy);
        if (property != NULL)
            *SC_FIELD(GVariant *, copy, property) = changed_map(old, key, new_key, value);
    }
    sc_workspace_apply(workspace, edit);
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
    const char *value = look_up(map_of(field, records->pdata[0]), key);
    for (guint i = 1; i < records->len && value != NULL; i++) {
        if (g_strcmp0(value, look_up(map_of(field, records->pdata[i]), key)) != 0)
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
    append_entry(field, row, _("Key"), G_CALLBACK(on_key_typed));
    append_entry(field, row, _("Value"), G_CALLBACK(on_value_typed));
    GtkWidget *remove = sc_icon_button_new("list-remove-symbolic", _("Remove Property"), NULL);
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), field);
    gtk_box_append(GTK_BOX(row), remove);
    gtk_box_append(GTK_BOX(field->inputs[ROWS_INPUT]), row);
    return row;
}

/* Rows are used again, so that the focus survives a change. */
static void show(ScField *field)
{
    g_autoptr(GPtrArray) keys = all_keys(field);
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

static void on_add(ScField *field)
{
    g_autofree char *key = g_strdup("key");
    for (int number = 2; is_taken(field, key); number++) {
        g_free(key);
        key = g_strdup_printf("key%d", number);
    }
    change(field, key, key, "");
    show(field);
    GtkWidget *row = gtk_widget_get_last_child(field->inputs[ROWS_INPUT]);
    if (row != NULL)
        gtk_widget_grab_focus(gtk_widget_get_first_child(row));
}

static void build(ScField *field)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(field), GTK_ORIENTATION_VERTICAL);
    sc_field_add_input(field, ROWS_INPUT, gtk_box_new(GTK_ORIENTATION_VERTICAL, SC_SPACING / 2));
    GtkWidget *add = gtk_button_new_with_label(_("Add Property"));
    gtk_widget_set_name(add, "add-property");
    g_signal_connect_swapped(add, "clicked", G_CALLBACK(on_add), field);
    gtk_box_append(GTK_BOX(field), add);
}

const ScFieldEditor sc_map_editor = {build, show};
