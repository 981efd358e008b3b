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
    GHashTable *level_names;             /* the set of those of all the level's materials */
    bool files_changed;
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
        .level_names = g_hash_table_new(g_str_hash, g_str_equal),
        .files_changed = sc_import_files_differ(import, fresh),
    };
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MATERIAL)); sc_walk_next(&walk);)
        g_hash_table_add(materials->level_names, (gpointer)sc_text(walk.record->name));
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
    g_hash_table_unref(materials->level_names);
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
 * none, shares it, or was renamed here or in the source. */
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
    g_autoptr(ScRecord) fresh_had_base = sc_base_of_material(materials->old_bases, fresh);
    g_autoptr(ScRecord) still_there = sc_base_of_material(materials->fresh_bases, old);
    return named && (fresh_had_base != NULL || still_there != NULL) ? NULL : old;
}

/* Whether `old` has another texture than it was imported with, and not just the same one reloaded.
 */
static bool has_own_texture(const ScReloadMaterials *materials, const ScMaterial *old,
                            const ScRecord *base, const ScMaterial *fresh)
{
    const ScLevel *level = sc_edit_level(materials->edit);
    if (sc_base_shows(base, level, &old->record))
        return false;
    const ScTexture *own = sc_level_texture(level, old->texture);
    const ScTexture *now = sc_level_texture(materials->fresh, fresh->texture);
    return own == NULL || now == NULL || g_strcmp0(own->source, now->source) != 0 ||
           g_strcmp0(own->record.name, now->record.name) != 0;
}

static bool has_own_flip_book(const ScReloadMaterials *materials, const ScMaterial *old,
                              const ScMaterial *fresh)
{
    const ScTexture *own = sc_level_texture(sc_edit_level(materials->edit), old->flip_book);
    const ScTexture *now = sc_level_texture(materials->fresh, fresh->flip_book);
    return own != NULL && g_strcmp0(own->record.name, now->record.name) != 0;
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
    if (base == NULL || (!may_be_lost && !sc_base_shows_same(base, fresh_base) &&
                         !has_own_texture(materials, old, base, fresh)))
        material->texture = texture_for(materials, fresh->texture);
    if (fresh->flip_book != SC_NO_ID && (base == NULL || !has_own_flip_book(materials, old, fresh)))
        material->flip_book = texture_for(materials, fresh->flip_book);
    /* Most are unchanged, and the search for an equal goes through all materials. */
    if (base != NULL &&
        sc_edit_find(materials->edit, sc_record_key(&old->record)) == &old->record &&
        sc_record_equal(&material->record, &old->record))
        return old->record.id;
    return sc_edit_add_shared(materials->edit, (ScRecord *)g_steal_pointer(&material));
}

static ScId find_material(ScReloadMaterials *materials, ScId fresh_id)
{
    gpointer key = GUINT_TO_POINTER(fresh_id);
    if (fresh_id != SC_NO_ID && !g_hash_table_contains(materials->material_ids, key)) {
        const ScId id = add_material(materials, sc_level_material(materials->fresh, fresh_id));
        g_hash_table_insert(materials->material_ids, key, GUINT_TO_POINTER(id));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(materials->material_ids, key));
}

static bool has_base(GHashTable *bases, const char *name)
{
    g_autoptr(ScRecord) base = sc_base_of_material(
        bases, &(ScMaterial){.record = {.kind = SC_KIND_MATERIAL, .name = (char *)name}});
    return base != NULL;
}

/* Whether `own` was put in place of the material `name`, and is not that one renamed. `sure` is
 * false if that name is only the one that the source has there now. */
static bool was_swapped(const ScReloadMaterials *materials, const ScMaterial *own, const char *name,
                        bool sure)
{
    if (g_str_equal(sc_text(own->record.name), name))
        return false;
    const bool imported = has_base(materials->old_bases, own->record.name);
    if (!sure && (!has_base(materials->old_bases, name) || (imported && materials->files_changed)))
        return false;
    if (imported || g_hash_table_contains(materials->level_names, name))
        return true;
    const ScRecord *fresh = only_namesake(
        materials->fresh_names, &(ScRecord){.kind = SC_KIND_MATERIAL, .name = (char *)name});
    return fresh == NULL || g_hash_table_lookup(materials->previous, GUINT_TO_POINTER(fresh->id)) !=
                                GUINT_TO_POINTER(own->record.id);
}

static const ScMaterial *material_of_part(const ScLevel *level, const ScMesh *mesh, guint index)
{
    return sc_level_material(level, sc_mesh_part_cast(mesh->parts->pdata[index])->material);
}

static GStrv names_of_parts(const ScLevel *level, const ScMesh *mesh)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < mesh->parts->len; i++)
        g_strv_builder_add(names, sc_text(material_of_part(level, mesh, i)->record.name));
    return g_strv_builder_end(names);
}

/* Maps the name of each material that was replaced in `old` to the material that it has instead. */
static GHashTable *find_swaps(const ScReloadMaterials *materials, const ScMesh *old,
                              const ScRecord *base, const ScMesh *fresh)
{
    GHashTable *swaps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) names = base != NULL ? sc_base_materials(base) : NULL;
    const bool sure = names != NULL;
    if (!sure)
        names = names_of_parts(materials->fresh, fresh);
    if (old == NULL || g_strv_length(names) != old->parts->len)
        return swaps;
    for (guint i = 0; i < old->parts->len; i++) {
        const ScMaterial *own = material_of_part(sc_edit_level(materials->edit), old, i);
        if (was_swapped(materials, own, names[i], sure))
            g_hash_table_insert(swaps, g_strdup(names[i]), (gpointer)own);
    }
    return swaps;
}

GArray *sc_reload_materials_of_parts(ScReloadMaterials *materials, const ScMesh *old,
                                     const ScRecord *base, const ScMesh *fresh)
{
    g_autoptr(GHashTable) swaps = find_swaps(materials, old, base, fresh);
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(ScId));
    for (guint i = 0; i < fresh->parts->len; i++) {
        const ScRecord *wanted = &material_of_part(materials->fresh, fresh, i)->record;
        const ScRecord *own = g_hash_table_lookup(swaps, sc_text(wanted->name));
        /* One of the import's own follows the source wherever it was put. */
        if (own != NULL)
            wanted = has_base(materials->old_bases, own->name)
                         ? only_namesake(materials->fresh_names, own)
                         : NULL;
        const ScId id =
            own == NULL || wanted != NULL ? find_material(materials, wanted->id) : own->id;
        g_array_append_val(ids, id);
    }
    return ids;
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
