#include "editor/exchange/kit.h"

#include "editor/exchange/import.h"
#include "editor/exchange/prefab-file.h"
#include "editor/threads/parallel.h"
#include "model/file/disk.h"
#include "model/file/level-json.h"

#include <glib/gi18n.h>
#include <string.h>

/* Also ends a loop of symbolic links. */
#define MAX_FOLDER_DEPTH 4

/* Kits often ship each model in all of these. The best comes first. */
static const char *const formats[] = {".glb", ".gltf", ".fbx", ".dae", ".obj", ".ply"};

typedef struct {
    ScImport *import;
    ScLevel *prefab;
    GError *error;
    GStrv refused;
} Outcome;

typedef struct {
    GPtrArray *files;
    GStrv allowed;
    float cell_size; /* in metres */
    ScProgress *progress;
    Outcome *outcomes;
} Reading;

static size_t format_of(const char *path)
{
    size_t format = 0;
    while (format < G_N_ELEMENTS(formats) && !sc_path_has_suffix(path, formats[format]))
        format++;
    return format;
}

/* The path without any folder or extension that only names a format: "obj/wall.obj" and
 * "gltf/wall.gltf.glb" are the same model. */
static char *model_name(const char *path)
{
    g_autoptr(GRegex) format = g_regex_new("[/.](glb|gltf|fbx|dae|obj|ply)(?=[/.]|$)",
                                           G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(format, path, -1, 0, "", 0, NULL);
}

static void find_models(const char *folder, int depth, GHashTable *by_name)
{
    g_autoptr(GDir) entries = depth < MAX_FOLDER_DEPTH ? g_dir_open(folder, 0, NULL) : NULL;
    const char *entry = NULL;
    while (entries != NULL && (entry = g_dir_read_name(entries)) != NULL) {
        g_autofree char *path = g_build_filename(folder, entry, NULL);
        if (entry[0] == '.')
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            find_models(path, depth + 1, by_name);
            continue;
        }
        g_autofree char *name = model_name(path);
        const char *rival = g_hash_table_lookup(by_name, name);
        const ScImporter *importer = sc_importer_for(path);
        const bool is_model = importer != NULL && importer->is_game_level == NULL;
        if ((is_model || sc_path_has_suffix(path, SC_LEVEL_SUFFIX)) &&
            (rival == NULL || format_of(path) < format_of(rival)))
            g_hash_table_insert(by_name, g_steal_pointer(&name), g_steal_pointer(&path));
    }
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static GPtrArray *list_files(const char *const *paths)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; paths[i] != NULL; i++) {
        if (g_file_test(paths[i], G_FILE_TEST_IS_DIR))
            find_models(paths[i], 0, by_name);
        else
            g_ptr_array_add(files, g_strdup(paths[i]));
    }
    g_autoptr(GList) found = g_hash_table_get_values(by_name);
    for (const GList *each = found; each != NULL; each = each->next)
        g_ptr_array_add(files, g_strdup(each->data));
    g_ptr_array_sort(files, compare_paths);
    return files;
}

static void pass_cancel_on(GCancellable *cancellable, ScProgress *progress)
{
    sc_progress_cancel(progress);
}

static void read_files(size_t first, size_t end, gpointer data)
{
    const Reading *reading = data;
    /* One file's progress is not that of the whole, but a cancel has to reach it. */
    g_autoptr(ScProgress) own = sc_progress_new();
    GCancellable *whole = sc_progress_cancellable(reading->progress);
    const gulong handler =
        whole != NULL ? g_cancellable_connect(whole, G_CALLBACK(pass_cancel_on), own, NULL) : 0;
    for (size_t i = first; i < end; i++) {
        Outcome *outcome = &reading->outcomes[i];
        const char *path = reading->files->pdata[i];
        if (sc_path_has_suffix(path, SC_LEVEL_SUFFIX)) {
            outcome->prefab = sc_prefab_file_open(path, &outcome->error);
            continue;
        }
        ScImportOptions options = sc_import_defaults(path);
        options.cell_size = reading->cell_size * sc_import_units_per_metre(path);
        options.as_piece = true;
        options.allowed = (const char *const *)reading->allowed;
        outcome->import =
            sc_import_or_refusals(path, &options, own, &outcome->refused, &outcome->error);
    }
    g_cancellable_disconnect(whole, handler);
}

static void collect(ScKit *kit, const char *path, Outcome outcome, GStrvBuilder *refusals)
{
    g_auto(GStrv) refused = outcome.refused;
    g_autoptr(ScImport) import = outcome.import;
    g_autoptr(GError) error = outcome.error;
    if (outcome.prefab != NULL)
        g_ptr_array_add(kit->prefabs, outcome.prefab);
    if (import != NULL || refused != NULL)
        g_strv_builder_addv(refusals, (const char **)(import != NULL ? import->refused : refused));
    if (error != NULL)
        g_ptr_array_add(kit->warnings, g_strdup(error->message));
    if (import == NULL)
        return;
    g_autofree char *name = g_filename_display_basename(path);
    for (size_t i = 0; import->warnings[i] != NULL; i++)
        g_ptr_array_add(kit->warnings, g_strdup_printf("%s: %s", name, import->warnings[i]));
    g_ptr_array_add(kit->pieces, g_steal_pointer(&import->level));
}

static GStrv with_folders(const char *const *allowed, const char *const *paths)
{
    g_autoptr(GStrvBuilder) chosen = g_strv_builder_new();
    for (size_t i = 0; paths[i] != NULL; i++) {
        g_autofree char *path = g_canonicalize_filename(paths[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            g_strv_builder_add(chosen, path);
    }
    g_auto(GStrv) folders = g_strv_builder_end(chosen);
    return sc_import_allow_more(allowed, folders);
}

ScKit *sc_kit_read(const char *const *paths, const char *const *allowed, float cell_size,
                   ScProgress *progress, GError **error)
{
    g_autoptr(GPtrArray) files = list_files(paths);
    if (files->len == 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    _("holds no glTF, GLB, OBJ, FBX, PLY, DAE, map or prefab file"));
        sc_prefix_path(error, paths[0]);
        return NULL;
    }
    g_autofree Outcome *outcomes = g_new0(Outcome, files->len);
    g_auto(GStrv) readable = with_folders(allowed, paths);
    Reading reading = {files, readable, cell_size, progress, outcomes};
    const bool whole = sc_parallel_for(files->len, 1, 0, read_files, &reading, progress, error);

    g_autoptr(ScKit) kit = g_new0(ScKit, 1);
    kit->pieces = g_ptr_array_new_with_free_func((GDestroyNotify)sc_level_free);
    kit->prefabs = g_ptr_array_new_with_free_func((GDestroyNotify)sc_level_free);
    kit->warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GStrvBuilder) refusals = g_strv_builder_new();
    for (guint i = 0; i < files->len; i++)
        collect(kit, files->pdata[i], outcomes[i], refusals);
    kit->refused = g_strv_builder_end(refusals);
    if (!whole || sc_progress_cancelled(progress, error))
        return NULL;
    if (kit->pieces->len + kit->prefabs->len == 0 && kit->refused[0] == NULL) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, kit->warnings->pdata[0]);
        return NULL;
    }
    return g_steal_pointer(&kit);
}

void sc_kit_free(ScKit *kit)
{
    g_ptr_array_unref(kit->pieces);
    g_ptr_array_unref(kit->prefabs);
    g_ptr_array_unref(kit->warnings);
    g_strfreev(kit->refused);
    g_free(kit);
}
