#include "app/widgets/key-list.h"

#include "model/level/record-title.h"

#include <string.h>

#define SC_TYPE_KEY_ITEM (sc_key_item_get_type())
G_DECLARE_FINAL_TYPE(ScKeyItem, sc_key_item, SC, KEY_ITEM, GObject)

struct _ScKeyItem {
    GObject parent;
    ScKey key;
};

G_DEFINE_FINAL_TYPE(ScKeyItem, sc_key_item, G_TYPE_OBJECT)

static void sc_key_item_class_init(ScKeyItemClass *klass)
{
}

static void sc_key_item_init(ScKeyItem *item)
{
}

ScKey sc_list_item_key(GtkListItem *item)
{
    return SC_KEY_ITEM(gtk_list_item_get_item(item))->key;
}

struct _ScKeyList {
    GObject parent;
    GArray *keys; /* ScKey */
    ScSelection *selection;
};

static GType get_item_type(GListModel *model)
{
    return SC_TYPE_KEY_ITEM;
}

static guint get_n_items(GListModel *model)
{
    return ((ScKeyList *)model)->keys->len;
}

static gpointer get_item(GListModel *model, guint position)
{
    if (position >= get_n_items(model))
        return NULL;
    ScKeyItem *item = g_object_new(SC_TYPE_KEY_ITEM, NULL);
    item->key = sc_key_list_key((ScKeyList *)model, position);
    return item;
}

static void list_interface_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

static gboolean is_selected(GtkSelectionModel *model, guint position)
{
    const ScKeyList *list = (ScKeyList *)model;
    return position < list->keys->len &&
           sc_selection_contains(list->selection, sc_key_list_key(list, position));
}

/* A mask over every row is a plain click, which also drops what the list does not show. */
static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    const ScKeyList *list = (ScKeyList *)model;
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    g_autoptr(GArray) dropped = g_array_new(FALSE, FALSE, sizeof(ScKey));
    GtkBitsetIter each;
    guint position = 0;
    for (bool more = gtk_bitset_iter_init_first(&each, mask, &position);
         more && position < list->keys->len; more = gtk_bitset_iter_next(&each, &position)) {
        const ScKey key = sc_key_list_key(list, position);
        g_array_append_val(gtk_bitset_contains(selected, position) ? keys : dropped, key);
    }
    const bool whole = keys->len + dropped->len == list->keys->len;
    if (!whole)
        sc_selection_change(list->selection, SC_SELECT_REMOVE, (ScKey *)dropped->data,
                            dropped->len);
    sc_selection_change(list->selection, whole ? SC_SELECT_REPLACE : SC_SELECT_ADD,
                        (ScKey *)keys->data, keys->len);
    return TRUE;
}

static void selection_interface_init(GtkSelectionModelInterface *interface)
{
    interface->is_selected = is_selected;
    interface->set_selection = set_selection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(ScKeyList, sc_key_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_interface_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL,
                                                        selection_interface_init))

static void finalize(GObject *object)
{
    ScKeyList *list = SC_KEY_LIST(object);
    g_array_unref(list->keys);
    g_object_unref(list->selection);
    G_OBJECT_CLASS(sc_key_list_parent_class)->finalize(object);
}

static void sc_key_list_class_init(ScKeyListClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void sc_key_list_init(ScKeyList *list)
{
    list->keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
}

static void on_selection_changed(ScKeyList *list)
{
    if (list->keys->len > 0)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(list), 0, list->keys->len);
}

ScKeyList *sc_key_list_new(ScSelection *selection)
{
    ScKeyList *list = g_object_new(SC_TYPE_KEY_LIST, NULL);
    list->selection = g_object_ref(selection);
    g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), list,
                            G_CONNECT_SWAPPED);
    return list;
}

static char *fold(const char *text)
{
    return g_str_is_ascii(text) ? g_ascii_strdown(text, -1) : g_utf8_casefold(text, -1);
}

GStrv sc_search_words(const char *search)
{
    g_autofree char *folded = fold(search);
    return g_strsplit(folded, " ", -1);
}

bool sc_search_matches(const ScLevel *level, const ScRecord *record, const char *const *words)
{
    if (words[0] == NULL)
        return true;
    g_autofree char *title = sc_record_title(level, record);
    g_autofree char *folded = fold(title);
    size_t i = 0;
    while (words[i] != NULL && strstr(folded, words[i]) != NULL)
        i++;
    return words[i] == NULL;
}

/* Tells the view only of the stretch between the first and the last difference. */
void sc_key_list_take(ScKeyList *list, GArray *keys)
{
    g_autoptr(GArray) old = list->keys;
    list->keys = keys;
    const ScKey *before = (ScKey *)old->data;
    const ScKey *after = (ScKey *)keys->data;
    const guint shorter = MIN(old->len, keys->len);
    guint head = 0;
    while (head < shorter && sc_key_equal(before[head], after[head]))
        head++;
    guint tail = 0;
    while (head + tail < shorter &&
           sc_key_equal(before[old->len - 1 - tail], after[keys->len - 1 - tail]))
        tail++;
    if (head + tail < MAX(old->len, keys->len))
        g_list_model_items_changed(G_LIST_MODEL(list), head, old->len - head - tail,
                                   keys->len - head - tail);
}

guint sc_key_list_find(const ScKeyList *list, ScKey key)
{
    for (guint position = 0; position < list->keys->len; position++) {
        if (sc_key_equal(sc_key_list_key(list, position), key))
            return position;
    }
    return GTK_INVALID_LIST_POSITION;
}

ScKey sc_key_list_key(const ScKeyList *list, guint position)
{
    return g_array_index(list->keys, ScKey, position);
}
