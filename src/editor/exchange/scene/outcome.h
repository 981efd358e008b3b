/* The last steps that the importers of scenes and of maps share. */
#pragma once

#include "editor/exchange/import.h"
#include "editor/exchange/scene/notes.h"

typedef struct {
    const char *name;
    ScBounds bounds; /* in cells; empty if nothing is placed */
    ScNotes *notes;
    float units_per_metre;
    bool has_grid; /* the level has its grid and its name already */
} ScSceneOutcome;

/* Whether a level can hold what lies there. */
bool sc_scene_check_bounds(ScBounds bounds, GError **error);
/* Names `level`, lays its grid and steals it. Fails if it holds nothing. */
ScImport *sc_scene_finish(ScLevel **level, const ScSceneOutcome *outcome,
                          const ScImportOptions *options, GError **error);
