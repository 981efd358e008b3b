#include "editor/level-file.h"

#include "editor/image.h"
#include "model/file/disk.h"
#include "model/file/level-json.h"

#include <glib/gi18n.h>

#define SOURCED_KINDS                                                                              \
    (SC_KIND_BIT(SC_KIND_IMPORT) | SC_KIND_BIT(SC_KIND_TEXTURE) | SC_KIND_BIT(SC_KIND_MESH))

/* Returns the new spelling of a source's path, or NULL to leave it. */
typedef char *(*Respell)(const char *source, const char *folder);

static bool decode_textures(ScLevel *level, GError **error)
{
    for (guint i = 0; i < sc_level_count(level, SC_KIND_TEXTURE); i++) {
        g_autoptr(ScRecord) texture = sc_record_copy(sc_level_at(level, SC_KIND_TEXTURE, i));
        if (!sc_texture_decode((ScTexture *)texture, error) ||
            !sc_level_put(level, texture, error)) {
            g_prefix_error(error, _("textures[%u].png (id %u): "), i, texture->id);
            return false;
        }
    }
    return true;
}

ScLevel *sc_level_open_bytes(GBytes *json, GError **error)
{
    g_autoptr(ScLevel) level = sc_level_from_json(json, error);
    return level != NULL && decode_textures(level, error) ? g_steal_pointer(&level) : NULL;
}

static char *made_absolute(const char *source, const char *folder)
{
    return g_path_is_absolute(source) ? NULL : g_canonicalize_filename(source, folder);
}

static char *made_relative(const char *source, const char *folder)
{
    return g_path_is_absolute(source) ? sc_path_relative_to(source, folder) : NULL;
}

static void respell_field(char **field, const char *folder, Respell respell)
{
    g_autofree char *respelled = *field != NULL ? respell(*field, folder) : NULL;
    if (respelled != NULL)
        sc_text_set(field, respelled);
}

static void respell_actor(ScLevel *level, const char *folder, Respell respell)
{
    ScEffects *effects = (ScEffects *)sc_record_copy(&sc_level_effects(level)->record);
    respell_field(&effects->model, folder, respell);
    g_autoptr(GPtrArray) parts = effects->parts;
    effects->parts = parts != NULL ? sc_record_list_new() : NULL;
    for (guint i = 0; parts != NULL && i < parts->len; i++) {
        ScActorPart *part = (ScActorPart *)sc_record_copy(parts->pdata[i]);
        respell_field(&part->source, folder, respell);
        g_ptr_array_add(effects->parts, part);
    }
    sc_record_unref(sc_level_swap(level, sc_record_key(&effects->record), &effects->record));
}

/* Sources are absolute in memory, so that they still lead somewhere after Save As. */
static void respell_sources(ScLevel *level, const char *level_path, Respell respell)
{
    g_autofree char *absolute = g_canonicalize_filename(level_path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    respell_actor(level, folder, respell);
    for (ScWalk walk = sc_level_walk(level, SOURCED_KINDS); sc_walk_next(&walk);) {
        const ScProperty *property = sc_record_property(walk.record->kind, "source");
        const char *source = *SC_FIELD(char *const, walk.record, property);
        g_autofree char *respelled = source != NULL ? respell(source, folder) : NULL;
        if (respelled == NULL)
            continue;
        /* Nothing is derived from the source, so the copy needs no finishing. */
        ScRecord *copy = sc_record_copy(walk.record);
        sc_text_set(SC_FIELD(char *, copy, property), respelled);
        sc_record_unref(sc_level_swap(level, sc_record_key(copy), copy));
    }
}

ScLevel *sc_level_from_file_bytes(GBytes *json, const char *path, GError **error)
{
    ScLevel *level = sc_level_open_bytes(json, error);
    if (level == NULL)
        sc_prefix_path(error, path);
    else
        respell_sources(level, path, made_absolute);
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
    respell_sources(saved, path, made_relative);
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
