#include "model/game/links.h"

struct ScLinkIndex {
    const ScLevel *level;
    /* A scope and a name to the nodes (GPtrArray). */
    GHashTable *by_name;
    /* The same for the last step of the names that unlinking a copy leaves, such as "a/door". Other
     * copies may then come to show those nodes, and "b/door" must still lead into them. */
    GHashTable *by_last_step;
};

const char *sc_target_name_of(const ScRecord *node)
{
    if (!(SC_KIND_BIT(node->kind) & SC_CLASSED_KINDS))
        return node->target_name;
    const char *name = sc_text_map_get(*sc_properties_field(SC_RECORD(node)), SC_TARGET_NAME_KEY);
    return sc_text(name)[0] != '\0' ? name : NULL;
}

void sc_set_target_name(ScRecord *node, const char *name)
{
    if (SC_KIND_BIT(node->kind) & SC_CLASSED_KINDS)
        sc_text_map_set(sc_properties_field(node), SC_TARGET_NAME_KEY, name);
    else
        sc_text_set(&node->target_name, name);
}

static const ScRecord *group_with(const ScLevel *level, ScId id)
{
    return sc_level_find(level, (ScKey){SC_KIND_GROUP, id});
}

void sc_prepend_link_step(GString *path, const ScRecord *copy)
{
    g_autofree char *step = copy->target_name != NULL
                                ? g_strconcat(copy->target_name, "/", NULL)
                                : g_strdup_printf("copy%u/", sc_record_number(copy));
    g_string_prepend(path, step);
}

char *sc_full_target_name(const ScLevel *level, const ScRecord *node)
{
    if (sc_target_name_of(node) == NULL)
        return NULL;
    GString *name = g_string_new(sc_target_name_of(node));
    for (const ScRecord *copy = group_with(level, node->owner); copy != NULL;
         copy = group_with(level, copy->owner))
        sc_prepend_link_step(name, copy);
    return g_string_free(name, FALSE);
}

bool sc_is_map_link_key(const char *key)
{
    static const char *const stems[] = {"target", "killtarget", "pathtarget", "deathtarget",
                                        "combattarget"};
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++) {
        if (!g_str_has_prefix(key, stems[i]))
            continue;
        const char *rest = key + strlen(stems[i]);
        if (rest[strspn(rest, "0123456789")] == '\0')
            return true;
    }
    return false;
}

static bool is_from_map(const ScRecord *node)
{
    return sc_text_map_get(sc_properties_of(node), "classname") != NULL;
}

bool sc_is_link_key(const ScObjectClass *object_class, const ScRecord *node, const char *key)
{
    const ScClassProperty *property = sc_object_class_property(object_class, key);
    return property != NULL ? property->type == SC_CLASS_LINK
                            : sc_is_map_link_key(key) && is_from_map(node);
}

static char *scoped(ScId scope, const char *name, size_t length)
{
    return g_strdup_printf("%u %.*s", scope, (int)length, name);
}

static void add(GHashTable *table, const ScRecord *node, const char *name)
{
    g_autofree char *key = scoped(node->owner, name, strlen(name));
    GPtrArray *nodes = g_hash_table_lookup(table, key);
    if (nodes == NULL) {
        nodes = g_ptr_array_new();
        g_hash_table_insert(table, g_steal_pointer(&key), nodes);
    }
    g_ptr_array_add(nodes, SC_RECORD(node));
}

static GHashTable *new_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

ScLinkIndex *sc_link_index_new(const ScLevel *level)
{
    ScLinkIndex *index = g_new(ScLinkIndex, 1);
    *index = (ScLinkIndex){level, new_table(), new_table()};
    for (ScWalk walk = sc_level_walk(level, SC_LINKABLE_KINDS); sc_walk_next(&walk);) {
        const char *name = sc_target_name_of(walk.record);
        if (name != NULL)
            add(index->by_name, walk.record, name);
        if (name != NULL && walk.record->owner != SC_NO_ID && strchr(name, '/') != NULL)
            add(index->by_last_step, walk.record, strrchr(name, '/') + 1);
    }
    return index;
}

void sc_link_index_free(ScLinkIndex *index)
{
    g_hash_table_unref(index->by_name);
    g_hash_table_unref(index->by_last_step);
    g_free(index);
}

static const GPtrArray *look_up(GHashTable *table, ScId scope, const char *name, size_t length)
{
    g_autofree char *key = scoped(scope, name, length);
    return g_hash_table_lookup(table, key);
}

const GPtrArray *sc_link_index_find_in(const ScLinkIndex *index, ScId scope, const char *path)
{
    const GPtrArray *found = look_up(index->by_name, scope, path, strlen(path));
    const char *slash = strchr(path, '/');
    for (int steps = 0; found == NULL && slash != NULL && steps < SC_MAX_GROUP_DEPTH; steps++) {
        const GPtrArray *holders = look_up(index->by_name, scope, path, slash - path);
        const char *rest = slash + 1;
        /* Groups come first. */
        const ScRecord *copy = holders != NULL ? holders->pdata[0] : NULL;
        if (copy != NULL && copy->kind == SC_KIND_GROUP) {
            found = sc_link_index_find_in(index, copy->id, rest);
            found = found ? found : look_up(index->by_last_step, copy->id, rest, strlen(rest));
        }
        slash = strchr(rest, '/');
    }
    return found;
}

const GPtrArray *sc_link_index_find(const ScLinkIndex *index, const ScRecord *source,
                                    const char *value)
{
    for (const ScRecord *node = source; node != NULL;
         node = group_with(index->level, node->owner)) {
        const GPtrArray *found = sc_link_index_find_in(index, node->owner, value);
        if (found != NULL)
            return found;
    }
    return NULL;
}

static void append(GArray *links, ScLink link)
{
    if (sc_text(link.value)[0] != '\0')
        g_array_append_val(links, link);
}

void sc_node_links(const ScProfile *profile, const ScRecord *source, GArray *links)
{
    if (!sc_is_classed(source))
        return;
    const ScObjectClass *object_class = sc_profile_class(profile, sc_class_name_of(source));
    GVariant *own = sc_properties_of(source);
    for (guint i = 0; i < sc_record_list_length(object_class->properties); i++) {
        const ScClassProperty *property = object_class->properties->pdata[i];
        if (property->type != SC_CLASS_LINK)
            continue;
        const char *value = sc_text_map_get(own, property->record.name);
        append(links, (ScLink){source, property->record.name, value ? value : property->fallback});
    }
    const gsize count = is_from_map(source) ? sc_text_map_size(own) : 0;
    for (gsize i = 0; i < count; i++) {
        ScLink link = {source};
        sc_text_map_at(own, i, &link.key, &link.value);
        if (sc_is_map_link_key(link.key) && !sc_object_class_property(object_class, link.key))
            append(links, link);
    }
}

void sc_link_index_collect(const ScLinkIndex *index, const ScRecord *source, GArray *links)
{
    const guint first = links->len;
    sc_node_links(sc_level_profile(index->level), source, links);
    for (guint i = first; i < links->len; i++) {
        ScLink *link = &g_array_index(links, ScLink, i);
        link->targets = sc_link_index_find(index, source, link->value);
    }
}

GArray *sc_link_index_all(const ScLinkIndex *index)
{
    GArray *links = g_array_new(FALSE, FALSE, sizeof(ScLink));
    for (ScWalk walk = sc_level_walk(index->level, SC_CLASSED_KINDS); sc_walk_next(&walk);)
        sc_link_index_collect(index, walk.record, links);
    return links;
}
