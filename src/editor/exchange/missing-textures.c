#include "editor/exchange/missing-textures.h"

#include "editor/exchange/provenance.h"
#include "editor/exchange/soup.h"
#include "model/file/paths.h"
#include "model/level/level-query.h"

/* What the map importer takes a missing texture to measure, in texels. */
#define MISSING_SIDE 64.0F

typedef struct {
    const ScLevel *level;
    const ScImportRecord *record;
    ScLevel *fresh;
    bool is_map;
    GHashTable *lost;     /* the paths of files that gave the last import more than this one */
    bool library_lost;    /* one of them is no texture's, and may have named the textures */
    GHashTable *restored; /* the ids of fresh materials */
    GHashTable *bases;    /* of `record` */
} Restoring;

static GHashTable *texture_sources(const ScLevel *level)
{
    GHashTable *paths = g_hash_table_new(g_str_hash, g_str_equal);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TEXTURE)); sc_walk_next(&walk);)
        g_hash_table_add(paths, (gpointer)sc_text(sc_texture_cast(walk.record)->source));
    return paths;
}

static bool is_refused(const ScImport *fresh, const char *path)
{
    for (GStrv refused = fresh->refused; *refused != NULL; refused++) {
        if (sc_path_is_same_file(*refused, path))
            return true;
    }
    return false;
}

static void find_lost(Restoring *restoring, const ScImport *fresh, GHashTable *before,
                      GHashTable *now)
{
    g_autoptr(GHashTable) old_images = texture_sources(restoring->level);
    g_autoptr(GHashTable) new_images = texture_sources(fresh->level);
    g_autoptr(GList) paths = g_hash_table_get_keys(before);
    for (const GList *path = paths; path != NULL; path = path->next) {
        const bool image = g_hash_table_contains(old_images, path->data) &&
                           !g_str_equal(path->data, restoring->record->source);
        /* One that was read and gave no texture is damaged, or half written. */
        const bool lost =
            g_hash_table_contains(now, path->data)
                ? image && !g_hash_table_contains(new_images, path->data)
                : !g_file_test(path->data, G_FILE_TEST_IS_REGULAR) || is_refused(fresh, path->data);
        if (lost)
            g_hash_table_add(restoring->lost, path->data);
        restoring->library_lost |= lost && !image;
    }
}

/* The texture that the base had, even if its material has been renamed; or else its namesake's. */
static const ScTexture *texture_of(const ScLevel *level, const ScRecord *base)
{
    const ScTexture *of_namesake = NULL;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MATERIAL)); sc_walk_next(&walk);) {
        if (g_strcmp0(walk.record->name, base->name) != 0 || of_namesake != NULL)
            continue;
        of_namesake = sc_level_texture(level, sc_material_cast(walk.record)->texture);
        if (sc_base_shows(base, level, walk.record))
            return of_namesake;
    }
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MATERIAL)); sc_walk_next(&walk);) {
        if (sc_base_shows(base, level, walk.record))
            return sc_level_texture(level, sc_material_cast(walk.record)->texture);
    }
    return of_namesake;
}

/* Stores a copy of the level's texture in the fresh level, and makes it the material's. */
static bool put_with_texture(Restoring *restoring, ScRecord *material, const ScTexture *texture,
                             GError **error)
{
    g_autoptr(ScRecord) copy = sc_record_copy(&texture->record);
    copy->id = SC_NO_ID;
    if (!sc_level_put(restoring->fresh, copy, error))
        return false;
    ((ScMaterial *)material)->texture = copy->id;
    return sc_level_put(restoring->fresh, material, error);
}

static bool restore_material(Restoring *restoring, const ScMaterial *fresh, GError **error)
{
    g_autoptr(ScRecord) base =
        fresh->texture == SC_NO_ID ? sc_base_of_material(restoring->bases, fresh) : NULL;
    /* A base's one unknown key is the digest of its texture. */
    const ScTexture *texture =
        base != NULL && base->unknown != NULL ? texture_of(restoring->level, base) : NULL;
    /* A face of a map always names a texture, but a scene's material may have given it up. */
    if (texture == NULL || !(restoring->is_map || restoring->library_lost ||
                             g_hash_table_contains(restoring->lost, sc_text(texture->source))))
        return true;
    /* Its colour, filter and alpha were chosen with the texture at hand. */
    g_clear_pointer(&base->unknown, g_variant_unref);
    base->id = fresh->record.id;
    g_hash_table_add(restoring->restored, GUINT_TO_POINTER(base->id));
    return put_with_texture(restoring, base, texture, error);
}

static bool is_restored(const Restoring *restoring, ScId material)
{
    return g_hash_table_contains(restoring->restored, GUINT_TO_POINTER(material));
}

static void append_run(const Restoring *restoring, const ScMesh *mesh, ScMeshRun run, ScSoup *soup)
{
    vec2s scale = {{1, 1}};
    if (is_restored(restoring, run.material)) {
        const ScTexture *texture = sc_level_texture(
            restoring->fresh, sc_level_material(restoring->fresh, run.material)->texture);
        scale = (vec2s){{MISSING_SIDE / texture->width, MISSING_SIDE / texture->height}};
    }
    for (guint i = 0; i < run.triangle_count; i++) {
        ScTriangle triangle = {.material = run.material};
        for (guint corner = 0; corner < 3; corner++) {
            ScVertex *vertex = &triangle.corners[corner];
            *vertex = sc_mesh_vertex(mesh, run.indices[3 * i + corner]);
            vertex->uv = glms_vec2_mul(vertex->uv, scale);
        }
        g_array_append_val(soup, triangle);
    }
}

/* A map gives texture coordinates in texels, so they depend on each texture's size. */
static bool rescale_uvs(Restoring *restoring, const ScMesh *mesh, GError **error)
{
    bool affected = false;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);)
        affected = affected || is_restored(restoring, run.material);
    if (!affected)
        return true;
    g_autoptr(ScSoup) soup = sc_soup_new();
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);)
        append_run(restoring, mesh, run, soup);
    g_autoptr(ScMesh) rescaled = sc_soup_to_mesh(soup);
    for (const ScProperty *each = sc_mesh_type.properties; each->key; each++) {
        if (each->type != SC_VALUE_BYTES && each->type != SC_VALUE_LIST &&
            !(each->flags & SC_PROPERTY_DERIVED))
            sc_property_copy(each, &mesh->record, &rescaled->record);
    }
    rescaled->record.id = mesh->record.id;
    return sc_level_put(restoring->fresh, &rescaled->record, error);
}

/* A map has a sky only with its texture. */
static bool restore_sky(Restoring *restoring, GError **error)
{
    const ScZone *old = sc_level_start_zone(restoring->level);
    const ScZone *fresh = sc_level_start_zone(restoring->fresh);
    const ScMesh *sky = old != NULL ? sc_level_mesh(restoring->level, old->sky) : NULL;
    if (sky == NULL || sky->record.import != restoring->record->record.id || fresh->sky != SC_NO_ID)
        return true;
    const ScMaterial *old_material =
        sc_level_material(restoring->level, sc_mesh_part_cast(sky->parts->pdata[0])->material);
    const ScTexture *texture = sc_level_texture(restoring->level, old_material->texture);
    if (texture == NULL || !g_hash_table_contains(restoring->lost, sc_text(texture->source)))
        return true;
    g_autoptr(ScRecord) material = sc_base_of_material(restoring->bases, old_material);
    if (material == NULL)
        material = sc_record_copy(&old_material->record);
    g_clear_pointer(&material->unknown, g_variant_unref);
    material->id = ((ScMaterial *)material)->flip_book = SC_NO_ID;
    if (!put_with_texture(restoring, material, texture, error))
        return false;
    g_hash_table_add(restoring->restored, GUINT_TO_POINTER(material->id));
    g_autoptr(ScMesh) mesh = (ScMesh *)sc_record_copy(&sky->record);
    mesh->record.id = mesh->record.import = SC_NO_ID;
    g_clear_pointer(&mesh->parts, g_ptr_array_unref);
    sc_mesh_add_part(mesh, material->id, sky->data.triangle_count);
    if (!sc_level_put(restoring->fresh, &mesh->record, error))
        return false;
    g_autoptr(ScZone) zone = (ScZone *)sc_record_copy(&fresh->record);
    zone->sky = mesh->record.id;
    return sc_level_put(restoring->fresh, &zone->record, error);
}

static bool restore(Restoring *restoring, GError **error)
{
    const ScLevel *fresh = restoring->fresh;
    for (guint i = 0; i < sc_level_count(fresh, SC_KIND_MATERIAL); i++) {
        if (!restore_material(restoring, sc_material_cast(sc_level_at(fresh, SC_KIND_MATERIAL, i)),
                              error))
            return false;
    }
    for (guint i = 0; restoring->is_map && i < sc_level_count(fresh, SC_KIND_MESH); i++) {
        if (!rescale_uvs(restoring, sc_mesh_cast(sc_level_at(fresh, SC_KIND_MESH, i)), error))
            return false;
    }
    return !restoring->is_map || restore_sky(restoring, error);
}

bool sc_restore_missing_textures(ScImport *fresh, const ScLevel *level,
                                 const ScImportRecord *record, GError **error)
{
    g_autoptr(GHashTable) before = sc_import_record_files(record);
    g_autoptr(GHashTable) now =
        sc_import_record_files(sc_import_record_cast(sc_level_at(fresh->level, SC_KIND_IMPORT, 0)));
    g_autoptr(GHashTable) lost = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) restored = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) bases = sc_import_record_bases(record);
    Restoring restoring = {level, record, fresh->level,        sc_import_is_map(record->source),
                           lost,  false,  .restored = restored};
    restoring.bases = bases;
    find_lost(&restoring, fresh, before, now);
    if (!restore(&restoring, error))
        return false;
    if (g_hash_table_size(restored) == 0)
        return true;
    /* They stay on the list, so that their return is noticed. */
    g_autoptr(GList) paths = g_hash_table_get_keys(lost);
    for (const GList *path = paths; path != NULL; path = path->next) {
        if (!g_hash_table_contains(now, path->data))
            g_hash_table_insert(now, g_strdup(path->data),
                                g_strdup(g_hash_table_lookup(before, path->data)));
    }
    sc_provenance_update(fresh->level, now);
    return true;
}
