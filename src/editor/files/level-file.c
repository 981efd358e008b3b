#include "editor/files/level-file.h"

#include "editor/document/path-tiles.h"
#include "editor/exchange/provenance.h"
#include "editor/files/image.h"
#include "model/file/disk.h"
#include "model/file/level-json.h"
#include "model/file/paths.h"

#include <glib/gi18n.h>

#define SOURCED_KINDS                                                                              \
    (SC_KIND_BIT(SC_KIND_IMPORT) | SC_KIND_BIT(SC_KIND_TEXTURE) | SC_KIND_BIT(SC_KIND_MESH))

typedef struct Respelling Respelling;

struct Respelling {
    char *(*respell)(const Respelling *respelling, const char *source);
    const char *folder;       /* where the level's file really is */
    const char *named_folder; /* the one that its path names */
    GHashTable *known;        /* thousands of meshes share a few sources */
};

static bool decode_textures(ScLevel *level, GError **error)
{
    g_autoptr(GHashTable) stripped =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)g_bytes_unref, NULL);
    for (guint i = 0; i < sc_level_count(level, SC_KIND_TEXTURE); i++) {
        g_autoptr(ScTexture) texture =
            (ScTexture *)sc_record_copy(sc_level_at(level, SC_KIND_TEXTURE, i));
        g_autoptr(GBytes) stored = g_bytes_ref(texture->png);
        if (!sc_texture_decode(texture, error) || !sc_level_put(level, SC_RECORD(texture), error)) {
            g_prefix_error(error, _("textures[%u].png (id %u): "), i, texture->record.id);
            return false;
        }
        if (g_bytes_get_size(stored) != g_bytes_get_size(texture->png))
            g_hash_table_insert(stripped, g_steal_pointer(&stored), texture->png);
    }
    sc_provenance_replace_images(level, stripped);
    return true;
}

ScLevel *sc_level_open_bytes(GBytes *json, GError **error)
{
    g_autoptr(ScLevel) level = sc_level_from_json(json, error);
    return level != NULL && decode_textures(level, error) && sc_level_lay_paths(level, error)
               ? g_steal_pointer(&level)
               : NULL;
}

static char *made_absolute(const Respelling *respelling, const char *source)
{
    g_autofree char *path = sc_path_from_stored(source, respelling->folder);
    /* Older levels that were saved through a symbolic link count from the link. */
    g_autofree char *named = g_canonicalize_filename(source, respelling->named_folder);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && g_file_test(named, G_FILE_TEST_EXISTS))
        return sc_path_in_real_folder(named);
    return g_steal_pointer(&path);
}

static char *made_stored(const Respelling *respelling, const char *source)
{
    return g_path_is_absolute(source) ? sc_path_to_stored(source, respelling->folder)
                                      : g_strdup(source);
}

static char *made_real(const Respelling *respelling, const char *source)
{
    return sc_path_in_real_folder(source);
}

static void respell_field(const Respelling *respelling, char **field)
{
    if (sc_text(*field)[0] == '\0')
        return;
    char *respelled = g_hash_table_lookup(respelling->known, *field);
    if (respelled == NULL) {
        respelled = respelling->respell(respelling, *field);
        g_hash_table_insert(respelling->known, g_strdup(*field), respelled);
    }
    sc_text_set(field, respelled);
}

static void respell_actor(ScLevel *level, const Respelling *respelling)
{
    ScEffects *effects = (ScEffects *)sc_record_copy(&sc_level_effects(level)->record);
    respell_field(respelling, &effects->model);
    g_autoptr(GPtrArray) parts = effects->parts;
    effects->parts = parts != NULL ? sc_record_list_new() : NULL;
    for (guint i = 0; parts != NULL && i < parts->len; i++) {
        ScActorPart *part = (ScActorPart *)sc_record_copy(parts->pdata[i]);
        respell_field(respelling, &part->source);
        g_ptr_array_add(effects->parts, part);
    }
    sc_record_unref(sc_level_swap(level, sc_record_key(&effects->record), &effects->record));
}

static void respell_sources(ScLevel *level, Respelling respelling)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    respelling.known = known;
    respell_actor(level, &respelling);
    for (ScWalk walk = sc_level_walk(level, SOURCED_KINDS); sc_walk_next(&walk);) {
        const ScProperty *property = sc_record_property(walk.record->kind, "source");
        if (sc_property_is_empty(property, walk.record))
            continue;
        /* Nothing is derived from the source, so the copy needs no finishing. */
        ScRecord *copy = sc_record_copy(walk.record);
        respell_field(&respelling, SC_FIELD(char *, copy, property));
        sc_record_unref(sc_level_swap(level, sc_record_key(copy), copy));
    }
}

void sc_level_resolve_sources(ScLevel *level)
{
    respell_sources(level, (Respelling){made_real});
}

char *sc_level_folder(const char *path)
{
    g_autofree char *real = sc_path_real(path);
    return g_path_get_dirname(real);
}

ScLevel *sc_level_from_file_bytes(GBytes *json, const char *path, GError **error)
{
    ScLevel *level = sc_level_open_bytes(json, error);
    if (level == NULL) {
        sc_prefix_path(error, path);
        return NULL;
    }
    g_autofree char *folder = sc_level_folder(path);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *named_folder = g_path_get_dirname(absolute);
    respell_sources(level, (Respelling){made_absolute, folder, named_folder});
    return level;
}

ScLevel *sc_level_open(const char *path, GError **error)
{
    g_autoptr(GBytes) json = sc_disk_read(path, error);
    return json != NULL ? sc_level_from_file_bytes(json, path, error) : NULL;
}

GBytes *sc_level_to_file_bytes(const ScLevel *level, const char *path, GError **error)
{
    g_autoptr(ScLevel) saved = sc_level_copy(level);
    g_autofree char *folder = sc_level_folder(path);
    respell_sources(saved, (Respelling){made_stored, folder});
    g_autoptr(GBytes) json = sc_level_to_json(saved);
    if (sc_check_file_size(g_bytes_get_size(json), error))
        return g_steal_pointer(&json);
    sc_prefix_path(error, path);
    return NULL;
}

bool sc_level_save(const ScLevel *level, const char *path, GError **error)
{
    g_autoptr(GBytes) json = sc_level_to_file_bytes(level, path, error);
    return json != NULL && sc_disk_write(path, json, error);
}
