#include "model/level/level.h"

#include "model/colors/fit.h"
#include "model/csg/surface.h"

#include <glib/gi18n.h>

struct ScLevel {
    GPtrArray *records[SC_LEVEL_KIND_COUNT];
    /* Copies share each list until one of them writes to it. This counts those that do. */
    gatomicrefcount *sharers[SC_LEVEL_KIND_COUNT];
    guint prefab_counts[SC_LEVEL_KIND_COUNT]; /* of the records that are `in_prefab` */
    GVariant *unknown;
    ScId free_ids[SC_LEVEL_KIND_COUNT], free_instance_ids[SC_LEVEL_KIND_COUNT]; /* at the least */
};

static void take_list(ScLevel *level, ScKind kind, GPtrArray *records)
{
    level->records[kind] = records;
    level->sharers[kind] = g_new(gatomicrefcount, 1);
    g_atomic_ref_count_init(level->sharers[kind]);
}

static void release_list(ScLevel *level, ScKind kind)
{
    if (!g_atomic_ref_count_dec(level->sharers[kind]))
        return;
    g_ptr_array_unref(level->records[kind]);
    g_free(level->sharers[kind]);
}

static void replace_list(ScLevel *level, ScKind kind, GPtrArray *records)
{
    release_list(level, kind);
    take_list(level, kind, records);
}

ScLevel *sc_level_new_bare(void)
{
    ScLevel *level = g_new0(ScLevel, 1);
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++) {
        take_list(level, kind, sc_record_list_new());
        if (!sc_kind_is_listed(kind))
            g_ptr_array_add(level->records[kind], sc_record_new(kind));
    }
    return level;
}

ScLevel *sc_level_new(void)
{
    ScLevel *level = sc_level_new_bare();
    g_autoptr(ScZone) zone = sc_zone_new();
    zone->start = true;
    sc_text_set(&zone->record.name, "Start");
    sc_level_put(level, SC_RECORD(zone), NULL);
    g_autoptr(ScBakeSettings) bake = sc_bake_settings_new();
    bake->quality = SC_QUALITY_FINAL;
    /* That of the Day preset, which keeps closed rooms readable. */
    bake->min_light = (ScColor){0x38, 0x34, 0x30};
    sc_level_put(level, SC_RECORD(bake), NULL);
    return level;
}

static gpointer share_record(gconstpointer record, gpointer unused)
{
    return sc_record_ref(record);
}

ScLevel *sc_level_copy(const ScLevel *level)
{
    ScLevel *copy = g_memdup2(level, sizeof *level);
    copy->unknown = NULL;
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++)
        g_atomic_ref_count_inc(copy->sharers[kind]);
    sc_level_set_unknown(copy, level->unknown);
    return copy;
}

static bool has_excluded(const GPtrArray *records)
{
    for (guint i = 0; i < records->len; i++) {
        if (SC_RECORD(records->pdata[i])->excluded)
            return true;
    }
    return false;
}

ScLevel *sc_level_copy_exported(const ScLevel *level)
{
    ScLevel *copy = sc_level_copy(level);
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++) {
        if (sc_level_count(level, SC_KIND_LAYER) + level->prefab_counts[kind] == 0)
            continue;
        copy->prefab_counts[kind] = 0;
        const GPtrArray *all = level->records[kind];
        if (!has_excluded(all))
            continue;
        GPtrArray *kept = sc_record_list_new();
        for (guint i = 0; i < all->len; i++) {
            if (!SC_RECORD(all->pdata[i])->excluded)
                g_ptr_array_add(kept, sc_record_ref(all->pdata[i]));
        }
        replace_list(copy, kind, kept);
    }
    return copy;
}

void sc_level_free(ScLevel *level)
{
    if (level == NULL)
        return;
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++)
        release_list(level, kind);
    g_clear_pointer(&level->unknown, g_variant_unref);
    g_free(level);
}

void sc_level_exchange(ScLevel *a, ScLevel *b)
{
    const ScLevel first = *a;
    *a = *b;
    *b = first;
}

guint sc_level_count(const ScLevel *level, ScKind kind)
{
    return level->records[kind]->len;
}

guint sc_level_count_kinds(const ScLevel *level, ScKinds kinds)
{
    guint count = 0;
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++)
        count += kinds & SC_KIND_BIT(kind) ? level->records[kind]->len : 0;
    return count;
}

guint sc_level_count_placed(const ScLevel *level, ScKind kind)
{
    return level->records[kind]->len - level->prefab_counts[kind];
}

const ScRecord *sc_level_at(const ScLevel *level, ScKind kind, guint index)
{
    g_assert(index < level->records[kind]->len);
    return level->records[kind]->pdata[index];
}

/* Sets `index` to where the record is, or to where it would go. */
static bool locate(const ScLevel *level, ScKey key, guint *index)
{
    const GPtrArray *records = level->records[key.kind];
    guint low = 0;
    guint high = records->len;
    if (high > 0) {
        /* Ids rise by at least one a record, so without gaps this leaves nothing to search. */
        const gint64 after_first = (gint64)key.id - SC_RECORD(records->pdata[0])->id;
        const gint64 before_last = (gint64)SC_RECORD(records->pdata[high - 1])->id - key.id;
        low = CLAMP(high - 1 - before_last, 0, high);
        high = CLAMP(after_first, low, high);
        /* Nor is there then a need to fetch the record from memory to see its id. */
        if (after_first >= 0 && before_last >= 0 && after_first + before_last + 1 == records->len) {
            *index = low;
            return true;
        }
    }
    while (low < high) {
        const guint middle = low + (high - low) / 2;
        if (SC_RECORD(records->pdata[middle])->id < key.id)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < records->len && SC_RECORD(records->pdata[low])->id == key.id;
}

const ScRecord *sc_level_find(const ScLevel *level, ScKey key)
{
    guint index;
    return locate(level, key, &index) ? level->records[key.kind]->pdata[index] : NULL;
}

ScId sc_level_free_id(const ScLevel *level, ScKind kind)
{
    guint count;
    locate(level, (ScKey){kind, SC_MAX_ID + 1}, &count);
    return MAX(count > 0 ? sc_level_at(level, kind, count - 1)->id + 1 : 1, level->free_ids[kind]);
}

ScId sc_level_free_instance_id(const ScLevel *level, ScKind kind)
{
    const guint count = sc_level_count(level, kind);
    const ScId last = count > 0 ? sc_level_at(level, kind, count - 1)->id : SC_NO_ID;
    return MAX(MAX(last, SC_MAX_ID) + 1, level->free_instance_ids[kind]);
}

void sc_level_retire_ids(ScLevel *level)
{
    for (ScKind kind = SC_FIRST_LISTED_KIND; kind < SC_LEVEL_KIND_COUNT; kind++) {
        level->free_ids[kind] = sc_level_free_id(level, kind);
        level->free_instance_ids[kind] = sc_level_free_instance_id(level, kind);
    }
}

ScWalk sc_level_walk(const ScLevel *level, ScKinds kinds)
{
    return (ScWalk){.level = level, .kinds = kinds};
}

ScWalk sc_level_walk_all(const ScLevel *level, ScKinds kinds)
{
    return (ScWalk){.level = level, .kinds = kinds, .with_prefabs = true};
}

bool sc_walk_next(ScWalk *walk)
{
    for (; walk->kind < SC_LEVEL_KIND_COUNT; walk->kind++) {
        const GPtrArray *records = walk->level->records[walk->kind];
        while ((walk->kinds & SC_KIND_BIT(walk->kind)) && walk->next < records->len) {
            walk->record = records->pdata[walk->next++];
            /* The count saves fetching the record from memory. */
            if (walk->level->prefab_counts[walk->kind] == 0 || walk->with_prefabs ||
                !walk->record->in_prefab)
                return true;
        }
        walk->next = 0;
    }
    return false;
}

const ScSettings *sc_level_settings(const ScLevel *level)
{
    return level->records[SC_KIND_SETTINGS]->pdata[0];
}

const ScGrid *sc_level_grid(const ScLevel *level)
{
    return level->records[SC_KIND_GRID]->pdata[0];
}

const ScBakeSettings *sc_level_bake(const ScLevel *level)
{
    return level->records[SC_KIND_BAKE]->pdata[0];
}

const ScProfile *sc_level_profile(const ScLevel *level)
{
    return level->records[SC_KIND_PROFILE]->pdata[0];
}

const ScPalette *sc_level_palette(const ScLevel *level)
{
    return level->records[SC_KIND_PALETTE]->pdata[0];
}

const ScEffects *sc_level_effects(const ScLevel *level)
{
    return level->records[SC_KIND_EFFECTS]->pdata[0];
}

const ScRegions *sc_level_regions(const ScLevel *level)
{
    return level->records[SC_KIND_REGIONS]->pdata[0];
}

const ScTexture *sc_level_texture(const ScLevel *level, ScId id)
{
    return sc_texture_cast(sc_level_find(level, (ScKey){SC_KIND_TEXTURE, id}));
}

const ScMesh *sc_level_mesh(const ScLevel *level, ScId id)
{
    return sc_mesh_cast(sc_level_find(level, (ScKey){SC_KIND_MESH, id}));
}

const ScMaterial *sc_level_material(const ScLevel *level, ScId id)
{
    if (id & SC_BLENDED_MATERIAL)
        return sc_material_blended(sc_level_material(level, id & ~SC_BLENDED_MATERIAL));
    const ScRecord *found = sc_level_find(level, (ScKey){SC_KIND_MATERIAL, id});
    return sc_material_cast(found != NULL ? found : sc_record_defaults(SC_KIND_MATERIAL));
}

ScRecord *sc_level_swap(ScLevel *level, ScKey key, ScRecord *record)
{
    g_assert(record != NULL ? sc_key_equal(key, sc_record_key(record))
                            : sc_kind_is_listed(key.kind));
    if (!g_atomic_ref_count_compare(level->sharers[key.kind], 1))
        replace_list(level, key.kind,
                     g_ptr_array_copy(level->records[key.kind], share_record, NULL));
    GPtrArray *records = level->records[key.kind];
    guint *prefab_count = &level->prefab_counts[key.kind];
    *prefab_count += record != NULL && record->in_prefab;
    guint index;
    if (!locate(level, key, &index)) {
        if (record != NULL)
            g_ptr_array_insert(records, (int)index, record);
        return NULL;
    }
    ScRecord *previous = records->pdata[index];
    *prefab_count -= *prefab_count > 0 && previous->in_prefab;
    if (record == NULL)
        return g_ptr_array_steal_index(records, index);
    records->pdata[index] = record;
    return previous;
}

/* The mesh of a tile or brush before it is divided. */
static const ScMesh *base_of(const ScLevel *level, const ScTile *tile)
{
    const ScMesh *own = sc_own_mesh_of(SC_RECORD(tile));
    return own != NULL ? own : sc_level_mesh(level, tile->mesh);
}

bool sc_level_fit_tile(const ScLevel *level, ScRecord *record, const ScMesh *old, GError **error)
{
    const ScMesh *base = sc_tile_or_brush(record) != NULL ? base_of(level, (ScTile *)record) : NULL;
    return base == NULL || sc_tile_fit((ScTile *)record, base, old, error);
}

bool sc_level_put(ScLevel *level, ScRecord *record, GError **error)
{
    if (record->id == SC_NO_ID && sc_kind_is_listed(record->kind))
        record->id = sc_level_free_id(level, record->kind);
    if (!sc_record_finish(record, error))
        return false;
    ScBrush *brush = record->kind == SC_KIND_BRUSH ? (ScBrush *)record : NULL;
    /* One that comes from another level keeps the mesh that its paint is on. */
    if (brush != NULL && brush->from_csg && brush->mesh->data.triangle_count == 0) {
        sc_mesh_unref(brush->mesh);
        brush->mesh = brush->operation == SC_BRUSH_ADD
                          ? sc_brush_whole_mesh(brush)
                          : sc_mesh_new_empty(sc_brush_own_bounds(brush));
    }
    if (!sc_level_fit_tile(level, record, NULL, error) ||
        !sc_level_check_record(level, record, error))
        return false;
    sc_record_unref(sc_level_swap(level, sc_record_key(record), sc_record_ref(record)));
    return true;
}

static bool check_references(const ScLevel *level, const ScProperty *property,
                             const ScRecord *record, GError **error)
{
    for (int i = 0; property->type == SC_VALUE_REFERENCE && i < sc_property_length(property); i++) {
        const ScKey key = {property->target, SC_FIELD(const ScId, record, property)[i]};
        if (key.id != SC_NO_ID && sc_level_find(level, key) == NULL)
            return sc_fail(error, SC_ERROR_INVALID, _("%s: nothing in “%s” has the id %u"),
                           property->key, sc_record_type(key.kind)->key, key.id);
    }
    if (property->type != SC_VALUE_LIST)
        return true;
    const GPtrArray *list = *SC_FIELD(GPtrArray *const, record, property);
    for (guint i = 0; i < sc_record_list_length(list); i++) {
        if (!sc_level_check_references(level, list->pdata[i], error)) {
            g_prefix_error(error, "%s[%u].", property->key, i);
            return false;
        }
    }
    return true;
}

bool sc_level_check_references(const ScLevel *level, const ScRecord *record, GError **error)
{
    if (record->id > SC_MAX_ID && record->original == SC_NO_ID)
        return sc_fail(error, SC_ERROR_INVALID, _("id: no id may be over %d"), SC_MAX_ID);
    const ScProperty *property = sc_record_type(record->kind)->properties;
    for (; property->key; property++) {
        if (!check_references(level, property, record, error))
            return false;
    }
    return true;
}

static bool check_scenario(const ScLevel *level, const ScRecord *scenario, GError **error)
{
    guint others = 0;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_SCENARIO)); sc_walk_next(&walk);) {
        if (walk.record->id == scenario->id)
            continue;
        if (g_str_equal(walk.record->name, scenario->name))
            return sc_fail(error, SC_ERROR_INVALID, _("name: another scenario is called “%s” too"),
                           scenario->name);
        others++;
    }
    return others < SC_MAX_SCENARIOS ||
           sc_fail(error, SC_ERROR_UNSUPPORTED, _("id: a level cannot have over %d scenarios"),
                   SC_MAX_SCENARIOS);
}

bool sc_level_check_record(const ScLevel *level, const ScRecord *record, GError **error)
{
    if (!sc_level_check_references(level, record, error))
        return false;
    if (record->kind == SC_KIND_SCENARIO)
        return check_scenario(level, record, error);
    const ScTile *tile = sc_tile_or_brush(record);
    if (tile == NULL)
        return true;
    const ScMesh *mesh = tile->divided != NULL ? tile->divided : base_of(level, tile);
    return sc_tile_check_layers(tile, mesh->data.vertex_count, error);
}

GVariant *sc_level_unknown(const ScLevel *level)
{
    return level->unknown;
}

void sc_level_set_unknown(ScLevel *level, GVariant *unknown)
{
    g_clear_pointer(&level->unknown, g_variant_unref);
    level->unknown = unknown != NULL ? g_variant_ref_sink(unknown) : NULL;
}

const ScZone *sc_level_start_zone(const ScLevel *level)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScZone *zone = (const ScZone *)walk.record;
        if (zone->start)
            return zone;
    }
    return NULL;
}
