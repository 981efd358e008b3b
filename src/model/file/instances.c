#include "model/file/instances.h"

#include "model/file/brush-colors.h"

#include <glib/gi18n.h>
#include <string.h>

#define HOLDER_KINDS (SC_KIND_BIT(SC_KIND_GROUP) | SC_KIND_BIT(SC_KIND_TERRAIN))
#define ID "[1-9][0-9]*"
#define CHUNK "chunk (0|" ID ") (0|" ID ")"

GPtrArray **sc_instance_colors_list(ScRecord *holder)
{
    return holder->kind == SC_KIND_GROUP ? &((ScGroup *)holder)->instances
                                         : &((ScTerrain *)holder)->chunk_colors;
}

static const GPtrArray *list_of(const ScRecord *holder)
{
    return *sc_instance_colors_list(SC_RECORD(holder));
}

static bool is_derived(const ScRecord *record)
{
    return record->original != SC_NO_ID || record->kind == SC_KIND_TERRAIN_CHUNK;
}

/* The name of an instance or a chunk in the linked copy or the terrain that it comes from, which
 * goes to `holder`. */
static char *member_name(const ScLevel *level, const ScRecord *member, ScKey *holder)
{
    GString *name = g_string_new(NULL);
    const ScTerrainChunk *chunk = sc_terrain_chunk_cast(member);
    if (chunk != NULL) {
        g_string_printf(name, "chunk %d %d", chunk->column, chunk->row);
        member = sc_level_find(level, (ScKey){SC_KIND_TERRAIN, chunk->terrain});
    }
    for (; member->original != SC_NO_ID;
         member = sc_level_find(level, (ScKey){SC_KIND_GROUP, member->owner})) {
        g_autofree char *step = g_strdup_printf("%s %u%s", sc_record_type(member->kind)->key,
                                                member->original, name->len > 0 ? "/" : "");
        g_string_prepend(name, step);
    }
    *holder = sc_record_key(member);
    return g_string_free(name, FALSE);
}

/* NULL if the instance has none of its own. */
static ScInstanceColors *colors_of(const ScRecord *instance)
{
    const ScTile *tile = sc_tile_or_brush(instance);
    if (!sc_tile_has_layers(tile) && !tile->light_frozen && tile->splits == NULL &&
        tile->paint_source == NULL)
        return NULL;
    ScInstanceColors *colors = sc_instance_colors_new();
    sc_record_copy_properties(instance, SC_RECORD(colors), SC_PROPERTY_PER_INSTANCE);
    if (sc_brush_has_authored_colors(instance))
        sc_brush_save_vertices(tile, &colors->tile);
    return colors;
}

static int compare_members(gconstpointer a, gconstpointer b)
{
    return strverscmp((*(const ScInstanceColors *const *)a)->member,
                      (*(const ScInstanceColors *const *)b)->member);
}

GHashTable *sc_instance_colors_gather(const ScLevel *level, ScKind kind)
{
    GHashTable *lists = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (ScWalk walk = sc_level_walk_all(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        g_autoptr(ScInstanceColors) colors =
            is_derived(walk.record) ? colors_of(walk.record) : NULL;
        if (colors == NULL)
            continue;
        ScKey holder;
        g_autofree char *name = member_name(level, walk.record, &holder);
        if (holder.kind != kind)
            continue;
        sc_text_set(&colors->member, name);
        if (!g_hash_table_contains(lists, GUINT_TO_POINTER(holder.id)))
            g_hash_table_insert(lists, GUINT_TO_POINTER(holder.id), sc_record_list_new());
        g_ptr_array_add(g_hash_table_lookup(lists, GUINT_TO_POINTER(holder.id)),
                        g_steal_pointer(&colors));
    }
    /* The ids of instances depend on the order of edits, and a file's bytes must not. */
    g_autoptr(GList) all = g_hash_table_get_values(lists);
    for (const GList *list = all; list != NULL; list = list->next)
        g_ptr_array_sort(list->data, compare_members);
    return lists;
}

/* A name may outlast its member, which a script has deleted. A misspelt one would lose paint. */
static bool check_member_names(const ScLevel *level, GError **error)
{
    g_autoptr(GRegex) in_group = g_regex_new(
        "^(groups " ID "/)*((tiles|brushes) " ID "|terrains " ID "/" CHUNK ")\\z", 0, 0, NULL);
    g_autoptr(GRegex) in_terrain = g_regex_new("^" CHUNK "\\z", 0, 0, NULL);
    for (ScWalk walk = sc_level_walk_all(level, HOLDER_KINDS); sc_walk_next(&walk);) {
        const GPtrArray *list = list_of(walk.record);
        const bool group = walk.kind == SC_KIND_GROUP;
        for (guint i = 0; walk.record->original == SC_NO_ID && i < sc_record_list_length(list);
             i++) {
            const char *name = sc_text(((const ScInstanceColors *)list->pdata[i])->member);
            if (!g_regex_match(group ? in_group : in_terrain, name, 0, NULL))
                return sc_fail(
                    error, SC_ERROR_INVALID,
                    group ? _("groups[id %u].instances[%u].member: expected a list and an id, "
                              "such as “tiles 12”")
                          : _("terrains[id %u].chunks[%u].member: expected a column and a row, "
                              "such as “chunk 0 2”"),
                    walk.record->id, i);
        }
    }
    return true;
}

static char *full_name(ScKey holder, const char *member)
{
    return g_strdup_printf("%d %u %s", holder.kind, holder.id, member);
}

static GHashTable *take_from_holders(ScLevel *level)
{
    GHashTable *by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sc_record_unref);
    for (ScWalk walk = sc_level_walk_all(level, HOLDER_KINDS); sc_walk_next(&walk);) {
        if (list_of(walk.record) == NULL)
            continue;
        ScRecord *holder = sc_record_copy(walk.record);
        g_autoptr(GPtrArray) list = g_steal_pointer(sc_instance_colors_list(holder));
        for (guint i = 0; holder->original == SC_NO_ID && i < list->len; i++) {
            const ScInstanceColors *colors = list->pdata[i];
            g_hash_table_insert(by_name, full_name(sc_record_key(holder), sc_text(colors->member)),
                                sc_record_ref(SC_RECORD(colors)));
        }
        sc_record_unref(sc_level_swap(level, sc_record_key(holder), holder));
    }
    return by_name;
}

bool sc_level_put_saved(ScLevel *level, ScRecord *record, GError **error)
{
    const ScTile *tile = sc_tile_or_brush(record);
    const bool group = record->kind == SC_KIND_GROUP;
    if (!group && (tile == NULL || (record->kind == SC_KIND_TILE && tile->splits == NULL)))
        return sc_level_put(level, record, error);
    if (record->kind == SC_KIND_BRUSH)
        ((ScBrush *)record)->from_csg = true;
    record->id = record->id != SC_NO_ID ? record->id : sc_level_free_id(level, record->kind);
    if (!sc_record_finish(record, error) ||
        (!group && !sc_level_check_references(level, record, error)))
        return false;
    sc_record_unref(sc_level_swap(level, sc_record_key(record), sc_record_ref(record)));
    return true;
}

bool sc_instance_colors_spread(ScLevel *level, GError **error)
{
    if (!check_member_names(level, error))
        return false;
    g_autoptr(GHashTable) by_name = take_from_holders(level);
    const ScKinds kinds = g_hash_table_size(by_name) > 0 ? SC_TILE_KINDS : 0;
    for (ScWalk walk = sc_level_walk_all(level, kinds); sc_walk_next(&walk);) {
        if (!is_derived(walk.record))
            continue;
        ScKey holder;
        g_autofree char *name = member_name(level, walk.record, &holder);
        g_autofree char *key = full_name(holder, name);
        const ScRecord *colors = g_hash_table_lookup(by_name, key);
        g_autoptr(ScRecord) instance = sc_record_copy(walk.record);
        if (colors == NULL)
            continue;
        sc_record_copy_properties(colors, instance, SC_PROPERTY_PER_INSTANCE);
        if (!sc_level_put_saved(level, instance, error)) {
            g_prefix_error(error,
                           holder.kind == SC_KIND_GROUP ? "groups[id %u].instances[%s]."
                                                        : "terrains[id %u].chunks[%s].",
                           holder.id, name);
            return false;
        }
    }
    return true;
}
