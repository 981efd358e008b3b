#include "editor/exchange/scene/scene.h"

#include "editor/exchange/scene/lights.h"
#include "editor/exchange/scene/placing.h"
#include "editor/exchange/scene/skeleton.h"

#include <glib/gi18n.h>

bool sc_scene_check_bounds(ScBounds bounds, GError **error)
{
    return (glms_vec3_min(bounds.min) >= -SC_MAX_COORDINATE &&
            glms_vec3_max(bounds.max) <= SC_MAX_COORDINATE) ||
           sc_fail(error, SC_ERROR_INVALID,
                   _("it reaches over %.0f cells from the origin; choose a larger cell size, or "
                     "move it nearer"),
                   SC_MAX_COORDINATE);
}

static bool describe_level(ScLevel *level, const ScSceneOutcome *outcome,
                           const ScImportOptions *options, GError **error)
{
    g_autoptr(ScSettings) settings = sc_settings_new();
    sc_text_set(&settings->record.name, outcome->name);
    g_autoptr(ScGrid) grid = sc_grid_new();
    grid->metres_per_cell = fmaxf(options->cell_size / outcome->units_per_metre,
                                  (float)sc_record_property(SC_KIND_GRID, "metres_per_cell")->min);
    if (!sc_grid_cover(grid, outcome->bounds) && !options->as_piece)
        sc_notes_count(outcome->notes, SC_NOTE_GRID_TOO_SMALL, SC_MAX_GRID_SIDE);
    return sc_level_put(level, SC_RECORD(settings), error) &&
           sc_level_put(level, SC_RECORD(grid), error);
}

static void explain_emptiness(const ScNotes *notes, GError **error)
{
    g_auto(GStrv) warnings = sc_notes_to_warnings(notes);
    g_autofree char *causes = g_strjoinv("; ", warnings);
    if (causes[0] == '\0')
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, _("it holds no triangles"));
    else
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, _("it holds no triangles (%s)"), causes);
}

ScImport *sc_scene_finish(ScLevel **level, const ScSceneOutcome *outcome,
                          const ScImportOptions *options, GError **error)
{
    /* A file of lights alone is worth adding to a level. */
    const bool empty = sc_bounds_is_empty(outcome->bounds);
    if (empty && sc_level_count(*level, SC_KIND_LIGHT) == 0) {
        explain_emptiness(outcome->notes, error);
        return NULL;
    }
    if (!describe_level(*level, outcome, options, error))
        return NULL;
    ScImport *import = g_new0(ScImport, 1);
    import->level = g_steal_pointer(level);
    import->warnings = sc_notes_to_warnings(outcome->notes);
    import->width = empty ? 0 : glms_vec3_max(sc_bounds_size(outcome->bounds)) * options->cell_size;
    return import;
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
    sc_notes_count(source->notes, SC_NOTE_ANIMATIONS, source->scene->mNumAnimations);
    sc_notes_count(source->notes, SC_NOTE_CAMERAS, source->scene->mNumCameras);
    if (source->colors_are_final && !options->as_piece)
        sc_notes_name(source->notes, SC_NOTE_OWN_EXPORT,
                      _("zones, regions, effects, and objects but for their meshes"));
    const ScSceneOutcome outcome = {source->stem, bounds, source->notes, .units_per_metre = 1};
    ScImport *import = sc_scene_finish(&source->level, &outcome, options, error);
    if (import != NULL)
        import->lit = source->colors_are_final;
    return import;
}
