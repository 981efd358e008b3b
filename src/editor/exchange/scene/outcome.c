#include "editor/exchange/scene/outcome.h"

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
    if (!outcome->has_grid && !describe_level(*level, outcome, options, error))
        return NULL;
    ScImport *import = g_new0(ScImport, 1);
    import->level = g_steal_pointer(level);
    import->cell_size = options->cell_size;
    import->warnings = sc_notes_to_warnings(outcome->notes);
    import->warning_digests = sc_notes_to_digests(outcome->notes);
    import->width = empty ? 0 : glms_vec3_max(sc_bounds_size(outcome->bounds)) * options->cell_size;
    return import;
}
