#include "editor/play/actor-assets.h"

#include "editor/exchange/character-file.h"
#include "editor/exchange/import.h"
#include "editor/play/actor-permissions.h"
#include "model/effects/knight.h"
#include "model/effects/overrides.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

ScActorAssets *sc_actor_assets_new(ScCharacter *character, const char *model)
{
    ScActorAssets *assets = g_new0(ScActorAssets, 1);
    assets->model = g_strdup(model);
    assets->character = character != NULL ? character : sc_knight_new();
    assets->plain = sc_character_snapshot(assets->character);
    assets->pieces =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sc_level_free);
    assets->refusals =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    assets->missing = g_ptr_array_new_with_free_func(g_free);
    return assets;
}

void sc_actor_assets_free(ScActorAssets *assets)
{
    g_free(assets->model);
    g_clear_error(&assets->failure);
    g_strfreev(assets->warnings);
    sc_character_unref(assets->character);
    sc_character_unref(assets->plain);
    g_hash_table_unref(assets->pieces);
    g_hash_table_unref(assets->refusals);
    g_ptr_array_unref(assets->missing);
    g_free(assets);
}

void sc_actor_report_clear(ScActorReport *report)
{
    g_clear_pointer(&report->warnings, g_strfreev);
    g_clear_pointer(&report->refused, g_strfreev);
}

static ScImport *read_file(const char *path, ScImportOptions options, ScProgress *progress,
                           ScActorReport *report, GError **error)
{
    g_auto(GStrv) allowed = sc_actor_permissions_find(path);
    g_auto(GStrv) refused = NULL;
    options.allowed = (const char *const *)allowed;
    ScImport *import = sc_import_or_refusals(path, &options, progress, &refused, error);
    if (report != NULL) {
        sc_actor_report_clear(report);
        report->warnings = import != NULL ? g_strdupv(import->warnings) : NULL;
        report->refused = g_strdupv(import != NULL ? import->refused : refused);
    }
    return import;
}

ScLevel *sc_actor_assets_read_piece(const char *path, ScProgress *progress, ScActorReport *report,
                                    GError **error)
{
    g_autoptr(ScImport) import =
        read_file(path, (ScImportOptions){.as_piece = true}, progress, report, error);
    if (import == NULL)
        return NULL;
    if (sc_level_count(import->level, SC_KIND_MESH) == 0) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, _("it holds no triangles"));
        sc_prefix_path(error, path);
        return NULL;
    }
    return g_steal_pointer(&import->level);
}

/* The first attached file that has not been tried, or NULL. */
static const char *untried_piece(const ScActorAssets *assets, const ScEffects *effects)
{
    for (guint i = 0; i < sc_record_list_length(effects->parts); i++) {
        const ScActorPart *part = effects->parts->pdata[i];
        if (part->source != NULL && !g_hash_table_contains(assets->pieces, part->source))
            return part->source;
    }
    return NULL;
}

static void note_refusals(const ScActorAssets *assets, const char *path,
                          const ScActorReport *report)
{
    if (report->refused != NULL && report->refused[0] != NULL)
        g_hash_table_insert(assets->refusals, g_strdup(path), g_strdupv(report->refused));
}

ScActorAssets *sc_actor_assets_open(const ScEffects *effects, ScProgress *progress)
{
    GError *failure = NULL;
    g_auto(ScActorReport) report = {0};
    g_autoptr(ScImport) import =
        effects->model != NULL ? read_file(effects->model, (ScImportOptions){.as_character = true},
                                           progress, &report, &failure)
                               : NULL;
    ScCharacter *character =
        import != NULL ? sc_character_from_import(import, effects->model, &failure) : NULL;
    ScActorAssets *assets = sc_actor_assets_new(character, effects->model);
    assets->failure = failure;
    assets->warnings = g_steal_pointer(&report.warnings);
    note_refusals(assets, effects->model, &report);
    for (const char *path; (path = untried_piece(assets, effects)) != NULL;) {
        g_hash_table_insert(assets->pieces, g_strdup(path),
                            sc_actor_assets_read_piece(path, progress, &report, NULL));
        note_refusals(assets, path, &report);
    }
    return assets;
}

bool sc_actor_assets_are_loaded(const ScActorAssets *assets, const ScEffects *effects)
{
    return g_strcmp0(assets->model, effects->model) == 0 && untried_piece(assets, effects) == NULL;
}

void sc_actor_assets_apply_overrides(ScActorAssets *assets, const ScLevel *level)
{
    g_ptr_array_set_size(assets->missing, 0);
    if (assets->failure == NULL)
        sc_overrides_apply(assets->character, assets->plain, level, assets->pieces,
                           assets->missing);
}

char *sc_actor_assets_describe_errors(const ScActorAssets *assets)
{
    if (assets->failure != NULL)
        return g_strdup_printf(_("%s. The built-in knight stands in."), assets->failure->message);
    if (assets->missing->len == 0)
        return NULL;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < assets->missing->len; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "",
                               (const char *)assets->missing->pdata[i]);
    return g_strdup_printf(_("Left off the actor, as they are missing or cannot be read: %s"),
                           names->str);
}
