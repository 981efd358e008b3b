#include "editor/edits/extract.h"

#include "editor/edits/merge.h"
#include "model/level/hierarchy.h"

static void copy_needs(ScLevel *copy, const ScLevel *level, const ScRecord *record)
{
    g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(ScKey));
    sc_collect_references(record, needs);
    for (guint i = 0; i < needs->len; i++) {
        const ScKey key = g_array_index(needs, ScKey, i);
        if (key.kind == SC_KIND_GROUP || sc_level_find(copy, key) != NULL)
            continue;
        sc_level_swap(copy, key, sc_record_ref(sc_level_find(level, key)));
        copy_needs(copy, level, sc_level_find(level, key));
    }
}

static bool has_group(const GArray *keys, ScId id)
{
    return bsearch(&(ScKey){SC_KIND_GROUP, id}, keys->data, keys->len, sizeof(ScKey),
                   sc_key_compare) != NULL;
}

static bool has_all_originals(const ScLevel *level, const GArray *keys)
{
    for (guint i = 0; i < keys->len; i++) {
        const ScRecord *node = sc_level_find(level, g_array_index(keys, ScKey, i));
        const ScId original = node->kind == SC_KIND_GROUP ? sc_group_cast(node)->copy_of : SC_NO_ID;
        if ((original != SC_NO_ID && !has_group(keys, original)) ||
            (node->owner != SC_NO_ID && !has_group(keys, node->owner)))
            return false;
    }
    return true;
}

/* Instances are numbered up from SC_MAX_ID + 1. This puts them after the level's own nodes. */
static ScId authored_id(const ScLevel *level, ScKind kind, ScId id)
{
    return id > SC_MAX_ID ? sc_level_free_id(level, kind) + (id - SC_MAX_ID - 1) : id;
}

static void unlink_node(const ScLevel *level, ScRecord *node)
{
    node->id = authored_id(level, node->kind, node->id);
    node->parent = authored_id(level, SC_KIND_GROUP, node->parent);
    node->original = node->owner = SC_NO_ID;
    if (node->kind == SC_KIND_GROUP)
        ((ScGroup *)node)->copy_of = SC_NO_ID;
}

ScLevel *sc_level_extract(const ScLevel *level, const GArray *keys)
{
    ScLevel *copy = sc_level_new_bare();
    const bool linked = has_all_originals(level, keys);
    for (guint i = 0; i < keys->len; i++) {
        ScRecord *node = sc_record_copy(sc_level_find(level, g_array_index(keys, ScKey, i)));
        node->excluded = false;
        if (node->parent != SC_NO_ID && !has_group(keys, node->parent))
            sc_node_detach(node);
        if (!linked)
            unlink_node(level, node);
        sc_level_swap(copy, sc_record_key(node), node);
        copy_needs(copy, level, node);
    }
    return copy;
}
