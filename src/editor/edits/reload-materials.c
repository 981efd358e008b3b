#include "editor/edits/reload-materials.h"

#include "editor/edits/merge.h"
#include "editor/edits/parts.h"

struct ScReloadMaterials {
    ScEdit *edit;
    const ScImportRecord *import;
    const ScLevel *fresh;
    GArray *old;              /* ScKey: the import's meshes and all that they use, sorted */
    GHashTable *material_ids; /* a fresh material's id to the one that it has in the level */
    GHashTable *previous;     /* the same to the material that a mesh had in its place */
    GHashTable *old_bases, *fresh_bases;
    GHashTable *old_names, *fresh_names; /* name_key() to the one record that has it, or NULL */
};

static char *name_key(const ScRecord *record)
{
    return g_strdup_printf("%d %s", record->kind, sc_text(record->name));
}

static void add_name(GHashTable *names, const ScRecord *record)
{
    char *key = name_key(record);
    gpointer other = NULL;
    const bool shared = g_hash_table_lookup_extended(names, key, NULL, &other) && other != record;
    g_hash_table_insert(names, key, shared ? NULL : SC_RECORD(record));
}

ScReloadMaterials *sc_reload_materials_new(ScEdit *edit, const ScImportRecord *import,
                                           const ScLevel *fresh)
{
    const ScLevel *level = sc_edit_level(edit);
    ScReloadMaterials *materials = g_new(ScReloadMaterials, 1);
    *materials = (ScReloadMaterials){
        edit,
        import,
        fresh,
        g_array_new(FALSE, FALSE, sizeof(ScKey)),
        .material_ids = g_hash_table_new(NULL, NULL),
        .previous = g_hash_table_new(NULL, NULL),
        .old_bases = sc_import_record_bases(import),
        .fresh_bases =
            sc_import_record_bases(sc_import_record_cast(sc_level_at(fresh, SC_KIND_IMPORT, 0))),
        .old_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .fresh_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MESH)); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (walk.record->import == import->record.id)
            g_array_append_val(materials->old, key);
    }
    for (guint i = 0; i < materials->old->len; i++)
        sc_collect_references(sc_level_find(level, g_array_index(materials->old, ScKey, i)),
                              materials->old);
    g_array_sort(materials->old, sc_key_compare);
    for (guint i = 0; i < materials->old->len; i++)
        add_name(materials->old_names,
                 sc_level_find(level, g_array_index(materials->old, ScKey, i)));
    const ScKinds kinds = SC_KIND_BIT(SC_KIND_TEXTURE) | SC_KIND_BIT(SC_KIND_MATERIAL);
    for (ScWalk walk = sc_level_walk(fresh, kinds); sc_walk_next(&walk);)
        add_name(materials->fresh_names, walk.record);
    return materials;
}

void sc_reload_materials_free(ScReloadMaterials *materials)
{
    g_array_unref(materials->old);
    g_hash_table_unref(materials->material_ids);
    g_hash_table_unref(materials->previous);
    g_hash_table_unref(materials->old_bases);
    g_hash_table_unref(materials->fresh_bases);
    g_hash_table_unref(materials->old_names);
    g_hash_table_unref(materials->fresh_names);
    g_free(materials);
}

static bool is_among(GArray *sorted, const ScRecord *record)
{
    const ScKey key = sc_record_key(record);
    return g_array_binary_search(sorted, &key, sc_key_compare, NULL);
}

static const ScRecord *only_namesake(GHashTable *names, const ScRecord *like)
{
    g_autofree char *key = name_key(like);
    return g_hash_table_lookup(names, key);
}

static const ScRecord *replaced_by(const ScReloadMaterials *materials, const ScRecord *fresh)
{
    return only_namesake(materials->fresh_names, fresh) != NULL
               ? only_namesake(materials->old_names, fresh)
               : NULL;
}

void sc_edit_repaint_texture(ScEdit *edit, const ScTexture *texture, const ScTexture *fresh)
{
    if (texture->pixels != NULL && texture->width == fresh->width &&
        g_bytes_equal(texture->pixels, fresh->pixels))
        return;
    ScTexture *copy = SC_EDIT(ScTexture, edit, texture);
    sc_bytes_take(&copy->png, g_bytes_ref(fresh->png));
    sc_bytes_take(&copy->pixels, g_bytes_ref(fresh->pixels));
    copy->width = fresh->width;
    copy->height = fresh->height;
}

/* An image file changes for all that show it. An image inside a piece changes for that piece alone,
 * although its equals in other pieces were stored as one. */
static ScId texture_for(const ScReloadMaterials *materials, ScId fresh_id)
{
    const ScTexture *fresh = sc_level_texture(materials->fresh, fresh_id);
    if (fresh == NULL)
        return SC_NO_ID;
    const ScTexture *old = sc_texture_cast(replaced_by(materials, &fresh->record));
    if (old == NULL || g_strcmp0(old->source, fresh->source) != 0 ||
        g_strcmp0(fresh->source, materials->import->source) == 0 ||
        sc_edit_find(materials->edit, sc_record_key(&old->record)) == NULL)
        return sc_edit_add_shared(materials->edit, sc_record_copy(&fresh->record));
    sc_edit_repaint_texture(materials->edit, old, fresh);
    return old->record.id;
}

void sc_reload_materials_pair_meshes(ScReloadMaterials *materials, const ScMesh *old,
                                     const ScMesh *fresh)
{
    ScMeshRun was = {0};
    for (ScMeshRun now = {0}; sc_mesh_next_run(old, &was) && sc_mesh_next_run(fresh, &now);)
        g_hash_table_insert(materials->previous, GUINT_TO_POINTER(now.material),
                            GUINT_TO_POINTER(was.material));
}

/* The material that a mesh had in the place of `fresh`, if its name could not have found it: it has
 * none, shares it, or was renamed here. */
static const ScMaterial *replaced_in_mesh(const ScReloadMaterials *materials,
                                          const ScMaterial *fresh)
{
    const ScLevel *level = sc_edit_level(materials->edit);
    const ScMaterial *old =
        sc_level_material(level, GPOINTER_TO_UINT(g_hash_table_lookup(
                                     materials->previous, GUINT_TO_POINTER(fresh->record.id))));
    if (!is_among(materials->old, &old->record))
        return NULL;
    g_autoptr(ScRecord) base = sc_base_of_material(materials->old_bases, old);
    const bool named = base != NULL && sc_text(old->record.name)[0] != '\0' &&
                       only_namesake(materials->old_names, &old->record) != NULL;
    return named ? NULL : old;
}

static ScId add_material(const ScReloadMaterials *materials, const ScMaterial *fresh)
{
    const ScMaterial *old = sc_material_cast(replaced_by(materials, &fresh->record));
    if (old == NULL)
        old = replaced_in_mesh(materials, fresh);
    g_autoptr(ScRecord) base = old != NULL ? sc_base_of_material(materials->old_bases, old) : NULL;
    g_autoptr(ScRecord) by_fresh_name = sc_base_of_material(materials->old_bases, fresh);
    if (old != NULL && base == NULL && by_fresh_name != NULL)
        base = sc_record_ref(by_fresh_name);
    g_autoptr(ScRecord) fresh_base = sc_base_of_material(materials->fresh_bases, fresh);
    /* A texture whose file is gone is restored by its material's name, which this one lacked. */
    const bool may_be_lost = by_fresh_name == NULL && fresh->texture == SC_NO_ID;
    g_autoptr(ScMaterial) material =
        (ScMaterial *)sc_record_copy(base ? &old->record : &fresh->record);
    if (base != NULL)
        sc_part_merge(&material->record, base, &fresh->record);
    if (base == NULL || (!may_be_lost && !sc_base_shows_same(base, fresh_base)))
        material->texture = texture_for(materials, fresh->texture);
    if (fresh->flip_book != SC_NO_ID)
        material->flip_book = texture_for(materials, fresh->flip_book);
    /* Most are unchanged, and the search for an equal goes through all materials. */
    if (base != NULL &&
        sc_edit_find(materials->edit, sc_record_key(&old->record)) == &old->record &&
        sc_record_equal(&material->record, &old->record))
        return old->record.id;
    return sc_edit_add_shared(materials->edit, (ScRecord *)g_steal_pointer(&material));
}

ScId sc_reload_materials_find(ScReloadMaterials *materials, ScId fresh_id)
{
    gpointer key = GUINT_TO_POINTER(fresh_id);
    if (fresh_id != SC_NO_ID && !g_hash_table_contains(materials->material_ids, key)) {
        const ScId id = add_material(materials, sc_level_material(materials->fresh, fresh_id));
        g_hash_table_insert(materials->material_ids, key, GUINT_TO_POINTER(id));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(materials->material_ids, key));
}

void sc_reload_materials_prune(const ScReloadMaterials *materials)
{
    for (ScKind kind = SC_KIND_MESH; kind >= SC_KIND_TEXTURE; kind--) {
        g_autoptr(GArray) used = sc_edit_references_to(materials->edit, kind);
        for (guint i = 0; i < materials->old->len; i++) {
            const ScKey key = g_array_index(materials->old, ScKey, i);
            const ScRecord *record = key.kind == kind ? sc_edit_find(materials->edit, key) : NULL;
            const ScMesh *mesh = sc_mesh_cast(record);
            if (record != NULL && !is_among(used, record) && (mesh == NULL || !mesh->in_palette))
                sc_edit_remove(materials->edit, key);
        }
    }
}
