/* Decides where a budget of triangles does the most for the light. */
#pragma once

#include "editor/document/selection.h"
#include "editor/subdivide/split-mesh.h"
#include "editor/threads/progress.h"

typedef struct {
    const ScLevel *level; /* undivided */
    const ScLightMeter *meter;
    ScSplitMesh *split_mesh;
    const ScSelection *scope; /* the tiles and brushes to divide; NULL for all */
    float finest;
    size_t room;     /* for new triangles */
    bool wants_more; /* the room ran out */
} ScRefinement;

/* Whether a triangle of the split mesh is to be divided for its own sake. */
bool sc_refinement_wants(const ScRefinement *refinement, guint triangle);

/* Whether that holds for its tile, even if it is halved already. */
bool sc_refinement_covers(const ScRefinement *refinement, guint triangle);

/* Halves triangles, which keeps their shapes. False when cancelled. */
bool sc_refine_evenly(ScRefinement *refinement, ScProgress *progress, GError **error);
