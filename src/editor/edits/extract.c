#include "editor/edits/extract.h"

#include "editor/edits/merge.h"
#include "editor/edits/targets.h"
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

static int compare_instances(gconstpointer a, gconstpointer b)
{
    const ScId first = (*(const ScRecord *const *)a)->original;
    const ScId second = (*(const ScRecord *const *)b)->original;
    return (first > second) - (first < second);
}

/* Maps each instance among the keys to an id after the level's own. They keep the order of their
 * originals, by which the members of two copies are paired. */
static GHashTable *number_instances(const ScLevel *level, const GArray *keys)
{
    g_autoptr(GPtrArray) instances = g_ptr_array_new();
    for (guint i = 0; i < keys->len; i++) {
        const ScRecord *node = sc_level_find(level, g_array_index(keys, ScKey, i));
        if (node->original != SC_NO_ID)
            g_ptr_array_add(instances, SC_RECORD(node));
    }
    g_ptr_array_sort(instances, compare_instances);
    GHashTable *ids = g_hash_table_new(NULL, NULL);
    guint counts[SC_LEVEL_KIND_COUNT] = {0};
    for (guint i = 0; i < instances->len; i++) {
        const ScKind kind = SC_RECORD(instances->pdata[i])->kind;
        g_hash_table_insert(ids, instances->pdata[i],
                            GUINT_TO_POINTER(sc_level_free_id(level, kind) + counts[kind]++));
    }
    return ids;
}

static ScId authored_id(const ScLevel *level, GHashTable *ids, ScKey key)
{
    return key.id > SC_MAX_ID
               ? GPOINTER_TO_UINT(g_hash_table_lookup(ids, sc_level_find(level, key)))
               : key.id;
}

static void unlink_node(const ScLevel *level, GHashTable *ids, ScRecord *node)
{
    node->id = authored_id(level, ids, sc_record_key(node));
    node->parent = authored_id(level, ids, (ScKey){SC_KIND_GROUP, node->parent});
    node->original = node->owner = SC_NO_ID;
    if (node->kind == SC_KIND_TERRAIN_CHUNK) {
        ScId *terrain = &((ScTerrainChunk *)node)->terrain;
        *terrain = authored_id(level, ids, (ScKey){SC_KIND_TERRAIN, *terrain});
    }
    ScGroup *group = node->kind == SC_KIND_GROUP ? (ScGroup *)node : NULL;
    if (group == NULL || group->copy_of == SC_NO_ID)
        return;
    const ScKey original = {SC_KIND_GROUP, sc_level_original_group(level, group->copy_of)};
    group->former_original = sc_record_ref(sc_level_find(level, original));
    sc_group_copy_path(sc_group_cast(group->former_original), group);
    group->copy_of = SC_NO_ID;
}

static GHashTable *groups_among(const GArray *keys)
{
    GHashTable *groups = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < keys->len && g_array_index(keys, ScKey, i).kind == SC_KIND_GROUP; i++)
        g_hash_table_add(groups, GUINT_TO_POINTER(g_array_index(keys, ScKey, i).id));
    return groups;
}

/* Those that its nodes have, so that they keep their types and links in another level. */
static void copy_classes(ScLevel *copy, const ScLevel *level)
{
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) classes = sc_record_list_new();
    for (ScWalk walk = sc_level_walk_all(copy, SC_CLASSED_KINDS); sc_walk_next(&walk);) {
        const ScRecord *found =
            sc_is_classed(walk.record) ? &sc_class_of(level, walk.record)->record : NULL;
        if (found != NULL && found->name != NULL && g_hash_table_add(used, SC_RECORD(found)))
            g_ptr_array_add(classes, sc_record_ref(found));
    }
    if (classes->len == 0)
        return;
    ScProfile *profile = sc_profile_new();
    g_ptr_array_unref(profile->classes);
    profile->classes = g_steal_pointer(&classes);
    sc_record_unref(sc_level_swap(copy, sc_record_key(SC_RECORD(profile)), SC_RECORD(profile)));
}

ScLevel *sc_level_extract(const ScLevel *level, const GArray *keys)
{
    ScLevel *copy = sc_level_new_bare();
    g_autoptr(GHashTable) ids =
        has_all_originals(level, keys) ? NULL : number_instances(level, keys);
    g_autoptr(ScLinkIndex) links = ids != NULL ? sc_link_index_new(level) : NULL;
    g_autoptr(GHashTable) groups = groups_among(keys);
    for (guint i = 0; i < keys->len; i++) {
        const ScRecord *source = sc_level_find(level, g_array_index(keys, ScKey, i));
        ScRecord *node = sc_record_copy(source);
        if (links != NULL)
            sc_flatten_links(level, links, groups, source, node);
        node->excluded = false;
        if (node->parent != SC_NO_ID && !has_group(keys, node->parent))
            sc_node_detach(node);
        if (ids != NULL)
            unlink_node(level, ids, node);
        sc_level_swap(copy, sc_record_key(node), node);
        copy_needs(copy, level, node);
    }
    copy_classes(copy, level);
    return copy;
}

static bool can_relink(const ScLevel *extracted, const ScRecord *original, const ScLevel *level,
                       ScId destination)
{
    if (sc_level_find(extracted, sc_record_key(original)) != NULL)
        return true;
    /* A group cannot hold a copy of itself. */
    for (const ScRecord *group = sc_level_find(level, (ScKey){SC_KIND_GROUP, destination});
         group != NULL; group = SC_RECORD(sc_level_parent_of(level, group))) {
        if (sc_level_original_group(level, group->id) == original->id)
            return false;
    }
    /* The very record, since ids mean nothing in another level. */
    return sc_level_find(level, sc_record_key(original)) == original;
}

static bool is_in_relinked(const ScLevel *relinked, const ScRecord *node)
{
    const ScGroup *group = sc_level_parent_of(relinked, node);
    while (group != NULL && (group->former_original == NULL || group->copy_of == SC_NO_ID))
        group = sc_level_parent_of(relinked, &group->placed.record);
    return group != NULL;
}

/* Nothing is derived from what this changes, so the copies need no finishing. */
ScLevel *sc_level_relink(const ScLevel *extracted, const ScLevel *level, ScId destination)
{
    ScLevel *relinked = sc_level_copy(extracted);
    for (ScWalk walk = sc_level_walk(extracted, SC_KIND_BIT(SC_KIND_GROUP)); sc_walk_next(&walk);) {
        const ScRecord *original = sc_group_cast(walk.record)->former_original;
        if (original == NULL || !can_relink(extracted, original, level, destination))
            continue;
        ScGroup *group = (ScGroup *)sc_record_copy(walk.record);
        group->copy_of = original->id;
        sc_group_copy_path(NULL, group);
        sc_record_unref(sc_level_swap(relinked, sc_record_key(walk.record), SC_RECORD(group)));
    }
    /* As instances they are not merged, but still give the copy its size and its paint. */
    for (ScWalk walk = sc_level_walk(extracted, SC_NODE_KINDS); sc_walk_next(&walk);) {
        if (!is_in_relinked(relinked, walk.record))
            continue;
        ScRecord *instance = sc_record_copy(walk.record);
        instance->original = instance->id;
        sc_record_unref(sc_level_swap(relinked, sc_record_key(instance), instance));
    }
    return relinked;
}
