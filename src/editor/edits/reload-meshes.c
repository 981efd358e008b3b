#include "editor/edits/reload-meshes.h"

#include "editor/edits/merge.h"
#include "editor/edits/reload-materials.h"
#include "model/geometry/facet.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"

/* Measures of two surfaces that differ by a smaller share are the same but for rounding. */
#define SAME_MEASURE 1e-4

struct ScReloadMeshes {
    ScEdit *edit;
    const ScImportRecord *import;
    const ScLevel *fresh;
    ScReloadMaterials *materials;
    GPtrArray *parts;
    GHashTable *ids;    /* a fresh mesh's id to the one that it has in the level */
    GHashTable *bases;  /* the same to the base of the mesh that it replaces */
    GArray *replaced;   /* ScKey: meshes that were made here, and that a record has given up */
    bool files_changed; /* if not, a mesh differs only where another version read it */
};

/* The level's materials for the parts of `fresh`, where `old` stood for it; `old` may be NULL. */
static GArray *materials_for(const ScReloadMeshes *meshes, const ScMesh *old, const ScMesh *fresh)
{
    return sc_reload_materials_of_parts(
        meshes->materials, old,
        g_hash_table_lookup(meshes->bases, GUINT_TO_POINTER(fresh->record.id)), fresh);
}

static void fill_mesh(ScMesh *mesh, const ScMesh *fresh, const GArray *materials)
{
    for (const ScProperty *each = sc_mesh_type.properties; each->key; each++) {
        if (each->type == SC_VALUE_BYTES)
            sc_property_copy(each, &fresh->record, &mesh->record);
    }
    g_clear_pointer(&mesh->parts, g_ptr_array_unref);
    for (guint i = 0; i < fresh->parts->len; i++) {
        const ScMeshPart *part = fresh->parts->pdata[i];
        ScMeshPart *added =
            sc_mesh_add_part(mesh, g_array_index(materials, ScId, i), part->triangles);
        sc_text_set(&added->record.name, part->record.name);
    }
}

static void update_mesh(const ScReloadMeshes *meshes, ScMesh *mesh, const ScMesh *old,
                        const ScMesh *fresh)
{
    g_autoptr(GArray) materials = materials_for(meshes, old, fresh);
    fill_mesh(mesh, fresh, materials);
    sc_part_adopt(&mesh->record, meshes->import, &fresh->record);
    g_hash_table_insert(meshes->ids, GUINT_TO_POINTER(fresh->record.id),
                        GUINT_TO_POINTER(mesh->record.id));
}

static void update_meshes(const ScReloadMeshes *meshes)
{
    for (guint i = 0; i < meshes->parts->len; i++) {
        const ScImportPart *part = meshes->parts->pdata[i];
        if (part->fresh != NULL)
            g_hash_table_insert(meshes->bases, GUINT_TO_POINTER(part->fresh->id), part->base);
        if (part->fresh != NULL && part->records->len > 0)
            sc_reload_materials_pair_meshes(meshes->materials, part->records->pdata[0],
                                            sc_mesh_cast(part->fresh));
    }
    for (guint i = 0; i < meshes->parts->len; i++) {
        const ScImportPart *part = meshes->parts->pdata[i];
        for (guint each = 0; each < part->records->len; each++) {
            const ScMesh *old = part->records->pdata[each];
            ScMesh *mesh = SC_EDIT(ScMesh, meshes->edit, old);
            if (part->fresh != NULL)
                update_mesh(meshes, mesh, old, sc_mesh_cast(part->fresh));
            else
                sc_part_disown(&mesh->record);
        }
    }
}

ScReloadMeshes *sc_reload_meshes_new(ScEdit *edit, const ScImportRecord *import,
                                     const ScLevel *fresh)
{
    ScReloadMeshes *meshes = g_new(ScReloadMeshes, 1);
    *meshes = (ScReloadMeshes){
        edit,
        import,
        fresh,
        sc_reload_materials_new(edit, import, fresh),
        sc_parts_pair(sc_edit_level(edit), import, fresh, SC_KIND_MESH),
        .ids = g_hash_table_new(NULL, NULL),
        .bases = g_hash_table_new(NULL, NULL),
        .replaced = g_array_new(FALSE, FALSE, sizeof(ScKey)),
        .files_changed = sc_import_files_differ(import, fresh),
    };
    update_meshes(meshes);
    return meshes;
}

void sc_reload_meshes_free(ScReloadMeshes *meshes)
{
    sc_reload_materials_free(meshes->materials);
    g_ptr_array_unref(meshes->parts);
    g_hash_table_unref(meshes->ids);
    g_hash_table_unref(meshes->bases);
    g_array_unref(meshes->replaced);
    g_free(meshes);
}

/* Adds a new mesh once something needs it. `fresh` may be NULL. */
static ScId imported_mesh(const ScReloadMeshes *meshes, const ScMesh *fresh)
{
    gpointer key = GUINT_TO_POINTER(fresh != NULL ? fresh->record.id : SC_NO_ID);
    if (fresh != NULL && !g_hash_table_contains(meshes->ids, key)) {
        ScRecord *mesh = sc_record_copy(&fresh->record);
        sc_edit_add(meshes->edit, mesh);
        update_mesh(meshes, (ScMesh *)mesh, NULL, fresh);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(meshes->ids, key));
}

/* `fresh` with the materials that were chosen for `own`, a mesh that was made here. */
static ScId own_mesh(const ScReloadMeshes *meshes, const ScMesh *own, const ScMesh *fresh)
{
    const ScKey key = sc_record_key(&own->record);
    g_array_append_val(meshes->replaced, key);
    g_autoptr(GArray) materials = materials_for(meshes, own, fresh);
    g_autoptr(ScMesh) mesh = (ScMesh *)sc_record_copy(&own->record);
    fill_mesh(mesh, fresh, materials);
    /* Most are unchanged, and the search for an equal goes through all meshes. */
    if (sc_record_equal(&mesh->record, &own->record))
        return key.id;
    return sc_edit_add_shared(meshes->edit, (ScRecord *)g_steal_pointer(&mesh));
}

/* Sums over the surface, which dividing or reordering its triangles does not change: of 1, and of
 * each coordinate of place and texture. */
enum {
    MEASURE_COUNT = 6
};

static void measure(const ScMesh *mesh, double sums[MEASURE_COUNT], double *scale)
{
    for (guint i = 0; i < mesh->data.triangle_count; i++) {
        const ScFacet facet = sc_mesh_own_facet(&mesh->data, i);
        const double area = glms_vec3_norm(sc_facet_cross(&facet));
        for (size_t corner = 0; corner < 3; corner++) {
            const ScVertex at = sc_mesh_vertex(mesh, mesh->data.indices[3 * (size_t)i + corner]);
            const float values[] = {1,       at.position.x, at.position.y, at.position.z,
                                    at.uv.x, at.uv.y};
            for (int each = 0; each < MEASURE_COUNT; each++) {
                sums[each] += area * values[each];
                scale[each] += area * fabsf(values[each]);
            }
        }
    }
}

static bool same_surface(const ScMesh *a, const ScMesh *b)
{
    double sums[2][MEASURE_COUNT] = {0};
    double scale[MEASURE_COUNT] = {0};
    measure(a, sums[0], scale);
    measure(b, sums[1], scale);
    for (int i = 0; i < MEASURE_COUNT; i++) {
        if (fabs(sums[0][i] - sums[1][i]) > SAME_MEASURE * scale[i])
            return false;
    }
    return true;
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

/* A mesh that was made here is the imported one with other materials, or, in a version 1 level,
 * divided for light. The second is lost with its fine paint, so only a real change replaces it. */
static bool is_outdated(const ScReloadMeshes *meshes, const ScMesh *own, const ScMesh *fresh,
                        const ScImportPart *part)
{
    return sc_base_shows_mesh(part->base, own) ||
           (meshes->files_changed && !sc_base_shows_same(part->base, part->fresh_base) &&
            !same_surface(own, fresh));
}

const ScMesh *sc_reload_meshes_assign(ScReloadMeshes *meshes, ScRecord *record,
                                      const ScImportPart *part)
{
    ScId *id = mesh_field(record);
    if (id == NULL)
        return NULL;
    const ScMesh *fresh = sc_level_mesh(meshes->fresh, *mesh_field(part->fresh));
    const ScMesh *old = part->base != NULL ? sc_level_mesh(sc_edit_level(meshes->edit), *id) : NULL;
    const bool imported = old == NULL || old->record.import == meshes->import->record.id;
    if (part->base == NULL || (imported && sc_base_shows_mesh(part->base, old))) {
        *id = imported_mesh(meshes, fresh);
        return fresh;
    }
    const bool made_here = old != NULL && old->record.import == SC_NO_ID && !old->in_palette;
    if (!made_here || fresh == NULL || !is_outdated(meshes, old, fresh, part))
        return NULL;
    *id = own_mesh(meshes, old, fresh);
    return fresh;
}

void sc_reload_meshes_prune(const ScReloadMeshes *meshes)
{
    g_autoptr(GArray) used =
        meshes->replaced->len > 0 ? sc_edit_references_to(meshes->edit, SC_KIND_MESH) : NULL;
    for (guint i = 0; i < meshes->replaced->len; i++) {
        const ScKey key = g_array_index(meshes->replaced, ScKey, i);
        if (!g_array_binary_search(used, &key, sc_key_compare, NULL))
            sc_edit_remove(meshes->edit, key);
    }
    sc_reload_materials_prune(meshes->materials);
}
