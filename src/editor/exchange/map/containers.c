/* TrenchBroom's layers and groups. They are entities, which those inside them name by id. */
#include "editor/exchange/map/conversion.h"
#include "model/level/level-query.h"

static bool is_on(const ScMapEntity *entity, const char *key)
{
    return g_str_equal(sc_map_value(entity, key), "1");
}

/* The world is the default layer. */
static bool is_layer(const ScConversion *conversion, const ScMapEntity *entity)
{
    return entity == conversion->world ||
           g_str_equal(sc_map_value(entity, "_tb_type"), "_tb_layer");
}

static const ScMapEntity *outer_of(const ScConversion *conversion, const ScMapEntity *entity)
{
    GHashTable *ids = conversion->containers;
    const ScMapEntity *outer = g_hash_table_lookup(ids, sc_map_value(entity, "_tb_group"));
    outer = outer ? outer : g_hash_table_lookup(ids, sc_map_value(entity, "_tb_layer"));
    return outer != NULL ? outer : conversion->world;
}

const ScMapEntity *sc_omitted_layer_of(const ScConversion *conversion, const ScMapEntity *entity)
{
    /* A count, since a damaged file can put a group inside itself. */
    for (guint depth = 0;
         depth <= g_hash_table_size(conversion->containers) && !is_layer(conversion, entity);
         depth++)
        entity = outer_of(conversion, entity);
    return is_on(entity, "_tb_layer_omit_from_export") ? entity : NULL;
}

/* A func_group of another editor is a group too, but not one that only rounds its brushes. */
static bool is_container(const ScConversion *conversion, const ScMapEntity *entity)
{
    return is_layer(conversion, entity) || sc_map_value(entity, "_tb_id")[0] != '\0' ||
           (g_str_equal(sc_map_value(entity, "classname"), "func_group") &&
            !is_on(entity, "_phong"));
}

/* NULL for a default layer that is like having none. */
static ScRecord *layer_new(const ScConversion *conversion, const ScMapEntity *entity)
{
    g_autoptr(ScLayer) layer = sc_layer_new();
    layer->hidden = is_on(entity, "_tb_layer_hidden");
    layer->locked = is_on(entity, "_tb_layer_locked");
    layer->exported = !is_on(entity, "_tb_layer_omit_from_export");
    if (entity == conversion->world && !layer->hidden && !layer->locked && layer->exported)
        return NULL;
    return SC_RECORD(g_steal_pointer(&layer));
}

/* Puts `node` into the container, which is made when it is first needed, after those round it. */
static void place_in(ScConversion *conversion, const ScMapEntity *container, ScRecord *node,
                     int depth)
{
    if (!g_hash_table_contains(conversion->container_records, container)) {
        /* Until it is made, so that a group that is inside itself is in nothing. */
        g_hash_table_insert(conversion->container_records, (gpointer)container, NULL);
        g_autoptr(ScRecord) made = is_layer(conversion, container)
                                       ? layer_new(conversion, container)
                                       : sc_record_new(SC_KIND_GROUP);
        if (made == NULL)
            return;
        sc_text_set(&made->name, container == conversion->world
                                     ? "Default Layer"
                                     : sc_map_value(container, "_tb_name"));
        if (made->kind == SC_KIND_GROUP && depth < SC_MAX_GROUP_DEPTH)
            place_in(conversion, outer_of(conversion, container), made, depth + 1);
        if (sc_level_put(conversion->level, made, NULL))
            g_hash_table_insert(conversion->container_records, (gpointer)container, made);
    }
    const ScRecord *record = g_hash_table_lookup(conversion->container_records, container);
    if (record != NULL)
        *(record->kind == SC_KIND_GROUP ? &node->parent : &node->layer) = record->id;
}

void sc_containers_place(ScConversion *conversion, const ScMapEntity *entity, ScRecord *node)
{
    node->parent = node->layer = SC_NO_ID;
    if (conversion->options.editable)
        place_in(conversion,
                 is_container(conversion, entity) ? entity : outer_of(conversion, entity), node, 1);
}

/* For each group's id: the whole cell nearest to the middle of its base. */
static vec3s *group_origins(const ScLevel *level)
{
    const guint count = sc_level_count(level, SC_KIND_GROUP) + 1;
    g_autofree ScBounds *bounds = g_new(ScBounds, count);
    for (guint id = 0; id < count; id++)
        bounds[id] = sc_bounds_empty();
    const ScKinds kinds = SC_NODE_KINDS & ~SC_KIND_BIT(SC_KIND_GROUP);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);)
        bounds[walk.record->parent] =
            sc_bounds_union(bounds[walk.record->parent], sc_level_bounds_of(level, walk.record));
    vec3s *origins = g_new0(vec3s, count);
    /* A group comes after those round it. */
    for (guint id = count - 1; id > 0; id--) {
        const ScId parent = sc_level_at(level, SC_KIND_GROUP, id - 1)->parent;
        bounds[parent] = sc_bounds_union(bounds[parent], bounds[id]);
        const vec3s middle = sc_bounds_center(bounds[id]);
        if (!sc_bounds_is_empty(bounds[id]))
            origins[id] = sc_vec3(roundf(middle.x), roundf(bounds[id].min.y), roundf(middle.z));
    }
    return origins;
}

void sc_containers_make_relative(ScLevel *level)
{
    g_autofree vec3s *origins = group_origins(level);
    for (ScWalk walk = sc_level_walk(level, SC_NODE_KINDS); sc_walk_next(&walk);) {
        const vec3s own = origins[walk.kind == SC_KIND_GROUP ? walk.record->id : SC_NO_ID];
        const vec3s shift = glms_vec3_sub(own, origins[walk.record->parent]);
        if (glms_vec3_eq(shift, 0))
            continue;
        const mat4s matrix =
            sc_transform_matrix(&(ScTransform){.position = shift, .scale = glms_vec3_one()});
        /* The level is only written from here on, so the copy needs no finishing. */
        ScRecord *copy = sc_record_copy(walk.record);
        sc_record_type(walk.kind)->transform(copy, &matrix);
        sc_record_unref(sc_level_swap(level, sc_record_key(copy), copy));
    }
}
