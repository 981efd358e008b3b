#include "app/classes/link-control.h"

#include "app/widgets/parts.h"
#include "app/widgets/template.h"
#include "editor/edits/targets.h"
#include "model/level/hierarchy.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define TARGET_KEY "sc-target"
/* The rest is picked in the viewport. */
#define MAX_LISTED 10000

struct _ScLinkControl {
    GtkBox parent;
    ScSubject *subject;
    char *key;
    GtkMenuButton *choose;
    GtkToggleButton *pick;
    GtkLabel *label;
    GtkEditable *search;
    GtkListView *list;
    GtkFilterListModel *filtered;
};

G_DEFINE_FINAL_TYPE(ScLinkControl, sc_link_control, GTK_TYPE_BOX)

static void finalize(GObject *object)
{
    g_object_unref(SC_LINK_CONTROL(object)->subject);
    g_free(SC_LINK_CONTROL(object)->key);
    G_OBJECT_CLASS(sc_link_control_parent_class)->finalize(object);
}

static ScWorkspace *workspace_of(const ScLinkControl *control)
{
    return sc_subject_workspace(control->subject);
}

/* Linked copies repeat their members' titles. */
static char *title_of(const ScLevel *level, const ScRecord *node)
{
    g_autofree char *title = sc_record_title(level, node);
    if (node->parent == SC_NO_ID)
        return g_steal_pointer(&title);
    g_autofree char *group = sc_record_title(level, SC_RECORD(sc_level_parent_of(level, node)));
    /* Translators: a thing, and the group that it is in. */
    return g_strdup_printf(_("%s in %s"), title, group);
}

static void append_item(GListStore *items, const char *text, ScKey key)
{
    g_autoptr(GtkStringObject) item = gtk_string_object_new(text);
    g_object_set_data_full(G_OBJECT(item), TARGET_KEY, g_memdup2(&key, sizeof key), g_free);
    g_list_store_append(items, item);
}

/* Tiles and plain brushes come in their thousands. */
static bool is_listed(const ScRecord *node)
{
    return sc_is_classed(node) || sc_tile_or_brush(node) == NULL || sc_target_name_of(node) != NULL;
}

static void fill_list(ScLinkControl *control)
{
    static const ScKinds order[] = {SC_CLASSED_KINDS, SC_LINKABLE_KINDS & ~SC_CLASSED_KINDS};
    const ScLevel *level = sc_workspace_level(workspace_of(control));
    const ScSelection *selection = sc_workspace_selection(workspace_of(control));
    g_autoptr(GListStore) items = g_list_store_new(GTK_TYPE_STRING_OBJECT);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    append_item(items, _("None"), (ScKey){0});
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        for (ScWalk walk = sc_level_walk(level, order[i]);
             g_list_model_get_n_items(G_LIST_MODEL(items)) < MAX_LISTED && sc_walk_next(&walk);) {
            if (!is_listed(walk.record) ||
                sc_selection_contains(selection, sc_record_key(walk.record)))
                continue;
            char *title = title_of(level, walk.record);
            const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, title)) + 1;
            g_autofree char *text =
                count > 1 ? g_strdup_printf("%s · %u", title, count) : g_strdup(title);
            g_hash_table_insert(counts, title, GUINT_TO_POINTER(count));
            append_item(items, text, sc_record_key(walk.record));
        }
    }
    gtk_editable_set_text(control->search, "");
    gtk_filter_list_model_set_model(control->filtered, G_LIST_MODEL(items));
}

static void clear_link(const ScLinkControl *control)
{
    ScEdit *edit = sc_workspace_edit(workspace_of(control), _("Clear Link"));
    const GPtrArray *records = sc_subject_records(control->subject);
    for (guint i = 0; i < records->len; i++)
        sc_edit_clear_link(edit, records->pdata[i], control->key);
    sc_workspace_apply(workspace_of(control), edit);
}

static void on_chosen(ScLinkControl *control, guint position)
{
    g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(control->filtered), position);
    if (item == NULL)
        return;
    gtk_menu_button_popdown(control->choose);
    ScWorkspace *workspace = workspace_of(control);
    const ScKey target = *(const ScKey *)g_object_get_data(item, TARGET_KEY);
    const ScSelection *selection = sc_workspace_selection(workspace);
    g_autoptr(GError) error = NULL;
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    if (target.id == SC_NO_ID)
        clear_link(control);
    else if (!sc_link_nodes(sc_workspace_document(workspace), sc_selection_keys(selection),
                            sc_selection_count(selection), control->key, target, false, &error))
        sc_workspace_notify(workspace, "%s", error->message);
}

static void on_search_done(ScLinkControl *control)
{
    if (gtk_editable_get_text(control->search)[0] != '\0')
        on_chosen(control, 0);
}

static void on_search_stopped(ScLinkControl *control)
{
    gtk_menu_button_popdown(control->choose);
}

static void show_picking(ScLinkControl *control)
{
    const char *picked = sc_toolbox_picked_link(sc_workspace_toolbox(workspace_of(control)));
    gtk_toggle_button_set_active(control->pick, g_strcmp0(picked, control->key) == 0);
}

static void on_pick(ScLinkControl *control)
{
    sc_toolbox_pick_link(sc_workspace_toolbox(workspace_of(control)),
                         gtk_toggle_button_get_active(control->pick) ? control->key : NULL);
    gtk_widget_activate_action(GTK_WIDGET(control), "win.focus-viewport", NULL);
}

static void sc_link_control_class_init(ScLinkControlClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    sc_template_set(GTK_WIDGET_CLASS(klass), "link-control");
    SC_TEMPLATE_CHILDREN(klass, ScLinkControl, choose, pick, label, search, list, filtered);
    SC_TEMPLATE_CALLBACKS(klass, fill_list, on_chosen, on_search_done, on_search_stopped, on_pick);
}

static void sc_link_control_init(ScLinkControl *control)
{
    sc_template_init(GTK_WIDGET(control));
    /* A menu button centres its child, which would leave the label no room. */
    g_object_set(gtk_widget_get_parent(GTK_WIDGET(control->label)), "halign", GTK_ALIGN_FILL,
                 "margin-start", SC_SPACING, "margin-end", SC_SPACING, NULL);
    g_autoptr(GtkListItemFactory) factory = sc_text_factory_new();
    gtk_list_view_set_factory(control->list, factory);
}

GtkWidget *sc_link_control_new(ScSubject *subject, const ScClassProperty *property)
{
    ScLinkControl *control = g_object_new(SC_TYPE_LINK_CONTROL, NULL);
    control->subject = g_object_ref(subject);
    control->key = g_strdup(property->record.name);
    sc_describe(GTK_WIDGET(control->choose), sc_class_property_title(property), NULL);
    g_signal_connect_object(sc_workspace_toolbox(workspace_of(control)), "changed",
                            G_CALLBACK(show_picking), control, G_CONNECT_SWAPPED);
    return GTK_WIDGET(control);
}

static char *describe(const ScLevel *level, const char *value, const GPtrArray *targets)
{
    if (value[0] == '\0')
        return g_strdup(_("None"));
    if (targets == NULL)
        return g_strdup_printf(_("Missing: %s"), value);
    g_autofree char *title = title_of(level, targets->pdata[0]);
    /* Translators: the first target of a link, and how many more it has. */
    return targets->len > 1 ? g_strdup_printf(_("%s +%u"), title, targets->len - 1)
                            : g_steal_pointer(&title);
}

void sc_link_control_show(ScLinkControl *control, const ScLinkIndex *index, const GPtrArray *texts)
{
    const GPtrArray *records = sc_subject_records(control->subject);
    const char *value = texts->pdata[0];
    bool same = true;
    for (guint i = 1; i < texts->len; i++)
        same = same && g_str_equal(value, texts->pdata[i]);
    const GPtrArray *targets = sc_link_index_find(index, records->pdata[0], value);
    g_autofree char *text =
        same ? describe(sc_workspace_level(workspace_of(control)), value, targets)
             : g_strdup(_("Mixed"));
    gtk_label_set_text(control->label, text);
    sc_set_css_class(GTK_WIDGET(control->label), "error",
                     same && value[0] != '\0' && targets == NULL);
    show_picking(control);
}
