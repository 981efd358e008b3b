#include "editor/exchange/sources.h"

#include "editor/exchange/provenance.h"
#include "editor/image.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>
#include <string.h>

static const ScImportRecord *import_at(const ScLevel *level, ScKey key)
{
    return sc_import_record_cast(sc_level_find(level, key));
}

/* Maps each file's absolute path to its digest. */
static void add_files_of(const ScImportRecord *import, GHashTable *files)
{
    for (size_t i = 0; import->files != NULL && i < g_variant_n_children(import->files); i++) {
        const char *relative = NULL;
        char *digest = NULL;
        g_variant_get_child(import->files, i, "{&ss}", &relative, &digest);
        g_hash_table_insert(files, sc_import_record_path(import, relative), digest);
    }
}

static GHashTable *text_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* Adds the sources' files to `files`. */
static GArray *list_sources(const ScLevel *level, GHashTable *files)
{
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    for (ScWalk walk = sc_level_walk(level, SC_PART_KINDS); sc_walk_next(&walk);)
        g_hash_table_add(used, GUINT_TO_POINTER(walk.record->import));
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_IMPORT)); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (!g_hash_table_contains(used, GUINT_TO_POINTER(key.id)))
            continue;
        g_array_append_val(keys, key);
        add_files_of(sc_import_record_cast(walk.record), files);
    }
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TEXTURE)); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        const char *path = sc_text(sc_texture_cast(walk.record)->source);
        /* An import may mask or size what it reads, so its images are its own to reload. */
        if (!g_path_is_absolute(path) || g_hash_table_lookup(files, path) != NULL ||
            sc_import_accepts(path) || sc_path_has_suffix(path, ".wad"))
            continue;
        g_array_append_val(keys, key);
        g_hash_table_insert(files, g_strdup(path), NULL);
    }
    return keys;
}

GArray *sc_sources_list(const ScLevel *level)
{
    g_autoptr(GHashTable) files = text_table_new();
    return list_sources(level, files);
}

GStrv sc_sources_files(const ScLevel *level)
{
    g_autoptr(GHashTable) files = text_table_new();
    g_array_unref(list_sources(level, files));
    g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(files), (GCompareFunc)strcmp);
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    for (const GList *path = paths; path != NULL; path = path->next)
        g_strv_builder_add(list, path->data);
    return g_strv_builder_end(list);
}

static const char *path_of(const ScLevel *level, ScKey key)
{
    return sc_text(key.kind == SC_KIND_IMPORT ? import_at(level, key)->source
                                              : sc_level_texture(level, key.id)->source);
}

char *sc_source_title(const ScLevel *level, ScKey source)
{
    return g_filename_display_basename(path_of(level, source));
}

/* A level may name anything as a source, and reading a device or a pipe would never end. */
static GBytes *read_regular(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return sc_disk_read(path, error);
    g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, _("the file is no longer there"));
    sc_prefix_path(error, path);
    return NULL;
}

static ScTexture *read_texture(const char *path, GError **error)
{
    g_autoptr(GBytes) file = read_regular(path, error);
    ScTexture *texture = file != NULL ? sc_texture_from_file_bytes(file, error) : NULL;
    if (file != NULL && texture == NULL)
        sc_prefix_path(error, path);
    return texture;
}

/* A file that is gone has not changed: a level is meant to travel without its sources. */
static bool import_changed(const ScImportRecord *import)
{
    g_autoptr(GHashTable) files = text_table_new();
    if (g_file_test(sc_text(import->source), G_FILE_TEST_IS_REGULAR))
        add_files_of(import, files);
    g_autoptr(GList) paths = g_hash_table_get_keys(files);
    for (const GList *path = paths; path != NULL; path = path->next) {
        g_autoptr(GBytes) file = read_regular(path->data, NULL);
        g_autofree char *digest = file != NULL ? sc_file_digest(file) : NULL;
        if (digest != NULL && !g_str_equal(digest, g_hash_table_lookup(files, path->data)))
            return true;
    }
    return false;
}

static bool texture_changed(const ScTexture *texture)
{
    g_autoptr(ScTexture) now = read_texture(texture->source, NULL);
    return now != NULL && texture->pixels != NULL &&
           (now->width != texture->width || !g_bytes_equal(now->pixels, texture->pixels));
}

GArray *sc_sources_changed(const ScLevel *level, ScProgress *progress)
{
    g_autoptr(GArray) keys = sc_sources_list(level);
    GArray *changed = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < keys->len && !sc_progress_cancelled(progress, NULL); i++) {
        const ScKey key = g_array_index(keys, ScKey, i);
        if (key.kind == SC_KIND_IMPORT ? import_changed(import_at(level, key))
                                       : texture_changed(sc_level_texture(level, key.id)))
            g_array_append_val(changed, key);
    }
    return changed;
}

static GStrv allowed_paths(const ScImportRecord *record)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (size_t i = 0; record->allowed != NULL && i < g_variant_n_children(record->allowed); i++) {
        const char *relative = NULL;
        g_variant_get_child(record->allowed, i, "&s", &relative);
        g_autofree char *path = sc_import_record_path(record, relative);
        g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

static ScLevel *read_import(const ScImportRecord *record, GPtrArray *warnings, ScProgress *progress,
                            GError **error)
{
    const bool further = sc_text(record->textures)[0] != '\0';
    g_autofree char *textures = further ? sc_import_record_path(record, record->textures) : NULL;
    g_auto(GStrv) allowed = allowed_paths(record);
    const ScImportOptions options = {
        .cell_size = record->cell_size,
        .max_edge = record->max_edge,
        .textures = textures,
        .as_piece = record->piece,
        .color_layer = record->color_layer,
        .allowed = (const char *const *)allowed,
    };
    g_autoptr(ScImport) import = sc_import(sc_text(record->source), &options, progress, error);
    for (size_t i = 0; import != NULL && import->warnings[i] != NULL; i++)
        g_ptr_array_add(
            warnings, g_strdup_printf("%s: %s", sc_text(record->record.name), import->warnings[i]));
    return import != NULL ? g_steal_pointer(&import->level) : NULL;
}

static void clear_fresh(gpointer data)
{
    ScFreshSource *fresh = data;
    g_free(fresh->path);
    sc_level_free(fresh->level);
    g_clear_pointer(&fresh->texture, sc_texture_unref);
}

ScReload *sc_sources_read(const ScLevel *level, const GArray *keys, ScProgress *progress,
                          GError **error)
{
    g_autoptr(ScReload) reload = g_new(ScReload, 1);
    *reload = (ScReload){g_array_new(FALSE, FALSE, sizeof(ScFreshSource)),
                         g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(reload->sources, clear_fresh);
    for (guint i = 0; i < keys->len; i++) {
        ScFreshSource fresh = {g_array_index(keys, ScKey, i)};
        const ScImportRecord *import = import_at(level, fresh.key);
        g_autoptr(GError) cause = NULL;
        if (import != NULL)
            fresh.level = read_import(import, reload->warnings, progress, &cause);
        else
            fresh.texture = read_texture(path_of(level, fresh.key), &cause);
        if (cause == NULL) {
            fresh.path = g_strdup(path_of(level, fresh.key));
            g_array_append_val(reload->sources, fresh);
        } else {
            g_ptr_array_insert(reload->warnings, 0, g_strdup(cause->message));
        }
        if (sc_progress_cancelled(progress, error))
            return NULL;
    }
    if (reload->sources->len == 0 && keys->len > 0) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, reload->warnings->pdata[0]);
        return NULL;
    }
    return g_steal_pointer(&reload);
}

void sc_reload_free(ScReload *reload)
{
    g_array_unref(reload->sources);
    g_ptr_array_unref(reload->warnings);
    g_free(reload);
}
