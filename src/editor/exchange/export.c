#include "editor/exchange/export.h"

#include "editor/exchange/export/facts.h"
#include "editor/exchange/export/formats.h"
#include "model/file/disk.h"

#include <string.h>

#define FACTS_SUFFIX ".level.json"
#define FOLDER_MODE 0777
/* Of the progress; the rest is for writing the files. */
#define BUILDING_SHARE 0.8

static const struct {
    const char *suffix;
    GBytes *(*build)(ScExport *export, GError **error);
} formats[SC_EXPORT_FORMAT_COUNT] = {
    [SC_EXPORT_GLB] = {".glb", sc_export_build_glb},
    [SC_EXPORT_GLTF] = {".gltf", sc_export_build_gltf},
    [SC_EXPORT_OBJ] = {".obj", sc_export_build_obj},
    [SC_EXPORT_PLY] = {".ply", sc_export_build_ply},
};

const char *sc_export_suffix(ScExportFormat format)
{
    return formats[format].suffix;
}

ScExportFormat sc_export_format_of(const char *path)
{
    for (ScExportFormat format = 0; format < SC_EXPORT_FORMAT_COUNT; format++) {
        if (sc_path_has_suffix(path, formats[format].suffix))
            return format;
    }
    return SC_EXPORT_GLB;
}

bool sc_export_format_is_gltf(ScExportFormat format)
{
    return format == SC_EXPORT_GLB || format == SC_EXPORT_GLTF;
}

static bool write_companions(const ScExport *export, const char *folder, GError **error)
{
    GHashTableIter iter;
    gpointer name = NULL;
    gpointer contents = NULL;
    g_hash_table_iter_init(&iter, export->companions);
    while (g_hash_table_iter_next(&iter, &name, &contents)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        /* If that fails, so does the write, which says why. */
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            g_mkdir_with_parents(parent, FOLDER_MODE);
        if (!sc_disk_write(path, contents, error))
            return false;
    }
    return true;
}

static bool write_facts(const ScExport *export, const char *folder, GError **error)
{
    sc_facts_add_objects(export->facts, export->level);
    g_autoptr(GBytes) contents = sc_export_json_file(export->facts);
    g_autofree char *name = g_strconcat(export->stem, FACTS_SUFFIX, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return sc_disk_write(path, contents, error);
}

bool sc_export(const ScLevel *level, const char *path, ScExportOptions options,
               ScProgress *progress, ScExportStats *stats, GError **error)
{
    const ScExportFormat format = sc_export_format_of(path);
    /* A pipe or a device, such as /dev/stdout, has no suffix, and nothing can go beside it. */
    const bool named = sc_path_has_suffix(path, formats[format].suffix);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *stem = g_path_get_basename(path);
    if (named)
        stem[strlen(stem) - strlen(formats[format].suffix)] = '\0';
    g_autoptr(ScProgress) building = sc_progress_new_part(progress, 0, BUILDING_SHARE);
    g_autoptr(GPtrArray) groups = sc_groups_of(level, options.merge);
    g_autoptr(json_object) facts = sc_facts_new(level);
    g_autoptr(GHashTable) companions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    ScExport export = {level, options, building, stem, groups, facts, companions};
    g_autoptr(GBytes) file = formats[format].build(&export, error);
    if (file == NULL || sc_progress_cancelled(progress, error)) {
        sc_prefix_path(error, path);
        return false;
    }
    /* An engine that watches the file finds what it refers to already there. */
    if (!write_companions(&export, folder, error) || !sc_disk_write(path, file, error) ||
        (named && !write_facts(&export, folder, error)))
        return false;
    if (stats != NULL)
        *stats = export.stats;
    sc_progress_set(progress, 1);
    return true;
}
