#include "editor/exchange/sources.h"

#include "editor/exchange/missing-textures.h"
#include "editor/exchange/provenance.h"
#include "editor/files/image.h"
#include "model/file/disk.h"
#include "model/file/paths.h"

#include <glib/gi18n.h>
#include <string.h>

static const ScImportRecord *import_at(const ScLevel *level, ScKey key)
{
    return sc_import_record_cast(sc_level_find(level, key));
}

/* Maps each file's absolute path to its digest. */
static void add_files_of(const ScImportRecord *import, GHashTable *files)
{
    g_autoptr(GHashTable) own = sc_import_record_files(import);
    g_autoptr(GList) paths = g_hash_table_get_keys(own);
    for (const GList *path = paths; path != NULL; path = path->next)
        g_hash_table_insert(files, g_strdup(path->data),
                            g_strdup(g_hash_table_lookup(own, path->data)));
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
            sc_import_accepts(path))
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

char *sc_source_title(const ScLevel *level, ScKey source, const char *folder)
{
    g_autofree char *real = sc_path_real(path_of(level, source));
    return folder == NULL || sc_path_is_within(real, folder)
               ? g_filename_display_basename(path_of(level, source))
               : g_filename_display_name(real);
}

char *sc_sources_title(const ScLevel *level, const GArray *keys, const char *folder)
{
    GString *titles = g_string_new(NULL);
    guint rest = 0;
    for (guint i = 0; i < keys->len; i++) {
        g_autofree char *title = sc_source_title(level, g_array_index(keys, ScKey, i), folder);
        if (i > 0 && !g_path_is_absolute(title)) {
            rest++;
            continue;
        }
        g_string_append(titles, i > 0 ? ", " : "");
        g_string_append_printf(titles, _("“%s”"), title);
    }
    if (rest > 0)
        g_string_append_printf(titles, ngettext(" and %u more", " and %u more", rest), rest);
    return g_string_free(titles, FALSE);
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

static bool is_within_any(const char *path, const char *const *folders)
{
    g_autofree char *real = sc_path_real(path);
    for (size_t i = 0; folders != NULL && folders[i] != NULL; i++) {
        g_autofree char *folder = sc_path_real(folders[i]);
        if (sc_path_is_within(real, folder))
            return true;
    }
    return false;
}

/* The paths that the record says were chosen, and that this user has not allowed. */
static GStrv unconfirmed_paths(const ScImportRecord *record, const char *const *allowed)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    if (sc_import_record_is_signed(record))
        return g_strv_builder_end(paths);
    g_auto(GStrv) stored = sc_import_record_allowed(record);
    g_autofree char *textures = sc_import_record_path(record, sc_text(record->textures));
    g_autofree char *folder = g_path_get_dirname(sc_text(record->source));
    for (size_t i = 0; i <= g_strv_length(stored); i++) {
        g_autofree char *path = sc_path_real(stored[i] != NULL ? stored[i] : textures);
        if (!is_within_any(path, allowed) && !sc_path_is_within(path, folder))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

/* Whether `fresh` read something under `paths` that the level did not hold already. */
static bool reads_new_files(const ScImportRecord *record, const ScLevel *fresh, GStrv paths)
{
    g_autoptr(GHashTable) before = sc_import_record_files(record);
    g_autoptr(GHashTable) now =
        sc_import_record_files(sc_import_record_cast(sc_level_at(fresh, SC_KIND_IMPORT, 0)));
    g_autofree char *folder = g_path_get_dirname(record->source);
    g_autoptr(GList) files = g_hash_table_get_keys(now);
    for (const GList *file = files; file != NULL; file = file->next) {
        if (g_strcmp0(g_hash_table_lookup(now, file->data),
                      g_hash_table_lookup(before, file->data)) != 0 &&
            is_within_any(file->data, (const char *const *)paths) &&
            !is_within_any(file->data, (const char *const[]){folder, NULL}))
            return true;
    }
    return false;
}

static void add_refused(ScReload *reload, GStrv paths)
{
    for (GStrv path = paths; *path != NULL; path++) {
        if (!g_ptr_array_find_with_equal_func(reload->refused, *path, g_str_equal, NULL))
            g_ptr_array_add(reload->refused, g_strdup(*path));
    }
}

static void add_warnings(ScReload *reload, const ScImportRecord *record, const ScImport *import)
{
    g_autofree const char **old =
        record->warnings != NULL ? g_variant_get_strv(record->warnings, NULL) : NULL;
    for (size_t i = 0; import->warnings[i] != NULL; i++) {
        if (old == NULL || !g_strv_contains(old, import->warning_digests[i]))
            g_ptr_array_add(
                reload->warnings,
                g_strdup_printf("%s: %s", sc_text(record->record.name), import->warnings[i]));
    }
}

/* Those of `allowed` that `record` lacks come after its own. */
static GStrv all_allowed(const ScImportRecord *record, const char *const *allowed)
{
    g_auto(GStrv) stored = sc_import_record_allowed(record);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)stored);
    for (size_t i = 0; allowed != NULL && allowed[i] != NULL; i++) {
        if (!is_within_any(allowed[i], (const char *const *)stored))
            g_strv_builder_add(all, allowed[i]);
    }
    return g_strv_builder_end(all);
}

static ScImport *import_again(const ScImportRecord *record, const char *const *allowed,
                              ScProgress *progress, GStrv *refusals, GError **error)
{
    g_autofree char *textures = sc_import_record_path(record, sc_text(record->textures));
    const bool further =
        sc_text(record->textures)[0] != '\0' && g_file_test(textures, G_FILE_TEST_EXISTS);
    g_auto(GStrv) all = all_allowed(record, allowed);
    const ScImportOptions options = {
        .cell_size = record->cell_size,
        .max_edge = record->max_edge,
        .textures = further ? textures : NULL,
        .as_piece = record->piece,
        .color_layer = record->color_layer,
        .allowed = (const char *const *)all,
    };
    return sc_import_or_refusals(sc_text(record->source), &options, progress, refusals, error);
}

static ScLevel *read_import(const ScLevel *level, const ScImportRecord *record,
                            const char *const *allowed, ScReload *reload, ScProgress *progress,
                            GError **error)
{
    g_auto(GStrv) refused = NULL;
    g_autoptr(ScImport) import = import_again(record, allowed, progress, &refused, error);
    if (import == NULL) {
        add_refused(reload, refused);
        return NULL;
    }
    g_auto(GStrv) unconfirmed = unconfirmed_paths(record, allowed);
    if (reads_new_files(record, import->level, unconfirmed)) {
        add_refused(reload, unconfirmed);
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            _("it would read new files from outside its folder, from places that "
                              "have not been allowed on this computer"));
        sc_prefix_path(error, record->source);
        return NULL;
    }
    add_refused(reload, import->refused);
    add_warnings(reload, record, import);
    ScImportRecord *fresh = sc_provenance_change(import->level);
    sc_text_set(&fresh->textures, record->textures);
    if (unconfirmed[0] == NULL)
        sc_import_record_sign(fresh);
    else
        sc_text_set(&fresh->signature, record->signature);
    return sc_restore_missing_textures(import, level, record, error)
               ? g_steal_pointer(&import->level)
               : NULL;
}

static void clear_fresh(gpointer data)
{
    ScFreshSource *fresh = data;
    g_free(fresh->path);
    sc_level_free(fresh->level);
    g_clear_pointer(&fresh->texture, sc_texture_unref);
}

ScReload *sc_sources_read(const ScLevel *level, const GArray *keys, const char *const *allowed,
                          ScProgress *progress, GError **error)
{
    g_autoptr(ScReload) reload = g_new(ScReload, 1);
    *reload = (ScReload){
        g_array_new(FALSE, FALSE, sizeof(ScFreshSource)), g_ptr_array_new_with_free_func(g_free),
        g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(reload->sources, clear_fresh);
    for (guint i = 0; i < keys->len; i++) {
        ScFreshSource fresh = {g_array_index(keys, ScKey, i)};
        const ScImportRecord *import = import_at(level, fresh.key);
        g_autoptr(GError) cause = NULL;
        if (import != NULL)
            fresh.level = read_import(level, import, allowed, reload, progress, &cause);
        else
            fresh.texture = read_texture(path_of(level, fresh.key), &cause);
        if (cause == NULL) {
            fresh.path = g_strdup(path_of(level, fresh.key));
            g_array_append_val(reload->sources, fresh);
        } else {
            g_ptr_array_add(reload->failures, g_strdup(cause->message));
        }
        if (sc_progress_cancelled(progress, error))
            return NULL;
    }
    return g_steal_pointer(&reload);
}

void sc_reload_free(ScReload *reload)
{
    g_array_unref(reload->sources);
    g_ptr_array_unref(reload->failures);
    g_ptr_array_unref(reload->warnings);
    g_ptr_array_unref(reload->refused);
    g_free(reload);
}
