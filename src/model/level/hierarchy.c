#include "model/level/hierarchy.h"

static const ScGroup *find_group(const ScLevel *level, ScId id)
{
    return id != SC_NO_ID ? sc_group_cast(sc_level_find(level, (ScKey){SC_KIND_GROUP, id})) : NULL;
}

const ScGroup *sc_level_parent_of(const ScLevel *level, const ScRecord *record)
{
    return record != NULL ? find_group(level, record->parent) : NULL;
}

bool sc_level_is_inside(const ScLevel *level, const ScRecord *record, ScId group)
{
    while (record != NULL && record->parent != SC_NO_ID && record->parent != group)
        record = SC_RECORD(sc_level_parent_of(level, record));
    return record != NULL && record->parent != SC_NO_ID;
}

static GHashTable *groups_among(const ScKey *keys, guint count)
{
    GHashTable *groups = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++) {
        if (keys[i].kind == SC_KIND_GROUP)
            g_hash_table_add(groups, GUINT_TO_POINTER(keys[i].id));
    }
    return groups;
}

static bool is_inside_any(const ScLevel *level, const ScRecord *record, GHashTable *groups)
{
    for (; record != NULL && record->parent != SC_NO_ID;
         record = SC_RECORD(sc_level_parent_of(level, record))) {
        if (g_hash_table_contains(groups, GUINT_TO_POINTER(record->parent)))
            return true;
    }
    return false;
}

ScKey sc_level_node_of(const ScLevel *level, ScKey key)
{
    const ScRecord *chunk = key.kind == SC_KIND_TERRAIN_CHUNK ? sc_level_find(level, key) : NULL;
    return chunk != NULL ? (ScKey){SC_KIND_TERRAIN, sc_terrain_chunk_cast(chunk)->terrain} : key;
}

/* They come before all nodes. */
static void prepend_chunks(const ScLevel *level, GArray *sorted)
{
    g_autoptr(GArray) chunks = g_array_new(FALSE, FALSE, sizeof(ScKey));
    const ScKinds kinds = sorted->len > 0 ? SC_KIND_BIT(SC_KIND_TERRAIN_CHUNK) : 0;
    for (ScWalk walk = sc_level_walk_all(level, kinds); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        const ScKey terrain = {SC_KIND_TERRAIN, sc_terrain_chunk_cast(walk.record)->terrain};
        if (g_array_binary_search(sorted, &terrain, sc_key_compare, NULL))
            g_array_append_val(chunks, key);
    }
    guint place = 0;
    while (place < sorted->len && g_array_index(sorted, ScKey, place).kind < SC_KIND_TERRAIN_CHUNK)
        place++;
    g_array_insert_vals(sorted, place, chunks->data, chunks->len);
}

GArray *sc_level_with_members(const ScLevel *level, const ScKey *keys, guint count)
{
    g_autoptr(GHashTable) groups = groups_among(keys, count);
    GArray *all = sc_level_without_members(level, keys, count);
    const ScKinds kinds = g_hash_table_size(groups) > 0 ? SC_NODE_KINDS : 0;
    for (ScWalk walk = sc_level_walk_all(level, kinds); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (is_inside_any(level, walk.record, groups))
            g_array_append_val(all, key);
    }
    /* One group and its members are in order already, and sorting costs more than finding them. */
    const ScKey *found = (const ScKey *)all->data;
    guint sorted = 1;
    while (sorted < all->len && sc_key_compare(&found[sorted - 1], &found[sorted]) < 0)
        sorted++;
    if (sorted < all->len)
        g_array_sort(all, sc_key_compare);
    prepend_chunks(level, all);
    return all;
}

GArray *sc_level_without_members(const ScLevel *level, const ScKey *keys, guint count)
{
    g_autoptr(GHashTable) groups = groups_among(keys, count);
    GArray *outer = g_array_sized_new(FALSE, FALSE, sizeof(ScKey), count);
    for (guint i = 0; i < count; i++) {
        if (g_hash_table_size(groups) == 0 ||
            !is_inside_any(level, sc_level_find(level, keys[i]), groups))
            g_array_append_val(outer, keys[i]);
    }
    return outer;
}

ScKey sc_level_outermost(const ScLevel *level, ScKey key, ScId open_group)
{
    const ScRecord *open = SC_RECORD(find_group(level, open_group));
    for (const ScRecord *record = sc_level_find(level, sc_level_node_of(level, key));
         record != NULL; record = SC_RECORD(sc_level_parent_of(level, record))) {
        key = sc_record_key(record);
        if (record->parent == open_group || sc_level_is_inside(level, open, record->parent))
            break;
    }
    return key;
}

ScId sc_level_original_group(const ScLevel *level, ScId group)
{
    /* An edit may have made a loop, which is yet to be refused. */
    for (int steps = 0; steps <= 2 * SC_MAX_GROUP_DEPTH; steps++) {
        const ScGroup *found = find_group(level, group);
        if (found == NULL)
            break;
        const ScId next =
            found->copy_of != SC_NO_ID ? found->copy_of : found->placed.record.original;
        if (next == SC_NO_ID)
            break;
        group = next;
    }
    return group;
}

const ScGroup *sc_level_prefab(const ScLevel *level, ScId id)
{
    const ScGroup *group = find_group(level, id);
    return group != NULL && group->prefab ? group : NULL;
}

GPtrArray *sc_level_members(const ScLevel *level, const ScGroup *group)
{
    const ScRecord *record = &group->placed.record;
    GPtrArray *members = g_ptr_array_new();
    for (ScWalk walk = sc_level_walk_all(level, SC_NODE_KINDS); sc_walk_next(&walk);) {
        if (walk.record->in_prefab == record->in_prefab &&
            sc_level_is_inside(level, walk.record, record->id))
            g_ptr_array_add(members, SC_RECORD(walk.record));
    }
    return members;
}

void sc_node_detach(ScRecord *record)
{
    record->parent = record->original = record->owner = SC_NO_ID;
    g_clear_pointer(&record->local, sc_record_unref);
}

bool sc_node_switch_is_own(const ScRecord *record, ScSwitch which)
{
    return sc_switch_is_on(record->local != NULL ? record->local : record, which);
}
