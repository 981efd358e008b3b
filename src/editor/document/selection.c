#include "editor/document/selection.h"

#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

#include <string.h>

struct _ScSelection {
    GObject parent;
    GArray *keys; /* ScKey, sorted */
};

G_DEFINE_FINAL_TYPE(ScSelection, sc_selection, G_TYPE_OBJECT)

static guint changed_signal;

static void finalize(GObject *object)
{
    g_array_unref(SC_SELECTION(object)->keys);
    G_OBJECT_CLASS(sc_selection_parent_class)->finalize(object);
}

static void sc_selection_class_init(ScSelectionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = g_signal_new("changed", SC_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static GArray *new_keys(void)
{
    return g_array_new(FALSE, FALSE, sizeof(ScKey));
}

static void sc_selection_init(ScSelection *selection)
{
    selection->keys = new_keys();
}

ScSelection *sc_selection_new(void)
{
    return g_object_new(SC_TYPE_SELECTION, NULL);
}

guint sc_selection_count(const ScSelection *selection)
{
    return selection->keys->len;
}

const ScKey *sc_selection_keys(const ScSelection *selection)
{
    return (const ScKey *)selection->keys->data;
}

static bool holds(const GArray *sorted, ScKey key)
{
    return sorted->len > 0 &&
           bsearch(&key, sorted->data, sorted->len, sizeof(ScKey), sc_key_compare) != NULL;
}

bool sc_selection_contains(const ScSelection *selection, ScKey key)
{
    return holds(selection->keys, key);
}

static ScBounds unite(const ScSelection *selection, const ScLevel *level,
                      ScBounds (*measure)(const ScLevel *level, const ScRecord *record))
{
    ScBounds bounds = sc_bounds_empty();
    /* Measuring each group by itself would take a pass over the level for each. */
    g_autoptr(GArray) all =
        sc_level_with_members(level, sc_selection_keys(selection), selection->keys->len);
    const ScRecord *group = NULL;
    for (guint i = 0; i < all->len; i++) {
        const ScRecord *record = sc_level_find(level, g_array_index(all, ScKey, i));
        if (sc_group_cast(record) != NULL)
            group = record;
        else if (record != NULL)
            bounds = sc_bounds_union(bounds, measure(level, record));
    }
    return group != NULL && sc_bounds_is_empty(bounds) ? measure(level, group) : bounds;
}

ScBounds sc_selection_bounds(const ScSelection *selection, const ScLevel *level)
{
    return unite(selection, level, sc_level_bounds_of);
}

ScBounds sc_selection_framed_bounds(const ScSelection *selection, const ScLevel *level)
{
    return unite(selection, level, sc_level_framed_bounds_of);
}

static void adopt(ScSelection *selection, GArray *sorted)
{
    g_autoptr(GArray) old = selection->keys;
    selection->keys = sorted;
    if (old->len != sorted->len ||
        (old->len > 0 && memcmp(old->data, sorted->data, old->len * sizeof(ScKey)) != 0))
        g_signal_emit(selection, changed_signal, 0);
}

void sc_selection_change(ScSelection *selection, ScSelectMode mode, const ScKey *keys, guint count)
{
    g_autoptr(GArray) given = g_array_append_vals(new_keys(), keys, count);
    g_array_sort(given, sc_key_compare);

    GArray *result = new_keys();
    for (guint i = 0; mode != SC_SELECT_REPLACE && i < selection->keys->len; i++) {
        const ScKey key = sc_selection_keys(selection)[i];
        if (!holds(given, key))
            g_array_append_val(result, key);
    }
    for (guint i = 0; mode != SC_SELECT_REMOVE && i < given->len; i++) {
        const ScKey key = g_array_index(given, ScKey, i);
        const bool repeated = i > 0 && sc_key_equal(key, g_array_index(given, ScKey, i - 1));
        if (!repeated && !(mode == SC_SELECT_TOGGLE && holds(selection->keys, key)))
            g_array_append_val(result, key);
    }
    g_array_sort(result, sc_key_compare);
    adopt(selection, result);
}

void sc_selection_clear(ScSelection *selection)
{
    adopt(selection, new_keys());
}

void sc_selection_prune(ScSelection *selection, const ScLevel *level)
{
    GArray *kept = new_keys();
    for (guint i = 0; i < selection->keys->len; i++) {
        const ScKey key = sc_selection_keys(selection)[i];
        const ScRecord *record = sc_level_find(level, key);
        if (record != NULL && !record->in_prefab)
            g_array_append_val(kept, key);
    }
    adopt(selection, kept);
}
