#include "editor/edits/reload.h"

#include "editor/edits/level-settings.h"
#include "editor/edits/parts.h"
#include "editor/edits/reload-groups.h"
#include "editor/edits/reload-layers.h"
#include "editor/edits/reload-lighting.h"
#include "editor/edits/reload-materials.h"
#include "editor/edits/reload-meshes.h"
#include "model/level/level-query.h"

typedef struct {
    ScEdit *edit;
    const ScImportRecord *import;
    ScReloadMeshes *meshes;
    ScReloadGroups *groups;
    ScReloadLayers *layers;
} Reloading;

/* `old` is NULL for a new record. */
static void take_mesh(const Reloading *reloading, ScRecord *record, const ScRecord *old,
                      const ScImportPart *part)
{
    const ScMesh *mesh = sc_reload_meshes_assign(reloading->meshes, record, part);
    if (mesh != NULL && record->kind == SC_KIND_TILE)
        sc_reload_layers_carry(reloading->layers, (ScTile *)record, sc_tile_cast(old), part, mesh);
}

static void add_record(const Reloading *reloading, const ScImportPart *part)
{
    ScRecord *record = sc_record_copy(part->fresh);
    sc_edit_add(reloading->edit, record);
    sc_part_adopt(record, reloading->import, part->fresh);
    sc_reload_groups_place_new(reloading->groups, record, part->fresh);
    take_mesh(reloading, record, NULL, part);
}

static void update_record(const Reloading *reloading, const ScImportPart *part, const ScRecord *old)
{
    ScRecord *record = sc_edit_change(reloading->edit, old);
    sc_part_merge(record, part->base, part->fresh);
    sc_reload_groups_regroup(reloading->groups, record, part);
    sc_part_adopt(record, reloading->import, part->fresh);
    take_mesh(reloading, record, old, part);
}

/* Whether a record holds work that should outlast its source. A tile that was only painted or
 * flagged does not: it is a surface that the source no longer has. */
static bool holds_work(const Reloading *reloading, const ScRecord *record, const ScRecord *base)
{
    if (sc_placed_cast(record) == NULL)
        return sc_part_is_edited(record, base) ||
               (sc_zone_cast(record) && sc_zone_cast(record)->start);
    /* It may be a copy whose original was deleted. */
    if (sc_reload_groups_moved_alone(reloading->groups, record, base))
        return true;
    g_autoptr(ScRecord) unmoved = sc_record_copy(record);
    ((ScPlaced *)unmoved)->transform = sc_placed_cast(base)->transform;
    return record->kind == SC_KIND_OBJECT && sc_part_is_edited(unmoved, base);
}

/* Copies that were made here stay. */
static void drop_part(const Reloading *reloading, const ScImportPart *part)
{
    for (guint i = 0; i < part->records->len; i++) {
        const ScRecord *record = part->records->pdata[i];
        if (i > 0 || holds_work(reloading, record, part->base))
            sc_part_disown(sc_edit_change(reloading->edit, record));
        else
            sc_edit_remove(reloading->edit, sc_record_key(record));
    }
}

static void update_parts(const Reloading *reloading, const GPtrArray *parts)
{
    for (guint i = 0; i < parts->len; i++) {
        const ScImportPart *part = parts->pdata[i];
        const ScZone *zone = sc_zone_cast(part->fresh);
        if (part->kind == SC_KIND_GROUP)
            continue;
        if (part->fresh == NULL)
            drop_part(reloading, part);
        else if (part->base == NULL && (zone == NULL || !zone->start))
            add_record(reloading, part);
        for (guint each = 0; part->fresh != NULL && each < part->records->len; each++)
            update_record(reloading, part, part->records->pdata[each]);
    }
}

static ScBounds reload_import(ScEdit *edit, const ScImportRecord *import, const ScLevel *fresh)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScRecord *now = sc_level_at(fresh, SC_KIND_IMPORT, 0);
    g_autoptr(ScReloadMeshes) meshes = sc_reload_meshes_new(edit, import, fresh);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(sc_import_part_free);
    for (ScKind kind = SC_KIND_GROUP; kind < SC_LEVEL_KIND_COUNT; kind++) {
        if ((SC_KIND_BIT(kind) & SC_PART_KINDS) &&
            !(kind == SC_KIND_LIGHT && sc_reload_keeps_lights(import, fresh)))
            g_ptr_array_extend_and_steal(nodes, sc_parts_pair(level, import, fresh, kind));
    }
    g_autoptr(ScReloadGroups) groups = sc_reload_groups_new(edit, import, fresh, nodes);
    g_autoptr(ScReloadLayers) layers = sc_reload_layers_new(level, nodes);
    update_parts(&(Reloading){edit, import, meshes, groups, layers}, nodes);
    sc_reload_groups_prune(groups);
    sc_reload_meshes_prune(meshes);
    ScRecord *record = sc_edit_change(edit, &import->record);
    sc_property_copy(sc_record_property(SC_KIND_IMPORT, "files"), now, record);
    sc_property_copy(sc_record_property(SC_KIND_IMPORT, "parts"), now, record);
    sc_reload_lighting(edit, import, fresh);
    const bool same = sc_record_equal(record, &import->record);
    sc_property_copy(sc_record_property(SC_KIND_IMPORT, "allowed"), now, record);
    sc_property_copy(sc_record_property(SC_KIND_IMPORT, "signature"), now, record);
    if (!same)
        sc_property_copy(sc_record_property(SC_KIND_IMPORT, "warnings"), now, record);
    const ScBounds bounds = sc_level_bounds(fresh);
    const mat4s motion = sc_reload_groups_motion(groups, SC_NO_ID);
    return sc_bounds_is_empty(bounds) || same ? sc_bounds_empty()
                                              : sc_bounds_transform(bounds, &motion);
}

void sc_edit_reload(ScEdit *edit, const ScReload *reload)
{
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < reload->sources->len; i++) {
        const ScFreshSource *source = &g_array_index(reload->sources, ScFreshSource, i);
        const ScRecord *record = sc_level_find(sc_edit_level(edit), source->key);
        const ScImportRecord *import = sc_import_record_cast(record);
        const ScTexture *texture = sc_texture_cast(record);
        if (import != NULL && g_strcmp0(import->source, source->path) == 0)
            bounds = sc_bounds_union(bounds, reload_import(edit, import, source->level));
        if (texture != NULL && g_strcmp0(texture->source, source->path) == 0)
            sc_edit_repaint_texture(edit, texture, source->texture);
    }
    if (!sc_bounds_is_empty(bounds))
        sc_edit_grow_grid(edit, bounds);
}
