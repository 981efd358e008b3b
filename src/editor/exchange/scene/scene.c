#include "editor/exchange/scene/scene.h"

#include "editor/exchange/scene/lights.h"
#include "editor/exchange/scene/placing.h"
#include "editor/exchange/scene/skeleton.h"

#include <glib/gi18n.h>

static bool describe_level(ScSource *source, ScBounds bounds, GError **error)
{
    g_autoptr(ScSettings) settings = sc_settings_new();
    sc_text_set(&settings->record.name, source->stem);
    g_autoptr(ScGrid) grid = sc_grid_new();
    grid->metres_per_cell = source->options.cell_size;
    if (!sc_grid_cover(grid, bounds) && !source->options.as_piece)
        sc_notes_count(source->notes, SC_NOTE_GRID_TOO_SMALL, SC_MAX_GRID_SIDE);
    return sc_level_put(source->level, SC_RECORD(settings), error) &&
           sc_level_put(source->level, SC_RECORD(grid), error);
}

static void explain_emptiness(const ScSource *source, GError **error)
{
    g_auto(GStrv) warnings = sc_notes_to_warnings(source->notes);
    g_autofree char *causes = g_strjoinv("; ", warnings);
    if (causes[0] == '\0')
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, _("it holds no triangles"));
    else
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, _("it holds no triangles (%s)"), causes);
}

ScImport *sc_scene_import(const char *path, const ScImportOptions *options, ScSceneStatus *status,
                          GError **error)
{
    g_autoptr(ScSource) source = sc_source_open(path, options, status, error);
    if (source != NULL && options->as_figure)
        return sc_skeleton_import(source, error);
    ScBounds bounds;
    if (source == NULL || !sc_placing_import(source, &bounds, error))
        return NULL;
    sc_lights_import(source);
    /* A file of lights alone is worth adding to a level. */
    const bool empty = sc_bounds_is_empty(bounds);
    if (empty && sc_level_count(source->level, SC_KIND_LIGHT) == 0) {
        explain_emptiness(source, error);
        return NULL;
    }
    sc_notes_count(source->notes, SC_NOTE_ANIMATIONS, source->scene->mNumAnimations);
    if (!describe_level(source, bounds, error))
        return NULL;
    ScImport *import = g_new0(ScImport, 1);
    import->level = g_steal_pointer(&source->level);
    import->warnings = sc_notes_to_warnings(source->notes);
    import->width = empty ? 0 : glms_vec3_max(sc_bounds_size(bounds)) * options->cell_size;
    return import;
}
