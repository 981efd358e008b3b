#include "editor/edits/reload.h"

#include "editor/edits/carry.h"
#include "editor/edits/level-settings.h"
#include "editor/edits/parts.h"
#include "editor/edits/reload-groups.h"
#include "editor/edits/reload-materials.h"
#include "model/level/level-query.h"

typedef struct {
    ScEdit *edit;
    const ScLevel *level; /* as it was */
    const ScImportRecord *import;
    const ScLevel *fresh;
    ScReloadMaterials *materials;
    GHashTable *mesh_ids; /* a fresh mesh's id to the one that it has in the level */
    GHashTable *shapes;   /* the other way round: an id in the level to the fresh mesh */
    ScReloadGroups *groups;
    bool files_changed; /* if not, a mesh differs only where another version read it */
} Reloading;

static void adopt(const Reloading *reloading, ScRecord *record, const ScRecord *fresh)
{
    record->import = reloading->import->record.id;
    sc_text_set(&record->part, fresh->part);
}

static void disown(const Reloading *reloading, const ScRecord *record)
{
    ScRecord *copy = sc_edit_change(reloading->edit, record);
    copy->import = SC_NO_ID;
    sc_text_set(&copy->part, NULL);
}

static void fill_mesh(Reloading *reloading, ScMesh *mesh, const ScMesh *fresh)
{
    for (const ScProperty *each = sc_mesh_type.properties; each->key; each++) {
        if (each->type == SC_VALUE_BYTES)
            sc_property_copy(each, &fresh->record, &mesh->record);
    }
    g_clear_pointer(&mesh->parts, g_ptr_array_unref);
    for (guint i = 0; i < fresh->parts->len; i++) {
        const ScMeshPart *part = fresh->parts->pdata[i];
        const ScId material = sc_reload_materials_find(reloading->materials, part->material);
        sc_text_set(&sc_mesh_add_part(mesh, material, part->triangles)->record.name,
                    part->record.name);
    }
    adopt(reloading, &mesh->record, &fresh->record);
    g_hash_table_insert(reloading->mesh_ids, GUINT_TO_POINTER(fresh->record.id),
                        GUINT_TO_POINTER(mesh->record.id));
    g_hash_table_insert(reloading->shapes, GUINT_TO_POINTER(mesh->record.id), (gpointer)fresh);
}

/* A mesh keeps its id, so that all that was placed with it here follows. */
static void update_meshes(Reloading *reloading, const GPtrArray *parts)
{
    for (guint i = 0; i < parts->len; i++) {
        const ScImportPart *part = parts->pdata[i];
        if (part->fresh != NULL && part->records->len > 0)
            sc_reload_materials_pair_meshes(reloading->materials, part->records->pdata[0],
                                            sc_mesh_cast(part->fresh));
    }
    for (guint i = 0; i < parts->len; i++) {
        const ScImportPart *part = parts->pdata[i];
        for (guint each = 0; each < part->records->len; each++) {
            const ScRecord *record = part->records->pdata[each];
            if (part->fresh != NULL)
                fill_mesh(reloading, SC_EDIT(ScMesh, reloading->edit, record),
                          sc_mesh_cast(part->fresh));
            else
                disown(reloading, record);
        }
    }
}

/* Adds a new mesh once something needs it. */
static ScId mesh_for(Reloading *reloading, ScId fresh_id)
{
    const ScMesh *fresh = sc_level_mesh(reloading->fresh, fresh_id);
    if (fresh != NULL && !g_hash_table_contains(reloading->mesh_ids, GUINT_TO_POINTER(fresh_id))) {
        ScRecord *mesh = sc_record_copy(&fresh->record);
        sc_edit_add(reloading->edit, mesh);
        fill_mesh(reloading, (ScMesh *)mesh, fresh);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(reloading->mesh_ids, GUINT_TO_POINTER(fresh_id)));
}

/* The field that names a record's mesh or sky, or NULL for a light. */
static ScId *mesh_field(const ScRecord *record)
{
    for (const ScProperty *each = sc_record_type(record->kind)->properties; each->key; each++) {
        if (each->type == SC_VALUE_REFERENCE && each->target == SC_KIND_MESH)
            return SC_FIELD(ScId, record, each);
    }
    return NULL;
}

/* The tiles that an import cuts a mesh into share its space, and a change can move a triangle from
 * one of them to the next. So a tile takes its layers from all those that lay where it does. */
static void carry_layers(Reloading *reloading, ScTile *tile, const ScTile *old)
{
    const ScMesh *mesh = g_hash_table_lookup(reloading->shapes, GUINT_TO_POINTER(tile->mesh));
    if (mesh == NULL ||
        (old != NULL && sc_mesh_same_vertices(sc_level_mesh(reloading->level, old->mesh), mesh)))
        return;
    const ScTransform *space = old != NULL ? &old->placed.transform : &tile->placed.transform;
    g_autoptr(GPtrArray) donors = g_ptr_array_new();
    for (ScWalk walk = sc_level_walk(reloading->level, SC_KIND_BIT(SC_KIND_TILE));
         sc_walk_next(&walk);) {
        const ScTile *donor = sc_tile_cast(walk.record);
        const bool near =
            walk.record->import == reloading->import->record.id &&
            sc_transform_equal(&donor->placed.transform, space) &&
            sc_bounds_overlap(sc_bounds_grow(mesh->data.bounds, SC_CARRY_REACH),
                              sc_level_mesh(reloading->level, donor->mesh)->data.bounds);
        if (donor == old || near)
            g_ptr_array_add(donors, SC_RECORD(donor));
    }
    sc_tile_carry_from(tile, mesh, reloading->level, donors);
}

static void add_record(Reloading *reloading, const ScRecord *fresh)
{
    ScRecord *record = sc_record_copy(fresh);
    sc_edit_add(reloading->edit, record);
    adopt(reloading, record, fresh);
    if (mesh_field(record) != NULL)
        *mesh_field(record) = mesh_for(reloading, *mesh_field(fresh));
    sc_reload_groups_place_new(reloading->groups, record, fresh);
    if (record->kind == SC_KIND_TILE)
        carry_layers(reloading, (ScTile *)record, NULL);
}

static void update_record(Reloading *reloading, const ScImportPart *part, const ScRecord *old)
{
    ScRecord *record = sc_edit_change(reloading->edit, old);
    sc_part_merge(record, part->base, part->fresh);
    sc_reload_groups_regroup(reloading->groups, record, part);
    adopt(reloading, record, part->fresh);
    ScId *mesh_id = mesh_field(record);
    const ScMesh *mesh = mesh_id != NULL ? sc_level_mesh(reloading->level, *mesh_id) : NULL;
    /* A mesh that was chosen or divided here stays until the source changes the one it replaced. */
    const bool follows =
        (mesh != NULL && mesh->record.import == reloading->import->record.id) ||
        (reloading->files_changed && !sc_base_shows_same(part->base, part->fresh_base));
    if (mesh_id == NULL || !follows)
        return;
    *mesh_id = mesh_for(reloading, *mesh_field(part->fresh));
    if (record->kind == SC_KIND_TILE)
        carry_layers(reloading, (ScTile *)record, sc_tile_cast(old));
}

/* Copies that were made here stay, and so do lights and zones that were changed here. */
static void drop_part(const Reloading *reloading, const ScImportPart *part)
{
    for (guint i = 0; i < part->records->len; i++) {
        const ScRecord *record = part->records->pdata[i];
        const ScZone *zone = sc_zone_cast(record);
        const bool edited = !sc_placed_cast(record) && sc_part_is_edited(record, part->base);
        if (i > 0 || edited || (zone != NULL && zone->start))
            disown(reloading, record);
        else
            sc_edit_remove(reloading->edit, sc_record_key(record));
    }
}

static void update_parts(Reloading *reloading, const GPtrArray *parts)
{
    for (guint i = 0; i < parts->len; i++) {
        const ScImportPart *part = parts->pdata[i];
        const ScZone *zone = sc_zone_cast(part->fresh);
        if (part->kind == SC_KIND_GROUP)
            continue;
        if (part->fresh == NULL)
            drop_part(reloading, part);
        else if (part->base == NULL && (zone == NULL || !zone->start))
            add_record(reloading, part->fresh);
        for (guint each = 0; part->fresh != NULL && each < part->records->len; each++)
            update_record(reloading, part, part->records->pdata[each]);
    }
}

static ScBounds reload_import(ScEdit *edit, const ScImportRecord *import, const ScLevel *fresh)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(ScReloadMaterials) materials = sc_reload_materials_new(edit, import, fresh);
    g_autoptr(GHashTable) mesh_ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL);
    Reloading reloading = {edit, level, import, fresh, materials, mesh_ids, shapes};
    const ScRecord *now = sc_level_at(fresh, SC_KIND_IMPORT, 0);
    reloading.files_changed =
        !sc_property_equal(sc_record_property(SC_KIND_IMPORT, "files"), now, &import->record);
    g_autoptr(GPtrArray) meshes = sc_parts_pair(level, import, fresh, SC_KIND_MESH);
    update_meshes(&reloading, meshes);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(sc_import_part_free);
    for (ScKind kind = SC_KIND_GROUP; kind < SC_LEVEL_KIND_COUNT; kind++) {
        if (SC_KIND_BIT(kind) & SC_PART_KINDS)
            g_ptr_array_extend_and_steal(nodes, sc_parts_pair(level, import, fresh, kind));
    }
    g_autoptr(ScReloadGroups) groups = sc_reload_groups_new(edit, import, fresh, nodes);
    reloading.groups = groups;
    update_parts(&reloading, nodes);
    sc_reload_groups_prune(groups);
    sc_reload_materials_prune(materials);
    ScRecord *record = sc_edit_change(edit, &import->record);
    sc_property_copy(sc_record_property(SC_KIND_IMPORT, "files"), now, record);
    sc_property_copy(sc_record_property(SC_KIND_IMPORT, "parts"), now, record);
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
