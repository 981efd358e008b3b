#include "editor/play/wardrobe.h"

#include "editor/exchange/figure-file.h"
#include "editor/exchange/import.h"
#include "model/effects/knight.h"
#include "model/effects/outfit.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

ScWardrobe *sc_wardrobe_new(ScFigure *figure, const char *model)
{
    ScWardrobe *wardrobe = g_new0(ScWardrobe, 1);
    wardrobe->model = g_strdup(model);
    wardrobe->figure = figure != NULL ? figure : sc_knight_new();
    wardrobe->plain = sc_figure_snapshot(wardrobe->figure);
    wardrobe->pieces =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sc_level_free);
    wardrobe->missing = g_ptr_array_new_with_free_func(g_free);
    return wardrobe;
}

void sc_wardrobe_free(ScWardrobe *wardrobe)
{
    g_free(wardrobe->model);
    g_clear_error(&wardrobe->failure);
    g_strfreev(wardrobe->warnings);
    sc_figure_unref(wardrobe->figure);
    sc_figure_unref(wardrobe->plain);
    g_hash_table_unref(wardrobe->pieces);
    g_ptr_array_unref(wardrobe->missing);
    g_free(wardrobe);
}

ScLevel *sc_wardrobe_read_piece(const char *path, ScProgress *progress, GStrv *warnings,
                                GError **error)
{
    g_autoptr(ScImport) import =
        sc_import(path, &(ScImportOptions){.as_piece = true}, progress, error);
    if (import == NULL)
        return NULL;
    if (sc_level_count(import->level, SC_KIND_MESH) == 0) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, _("it holds no triangles"));
        sc_prefix_path(error, path);
        return NULL;
    }
    if (warnings != NULL)
        *warnings = g_steal_pointer(&import->warnings);
    return g_steal_pointer(&import->level);
}

/* The first attached file that has not been tried, or NULL. */
static const char *untried_piece(const ScWardrobe *wardrobe, const ScEffects *effects)
{
    for (guint i = 0; i < sc_record_list_length(effects->parts); i++) {
        const ScActorPart *part = effects->parts->pdata[i];
        if (part->source != NULL && !g_hash_table_contains(wardrobe->pieces, part->source))
            return part->source;
    }
    return NULL;
}

ScWardrobe *sc_wardrobe_open(const ScEffects *effects, ScProgress *progress)
{
    GError *failure = NULL;
    GStrv warnings = NULL;
    ScFigure *figure = effects->model != NULL
                           ? sc_figure_open(effects->model, progress, &warnings, &failure)
                           : NULL;
    ScWardrobe *wardrobe = sc_wardrobe_new(figure, effects->model);
    wardrobe->failure = failure;
    wardrobe->warnings = warnings;
    for (const char *path; (path = untried_piece(wardrobe, effects)) != NULL;)
        g_hash_table_insert(wardrobe->pieces, g_strdup(path),
                            sc_wardrobe_read_piece(path, progress, NULL, NULL));
    return wardrobe;
}

bool sc_wardrobe_suits(const ScWardrobe *wardrobe, const ScEffects *effects)
{
    return g_strcmp0(wardrobe->model, effects->model) == 0 &&
           untried_piece(wardrobe, effects) == NULL;
}

void sc_wardrobe_dress(ScWardrobe *wardrobe, const ScLevel *level)
{
    g_ptr_array_set_size(wardrobe->missing, 0);
    if (wardrobe->failure == NULL)
        sc_outfit_wear(wardrobe->figure, wardrobe->plain, level, wardrobe->pieces,
                       wardrobe->missing);
}

char *sc_wardrobe_trouble(const ScWardrobe *wardrobe)
{
    if (wardrobe->failure != NULL)
        return g_strdup_printf(_("%s. The built-in knight stands in."), wardrobe->failure->message);
    if (wardrobe->missing->len == 0)
        return NULL;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < wardrobe->missing->len; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "",
                               (const char *)wardrobe->missing->pdata[i]);
    return g_strdup_printf(_("Left off the actor, as they are missing or cannot be read: %s"),
                           names->str);
}
