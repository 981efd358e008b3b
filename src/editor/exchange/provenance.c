#include "editor/exchange/provenance.h"

#include "model/file/disk.h"
#include "model/file/json.h"
#include "model/file/paths.h"
#include "model/file/record-reader.h"
#include "model/file/record-writer.h"
#include "model/level/level-query.h"

#include <string.h>

/* In a base's JSON: the start of a digest of the mesh or texture that the part showed. */
#define SHOWS_KEY "shows"
#define SHOWS_LENGTH 16
/* In that of a mesh: the names of its parts' materials. */
#define MATERIALS_KEY "materials"
#define SIGNATURE_LENGTH 32
#define MACHINE_ID "/etc/machine-id"

char *sc_file_digest(GBytes *file)
{
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file);
}

char *sc_import_record_path(const ScImportRecord *import, const char *relative)
{
    g_autofree char *folder = g_path_get_dirname(sc_text(import->source));
    return sc_path_from_stored(relative, folder);
}

GHashTable *sc_import_record_files(const ScImportRecord *import)
{
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; import->files != NULL && i < g_variant_n_children(import->files); i++) {
        const char *relative = NULL;
        char *digest = NULL;
        g_variant_get_child(import->files, i, "{&ss}", &relative, &digest);
        g_hash_table_insert(files, sc_import_record_path(import, relative), digest);
    }
    return files;
}

bool sc_import_record_is_map(const ScImportRecord *import)
{
    return !import->piece && sc_path_has_suffix(sc_text(import->source), ".map");
}

bool sc_import_files_differ(const ScImportRecord *import, const ScLevel *fresh)
{
    return !sc_property_equal(sc_record_property(SC_KIND_IMPORT, "files"),
                              sc_level_at(fresh, SC_KIND_IMPORT, 0), &import->record);
}

GStrv sc_import_record_allowed(const ScImportRecord *import)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (size_t i = 0; import->allowed != NULL && i < g_variant_n_children(import->allowed); i++) {
        const char *relative = NULL;
        g_variant_get_child(import->allowed, i, "&s", &relative);
        g_autofree char *path = sc_import_record_path(import, relative);
        g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

/* NULL if the user chose no paths. The key is one that a level's maker elsewhere cannot know. */
static char *signature_of(const ScImportRecord *import)
{
    if (sc_text(import->textures)[0] == '\0' && import->allowed == NULL)
        return NULL;
    g_autofree char *machine = NULL;
    g_file_get_contents(MACHINE_ID, &machine, NULL, NULL);
    g_autofree char *key = g_strconcat("sconce ", g_get_user_name(), " ", machine, NULL);
    g_autofree char *name = g_path_get_basename(sc_text(import->source));
    g_autoptr(GString) text = g_string_new(name);
    sc_property_write(sc_record_property(SC_KIND_IMPORT, "textures"), &import->record, text);
    sc_property_write(sc_record_property(SC_KIND_IMPORT, "allowed"), &import->record, text);
    g_autofree char *signature = g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)key,
                                                           strlen(key), text->str, -1);
    return g_strndup(signature, SIGNATURE_LENGTH);
}

void sc_import_record_sign(ScImportRecord *import)
{
    g_autofree char *signature = signature_of(import);
    sc_text_set(&import->signature, signature);
}

bool sc_import_record_is_signed(const ScImportRecord *import)
{
    g_autofree char *signature = signature_of(import);
    return signature == NULL || g_str_equal(signature, sc_text(import->signature));
}

ScImportRecord *sc_provenance_change(ScLevel *level)
{
    /* Nothing is derived from an import, so the copy needs no finishing. */
    ScRecord *copy = sc_record_copy(sc_level_at(level, SC_KIND_IMPORT, 0));
    sc_record_unref(sc_level_swap(level, sc_record_key(copy), copy));
    return (ScImportRecord *)copy;
}

bool sc_base_holds(const ScProperty *property)
{
    return !(property->flags & SC_PROPERTY_DERIVED) && property->type != SC_VALUE_REFERENCE &&
           property->type != SC_VALUE_BYTES && property->type != SC_VALUE_LIST &&
           !g_str_equal(property->key, "source") && !g_str_equal(property->key, "part");
}

/* A material may serve several imports, so it is known by its name. */
static char *material_part(const ScMaterial *material)
{
    return g_strconcat("materials ", sc_text(material->record.name), NULL);
}

char *sc_part_name(const ScRecord *record)
{
    const ScMaterial *material = sc_material_cast(record);
    return material != NULL ? material_part(material) : g_strdup(sc_text(record->part));
}

static void add_bytes(GChecksum *sum, GBytes *bytes)
{
    if (bytes != NULL)
        g_checksum_update(sum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

/* As a record's unknown keys; NULL for neither. */
static GVariant *digest_of(const ScTexture *texture, const ScMesh *mesh)
{
    if (texture == NULL && mesh == NULL)
        return NULL;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    add_bytes(sum, texture != NULL ? texture->png : mesh->positions);
    add_bytes(sum, texture != NULL ? NULL : mesh->uvs);
    add_bytes(sum, texture != NULL ? NULL : mesh->indices);
    g_autofree char *json = g_strdup_printf("\"%.*s\"", SHOWS_LENGTH, g_checksum_get_string(sum));
    return g_variant_ref_sink(g_variant_new_parsed("{%s: %s}", SHOWS_KEY, json));
}

static GVariant *digest_of_shown(const ScLevel *level, const ScRecord *record)
{
    const ScMaterial *material = sc_material_cast(record);
    const ScZone *zone = sc_zone_cast(record);
    return digest_of(material ? sc_level_texture(level, material->texture) : NULL,
                     zone ? sc_level_mesh(level, zone->sky) : sc_level_mesh_of(level, record));
}

static GVariant *names_of_materials(const ScLevel *level, const ScMesh *mesh)
{
    g_autoptr(json_object) names = json_object_new_array();
    for (guint i = 0; i < mesh->parts->len; i++) {
        const ScId material = sc_mesh_part_cast(mesh->parts->pdata[i])->material;
        const char *name = sc_level_material(level, material)->record.name;
        json_object_array_add(names, json_object_new_string(sc_text(name)));
    }
    return g_variant_ref_sink(g_variant_new_parsed("{%s: %s}", MATERIALS_KEY, sc_json_text(names)));
}

static char *digest_of_image(GBytes *png)
{
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, png);
    return g_strndup(digest, SHOWS_LENGTH);
}

static GVariant *with_digests_replaced(GVariant *parts, GHashTable *digests)
{
    GVariantBuilder replaced = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    for (size_t i = 0; i < g_variant_n_children(parts); i++) {
        const char *part = NULL;
        const char *base = NULL;
        g_variant_get_child(parts, i, "{&s&s}", &part, &base);
        g_autoptr(json_object) json = json_tokener_parse(base);
        const char *old = sc_text(json_object_get_string(json_object_object_get(json, SHOWS_KEY)));
        g_autoptr(GString) text = g_string_new(base);
        if (g_hash_table_contains(digests, old))
            g_string_replace(text, old, g_hash_table_lookup(digests, old), 0);
        g_variant_builder_add(&replaced, "{ss}", part, text->str);
    }
    return g_variant_ref_sink(g_variant_builder_end(&replaced));
}

void sc_provenance_replace_images(ScLevel *level, GHashTable *pngs)
{
    g_autoptr(GHashTable) digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GList) olds = g_hash_table_get_keys(pngs);
    for (const GList *old = olds; old != NULL; old = old->next)
        g_hash_table_insert(digests, digest_of_image(old->data),
                            digest_of_image(g_hash_table_lookup(pngs, old->data)));
    for (guint i = 0; olds != NULL && i < sc_level_count(level, SC_KIND_IMPORT); i++) {
        ScRecord *copy = sc_record_copy(sc_level_at(level, SC_KIND_IMPORT, i));
        ScImportRecord *import = (ScImportRecord *)copy;
        g_autoptr(GVariant) parts = import->parts;
        import->parts = parts != NULL ? with_digests_replaced(parts, digests) : NULL;
        sc_record_unref(sc_level_swap(level, sc_record_key(copy), copy));
    }
}

static char *base_text(const ScLevel *level, const ScRecord *record)
{
    g_autoptr(ScRecord) base = sc_record_new(record->kind);
    for (const ScProperty *each = sc_record_type(record->kind)->properties; each->key; each++) {
        if (sc_base_holds(each))
            sc_property_copy(each, record, base);
    }
    base->parent = record->parent;
    base->unknown = record->kind == SC_KIND_MESH ? names_of_materials(level, sc_mesh_cast(record))
                                                 : digest_of_shown(level, record);
    GString *text = g_string_new(NULL);
    sc_record_write(base, SC_LAYOUT_ONE_LINE, text);
    return g_string_free(text, FALSE);
}

ScRecord *sc_base_parse(ScKind kind, const char *text)
{
    g_autoptr(json_object) json = json_tokener_parse(text);
    return json != NULL ? sc_record_read(kind, json, NULL) : NULL;
}

GHashTable *sc_import_record_bases(const ScImportRecord *import)
{
    GHashTable *bases = g_hash_table_new(g_str_hash, g_str_equal);
    GVariant *parts = import != NULL ? import->parts : NULL;
    for (size_t i = 0; parts != NULL && i < g_variant_n_children(parts); i++) {
        char *part = NULL;
        char *text = NULL;
        g_variant_get_child(parts, i, "{&s&s}", &part, &text);
        g_hash_table_insert(bases, part, text);
    }
    return bases;
}

ScRecord *sc_base_of_material(GHashTable *bases, const ScMaterial *material)
{
    g_autofree char *part = material_part(material);
    const char *text = g_hash_table_lookup(bases, part);
    return text != NULL ? sc_base_parse(SC_KIND_MATERIAL, text) : NULL;
}

static const char *note_of(const ScRecord *base, const char *key)
{
    const char *json = NULL;
    if (base->unknown != NULL)
        g_variant_lookup(base->unknown, key, "&s", &json);
    return json;
}

const char *sc_base_shown(const ScRecord *base)
{
    return note_of(base, SHOWS_KEY);
}

GStrv sc_base_materials(const ScRecord *base)
{
    g_autoptr(json_object) json = json_tokener_parse(sc_text(note_of(base, MATERIALS_KEY)));
    if (!json_object_is_type(json, json_type_array))
        return NULL;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t i = 0; i < json_object_array_length(json); i++)
        g_strv_builder_add(names,
                           sc_text(json_object_get_string(json_object_array_get_idx(json, i))));
    return g_strv_builder_end(names);
}

bool sc_base_shows_same(const ScRecord *a, const ScRecord *b)
{
    return g_strcmp0(sc_base_shown(a), sc_base_shown(b)) == 0;
}

bool sc_base_shows_mesh(const ScRecord *base, const ScMesh *mesh)
{
    g_autoptr(GVariant) shown = digest_of(NULL, mesh);
    return sc_base_shows_same(base, &(ScRecord){.unknown = shown});
}

bool sc_base_shows(const ScRecord *base, const ScLevel *level, const ScRecord *record)
{
    g_autoptr(GVariant) shown = digest_of_shown(level, record);
    return sc_base_shows_same(base, &(ScRecord){.unknown = shown});
}

static GVariant *list_files(GHashTable *files, const char *folder)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    /* One file may have been reached by several ways. */
    g_autoptr(GHashTable) stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) paths = g_hash_table_get_keys(files);
    for (const GList *path = paths; path != NULL; path = path->next) {
        g_autofree char *relative = sc_path_to_stored(path->data, folder);
        g_hash_table_insert(stored, g_utf8_make_valid(relative, -1),
                            g_hash_table_lookup(files, path->data));
    }
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(stored), (GCompareFunc)strcmp);
    for (const GList *key = keys; key != NULL; key = key->next)
        g_variant_builder_add(&list, "{ss}", key->data, g_hash_table_lookup(stored, key->data));
    return g_variant_ref_sink(g_variant_builder_end(&list));
}

static GVariant *list_allowed(const char *const *allowed, const char *folder)
{
    if (allowed == NULL || allowed[0] == NULL)
        return NULL;
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_STRING_ARRAY);
    for (; *allowed != NULL; allowed++) {
        g_autofree char *relative = sc_path_to_stored(*allowed, folder);
        g_autofree char *valid = g_utf8_make_valid(relative, -1);
        g_variant_builder_add(&list, "s", valid);
    }
    return g_variant_ref_sink(g_variant_builder_end(&list));
}

static GVariant *name_parts(ScLevel *level, const ScImportRecord *import)
{
    GVariantBuilder parts = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    if (sc_import_record_is_map(import)) {
        g_autofree char *text = base_text(level, &sc_level_bake(level)->record);
        g_variant_builder_add(&parts, "{ss}", SC_BAKE_PART, text);
    }
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const ScKinds kinds = SC_PART_KINDS | SC_KIND_BIT(SC_KIND_MATERIAL);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        const ScMaterial *material = sc_material_cast(walk.record);
        char *part = material != NULL ? material_part(material)
                                      : g_strdup_printf("%s %u", sc_record_type(walk.kind)->key,
                                                        walk.record->id);
        g_autofree char *text = base_text(level, walk.record);
        if (g_hash_table_add(taken, part))
            g_variant_builder_add(&parts, "{ss}", part, text);
        if (material != NULL)
            continue;
        /* Nothing is derived from these two, so the copy needs no finishing. */
        ScRecord *copy = sc_record_copy(walk.record);
        copy->import = import->record.id;
        sc_text_set(&copy->part, part);
        sc_record_unref(sc_level_swap(level, sc_record_key(copy), copy));
    }
    return g_variant_ref_sink(g_variant_builder_end(&parts));
}

bool sc_provenance_record(ScLevel *level, const char *path, const ScImportOptions *options,
                          GHashTable *files, GError **error)
{
    g_autofree char *source = sc_path_in_real_folder(path);
    g_autofree char *folder = g_path_get_dirname(source);
    g_autofree char *name = g_filename_display_basename(source);
    g_autoptr(ScImportRecord) import = sc_import_record_new();
    import->record.id = sc_level_free_id(level, SC_KIND_IMPORT);
    sc_text_set(&import->record.name, name);
    sc_text_set(&import->source, source);
    if (options->textures != NULL) {
        g_autofree char *relative = sc_path_to_stored(options->textures, folder);
        sc_text_set(&import->textures, relative);
    }
    import->cell_size = options->cell_size;
    import->max_edge = options->max_edge;
    import->piece = options->as_piece;
    sc_text_set(&import->color_layer, options->color_layer);
    import->allowed = list_allowed(options->allowed, folder);
    sc_import_record_sign(import);
    import->files = list_files(files, folder);
    /* Brushes are worked on here from now on, and what stands among them must not move by itself.
     */
    if (!options->editable)
        import->parts = name_parts(level, import);
    return sc_level_put(level, SC_RECORD(import), error);
}

void sc_provenance_update(ScLevel *level, GHashTable *files)
{
    ScImportRecord *import = sc_provenance_change(level);
    g_autofree char *folder = g_path_get_dirname(import->source);
    g_clear_pointer(&import->files, g_variant_unref);
    g_clear_pointer(&import->parts, g_variant_unref);
    import->files = list_files(files, folder);
    import->parts = name_parts(level, import);
}
