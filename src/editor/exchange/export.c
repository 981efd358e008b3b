#include "editor/exchange/export.h"

#include "editor/budget/in-view.h"
#include "editor/exchange/export/file-set.h"
#include "editor/exchange/export/formats.h"
#include "editor/exchange/export/geometry.h"
#include "editor/exchange/export/metadata.h"
#include "editor/exchange/export/patched-copy.h"
#include "editor/exchange/export/source-guard.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>
#include <string.h>

#define FACTS_SUFFIX ".level.json"
/* Of the progress; the rest is for writing the files. */
#define GEOMETRY_SHARE 0.4
#define PROBES_SHARE 0.6
#define BUILDING_SHARE 0.8

extern const ScExporter sc_glb_exporter, sc_gltf_exporter, sc_obj_exporter, sc_ply_exporter,
    sc_map_exporter;
extern const ScExporter sc_n64_exporter, sc_raylib_exporter, sc_godot_exporter;
extern const ScExporter sc_ps1_exporter, sc_ps1_exe_exporter;
extern const ScExporter sc_groove_exporter;

const ScExporter *const sc_exporters[] = {
    /* clang-format off */
    &sc_glb_exporter,
    &sc_gltf_exporter,
    &sc_obj_exporter,
    &sc_ply_exporter,
    &sc_map_exporter,
    &sc_n64_exporter,
    &sc_raylib_exporter,
    &sc_godot_exporter,
    &sc_ps1_exporter,
    &sc_ps1_exe_exporter,
    &sc_groove_exporter,
    NULL,
    /* clang-format on */
};

/* The first that is for the target, and has the path's suffix unless `path` is NULL. */
static const ScExporter *find_exporter(ScExportTarget target, const char *path)
{
    for (const ScExporter *const *exporter = sc_exporters; *exporter != NULL; exporter++) {
        if ((*exporter)->target == target &&
            (path == NULL || sc_path_has_suffix(path, (*exporter)->suffix)))
            return *exporter;
    }
    return NULL;
}

const ScExporter *sc_exporter_for(const char *path, ScExportTarget target)
{
    const ScExporter *exporter = find_exporter(target, path);
    for (ScExportTarget other = 0; target == SC_TARGET_ANY && other < SC_TARGET_COUNT; other++)
        exporter = exporter != NULL ? exporter : find_exporter(other, path);
    return exporter != NULL ? exporter : find_exporter(target, NULL);
}

const ScExporter *sc_exporter_of_original(const ScLevel *level)
{
    const ScImportRecord *import = sc_level_original(level);
    const ScExporter *exporter =
        import != NULL ? sc_exporter_for(sc_text(import->source), SC_TARGET_ANY) : NULL;
    return exporter != NULL && exporter->patch != NULL ? exporter : NULL;
}

char *sc_export_suffixes_text(ScExportTarget target)
{
    g_autoptr(GString) others = g_string_new(NULL);
    const char *last = NULL;
    for (const ScExporter *const *exporter = sc_exporters; *exporter != NULL; exporter++) {
        if ((*exporter)->target != target)
            continue;
        if (last != NULL)
            g_string_append_printf(others, "%s%s", others->len > 0 ? ", " : "", last);
        last = (*exporter)->suffix;
    }
    /* Translators: the end of a list, as in “.glb, .gltf or .obj”. */
    return others->len > 0 ? g_strdup_printf(_("%s or %s"), others->str, last) : g_strdup(last);
}

const char *sc_export_target_word(ScExportTarget target)
{
    static const char *const words[SC_TARGET_COUNT] = {
        [SC_TARGET_ANY] = "",          [SC_TARGET_PS1] = "ps1",     [SC_TARGET_N64] = "n64",
        [SC_TARGET_RAYLIB] = "raylib", [SC_TARGET_GODOT] = "godot",
    };
    return words[target];
}

bool sc_export_target_parse(const char *word, ScExportTarget *target)
{
    for (ScExportTarget each = SC_TARGET_ANY + 1; each < SC_TARGET_COUNT; each++) {
        if (g_ascii_strcasecmp(word, sc_export_target_word(each)) == 0 &&
            find_exporter(each, NULL) != NULL) {
            *target = each;
            return true;
        }
    }
    return false;
}

char *sc_export_left_out_text(const ScExportStats *stats)
{
    static const char *const names[SC_LEFT_OUT_COUNT] = {
        [SC_LEFT_OUT_TILES] = N_("tiles"),
        [SC_LEFT_OUT_TERRAINS] = N_("terrains"),
        [SC_LEFT_OUT_ZONES] = N_("zones"),
        [SC_LEFT_OUT_LIGHT_AREAS] = N_("light areas"),
        [SC_LEFT_OUT_LIGHTS] = N_("directional lights"),
        [SC_LEFT_OUT_MESHES] = N_("the meshes of objects"),
        [SC_LEFT_OUT_SHAPES] = N_("the shapes of doors and lifts, which became boxes"),
        [SC_LEFT_OUT_PAINT] = N_("the paint of brushes"),
        [SC_LEFT_OUT_LIGHT_FRAMES] = N_("the flickering of baked light on tiles"),
        [SC_LEFT_OUT_FLIP_BOOKS] = N_("the flip-books of materials"),
        [SC_LEFT_OUT_COLLISION_MODEL] = N_("the collision model, which has too many triangles"),
    };
    GString *text = g_string_new(NULL);
    for (ScLeftOut each = 0; each < SC_LEFT_OUT_COUNT; each++) {
        if (stats->left_out[each] > 0)
            g_string_append_printf(text, "%s%s (%zu)", text->len > 0 ? ", " : "", _(names[each]),
                                   stats->left_out[each]);
    }
    return g_string_free(text, text->len == 0);
}

char *sc_export_changed_original_text(const ScLevel *level, const ScExportStats *stats)
{
    if (!stats->original_changed)
        return NULL;
    g_autofree char *source = g_filename_display_name(sc_level_original(level)->source);
    return g_strdup_printf(_("“%s” has changed since it was imported. The copy was made from the "
                             "file as it was then; to start from the new one, import it again"),
                           source);
}

bool sc_export_would_replace_source(const ScLevel *level, const char *path)
{
    g_autoptr(ScSourceGuard) guard = sc_source_guard_new(level);
    return !sc_source_guard_check(guard, path, NULL);
}

static void add_metadata_file(const ScExport *export)
{
    sc_metadata_add_objects(export->metadata, export->level);
    g_hash_table_insert(export->companions, g_strconcat(export->stem, FACTS_SUFFIX, NULL),
                        sc_export_json_file(export->metadata));
}

static bool write_files(const ScExport *export, const ScLevel *whole, const char *path,
                        GBytes *contents, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GArray) files = sc_file_set_new();
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(export->companions), (GCompareFunc)strcmp);
    for (const GList *name = names; name != NULL; name = name->next)
        sc_file_set_add(files, g_build_filename(folder, name->data, NULL),
                        g_bytes_ref(g_hash_table_lookup(export->companions, name->data)));
    /* Last, so that an engine that watches the file finds what it refers to already there. */
    sc_file_set_add(files, g_strdup(path), g_bytes_ref(contents));
    g_autoptr(ScSourceGuard) guard = sc_source_guard_new(whole);
    for (guint i = files->len; i-- > 0;) {
        if (!sc_source_guard_check(guard, g_array_index(files, ScOutputFile, i).path, error))
            return false;
    }
    return sc_file_set_write(files, folder, error);
}

ScLevel *sc_export_preview(const ScLevel *whole, ScExportOptions options, ScProgress *progress,
                           GError **error)
{
    g_autoptr(ScExportGeometry) geometry =
        sc_export_geometry_new(whole, NULL, options, progress, error);
    if (geometry == NULL)
        return NULL;
    sc_export_scenarios_drop_others(geometry->scenarios);
    return sc_level_copy(geometry->level);
}

bool sc_export(const ScLevel *whole, const char *path, ScExportOptions options,
               ScProgress *progress, ScExportStats *stats, GError **error)
{
    const ScExporter *exporter = sc_exporter_for(path, options.target);
    if (exporter == sc_exporter_of_original(whole))
        return sc_export_patched_copy(whole, exporter, path, options.scenario, progress, stats,
                                      error);
    if (exporter->patch != NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    _("only a level that was imported from such a file can be exported as %s"),
                    _(exporter->name));
        sc_prefix_path(error, path);
        return false;
    }
    options.target = exporter->target;
    g_autoptr(ScProgress) preparing = sc_progress_new_part(progress, 0, GEOMETRY_SHARE);
    g_autoptr(ScProgress) probing = sc_progress_new_part(progress, GEOMETRY_SHARE, PROBES_SHARE);
    g_autoptr(ScExportGeometry) geometry =
        sc_export_geometry_new(whole, exporter, options, preparing, error);
    if (geometry == NULL || !sc_export_scenarios_bake_probes(geometry->scenarios, probing, error)) {
        sc_prefix_path(error, path);
        return false;
    }
    const ScLevel *level = geometry->level;
    const GPtrArray *batches = geometry->batches;
    options = geometry->options;
    /* A pipe or a device, such as /dev/stdout, has no suffix, and nothing can go beside it. */
    const bool named = sc_path_has_suffix(path, exporter->suffix);
    g_autofree char *stem = g_path_get_basename(path);
    if (named)
        stem[strlen(stem) - strlen(exporter->suffix)] = '\0';
    /* Of the level as it was given, since reducing changes and drops faces. */
    g_autoptr(ScCollisionMesh) collision = sc_collision_mesh_new(whole, progress, error);
    if (collision == NULL)
        return false;
    g_autoptr(ScProgress) building =
        sc_progress_new_part(progress, sc_progress_fraction(progress), BUILDING_SHARE);
    g_autoptr(ScGains) gains = sc_gains_new(level);
    g_autoptr(json_object) metadata = sc_metadata_new(level);
    sc_export_scenarios_describe(geometry->scenarios, metadata);
    g_autoptr(GHashTable) companions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    ScExport export = {level, options, building, stem, batches, gains, metadata, companions};
    export.collision = collision;
    export.whole = whole;
    export.probes = geometry->scenarios->probes;
    g_autoptr(GBytes) file = exporter->build(&export, error);
    if (file == NULL || sc_progress_cancelled(progress, error)) {
        sc_prefix_path(error, path);
        return false;
    }
    g_autoptr(ScProgress) counting = sc_progress_new_part(progress, BUILDING_SHARE, BUILDING_SHARE);
    if (options.atlas && stats != NULL &&
        !sc_count_draw_calls_in_view(whole, level, batches, &export.stats.draw_calls_in_view,
                                     counting, error))
        return false;
    if (named)
        add_metadata_file(&export);
    if (!write_files(&export, whole, path, file, error))
        return false;
    if (stats != NULL)
        *stats = export.stats;
    sc_progress_set(progress, 1);
    return true;
}
